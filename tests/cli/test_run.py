"""`run`: its rows, its files, and how it measures."""

import collections
import os
import pty
import re
import subprocess

from support import CASES, GRIDBENCH, PLANTED, CommandTest, lasting_part, read_csv

PROMISED_COLUMNS = """problem dataset instance family rows cols density seed params solver repeat jobs status checked
                      length answer_hash wall_ns cpu_ns peak_bytes expanded""".split()


class Rows(CommandTest):
    def test_every_instance_solver_and_repeat_has_one_row_and_an_instance_s_rows_are_together(self):
        rows = self.run_rows(self.suite(families=["random", "rooms"], count=40), "--solvers", "bfs,bitset", "--jobs", 2)
        self.assertEqual(set(PROMISED_COLUMNS) - set(rows[0]), set())
        self.assertEqual(len(rows), 80 * 2 * 3)
        for first in range(0, len(rows), 6):
            own = rows[first : first + 6]
            self.assertEqual(len({(row["instance"], row["answer_hash"]) for row in own}), 1)
            self.assertEqual([(row["solver"], row["repeat"]) for row in own], [(s, r) for s in ("bfs", "bitset") for r in "012"])
        self.assertEqual(len({row["instance"] for row in rows}), 80)
        self.assertEqual({(row["status"], row["checked"], row["jobs"]) for row in rows}, {("ok", "proof", "2")})
        self.assertTrue(all(int(row["wall_ns"]) > 0 and row["cpu_ns"] and row["peak_bytes"] and row["expanded"] for row in rows))

    def test_the_hash_is_of_the_answer_as_solve_prints_it(self):
        (row,) = self.run_rows(self.write("b.txt", "2\n00\n00\n"), "--problem", "escape", "--solvers", "auto", "--repeat", 1)
        self.assertEqual((row["length"], row["answer_hash"]), ("0", "2d06800538d394c2"))  # XXH3-64 of no bytes.

    def test_the_rows_do_not_depend_on_jobs_or_on_the_path_or_layout_of_a_file(self):
        text = (CASES / "distance.in").read_text()
        one = self.run_rows(self.write("a/d.txt", text), "--problem", "distance", "--jobs", 1, out="one")
        other = self.run_rows(self.write("b 迷宫/d.txt", text.replace("\n", "\r\n").replace(" ", ",")), "--problem", "distance", "--jobs", 5, "--pin")
        self.assertEqual(lasting_part(one), lasting_part(other))

    def test_other_data_has_other_instance_names(self):
        first, second = self.write("a.txt", "1 1\n0\n1 2\n00\n"), self.write("b.txt", "1 1\n0\n1 2\n01\n")
        rows = self.run_rows(first, second, "--problem", "route", "--solvers", "bfs", "--repeat", 1)
        self.assertEqual(len({row["instance"] for row in rows}), 4)

    def test_generate_makes_a_row_s_instance_again(self):
        suite = self.suite(families=["perfect:algorithm=wilson", "random:unsolvable=0.5"], sizes=["9x21"], count=3, extra="seed = 70")
        for row in self.run_rows(suite, "--solvers", "bfs", "--repeat", 1):
            options = ["--family", row["family"], "--params", row["params"], "--density", row["density"], "--seed", row["seed"]]
            self.gridbench("generate", "route", *options, "--size", f"{row['rows']}x{row['cols']}", "-o", "again.txt")
            (again,) = self.run_rows("again.txt", "--solvers", "bfs", "--repeat", 1, out=row["instance"])
            self.assertEqual(lasting_part([again], {"instance", "dataset"}), lasting_part([row], {"instance", "dataset"}))

    def test_an_edited_grid_loses_its_recipe(self):
        label = self.gridbench("generate", "route", "--family", "random", "--size", 2, "--density", 0).stdout.splitlines()[0]
        (row,) = self.run_rows(self.write("g.txt", f"{label}\n2 2\n01\n00\n"), "--solvers", "bfs", "--repeat", 1)
        self.assertEqual((row["family"], row["seed"]), ("", ""))

    def test_a_pipe_is_an_input(self):
        rows = self.run_rows("-", "--problem", "route", "--solvers", "bfs", "--repeat", 1, stdin="1 3\n000\n")
        self.assertEqual([row["length"] for row in rows], ["2"])


