"""Datasets: .npz files in and out, random ends, bounds on the length, answers and seeds."""

import heapq
import io
import math
import re
import resource
import signal
import struct
import unittest
import zipfile
from pathlib import Path

import numpy as np
from support import PLANTED, SANITIZED, CommandTest, wait_until

BRAIDED = ("--family", "braided", "--size", "9x13")


def least_costs(costs, sources):
    """By straight moves, each at the cost of the cell entered."""
    best = np.full(costs.shape, np.inf)
    queue = [(0.0, int(row), int(col)) for row, col in sources if costs[row, col] < np.inf]
    while queue:
        cost, row, col = heapq.heappop(queue)
        if best[row, col] < np.inf:
            continue
        best[row, col] = cost
        for cell in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if 0 <= cell[0] < costs.shape[0] and 0 <= cell[1] < costs.shape[1] and costs[cell] < np.inf:
                heapq.heappush(queue, (cost + float(costs[cell]), *cell))
    return best


def npy(array, **options):
    file = io.BytesIO()
    np.lib.format.write_array(file, np.asanyarray(array), **options)
    return file.getvalue()


class DatasetTest(CommandTest):
    def load(self, name):
        with np.load(self.folder / name) as file:
            return dict(file)

    def save(self, name="in.npz", **arrays):
        np.savez(self.folder / name, **arrays)
        return name

    def zipped(self, name="in.npz", **members):
        with zipfile.ZipFile(self.folder / name, "w") as file:
            for key, contents in members.items():
                file.writestr(key + ".npy", contents)
        return name

    def generate(self, *arguments, out="made.npz"):
        self.gridbench("generate", *arguments, "-o", out)
        return self.load(out)

    def solve(self, *arguments):
        self.gridbench("solve", *arguments, "-o", "solved.npz")
        return self.load("solved.npz")

    def refused(self, *arguments, expect=2, **options):
        """The message of a command that leaves the folder as it was."""
        before = sorted(self.folder.iterdir())
        message = self.gridbench(*arguments, expect=expect, **options).stderr
        self.assertEqual(sorted(self.folder.iterdir()), before)
        return message

    def assert_same(self, one, other):
        self.assertEqual(set(one), set(other))
        for key in one:
            self.assertEqual(one[key].dtype, other[key].dtype, key)
            np.testing.assert_array_equal(one[key], other[key], key)


