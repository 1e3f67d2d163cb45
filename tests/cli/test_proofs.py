"""solve --proof, check --proof and run --prove."""

from support import CASES, ROOT, CommandTest, read_csv

RECORDS = ROOT / "datasets" / "escape-records.txt"
TWO_WAYS = "3\n101\n100\n111\n"  # East and north both do it.
WALLED_IN = "3\n111\n101\n111\n"
NOBODY = "3\n000\n010\n000\n"
CORNER = "4\n1101\n1001\n1011\n1111\n"


def corridor(side, rows):
    """A corridor that winds through so many rows from the top, with its exit at one end."""
    cells = [["1"] * side for _ in range(side)]
    for turn, row in enumerate(range(1, 2 * rows, 2)):
        cells[row][1:-1] = "0" * (side - 2)
        cells[row - 1][side - 2 if turn % 2 else 1] = "0"
    return f"{side}\n" + "".join("".join(row) + "\n" for row in cells)


class ProofTest(CommandTest):
    def prove(self, boards, *flags, expect=0):
        self.write("boards.txt", boards)
        result = self.gridbench("solve", "escape", "boards.txt", "--proof", "proof", *flags, expect=expect)
        self.write("answers.txt", result.stdout)
        return result

    def check(self, *flags, expect=0):
        arguments = ("check", "escape", "boards.txt", "answers.txt", "--proof", "proof", *flags)
        return self.gridbench(*arguments, expect=expect).stdout.splitlines()

    def hard_board(self, side):
        return self.gridbench("generate", "escape", "--family", "random", "--size", side, "--density", 0.3).stdout


class SolveAndCheck(ProofTest):
    def test_the_record_boards_are_proven_with_their_recorded_lengths(self):
        text = RECORDS.read_text()
        lengths = [len(answer.split()) for answer in self.prove(text).stdout.split("\n\n")]
        self.assertEqual(lengths, [int(line.split()[-1]) for line in text.splitlines() if "has length" in line])
        self.assertEqual(self.check()[-1], "6 of 6 cases ok")

    def test_many_boards_keep_their_order_on_any_number_of_threads(self):
        large = "".join((CASES / "escape-14.in").read_text().splitlines(keepends=True)[:15])
        boards = WALLED_IN + (CASES / "escape-small.in").read_text() + large + NOBODY + CORNER
        answers = self.gridbench("solve", "escape", stdin=boards).stdout
        for jobs in (1, 3):
            self.assertEqual(self.prove(boards, "--jobs", jobs).stdout, answers)
            self.assertEqual({line.split(": ", 1)[1] for line in self.check()[:-1]}, {"ok: shown by the proof"})

    def test_large_boards_are_proven_where_the_search_is_easy(self):
        self.prove(corridor(30, 3) + corridor(40, 19))
        self.assertEqual(self.check()[-1], "2 of 2 cases ok")

    def test_answers_are_judged_against_the_proof(self):
        self.prove(TWO_WAYS * 4)
        self.write("answers.txt", "east\n\nnorth\n\nwest\neast\n\nwest\n")
        lines = self.check(expect=1)
        self.assertIn("ok", lines[0])
        self.assertIn("a smaller answer has east in place of north", lines[1])
        self.assertIn("it takes 2 moves, but 1 are enough", lines[2])
        self.assertIn("still inside", lines[3])

    def test_a_bad_proof_fails_its_own_case_alone(self):
        self.prove(CORNER + WALLED_IN + NOBODY)
        proofs = (self.folder / "proof").read_text()
        for case, (right, wrong) in enumerate([("level 1", "level 7"), ("impossible", "E"), ("010", "000")]):
            self.write("proof", proofs.replace(right, wrong))
            self.assertEqual([line.split(": ")[1] for line in self.check(expect=1)[:-1]].index("not shown"), case)
            self.assertEqual(self.check(expect=1)[-1], "2 of 3 cases ok")

    def test_the_file_must_hold_the_proofs_and_nothing_else(self):
        self.prove(CORNER + NOBODY)
        proofs = (self.folder / "proof").read_bytes()
        first, second = (b"gridbench" + rest for rest in proofs.split(b"gridbench")[1:])
        for bad in (b"", proofs[:-1], first, second + first, proofs + first, proofs + b"\n", b"\0" * 100_000):
            self.write("proof", bad)
            self.check(expect=1)
        self.write("proof", b"\xef\xbb\xbf" + proofs.replace(b"\n", b"\r\n"))
        self.check()
        self.gridbench("check", "escape", "boards.txt", "answers.txt", "--proof", "-", stdin=proofs)

    def test_printed_answers_keep_their_proofs_when_a_later_board_times_out(self):
        self.prove(CORNER + self.hard_board(40), "--timeout", 0.5, expect=3)
        self.write("boards.txt", CORNER)
        self.check()

    def test_a_proof_that_does_not_fit_is_named_and_replaces_nothing(self):
        self.write("proof", "earlier")
        empty = "64\n" + ("0" * 64 + "\n") * 64
        result = self.prove(empty, "--memory", 16, expect=3)
        self.assertIn("it found the answer, but the proof needs more memory", result.stderr)
        self.assertEqual((self.folder / "proof").read_text(), "earlier")

    def test_bad_usage_is_refused(self):
        self.prove(CORNER)
        self.write("maze.txt", "1 1\n0\n")
        for words, message in [
            ("solve route maze.txt --proof p", "--proof is not for route"),
            ("check route maze.txt answers.txt --proof proof", "--proof is not for route"),
            ("solve escape boards.txt --proof p --solver beam", "writes no proof"),
            ("solve escape boards.txt --proof boards.txt", "would replace the input"),
            ("solve escape boards.txt --proof -", "a file of its own"),
            ("check escape boards.txt answers.txt --proof missing", "cannot be read"),
            ("check escape boards.txt answers.txt --proof proof --any-shortest", "excludes --any-shortest"),
            ("check escape boards.txt - --proof -", "only one of the three files"),
        ]:
            self.assertIn(message, self.gridbench(*words.split(), expect=2).stderr)
        full = self.gridbench("solve", "escape", "--proof", "/dev/full", stdin=corridor(30, 3), expect=3)
        self.assertIn("cannot be written", full.stderr)


