"""The problems `terrain` and `field`: their formats, their verdicts, and their agreement with other tools."""

import importlib.util
import math
import os
import subprocess
import sys
import unittest

from support import CommandTest

TERRAIN = "3 3 0 0 2 2\n1 9 1\n2 # 1\n1 1 5\n"
FIELD = "3 3 2\n0 0\n0 2\n1 9 1\n2 # 1\n1 1 5\n"


def needs_module(name):
    return unittest.skipUnless(importlib.util.find_spec(name) or os.environ.get("CI") == "true", f"needs {name}")


class Judging(CommandTest):
    def verdict(self, problem, case, answer, *options):
        self.write("case.in", case)
        result = self.gridbench("check", problem, "case.in", "-", *options, stdin=answer, expect=None)
        self.assertEqual(result.returncode, 0 if result.stdout.startswith("case 1: ok") else 1, result.stderr)
        return result.stdout.splitlines()[0].removeprefix("case 1: ")

    def test_every_solver_gives_the_answers_of_the_manual(self):
        for solver in ("auto", "buckets", "dijkstra"):
            self.assertEqual(self.gridbench("solve", "terrain", "--solver", solver, stdin=TERRAIN).stdout, "9.00000000\n2266\n")
            self.assertEqual(self.gridbench("solve", "field", "--solver", solver, stdin=FIELD).stdout, "0 9 0\n2 -1 1\n3 4 6\n")

    def test_a_small_field_has_every_decimal_right(self):
        printed = self.gridbench("solve", "field:moves=8", stdin="2 2 1\n0 0\n1 0.7778\n1 1\n").stdout
        self.assertEqual(printed, "0 0.77780000\n1 1.41421356\n")

    def test_each_option_changes_the_cost(self):
        square = "2 2 0 0 1 1\n2 30\n40 4\n"
        for options, case, cost in [
            ("moves=4", square, 34),
            ("charge=mean", square, 33),
            ("moves=8", square, 4 * math.sqrt(2)),
            ("moves=8:diagonal=1.5:charge=mean", square, 4.5),
            ("moves=8:diagonal=1:charge=square", square, 19),
            ("moves=8", square.replace("40", "#"), 34),
            ("moves=8:diagonal=1:cut=1", square.replace("40", "inf"), 4),
            ("moves=8:cut=1", "2 2 0 0 1 1\n2 #\n# 4\n", -1),
            ("moves=8:cut=2:diagonal=2", "2 2 0 0 1 1\n2 #\n# 4\n", 8),
        ]:
            with self.subTest(options):
                printed = self.gridbench("solve", "terrain:" + options, stdin=case).stdout
                self.assertAlmostEqual(float(printed.split()[0]), cost, places=7)

    def test_bad_options_and_costs_are_refused_with_the_cause(self):
        for problem, case, words in [
            ("terrain:moves=6", TERRAIN, "moves must be one of 4, 8"),
            ("terrain:moves=8:diagonal=3", TERRAIN, "diagonal must be a number from 1 to 2"),
            ("field:moves=8:cut=1:charge=square", FIELD, "charge=square needs cut=0"),
            *(("terrain", TERRAIN.replace("2 # 1", "2 # " + cost), "row 1, column 2") for cost in ("0", "-3", "nan", "1e200", "1e-200")),
        ]:
            with self.subTest(problem=problem, case=case):
                self.assertIn(words, self.gridbench("solve", problem, stdin=case, expect=2).stderr)

    def test_whole_costs_must_be_exact_and_others_near(self):
        whole = "2 2 0 0 1 1\n1 1000001\n1000000 1\n"
        self.assertIn("its path costs 1000002.00000000, but 1000001.00000000", self.verdict("terrain", whole, "1000002 62"))
        self.assertIn("it states the cost 1000002,", self.verdict("terrain", whole, "1000002 26"))
        self.assertRegex(self.verdict("terrain", whole.replace("01\n", "01.5\n"), "1000002 62"), "^ok")
        self.assertRegex(self.verdict("terrain", whole.replace("01\n", "11.5\n"), "1000012.5 62"), "^wrong")
        self.assertRegex(self.verdict("field", "1 2 1\n0 0\n1 1000000\n", "0 1000001"), "^wrong")
        self.assertRegex(self.verdict("field", "1 2 1\n0 0\n1 1000000.5\n", "0 1000009"), "^ok")
        self.assertRegex(self.verdict("field", "1 2 1\n0 0\n1 1000000.5\n", "0 999989"), "^wrong")

    def test_very_small_and_very_large_costs_survive_as_text(self):
        for problem, case in [("terrain", "1 3 0 0 0 2\n"), ("field", "1 3 1\n0 0\n")]:
            for costs in ("1e-90 3e-90 2e-90\n", "1 1e90 7\n", "0.001 0.00123456 0.002\n"):
                printed = self.gridbench("solve", problem, stdin=case + costs).stdout
                self.assertRegex(self.verdict(problem, case + costs, printed), "^ok")

    def test_a_wrong_field_names_its_first_wrong_cell(self):
        for answer, reason in [
            ("0 9 0\n2 -1 1\n3 5 7\n", "at row 2, column 1 it gives 5, but the least cost is 4"),
            ("0 9 0\n2 0 1\n3 4 6\n", "at row 1, column 1 it gives 0, but that is a wall"),
            ("0 -1 0\n2 -1 1\n3 4 6\n", "at row 0, column 1 it gives -1, but the least cost is 9"),
            ("0 9 0\n2 nan 1\n3 4 6\n", 'expected a cost or -1 for row 1, column 1, but found "nan"'),
            ("0 9 0\n2 -1 1\n", "expected a cost or -1 for row 2, column 0, but found nothing"),
        ]:
            self.assertEqual(self.verdict("field", FIELD, answer), "wrong: " + reason)

    def test_a_short_field_does_not_spoil_the_next(self):
        self.write("cases.in", FIELD * 2)
        right = "0 9 0\n2 -1 1\n3 4 6\n"
        self.assertIn("2 of 2 cases ok", self.gridbench("check", "field", "cases.in", "-", stdin=(right * 2).replace("\n", " ")).stdout)
        self.assertIn("1 of 2 cases ok", self.gridbench("check", "field", "cases.in", "-", stdin=right[2:] + right, expect=1).stdout)

    def test_a_reason_names_the_options_that_the_answer_is_right_for(self):
        for problem, case, answer, ending in [
            ("octile", "2 2 0 0 1 1\n01\n00\n", "1.41421356 3", "column 1; it is right for terrain:moves=8:cut=1"),
            ("octile", "2 2 0 0 1 1\n01\n10\n", "1.41421356 3", "none; it is right for terrain:moves=8:cut=2"),
            ("terrain", "2 2 0 0 1 1\n1 1\n1 1\n", "1.41421356 3", "move 1 is diagonal; it is right for terrain:moves=8"),
            ("terrain", TERRAIN, "7 2266", "; it is right for terrain:charge=mean"),
            ("terrain:moves=8", "2 2 0 0 1 1\n1 1\n1 1\n", "2 26", "is enough; it is right for terrain"),
            ("terrain", "2 2 0 0 0 1\n1 1\n1 1\n", "2.41421356 38", "; its moves are allowed in terrain:moves=8"),
            ("terrain", TERRAIN, "16 6622", "but 9.00000000 is enough"),
            ("field", FIELD, "0 5 0 1.5 -1 1 3 4 4", "; it is right for field:charge=mean"),
        ]:
            with self.subTest(answer):
                self.assertRegex(self.verdict(problem, case, answer), f"^wrong: .*{ending}$")


