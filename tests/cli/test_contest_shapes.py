"""The input shapes of well-known problems, and all that a problem's file can say beside free cells and walls."""

import re
import shlex
import subprocess
import sys

from support import ESCAPE_IN_PYTHON, PYTHON, ROOT, CommandTest, needs

CONTESTS = ROOT / "tests" / "contests"
EXAMPLES = ROOT / "examples"
QUICK_PYTHON = ("--run-with", f"python={PYTHON} -B {{source}}")

EVERYTHING = """rows = [2, 3]
cols = [4, 6]

[input]
before = "{rows} {cols} {t} {k}"
after = "{queries.count}\\n{queries}"
start = "S"
start_at = [-1, 0]

[cells]
monster = { symbols = "M", count = "k" }
key = { symbols = "a-c", count = [1, 2] }
exit = { symbols = "E", at = [0, -1] }

[values]
t = [-5, 1_000_000_000_000]
k = [0, "cols - 2"]

[lists.queries]
count = [0, 4]
line = "{r} ({low}, {high})"
r = [1, "rows"]
low = [0, "cols - 1"]
high = ["low", "rows * cols"]
"""
ONE_CASE = "2 4 -5 1\n.a#E\nSM..\n2\n1 (0, 0)\n2 (3, 8)\n"
BROKEN_CASES = [
    (" -5 ", " -6 ", "t is -6, but must be from -5 to 1000000000000"),
    ("-5 1", "-5 3", "k is 3, but must be from 0 to 2"),
    ("SM", "S.", "the count of monster cells is 0, but must be 1"),
    (".a#", "bac", "the count of key cells is 3, but must be from 1 to 2"),
    ("#E", "E#", "the exit must be at row 0, column 3"),
    ("SM", "MS", "the start must be on a free cell at row 1, column 0"),
    (".a", ".d", 'this row has "d#E"'),
    ("2 (3", "3 (3", "r in line 2 of queries is 3, but must be from 1 to 2"),
    ("(3, 8)", "(3, 2)", "high in line 2 of queries is 2, but must be from 3 to 8"),
    ("2\n1 (0, 0)\n", "5\n" + "1 (0, 0)\n" * 4, "queries.count is 5, but must be from 0 to 4"),
    ("2 4 -5 1\n.a#E\nSM..", "2 3 -5 1\n.aE\nSM.", "the columns of shape must number from 4 to 6, not 3"),
]
NUMBERS = 'max_size = 4\n[input]\nbefore = "{rows} {cols}"\n[cells]\nheight = { range = [-20, 300] }\n'


def extremes(numbers):
    ordered = sorted(map(int, numbers))
    return ordered[0], ordered[-1]


class ShapeTest(CommandTest):
    def script(self, name, body):
        self.write(name, f"#!/bin/sh\n{body}\n").chmod(0o755)
        return f"mine=./{name}"

    def problem(self, text, reference="cat"):
        self.script("reference", reference)
        return self.write("shape.toml", f'format = 1\nname = "shape"\nreference = "reference"\n{text}')

    def generate(self, problem, *options, family="random", **more):
        return self.gridbench("generate", problem, "--family", family, *options, **more)

    def shrunk(self, problem, *options):
        self.stressed = self.gridbench("stress", problem, *options, "--count", 600, "--seconds", 240, "--timeout", 20, "--out", "found", expect=1)
        (failure,) = (self.folder / "found").rglob("failure.in")
        text = failure.read_text()
        failure.unlink()
        return text


