"""`ab`, with real programs. Nothing here depends on a time: tests/ab has those verdicts, with made-up times."""

import shlex

from support import GRIDBENCH, PLANTED, CommandTest, read_csv

UNTIMED = ("--metric", "suboptimality")


class Ab(CommandTest):
    def program(self, name, **variables):
        """gridbench-planted with these variables, which change its solver `counts`."""
        settings = " ".join(f"PLANTED_{variable.upper()}={value}" for variable, value in variables.items())
        self.write(name, f'#!/bin/sh\n{settings} exec {shlex.quote(PLANTED)} "$@"\n').chmod(0o755)
        return name

    def ab(self, old, new, *options, solvers="counts", suite=None, **more):
        chosen = ("--solvers", solvers) if solvers else ()
        self.result = self.gridbench("ab", old, new, suite or self.suite(), *chosen, *options, "--out", "out", **more)
        self.text = " ".join(self.result.stdout.split())
        return read_csv(self.folder / "out/ab.csv")

    def test_it_times_both_programs(self):
        (row,) = self.ab(PLANTED, self.program("slow one", percent_slower=2000), "--seconds", 1, expect=None)
        self.assertEqual(self.result.returncode, {"slower": 1, "unsure": 3}[row["verdict"]])
        self.assertGreater(int(row["new_ns"]), int(row["old_ns"]))
        self.assertRegex(self.text, rf"route counts .* \+[\d.]+% .*{row['verdict']}")

    def test_markdown_is_printed_on_request_and_is_in_the_folder(self):
        self.ab(self.program("a|b"), PLANTED, *UNTIMED, "--markdown")
        self.assertEqual(self.result.stdout, (self.folder / "out/ab.md").read_text())
        self.assertRegex(self.result.stdout, r"a\\\|b .*\n\n\| problem .*\n.*\n\| route \| counts \|")

    def test_one_launch_cannot_tell(self):
        (row,) = self.ab(PLANTED, PLANTED, "--seconds", 0.000001, expect=3)
        self.assertEqual((row["verdict"], row["launches"]), ("unsure", "1"))
        self.assertIn("no change could have been seen", self.text)
        self.assertIn("Could not tell", self.text)

    def test_a_wrong_answer_or_a_crash_on_one_instance_fails_the_new_program_alone(self):
        cases = self.write("cases.txt", "# gridbench format=1 problem=route\n" + "".join(f"{rows} 1\n" + "0\n" * rows for rows in range(2, 60)))
        for fault, verdict, words in [("longer", "wrong", "counts gave a wrong answer"), ("abort", "crash", "counts crashed")]:
            (row,) = self.ab(PLANTED, self.program("new", fault=fault), "--seconds", 100, suite=cases, expect=1)
            self.assertEqual((row["verdict"], row["ratio"]), (verdict, ""))
            self.assertIn(words, self.text)
            self.assertEqual({path.read_text() for path in self.folder.glob("out/failures/*.in")}, {"17 1\n" + "0\n" * 17})
            self.ab("new", PLANTED, *UNTIMED, suite=cases)
            self.assertIn("counts now solves 1 instance", self.text)

    def test_the_same_wrong_answer_from_both_is_still_wrong(self):
        for problem in ("route", "escape"):
            (row,) = self.ab(PLANTED, PLANTED, solvers="other-ties", suite=self.suite(problem=problem, sizes=[7], count=20), expect=1)
            self.assertEqual(row["verdict"], "wrong")

    def test_an_instance_that_only_the_old_program_solves_fails(self):
        suite = self.suite(sizes=[9, 17], count=2)
        for fault, verdict, cause in [("hog", "slower", "memory"), ("small", "lost", "unsupported")]:
            (row,) = self.ab(PLANTED, self.program("new", fault=fault), "--memory", 8, suite=suite, expect=1)
            self.assertEqual(row["verdict"], verdict)
            self.assertRegex(self.text, rf"counts no longer solves .*\({cause}\)")
            (row,) = self.ab("new", PLANTED, *UNTIMED, "--memory", 8, suite=suite)
            self.assertEqual((row["verdict"], row["instances"]), ("same", "2"))
            self.assertIn("now solves 2 instances", self.text)

    def test_a_lost_solver_fails_however_the_solvers_are_chosen(self):
        named = self.suite("named.toml", extra='solvers = ["bfs", "counts"]')
        for solvers, suite in [(None, self.suite()), (None, named), ("bfs,counts", self.suite())]:
            rows = self.ab(PLANTED, GRIDBENCH, *UNTIMED, solvers=solvers, suite=suite, expect=1)
            self.assertIn(("counts", "lost"), [(row["solver"], row["verdict"]) for row in rows])
            self.assertIn("counts is lost", self.text)
        self.ab(PLANTED, GRIDBENCH, *UNTIMED, solvers="bfs")
        self.assertIn("has lost counts", self.result.stderr)

    def test_longer_paths_of_an_inexact_solver_are_worse(self):
        exact, rough = self.suite(sizes=[17]), self.program("rough", fault="rough")
        for options in (UNTIMED, ("--seconds", 0.000001)):
            (row,) = self.ab(PLANTED, rough, *options, suite=exact, expect=1)
            self.assertEqual((row["verdict"], float(row["old_suboptimality"])), ("worse", 1))
            self.assertGreater(float(row["new_suboptimality"]), 1.02)
        self.assertEqual(self.ab(rough, PLANTED, *UNTIMED, suite=exact)[0]["verdict"], "better")
        self.assertEqual(self.ab(PLANTED, rough, *UNTIMED, "--threshold", "10%", suite=exact)[0]["verdict"], "same")

    def test_nothing_to_compare_exits_3(self):
        self.ab(PLANTED, PLANTED, solvers="tiny", expect=3)
        self.assertIn("Nothing was measured", self.text)
        self.ab(GRIDBENCH, PLANTED, solvers=None, expect=3)
        self.assertIn("counts is new", self.text)

    def test_it_replaces_no_file_that_it_did_not_write(self):
        self.run_rows(self.suite(), "--solvers", "bfs", out="run")
        for file in [self.folder / "run/report.html", *(self.write(f"own-{name}/{name}", "mine") for name in ("ab.md", "ab.csv", "report.html"))]:
            before = file.read_bytes()
            self.gridbench("ab", PLANTED, PLANTED, self.suite(), "--out", file.parent, expect=2)
            self.assertEqual(file.read_bytes(), before)

    def test_which_solvers_meet(self):
        def met(program, suite, solvers=None):
            rows = self.ab(program, program, "--seconds", 0.000001, solvers=solvers, suite=suite, expect=None)
            return {(row["problem"], row["solver"]) for row in rows}

        suite = self.suite(problem=["route", "escape"], sizes=[5], count=1)
        self.assertEqual(met(GRIDBENCH, suite, "bfs,beam:width=8"), {("route", "bfs"), ("escape", "beam:width=8")})
        self.assertLessEqual({("route", "bfs"), ("route", "auto")}, met(GRIDBENCH, self.suite()))
        self.assertEqual(met(GRIDBENCH, self.suite(extra='solvers = ["astar"]')), {("route", "astar")})
        own = met(PLANTED, self.suite())
        self.assertLessEqual({("route", "counts"), ("route", "indexes")}, own)
        self.assertNotIn(("route", "bfs"), own)

    def test_a_program_that_cannot_take_part_is_named(self):
        self.write("released", '#!/bin/sh\necho "gridbench: these arguments were not expected: $1" >&2\nexit 2\n').chmod(0o755)
        for old, solver, message in [
            ("released", "bfs", "released: this program is too old for ab"),
            ("./missing", "bfs", "./missing: this program cannot be run"),
            (".", "bfs", ".: this is a folder"),
            (GRIDBENCH, "counts", f'{GRIDBENCH}: unknown solver "counts"'),
            (PLANTED, "nobody", 'unknown solver "nobody"'),
            (PLANTED, "bfs:depth=1", "depth"),
        ]:
            stderr = self.gridbench("ab", old, PLANTED, self.suite(), "--solvers", solver, expect=2).stderr
            self.assertIn(message, stderr)
            self.assertEqual(stderr.count("\n"), 1)