class Generate(DatasetTest):
    def test_the_keys_have_their_types_and_shapes(self):
        data = self.generate("route", *BRAIDED, "--count", 5, "--answers")
        forms = {key: f"{array.dtype} {array.shape}" for key, array in data.items() if array.dtype.kind != "U"}
        cells = int(data["cost"].sum()) + 5
        self.assertEqual(forms, {
            "walls": "bool (5, 9, 13)", "start": "int32 (5, 2)", "goal": "int32 (5, 2)", "seed": "uint64 (5,)",
            "hash": "uint64 (5,)", "format": "int64 ()", "density": "float64 ()", "cost": "float64 (5,)",
            "path": f"int32 ({cells}, 2)", "path_offsets": "int64 (6,)",
        })
        self.assertEqual((data["problem"], data["format"], data["family"]), ("route", 1, "braided"))

    def test_paths_are_cheapest_and_within_the_bounds(self):
        bounded = ("--count", 40, "--ends", "random", "--min-length", 9, "--max-length", 12, "--answers")
        for problem, family in [("route", "braided"), ("distance", "rooms"), ("terrain", "noise:max=3"), ("terrain", "hills:min=0.5")]:
            with self.subTest(family):
                data = self.generate(problem, "--family", family, "--size", 12, *bounded)
                costs = data["costs"] if problem == "terrain" else np.where(data["walls"], np.inf, 1).astype("f4")
                self.assertEqual(costs.dtype, np.float32)
                self.assertGreater(len({tuple(start) for start in data["start"]}), 20)
                for index, (start, goal, cost) in enumerate(zip(data["start"], data["goal"], data["cost"])):
                    self.assertAlmostEqual(cost, least_costs(costs[index], [start])[tuple(goal)], 9)
                    if problem == "distance":
                        self.assertTrue(9 <= cost <= 12)
                        continue
                    path = data["path"][slice(*data["path_offsets"][index:index + 2])]
                    self.assertEqual((*path[0], *path[-1]), (*start, *goal))
                    self.assertEqual(set(np.abs(np.diff(path, axis=0)).sum(axis=1)), {1})
                    self.assertAlmostEqual(costs[index][tuple(path[1:].T)].sum(dtype=float), cost, 9)
                    self.assertTrue(9 <= len(path) - 1 <= 12)

    def test_fields_are_float32_unless_that_rounds_a_whole_number(self):
        for family, kind in [("noise", np.float32), ("noise:min=3000001:max=9000001", np.float64)]:
            data = self.generate("field", "--family", family, "--size", "6x7", "--density", 0.3, "--sources", 2, "--count", 4, "--answers")
            self.assertEqual((data["field"].dtype, data["sources"].sum()), (kind, 8))
            for costs, sources, field in zip(data["costs"], data["sources"], data["field"]):
                np.testing.assert_array_equal(field, least_costs(costs, np.argwhere(sources)))

    def test_bounds_keep_the_share_of_instances_with_no_way(self):
        options = ("route", "--family", "braided:unsolvable=0.3", "--size", 11, "--count", 60, "--ends", "random", "--answers")
        free, bounded = self.generate(*options), self.generate(*options, "--min-length", 25)
        np.testing.assert_array_equal(np.isinf(free["cost"]), np.isinf(bounded["cost"]))
        np.testing.assert_array_equal(np.diff(bounded["path_offsets"]) == 0, np.isinf(bounded["cost"]))
        self.assertTrue(5 < np.isinf(free["cost"]).sum() < 35 and bounded["cost"].min() >= 25 > free["cost"].min())

    def test_text_and_arrays_hold_the_same_cases_and_answers(self):
        for problem, *options in [
            ("route", "--ends", "random"), ("distance", "--ends", "random"), ("octile", "--ends", "random"),
            ("terrain:moves=8",), ("field", "--sources", 3), ("escape", "--min-length", 4),
        ]:
            with self.subTest(problem):
                options = (problem, "--family", "random:unsolvable=0.2", "--size", 6, "--count", 20, "--answers", *options)
                (self.folder / "made.ans").unlink(missing_ok=True)
                self.gridbench("generate", *options, "-o", "made.txt")
                self.assert_same(self.generate(*options), self.solve(problem, "made.txt"))
                self.assertEqual(self.gridbench("solve", problem, "made.npz").stdout, (self.folder / "made.ans").read_text())
                self.assertIn("20 of 20", self.gridbench("check", problem, "made.txt", "made.npz").stdout)

    def test_a_text_case_whose_ends_were_edited_loses_its_seed(self):
        text = self.gridbench("generate", "route", *BRAIDED, "--ends", "random").stdout
        self.assertIn("seed", self.solve("route", self.write("a.txt", text)))
        edited = self.solve("route", self.write("a.txt", re.sub(r"to \d+ \d+", "to 0 0", text)))
        self.assertEqual((edited["goal"].tolist(), "seed" in edited), ([[0, 0]], False))

    def test_answers_as_text_replace_no_other_file(self):
        self.write("made.ans", "mine")
        self.assertIn("made.ans", self.refused("generate", "route", *BRAIDED, "--answers", "-o", "made.txt"))
        self.assertIn("--answers needs -o", self.refused("generate", "route", *BRAIDED, "--answers"))

    def test_threads_change_no_byte(self):
        for ending in ("txt", "npz"):
            for jobs in (1, 5):
                self.gridbench("generate", "route", *BRAIDED, "--count", 700, "--ends", "random", "--answers", "--jobs", jobs, "-o", f"{jobs}.{ending}")
        for ending in ("txt", "ans", "npz"):
            self.assertEqual((self.folder / f"1.{ending}").read_bytes(), (self.folder / f"5.{ending}").read_bytes())

    def test_queries_share_their_map(self):
        self.assertEqual(self.generate("octile", *BRAIDED, "--queries", 40)["walls"].shape, (9, 13))
        walls = self.generate("octile", *BRAIDED, "--queries", 40, "--count", 2)["walls"]
        self.assertEqual([len(np.unique(part, axis=0)) for part in (walls[:40], walls[40:], walls)], [1, 1, 2])

    def test_what_cannot_be_met_stops_with_a_message(self):
        for options, expect, cause in [
            (("route", "--min-length", 5, "--max-length", 4), 2, "more than the greatest"),
            (("route", "--min-length", 16), 2, "no best path on a 4x4 grid"),
            (("route", "--ends", "random", "--min-length", 15), 3, "almost no instance.*gave from 1 to"),
            (("route", "--ends", "edges"), 2, "corners, random"),
            (("route", "--queries", 2, "--min-length", 2), 2, "queries have any length"),
            (("escape", "--ends", "random"), 2, "leave out --ends"),
            (("field", "--max-length", 3), 2, "leave out --max-length"),
        ]:
            self.assertRegex(self.refused("generate", *options, "--family=random", "--size=4", "-o", "a.npz", expect=expect), cause)

    def test_an_interrupted_write_leaves_the_old_file_and_memory_does_not_grow(self):
        def status(process, file, name):
            return int(re.search(name + r":\s*(\d+)", Path(f"/proc/{process.pid}/{file}").read_text())[1])

        self.write("a.npz", "old")
        for number, written in [(signal.SIGINT, 100 << 20), (signal.SIGKILL, 1 << 20)]:
            process = self.start("generate", "route", "--family=random", "--density=0", "--size=500", "--count", 10**9, "--jobs=2", "-o", "a.npz")
            wait_until(lambda process=process, written=written: status(process, "io", "wchar") > written, "much is written")
            self.assertTrue(SANITIZED or status(process, "status", "VmHWM") < 60 << 10)
            process.send_signal(number)
            self.assertEqual(process.wait(), 3 if number == signal.SIGINT else -number)
            self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])

    def test_a_file_that_cannot_be_finished_leaves_nothing(self):
        def limit():  # Each array fits, but not the zip file of them all.
            resource.setrlimit(resource.RLIMIT_FSIZE, (12_000, 12_000))

        self.assertIn("a.npz: cannot be written", self.refused("generate", "route", *BRAIDED, "--count", 100, "-o", "a.npz", expect=3, preexec_fn=limit))


