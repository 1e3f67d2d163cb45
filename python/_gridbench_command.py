"""The command `gridbench` of a wheel. It stands beside the package, whose import would cost it NumPy's start."""

import os
import shlex
import signal
import sys


def main() -> None:
    # Python solvers then have the packages of this environment, whether or not it is active.
    os.environ.setdefault("GRIDBENCH_RUN_PYTHON", shlex.quote(sys.executable) + " -B {source}")
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(os.path.join(os.path.dirname(__file__), "gridbench", "bin", "gridbench"), sys.argv)
