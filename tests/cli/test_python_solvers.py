"""--python NAME=FILE.py:FUNCTION in run, stress and ab."""

import importlib.util
import json
import os
import shlex
import signal
import subprocess
import sys
import unittest

from support import CommandTest, wait_until

FUNCTIONS = '''
import collections, ctypes, os, sys, time
import numpy as np

with open("loads", "a") as log:
    print(os.getpid(), file=log)

def spread(case, cells):
    steps = {cell: 0 for cell in cells if not case.walls[cell]}
    queue = collections.deque(steps)
    while queue:
        cell = queue.popleft()
        for beside in around(case, cell):
            if beside not in steps:
                steps[beside] = steps[cell] + 1
                queue.append(beside)
    return steps

def around(case, cell):
    for row, col in ((cell[0] + 1, cell[1]), (cell[0], cell[1] - 1), (cell[0], cell[1] + 1), (cell[0] - 1, cell[1])):
        if 0 <= row < case.walls.shape[0] and 0 <= col < case.walls.shape[1] and not case.walls[row, col]:
            yield row, col

def route(case):
    steps = spread(case, [case.goal])
    if case.start not in steps:
        return None
    path = [case.start]
    while path[-1] != case.goal:
        path.append(min(around(case, path[-1]), key=steps.get))
    return path

def distance(case):
    return spread(case, [case.goal]).get(case.start)

def field(case):
    least = np.full(case.walls.shape, np.inf)
    for cell, steps in spread(case, list(map(tuple, np.argwhere(case.sources)))).items():
        least[cell] = steps
    return least

def detour(case):
    path = route(case)
    return path and (path[:2] + path if len(path) > 1 else path)

def untidy(case):
    print("array 0 <i4", flush=True)
    os.write(1, b"none 0\\n" * 20000)
    assert sys.stdin.read() == ""
    path = route(case)
    case.walls[:] = True
    return path and iter(path)

def slow(case):
    time.sleep(0.02)
    return route(case)

memory = {}
def remembering(case):
    key = case.walls.tobytes()
    if key not in memory:
        memory[key] = slow(case)
    return memory[key]

def on_side_9(fault):
    def function(case):
        return fault() if len(case.walls) == 9 else route(case)
    return function

def divide():
    print("about to divide")
    return 1 / 0

def spin():
    while True:
        time.sleep(0.01)

def hoard():
    held = []
    while True:
        held.append(np.ones(1 << 21))

raises, hangs, hoards = on_side_9(divide), on_side_9(spin), on_side_9(hoard)
crashes = on_side_9(lambda: ctypes.string_at(8))
exits = on_side_9(lambda: os._exit(0))
prattles = on_side_9(lambda: "no idea")
jumps = on_side_9(lambda: [(0, 0), (8, 8)])

if __name__ == "__main__":
    sys.exit("this file was run, not imported")
'''