class NineContests(ShapeTest):
    """In each, stress finds the planted bug and leaves only what it needs."""

    def planted(self, name):
        self.write("planted.c", f'#define PLANTED 1\n#include "{CONTESTS / name}.c"\n')
        return self.shrunk(CONTESTS / f"{name}.toml", "--solutions", "planted.c")

    def example(self, name):
        return self.shrunk(EXAMPLES / name, "--solutions", EXAMPLES / name / "submissions" / "wrong_answer", "--max-size", 8, *QUICK_PYTHON)

    def assert_small(self, rows, cells):
        self.assertLessEqual(sum(map(len, rows)), cells, rows)

    def test_monsters(self):
        rows = self.example("monsters").split()[2:]
        self.assert_small(rows, 16)
        self.assertEqual("".join(rows).count("A"), 1)
        self.assertIn("M", "".join(rows))
        self.assertIn("the checker says", self.stressed.stdout)

    def test_two_kinds_of_people(self):
        self.assertRegex(self.example("regions"), r"^[23] [23]\n([01]+\n)+1\n\d \d \d \d\n$")

    @needs("cc")
    def test_teleporters(self):
        rows = self.planted("teleporters").split()[2:]
        self.assert_small(rows, 15)
        self.assertEqual(len(re.findall("[a-z]", "".join(rows))), 3)

    @needs("cc")
    def test_limits_on_moves_sideways(self):
        self.assertRegex(self.planted("sideways"), r"^3 2\n\d \d\n[01] [01]\n\.\.\n(\*\.|\.\*)\n\.\.\n$")

    @needs("cc")
    def test_good_and_bad_in_counted_cases(self):
        self.assertRegex(self.planted("good_and_bad"), r"^2\n([12] [12]\n([.#GB]{1,2}\n)+){2}$")

    @needs("cc")
    def test_an_exact_time_in_cases_up_to_a_closing_line(self):
        self.assertRegex(self.planted("on_time"), r"^2 2 [3-6]\n[.SD]{2}\n[.SD]{2}\n0 0 0\n$")

    @needs("cc")
    def test_heights(self):
        self.assertEqual(sorted(self.planted("slopes").split()[2:]), ["0", "256"])

    @needs("cc")
    def test_digits_with_no_size_line(self):
        rows = self.planted("risks").split()
        self.assert_small(rows, 20)
        self.assertGreaterEqual("".join(rows).count("1"), 8)

    @needs("cc")
    def test_pinned_ends_inside_a_border(self):
        self.assertRegex(self.planted("turns"), r"^####\n#\.E#\n#S##\n####\n$")


