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


# The main thread ends while daemon threads are in every part of a call.
AT_EXIT = """
import atexit, os, sys, threading, time
# Registered before aessim's own, and so run after it.
atexit.register(lambda: print(aessim.run("pipeline")["cycles"]))
import aessim
days = {{"cipher.mode": "gcm", "workload.size": "60 GiB", "workload.messages": 10**7}}
pipe = f"/dev/fd/{{os.pipe()[0]}}"

def work():
    while True:
        try:
            aessim.{call}
        except (aessim.ConfigError, aessim.TagRejected):
            pass

for _ in range(3):
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.2)
{last}
sys.exit(7)
"""


@pytest.mark.parametrize(
    ("call", "last"),
    [
        ("run('iterative', days)", ""),
        ("sweep('iterative', {'workload.seed': range(1, 100)}, days)", ""),
        ("explore('iterative', minimize='luts', set=days)", ""),
        ("verilog('pipeline')", ""),
        ("load('pipeline')", ""),
        ("load({'no': 'such key'})", ""),
        ("load(pipe)", ""),
        ("run('iterative', days)", "if os.fork(): sys.exit(os.wait()[1] >> 8)"),
    ],
)
def test_python_exits_cleanly_while_a_daemon_thread_is_in_a_call(call: str, last: str) -> None:
    script = AT_EXIT.format(call=call, last=last)
    command = [sys.executable, "-Wignore::DeprecationWarning", "-c", script]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert (ended.returncode, set(ended.stdout.split()), ended.stderr) == (7, {"75"}, "")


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