class Seeds(DatasetTest):
    def test_neighbouring_seeds_share_no_instance(self):
        sets = [self.generate("route", "--family=perfect", "--size=21", "--count=100", "--seed", seed) for seed in (0, 1, 2, 2**64 - 1)]
        self.assertEqual(len(np.unique(np.concatenate([data["walls"] for data in sets]), axis=0)), 400)
        self.assertEqual([int(data["seed"][0]) for data in sets], [0, 1, 2, 2**64 - 1])
        self.assertLess(max(data["seed"][1:].max() for data in sets), 10**15)
        self.assertEqual(list(sets[1]["seed"][:3]), [1, 413928045401971, 413928045401972])

    def test_a_recorded_seed_makes_its_instance_again(self):
        options = ("route", *BRAIDED, "--ends", "random", "--min-length", 20)
        data = self.generate(*options, "--count", 4)
        for index, seed in enumerate(data["seed"]):
            again = self.generate(*options, "--seed", seed)
            for key in ("walls", "start", "goal"):
                np.testing.assert_array_equal(again[key][0], data[key][index])

    def test_what_a_seed_gives_with_random_ends_and_bounds_never_changes(self):
        data = self.generate("route", *BRAIDED, "--ends", "random", "--min-length", 30, "--count", 2)
        self.assertEqual([*data["start"].ravel(), *data["goal"].ravel()], [7, 0, 8, 10, 8, 12, 8, 0])
        self.assertEqual(data["hash"].tolist(), [5715559196479155174, 12907399042168423290])

    def test_a_suite_of_format_2_has_the_instances_of_generate(self):
        family = "braided:ends=random:min_length=20"
        self.generate("route", "--family", family, "--size", 12, "--count", 6)
        old = self.suite(families=[family])
        new = self.write("new.toml", old.read_text().replace("format = 1", "format = 2"))
        rows = [self.run_rows(name, "--solvers=auto", "--repeat=1", out=f"out{place}") for place, name in enumerate((old, new, "made.npz"))]
        origins = [sorted((int(row["seed"]), row["case"], row["family"], row["params"]) for row in each) for each in rows]
        self.assertEqual([origin[0] for origin in origins[0]], [1, 2, 3, 4, 5, 6])
        self.assertEqual(origins[1], origins[2])
        self.assertFalse({row["instance"] for row in rows[0]} & {row["instance"] for row in rows[1]})


