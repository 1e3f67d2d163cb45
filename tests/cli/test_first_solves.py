"""Solvers that remember answers, or write to their grid. tests/measure has the decision itself, with made-up times."""

import os

from support import PLANTED, PYTHON, CommandTest, read_csv

# A planted solver sleeps this long when it has no answer to remember. No machine can make that shorter.
SEARCH_NS = 5_000_000
MAP = "type octile\nheight 6\nwidth 9\nmap\n" + ".........\n" * 6
IN_PROCESS = {**os.environ, "GRIDBENCH_IN_PROCESS": "1"}

PERSISTENT = """
import functools, sys, time

@functools.cache
def distances_from(row, col):
    time.sleep(0.1)
    return lambda goal_row, goal_col: abs(row - goal_row) + abs(col - goal_col)

for _ in range(int(input().split()[1])):
    input()
print("ready", flush=True)
for line in sys.stdin:
    ends = list(map(int, line.split()[1:]))
    print(distances_from(*ends[:2])(*ends[2:]), flush=True)
"""

# It keeps a file for each query that it has met, and claims its times.
GPPC = """
import pathlib, sys

if sys.argv[1] == "-check":
    times = open("result.csv", "w")
    print("experiment_id,time_cost", file=times)
    for number, line in enumerate(open(sys.argv[3]).readlines()[1:]):
        x, y, goal_x, goal_y = map(int, line.split()[4:8])
        mark = pathlib.Path("index_data", f"{x} {y} {goal_x} {goal_y}")
        print(number, 100 if mark.exists() else 5000000, sep=",", file=times)
        mark.touch()
        print(x, y, goal_x, goal_y, "valid", 3, x, y, goal_x, y, goal_x, goal_y, abs(x - goal_x) + abs(y - goal_y))
"""


class PlantedTest(CommandTest):
    def scenario(self, *goals, start=(0, 0)):
        self.write("m.map", MAP)
        return self.write("m.scen", "version 1\n" + "".join(f"0 m.map 9 6 {start[0]} {start[1]} {x} {y} 0\n" for x, y in goals))


