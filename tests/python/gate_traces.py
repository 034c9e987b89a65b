"""Hamming-distance traces of a serial core's gates, as Yosys synthesises them."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
import numpy.typing as npt

Words = npt.NDArray[np.uint64]
ONES = ~np.uint64(0)

GATES: dict[str, Callable[..., Words]] = {
    "$_NOT_": lambda a: ~a,
    "$_AND_": lambda a, b: a & b,
    "$_XOR_": lambda a, b: a ^ b,
    "$_MUX_": lambda a, b, select: (a & ~select) | (b & select),
}


class Gates:
    """Runs the synthesised core on many traces at once, one in each bit of a word."""

    def __init__(self, verilog: Path, traces: int) -> None:
        # The fences come down only after the last step that could move a gate.
        script = (
            f"read_verilog {verilog}; synth -flatten -top aes_core -noabc; "
            "dfflegalize -cell $_DFF_P_ x; abc -g AND,XOR,MUX; "
            "setattr -mod -unset keep_hierarchy; flatten; opt_clean; write_json gates.json"
        )
        subprocess.run(["yosys", "-q", "-p", script], check=True)
        module = json.loads(Path("gates.json").read_text())["modules"]["aes_core"]
        rows: dict[int | str, int] = {"0": 0, "1": 1}

        def nets(bits: list[int | str]) -> list[int]:
            return [rows.setdefault(bit, len(rows)) for bit in bits]

        self.ports = {name: nets(port["bits"]) for name, port in module["ports"].items()}
        self.next: list[int] = []
        self.held: list[int] = []
        drivers = {}
        for cell in module["cells"].values():
            pins = {pin: nets(bits)[0] for pin, bits in cell["connections"].items()}
            if cell["type"] == "$_DFF_P_":
                self.next.append(pins["D"])
                self.held.append(pins["Q"])
            else:
                inputs = [pins[pin] for pin in "ABS" if pin in pins]
                drivers[pins["Y"]] = (GATES[cell["type"]], inputs)

        self.logic: list[tuple[int, Callable[..., Words], list[int]]] = []

        def place(net: int) -> None:
            if net in drivers:
                gate, inputs = drivers.pop(net)
                for each in inputs:
                    place(each)
                self.logic.append((net, gate, inputs))

        for net in list(drivers):
            place(net)
        self.values: Words = np.zeros((len(rows), traces // 64), np.uint64)
        self.values[1] = ONES
        self.before = self.values.copy()

    def cycle(self, **inputs: Words | np.uint64) -> npt.NDArray[np.int16]:
        """Clock the gates with these inputs, and count the nets that toggle in each trace."""
        self.values[self.held] = self.values[self.next]
        for port, value in inputs.items():
            self.values[self.ports[port]] = value
        rows = list(self.values)
        for net, gate, operands in self.logic:
            rows[net][:] = gate(*(rows[each] for each in operands))
        toggles = np.unpackbits((self.values ^ self.before).view(np.uint8), 1, bitorder="little")
        self.before[:] = self.values
        return toggles.sum(0, dtype=np.int16)

    def __getitem__(self, port: str) -> Words:
        return self.values[self.ports[port]]
