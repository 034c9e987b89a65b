"""What a call does to the process around it."""

import signal
import subprocess
import sys

import pytest

# The second thread can only speak while the call is under way if the call has let go of the GIL:
# the interpreter is told never to take it away.
INTERRUPTED = """
import sys, threading, aessim
days = {{"cipher.mode": "gcm", "workload.size": "60 GiB", "workload.messages": 10**7}}
sys.setswitchinterval(1000)
threading.Timer(0.3, print, ["under way"], {{"flush": True}}).start()
try:
    aessim.{call}
except KeyboardInterrupt:
    print(aessim.run("pipeline")["cycles"])
"""


@pytest.mark.parametrize(
    "call",
    [
        "run('iterative', days)",
        "run('multicore', days)",
        "sweep('iterative', {'workload.seed': range(1, 100)}, days)",
        "explore('iterative', minimize='luts', set=days)",
    ],
)
def test_a_long_call_lets_threads_run_and_answers_ctrl_c(call: str) -> None:
    command = [sys.executable, "-c", INTERRUPTED.format(call=call)]
    child = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        text=True,
        # A shell starts its background jobs deaf to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        assert child.stdout.readline() == "under way\n"
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=120)[0] == "75\n"
    finally:
        child.kill()


def test_the_library_prints_nothing() -> None:
    script = """
import warnings, aessim
warnings.simplefilter("ignore")
aessim.run("pipeline", {"workload.size": 17})
aessim.sweep("pipeline", {"architecture.lanes": [0, 1]}, {"architecture.lanes": 2})
aessim.explore("pipeline", "luts<1", "luts", sample=20)
aessim.verilog("iterative")
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, b"", b"")
