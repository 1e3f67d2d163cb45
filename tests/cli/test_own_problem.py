"""A problem from a file."""

import shutil

from support import ROOT, CommandTest, read_csv

LABYRINTH = ROOT / "examples" / "labyrinth"
KNIGHT = ROOT / "examples" / "knight"
COUNT_WALLS = "#!/bin/sh\ntr -cd '#' | wc -c\n"


class OwnProblemTest(CommandTest):
    def script(self, name, text):
        self.write(name, text).chmod(0o755)

    def generate(self, problem, *options, **more):
        return self.gridbench("generate", problem, "--family", "random", *options, **more)

    def problem(self, top="", table='before = "{rows} {cols}"', reference=COUNT_WALLS, name="walls"):
        self.script("own/reference", reference)
        return self.write("own/walls.toml", f'format = 1\nname = "{name}"\nreference = "reference"\nmax_size = 12\n{top}\n[input]\n{table}\n')


class Formats(OwnProblemTest):
    def test_what_generate_writes_is_read_back_whatever_the_format(self):
        for table in (
            "",
            'before = "{rows} {cols}"\nstart = "A"\ngoal = "B"',
            'before = "1\\n{cols}x{rows}"\nafter = "from ({start_row},{start_col}) to ({goal_row},{goal_col})"\norigin = 1',
            'before = "{rows}"\nsquare = true\nborder = true\nfree = " "\nstart = "S"',
            'free = "0"\nwall = "-1"\nseparator = "|"\nafter = "END"',
            'before = "{rows} {cols}"\nfree = "·"\nwall = "█"',
        ):
            with self.subTest(table):
                problem = self.problem(table=table, reference="#!/bin/sh\ncat\n")
                plain = self.generate(problem, "--size", 7, "--count", 3, "--plain").stdout
                labelled = self.generate(problem, "--size", 7, "--count", 3).stdout
                for text in (plain, labelled, "\ufeff" + labelled.replace("\n", "\r\n") + "\r\n\r\n"):
                    self.assertEqual(self.gridbench("solve", problem, stdin=text).stdout, plain.replace("\n\n", "\n"))

    def test_marks_are_on_two_cells_and_not_always_in_the_corners(self):
        problem = self.problem(table='before = "{rows} {cols}"\nstart = "A"\ngoal = "B"')
        for size in ("1x2", 5):
            grids = self.generate(problem, "--size", size, "--count", 30, "--plain").stdout
            self.assertEqual((grids.count("A"), grids.count("B")), (30, 30))
        self.assertLess(grids.count("5\nA"), 15)
        self.assertIn("no room for the two marks", self.generate(problem, "--size", 1, expect=2).stderr)

    def test_a_title_and_a_case_on_one_line_are_read_as_in_a_built_in_problem(self):
        problem = self.problem(reference="#!/bin/sh\ncat\n")
        for text in ("Week 3\n2 3\n..#\n#..\n", "2 3 ..# #..", "2,3,\n.,.,#\n#,.,.\n"):
            self.assertEqual(self.gridbench("solve", problem, stdin=text).stdout, "2 3\n..#\n#..\n")

    def test_a_case_that_does_not_fit_is_refused_with_its_cause(self):
        problem = self.problem(table='before = "{rows} {cols}"\nstart = "A"\ngoal = "B"')
        for text, cause in [
            ("1 3\nA..\n", 'no cell has the goal mark "B"'),
            ("1 3\nABA\n", 'a second "A"'),
            ("2 2\nAB\n...\n", "has rows of 2 cells, but this row has 3"),
            ("2 2\nAB\n", "has 2 rows, but ends after 1"),
            ("1 3\nAxB\n", 'this row has "xB"'),
            ("1 2\nAB\nWeek 3\n1 2\nAB\n", "if this is a title"),
            ("999999 999999\nAB\n", "past the limit of 12x12"),
        ]:
            with self.subTest(text):
                self.assertIn(cause, self.gridbench("solve", problem, stdin=text, expect=2).stderr)

    def test_a_mistake_in_the_file_names_its_line(self):
        for top, table, cause in [
            ('chekcer = "reference"', "", 'walls.toml:5: unknown key "chekcer"'),
            ('checker = "missing.py"', "", 'walls.toml:5: the checker "missing.py" is no file'),
            ("", 'before = "{n} {m}"', 'walls.toml:7: unknown field "{n}"'),
            ("", 'wall = "."', "cannot be told apart"),
            ("", 'after = "{start_row}"', "both its row and its column"),
            ("", "origin = 2", "origin must be 0 or 1"),
        ]:
            with self.subTest(cause):
                self.assertIn(cause, self.generate(self.problem(top, table), "--size", 3, expect=2).stderr)
        self.assertIn("cannot be the name", self.generate(self.problem(name="../x"), "--size", 3, expect=2).stderr)


