"""Who is wrong: planted faults in `run`, and files of answers in `check`."""

from support import CASES, PLANTED, SANITIZED, CommandTest

OPEN_MAZE = "3 3\n000\n000\n000\n"
BARRED_MAZE = "3 3\n000\n110\n000\n"
OPEN_BOARD = "4\n0000\n0000\n0000\n0000\n"


class PlantedFaults(CommandTest):
    def test_a_fault_is_caught_even_when_most_solvers_share_it(self):
        ring = "5\n1 1 1 1 1\n1 0 1 0 1\n1 0 1 0 1\n1 1 0 0 1\n1 1 1 1 1\n"
        for problem, case, solver, reason in [
            ("route", BARRED_MAZE, "through-walls", "move 1 enters a wall"),
            ("route", OPEN_MAZE, "longer", "it takes 6 moves, but 4 are enough"),
            ("route", OPEN_MAZE, "other-ties", "shortest, but DDRR is smaller; --any-shortest accepts any tie-break"),
            ("route", OPEN_MAZE, "gives-up", "it says that there is no path, but one has 4 moves"),
            ("distance", ring, "through-walls", "it gives the length 4, but there is no path"),
            ("distance", OPEN_BOARD, "longer", "it takes 4 moves, but 2 are enough"),
            ("escape", "3\n101\n101\n111\n", "through-walls", "after the last command someone is still inside, at row 1, column 1"),
            ("escape", "3\n111\n101\n111\n", "through-walls", "it gives commands, but a free cell is walled in"),
            ("escape", OPEN_BOARD, "longer", "it takes 3 moves, but 2 are enough"),
            ("escape", OPEN_BOARD, "other-ties", "shortest, but a smaller answer has east in place of south as move 1; --any-shortest accepts any tie-break"),
            ("escape", OPEN_BOARD, "gives-up", "it says impossible, but every free cell has a way out"),
            ("escape", OPEN_BOARD, "overclaims", "it claims that 3 moves are needed, but 2 are enough"),
        ]:
            with self.subTest(problem=problem, solver=solver):
                out = f"{problem}-{solver}-{len(reason)}"
                options = ("--problem", problem, "--solvers", f"{solver},{solver},{solver},auto")
                rows = self.run_rows(self.write("case.txt", case), *options, out=out, program=PLANTED, expect=1)
                self.assertEqual([(row["status"], row["reason"]) for row in rows], [("wrong", reason)] * 3 + [("ok", "")] * 3)
                reproducer = next(self.folder.glob(f"{out}/failures/*.in"))
                self.run_rows(reproducer, *options, out=out + "-again", program=PLANTED, expect=1)
                self.assertEqual(reproducer.with_suffix(".expected").read_text(), self.gridbench("solve", problem, reproducer).stdout)

    def test_a_maze_fault_needs_no_right_solver_beside_it(self):
        rows = self.run_rows(self.write("m.txt", OPEN_MAZE), "--problem", "route", "--solvers", "other-ties", program=PLANTED, expect=1)
        self.assertEqual([row["status"] for row in rows], ["wrong"])

    def test_every_solve_is_judged_and_not_only_the_first(self):
        rows = self.run_rows(self.write("m.txt", OPEN_MAZE), "--problem", "route", "--solvers", "fickle", program=PLANTED, expect=1)
        self.assertEqual(rows[-1]["status"], "wrong")

    def test_a_failure_on_a_scenario_is_kept_as_a_scenario(self):
        self.write("m.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")
        self.write("m.scen", "version 1\n0 m.map 3 2 2 0 0 0 4\n")
        options = ("--problem", "route", "--solvers", "through-walls")
        self.run_rows("m.scen", *options, program=PLANTED, expect=1)
        (reproducer,) = self.folder.glob("out/failures/*.scen")
        self.assertEqual(self.gridbench("solve", "route", reproducer).stdout, "4\nDLLU\n")

    def test_failures_are_bounded(self):
        rows = self.run_rows(self.suite(count=40), "--solvers", "gives-up", program=PLANTED, expect=1)
        self.assertEqual((len(rows), len(list(self.folder.glob("out/failures/*.in")))), (40, 10))

    def test_an_exception_is_a_crash_and_the_run_goes_on(self):
        rows = self.run_rows(self.suite(sizes=[17, 18], count=1), "--solvers", "misbehave", "--repeat", 1, program=PLANTED, expect=1)
        self.assertEqual({row["rows"]: row["status"] for row in rows}, {"17": "crash", "18": "ok"})

    def test_an_inexact_solver_may_be_longer(self):
        rows = self.run_rows(self.write("m.txt", OPEN_MAZE), "--problem", "route", "--solvers", "roughly", "--repeat", 1, program=PLANTED)
        self.assertEqual([(row["status"], row["checked"], row["excess"]) for row in rows], [("ok", "replay", "2")])

    def test_checked_says_no_more_than_is_known(self):
        for case, solvers, checked in [
            (OPEN_BOARD, "auto", "replay"),
            (OPEN_BOARD, "auto,auto", "replay"),
            (OPEN_BOARD, "auto,auto:pairs=on", "replay"),
            (OPEN_BOARD, "idastar", "agreement"),
            (OPEN_BOARD, "greedy", "agreement"),
            (OPEN_BOARD, "idastar,bitset-bfs", "agreement"),
            (OPEN_BOARD, "auto,idastar-triples", "replay"),
            ("3\n111\n101\n111\n", "idastar", "proof"),
        ]:
            rows = self.run_rows(self.write("b.txt", case), "--problem", "escape", "--solvers", solvers, out=solvers + checked)
            self.assertEqual({row["checked"] for row in rows}, {checked})