class Generating(ShapeTest):
    def test_everything_is_read_back_and_reaches_its_extremes(self):
        problem = self.problem(EVERYTHING + '[cases]\nbefore = "{count}"\ncount = [1, 200]\n')
        plain = self.generate(problem, "--size", "3x6", "--count", 200, "--plain").stdout
        labelled = self.generate(problem, "--size", "3x6", "--count", 200).stdout
        for text in (plain, "\ufeffWeek 3\r\n# see abc\r\n" + labelled.replace("\n", " \r\n\r\n")):
            self.assertEqual(self.gridbench("solve", problem, stdin=text).stdout, plain)

        cases = re.findall(r"3 6 (\S+) (\d)\n(.{5}E\n.{6}\nS.{5})\n(\d)\n", plain)
        self.assertEqual((plain[:4], len(cases)), ("200\n", 200))
        self.assertEqual(extremes(case[0] for case in cases), (-5, 10**12))
        self.assertEqual(extremes(case[1] for case in cases), (0, 4))
        self.assertEqual(extremes(case[3] for case in cases), (0, 4))
        self.assertEqual(extremes(len(re.findall("[a-c]", case[2])) for case in cases), (1, 2))
        self.assertEqual(extremes(re.findall(r", (\d+)\)", plain)), (0, 18))
        self.assertTrue(all(int(case[1]) == case[2].count("M") for case in cases))
        self.assertIn("from 1 to 200", self.generate(problem, "--size", "3x6", "--count", 201, expect=2).stderr)

    def test_numbers_in_cells_reach_their_extremes(self):
        problem = self.problem(NUMBERS)
        text = self.generate(problem, "--size", 4, "--count", 20, "--plain").stdout
        self.assertEqual(self.gridbench("solve", problem, stdin=text.replace(" ", ",")).stdout, text)
        self.assertEqual(extremes(text.split()), (-20, 300))
        for cell in ("301", "1.5", "#"):
            self.assertIn("a cell is a whole number from -20 to 300", self.gridbench("solve", problem, stdin=f"1 2\n0 {cell}\n", expect=2).stderr)

    def test_pinned_ends_have_a_way_unless_the_family_says_otherwise(self):
        pinned = '[input]\nbefore = "{rows} {cols}"\nstart = "A"\ngoal = "B"\nstart_at = [-1, 0]\ngoal_at = [2, -2]\n'
        promised = self.write("promised.toml", f'format = 1\nname = "way"\nreference = "reference"\nsolvable = true\n{pinned}')
        for family, code in (("random", 0), ("random:unsolvable=1", 2)):
            text = self.generate(self.problem(pinned), "--size", 9, "--density", 0.6, "--count", 9, "--plain", family=family).stdout
            self.gridbench("solve", promised, stdin=text, expect=code)
        self.assertIn("no room for an end", self.generate(promised, "--size", 2, expect=2).stderr)

    def test_grids_with_no_size_line_stay_apart(self):
        text = self.generate(self.problem("", "wc -l"), "--size", 3, "--count", 2, "--plain").stdout
        self.assertEqual(self.gridbench("solve", "shape.toml", stdin=text).stdout.split(), ["3", "3"])

    def test_a_mistyped_first_row_is_no_comment(self):
        problem = self.problem('[input]\nseparator = " "\n', "wc -l")
        self.assertEqual(self.gridbench("solve", problem, stdin="# my grid\n# . .\n. . .\n").stdout.strip(), "2")
        self.assertIn('"x"', self.gridbench("solve", problem, stdin="# . x\n. . .\n", expect=2).stderr)

    def test_a_package_s_validator_holds_to_the_promise_of_a_way(self):
        problem = self.problem('solvable = true\nmax_size = 3\n[input]\nbefore = "{rows} {cols}"\nstart = "S"\ngoal = "G"\n', "wc -l")
        self.write("class/a.py", "import sys\nprint(len(sys.stdin.readlines()))")
        self.gridbench("tests", problem, "--solutions", "class", "--out", "pack", "--seconds", 0.1)
        for rows, code in [("S#G\n...", 42), ("G#S\n.#.", 43), ("##S\nG##", 43)]:
            self.gridbench("pack/input_validators/gridbench_format.py", program=sys.executable, stdin=f"2 3\n{rows}\n", expect=code)

    def test_a_single_case_is_repeated_where_a_file_must_hold_several(self):
        problem = self.problem('[input]\nbefore = "{rows} {cols}"\n[cases]\nbefore = "{count}"\ncount = [2, 5]\n', "wc -l")
        self.gridbench("hunt", problem, "--size", 3, "--seconds", 0.2, "-o", "best.in")
        self.assertEqual(self.gridbench("solve", problem, "best.in").stdout.strip(), "9")

    def test_answers_are_those_to_the_whole_file(self):
        problem = self.problem('[input]\nbefore = "{rows} {cols}"\n[cases]\nafter = "0 0"\n', "grep -c ' '")
        self.generate(problem, "--size", 3, "--count", 4, "--answers", "-o", "cases.in")
        self.assertEqual((self.folder / "cases.ans").read_text(), "5\n")
        self.gridbench("check", problem, "cases.in", "cases.ans")