class Judging(OwnProblemTest):
    def check(self, problem, output, expect):
        self.write("case.in", "1 3\n.#.\n")
        return self.gridbench("check", problem, "case.in", "-", stdin=output, expect=expect)

    def test_without_a_checker_the_tokens_must_match(self):
        self.check(self.problem(), " 1 \r\n\r\n", 0)
        self.assertIn('expected "1" as token 1, but found "01"', self.check(self.problem(), "01", 1).stdout)
        self.assertIn("extra token", self.check(self.problem(), "1 1", 1).stdout)

    def test_both_kinds_of_checker_give_their_reason(self):
        self.script("own/icpc", '#!/bin/sh\nread given; [ $given -ge $(cat "$2") ] && exit 42\necho too few >"$3judgemessage.txt"; exit 43\n')
        self.script("own/testlib", '#!/bin/sh\n[ $(cat "$2") -ge $(cat "$3") ] && exit 0\necho too few >&2; exit 2\n')
        for top in ('checker = "icpc"', 'testlib_checker = "testlib"'):
            self.check(self.problem(top), "7\n", 0)
            self.assertIn("wrong: the checker says: too few", self.check(self.problem(top), "0\n", 1).stdout)

    def test_a_broken_reference_or_checker_is_no_fault_of_a_solution(self):
        self.script("own/zero", "#!/bin/sh\nexit 0\n")
        self.script("own/never", "#!/bin/sh\nexit 43\n")
        for top, reference, cause in [
            ('checker = "zero"', COUNT_WALLS, "is broken: it exited with code 0"),
            ('checker = "never"', COUNT_WALLS, "refuses the output of the reference"),
            ("", "#!/bin/sh\necho oops >&2; exit 1\n", 'reference fails: it exited with code 1: "oops"'),
        ]:
            with self.subTest(cause):
                problem = self.problem(top, reference=reference)
                result = self.check(problem, "1\n", 3)
                self.assertIn(cause, result.stderr)
                self.assertEqual(result.stdout, "")
                shutil.rmtree(self.folder / "out", ignore_errors=True)
                self.assertEqual(self.run_rows("case.in", "--problem", problem, "--external", "mine=echo 1", expect=3), [])
                self.assertIn(cause, self.gridbench("stress", problem, "--external", "mine=echo 1", expect=3).stderr)

    def test_what_the_validator_refuses_is_never_used(self):
        self.script("own/valid", "#!/bin/sh\n[ $(tr -cd '#' | wc -c) -ge 5 ] && exit 42\necho too open >&2; exit 43\n")
        problem = self.problem('validator = "valid"')
        self.assertIn("too open", self.check(problem, "1\n", 2).stderr)
        counts = self.gridbench("solve", problem, stdin=self.generate(problem, "--size", 4, "--count", 9).stdout).stdout
        self.assertGreaterEqual(min(map(int, counts.split())), 5)
        self.assertIn("too open", self.generate(problem, "--size", 2, expect=3).stderr)
        self.gridbench("stress", problem, "--external", "mine=echo 0", "--out", "found", "--seconds", 60, expect=1)
        self.assertEqual((self.folder / "found/failure.in").read_text().count("#"), 5)

    def test_a_problem_of_a_built_in_name_replaces_that_one(self):
        problem = self.problem(name="route")
        self.write("case.in", self.generate(problem, "--size", 5).stdout)
        rows = self.run_rows("case.in", "--problem", problem, "--external", "mine=echo NO", expect=1)
        self.assertEqual([(row["problem"], row["status"]) for row in rows], [("route", "wrong")])
        self.gridbench("report", "out")
        self.assertNotIn("but the path has", (self.folder / "out/report.html").read_text())


class Examples(OwnProblemTest):
    def test_a_suite_runs_and_its_results_outlive_the_problem_s_file(self):
        shutil.copytree(LABYRINTH, self.folder / "own")
        self.suite("suites/week.toml", "../own/problem.toml", sizes=(9,), count=4)
        programs = ["--external", "right=own/submissions/accepted/backwards.py", "--external", "wrong=echo NO"]
        rows = self.run_rows("suites/week.toml", *programs, "--repeat", 1, expect=1)
        outcomes = {(row["problem"], row["solver"], row["status"], row["checked"]) for row in rows}
        self.assertEqual(outcomes, {("labyrinth", "right", "ok", "reference"), ("labyrinth", "wrong", "wrong", "")})
        self.assertEqual([path.read_text()[:4] for path in (self.folder / "out/failures").glob("*.in")], ["9 9\n"] * 4)

        shutil.rmtree(self.folder / "own")
        (self.folder / "out/report.html").unlink()
        self.assertEqual(self.gridbench("report", "out").stderr.count("warning"), 0)
        self.assertIn("labyrinth, 9×9", (self.folder / "out/report.html").read_text())
        self.gridbench("merge", "out", "--out", "merged", expect=None)
        self.assertEqual(len(read_csv(self.folder / "merged/runs.csv")), 8)

    def test_stress_gives_each_solution_its_own_smallest_input(self):
        self.write("class/right.py", (KNIGHT / "submissions/accepted/bfs.py").read_text())
        self.write("class/seven.py", (KNIGHT / "submissions/wrong_answer/seven_jumps.py").read_text())
        self.write("class/zero.py", "print(0)")
        self.write("class/typo.py", "print(")
        result = self.gridbench("stress", KNIGHT / "problem.toml", "--solutions", "class", "--seconds", 3, "--max-size", 8, "--out", "found", expect=1)
        self.assertIn("typo.py fails (crash): it does not compile", result.stdout)
        self.assertRegex(result.stdout, r"[23] of 4 solutions fail")
        self.assertRegex((self.folder / "found/zero.py/failure.in").read_text(), r"^2\n0 0\n0 0\n\d \d \d \d\n$")
        self.assertFalse((self.folder / "found/right.py").exists())

    def test_hunt_and_show_take_it(self):
        self.gridbench("hunt", KNIGHT / "problem.toml", "--size", 5, "--seconds", 1, "-o", "best.in")
        drawing = self.gridbench("show", KNIGHT / "problem.toml", "best.in").stdout
        self.assertRegex(drawing, r'^knight, 5×5: "-?\d+"\.\n')
        self.assertIn("S", drawing)
