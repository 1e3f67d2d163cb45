"""`solve`, `generate`, `list`, and the command line itself."""

import os
import pty
import re
import subprocess

from support import CASES, GRIDBENCH, PLANTED, CommandTest

COMMANDS = "list solve generate run check stress hunt show report compare merge".split()


class Solve(CommandTest):
    def test_it_prints_the_known_answers_on_any_number_of_threads(self):
        for problem, name in [("route", "route"), ("distance", "distance"), ("escape", "escape-small"), ("escape", "escape-8")]:
            for jobs in (1, 4):
                with self.subTest(name, jobs=jobs):
                    result = self.gridbench("solve", problem, CASES / f"{name}.in", "--jobs", jobs)
                    self.assertEqual(result.stdout, (CASES / f"{name}.out").read_text())
                    self.assertEqual(result.stderr, "")

    def test_it_reads_standard_input(self):
        self.assertEqual(self.gridbench("solve", "route", stdin="2 2\n00\n00\n1 1\n0\n1 2\n01\n").stdout, "2\nDR\n0\n\n-1\n")

    def test_every_large_board_has_all_the_threads_whatever_came_before_it(self):
        sides = [13, 5, 14, 13] * 20
        boards = "".join(f"{side}\n{'1' * side}\n1{'0' * (side - 1)}\n" + f"{'1' * side}\n" * (side - 2) for side in sides)
        options = {"stdin": boards, "program": PLANTED, "env": {**os.environ, "GRIDBENCH_IN_PROCESS": "1"}}
        answers = self.gridbench("solve", "escape", "--solver", "gathers", "--jobs", 2, **options).stdout
        self.assertEqual(answers.split(), ["east"] * sum(side - 2 for side in sides))

    def test_many_batches_keep_their_order(self):
        sides = [1 + index * 7 % 90 for index in range(600)]
        text = "".join(f"{side} {side}\n" + ("0" * side + "\n") * side for side in sides)
        lengths = self.gridbench("solve", "route", "--jobs", 8, stdin=text).stdout.split("\n")[:-1:2]
        self.assertEqual(lengths, [str(2 * side - 2) for side in sides])

    def test_large_and_small_boards_keep_their_order(self):
        boards = ["3\n111\n100\n111\n", "14\n" + ("0" * 14 + "\n") * 14, "3\n101\n101\n111\n"]
        self.assertEqual(self.gridbench("solve", "escape", "--jobs", 2, stdin="".join(boards)).stdout, "east\n\n" + "east\n" * 12 + "\nnorth\n")

    def test_answers_before_bad_input_are_printed(self):
        result = self.gridbench("solve", "route", self.write("m.txt", "1 2\n00\n2 3\n000\n00\n"), expect=2)
        self.assertEqual(result.stdout, "1\nR\n")
        self.assertIn("m.txt:5: case 2 has rows of 3 cells, but this row has 2", result.stderr)

    def test_a_timeout_prints_the_earlier_answers_and_the_bounds_but_no_unproven_word(self):
        hard = self.gridbench("generate", "escape", "--family", "random", "--size", 60).stdout
        result = self.gridbench("solve", "escape", "--timeout", 0.5, stdin="3\n111\n100\n111\n" + hard + "3\n111\n100\n111\n", expect=3)
        self.assertEqual(result.stdout, "east\n")
        self.assertRegex(result.stderr, r"case 2: timeout .* at least \d+")

    def test_a_terminal_shows_the_bound_so_far(self):
        self.gridbench("generate", "escape", "--family", "random", "--size", 20, "-o", "b.txt")
        ours, theirs = pty.openpty()
        subprocess.run([GRIDBENCH, "solve", "escape", "b.txt", "--timeout", "0.3"], cwd=self.folder, stderr=theirs)
        self.assertRegex(os.read(ours, 4096).decode(), r"\x1b\[Kcase 1: the answer has at (least|most) \d+")
        os.close(ours)
        os.close(theirs)

    def test_an_unsupported_case_and_a_memory_overrun_exit_3(self):
        large = self.gridbench("generate", "distance", "--family", "random", "--size", 1500).stdout
        self.assertIn("unsupported", self.gridbench("solve", "distance", "--solver", "dfs", stdin=large, expect=3).stderr)
        self.assertIn("more than 1 MiB", self.gridbench("solve", "distance", "--solver", "bfs", "--memory", 1, stdin=large, expect=3).stderr)

    def test_an_inexact_answer_comes_with_its_lower_bound(self):
        board = self.gridbench("generate", "escape", "--family", "random", "--size", 12).stdout
        result = self.gridbench("solve", "escape", "--solver", "beam:width=8", stdin=board)
        moves, bound = map(int, re.search(r"(\d+) moves .* lower bound is (\d+)", result.stderr).groups())
        self.assertEqual(moves, len(result.stdout.split()))
        self.assertTrue(0 < bound <= len(self.gridbench("solve", "escape", stdin=board).stdout.split()) <= moves)

    def test_a_solver_that_crashes_is_a_finding(self):
        result = self.gridbench("solve", "route", "--solver", "misbehave:rows=1", stdin="1 1\n0\n", program=PLANTED, expect=1)
        self.assertIn("planted", result.stderr)
        result = self.gridbench("solve", "route", "--solver", "misbehave:rows=1:how=segfault", stdin="1 1\n0\n", program=PLANTED, expect=1)
        self.assertIn("a segmentation fault on instance 1", result.stderr)

    def test_a_full_disk_exits_3(self):
        with open("/dev/full", "w") as full:
            result = subprocess.run([GRIDBENCH, "solve", "route", CASES / "route.in"], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(result.returncode, 3)
        self.assertIn(b"No space left", result.stderr)


class Generate(CommandTest):
    def generate(self, *arguments, **options):
        return self.gridbench("generate", *arguments, **options).stdout

    def test_an_instance_depends_on_its_own_seed_alone(self):
        three = self.generate("route", "--family", "caves", "--size", "9x14", "--seed", 5, "--count", 3)
        seeds = [word.removeprefix("seed=") for word in three.split() if word.startswith("seed=")]
        self.assertEqual(three, "".join(self.generate("route", "--family", "caves", "--size", "9x14", "--seed", seed) for seed in seeds))

    def test_plain_leaves_out_only_the_comments(self):
        arguments = ("distance", "--family", "rooms", "--size", 10, "--count", 2)
        labelled = self.generate(*arguments).splitlines()
        self.assertRegex(labelled[0], "^# gridbench format=1 problem=distance family=rooms ")
        self.assertEqual(self.generate(*arguments, "--plain").splitlines(), [line for line in labelled if line[0] != "#"])

    def test_a_file_for_another_problem_is_refused(self):
        text = self.generate("escape", "--family", "random", "--size", 5)
        self.assertIn("this file is for escape, not for distance", self.gridbench("solve", "distance", stdin=text, expect=2).stderr)

    def test_a_refused_command_leaves_the_file_as_it_was(self):
        self.write("keep.txt", "precious")
        self.generate("route", "--family", "nonesuch", "--size", 5, "-o", "keep.txt", expect=2)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["precious"])

    def test_a_file_that_cannot_be_written_exits_3(self):
        self.generate("route", "--family", "random", "--size", 5, "-o", "no/such/folder.txt", expect=3)