class Reading(ShapeTest):
    def test_a_case_that_breaks_a_limit_is_refused_with_its_cause(self):
        problem = self.problem(EVERYTHING)
        self.assertEqual(self.gridbench("solve", problem, stdin=ONE_CASE).stdout, ONE_CASE)
        for old, new, cause in BROKEN_CASES + [("2\n1 (", "3\n1 (", "the file ends before the line"), ("2\n1 (", "99999999999\n1 (", "the limit is")]:
            with self.subTest(cause):
                self.assertIn(cause, self.gridbench("solve", problem, stdin=ONE_CASE.replace(old, new), expect=2).stderr)

    def test_a_file_with_another_count_of_cases_is_refused(self):
        for lines, text, cause in [
            ('before = "{count}"', "2\n1 1\n.\n", "has 2 cases, but ends after 1"),
            ('before = "{count}"', "1\n1 1\n.\n1 1\n.\n", "there is more after the last"),
            ('before = "{count}"', "4\n", "must be from 1 to 3, but this file has 4"),
            ('before = "{count}"', "1 2\n..\n", 'is the line "{count}" missing?'),
            ('after = "0 0"', "1 1\n.\n", 'ends before the line "0 0"'),
            ('after = "0 0"', "1 1\n.\n0 0\n1 1\n.\n", "there is more after the last"),
            ("", "1 1\n.\n" * 4, "but this file has more"),
        ]:
            with self.subTest(text):
                problem = self.problem(f'[input]\nbefore = "{{rows}} {{cols}}"\n[cases]\ncount = [1, 3]\n{lines}\n')
                self.assertIn(cause, self.gridbench("solve", problem, stdin=text, expect=2).stderr)

    def test_a_mistake_in_the_file_names_its_cause(self):
        for text, cause in [
            ('[input]\nfree = ".M"', "add a table [cells]"),
            ('[input]\nfree = ".M"\nwall = "#X"', "add a table [cells]"),
            ('[cells]\nlava = { symbols = "~#" }', "cannot be told apart"),
            ('[cells]\nh = { range = [0, 9] }\nm = { symbols = "M" }', "shape.toml:5: with a range every cell is a number"),
            ('[input]\nseparator = ""\n[cells]\nh = { range = [0, 10] }', "need a separator"),
            ('[input]\nafter = "{t}"\n[values]\nt = [1, 9]\n[cells]\nh = { range = [0, 9] }', "would pass for a row"),
            ('[input]\nfree = "0"\nwall = "1"\nafter = "{t}"\n[values]\nt = [0, 12]', 'the line "{t}" after the grid would pass for a row'),
            ('[input]\nfree = "0"\nwall = "1"\n[cases]\nafter = "0"', 'the line "0" after the grid would pass for a row'),
            ('[input]\nborder = true\n[cells]\nexit = { symbols = "E", at = [0, 1] }', "the border is all walls, so the exit cannot be in it"),
            ("[values]\nt = [1, 9]", "must hold {t}"),
            ("[values]\nt = [9, 1]", "shape.toml:5: the range of t is empty"),
            ('[values]\nt = [1, "n"]\nn = [1, 9]', '"n" is no limit'),
            ("[values]\nRows = [1, 9]", "is taken"),
            ('[input]\nafter = "{q}"\n[lists.q]\ncount = [0, 9]\nline = "{a}"\na = 1', "add {q.count}"),
            ('[input]\nafter = "{q.count} {q}"\n[lists.q]\ncount = 2\nline = "{a}"\na = 1', "a line of its own"),
            ("[input]\nstart_at = [1]", "a row and a column"),
            ("rows = [1, 2]\ncols = [1, 2]\nmax_size = 9", "take the place of max_size"),
        ]:
            with self.subTest(cause):
                self.assertIn(cause, self.generate(self.problem(text), "--size", 2, expect=2).stderr)
        self.assertEqual(self.generate(self.problem('[input]\nfree = ".."\nwall = "[]"'), "--size", 1, "--plain").stdout, "..\n")

    def test_cases_that_differ_only_in_a_value_are_two_cases(self):
        self.write("cases.txt", ONE_CASE + ONE_CASE.replace("-5", "7") + ONE_CASE.replace("(0, 0)", "(0, 1)"))
        rows = self.run_rows("cases.txt", "--problem", self.problem(EVERYTHING), "--external", "mine=sed 's/ 7 / 8 /'", "--repeat", 1, expect=1)
        self.assertEqual((len({row["case"] for row in rows}), sorted(row["status"] for row in rows)), (3, ["ok", "ok", "wrong"]))
        self.assertEqual(self.gridbench("report", "out").stderr.count("warning"), 0)
        self.assertIn(ONE_CASE, self.gridbench("show", "shape.toml", "cases.txt").stdout)


