"""`run` on a folder of tests."""

from support import CommandTest, read_csv

# Each test is one row of free cells, so a program knows it by its length.
RIGHT = """read rows cols; echo $((cols - 1)); printf "%$((cols - 1))s\\n" '' | tr ' ' R"""


def row_of(cols):
    return f"1 {cols}\n{'0' * cols}\n"


def failing_on(cols, failure):
    return RIGHT.replace("; echo", f"; [ $cols = {cols} ] && {failure}; echo", 1)


class TestFolder(CommandTest):
    def judge(self, programs, *arguments, out="out", expect=0):
        flags = [f"--external={name}={command}" for name, command in programs.items()]
        self.run_rows("data", "--problem", "route", "--repeat", 1, *flags, *arguments, out=out, expect=expect)
        return self.verdicts(out)

    def verdicts(self, out="out"):
        return [tuple(row.values())[:5] for row in read_csv(self.folder / out / "verdicts.csv")]

    def test_each_program_gets_the_verdict_of_its_first_failure_in_the_tests_order(self):
        self.write("data/sample/1.in", row_of(2))
        self.write("data/secret/1.in", row_of(2))
        self.write("data/secret/2.IN", "\ufeff" + row_of(3).replace("\n", "\r\n"))
        self.write("data/secret/10.in", row_of(4) + row_of(5))
        self.write("data/secret/10.ans", "not read")
        self.write("data/secret/._2.in", b"\0\5")
        self.write("class/=broken.py", "(")
        programs = {"right": RIGHT, "twice": failing_on(3, "sleep 600") + "; [ $cols != 4 ]", "late": failing_on(5, "echo 9")}
        expected = [
            ("'=broken.py", "crash", "0", "5", "sample/1.in"),
            ("right", "ok", "5", "5", ""),
            ("twice", "timeout", "3", "5", "secret/2.IN"),
            ("late", "wrong", "4", "5", "secret/10.in:2"),
        ]
        self.assertEqual(self.judge(programs, "--solutions", "class", "--timeout", 1, expect=1), expected)
        for line in (r"=broken.py +0/5 +EEEEE +compile error\n", r"right +5/5 +\.{5} ", r"twice +3/5 +\.\.TC\. .* timeout on secret/2.IN", "3=secret/2.IN"):
            self.assertRegex(self.last_run.stdout, line)
        rows = read_csv(self.folder / "out" / "runs.csv")
        most = max(int(row["cpu_ns"]) for row in rows if row["solver"] == "right")
        self.assertEqual([row["max_cpu_ns"] for row in read_csv(self.folder / "out" / "verdicts.csv")][:2], ["", str(most)])
        self.assertIn("wrong on secret/10.in:2", (self.folder / "out" / "report.html").read_text())

        (self.folder / "out" / "verdicts.csv").unlink()
        self.gridbench("report", "out")
        self.assertEqual(self.verdicts(), expected)

    def test_shards_merge_into_the_same_verdicts(self):
        for cols in (2, 3, 4):
            self.write(f"data/{cols}.in", row_of(cols))
        for shard in (0, 1):
            self.judge({"mine": failing_on(3, "exit 1")}, "--shard", f"{shard}/2", out=f"shard{shard}", expect=shard)
        merged = self.gridbench("merge", "shard0", "shard1", "--out", "out", expect=1)
        self.assertEqual(self.verdicts(), [("mine", "crash", "2", "3", "3.in")])
        self.assertRegex(merged.stdout, r"2\.in +3\.in +4\.in.*\n +mine +2/3 +ok +crash +ok")

    def test_a_program_that_did_not_solve_every_test_wins_nothing(self):
        self.write("cases.txt", row_of(2) + row_of(3))
        arguments = ("cases.txt", "--problem", "route", "--repeat", 1, "--timeout", 1, "--external", f"quick={failing_on(3, 'sleep 600')}")
        self.run_rows(*arguments, out="alone")
        self.assertIn("There is no winner", " ".join(self.last_run.stdout.split()))
        self.run_rows(*arguments, "--external", f"steady=sleep 0.1; {RIGHT}")
        for out, winners in [("alone", set()), ("out", {"steady"})]:
            summary = read_csv(self.folder / out / "summary.csv")
            self.assertEqual({row["solver"] for row in summary if {"winner", "tie"} & {row["place"]}}, winners)

    def test_the_programs_of_one_test_use_all_jobs(self):
        self.write("data/1.in", row_of(2))
        meeting = "touch {}; until [ -e a -a -e b ]; do sleep 0.01; done; " + RIGHT
        verdicts = self.judge({name: meeting.format(name) for name in "ab"}, "--jobs", 2, "--timeout", 60)
        self.assertEqual([verdict[1] for verdict in verdicts], ["ok", "ok"])

    def test_a_linked_folder_s_tests_count_and_a_link_to_a_folder_above_does_not(self):
        self.write("data/1.in", row_of(2))
        self.write("more/2.in", row_of(3))
        (self.folder / "data/group").symlink_to("../more")
        (self.folder / "more/up").symlink_to("..")
        self.assertEqual(self.judge({"mine": failing_on(3, "exit 1")}, expect=1), [("mine", "crash", "1", "2", "group/2.in")])

    def test_a_bad_test_is_named_before_anything_runs(self):
        self.write("data/1.in", row_of(2))
        self.write("data/2.in", "1 3\n00\n")
        result = self.gridbench("run", "data", "--problem", "route", "--external", "mine=touch ran", expect=2)
        self.assertIn("data/2.in:2:", result.stderr)
        self.assertFalse((self.folder / "ran").exists())