class Remembering(PlantedTest):
    def assert_first_solves(self, rows, count, least_ns=SEARCH_NS):
        self.assertEqual([(row["status"], row["first_solve"]) for row in rows], [("ok", "yes")] * count)
        self.assertGreaterEqual(min(int(row["wall_ns"]) for row in rows), least_ns)
        self.assertEqual(self.last_run.stderr.count("remembers answers, so it is timed by first solves"), 1)

    def test_the_rows_and_every_report_say_so_of_that_solver_alone(self):
        rows = self.run_rows(self.suite(count=3), "--solvers", "remembers,bfs", "--jobs", 2, program=PLANTED)
        self.assert_first_solves([row for row in rows if row["solver"] == "remembers"], 9)
        self.assertEqual({row["first_solve"] for row in rows if row["solver"] == "bfs"}, {""})
        files = [(self.folder / "out" / name).read_text() for name in ("summary.md", "report.html")]
        for text in (self.last_run.stdout, self.gridbench("report", "out").stdout, *files):
            self.assertRegex(" ".join(text.split()), "The times of remembers for route are those of first solves")

    def test_in_one_process_the_first_solve_stands_for_every_repeat(self):
        self.assert_first_solves(self.run_rows(self.suite(count=2), "--solvers", "remembers", program=PLANTED, env=IN_PROCESS), 6)

    def test_what_is_kept_of_a_grid_serves_no_other_query(self):
        queries = self.scenario((8, 5), (7, 5), (6, 5), (5, 5))
        for by in ("grid", "address"):
            arguments = (queries, "--problem", "route", "--solvers", f"remembers:by={by}", "--repeat", 1, "--jobs", 1)
            rows = self.run_rows(*arguments, program=PLANTED, out=by)
            # Nothing could be known at the first query, whose time is true anyway.
            self.assert_first_solves(rows[1:], 3)

    def test_an_index_is_built_once_and_its_queries_are_not_kept(self):
        queries = self.scenario((8, 5), (7, 5), (6, 5))
        rows = self.run_rows(queries, "--problem", "route", "--solvers", "index-remembers:by=start", "--jobs", 1, program=PLANTED)
        self.assert_first_solves(rows, 9)
        self.assertEqual(len({row["index_ns"] for row in rows}), 1)

    def test_a_wrong_answer_from_memory_stays_wrong(self):
        queries = self.scenario((8, 5), (7, 5))
        rows = self.run_rows(queries, "--problem", "route", "--solvers", "remembers:by=grid:stale=on", "--jobs", 1, program=PLANTED, expect=1)
        self.assertEqual([row["status"] for row in rows], ["ok"] * 3 + ["wrong"])

    def test_a_persistent_program_with_a_cache(self):
        self.write("cached.py", PERSISTENT)
        rows = self.run_rows(self.scenario((8, 5), (7, 5), (8, 5)), "--problem", "distance", "--persistent", f"mine={PYTHON} cached.py", "--jobs", 1)
        self.assert_first_solves(rows, 9, least_ns=50_000_000)

    def test_a_gppc_entry_that_keeps_answers_in_files(self):
        entry = self.write("entry.py", GPPC)
        rows = self.run_rows(self.scenario((8, 0), (7, 0)), "--problem", "octile", "--gppc", f"mine={PYTHON} {entry}", "--jobs", 1)
        self.assert_first_solves(rows, 6)

    def test_a_cold_first_solve_is_not_taken_for_one(self):
        rows = self.run_rows(self.suite(sizes=[17], count=2), "--solvers", "remembers:by=size", "--jobs", 1, program=PLANTED)
        self.assertEqual({row["first_solve"] for row in rows}, {""})
        self.assertNotIn("remembers answers", self.last_run.stderr)

    def test_ab_compares_first_solves(self):
        result = self.gridbench("ab", PLANTED, PLANTED, self.suite(count=2), "--solvers", "remembers", "--seconds", 1, "--out", "out", expect=None)
        self.assertIn("remembers (new) remembers answers", result.stderr)
        self.assertIn("remembers (new) is timed by first solves", result.stdout)
        (row,) = read_csv(self.folder / "out/ab.csv")
        self.assertGreater(min(int(row["old_ns"]), int(row["new_ns"])), SEARCH_NS / 2)

    def test_hunt_confirms_a_time_by_first_solves(self):
        result = self.gridbench("hunt", "route", "--solver", "remembers", "--maximize", "time", "--size", 8, "--seconds", 0.5, "--jobs", 1, program=PLANTED)
        self.assertIn("remembers answers", result.stderr)


class WritingToTheGrid(PlantedTest):
    def test_it_costs_the_writer_that_query_and_nobody_else_anything(self):
        queries = self.scenario((8, 5), (7, 5), (6, 5), (3, 5), (5, 5), (4, 5))
        for name, environment in [("workers", None), ("one process", IN_PROCESS)]:
            for what in ("wall", "toggle", "value"):
                with self.subTest(name=name, what=what):
                    arguments = (queries, "--problem", "route", "--solvers", f"writes:what={what},bfs", "--jobs", 1)
                    rows = self.run_rows(*arguments, program=PLANTED, env=environment, out=name + what, expect=1)
                    failed = [(row["solver"], row["goal_col"], row["status"], row["reason"]) for row in rows if row["status"] != "ok"]
                    self.assertEqual(failed, [(f"writes:what={what}", "3", "wrong", "it wrote to the grid, which a solver may only read")])
                    self.assertEqual({row["length"] for row in rows if row["solver"] == "bfs" and row["goal_col"] == "8"}, {"13"})

    def test_stress_finds_it(self):
        self.assertIn("wrote to the grid", self.gridbench("stress", "route", "--solvers", "writes", program=PLANTED, expect=1).stdout)


class GppcLimits(CommandTest):
    def test_a_side_past_16_bits_is_unsupported(self):
        entry = self.write("entry.py", GPPC)
        for width in (32767, 32768):
            self.write(f"{width}.map", f"type octile\nheight 1\nwidth {width}\nmap\n{'.' * width}\n")
        self.write("m.scen", "version 1\n" + "".join(f"0 {width}.map {width} 1 0 0 5 0 5\n" for width in (32767, 32768)))
        rows = self.run_rows("m.scen", "--problem", "octile", "--gppc", f"mine={PYTHON} {entry}", "--repeat", 1)
        self.assertEqual({row["cols"]: row["status"] for row in rows}, {"32767": "ok", "32768": "unsupported"})
