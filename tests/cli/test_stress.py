"""`stress` and `hunt`, with real programs."""

import re
import shutil
import subprocess

from support import ESCAPE_IN_PYTHON, MAZE_IN_PYTHON, PLANTED, PYTHON, ROOT, ROUTE_IN_CPP, CommandTest


class Stress(CommandTest):
    def failing_grid(self, problem, *options, **more):
        """The rows of the shrunk instance."""
        shutil.rmtree(self.folder / "found", ignore_errors=True)
        self.result = self.gridbench("stress", problem, *options, "--seconds", 120, "--out", "found", expect=1, **more)
        return [line.replace(" ", "") for line in (self.folder / "found/failure.in").read_text().splitlines()[1:]]

    def test_the_usual_faults_are_caught_and_shrunk(self):
        route_faults = [("tie-order", "smaller"), ("swapped", "wrong"), ("depth-first", "wrong"), ("no-minus-one", "there is no path")]
        faults = [("route", f"{program} {fault}", why, 25) for program in (ROUTE_IN_CPP, MAZE_IN_PYTHON + " route") for fault, why in route_faults]
        faults += [("distance", f"{MAZE_IN_PYTHON} distance no-minus-one", "there is no path", 16)]
        faults += [("escape", f"{ESCAPE_IN_PYTHON} greedy", "wrong", 36), ("escape", f"{ESCAPE_IN_PYTHON} tie-order", "smaller", 36)]
        for problem, command, why, most_cells in faults:
            with self.subTest(command):
                self.assertLessEqual(len("".join(self.failing_grid(problem, "--external", f"mine={command}", "--max-size", 8))), most_cells)
                self.assertIn(why, self.result.stdout.splitlines()[0])

    def test_an_edge_case_needs_each_move_that_leads_away_from_the_goal(self):
        for fault, size in (("never-up", "3x5"), ("never-left", "5x3")):
            with self.subTest(fault):
                self.failing_grid("route", "--external", f"mine={MAZE_IN_PYTHON} route {fault}")
                self.assertRegex(self.result.stdout, rf"Found on instance \d+ at {size},")

    def test_it_writes_both_answers_and_a_command_that_reproduces_the_failure(self):
        self.assertEqual(self.failing_grid("route", "--external", f"it's mine={ROUTE_IN_CPP} tie-order"), ["00", "00"])
        self.assertEqual((self.folder / "found/failure.expected").read_text(), "2\nDR\n")
        self.assertEqual((self.folder / "found/failure.actual").read_text(), "2\nRD\n")
        again = subprocess.run(self.result.stdout.splitlines()[-1], shell=True, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(again.returncode, 1)
        self.assertIn("it's mine is wrong", again.stderr)

    def test_that_command_says_once_how_to_run_a_source_file(self):
        self.write("mine.py", "print(7)")
        self.failing_grid("route", "--external", "mine=mine.py", "--run-with", f"python={PYTHON} {{source}}")
        self.assertEqual(self.result.stdout.splitlines()[-1].count("--run-with"), 1)

    def test_it_finds_a_queue_that_overflows_only_on_large_grids(self):
        grid = self.gridbench("stress", "route", "--external", f"mine={ROUTE_IN_CPP} small-queue", "--seconds", 20, "--out", "f", expect=1)
        self.assertIn("crash", grid.stdout)
        self.assertGreater((self.folder / "f/failure.in").read_text().count("0"), 100 * 100)

    def test_right_programs_and_the_built_in_solvers_pass(self):
        for problem, command in [("route", ROUTE_IN_CPP), ("distance", MAZE_IN_PYTHON + " distance"), ("escape", ESCAPE_IN_PYTHON)]:
            for options in (["--external", f"mine={command}", "--timeout", 20, "--max-size", 6], ["--no-guarantees", "--max-size", 7]):
                self.assertRegex(self.gridbench("stress", problem, *options, "--seconds", 0.7).stdout, r"^No failure in [1-9]")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_count_gives_the_same_instances_with_any_number_of_threads(self):
        for jobs in (1, 3):
            (self.folder / f"seen{jobs}").mkdir()
            program = f"mine=cat > seen{jobs}/$$; {ROUTE_IN_CPP} < seen{jobs}/$$"
            result = self.gridbench("stress", "route", "--external", program, "--count", 60, "--solvable", "--jobs", jobs)
            self.assertEqual(result.stdout, "No failure in 60 instances.\n")
        seen = [sorted(path.read_text() for path in self.folder.glob(f"seen{jobs}/*")) for jobs in (1, 3)]
        self.assertEqual((seen[0], len(seen[0])), (seen[1], 60))

    def test_a_slow_program_does_not_hold_up_the_others(self):
        programs = ["--external", f"slow=sleep 2; {ROUTE_IN_CPP}", "--external", f"quick={ROUTE_IN_CPP}", "--timeout", 60]
        self.write("found/failure.in", "1 1\n0\n")
        text = self.gridbench("stress", "route", *programs, "--seconds", 1.9, "--jobs", 2, "--out", "found").stdout
        most, slow = map(int, re.search(r"No failure in (\d+).*slow had time for only (\d+)", text, re.DOTALL).groups())
        self.assertGreater(most, slow)
        self.assertIn("The failure in found is from an earlier search", text)

    def test_it_keeps_the_judge_s_guarantees_unless_told_otherwise(self):
        grid = self.failing_grid("route", "--external", f"mine={ROUTE_IN_CPP}", "--no-guarantees")
        self.assertEqual(grid, ["1"])
        grid = self.failing_grid("distance", "--solvers", "longer", program=PLANTED)
        self.assertEqual(grid, ["1111", "1001", "1001", "1111"])

    def test_shrinking_keeps_the_kind_of_failure(self):
        # Wrong from 12 rows on. Below that it crashes, but only once it has been wrong.
        self.write("mine.sh", f"cat > $$.in; read rows cols < $$.in\n[ $rows -ge 12 ] && touch armed && echo what && exit\n[ -e armed ] && exit 1\n{ROUTE_IN_CPP} < $$.in")
        self.assertEqual(self.failing_grid("route", "--external", "mine=sh mine.sh", "--jobs", 1), ["0"] * 12)

    def test_a_limit_passed_on_a_large_grid_is_a_failure_where_the_reference_is_quick(self):
        self.write("mine.sh", f"cat > $$.in; read rows cols < $$.in\n[ $rows -ge 30 ] && sleep 600\n{ROUTE_IN_CPP} < $$.in")
        self.assertGreaterEqual(len(self.failing_grid("route", "--external", "mine=sh mine.sh", "--timeout", 1)), 30)
        self.assertIn("The reference is quick on this input", self.result.stdout)
        self.assertEqual(len(self.failing_grid("route", "--solvers", "misbehave:how=hog:rows=40", "--memory", 50, "--max-size", 40, program=PLANTED)), 40)
        self.assertIn("(memory)", self.result.stdout)

    def test_a_fault_on_solvable_grids_comes_before_one_that_needs_an_unsolvable_grid(self):
        self.write("both.sh", f"cat > $$.in; read rows cols < $$.in\n[ $rows -ge 20 ] && echo what\n{ROUTE_IN_CPP} no-minus-one < $$.in")
        self.assertEqual(self.failing_grid("route", "--external", "mine=sh both.sh"), ["0"] * 20)
        self.assertNotIn("unsolvable", self.result.stdout)
        only_unsolvable = ["--external", f"mine={ROUTE_IN_CPP} no-minus-one", "--max-size", 20]
        self.failing_grid("route", *only_unsolvable)
        self.assertIn("needs an unsolvable grid", self.result.stdout)
        self.assertIn("No failure", self.gridbench("stress", "route", *only_unsolvable, "--solvable", "--seconds", 1).stdout)

    def test_an_endless_loop_on_a_tiny_grid_is_a_failure(self):
        self.failing_grid("route", "--external", "mine=sleep 600", "--timeout", 0.2)
        self.assertIn("(timeout)", self.result.stdout)

    def test_a_built_in_solver_that_brings_the_process_down_is_shrunk(self):
        self.assertEqual(len(self.failing_grid("route", "--solvers", "misbehave:how=abort:rows=13", program=PLANTED)), 13)
        reproduce = self.result.stdout.splitlines()[-1]
        self.assertEqual(subprocess.run(reproduce, shell=True, cwd=self.folder, capture_output=True).returncode, 1)
        self.assertEqual((self.folder / "found/failure.in").read_text(), "13 1\n" + "0\n" * 13)

    def test_the_expected_answer_is_right_even_if_the_program_gave_none(self):
        for command in ("echo EAST", "exit 1", "sleep 600"):
            self.write("mine.sh", f"cat > $$.in; {ESCAPE_IN_PYTHON} < $$.in > $$.out; if [ -s $$.out ]; then {command}; fi")
            self.failing_grid("escape", "--external", "mine=sh mine.sh", "--timeout", 1 if "sleep" in command else 60)
            self.gridbench("check", "escape", "found/failure.in", "found/failure.expected")

    def test_it_says_how_many_instances_a_solver_does_not_support(self):
        result = self.gridbench("stress", "distance", "--solvers", "tiny", "--seconds", 0.1, program=PLANTED, expect=3)
        self.assertRegex(result.stdout, r"No failure in (\d+) instances.\ntiny does not support \1 of them")

    def test_the_command_that_reproduces_keeps_a_forced_vector_target(self):
        self.run_rows(self.suite(), "--solvers", "bfs")
        target = self.manifest()["hosts"][0]["vector_target"]
        self.failing_grid("route", "--solvers", "longer", "--vector-target", target, program=PLANTED)
        self.assertIn(f"--vector-target {target}", self.result.stdout.splitlines()[-1])


class Hunt(CommandTest):
    def length_of(self, problem, file):
        answer = self.gridbench("solve", problem, file).stdout.split()
        return len(answer) if problem == "escape" else int(answer[0])

    def test_it_finds_the_longest_answer_of_a_small_size(self):
        for problem, size, longest in [("route", "3x5", 10), ("distance", 7, 16), ("escape", 4, 3)]:
            result = self.gridbench("hunt", problem, "--size", size, "--seconds", 1, "-o", "best.txt")
            self.assertEqual(self.length_of(problem, "best.txt"), longest)
            self.assertIn(f"has length {longest}", result.stderr)

    def test_its_result_is_a_dataset_with_the_work_that_it_claims(self):
        result = self.gridbench("hunt", "route", "--size", 12, "--maximize", "expanded", "--solver", "astar", "--seconds", 0.5, "-o", "best.txt")
        (row,) = self.run_rows("best.txt", "--solvers", "astar", "--repeat", 1)
        self.assertIn(f"expands {row['expanded']} nodes", result.stderr)
        self.assertGreater(int(row["length"]), 0)

    def test_against_a_rival_it_finds_the_ratio_that_it_claims(self):
        result = self.gridbench("hunt", "route", "--size", 8, "--maximize", "expanded", "--solver", "bfs", "--against", "astar", "--seconds", 0.3, "-o", "best.txt")
        nodes = {row["solver"]: int(row["expanded"]) for row in self.run_rows("best.txt", "--solvers", "bfs,astar", "--repeat", 1)}
        self.assertIn(f"bfs has {nodes['bfs'] / nodes['astar']:.3g} times the nodes of astar", result.stderr)
        self.assertGreater(nodes["bfs"], 2 * nodes["astar"])

    def test_against_a_rival_it_goes_by_time_and_judges_both(self):
        result = self.gridbench("hunt", "route", "--size", 20, "--against", "bfs", "--seconds", 0.3)
        self.assertRegex(result.stderr, r"auto has [\d.]+ times the time of bfs")
        result = self.gridbench("hunt", "route", "--size", 5, "--against", "longer", program=PLANTED, expect=1)
        self.assertIn("longer fails here (wrong)", result.stderr)

    def test_a_rival_is_another_solver_that_takes_the_size(self):
        self.assertIn("another solver", self.gridbench("hunt", "route", "--size", 5, "--against", "auto", expect=2).stderr)
        self.assertIn("nobody", self.gridbench("hunt", "route", "--size", 5, "--against", "nobody", expect=2).stderr)
        self.assertIn("dfs takes at most", self.gridbench("hunt", "distance", "--size", 99, "--against", "dfs", expect=3).stderr)

    def test_it_stops_at_an_instance_that_times_an_external_program_out(self):
        result = self.gridbench("hunt", "route", "--size", 4, "--maximize", "time", "--external", "mine=sleep 600", "--timeout", 0.2, "--plain")
        self.assertIn("passes its time", result.stderr)
        self.assertRegex(result.stdout, r"^4 4\n([01]{4}\n){4}$")

    def test_it_starts_no_solve_once_its_time_is_up(self):
        result = self.gridbench("hunt", "route", "--size", 9, "--external", "mine=sleep 600", "--timeout", 0.2, "--seconds", 0.1, "--jobs", 1, expect=3)
        self.assertIn("none of 1 instances", result.stderr)

    def test_a_wrong_answer_is_a_finding(self):
        result = self.gridbench("hunt", "route", "--size", 5, "--solver", "longer", program=PLANTED, expect=1)
        self.assertIn("longer fails here (wrong)", result.stderr)

    def test_the_record_boards_have_the_lengths_that_they_state(self):
        records = ROOT / "datasets" / "escape-records.txt"
        stated = [int(length) for length in re.findall(r"has length (\d+)", records.read_text())]
        words = self.gridbench("solve", "escape", records).stdout.split("\n\n")
        self.assertEqual([len(word.split()) for word in words], stated)
        self.assertEqual(len(stated), 6)
        result = self.gridbench("hunt", "escape", "--size", 7, "--from", records, "--seconds", 0.1)
        self.assertGreaterEqual(int(re.search(r"has length (\d+)", result.stderr)[1]), stated[2])
