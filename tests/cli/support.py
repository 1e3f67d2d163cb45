"""What the black-box tests share. The variable GRIDBENCH names the program, in its build folder."""

import atexit
import csv
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "tests" / "cases"
MOVING_AI = ROOT.parent / "shared" / "movingai"
GRIDBENCH = os.path.abspath(os.environ.get("GRIDBENCH", ROOT / "build" / "gridbench"))
PLANTED = str(Path(GRIDBENCH).parent / "tests" / "gridbench-planted")
ROUTE_IN_CPP = shlex.quote(str(Path(GRIDBENCH).parent / "tests" / "route-solution"))
PYTHON = shlex.quote(sys.executable) + " -S"
MAZE_IN_PYTHON = f"{PYTHON} {shlex.quote(str(ROOT / 'tests' / 'solutions' / 'maze.py'))}"
ESCAPE_IN_PYTHON = f"{PYTHON} {shlex.quote(str(ROOT / 'tests' / 'solutions' / 'escape.py'))}"
SPIN = "while :; do :; done"
SANITIZED = os.environ.get("GRIDBENCH_SANITIZED") == "1"

# Compiled solutions stay out of the user's own cache.
_CACHE = tempfile.TemporaryDirectory(prefix="gridbench-cache-")
atexit.register(_CACHE.cleanup)
os.environ["XDG_CACHE_HOME"] = _CACHE.name

# The columns that may differ between two runs of the same work.
CIRCUMSTANTIAL = {"wall_ns", "cpu_ns", "yardstick_ns", "waited_ns", "index_ns", "jobs", "host"}


def read_csv(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def lasting_part(rows, also_ignore=()):
    """The rows in a fixed order, without what depends on when and where they were measured."""
    ignored = CIRCUMSTANTIAL | set(also_ignore)
    return sorted(tuple(value for name, value in row.items() if name not in ignored) for row in rows)


def needs(program):
    """Skips a test where the program is missing, except in CI."""
    return unittest.skipUnless(shutil.which(program) or os.environ.get("CI") == "true", f"{program} is not installed")


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting until {what}")
        time.sleep(0.01)


class CommandTest(unittest.TestCase):
    """Each test runs in an empty folder of its own, self.folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="gridbench-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def gridbench(self, *arguments, stdin="", expect=0, program=GRIDBENCH, **options):
        """Runs to the end, and checks the exit code unless `expect` is None. The streams come back as text."""
        result = subprocess.run(
            [program, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=self.folder,
            timeout=300,
            **options,
        )
        result.stdout = result.stdout.decode(errors="replace")
        result.stderr = result.stderr.decode(errors="replace")
        if expect is not None:
            self.assertEqual(result.returncode, expect, f"{arguments}\n{result.stdout[-2000:]}\n{result.stderr[-2000:]}")
        return result

    def start(self, *arguments, program=GRIDBENCH, **options):
        """Starts it in the background. It is killed when the test ends."""
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options}
        process = subprocess.Popen([program, *map(str, arguments)], cwd=self.folder, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def on_a_crowded_cpu(self):
        """Keeps one CPU busy until the test ends. Returns the options that make a process share it."""
        cpu = min(os.sched_getaffinity(0))
        options = {"preexec_fn": lambda: os.sched_setaffinity(0, {cpu})}
        # The scheduler shares a CPU between sessions first, so each rival has one of its own.
        for _ in range(3):
            self.start("-c", SPIN, program="sh", start_new_session=True, **options)
        return options

    def run_rows(self, *arguments, out="out", **options):
        """`gridbench run` into `out`. Returns the rows of runs.csv, and keeps the process in self.last_run."""
        self.last_run = self.gridbench("run", *arguments, "--out", out, **options)
        return read_csv(self.folder / out / "runs.csv")

    def rows_so_far(self, out="out"):
        path = self.folder / out / "runs.csv"
        return max(path.read_bytes().count(b"\n") - 1, 0) if path.exists() else 0

    def manifest(self, out="out"):
        return json.loads((self.folder / out / "manifest.json").read_text())

    def suite(self, name="suite.toml", problem="route", families=("random",), sizes=(12,), count=6, extra=""):
        entry = f"problem = {problem!r}\nfamilies = {list(families)}\nsizes = {list(sizes)}\ncount = {count}\n"
        return self.write(name, f"format = 1\n[[instances]]\n{entry}{extra}")