class Usage(CommandTest):
    def test_list_names_every_problem_solver_and_family(self):
        names = {line.split()[0] for line in self.gridbench("list").stdout.splitlines() if re.match(r"  \S", line)}
        wanted = """route distance escape bfs bidirectional astar bitset sweep auto dfs jps idastar bitset-bfs idastar-pairs
                    beam random perfect braided rooms caves spiral quick"""
        self.assertEqual(set(wanted.split()) - names, set())

    def test_every_command_has_examples_in_its_help(self):
        for command in COMMANDS:
            self.assertRegex(self.gridbench(command, "--help").stdout, rf"(?s)Examples:.*gridbench {command}")

    def test_a_slip_of_the_pen_gets_a_pointer(self):
        self.assertEqual(self.gridbench("help", "run").stdout, self.gridbench("run", "--help").stdout)
        for words, pointer in [
            ("sovle route", 'unknown command "sovle"; the commands are list, solve'),
            ("solve route - --solvers bfs", "not expected: --solvers bfs"),
            ("solve route --solver jps", "it is for another problem"),
            ("generate escape --family caves --size 5", "it is for another problem"),
            ("run densty", "nor a bundled suite (costs, density"),
            ("run route", "--problem"),
            ("solve route", "does this line count the cases?"),
        ]:
            self.assertIn(pointer, self.gridbench(*words.split(), stdin="1\n1 1\n0\n", expect=2).stderr)

    def test_version(self):
        self.assertRegex(self.gridbench("--version").stdout, r"^gridbench \d+\.\d+\.\d+\n$")

    def test_bad_usage_exits_2_and_names_the_cause(self):
        for arguments, cause in [
            ("", "name a command"),
            ("frobnicate", "frobnicate"),
            ("solve maze", 'unknown problem "maze"'),
            ("solve route missing.txt", "missing.txt: cannot be read"),
            ("solve route --solver dfs", 'unknown solver "dfs" for route'),
            ("solve escape --solver beam:wdith=3", 'no option "wdith"'),
            ("solve route --jobs 0", "--jobs must be"),
            ("solve route --timeout nan", "--timeout must be"),
            ("solve route --vector-target MMX", "this CPU has"),
            ("generate route --family random --size 5 --density 1.5", "--density must be"),
            ("generate route --family random --size 5 --seed -1", "--seed must be"),
            ("generate route --family random --size 99999x99999", "past the limit"),
            ("generate escape --family random --size 4x5", "square"),
            ("run quick --shard 2/2", "from 0 to 1"),
            ("run quick --solvers nonesuch", 'unknown solver "nonesuch"'),
            ("run quick --external ./a.out", "NAME=COMMAND"),
            ("run quick --external mine=cat", "--problem"),
            ("run quick --baseline nonesuch", "baseline"),
            ("run quick --jobs 1 --solver-threads 2", "caps all threads"),
            ("run quick quick", "the same instances"),
        ]:
            with self.subTest(arguments):
                result = self.gridbench(*arguments.split(), expect=2)
                self.assertIn(cause, result.stderr)
                self.assertEqual(result.stdout, "")
        self.assertEqual(list(self.folder.iterdir()), [])