class Solvers(CommandTest):
    def solvers_by_problem(self, *arguments):
        solvers = collections.defaultdict(set)
        for row in self.run_rows(*arguments, "--repeat", 1, out=f"out{len(arguments)}"):
            solvers[row["problem"]].add(row["solver"])
        return solvers

    def test_by_default_every_exact_solver_runs_and_a_name_goes_to_the_problems_that_have_it(self):
        suite = self.suite(problem=["route", "escape"], sizes=[6], count=2)
        default = self.solvers_by_problem(suite)
        self.assertLessEqual({"bfs", "bidirectional", "astar", "bitset", "sweep", "auto"}, default["route"])
        self.assertLessEqual({"idastar", "bitset-bfs", "idastar-pairs", "auto"}, default["escape"])
        self.assertNotIn("beam", default["escape"])
        self.assertEqual(self.solvers_by_problem(suite, "--solvers", "bfs,auto"), {"route": {"bfs", "auto"}, "escape": {"auto"}})

    def test_a_suite_s_solver_must_be_for_one_of_its_problems(self):
        solvers = 'solvers = ["bfs", "idastar"]'
        self.assertIn("idastar", self.gridbench("run", self.suite(extra=solvers), expect=2).stderr)
        rows = self.run_rows(self.suite(problem=["route", "escape"], sizes=[5], extra=solvers), "--problem", "route")
        self.assertEqual({row["solver"] for row in rows}, {"bfs"})

    def test_a_suite_compares_two_settings_of_one_solver(self):
        suite = self.suite(problem="escape", sizes=[10], extra='solvers = ["auto", "beam:width=1", "beam:width=64"]')
        rows = self.run_rows(suite, "--repeat", 1)
        optimum = {row["instance"]: int(row["length"]) for row in rows if row["solver"] == "auto"}
        beams = [row for row in rows if row["solver"] != "auto"]
        self.assertEqual({row["solver"] for row in beams}, {"beam:width=1", "beam:width=64"})
        for row in beams:
            self.assertEqual((row["status"], int(row["excess"])), ("ok", int(row["length"]) - optimum[row["instance"]]))
            self.assertLessEqual(int(row["lower_bound"]), optimum[row["instance"]])

    def test_rows_say_how_many_threads_a_solver_had(self):
        rows = self.run_rows(self.suite(problem="escape", sizes=[7]), "--solvers", "auto,idastar", "--jobs", 2, "--solver-threads", 2)
        self.assertEqual({(row["solver"], row["threads"], row["jobs"]) for row in rows}, {("auto", "2", "1"), ("idastar", "1", "1")})

    def test_limits_are_results_and_end_the_repeats(self):
        solvers = "dfs,misbehave:how=spin:rows=300,misbehave:how=hog:rows=300"
        suite = self.suite(problem="distance", sizes=[300], count=1)
        rows = self.run_rows(suite, "--solvers", solvers, "--timeout", 0.5, "--memory", 8, program=PLANTED)
        self.assertEqual([row["status"] for row in rows], ["unsupported", "timeout", "memory"])
        self.assertEqual({row[column] for row in rows for column in ("length", "answer_hash", "checked")}, {""})
        self.assertEqual(sorted((self.folder / "calls.txt").read_text().split()), ["hog", "spin"])

    def test_an_answer_that_comes_too_late_is_a_timeout(self):
        rows = self.run_rows(self.suite(sizes=[17], count=1), "--solvers", "misbehave:how=dawdle", "--timeout", 0.005, program=PLANTED)
        self.assertEqual([row["status"] for row in rows], ["timeout"])

    def test_a_solver_s_own_parallel_loop_gets_one_thread_and_no_other_instance(self):
        rows = self.run_rows(self.suite(count=60), "--solvers", "nests", "--jobs", 8, "--repeat", 1, program=PLANTED)
        self.assertEqual({row["status"] for row in rows}, {"ok"})

    def test_each_solver_takes_each_place_in_the_order_equally_often(self):
        externals = [f"--external={name}=echo {name} >> order.txt; echo 0" for name in "abc"]
        self.run_rows(self.write("m.txt", "1 1\n0\n"), "--problem", "route", *externals, "--repeat", 6, "--jobs", 1)
        order = "".join((self.folder / "order.txt").read_text().split())
        self.assertEqual(sorted(order[at : at + 3] for at in range(0, 18, 3)), ["abc", "acb", "bac", "bca", "cab", "cba"])

    def test_pinning_stays_within_the_affinity(self):
        cpu = max(os.sched_getaffinity(0))
        external = "--external=where=grep Cpus_allowed_list /proc/self/status > cpus.txt; echo 0"
        arguments = (self.write("m.txt", "1 1\n0\n"), "--problem", "route", external, "--pin")
        self.run_rows(*arguments)
        self.assertRegex((self.folder / "cpus.txt").read_text(), r":\s+\d+\n")
        rows = self.run_rows(*arguments, out="narrow", preexec_fn=lambda: os.sched_setaffinity(0, {cpu}))
        self.assertEqual(((self.folder / "cpus.txt").read_text().split()[1], rows[0]["jobs"]), (str(cpu), "1"))


