"""`tests`: from a folder of solutions to a problem package."""

import os
import re
import subprocess
import sys
from unittest import mock

from support import GRIDBENCH, PYTHON, ROOT, CommandTest

LABYRINTH = ROOT / "examples" / "labyrinth"
FAULTS = re.search(r"enum {(.*?)}", (ROOT / "tests/solutions/labyrinth.c").read_text(), re.DOTALL)[1].replace(",", " ").split()


# Validators start hundreds of times, and a version manager's `python3` is a script that takes ten times as long.
@mock.patch.dict(os.environ, GRIDBENCH_RUN_PYTHON=PYTHON + " -B {source}")
class TestSets(CommandTest):
    def plant(self, path, fault):
        self.write(path, f"#define FAULT {FAULTS.index(fault)}\n" + (ROOT / "tests/solutions/labyrinth.c").read_text())

    def exit_code(self, script, *arguments, stdin):
        return subprocess.run([sys.executable, script, *arguments], input=stdin, cwd=self.folder, capture_output=True).returncode

    def files(self, pattern):
        return sorted(str(path.relative_to(self.folder / "pack")) for path in (self.folder / "pack").glob(pattern))

    def test_sources_and_answers_keep_their_bytes(self):
        answer = "迷宫".encode("gbk") + "é".encode("latin-1") + b"\n"
        source = b"# coding: latin-1\r\nimport sys\r\nsys.stdout.buffer.write('" + answer[:-1] + b"\\n'.encode('latin-1'))\r\n"
        self.write("own/reference.py", source)
        self.write("own/p.toml", 'format = 1\nname = "p"\nreference = "reference.py"\nmax_size = 2\n[input]\nbefore = "{rows} {cols}"\n')
        self.gridbench("tests", "own/p.toml", "--solutions", self.write("class/same.py", source).parent, "--out", "pack", "--seconds", 0.1)
        self.assertEqual((self.folder / "pack/submissions/accepted/reference.py").read_bytes(), source)
        self.assertEqual({path.read_bytes() for path in self.folder.glob("pack/data/*/*.ans")}, {answer})

    def test_each_faulty_solution_is_broken_and_filed_by_its_fault(self):
        for fault in ("right", "depth_first", "needs_two_rows", "byte_distance"):
            self.plant(f"class/{fault}.c", fault)
        self.write("class/endless.c", "int main(void) { for (volatile int spin = 0;; spin = !spin); }")
        self.write("class/typo.py", "print(")
        options = ["--solutions", "class", "--out", "pack", "--seconds", 8, "--max-size", 40, "--cpu-timeout", 0.5]
        text = self.gridbench("tests", LABYRINTH / "problem.toml", *options).stdout
        self.assertEqual(
            self.files("submissions/*/*"),
            [
                "submissions/accepted/reference.cpp",
                "submissions/accepted/right.c",
                "submissions/run_time_error/needs_two_rows.c",
                "submissions/time_limit_exceeded/endless.c",
                "submissions/wrong_answer/byte_distance.c",
                "submissions/wrong_answer/depth_first.c",
            ],
        )
        self.assertRegex(text, r"needs_two_rows.c: run_time_error on secret/\S+ \(1x2\)")
        self.assertRegex(text, r"Nothing broke:\n  right.c")
        self.assertRegex(text, r"Left out:\n  typo.py: it does not compile")
        self.assertLess(float(re.search(r"Time limit: (\S+) s", text)[1]), 0.5)
        self.assertIn("validation: custom", (self.folder / "pack/problem.yaml").read_text())
        self.assertEqual(self.files("*_validators/*"), ["input_validators/gridbench_format.py", "input_validators/valid.py", "output_validators/check.py"])

        inputs = list((self.folder / "pack/data").glob("*/*.in"))
        self.assertEqual(len({path.read_bytes() for path in inputs}), len(inputs))
        self.assertLess(len(inputs), 80)
        for family in ("random", "perfect", "braided", "rooms", "caves", "spiral"):
            texts = [path.read_text() for path in inputs if path.stem.endswith(family)]
            self.assertTrue(any(text.startswith("40 40\n") for text in texts))
        self.assertTrue(self.files("data/sample/*.in"))
        for path in inputs:
            self.assertTrue(path.with_suffix(".desc").read_text().strip())
            self.assertRegex(path.with_suffix(".ans").read_text(), r"^(NO|YES\n\d+\n[LRUD]+)\n$")
            self.assertEqual(self.exit_code("pack/input_validators/gridbench_format.py", stdin=path.read_bytes()), 42)
        for junk in (b"", b"1 2\nAA\n", b"1 2\nAB", b"1 2\r\nAB\r\n", b"01 2\nAB\n", b"1 3\nAB\n", b"1 2\nAB\n\n", b"1 3\nAxB\n"):
            self.assertEqual(self.exit_code("pack/input_validators/gridbench_format.py", stdin=junk), 43, junk)

    def test_a_solution_that_belies_its_folder_is_a_finding(self):
        self.plant("class/accepted/bad.c", "depth_first")
        self.plant("class/wrong_answer/good.c", "right")
        self.plant("class/run_time_error/crash.c", "needs_two_rows")
        self.plant("class/rejected/crash.c", "needs_two_rows")
        self.plant("class/brute_force/bad.c", "depth_first")
        text = self.gridbench("tests", LABYRINTH, "--solutions", "class", "--out", "pack", "--seconds", 1, "--max-size", 9, expect=1).stdout
        self.assertTrue(text.endswith("Not as its folder says:\n  accepted/bad.c is wrong_answer\n  brute_force/bad.c is wrong_answer\n  wrong_answer/good.c is accepted\n"), text)

    def test_a_built_in_problem_with_several_right_answers_gets_a_checker(self):
        self.write("class/ours.c", f'#include <unistd.h>\nint main(void) {{ return execl("{GRIDBENCH}", "gridbench", "solve", "octile", NULL); }}')
        self.gridbench("tests", "octile", "--solutions", "class", "--out", "pack", "--seconds", 0.5, "--max-size", 9, "--timeout", 60)
        check = "pack/output_validators/check.py"
        self.write("case.in", "3 3 0 0 2 2\n000\n000\n010\n")
        self.write("case.ans", "3.41421356\n362\n")
        for output, code in [("3.4142 632", 42), ("2.82842712 33", 43), ("4 6622", 43), ("3.5 362", 43), ("-1", 43), ("", 43)]:
            self.assertEqual(self.exit_code(check, "case.in", "case.ans", ".", stdin=output.encode()), code, output)
        sample = self.folder / "pack/data/sample/1"
        self.assertEqual(self.exit_code("pack/input_validators/gridbench_format.py", stdin=sample.with_suffix(".in").read_bytes()), 42)

    def test_a_testlib_checker_is_called_as_the_format_calls_one(self):
        self.write("own/count.py", "import sys\nprint(sys.stdin.read().count('#'))")
        self.write("own/check.py", "import sys\nsys.exit(0 if int(open(sys.argv[2]).read()) >= int(open(sys.argv[3]).read()) else 'too few')")
        self.write("own/problem.toml", 'format = 1\nname = "walls"\nreference = "count.py"\ntestlib_checker = "check.py"\nmax_size = 2')
        self.write("class/many.py", "print(99)")
        self.gridbench("tests", "own", "--solutions", "class", "--out", "pack", "--seconds", 0.1)
        self.write("three", "3\n")
        subprocess.run([self.folder / "pack/output_validators/checker/build"], check=True)
        for output, code in [(b"4", 42), (b"2", 43)]:
            run = subprocess.run(["pack/output_validators/checker/run", "three", "three", "./"], input=output, cwd=self.folder)
            self.assertEqual(run.returncode, code)
        self.assertEqual((self.folder / "judgemessage.txt").read_text(), "too few\n")

    def test_it_writes_over_nothing_and_keeps_to_the_format_s_names(self):
        self.write("pack/notes.txt", "mine")
        solutions = ["--solutions", LABYRINTH / "submissions"]
        self.assertIn("not an empty folder", self.gridbench("tests", "route", *solutions, "--out", "pack", expect=2).stderr)
        self.assertIn("lower-case letters and digits", self.gridbench("tests", "route", *solutions, "--out", "Week_3", expect=2).stderr)
