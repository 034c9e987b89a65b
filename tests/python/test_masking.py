"""SCALib's t-test on the synthesised gates agrees with ``aessim leakage`` on the netlist."""

import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from gate_traces import ONES, Gates, Words
from scalib.metrics import Ttest

Program = Callable[..., subprocess.CompletedProcess[str]]

TRACES = int(os.environ.get("AESSIM_GATE_TRACES", "4096"))
BATCH = 4096
CYCLES = 246
THRESHOLD = 4.5
ZERO_KEY_CIPHERTEXT = bytes.fromhex("66e94bd4ef8a2c3b884cfa59ca342b2e")


def largest_t(gates: Gates, *, masks: bool, fresh: bool) -> float:
    """The first half of each batch has the zero key and block, and the rest random ones."""
    dice = np.random.default_rng(1)

    def noise(bits: int, *, used: bool) -> Words:
        words = dice.integers(0, ONES, (bits, BATCH // 64), np.uint64, endpoint=True)
        return words if used else words & np.uint64(0)

    def shared_byte() -> Words:
        byte = noise(8, used=True)
        byte[:, : BATCH // 128] = 0
        mask = noise(8, used=masks)
        return np.concatenate([byte ^ mask, mask])

    low = np.uint64(0)
    test = Ttest(1)
    for _ in range(TRACES // BATCH):
        gates.values[2:] = 0
        gates.cycle(rst=ONES, out_ready=ONES)
        samples = []
        result = []
        for cycle in range(CYCLES + 1):
            loads = cycle < len(ZERO_KEY_CIPHERTEXT)
            valid = ONES if loads else low
            samples.append(
                gates.cycle(
                    rst=low,
                    key_valid=valid,
                    in_valid=valid,
                    key=shared_byte() & valid,
                    in_data=shared_byte() & valid,
                    random=noise(len(gates.ports["random"]), used=fresh),
                )
            )
            if gates["out_valid"][0, 0]:
                byte = (gates["out_data"][:8, 0] ^ gates["out_data"][8:, 0]) & np.uint64(1)
                result.append(sum(int(bit) << place for place, bit in enumerate(byte)))
        assert bytes(result) == ZERO_KEY_CIPHERTEXT
        groups = (np.arange(BATCH) >= BATCH // 2).astype(np.uint16)
        test.fit_u(np.ascontiguousarray(np.array(samples).T), groups)
    return float(np.nanmax(np.abs(test.get_ttest())))


@pytest.mark.skipif(shutil.which("yosys") is None, reason="needs yosys")
def test_scalib_agrees_on_a_sound_core_and_a_broken_one(program: Program) -> None:
    config = ("--config", "smallest-masked")
    assert program("rtl", *config, "--out", "rtl").returncode == 0
    gates = Gates(Path("rtl/aes_core.v"), BATCH)
    # Synthesis has merged no register with another, and dropped none.
    estimate = program(*config, "--format", "csv", set={"target.technology": "ice40"}).stdout
    fields = dict(zip(*(line.split(",") for line in estimate.splitlines()), strict=False))
    assert len(gates.held) == int(fields["ffs"])

    sound = largest_t(gates, masks=True, fresh=True)
    stale = largest_t(gates, masks=True, fresh=False)
    bare = largest_t(gates, masks=False, fresh=False)
    print(f"largest |t|: sound {sound:.1f}, no fresh bits {stale:.1f}, no masks {bare:.1f}")
    assert sound < THRESHOLD < min(stale, bare)
    traces = ("--traces", str(TRACES))
    assert program("leakage", *config, *traces).returncode == 0
    assert program("leakage", *config, *traces, "--no-randomness").returncode == 1
