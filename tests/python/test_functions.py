"""Functions of this interpreter in run, stress and ab. tests/cli/test_python_solvers.py has their ways to fail."""

import functools
import importlib.util
import linecache
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

import gridbench as gb
import numpy as np

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "python"


def right(case):
    return gb.path(costs=case.costs, start=case.start, goal=case.goal)


def blind_to_costs(case):
    return gb.path(walls=case.walls, start=case.start, goal=case.goal)


class Functions(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.cases = gb.generate("terrain", family="noise", size=12, count=8)

    def python(self, *arguments, **options):
        return subprocess.run([sys.executable, "-B", *arguments], cwd=self.folder, capture_output=True, text=True, **options)

    def test_run_with_a_closure_a_lambda_and_a_renamed_solver(self):
        factor = np.float64(3)

        @functools.cache
        def model(layers):
            return factor * model(layers - 1) if layers else 1

        def scaled(case):
            return gb.path(costs=model(2) * case.costs, start=case.start, goal=case.goal)

        solvers = {"scaled": scaled, "=blind": lambda case: blind_to_costs(case), "auto": "auto", "NA": "dijkstra"}
        results = gb.run(self.cases, solvers, inexact=["=blind"], repeat=1)
        runs = results.runs
        self.assertEqual((set(runs.solver), set(runs.status), results.findings), (set(solvers), {"ok"}, 0))
        self.assertEqual(runs[runs.solver == "scaled"].cost.tolist(), gb.solve(self.cases).cost.tolist())
        self.assertEqual(runs[runs.solver == "auto"].case_index.tolist(), list(range(8)))
        self.assertEqual(set(results.summary.baseline), {"scaled"})
        self.assertGreater(results.summary.set_index("solver").mean_suboptimality["=blind"], 1)
        self.assertIn("<table", results._repr_html_())
        self.assertIsNone(results.folder)

    def test_a_traceback_has_the_lines_of_a_notebooks_cell(self):
        source, namespace = "def fragile(case):\n    raise KeyError('<b>')\n", {"__name__": "__main__"}
        linecache.cache["/no/such/cell.py"] = (len(source), None, source.splitlines(True), "/no/such/cell.py")
        exec(compile(source, "/no/such/cell.py", "exec"), namespace)
        with self.assertLogs("gridbench", "WARNING") as logged:
            results = gb.run(self.cases[:2], [namespace["fragile"], "auto"])
        self.assertIn("raise KeyError('<b>')", logged.output[0])
        self.assertEqual((results.findings, results.failures[0].status), (2, "crash"))
        self.assertIn("raise KeyError('<b>')", results.failures[0].output)
        self.assertIn("&lt;b&gt;", results._repr_html_())
        self.assertNotIn("'<b>'", results._repr_html_())

    def test_a_study_grows_until_its_function_changes(self):
        script = (
            "import functools, gridbench as gb, helper\n"
            "{lines}\n"
            "class Model:\n    names = {{'a', 'b', 'c', 'd'}}\n    weight = {weight}\n"
            "model = Model()\n"
            "def mine(case):\n    return helper.solve(case, model.weight)\n"
            "cases = gb.generate('terrain', family='noise', size=6, count={count})\n"
            "print(len(gb.run(cases, [mine], repeat=1, out='study', extend=True).runs))\n"
        )
        helper = (
            "import gridbench as gb, threading\nlock = threading.Lock()\n"
            "def solve(case, weight):\n    with lock:\n        return gb.path(costs=case.costs * weight, start=case.start, goal=case.goal)\n"
        )
        (self.folder / "helper.py").write_text(helper)
        self.assertEqual(self.python("-c", script.format(lines="", weight=1, count=2)).stdout, "2\n")
        self.assertEqual(self.python("-c", script.format(lines="\n\nunused = 1", weight=1, count=5)).stdout, "5\n")
        self.assertIn("mine differs", self.python("-c", script.format(lines="", weight=2, count=6)).stderr)
        (self.folder / "helper.py").write_text(helper.replace("* weight", "* weight * 2"))
        self.assertIn("mine differs", self.python("-c", script.format(lines="", weight=1, count=6)).stderr)

    def test_a_modules_function_is_judged_as_the_caller_has_it(self):
        planners = (
            "import gridbench as gb, threading\n"
            "lock, UNSET, WORKS = threading.Lock(), object(), True\n"
            "class Settings:\n    works = True\n"
            "def plan(case, hint=UNSET):\n"
            "    if lock and hint is UNSET and WORKS and Settings.works and plan.works:\n"
            "        return gb.path(costs=case.costs, start=case.start, goal=case.goal)\n"
            "plan.works = True\n"
        )
        script = (
            "import gridbench as gb, planners, pathlib\n"
            "cases = gb.generate('terrain', family='noise', size=4, count=2)\n"
            "mine = lambda case: planners.plan(case)\n"
            "gb.run(cases[:1], [mine], repeat=1, out='study')\n"
            "for holder, name in (planners, 'WORKS'), (planners.Settings, 'works'), (planners.plan, 'works'):\n"
            "    setattr(holder, name, False)\n"
            "    print(bool(gb.run(cases, [planners.plan], repeat=1)))\n"
            "    try:\n        gb.run(cases, [mine], repeat=1, out='study', extend=True)\n"
            "    except ValueError:\n        print('refused')\n"
            "    setattr(holder, name, True)\n"
            "print(bool(gb.run(cases, [mine], repeat=1, out='study', extend=True)))\n"
            "file = pathlib.Path(planners.__file__)\n"
            "file.write_text(file.read_text().replace('if lock', 'if not lock'))\n"
            "print(bool(gb.run(cases, [planners.plan], repeat=1)))\n"
        )
        (self.folder / "sub").mkdir()
        (self.folder / "sub" / "planners.py").write_text(planners)
        (self.folder / "sub" / "script.py").write_text(script)
        (self.folder / "planners.py").write_text("raise ImportError('this is not the one that the script has')\n")
        result = self.python("sub/script.py")
        self.assertEqual(result.stdout.split(), ["False", "refused"] * 3 + ["True"] * 2, result.stderr)

    def test_a_modules_values_stay_one_object_wherever_they_are_held(self):
        planners = (
            "import gridbench as gb\n"
            "UNSEEN, OTHER, seen = object(), object(), []\n"
            "CONFIG = {'moves': {'north', 'south', 'east', 'west'}, 'limit': UNSEEN, 'seen': seen}\n"
            "def plan(case, hint=UNSEEN):\n"
            "    seen.append(1)\n"
            "    if CONFIG['limit'] is hint is UNSEEN and CONFIG['seen'] is seen:\n"
            "        return gb.path(costs=case.costs, start=case.start, goal=case.goal)\n"
        )
        script = (
            "import gridbench as gb, planners\n"
            "from planners import CONFIG, OTHER, UNSEEN, plan\n"
            "cases = gb.generate('terrain', family='noise', size=4)\n"
            "for change in ('', 'CONFIG[0] = 1', 'plan(cases[0])', 'CONFIG.update(limit=OTHER)'):\n"
            "    exec(change)\n"
            "    print(*gb.run(cases, [plan, lambda case: plan(case, UNSEEN)], repeat=1).runs.status)\n"
        )
        (self.folder / "planners.py").write_text(planners)
        result = self.python("-c", script)
        self.assertEqual(result.stdout.split(), ["ok"] * 6 + ["wrong"] * 2, result.stderr)

    def test_a_change_in_a_module_leaves_its_other_values_alone(self):
        planners = (
            "import gridbench as gb\n"
            "class Fault(Exception):\n    def __init__(self, a, b):\n        super().__init__(a)\n"
            "NEVER_UNPICKLED, WEIGHT, rules = Fault(1, 2), 1, {'weight': lambda: WEIGHT}\n"
            "def plan(case):\n"
            "    global WEIGHT\n"
            "    WEIGHT += 1\n"
            "    if rules['weight']() == WEIGHT > 3:\n"
            "        return gb.path(costs=case.costs, start=case.start, goal=case.goal)\n"
        )
        (self.folder / "planners.py").write_text(planners)
        script = "import gridbench as gb, planners\nplanners.WEIGHT = 3\nassert gb.run(gb.generate('terrain', family='noise', size=4), [planners.plan])"
        result = self.python("-c", script)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_python_may_exit_while_a_daemon_thread_solves(self):
        script = (
            "import gridbench as gb, numpy as np, threading, time\n"
            "class Slow:\n    def __del__(self, sleep=time.sleep):\n        sleep(0.5)\n"
            "def work(costs=np.arange(1, 90001).reshape(300, 300)):\n    while True:\n        gb.field(costs=costs, sources=[(0, 0)])\n"
            "threading.Thread(target=work, daemon=True).start()\n"
            "time.sleep(0.1)\ntime.ending = Slow()\n"
        )
        self.assertEqual(self.python("-c", script).returncode, 0)

    def test_a_study_notices_a_change_in_a_wrapper(self):
        def switched(case, works):
            return right(case) if works else None

        class Switch:
            def __init__(self, function, works):
                functools.update_wrapper(self, function)
                self.works = works

            @functools.cached_property
            def arguments(self):
                return [self.works]

            def __call__(self, case):
                return self.__wrapped__(case, *self.arguments)

        def in_partial(function, works):
            return functools.update_wrapper(functools.partial(function, works=works), function)

        for wrap in (Switch, in_partial):
            study = dict(out=self.folder / wrap.__name__, extend=True, repeat=1)
            self.assertTrue(gb.run(self.cases, [wrap(switched, True)], **study))
            self.assertRaisesRegex(ValueError, "differs", gb.run, self.cases, [wrap(switched, False)], **study)

    def test_results_are_false_if_a_solve_was_not_finished(self):
        results = gb.run(self.cases[:1], [lambda case: time.sleep(600)], timeout=0.1)
        self.assertEqual((results.findings, bool(results)), (0, False))

    def test_a_study_notices_a_change_in_what_a_function_imports_when_called(self):
        script = (
            "import gridbench as gb\n"
            "def mine(case):\n    import near\n    return near.far.ANSWER\n"
            "gb.run(gb.generate('distance', family='random', size=4), [mine], repeat=1, out='study', extend=True)\n"
        )
        (self.folder / "near.py").write_text("import far\n")
        for answer, is_refused in (1, False), (1, False), (2, True):
            (self.folder / "far.py").write_text(f"ANSWER = {answer}\n")
            self.assertEqual("mine differs" in self.python("-c", script).stderr, is_refused)

    def test_rows_have_their_place_family_and_seed(self):
        hills = gb.generate("terrain", family="hills", size=12, count=2, seed=9)
        cases = pickle.loads(pickle.dumps((self.cases + hills)[[0, 8, 0, 9]])) + gb.Cases("terrain", costs=np.ones((2, 2)))
        runs = gb.run(cases, ["auto"], repeat=1).runs
        self.assertEqual(runs.case_index.tolist(), list(range(5)))
        self.assertEqual(runs.family.tolist(), ["noise", "hills", "noise", "hills", ""])
        self.assertEqual(runs.seed[:4].tolist(), [1, 9, 1, hills.seed[1]])

    def test_a_function_that_forks_answers_once(self):
        self.assertTrue(gb.run(self.cases, [lambda case: os.fork() and right(case)], repeat=1))

    def test_what_cannot_be_handed_over(self):
        lock = threading.Lock()
        self.assertRaisesRegex(TypeError, "mine cannot be sent", gb.run, self.cases, {"mine": lambda case: lock})
        self.assertRaisesRegex(TypeError, "a solver is a function", gb.run, self.cases, {"mine": 3})
        self.assertRaisesRegex(ValueError, "two solvers", gb.run, self.cases, [lambda case: 1, lambda case: 2])

    def test_a_function_of_the_command_line_can_use_the_package(self):
        self.cases.save(self.folder / "cases.npz")
        (self.folder / "own").mkdir()
        (self.folder / "own" / "__init__.py").write_text("import gridbench as gb\n")
        (self.folder / "own" / "mine.py").write_text("from . import gb\ndef solve(case):\n    return gb.solve(case)[0]\n")
        command = [Path(gb.__file__).parent / "bin" / "gridbench", "run", "cases.npz", "--python", "mine=own/mine.py:solve"]
        result = subprocess.run([*command, "--run-with", f"python={sys.executable} -B {{source}}"], cwd=self.folder, capture_output=True, text=True)
        self.assertIn("mine solved 8 of 8", result.stdout, result.stderr)

    def test_stress(self):
        self.assertIsNone(gb.stress("terrain", right, count=100, max_size=20))
        failure = gb.stress("terrain", blind_to_costs, max_size=20)
        self.assertEqual(failure.status, "wrong")
        self.assertLessEqual(failure.case.costs.size, 9)
        np.testing.assert_array_equal(blind_to_costs(failure.case), failure.actual)
        self.assertEqual(gb.check(failure.case, [failure.actual]).reason[0], failure.reason)
        self.assertTrue(gb.check(failure.case, [failure.expected]))
        self.assertEqual(failure._repr_html_().count("<svg"), 2)
        self.assertIn(failure.reason, str(failure))
        self.assertEqual(str(pickle.loads(pickle.dumps(failure))), str(failure))

    def test_ab(self):
        wrong = gb.ab("auto", blind_to_costs, self.cases)
        self.assertEqual((bool(wrong), wrong.verdict, wrong.exit_code, wrong.failure.status), (False, "wrong", 1, "wrong"))
        self.assertEqual(gb.ab(right, blind_to_costs, self.cases, exact=False, seconds=3).verdict, "worse")

    def test_long_work_shows_progress_and_stops_at_ctrl_c(self):
        script = (
            "import gridbench as gb, time\n"
            "cases = gb.generate('route', family='perfect', size=9, count=3)\n"
            "try:\n    gb.run(cases, [lambda case: time.sleep(600)], timeout=600)\n"
            "except KeyboardInterrupt:\n    print(len(gb.solve(cases)))\n"
        )
        with subprocess.Popen([sys.executable, "-B", "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            self.addCleanup(process.kill)
            self.assertIn(b"run: ", process.stderr.read(8))
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.communicate(timeout=60)[0], b"3\n")

    def test_the_example_of_a_training_set(self):
        result = self.python(EXAMPLES / "training_set.py", "30")
        self.assertIn("30 mazes", result.stdout, result.stderr)
        self.assertEqual(gb.load(self.folder / "test.npz").walls.shape, (3, 64, 64))

    @unittest.skipUnless(importlib.util.find_spec("skimage") or os.environ.get("CI") == "true", "scikit-image is not installed")
    def test_the_example_that_compares(self):
        costs = np.array(gb.generate("terrain", family="noise", size=(14, 20), density=0.2, count=4).costs)
        costs[2, 0, 0] = costs[3, 7] = np.inf
        np.save(self.folder / "costs.npy", costs)
        result = self.python(EXAMPLES / "compare.py", "costs.npy")
        for solver in ("scikit_image", "scipy", "learned", "auto"):
            self.assertRegex(result.stdout, rf"{solver}\b.* 4/4 ", result.stderr)
