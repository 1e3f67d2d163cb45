"""`terrain` and `field` in each command, with programs of the user's."""

import shlex
import subprocess
import sys

from support import GRIDBENCH, PYTHON, ROOT, CommandTest, read_csv

PROBLEMS = ("terrain", "field")


def program(problem, *words):
    return " ".join([PYTHON, shlex.quote(str(ROOT / "tests" / "solutions" / "costs.py")), problem, *words])


class Programs(CommandTest):
    def cases(self, problem, family="noise:min=0.5:max=20"):
        sources = ("--sources", 3) if problem == "field" else ()
        options = ("--family", family, "--density", 0.2, "--size", "9x14", "--count", 2, *sources)
        return self.write(f"{problem}.txt", self.gridbench("generate", problem, *options).stdout)

    def test_run_judges_external_and_persistent_programs_and_draws_their_failures(self):
        for problem in PROBLEMS:
            programs = [
                *("--external", "once=" + program(problem)),
                *("--persistent", "stays=" + program(problem, "persistent")),
                *("--persistent", "capped=" + program(problem, "persistent", "capped")),
            ]
            rows = self.run_rows(self.cases(problem), "--solvers=auto", *programs, "--repeat=1", out=problem, expect=1)
            expected = {("auto", "ok"), ("once", "ok"), ("stays", "ok"), ("capped", "wrong")}
            self.assertEqual({(row["solver"], row["status"]) for row in rows}, expected)
            self.assertNotIn("left out", self.gridbench("report", problem).stderr)
            page = (self.folder / problem / "report.html").read_text()
            self.assertIn("Least costs" if problem == "field" else "Costs from", page)

    def test_each_query_of_a_suite_has_a_source_of_its_own(self):
        suite = self.suite(problem="field", families=("hills",), count=1, extra="queries = 4")
        stays = "stays=" + program("field", "persistent")
        rows = self.run_rows(suite, "--solvers=dijkstra", "--persistent", stays, "--repeat=1")
        self.assertEqual({row["status"] for row in rows}, {"ok"})
        self.assertGreater(len({row["cost"] for row in rows}), 2)

    def test_ab_and_compare_take_both_problems(self):
        files = [self.cases(problem) for problem in PROBLEMS]
        options = ("--solvers", "auto,buckets", "--threshold", 1000)
        self.gridbench("ab", GRIDBENCH, GRIDBENCH, *files, *options, "--out", "ab")
        raced = {(row["problem"], row["solver"]) for row in read_csv(self.folder / "ab" / "ab.csv")}
        self.assertEqual(raced, {(problem, solver) for problem in PROBLEMS for solver in ("auto", "buckets")})
        for name in ("old", "new"):
            self.run_rows(*files, "--repeat=1", out=name)
        self.gridbench("compare", "old", "new", "--threshold", 1000)


class Layouts(CommandTest):
    def test_a_table_of_floats_gives_the_same_field(self):
        for text in ("1 3 1\n0 2\n1.5 # 2\n", "Costs,,\r\n1.0,3.0,1.0\r\n0.0,2E+00,\r\n1.5,inf,2.0\r\n"):
            self.assertEqual(self.gridbench("solve", "field", stdin=text).stdout, "-1 -1 0\n")
        self.assertIn("a size is a whole number", self.gridbench("solve", "field", stdin="1.5 3 1\n", expect=2).stderr)


class Drawings(CommandTest):
    def test_costs_and_fields_are_shaded(self):
        self.write("path.in", "2 4 0 0 0 1\n1 1 9 5\n# 2 3 #\n")
        self.assertIn("S G 9 5\n██2 3 ██\n", self.gridbench("show", "terrain", "path.in").stdout)
        self.write("field.in", "1 5 1\n0 0\n1 4 4 # 1\n")
        shown = self.gridbench("show", "field", "field.in").stdout
        self.assertIn("Least costs from 0 to 8", " ".join(shown.split()))
        self.assertIn("S 5 9 ██·\n", shown)
        self.gridbench("show", "field", "field.in", "-o", "field.svg")
        for colour in ("#fc9d49", "#ad2447"):
            self.assertIn(colour, (self.folder / "field.svg").read_text())


class Packages(CommandTest):
    def test_the_format_validator_takes_the_tests_and_no_bad_cost_or_source(self):
        bad_cases = {"terrain": ["1 2 0 0 0 1\n1 0\n", "1 2 0 0 0 1\n1 -2\n"], "field": ["1 2 1\n0 2\n1 1\n", "1 2 2\n0 0\n1 1\n"]}
        self.write("solutions/silent.py", "")
        for problem, bad in bad_cases.items():
            options = ("--solutions", "solutions", "--max-size", 5, "--seconds", 1, "--out", problem)
            self.gridbench("tests", problem, *options, expect=None)
            validator = self.folder / problem / "input_validators" / "gridbench_format.py"
            good = [path.read_text() for path in (self.folder / problem).rglob("*.in")]
            self.assertTrue(good)
            for text in good + bad:
                code = subprocess.run([sys.executable, "-S", validator], input=text, text=True, capture_output=True).returncode
                self.assertEqual(code, 42 if text in good else 43, text)