class OwnInputs(ShapeTest):
    """Only an input that the user brings has the value 123456."""

    TEXT = '[input]\nbefore = "{rows} {cols} {t}"\nafter = "{q.count}\\n{q}"\n[cells]\nm = { symbols = "M" }\n[values]\nt = [0, 1_000_000_000]\n[lists.q]\ncount = [0, 9]\nline = "{r}"\nr = [1, "rows"]\n'
    LARGE = "3 4 123456\n.#M.\nM..#\n..M.\n2\n3\n2\n"
    SMALLEST = "1 1 123456\n.\n0\n"

    def test_the_generator_is_used_beside_the_families_and_its_input_is_shrunk(self):
        self.script("make", f"printf '{self.LARGE}'")
        self.assertEqual(self.shrunk(self.problem('generator = "make"\n' + self.TEXT), "--external", "mine=grep -v 123456"), self.SMALLEST)

    def test_an_included_input_is_tried_and_shrunk(self):
        self.write("by_hand/1.in", self.LARGE)
        self.assertEqual(self.shrunk(self.problem(self.TEXT), "--external", "mine=grep -v 123456", "--include", "by_hand"), self.SMALLEST)

    def test_the_generator_is_a_family_whose_recipe_makes_its_input_again(self):
        self.script("make", "printf '1 1 %s\\n.\\n0\\n' $1$2")
        problem = self.problem('generator = "make"\n' + self.TEXT)
        self.write("case.in", self.generate(problem, "--size", 34, "--seed", 12, family="generator").stdout)
        (row,) = self.run_rows("case.in", "--problem", problem, "--repeat", 1)
        again = self.generate(problem, "--size", row["rows"], "--seed", row["seed"], "--params", row["params"], "--plain", family=row["family"])
        self.assertEqual(again.stdout, "1 1 1234\n.\n0\n")

    def test_an_input_of_the_generator_that_is_too_large_is_skipped(self):
        size = '[input]\nbefore = "{rows} {cols}"\n'
        for text, output, cause in [
            ("max_size = 2\n" + size, "1 3\n...", "1x3 is past the limit of 2x2"),
            ("max_size = 2\n", "...", "1x3 is past the limit of 2x2"),
            ("rows = [2, 3]\n" + size + "start_at = [1, 0]", "1 1\n.", "needs a side|rows of shape must number"),
            (size + "[cases]\ncount = [1, 2]", "1 1\n.\n" * 3, "the count of cases must be from 1 to 2, not 3"),
        ]:
            self.script("make", f"echo '{output}'")
            result = self.gridbench("stress", self.problem('generator = "make"\n' + text), "--external", "mine=cat", "--max-size", 2, "--count", 70)
            self.assertRegex(result.stderr, f"are skipped: .*({cause})")

    def test_a_wrong_answer_beside_an_included_input_is_a_finding(self):
        self.write("by_hand/1.in", self.SMALLEST)
        self.write("by_hand/1.ans", "7\n")
        result = self.gridbench("stress", self.problem(self.TEXT), "--include", "by_hand", "--count", 1, expect=1)
        self.assertIn("1.ans disagrees with the reference", result.stderr)

    def test_a_scenario_cannot_hold_values(self):
        result = self.generate(self.problem(self.TEXT), "--size", 3, "--queries", 2, "-o", "z.scen", expect=2)
        self.assertIn("a map has no place for its values", result.stderr)

    def test_a_broken_generator_is_no_fault_of_a_solution(self):
        for body, cause in (("exit 5", "the generator fails"), ("echo 1 1 1; echo x", "is no input of shape")):
            self.script("make", body)
            problem = self.problem('generator = "make"\n' + self.TEXT)
            self.assertIn(cause, self.gridbench("stress", problem, "--external", "mine=cat", "--count", 600, expect=3).stderr)


class FormatValidator(ShapeTest):
    def validator_of(self, text):
        self.write("class/right.c", "int main(void) { return 0; }\n")
        self.gridbench("tests", self.problem(text, "true"), "--solutions", "class", "--seconds", 0.1, "--out", "pack")
        self.assertIn("gridbench_format.py", [path.name for path in (self.folder / "pack/input_validators").iterdir()])
        tests = sorted(self.folder.glob("pack/data/*/*.in"), key=lambda path: path.stat().st_size)
        self.assertEqual({self.exit_code(path.read_text()) for path in tests[:3] + tests[-3:]}, {42})

    def exit_code(self, text):
        command = [sys.executable, "-S", self.folder / "pack/input_validators/gridbench_format.py"]
        return subprocess.run(command, input=text.encode(), capture_output=True).returncode

    @needs("cc")
    def test_it_holds_a_file_to_every_limit(self):
        self.validator_of(EVERYTHING + '[cases]\nbefore = "{count}"\nafter = "END"\ncount = [1, 2]\n')
        self.assertEqual(self.exit_code(f"2\n{ONE_CASE * 2}END\n"), 42)
        broken = [f"2\n{ONE_CASE}{ONE_CASE.replace(old, new)}END\n" for old, new, _ in BROKEN_CASES]
        for text in broken + [f"3\n{ONE_CASE * 3}END\n", f"1\n{ONE_CASE * 2}END\n", f"1\n{ONE_CASE}", f"01\n{ONE_CASE}END\n"]:
            self.assertEqual(self.exit_code(text), 43, text)

    @needs("cc")
    def test_it_holds_cells_to_their_range(self):
        self.validator_of(NUMBERS)
        self.assertEqual([self.exit_code(f"1 2\n{row}\n") for row in ("-20 300", "0 301", "0  1", "0 01", "0 1 ")], [42, 43, 43, 43, 43])