class Generating(CommandTest):
    def generated(self, problem, family, *options, size=20):
        return self.gridbench("generate", problem, "--family", family, "--size", size, *options).stdout

    def test_costs_fill_their_range(self):
        for family, expected in [
            ("noise", range(1, 10)),
            ("hills:min=3:max=6:width=8", range(3, 7)),
            ("patches:max=10:width=3", (1, 4, 7, 10)),
            ("random", (1,)),
            ("perfect:min=2:max=3", (2, 3)),
        ]:
            cells = self.generated("terrain", family, "--plain").split()[6:]
            self.assertEqual({float(cell) for cell in cells if cell != "#"}, set(expected), family)
        costs = {float(cell) for cell in self.generated("terrain", "noise:min=0.5:max=2", "--plain").split()[6:]}
        self.assertTrue(len(costs) > 300 and 0.5 <= min(costs) and max(costs) <= 2)

    def test_the_comment_has_the_options_and_the_grid_is_the_same_for_all(self):
        comment, case = self.generated("terrain:charge=mean:moves=8", "hills").split("\n", 1)
        self.assertIn(" problem=terrain:moves=8:charge=mean ", comment)
        self.assertEqual(case, self.generated("terrain", "hills", "--plain"))

    def test_what_a_seed_gives_never_changes(self):
        for family, hash_and_sources in [
            ("noise", "8170579730543756049 20 20 2 5 7 4 15"),
            ("hills:min=0.5:max=3", "17063795249436282837 20 20 2 4 5 9 15"),
            ("patches:width=9", "13346357526903360217 20 20 2 18 2 9 6"),
            ("rooms:max=4", "10554206338869345500 20 20 2 7 9 1 0"),
        ]:
            self.assertIn("grid=" + hash_and_sources, " ".join(self.generated("field", family, "--sources", 2, "--density", 0.1).split()))

    def test_sources_are_different_free_cells(self):
        lines = self.generated("field", "caves", "--sources", 7, "--plain").splitlines()
        self.assertEqual(lines[0], "20 20 7")
        sources = {tuple(map(int, line.split())) for line in lines[1:8]}
        self.assertEqual([lines[8 + row].split()[col] for row, col in sources], ["1"] * 7)

    def test_an_unsolvable_grid_has_no_way_between_two_walls_either(self):
        cases = self.generated("terrain:moves=8:cut=2", "noise:unsolvable=1", "--count", 20, "--density", 0.2)
        self.assertEqual(self.gridbench("solve", "terrain:moves=8:cut=2", stdin=cases).stdout, "-1\n" * 20)


