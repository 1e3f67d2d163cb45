"""path, field, Cases, generate, solve, check and .npz files."""

import concurrent.futures
import heapq
import itertools
import multiprocessing
import pickle
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import gridbench as gb
import numpy as np

PROGRAM = Path(gb.__file__).parent / "bin" / "gridbench"
COSTS = np.array([[1, 9, 1], [2, np.inf, 1], [1, 1, 5]])
CHEAPEST = [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]]


def least_costs(costs, sources):
    """Dijkstra's search with four moves, written here so that it shares nothing with gridbench."""
    least = np.full(costs.shape, np.inf)
    heap = [(0, cell) for cell in sources if costs[cell] < np.inf]
    while heap:
        cost, (row, col) = heapq.heappop(heap)
        if cost < least[row, col]:
            least[row, col] = cost
            for cell in ((row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)):
                if 0 <= cell[0] < costs.shape[0] and 0 <= cell[1] < costs.shape[1]:
                    heapq.heappush(heap, (cost + costs[cell], cell))
    return least


def random_costs(random, shape):
    return np.where(random.random(shape) < 0.25, np.inf, random.integers(1, 10, shape))


def total_length(seed):
    return gb.solve(gb.generate("route", family="perfect", size=15, count=300, seed=seed)).cost.sum()


