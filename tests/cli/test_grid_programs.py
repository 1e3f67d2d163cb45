"""Programs that stay for a grid: --persistent and --gppc."""

import os
import shlex

from support import PYTHON, ROOT, CommandTest

ON_GRID = ROOT / "tests" / "solutions" / "on_grid.py"
MAP = "type octile\nheight 3\nwidth 7\nmap\n.....@.\n@@...@.\n.....@.\n"
# From the top left to the bottom row: the goal in column 3 is the one that the planted faults hit.
GOALS = [(column, 2) for column in (0, 1, 2, 3, 4, 6)] + [(0, 0)]


class GridProgramTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("m.map", MAP)
        self.write("m.scen", "version 1\n" + "".join(f"0 m.map 7 3 0 0 {x} {y} 0\n" for x, y in GOALS))
        (self.folder / "scratch").mkdir()

    def events(self):
        return (self.folder / "log").read_text().split()

    def rows(self, fault, *arguments, inputs=("m.scen",), repeat=1, expect=0, **options):
        self.runs = getattr(self, "runs", 0) + 1
        self.write("log", "")
        # All paths are relative, though an entry runs in another folder.
        program = (self.FLAG, f"mine={PYTHON} -B {shlex.quote(os.path.relpath(ON_GRID, self.folder))} log {fault}")
        environment = {**os.environ, "TMPDIR": str(self.folder / "scratch")}
        arguments = (*inputs, "--problem", "octile", *program, "--repeat", repeat, *arguments)
        rows = self.run_rows(*arguments, out=f"out{self.runs}", expect=expect, env=environment, **options)
        self.assertEqual(os.listdir(self.folder / "scratch"), [])
        return rows

    def assert_costs_one_row(self, fault, status, reason, *arguments):
        with self.subTest(fault):
            rows = self.rows(fault, *arguments, expect=int(status in ("wrong", "crash")))
            failed = [row for row in rows if row["status"] != "ok"]
            self.assertEqual((len(rows), [(row["goal_col"], row["status"]) for row in failed]), (len(GOALS), [("3", status)]))
            self.assertIn(reason, failed[0]["reason"])

    def assert_index_fails(self, fault, status, *arguments):
        with self.subTest(fault):
            rows = self.rows(fault, *arguments, expect=int(status in ("wrong", "crash")))
            self.assertEqual(([row["status"] for row in rows], len(self.events())), ([status] * len(GOALS), 1))

    def assert_refused(self, problem, command, message):
        self.assertIn(message, self.gridbench("run", self.suite(problem=problem, sizes=[6]), self.FLAG, f"mine={command}", expect=2).stderr)


class Persistent(GridProgramTest):
    FLAG = "--persistent"

    def test_one_process_answers_all_the_queries_of_a_grid_for_all_jobs(self):
        rows = self.rows("-", "--jobs", 3, repeat=2)
        self.assertEqual([(row["status"], row["checked"]) for row in rows], [("ok", "proof")] * 2 * len(GOALS))
        self.assertEqual(self.events(), ["start", "end"])
        ((index_ns, index_bytes),) = {(int(row["index_ns"]), int(row["index_bytes"])) for row in rows}
        self.assertTrue(index_ns > 0.05e9 and index_bytes > 1 << 20)

    def test_each_generated_grid_gets_a_process(self):
        rows = self.rows("-", inputs=[self.suite(problem="octile", count=3)], repeat=2)
        self.assertEqual(([row["status"] for row in rows], self.events().count("start")), (["ok"] * 6, 3))

    def test_a_suite_names_them_too(self):
        command = f"{PYTHON} -B {shlex.quote(str(ON_GRID))} log -"
        self.write("log", "")
        rows = self.run_rows(self.suite(problem="octile", count=1, extra=f"persistent = {{ a = {command!r} }}\ngppc = {{ b = {command!r} }}"), "--repeat", 1)
        self.assertEqual([(row["solver"], row["status"]) for row in rows], [("a", "ok"), ("b", "ok")])
        self.assertEqual(sorted(self.events()), ["-check", "-check", "-pre", "end", "start"])

    def test_the_example_is_right_and_the_round_trip_is_stated(self):
        example = ROOT / "examples" / "persistent" / "astar.py"
        rows = self.run_rows(ROOT / "datasets" / "samples" / "rooms.map.scen", "--problem", "octile", "--persistent", f"py={example}")
        self.assertEqual({row["status"] for row in rows}, {"ok"})
        self.assertGreater(self.manifest()["hosts"][0]["round_trip_ns"], 0)
        for text in (self.last_run.stdout, *((self.folder / "out" / name).read_text() for name in ("summary.md", "report.html"))):
            self.assertRegex(" ".join(text.split()), r"The times of py include a round trip[^.]*\. With a program that answers at once, that takes \d")
            self.assertNotIn("starting a process", text)

    def test_it_reads_the_same_lines_in_route_and_distance(self):
        self.write("one.scen", "version 1\n0 m.map 7 3 1 0 3 0 0\n0 m.map 7 3 0 0 0 0 0\n0 m.map 7 3 0 0 6 0 0\n")
        for problem, answers in [("route", ("2\\nRR", "0\\n", "-1")), ("distance", ("2", "0", "No solution"))]:
            script = "for row in 0 1 2 3; do read line; echo $line >> seen; done; echo ready"
            script += "".join(f"; read line; echo $line >> seen; printf -- '{answer}\\n'" for answer in answers)
            self.write("seen", "")
            rows = self.run_rows("one.scen", "--problem", problem, "--persistent", f"mine={script}", "--repeat", 1, "--jobs", 1, out=problem)
            self.assertEqual([row["status"] for row in rows], ["ok"] * 3)
            # Uneven times can bring more queries after these, to see whether it remembers.
            asked = "grid 3 7\n0000010\n1100010\n0000010\nquery 0 1 0 3\nquery 0 0 0 0\nquery 0 0 0 6\n"
            self.assertEqual((self.folder / "seen").read_text()[: len(asked)], asked)

    def test_a_fault_on_one_query_costs_that_row(self):
        self.assert_costs_one_row("hang", "timeout", "no answer within 1 s", "--timeout", 1)
        self.assert_costs_one_row("half", "timeout", "no answer within 1 s", "--timeout", 1)
        self.assert_costs_one_row("spin", "timeout", "0.2 s of CPU time", "--cpu-timeout", 0.2)
        self.assert_costs_one_row("die", "crash", "signal 6")
        self.assert_costs_one_row("quit", "wrong", "ended without an answer")
        self.assert_costs_one_row("hoard", "memory", "100 MiB", "--memory", 100)
        self.assert_costs_one_row("rubbish", "wrong", '"what?"')
        self.assert_costs_one_row("trailing", "wrong", "extra token")

    def test_an_index_that_fails_is_tried_once_and_costs_the_grid(self):
        self.assert_index_fails("index-hang", "timeout", "--index-timeout", 1)
        self.assert_index_fails("index-hoard", "memory", "--memory", 100)
        self.assert_index_fails("index-die", "crash")
        self.assert_index_fails("index-rubbish", "wrong")

    def test_a_program_that_never_reads_a_large_grid_holds_nothing_up(self):
        arguments = (self.suite(sizes=[600], count=1), "--persistent", "deaf=sleep 600", "--persistent", "gone=true", "--index-timeout", 1)
        self.assertEqual([row["status"] for row in self.run_rows(*arguments, expect=1)], ["timeout", "wrong"])

    def test_stress_reproduces_a_failure_with_the_same_flag(self):
        result = self.gridbench("stress", "route", "--persistent", "mine=echo ready; while read word rest; do [ $word = query ] && echo -1; done", expect=1)
        self.assertIn("--persistent", result.stdout)

    def test_bad_usage_is_refused(self):
        self.assert_refused("escape", "cat", "is for route, distance, octile, terrain, field and not for escape")
        self.assert_refused("route", "./missing", "cannot start")