class Run(ProofTest):
    def rows(self, boards, *flags, **options):
        return self.run_rows(self.write("boards.txt", boards), "--problem", "escape", "--repeat", 1, *flags, **options)

    def test_right_rows_are_proven_and_an_inexact_one_gets_its_excess(self):
        rows = self.rows(RECORDS.read_text() + WALLED_IN + NOBODY, "--solvers", "auto,greedy", "--prove")
        self.assertEqual({row["checked"] for row in rows if row["solver"] == "auto"}, {"proof"})
        self.assertEqual({row["checked"] for row in rows if row["excess"] not in ("", "0")}, {"replay"})
        self.assertTrue(self.manifest()["settings"]["prove"])
        self.assertNotIn("no proof", self.last_run.stderr)

    def test_a_lone_program_is_judged_against_the_proof(self):
        programs = ("--external", "east=echo east", "--external", "north=echo north")
        rows = self.rows(TWO_WAYS, *programs, "--prove", expect=1)
        self.assertEqual([(row["status"], row["checked"]) for row in rows], [("ok", "proof"), ("wrong", "")])
        rows = self.rows(TWO_WAYS, *programs, "--prove", "--any-shortest", out="any")
        self.assertEqual([row["checked"] for row in rows], ["proof", "proof"])

    def test_a_board_beyond_proof_is_only_replayed_with_a_warning(self):
        rows = self.rows(self.hard_board(40), "--solvers", "greedy", "--prove", "--timeout", 1)
        self.assertEqual([(row["status"], row["checked"]) for row in rows], [("ok", "replay")])
        self.assertIn("no proof for 1 instance", self.last_run.stderr)

    def test_proven_and_unproven_rows_are_never_mixed(self):
        boards = CORNER + TWO_WAYS
        self.rows(boards, "--solvers", "auto", "--shard", "0/2", "--prove", out="a")
        self.rows(boards, "--solvers", "auto", "--shard", "0/2", "--resume", out="a", expect=2)
        self.assertIn("the setting prove differs", self.last_run.stderr)
        self.rows(boards, "--solvers", "auto", "--shard", "1/2", out="plain")
        self.gridbench("merge", "a", "plain", "--out", "mixed", expect=2)
        self.rows(boards, "--solvers", "auto", "--shard", "1/2", "--prove", out="b")
        self.gridbench("merge", "a", "b", "--out", "whole")
        self.assertEqual([row["checked"] for row in read_csv(self.folder / "whole" / "runs.csv")], ["proof"] * 2)