@unittest.skipUnless(importlib.util.find_spec("numpy") or os.environ.get("CI") == "true", "NumPy is not installed")
class PythonSolvers(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("my solvers.py", FUNCTIONS)
        self.cases = self.suite(families=("perfect",), sizes=(7, 9, 11), count=1)

    def flags(self, *names):
        chosen = [word for name in names for word in ("--python", f"{name}=my solvers.py:{name}")]
        return [*chosen, "--run-with", f"python={shlex.quote(sys.executable)} -B {{source}}"]

    def loads(self):
        return [int(word) for word in (self.folder / "loads").read_text().split()]

    def verdicts(self, name, *options, expect):
        """Of the one case that the function fails, with what was kept of its output. The others must be right."""
        rows = self.run_rows(self.cases, *self.flags(name), "--repeat", 1, "--jobs", 1, *options, out=name, expect=expect)
        self.assertEqual([row["status"] for row in rows if row["rows"] != "9"], ["ok", "ok"])
        (row,) = (row for row in rows if row["rows"] == "9")
        (saved,) = (path for folder in ("failures", "unsolved") for path in (self.folder / name / folder).glob("*.json"))
        return row["status"], row["reason"], json.loads(saved.read_text())["standard_error"]

    def test_one_process_serves_all_grids_and_jobs(self):
        rows = self.run_rows(self.suite(count=40), *self.flags("route"), "--solvers", "auto", "--jobs", 2)
        self.assertEqual({(row["status"], row["checked"]) for row in rows}, {("ok", "proof")})
        self.assertEqual(sum(row["solver"] == "route" and int(row["wall_ns"]) > 0 for row in rows), 120)
        self.assertEqual(len(self.loads()), 1)
        self.assertFalse(os.path.exists(f"/proc/{self.loads()[0]}"))
        self.assertIn("call alone", " ".join(self.last_run.stdout.split()))

    def test_lengths_and_fields_from_a_suite(self):
        for problem in ("distance", "field"):
            suite = self.suite(problem=problem, sizes=(9,), extra=f'python = {{ mine = "my solvers.py:{problem}" }}')
            rows = self.run_rows(suite, *self.flags(), out=problem)
            self.assertEqual({(row["solver"], row["status"]) for row in rows}, {("mine", "ok")})

    def test_printing_reading_and_changing_the_case_do_no_harm(self):
        rows = self.run_rows(self.cases, *self.flags("untidy", "route"))
        self.assertEqual({row["status"] for row in rows}, {"ok"})

    def test_an_exception_costs_its_row_and_not_the_process(self):
        status, reason, output = self.verdicts("raises", expect=1)
        self.assertEqual((status, reason), ("crash", "it raised ZeroDivisionError: division by zero"))
        self.assertRegex(output, r"(?s)^about to divide\nTraceback.*in divide\n +return 1 / 0")
        self.assertNotIn("_function.py", output)
        self.assertIn("return 1 / 0", self.last_run.stderr)
        self.assertEqual(len(self.loads()), 1)

    def test_a_hang_and_a_crash_show_where_the_function_was(self):
        status, _, output = self.verdicts("hangs", "--timeout", 1, expect=0)
        self.assertEqual(status, "timeout")
        self.assertIn("in spin", output)
        status, reason, output = self.verdicts("crashes", expect=1)
        self.assertEqual((status, reason), ("crash", "it was ended by signal 11, a segmentation fault"))
        self.assertIn("in string_at", output)

    def test_other_ways_to_fail(self):
        self.assertEqual(self.verdicts("hoards", "--memory", 150, expect=0)[0], "memory")
        self.assertEqual(self.verdicts("exits", expect=1)[:2], ("crash", "it ended without an answer"))
        self.assertEqual(self.verdicts("jumps", expect=1)[0], "wrong")
        self.assertEqual([path.read_text() for path in self.folder.glob("jumps/failures/*.actual")], ["(0, 0)\n(8, 8)\n"])
        status, reason, _ = self.verdicts("prattles", expect=1)
        self.assertEqual(status, "wrong")
        self.assertIn("'no idea'", reason)

    def test_inexact(self):
        rows = self.run_rows(self.cases, *self.flags("detour"), "--inexact", "detour")
        self.assertEqual({(row["status"], row["excess"]) for row in rows}, {("ok", "2")})

    def test_a_function_that_remembers_is_timed_by_first_solves(self):
        rows = self.run_rows(self.cases, *self.flags("remembering"))
        self.assertEqual({row["first_solve"] for row in rows}, {"yes"})

    def test_what_cannot_be_loaded_is_bad_input(self):
        self.write("broken.py", "import no_such_module\n")
        for number, (given, cause) in enumerate([
            ("broken.py:solve", "No module named 'no_such_module'"),
            ("my solvers.py:absent", "has no function absent"),
            ("absent.py:solve", "absent.py: there is no such file"),
            ("my solvers.py", "FILE.py:FUNCTION"),
        ]):
            result = self.gridbench("run", self.cases, *self.flags(), "--python", f"mine={given}", "--out", number, expect=2)
            self.assertIn(cause, result.stderr)
        without_numpy = f"python={shlex.quote(sys.executable)} -I -S {{source}}"
        result = self.gridbench("stress", "route", "--python", "mine=my solvers.py:route", "--run-with", without_numpy, expect=2)
        self.assertIn("No module named 'numpy'", result.stderr)

    def test_a_changed_file_does_not_extend_a_run(self):
        self.run_rows(self.cases, *self.flags("route"), "--repeat", 1)
        self.write("my solvers.py", FUNCTIONS + "changed = True\n")
        result = self.gridbench("run", self.cases, *self.flags("route"), "--repeat", 1, "--extend", "--out", "out", expect=2)
        self.assertIn("the program of route differs", result.stderr)

    def test_stress_shrinks_and_its_command_fails_again(self):
        self.gridbench("stress", "route", *self.flags("route"), "--count", 60, "--max-size", 12)
        result = self.gridbench("stress", "route", *self.flags("detour"), "--max-size", 12, "--out", "found", expect=1)
        self.assertRegex(result.stdout, "shrunk to (1x2|2x1)")
        command = next(line for line in result.stdout.splitlines() if " run found/failure.in" in line)
        again = subprocess.run(command[command.index("/"):], shell=True, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(again.returncode, 1, again.stderr)

    def test_a_problem_from_a_file_is_text(self):
        self.write("count.py", "import sys\nprint(sys.stdin.read().count('#'))\n")
        self.write("text.py", "def count(case):\n    return str(case.text.count('#'))\n")
        self.write("walls.toml", 'format = 1\nname = "walls"\nreference = "count.py"\nmax_size = 6\n[input]\nbefore = "{rows} {cols}"\nfree = "."\nwall = "#"\n')
        self.gridbench("stress", "walls.toml", *self.flags(), "--python", "mine=text.py:count", "--count", 5)

    def test_ab(self):
        wrong = self.gridbench("ab", *self.flags("route", "detour"), self.cases, expect=1)
        self.assertIn("wrong", wrong.stdout)
        worse = self.gridbench("ab", *self.flags("route", "detour"), self.cases, "--inexact", "--metric", "suboptimality", expect=1)
        self.assertIn("worse", worse.stdout)
        self.assertIn("twice", self.gridbench("ab", *self.flags("route"), self.cases, expect=2).stderr)

    def test_ctrl_c_ends_the_function_too(self):
        process = self.start("run", self.suite(sizes=(9,)), *self.flags("hangs"), "--timeout", 600, "--out", "out")
        wait_until(lambda: (self.folder / "loads").exists() and self.loads(), "the function is loaded")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(60), 3)
        self.assertFalse(os.path.exists(f"/proc/{self.loads()[0]}"))