class OneGrid(unittest.TestCase):
    def test_small_examples(self):
        path = gb.path(costs=COSTS, start=(0, 0), goal=(2, 2))
        self.assertEqual((path.dtype, path.tolist()), (np.int32, CHEAPEST))
        self.assertEqual(gb.path(costs=COSTS, moves=8, cut=1).tolist(), [[0, 0], [1, 0], [2, 1], [2, 2]])
        self.assertIsNone(gb.path(walls=np.eye(3)[::-1]))
        self.assertEqual(gb.path(walls=[[False]]).tolist(), [[0, 0]])
        self.assertEqual(gb.field(costs=COSTS, sources=[(0, 0), (0, 2)]).tolist(), [[0, 9, 0], [2, np.inf, 1], [3, 4, 6]])

    def test_random_grids_against_a_plain_search(self):
        random = np.random.default_rng(1)
        for _ in range(60):
            costs = random_costs(random, random.integers(1, (12, 80)))
            start, goal = (tuple(random.integers(0, costs.shape)) for _ in "12")
            least = least_costs(costs, [start])
            np.testing.assert_array_equal(gb.field(costs=costs, sources=[start]), least)
            path = gb.path(costs=costs, start=start, goal=goal)
            self.assertEqual(np.inf if path is None else costs[tuple(path[1:].T)].sum(), least[goal])

    def test_any_type_order_and_strides_give_the_same_and_stay_as_they_are(self):
        random = np.random.default_rng(2)
        grids = {"costs": random.integers(1, 10, (9, 70)), "walls": random.random((9, 70)) < 0.2}
        grids["walls"][4, 5] = False
        types = ["u1", "i1", "<i2", ">u2", ">i4", "u8", "i8", "f2", "f4", ">f4", "f8", ">f8", np.longdouble, object]
        for (key, grid), kind in itertools.product(grids.items(), types):
            expected = gb.field(**{key: grid}, sources=[(4, 5)])
            plain = grid.astype(int).astype(kind)
            forms = [plain, np.asfortranarray(plain), plain[::-1, ::-1].copy()[::-1, ::-1], plain.repeat(3, 1)[:, ::3], plain.tolist()]
            if kind is not object:
                forms.append(np.frombuffer(b"x" + plain.tobytes(), kind, offset=1).reshape(grid.shape))
            for form in forms:
                np.testing.assert_array_equal(gb.field(**{key: form}, sources=[(4, 5)]), expected, f"{key} {kind}")
                np.testing.assert_array_equal(form, grid)
        self.assertEqual(gb.field(costs=np.broadcast_to(2.5, (2, 3)), sources=(0, 0))[1, 2], 7.5)

    def test_sources_as_a_mask(self):
        for mask in (np.eye(3, dtype=bool), np.eye(3, dtype=np.uint8)):
            np.testing.assert_array_equal(gb.field(costs=COSTS, sources=mask), least_costs(COSTS, [(0, 0), (2, 2)]))

    def test_bad_input_names_its_cause(self):
        for error, cause, arguments in [
            (TypeError, "either walls", {}),
            (TypeError, "either walls", dict(walls=COSTS, costs=COSTS)),
            (TypeError, "must be numbers", dict(costs=[["a"]])),
            (TypeError, "must be numbers", dict(costs=np.ones((2, 2), complex))),
            (TypeError, "two integers", dict(costs=COSTS, start=(0.5, 0))),
            (TypeError, "two integers", dict(costs=COSTS, goal=3)),
            (ValueError, "not on the grid", dict(costs=COSTS, goal=(-1, -1))),
            (ValueError, "not on the grid", dict(costs=COSTS, goal=(2**32, 0))),
            (ValueError, "two axes", dict(costs=np.ones((2, 3, 3)))),
            (ValueError, "0", dict(costs=np.ones((0, 3)))),
            (ValueError, "row 0, column 1", dict(costs=[[1, 0]])),
            (ValueError, "row 0, column 1", dict(costs=[[1, -2]])),
            (ValueError, "row 0, column 1", dict(costs=[[1, np.nan]])),
            (ValueError, "masked", dict(costs=np.ma.masked_equal(COSTS, 9))),
            (ValueError, "masked", dict(costs=list(np.ma.masked_equal(COSTS, 9)))),
            (ValueError, "moves", dict(costs=COSTS, moves=6)),
        ]:
            with self.subTest(arguments), self.assertRaisesRegex(error, cause):
                gb.path(**arguments)
        for sources in ([], [(3, 0)], [(0.5, 0)], np.ones((2, 3), bool), np.zeros((3, 3), bool), np.where([[0, 0, 1], [0, 1, 0]])):
            with self.subTest(sources), self.assertRaisesRegex(ValueError, "source"):
                gb.field(costs=COSTS, sources=sources)

    def test_signals_are_handled_in_a_long_search_even_by_another_search(self):
        def field_with_alarms(handler):
            signal.signal(signal.SIGALRM, handler)
            signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
            try:
                return gb.field(costs=costs, sources=[(0, 0)], moves=8)
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)

        self.addCleanup(signal.signal, signal.SIGALRM, signal.SIG_DFL)
        # Signals that wait for a call to end are handled once.
        for side in (1000, 2000, 4000):
            costs = np.exp(np.random.default_rng(1).uniform(0, 20, (side, side)))
            paths = []
            field = field_with_alarms(lambda *_: paths.append(gb.path(costs=costs[:99, :99])))
            if len(paths) > 2:
                break
        self.assertGreater(len(paths), 2)
        np.testing.assert_array_equal(paths[0], gb.path(costs=costs[:99, :99]))
        self.assertRaises(KeyboardInterrupt, field_with_alarms, signal.default_int_handler)
        np.testing.assert_array_equal(field, gb.field(costs=costs, sources=[(0, 0)], moves=8))

    def test_threads_at_once_even_beside_a_batch(self):
        grids = list(random_costs(np.random.default_rng(3), (200, 40, 40)))
        expected = [gb.field(costs=grid, sources=[(9, 9)]) for grid in grids]
        with concurrent.futures.ThreadPoolExecutor(6) as pool:
            batches = [pool.submit(total_length, 1) for _ in "12"]
            np.testing.assert_array_equal(list(pool.map(lambda grid: gb.field(costs=grid, sources=[(9, 9)]), grids)), expected)
        self.assertEqual([batch.result() for batch in batches], [total_length(1)] * 2)