class Read(DatasetTest):
    def setUp(self):
        super().setUp()
        random = np.random.default_rng(1)
        self.walls = random.random((4, 3, 75)) < 0.1
        self.costs = np.where(self.walls, np.inf, random.integers(1, 9, self.walls.shape))
        self.start = random.integers(0, 3, (4, 2))

    def test_any_type_byte_order_and_axis_order_gives_the_same(self):
        for key, plain, kinds in [
            ("walls", self.walls, ["?", "i1", "u1", ">i2", "<u4", ">i8", ">f2", "f4", "g"]),
            ("costs", self.costs, ["f2", ">f4", ">f8", "g"]),
        ]:
            expected = self.solve("terrain", self.save(**{key: plain}, start=self.start))
            np.testing.assert_array_equal(expected["costs"], self.costs if key == "costs" else np.where(self.walls, np.inf, 1))
            for place, kind in enumerate(kinds):
                with self.subTest(kind):
                    order = np.asfortranarray if place % 2 else np.ascontiguousarray
                    save = np.savez_compressed if place % 3 else np.savez
                    grids = (plain * 255 if key == "walls" else plain).astype(kind)
                    save(self.folder / "in.npz", **{key: order(grids)}, start=order(self.start.astype(kinds[-1 - place % 3])))
                    self.assert_same(self.solve("terrain", "in.npz"), expected)

    def test_later_headers_zip64_a_pipe_and_other_keys(self):
        expected = self.gridbench("solve", "route", self.save(walls=self.walls)).stdout
        for version in ((2, 0), (3, 0)):
            with zipfile.ZipFile(self.folder / "in.npz", "w") as file:
                with file.open("walls.npy", "w", force_zip64=True) as member:
                    member.write(npy(self.walls, version=version))
                file.writestr("notes.npy", npy(np.array([{}], object)))
                file.writestr("seed.npy", npy("mine"))
            self.assertEqual(self.gridbench("solve", "route", stdin=(self.folder / "in.npz").read_bytes()).stdout, expected)
        self.assertEqual(len(self.run_rows("-", "--problem=route", "--solvers=auto", "--repeat=1", stdin=(self.folder / "in.npz").read_bytes())), 4)

    def test_a_large_array_in_fortran_order_is_read_in_windows(self):
        walls = np.zeros((1100, 40, 100), "i8", order="F")
        walls[np.arange(1100), np.arange(1100) % 37, np.arange(1100) % 97] = 1
        self.gridbench("import", self.save(mazes=walls), "--wall=1", "-o", "out.npz")
        np.testing.assert_array_equal(self.load("out.npz")["walls"], walls)

    def test_a_missing_first_axis_stands_for_all(self):
        shared = self.solve("route", self.save(walls=self.walls[0], start=self.start, goal=(2, 9)))
        whole = self.solve("route", self.save(walls=self.walls[[0] * 4], start=self.start, goal=[(2, 9)] * 4))
        self.assert_same(shared, {**whole, "walls": self.walls[0]})
        self.assertEqual(self.solve("distance", self.save(walls=np.zeros((5, 5))))["cost"].tolist(), [4])

    def test_costs_of_your_own_keep_every_digit(self):
        costs = np.ones((300, 20, 20))
        costs[200, 0, 1] = 0.1
        np.testing.assert_array_equal(self.solve("terrain", self.save(costs=costs))["costs"], costs)

    def test_bad_arrays_are_refused_with_the_cause(self):
        walls, costs = self.walls, self.costs
        for problem, arrays, cause in [
            ("route", dict(walls=walls, costs=costs), "not both"),
            ("route", dict(costs=costs), "route has no costs"),
            ("route", dict(walls=walls[0, 0]), r"shape \(75,\), but needs \(H, W\) or \(N, H, W\)"),
            ("route", dict(walls=walls[:, :0]), "at least one row"),
            ("route", dict(walls=np.array([[0] * 9, [1] * 9, [1] * 8 + [2]], "u1")), "both 1 and 2"),
            ("route", dict(walls=[[0, math.nan]]), "holds nan"),
            ("route", dict(walls=walls.astype(complex)), "complex"),
            ("route", dict(walls=[["#", "."]]), "not text"),
            ("route", dict(walls=np.array([[0], [0, 1]], object)), "never unpickled"),
            ("route", dict(walls=np.zeros((2, 2), [("a", "i4")])), "named fields"),
            ("route", dict(walls=walls, start=self.start[:3]), "walls is for 4 cases, but start for 3"),
            ("route", dict(walls=walls, goal=[(0, 0)] * 3 + [(3, 0)]), r"at index 3, goal is \(3, 0\), which is off the 3x75 grid"),
            ("route", dict(walls=walls, start=(0, -1)), "off the"),
            ("route", dict(walls=walls, start=(0, 0.5)), "whole numbers"),
            ("route", dict(walls=walls, sources=walls), "route has no sources"),
            ("route", dict(walls=walls, problem="octile"), "for octile, not for route"),
            ("route", dict(walls=walls, format=2), "newer gridbench"),
            ("route", dict(maze=walls), "gridbench import in.npz --wall"),
            ("escape", dict(walls=walls), "square"),
            ("field", dict(walls=walls, start=(0, 0)), "no start, but sources"),
            ("field", dict(walls=walls, sources=walls[:, :2]), "as the grid has"),
            ("terrain", dict(costs=[[1, 0]]), "row 0, column 1 is 0"),
            ("terrain", dict(costs=[[1, math.nan]]), "not a number"),
        ]:
            with self.subTest(cause):
                self.assertRegex(self.refused("solve", problem, self.save(**arrays), "-o", "out.npz"), "(?s)in.npz: .*" + cause)

    def test_a_damaged_file_is_refused(self):
        whole = npy(self.walls)
        for member, cause in [
            (whole[:-1], "needs 900 bytes, but it holds 899"),
            (whole.replace(b"(4, 3, 75), }" + b" " * 16, b"(40000000000000000004, 3, 75)"), "damaged header"),
            (whole.replace(b"(4, 3, 75), }" + b" " * 9, b"(4000000000, 3, 75), }"), "needs 900000000000 bytes"),
            (whole[:20], "cut short"),
            (b"no array at all", "no NumPy array"),
        ]:
            self.assertIn(cause, self.refused("solve", "route", self.zipped(walls=member)))
        file = (self.folder / self.zipped(walls=whole)).read_bytes()
        size = struct.pack("<II", len(whole), len(whole))
        for contents, cause in [
            (file[:-30], "cut short or damaged"),
            (file[:500] + b"\x07" + file[501:], "CRC"),
            (file.replace(size, struct.pack("<II", len(whole), 2**31)), "damaged|cannot be read"),
            (b"2 2\n00\n00\n", "no .npz file"),
        ]:
            result = self.gridbench("solve", "route", self.write("in.npz", contents), expect=2)
            self.assertRegex(result.stderr, cause)
            self.assertEqual(result.stdout, "")

    def test_only_right_answers_are_written(self):
        self.generate("route", *BRAIDED, "--count", 3)
        for solver in ("through-walls", "gives-up", "other-ties"):
            self.write("open.txt", "2 2\n00\n00\n" if solver == "other-ties" else "2 2\n00\n10\n")
            message = self.refused("solve", "route", "open.txt", "--solver", solver, "-o", "out.npz", program=PLANTED, expect=1)
            self.assertIn("case 1: wrong for " + solver, message)
        self.assertIn("would replace the input", self.refused("solve", "route", "made.npz", "-o", "made.npz"))
        self.assertIn("1x1 and 1x2", self.refused("solve", "route", "-o", "out.npz", stdin="1 1\n0\n1 2\n00\n"))

    def test_an_inexact_solver_writes_no_dataset_of_dearer_answers(self):
        self.generate("octile", "--family", "random", "--size", 30, "--count", 10)
        self.assertIn("best answers", self.refused("solve", "octile", "made.npz", "--solver", "weighted:w=50", "-o", "b.npz"))

    @unittest.skipIf(SANITIZED, "beam is too slow there")
    def test_an_answer_that_nothing_confirms_is_not_written(self):
        self.generate("escape", "--family", "random", "--size", 32)
        self.assertIn("is unproven", self.refused("solve", "escape", "made.npz", "--solver", "beam", "-o", "b.npz"))

    def test_ends_under_other_keys_are_not_taken_for_the_corners(self):
        walls, cells = np.zeros((2, 4, 4), bool), np.ones((2, 2), int)
        for problem, key, others in [("distance", "starts", {"goals": cells}), ("distance", "End", {"start": cells}), ("field", "source", {}), ("route", "a", {})]:
            with self.subTest(key):
                self.assertIn(f'"{key}" may hold', self.refused("solve", problem, self.save(walls=walls, **{key: cells}, **others)))
        self.assertIn('"robot_start" may hold', self.refused("solve", "route", self.save(walls=walls, robot_start=cells[0])))
        others = dict(targets=walls, source="mine", shape=(4, 4), notes=np.array({}), cost_to_goal=walls)
        self.assertEqual(self.solve("distance", self.save(walls=walls, **others))["cost"].shape, (2,))

    def test_arrays_are_not_judged_as_text(self):
        self.generate("route", *BRAIDED, "--answers")
        (self.folder / "answers.out").write_bytes((self.folder / "made.npz").read_bytes())
        self.assertIn("ends in .npz", self.refused("check", "route", "made.npz", "answers.out"))

    def test_check_judges_each_path_of_a_file(self):
        paths = [[(0, 0), (1, 0), (1, 1)], [(0, 0), (1, 1)], [(0, 1), (1, 1)], [(0, 0), (1, 0)], [], [(0, 0), (1, 0), (1, 1)]]
        cases = self.save(walls=np.zeros((6, 2, 2)))
        arrays = dict(path=sum(paths, []), path_offsets=np.cumsum([0, *map(len, paths)]))
        lines = self.gridbench("check", "route", cases, self.save("a.npz", **arrays, cost=[2, 1, 1, 1, math.inf, 3]), expect=1).stdout.splitlines()
        for line, verdict in zip(lines, ["ok", "diagonal", "begins at", "not at the goal", "there is no path", "states the cost 3", "1 of 6"]):
            self.assertIn(verdict, line)
        self.assertIn("must rise from 0 to 12", self.refused("check", "route", cases, self.save("a.npz", **{**arrays, "path_offsets": range(7)})))

    def test_a_failure_is_saved_with_its_ends_and_an_edited_case_loses_its_seed(self):
        data = self.generate("route", *BRAIDED, "--count", 2, "--ends", "random")
        data["goal"][1] = data["start"][1]
        rows = self.run_rows(self.save(**data), "--solvers=gives-up", "--repeat=1", program=PLANTED, expect=1)
        self.assertEqual(sorted(row["seed"] for row in rows), ["", "1"])
        lengths = [self.gridbench("solve", "route", path).stdout.split()[0] for path in sorted((self.folder / "out" / "failures").glob("*.scen"))]
        self.assertEqual(lengths, [str(int(cost)) for cost in self.solve("route", "in.npz")["cost"]])
        self.assertIn("0 moves", self.gridbench("show", "route", "in.npz", "--case", 2).stdout)