class Check(CommandTest):
    def verdicts(self, problem, cases, answers, *options, expect=1):
        result = self.gridbench("check", problem, self.write("in.txt", cases), self.write("out.txt", answers), *options, expect=expect)
        return [line.split(": ", 1)[1] for line in result.stdout.splitlines()[:-1]]

    def test_the_known_answers_pass_with_any_line_ends(self):
        for problem, name in [("route", "route"), ("distance", "distance"), ("escape", "escape-small"), ("escape", "escape-8")]:
            answers = (CASES / f"{name}.out").read_text()
            for text in (answers, answers.replace("\n", "  \r\n").rstrip()):
                result = self.gridbench("check", problem, CASES / f"{name}.in", "-", stdin=text)
                self.assertRegex(result.stdout, r"\n(\d+) of \1 cases ok\n$")

    def test_each_case_gets_its_own_verdict(self):
        answers = "4\nDDRR\n4\nRRDD\n4\n4\nDDRR\nDD\n3\nDDRR\n4\nddrr\n3\nDDR\n4\nUDRR\n"
        self.assertEqual(
            self.verdicts("route", OPEN_MAZE * 9, answers),
            [
                "ok: proven by the verifier",
                "wrong: shortest, but DDRR is smaller; --any-shortest accepts any tie-break",
                "wrong: expected a path after the length, but found nothing",
                'wrong: there is an extra token after the answer: "DD"',
                "wrong: the length is given as 3, but the path has 4 moves",
                'wrong: move 1 is "d", which is not a move',
                "wrong: the path ends at row 2, column 1, not at the goal",
                "wrong: move 1 leaves the grid",
                "wrong: expected a length or -1, but found nothing",
            ],
        )

    def test_text_after_the_last_answer_is_wrong(self):
        self.assertIn("extra text", self.verdicts("distance", OPEN_BOARD, "2\n2\n")[-1])

    def test_a_misspelt_no_solution_spoils_only_its_own_case(self):
        verdicts = self.verdicts("distance", "3\n111\n111\n111\n" + OPEN_BOARD, "no Solution\n2\n")
        self.assertEqual([verdict[:2] for verdict in verdicts], ["wr", "ok"])

    def test_empty_escape_answers_are_worked_out_from_the_boards(self):
        boards = "1\n0\n" + OPEN_BOARD + "2\n00\n00\n" + OPEN_BOARD
        self.verdicts("escape", boards, "\neast\neast\n\n\neast\neast\n", expect=0)
        self.verdicts("escape", boards, "east\neast\n\neast\neast\n", expect=0)
        verdicts = self.verdicts("escape", boards, "west\n\neast\neast\n\n\neast\neast\n")
        self.assertEqual([verdict[:2] for verdict in verdicts], ["wr", "ok", "ok", "ok"])

    def test_an_option_accepts_any_shortest_answer_but_no_longer_one(self):
        self.verdicts("route", OPEN_MAZE, "4\nRDRD\n", "--any-shortest", expect=0)
        self.verdicts("escape", OPEN_BOARD, "west\nwest\n", "--any-shortest", expect=0)
        self.verdicts("escape", OPEN_BOARD, "north\nwest\nwest\n", "--any-shortest")

    def board_and_word(self, size, solver):
        board = self.gridbench("generate", "escape", "--family", "random", "--size", size).stdout
        return board, self.gridbench("solve", "escape", "--solver", solver, stdin=board).stdout

    def test_a_valid_answer_that_is_neither_confirmed_nor_beaten_exits_3(self):
        board, word = self.board_and_word(30, "beam")
        self.assertIn("valid but unproven", self.verdicts("escape", board, word, "--timeout", 1, expect=3)[0])
        self.verdicts("escape", board + OPEN_BOARD, word + "\nwest\n", "--timeout", 1, expect=1)

    def test_a_long_word_is_refuted_where_the_exact_solver_does_not_finish(self):
        board, word = self.board_and_word(30, "greedy")
        timeout = ("--timeout", 10 if SANITIZED else 1)
        self.assertRegex(self.verdicts("escape", board, word, *timeout)[0], "^wrong: .*moves")
        (row,) = self.run_rows("in.txt", "--problem", "escape", "--external", "long=cat out.txt", "--repeat", 1, *timeout, expect=1)
        self.assertEqual(row["status"], "wrong")
