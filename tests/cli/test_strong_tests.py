"""`tests` against mistakes that it is not shown, and with the user's own inputs."""

import os
import re
import subprocess
import sys
from unittest import mock

from support import GRIDBENCH, PYTHON, ROOT, CommandTest

UNSEEN = (ROOT / "tests/solutions/unseen.c").read_text()
SIZE = 'before = "{rows} {cols}"'
ENDS = 'before = "{rows} {cols}\\n{start_row} {start_col} {goal_row} {goal_col}"\norigin = 1'
# The sides are about the least at which each mistake can show.
PROBLEMS = {
    "jumps": (140, ENDS, "ignores_ends at_most_one byte plain_queue"),
    "rooms": (370, SIZE, "diagonals short_queue skips_last_column short_count"),
    "square": (256, SIZE, "no_corner byte only_inner at_least_one"),
    "turns": (60, SIZE + '\nstart = "A"\ngoal = "B"', "small_infinity wraps seen_by_cell starts_right_or_down"),
    "lakes": (260, SIZE, "stops_at_edge forgets_right_edge short_list short_size"),
}
EVERY_SHAPE = """format = 1
name = "shapes"
reference = "class/accepted/sum.c"
generator = "gen.c"
rows = [1, 2]
cols = [7, 12]
input = { before = "{rows} {cols} {t}", after = "{asked.count}\\n{asked}" }
cells = { monster = { symbols = "M", count = [0, 4] } }
values = { t = [1, 49] }
lists = { asked = { count = [0, 9], line = "{c}", c = [1, "cols"] } }
cases = { before = "{count}", count = [2, 30] }
"""