class ManyCases(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_cases_keep_the_arrays_as_they_were(self):
        costs = np.stack([COSTS, COSTS.T])
        cases = gb.Cases("terrain:moves=4", costs=costs, start=(0, 0), goal=[(2, 2), (0, 2)])
        costs[:] = 1
        self.assertEqual((cases.problem, len(cases), cases.sources, cases.seed), ("terrain", 2, None, None))
        np.testing.assert_array_equal(cases.costs, [COSTS, COSTS.T])
        np.testing.assert_array_equal(cases.walls[0], np.isinf(COSTS))
        self.assertEqual((cases.start.tolist(), cases[-1].goal), ([[0, 0], [0, 0]], (0, 2)))
        self.assertFalse(cases.costs.flags.writeable)
        answers = gb.solve(cases)
        self.assertEqual((answers.cost.tolist(), answers.path(0).tolist()), ([9, 3], CHEAPEST))
        self.assertEqual((answers.path_offsets.tolist(), answers.cells.shape), ([0, 5, 8], (8, 2)))

    def test_slices_joins_and_grids_of_several_sizes(self):
        cases = gb.Cases("route", walls=[np.zeros((side, side)) for side in (2, 3, 4)])
        self.assertEqual(gb.solve(cases[1:] + cases[[0]] + cases[np.array([False, True, False])]).cost.tolist(), [4, 6, 2, 4])
        self.assertEqual([case.goal for case in cases], [(1, 1), (2, 2), (3, 3)])
        self.assertEqual((len(cases[:0]), len(gb.solve(cases[:0])), len(gb.check(cases[:0], []))), (0, 0, 0))
        self.assertRaisesRegex(ValueError, "size", lambda: cases.walls)
        self.assertRaises(IndexError, lambda: cases[3])
        self.assertRaisesRegex(ValueError, "joined", lambda: cases + gb.Cases("terrain", costs=COSTS))

    def test_generate_gives_what_the_command_writes(self):
        cases = gb.generate("route", family="braided", size=(15, 21), count=50, seed=7, ends="random", min_length=20)
        words = "generate route --family braided --size 15x21 --count 50 --seed 7 --ends random --min-length 20 --answers -o"
        subprocess.run([PROGRAM, *words.split(), self.folder / "made.npz"], check=True, capture_output=True)
        gb.solve(cases).save(self.folder / "saved.npz")
        with np.load(self.folder / "made.npz") as made, np.load(self.folder / "saved.npz") as saved:
            self.assertEqual(sorted(made), sorted(saved))
            for key in made:
                np.testing.assert_array_equal(made[key], saved[key], key)
        loaded = gb.load(self.folder / "made.npz")
        for key in ("walls", "start", "goal", "seed"):
            np.testing.assert_array_equal(getattr(loaded, key), getattr(cases, key))
        self.assertGreaterEqual(loaded.answers.cost.min(), 20)

    def test_the_answers_of_every_problem_pass_check_and_survive_a_pickle(self):
        for problem in ("route", "distance", "escape", "octile", "terrain:moves=8", "field"):
            with self.subTest(problem):
                cases = gb.generate(problem, family="noise" if problem[0] in "tf" else "random", size=7, count=5)
                answers = gb.solve(cases)
                verdicts = gb.check(pickle.loads(pickle.dumps(cases)), pickle.loads(pickle.dumps(answers)))
                self.assertEqual(verdicts.status.tolist(), ["ok"] * 5)
                np.testing.assert_allclose(verdicts.cost, answers.cost, 1e-6)
                ElementTree.fromstring(cases[0]._repr_svg_())
                self.assertEqual(answers._repr_html_().count("<svg"), 5)

    def test_check(self):
        dearer = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]
        answers = [np.array(CHEAPEST, float), dearer, None, [(0, 0), (2, 2)], [(0, 0), (1, 0), (1, 1)], "east", [(0, 0), 1]]
        cases = gb.Cases("terrain", costs=[COSTS] * len(answers))
        self.assertEqual(gb.check(cases, answers).status.tolist(), ["ok"] + ["wrong"] * 6)
        verdicts = gb.check(cases, answers, exact=False)
        self.assertEqual(verdicts.status.tolist(), ["ok"] * 2 + ["wrong"] * 5)
        np.testing.assert_allclose(verdicts.suboptimality, [1, 16 / 9] + [np.nan] * 5)
        self.assertEqual(verdicts.reason[4], "move 2 enters a wall")
        self.assertFalse(verdicts)
        self.assertIn("enters a wall", verdicts._repr_html_())
        self.assertRaisesRegex(ValueError, "2 answers for 7", gb.check, cases, answers[:2])
        self.assertRaisesRegex(ValueError, "in a list", gb.check, cases[0], CHEAPEST)
        self.assertRaisesRegex(TypeError, "of a file", gb.check, cases, "ans.npz")

    def test_check_takes_answers_that_come_in_one_array_and_texts(self):
        cases = gb.generate("field", family="noise", size=5, count=3)

        def in_one_array():
            held = np.empty((5, 5))
            for field in gb.solve(cases):
                held[:] = field
                yield held

        self.assertTrue(gb.check(cases, in_one_array()))
        self.assertTrue(gb.check(cases, type("Loader", (), {"__iter__": lambda _: in_one_array()})()))
        knights = gb.generate(str(Path(__file__).parents[2] / "examples" / "knight"), family="random", size=5, count=3)
        self.assertEqual(gb.check(knights, [gb.solve(knights)[0], "1000", 3]).status.tolist(), ["ok", "wrong", "wrong"])

    def test_a_recorded_seed_makes_its_case_again_unless_that_is_a_query(self):
        cases = gb.generate("route", family="braided", size=9, count=np.int32(3), seed=5)
        again = gb.generate("route", family="braided", size=9, seed=cases.seed[2])
        np.testing.assert_array_equal(again.walls[0], cases.walls[2])
        gb.generate("octile", family="random", size=9, queries=3).save(self.folder / "queries.npz")
        with np.load(self.folder / "queries.npz") as saved:
            self.assertNotIn("family", saved)

    def test_one_map_of_many_queries_is_held_once(self):
        starts = np.argwhere(np.ones((100, 100)))[:2000]
        cases = gb.Cases("octile", walls=np.zeros((100, 100)), start=starts, goal=(0, 0))
        self.assertEqual((cases.walls.shape, cases.walls.strides[0], cases.costs.strides[0]), ((2000, 100, 100), 0, 0))
        self.assertLess(len(pickled := pickle.dumps(cases)), 100_000)
        np.testing.assert_array_equal(pickle.loads(pickled).start, starts)

    def test_each_case_has_its_own_list_of_sources(self):
        for costs in (COSTS, [COSTS] * 2, np.ones((2, 3, 3)), [COSTS, np.ones((4, 3))]):
            for sources in ([[[0, 0]], [[2, 2]]], [[[0, 0]], [[0, 2], [2, 2]]], np.array([[[0, 0]], [[2, 2]]])):
                cases = gb.Cases("field", costs=costs, sources=sources)
                self.assertEqual([np.argwhere(each.sources).tolist() for each in cases], [np.array(each).tolist() for each in sources])

    def test_an_edit_of_a_case_is_never_passed_over(self):
        for problem in ("route", "terrain"):
            case = gb.Cases(problem, walls=np.zeros((1, 3), bool))[0]
            case.walls[0, 1] = True
            self.assertRaisesRegex(ValueError, "change both", gb.solve, case)
            case.costs[0, 1] = np.inf
            self.assertIsNone(gb.solve(case)[0])

    def test_bad_requests(self):
        usual = dict(family="perfect", size=9)
        self.assertRaisesRegex(ValueError, "nowhere", gb.generate, "nowhere", **usual)
        self.assertRaisesRegex(TypeError, "count must be a whole number, not 2.5", gb.generate, "route", count=2.5, **usual)
        self.assertRaisesRegex(ValueError, "seed cannot be -1", gb.generate, "route", seed=-1, **usual)
        self.assertRaisesRegex(TypeError, "expected Cases", gb.solve, COSTS)
        self.assertRaisesRegex(ValueError, "quickest", gb.solve, gb.generate("route", **usual), "quickest")
        self.assertRaisesRegex(ValueError, "start", gb.Cases, "terrain", costs=[COSTS] * 2, start=[(0, 0)] * 3, goal=(0, 0))
        self.assertRaisesRegex(ValueError, "zero byte", gb.generate("route", **usual).save, self.folder / "a.npz\0b.npz")
        self.assertRaisesRegex(ValueError, "start", gb.Cases, "terrain", costs=[COSTS, np.ones((2, 2))], start=5)
        self.assertRaisesRegex(ValueError, "leave out min_length=$", gb.generate, "field", min_length=3, **usual)
        self.assertRaisesRegex(ValueError, "random ends", gb.generate, "route", queries=3, ends="corners", **usual)
        self.assertRaisesRegex(ValueError, "^timeout must", gb.solve, gb.generate("route", **usual), timeout=0)
        self.assertRaises(FileNotFoundError, gb.load, self.folder / "absent.npz")

    def test_a_fork_after_a_batch_can_work_too(self):
        expected = [total_length(seed) for seed in (1, 2)]
        with multiprocessing.get_context("fork").Pool(2) as pool:
            self.assertEqual(pool.map_async(total_length, (1, 2)).get(120), expected)