class Import(DatasetTest):
    MAZES = np.array([[[255, 255, 0], [0, 255, 255]], [[255, 0, 0], [255, 255, 255]]], "u1")

    def test_a_bare_array_needs_to_be_told_what_a_wall_is(self):
        self.write("mazes.npy", npy(self.MAZES))
        self.assertIn("gridbench import mazes.npy --wall VALUE -o mazes.npz", self.refused("solve", "route", "mazes.npy"))
        self.assertRegex(self.refused("import", "mazes.npy", "-o", "mazes.npz"), "--wall VALUE.*holds 0, 255")
        self.assertIn("2 grids", self.refused("import", "mazes.npy", "--wall=0", "-o", "mazes.scen"))
        self.assertIn("a wall is 0: 4 of 12 cells", self.gridbench("import", "mazes.npy", "--wall=0", "-o", "mazes.npz").stdout)
        self.assertEqual(self.gridbench("solve", "route", "mazes.npz").stdout, "3\nRDR\n3\nDRR\n")

    def test_one_grid_becomes_a_scenario_and_a_drawing_a_dataset(self):
        self.gridbench("import", "-", "--wall=false", "--start=0,1", "--goal=1,2", "-o", "a.scen", stdin=npy(self.MAZES[0] > 0))
        self.gridbench("import", "-", "-o", "a.npz", stdin=".S#\n#.G\n")
        for name in ("a.scen", "a.npz"):
            self.assertEqual(self.gridbench("solve", "route", name).stdout, "2\nDR\n")

    def test_a_key_is_asked_for_and_the_ends_are_kept(self):
        self.save(heights=self.MAZES / 100, labels=self.MAZES, start=[(0, 1), (1, 0)])
        options = ("import", "in.npz", "--keep-costs", "--goal=1,2", "-o", "a.npz")
        self.assertIn("--key", self.refused(*options))
        self.assertIn("add --wall=0", self.refused(*options, "--key=heights"))
        self.gridbench(*options, "--key=heights", "--wall=0")
        self.assertEqual(self.solve("terrain", "a.npz")["cost"].tolist(), [5.1, 5.1])
