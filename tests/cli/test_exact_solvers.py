"""Every exact solver of every built-in problem, at full size. They are those of `gridbench list`, so none is missed."""

import re

from support import CASES, SANITIZED, CommandTest

FULL_SIZE = 500
# After 200 instances `stress` has tried each of its full-size grids. With sanitizers those would take minutes.
INSTANCES = 90 if SANITIZED else 200


class ExactSolvers(CommandTest):
    def setUp(self):
        super().setUp()
        self.listing = dict(section.split("\n", 1) for section in self.gridbench("list").stdout.split("\n\n"))
        self.problems = re.findall(r"^  (\S+)", self.listing["Problems"], re.MULTILINE)
        self.assertIn("route", self.problems)

    def listed(self, section, problem, trait=""):
        """The names under a heading that are for the problem, and whose line has the trait."""
        entries = re.findall(r"^  (\w\S*) +([^;\n]+)(.*)", self.listing[section], re.MULTILINE)
        return [name for name, problems, traits in entries if problem in problems.split(", ") and trait in traits]

    def exact_solvers(self, problem):
        solvers = self.listed("Solvers", problem, "; exact;")
        self.assertIn("auto", solvers)
        return ",".join(solvers)

    def test_stress_finds_no_failure(self):
        for problem in self.problems:
            with self.subTest(problem):
                options = ["--solvers", self.exact_solvers(problem), "--seed", 1, "--count", INSTANCES, "--timeout", 60]
                if "auto" in self.listed("Solvers", problem, "; any size"):
                    options += ["--max-size", FULL_SIZE]
                self.assertIn("No failure in", self.gridbench("stress", problem, *options).stdout)

    def solvers_with_an_index(self, problem):
        self.gridbench("generate", problem, "--family", "random", "--size", 4, "-o", f"{problem}.txt")
        options = ["--problem", problem, "--solvers", self.exact_solvers(problem), "--repeat", 1]
        return [row["solver"] for row in self.run_rows(f"{problem}.txt", *options, out=problem) if row["index_ns"]]

    def test_an_index_answers_many_queries_on_each_grid(self):
        indexed = {problem: solvers for problem in self.problems if (solvers := self.solvers_with_an_index(problem))}
        self.assertIn("indexed", indexed["route"])
        for problem, solvers in indexed.items():
            # Scattered walls make the most paths tie. Each is a family, a side, a density and a number of queries.
            grids = [("random", side, ["--density", density], 300) for side in (64, 100) for density in (0.03, 0.1, 0.2)]
            grids += [(family, FULL_SIZE, [], 30) for family in self.listed("Families", problem)]
            for place, (family, side, density, queries) in enumerate(grids[:1] if SANITIZED else grids):
                with self.subTest(problem=problem, family=family, side=side, density=density):
                    name = f"{problem}-{place}"
                    self.gridbench("generate", problem, "--family", family, "--size", side, *density, "--queries", queries, "-o", f"{name}.scen")
                    options = ["--problem", problem, "--solvers", ",".join(solvers), "--repeat", 1, "--timeout", 60]
                    rows = self.run_rows(f"{name}.scen", *options, out=name)
                    self.assertEqual([row["status"] for row in rows], ["ok"] * queries * len(solvers))

    def test_each_finds_the_smallest_route_where_a_larger_one_is_one_arc_of_an_index(self):
        for solver in self.exact_solvers("route").split(","):
            answer = self.gridbench("solve", "route", CASES / "tie.scen", "--solver", solver).stdout
            self.assertEqual(answer, "41\nDDDDDDDDLLDDDDDDDDDDDLLLDDLLLDLLLLDDLLLLD\n", solver)