@mock.patch.dict(os.environ, GRIDBENCH_RUN_PYTHON=PYTHON + " -B {source}")
class StrongTests(CommandTest):
    def problem(self, name, side, top=""):
        self.write(f"{name}/class/accepted/right.c", f"#define PROBLEM {name}\n{UNSEEN}")
        head = f'format = 1\nname = "{name}"\nreference = "class/accepted/right.c"\nmax_size = {side}\n{top}'
        self.write(f"{name}/problem.toml", f"{head}\n[input]\n{PROBLEMS[name][1]}\n")
        return ["tests", name, "--solutions", f"{name}/class", "--out", f"{name}/pack", "--seconds", 0.1, "--timeout", 60]

    def inputs(self, package, pattern="*/*"):
        return sorted((self.folder / package / "data").glob(pattern + ".in"))

    def answers(self, package):
        return [path.with_suffix(".ans").read_text() for path in self.inputs(package)]

    def test_it_breaks_twenty_mistakes_that_it_is_not_shown(self):
        texts = {}
        for name, (side, _, mistakes) in PROBLEMS.items():
            texts[name] = " ".join(self.gridbench(*self.problem(name, side)).stdout.split())
            program = self.folder / name / "program"
            subprocess.run(["cc", "-w", self.folder / name / "class/accepted/right.c", "-o", program], check=True)
            tests = list(zip(self.inputs(f"{name}/pack"), self.answers(f"{name}/pack")))
            for mistake in mistakes.split():
                outputs = ((subprocess.check_output([program, mistake], input=path.read_text(), text=True), answer) for path, answer in tests)
                self.assertTrue(any(output != answer for output, answer in outputs), f"{name}: {mistake}")
            self.assertIn(f"The tests have {len({answer for _, answer in tests})} different answers", texts[name])
        self.assertIn(f"go from 0 to {370 * 370 // 2}.", texts["rooms"])
        self.assertIn(f"go from 0 to {2 * 140 - 3}.", texts["jumps"])
        large = [path.read_text().split("\n") for path in self.inputs("jumps/pack") if path.read_text().startswith("140 140")]
        self.assertGreater(len({lines[1] for lines in large}), 5)

    def test_a_promised_way_is_dug_through_the_patterns(self):
        self.gridbench(*self.problem("jumps", 20, "solvable = true"))
        self.assertEqual(set(self.answers("jumps/pack")), {"0\n"})
        self.assertTrue([path for path in self.inputs("jumps/pack") if "but with a way" in path.with_suffix(".desc").read_text()])

    def test_files_have_the_extremes_of_cases_values_lists_and_kinds_and_the_generator_s_inputs(self):
        self.write("own/class/accepted/sum.c", '#include <stdio.h>\nint main(void) { int sum = 0, byte; while ((byte = getchar()) > 0) sum += byte; printf("%d", sum); }')
        self.write("own/gen.c", '#include <stdio.h>\nint main(void) { puts("2\\n1 7 33\\nM.M.M.M\\n0\\n1 7 34\\nM.M.M.M\\n0"); }')
        self.write("own/problem.toml", EVERY_SHAPE)
        self.write("mine/three.in", "3\n" + "1 7 5\n...#...\n1\n4\n" * 3)
        self.gridbench("tests", "own", "--solutions", "own/class", "--include", "mine", "--out", "pack", "--seconds", 0.1, "--timeout", 60)
        texts = [path.read_text() for path in self.inputs("pack")]
        self.assertIn((self.folder / "mine/three.in").read_text(), texts)
        self.assertIn("2\n1 7 33\nM.M.M.M\n0\n1 7 34\nM.M.M.M\n0\n", texts)
        self.assertEqual([extreme(int(text.split()[0]) for text in texts) for extreme in (min, max)], [2, 30])
        cases = re.findall(r"(?m)^(\d+) (\d+) (\d+)\n([.#M\n]+)(\d+)$", "".join(texts))
        columns = list(zip(*[(int(rows), int(cols), int(t), grid.count("M"), int(lines)) for rows, cols, t, grid, lines in cases]))
        self.assertEqual([(min(column), max(column)) for column in columns], [(1, 2), (7, 12), (1, 49), (0, 4), (0, 9)])
        for path in self.inputs("pack", "*/*several") + self.inputs("pack", "sample/*"):
            validator = [sys.executable, "-S", self.folder / "pack/input_validators/gridbench_format.py"]
            self.assertEqual(subprocess.run(validator, input=path.read_bytes()).returncode, 42, path)

    def test_hunt_takes_grids_that_straight_steps_cannot_cross(self):
        self.problem("jumps", 9)
        self.assertRegex(self.gridbench("hunt", "jumps", "--size", 4, "--seconds", 2).stderr, "has length [2-5]")

    def test_it_tells_a_log_of_each_step_and_of_what_is_left(self):
        arguments = self.problem("rooms", 1)
        self.write("rooms/class/slow.py", "import time\ntime.sleep(2.1)\nprint(open(0).read().count('.'))")
        log = self.gridbench(*arguments, "--jobs", 1).stderr
        self.assertRegex(log, r"step 2 of 5, .* for up to \S+ s of the \S+ s left\n")
        self.assertRegex(log, r"step 3 of 5, running the solutions: \d of 4 runs, about .* left\n")

    def test_the_user_s_inputs_stay_however_they_were_saved(self):
        self.write("mine/sample/first.in", "2 3\n.#.\n.#.\n")
        self.write("mine/sample/first.ans", "2\r\n")
        self.write("mine/two rooms.in", b"\xef\xbb\xbf1 5\r\n.#...\r\n\r\n")
        self.write("mine/twice.IN", "1 1\n.\n1 1\n.\n")
        self.gridbench(*self.problem("rooms", 5), "--include", "mine")
        kept = [(path.stem, path.read_text()) for path in self.inputs("rooms/pack")[:4]]
        self.assertEqual(kept, [("1", "2 3\n.#.\n.#.\n"), ("01-twice", "1 1\n.\n"), ("02-twice", "1 1\n.\n"), ("03-two_rooms", "1 5\n.#...\n")])
        self.assertEqual(self.answers("rooms/pack")[:4], ["2\n", "1\n", "1\n", "2\n"])

    def test_an_input_that_cannot_be_a_test_stops_it(self):
        arguments = [*self.problem("rooms", 5), "--include", "mine"]
        self.assertIn("is no folder", self.gridbench(*arguments, expect=2).stderr)
        self.write("mine/a.in", "1 4\n.#..\n")
        self.assertIn("a.in cannot be a test: tests have sizes from 1x1 to 3x3", self.gridbench(*arguments, "--max-size", 3, expect=2).stderr)
        self.write("mine/a.ans", "3\n")
        self.assertIn("a.ans disagrees with the reference", self.gridbench(*arguments, expect=1).stderr)
        self.assertFalse((self.folder / "rooms/pack").exists())

    def test_a_promise_that_it_cannot_check_is_no_success(self):
        self.write("rooms/class/wrong_answer/other.hs", "main = print 0\n")
        text = self.gridbench(*self.problem("rooms", 2), expect=3).stdout
        self.assertIn("Not checked against its folder:\n  wrong_answer/other.hs", text)

    def test_a_solution_is_filed_by_its_worst_failure(self):
        self.write("rooms/class/week1/wrong_answer/both.c", '#include <stdio.h>\nint main(void) { puts("7"); return getchar() == \'2\'; }')
        text = self.gridbench(*self.problem("rooms", 2), expect=1).stdout
        self.assertIn("week1/wrong_answer/both.c is run_time_error", text)

    def checks(self, case, answer, output):
        files = [self.write("case.in", case), self.write("case.ans", answer), self.folder]
        return subprocess.run([sys.executable, self.folder / "pack/output_validators/check.py", *files], input=output.encode()).returncode

    def test_any_shortest_takes_another_tie_break_and_gives_the_package_a_checker(self):
        self.write("class/accepted/other.py", OTHER_TIE_BREAK)
        arguments = ["tests", "route", "--solutions", "class", "--seconds", 0.1, "--max-size", 2, "--timeout", 60]
        self.assertIn("--any-shortest", self.gridbench(*arguments, "--out", "strict", expect=1).stdout)
        self.assertFalse((self.folder / "strict/output_validators").exists())
        self.gridbench(*arguments, "--out", "pack", "--any-shortest")
        for output, code in [("3 DRR", 42), ("3\nRDR", 42), ("3 RRD", 43), ("3 DDR", 43), ("3 DRL", 43), ("3 DR?", 43), ("3", 43), ("-1", 43), ("", 43)]:
            self.assertEqual(self.checks("2 3\n001\n000\n", "3\nDRR\n", output), code, output)

    def test_any_shortest_for_escape_checks_each_board_of_a_file(self):
        self.write("class/ours.c", f'#include <unistd.h>\nint main(void) {{ return execl("{GRIDBENCH}", "gridbench", "solve", "escape", NULL); }}')
        self.gridbench("tests", "escape", "--solutions", "class", "--out", "pack", "--seconds", 0.1, "--max-size", 3, "--any-shortest", "--timeout", 60)
        boards = "3\n101\n100\n111\n1\n0\n3\n111\n000\n111\n"
        for output, code in [("north west", 42), ("east\n\n\neast", 42), ("west east", 43), ("west east east", 43), ("east", 43), ("east east east", 43)]:
            self.assertEqual(self.checks(boards, "east\n\n\neast\n", output), code, output)


# For grids of up to 2x2. It goes right before down.
OTHER_TIE_BREAK = """
rows, cols, *grid = open(0).read().split()
way = "R" * (int(cols) - 1) + "D" * (int(rows) - 1)
if way == "RD" and grid[0][1] == "1":
    way = "DR" if grid[1][0] == "0" else None
print(-1 if way is None else f"{len(way)}\\n{way}")
"""