class Gppc(GridProgramTest):
    FLAG = "--gppc"

    def test_the_index_is_built_once_and_each_repeat_is_one_process(self):
        rows = self.rows("-", "--jobs", 3, "--solvers", "astar", repeat=2)
        own = [row for row in rows if row["solver"] == "mine"]
        self.assertEqual([(row["status"], row["checked"]) for row in own], [("ok", "proof")] * 2 * len(GOALS))
        self.assertEqual({(row["instance"], row["cost"]) for row in own}, {(row["instance"], row["cost"]) for row in rows})
        self.assertEqual([int(row["wall_ns"]) - int(row["goal_col"]) for row in own], [1000] * len(own))
        self.assertEqual(self.events(), ["-pre"] + ["-check"] * 3)
        ((index_ns, index_bytes),) = {(int(row["index_ns"]), int(row["index_bytes"])) for row in own}
        self.assertTrue(index_ns > 0.05e9 and index_bytes == 1000)

    def test_every_path_is_judged(self):
        for fault, reason in [
            ("short", "goal"),
            ("late", "is not the start"),
            ("leap", "no straight or diagonal line"),
            ("outside", "off the map"),
            ("through", "wall"),
            ("boast", "states the cost"),
            ("none", "no path"),
        ]:
            self.assert_costs_one_row(fault, "wrong", reason)

    def test_a_fault_on_one_query_costs_that_row(self):
        self.assert_costs_one_row("hang", "timeout", "no answer within 0.3 s", "--timeout", 0.3)
        self.assert_costs_one_row("slow", "timeout", "no answer within 10 s")
        self.assert_costs_one_row("die", "crash", "signal 6")
        self.assert_costs_one_row("die-unflushed", "crash", "signal 6")
        self.assert_costs_one_row("die-old-kit", "crash", "signal 6")
        self.assert_costs_one_row("hoard", "memory", "100 MiB", "--memory", 100)
        self.assert_costs_one_row("rubbish", "wrong", "without printing a path")

    def test_waiting_for_a_cpu_is_no_part_of_the_timeout(self):
        on_one_cpu = self.on_a_crowded_cpu()
        for timeout, status in [(0.6, "ok"), (0.15, "timeout")]:
            rows = self.rows("busy", "--timeout", timeout, **on_one_cpu)
            self.assertEqual([row["status"] for row in rows if row["goal_col"] == "3"], [status])

    def test_a_crash_that_no_one_query_causes_is_a_crash_all_the_same(self):
        (row,) = [row for row in self.rows("weary", expect=1) if row["status"] != "ok"]
        self.assertEqual(row["status"], "crash")
        self.assertIn("this query passes in a process of its own", row["reason"])

    def test_an_index_that_fails_is_tried_once_and_costs_the_grid(self):
        self.assert_index_fails("index-hang", "timeout", "--index-timeout", 1)
        self.assert_index_fails("index-die", "crash")

    def test_bad_usage_is_refused(self):
        self.assert_refused("route", "cat", "is for octile and not for route")
        self.assert_refused("octile", "./missing", "cannot start")