class OtherTools(CommandTest):
    SIDE = 92

    def grids(self):
        """As arrays, in which a wall is infinite, and as rows of text."""
        import numpy

        for family, density in [("noise", 0), ("noise:min=0.2:max=30", 0.25), ("hills:max=60:width=16", 0.1), ("patches:width=9", 0.3)]:
            text = self.gridbench("generate", "terrain", "--family", family, "--size", self.SIDE, "--density", density, "--plain").stdout
            rows = text.split("\n", 1)[1]
            yield numpy.array(rows.replace("#", "inf").split(), float).reshape(self.SIDE, self.SIDE), rows

    def assert_same_field(self, problem, rows, sources, theirs):
        import numpy

        case = f"{self.SIDE} {self.SIDE} {len(sources)}\n" + "".join(f"{row} {col}\n" for row, col in sources) + rows
        theirs = numpy.where(numpy.isinf(theirs), -1, theirs).ravel()
        ours = numpy.array(self.gridbench("solve", problem, stdin=case).stdout.split(), float)
        numpy.testing.assert_allclose(ours, theirs, rtol=5e-6, err_msg=problem)
        self.write("case.in", case)
        self.gridbench("check", problem, "case.in", "-", stdin=" ".join(map(str, theirs.tolist())))

    @needs_module("skimage")
    def test_scikit_image(self):
        from skimage.graph import MCP_Geometric, route_through_array

        last = self.SIDE - 1
        for costs, rows in self.grids():
            for options, diagonals in [("charge=mean", False), ("moves=8:cut=2:charge=mean", True)]:
                sources = [(0, 0), (last, last)]
                theirs, _ = MCP_Geometric(costs, fully_connected=diagonals).find_costs(sources)
                self.assert_same_field("field:" + options, rows, sources, theirs)

                cells, cost = route_through_array(costs, *sources, fully_connected=diagonals)
                digits = "".join(str(5 - 3 * (to[0] - at[0]) + to[1] - at[1]) for at, to in zip(cells, cells[1:]))
                self.write("case.in", f"{self.SIDE} {self.SIDE} 0 0 {last} {last}\n{rows}")
                self.gridbench("check", "terrain:" + options, "case.in", "-", stdin=f"{cost}\n{digits}\n")
                ours = self.gridbench("solve", "terrain:" + options, "case.in").stdout
                self.assertAlmostEqual(float(ours.split()[0]) / cost, 1, delta=1e-5)

    @needs_module("scipy")
    def test_scipy(self):
        import numpy
        from scipy.sparse import coo_matrix
        from scipy.sparse.csgraph import dijkstra

        places = numpy.arange(self.SIDE**2).reshape(self.SIDE, self.SIDE)
        for costs, rows in self.grids():
            padded = numpy.pad(costs, 1, constant_values=numpy.inf)

            def shifted(down, right):
                return padded[1 + down : 1 + down + self.SIDE, 1 + right : 1 + right + self.SIDE]

            for moves, diagonal, cut, charge in [(4, 1, 0, "entered"), (8, 1.4, 0, "entered"), (8, 1, 1, "mean"), (8, 2**0.5, 0, "square")]:
                edges = []
                for down, right in [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)][:moves]:
                    weights = shifted(down, right) if charge == "entered" else (costs + shifted(down, right)) / 2
                    if down and right:
                        sides = numpy.array([shifted(down, 0), shifted(0, right)])
                        weights = diagonal * ((weights + sides.mean(0)) / 2 if charge == "square" else weights)
                        weights[numpy.isinf(sides).sum(0) > cut] = numpy.inf
                    legal = numpy.isfinite(weights + costs)
                    edges.append((weights[legal], places[legal], places[legal] + down * self.SIDE + right))
                weights, tails, heads = map(numpy.concatenate, zip(*edges))
                theirs = dijkstra(coo_matrix((weights, (tails, heads)), shape=(places.size, places.size)), indices=0)
                self.assert_same_field(f"field:moves={moves}:diagonal={diagonal}:cut={cut}:charge={charge}", rows, [(0, 0)], theirs)


class Packages(CommandTest):
    def test_the_checker_of_a_package_follows_the_options(self):
        for problem, case, right, wrong in [
            ("terrain:moves=8:cut=1:charge=mean", TERRAIN, "6.62132034 236", ["7 2266", "5.65685425 33", "6.7 236", "-1", "x"]),
            ("field:charge=mean", FIELD, "0 5 0 1.50001 -1 1 3 4 4", ["0 9 0 2 -1 1 3 4 6", "0 5 0 1.5 -1 1 3 4", "0 5 0 1.5 -1 1 3 4 nan"]),
        ]:
            folder = problem.split(":")[0]
            self.write("solutions/silent.py", "")
            self.gridbench("tests", problem, "--solutions", "solutions", "--max-size", 4, "--seconds", 1, "--out", folder, expect=None)
            checker = next((self.folder / folder).rglob("check.py"))
            self.write("case.in", case)
            self.write("case.ans", self.gridbench("solve", problem, "case.in").stdout)
            for output in [right, *wrong]:
                result = subprocess.run([sys.executable, checker, "case.in", "case.ans", "."], input=output, text=True, cwd=self.folder)
                self.assertEqual(result.returncode, 42 if output == right else 43, output)