class Folder(CommandTest):
    def test_it_holds_the_promised_files(self):
        targets = re.search(r"Vector targets\n  (.*);", self.gridbench("list").stdout)[1].split(", ")
        self.run_rows(self.suite(count=30), "--solvers", "bfs,auto", "--jobs", 2, "--vector-target", targets[-1])
        manifest = self.manifest()
        self.assertEqual((manifest["format_version"], manifest["finished"], manifest["instances"]), (1, True, 30))
        self.assertEqual(manifest["hosts"][0]["vector_target"], targets[-1])
        self.assertIn("--solvers bfs,auto", manifest["command"])
        self.assertRegex(manifest["inputs"][0]["hash"], "^[0-9a-f]{16}$")
        self.assertEqual({record["solver"] for record in manifest["distortions"]}, {"bfs", "auto"})
        self.assertEqual({row["solver"] for row in read_csv(self.folder / "out/summary.csv")} & {"bfs", "auto"}, {"bfs", "auto"})
        self.assertTrue((self.folder / "out/report.html").exists())
        self.assertEqual(len(list(self.folder.glob("out/slowest/*.in"))), 3)

    def test_earlier_results_are_never_written_over(self):
        self.run_rows(self.suite(), "--solvers", "bfs")
        before = (self.folder / "out/runs.csv").read_bytes()
        self.assertIn("holds earlier results", self.gridbench("run", "suite.toml", "--out", "out", expect=2).stderr)
        self.assertEqual((self.folder / "out/runs.csv").read_bytes(), before)
        for _ in range(2):
            self.gridbench("run", "suite.toml", "--solvers", "bfs")
        self.assertEqual(len(list(self.folder.glob("results/*/runs.csv"))), 2)

    def test_a_fault_late_in_an_input_is_found_before_any_work(self):
        self.gridbench("run", self.write("m.txt", "1 1\n0\n" * 500 + "1 1\nx\n"), "--problem", "route", "--out", "out", expect=2)
        self.assertFalse((self.folder / "out").exists())

    def test_a_terminal_gets_a_progress_line_and_a_log_does_not(self):
        ours, theirs = pty.openpty()
        subprocess.run([GRIDBENCH, "run", self.suite(), "--solvers", "bfs"], cwd=self.folder, stdout=subprocess.DEVNULL, stderr=theirs)
        self.assertRegex(os.read(ours, 4096).decode(), r"\r\x1b\[K\d of 6 instances, about .* left")
        os.close(ours)
        os.close(theirs)
        self.assertNotRegex(self.gridbench("run", "suite.toml", "--solvers", "bfs").stderr, "[\r\x1b]")