@needs("cc")
class WholeFilesOfEscape(ShapeTest):
    BOARDS = "3\n101\n101\n111\n3\n111\n100\n111\n"
    FAULTS = {"right": 0, "reads_one": 1, "keeps_state": 2}

    def solutions(self, *names):
        for name in names:
            self.write(f"class/{name}.c", f'#define PLANTED {self.FAULTS[name]}\n#include "{CONTESTS}/escape.c"\n')
        return "--solutions", "class"

    def verdicts(self, *options, **more):
        self.write("tests/1.in", self.BOARDS)
        return sorted((row["solver"], row["status"]) for row in self.run_rows("tests", "--problem", "escape", *options, **more))

    def test_a_solution_gets_the_whole_file_and_any_other_solver_each_case(self):
        others = ("--solvers", "auto", "--external", f"single={ESCAPE_IN_PYTHON}")
        verdicts = self.verdicts(*self.solutions(*self.FAULTS), *others, expect=1)
        self.assertEqual(verdicts, [("auto", "ok"), ("keeps_state.c", "wrong"), ("reads_one.c", "wrong"), ("right.c", "ok"), ("single", "ok")])
        self.assertIn("in case 2 of 2, ", (self.folder / "out/runs.csv").read_text())
        self.assertEqual({path.read_text() for path in self.folder.glob("out/failures/*.in")}, {self.BOARDS})
        self.assertEqual(self.gridbench("report", "out").stderr.count("warning"), 0)
        self.assertIn("the first of 2 cases", (self.folder / "out/report.html").read_text())

    def test_one_case_splits_it(self):
        self.assertEqual(self.verdicts(*self.solutions("reads_one"), "--one-case"), [("reads_one.c", "ok")] * 2)
        self.gridbench("stress", "escape", "--solutions", "class", "--one-case", "--max-size", 4, "--count", 150)
        self.assertIn("Each case was given alone", self.gridbench("stress", "escape", "--external", "mine=class/reads_one.c", "--count", 1).stdout)

    def test_a_proof_covers_every_case(self):
        (row,) = self.run_rows(self.write("boards.in", self.BOARDS), "--problem", "escape", *self.solutions("right"), "--prove", "--repeat", 1)
        self.assertEqual((row["status"], row["checked"], float(row["cost"])), ("ok", "proof", 2))

    def test_stress_drops_all_cases_but_two_and_its_command_fails_again(self):
        text = self.shrunk("escape", *self.solutions("keeps_state"), "--max-size", 5)
        self.assertEqual(len(re.findall(r"(?m)^[2-5]$|^1\n[01]$", text)), 2, text)
        self.write("found/keeps_state.c/failure.in", text)
        again = shlex.split(self.stressed.stdout.split("To reproduce:")[1].splitlines()[1])
        self.gridbench(*again[1:], expect=1)

    def test_tests_break_a_solution_that_reads_one_case(self):
        result = self.gridbench("tests", "escape", *self.solutions("right", "reads_one"), "--max-size", 4, "--seconds", 0.1, "--out", "pack")
        self.assertTrue((self.folder / "pack/submissions/wrong_answer/reads_one.c").exists(), result.stdout)
        self.assertTrue((self.folder / "pack/submissions/accepted/right.c").exists(), result.stdout)
