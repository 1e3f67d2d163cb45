"""What only a long run meets: inputs that change, kills at any moment, and Ctrl-C in the middle of slow work."""

import os
import signal
import subprocess
from pathlib import Path

from support import CommandTest, read_csv, wait_until

ONE_AT_A_TIME = ("--problem", "route", "--repeat", 1, "--jobs", 1, "--resume")


def cpu_seconds_of(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class ChangedInputs(CommandTest):
    def test_a_file_that_is_rewritten_stops_the_run_until_it_is_put_back(self):
        blocked = "1 60000\n1" + "0" * 59999 + "\n"
        self.write("cases.txt", blocked * 8)
        self.write("other.txt", blocked.replace("\n10", "\n11") * 8)
        arguments = ("cases.txt", "--external", "mine=[ -e kept.txt ] || { cp cases.txt kept.txt; cat other.txt > cases.txt; }; echo -1", *ONE_AT_A_TIME)
        self.assertLessEqual(len(self.run_rows(*arguments, expect=2)), 2)
        self.assertIn("cases.txt: this file has changed since the run began", self.last_run.stderr)
        self.write("cases.txt", blocked * 8)
        self.assertEqual(len(self.run_rows(*arguments)), 8)

    def test_a_later_file_or_map_that_is_rewritten_is_not_used(self):
        square = "type octile\nheight 2\nwidth 2\nmap\n@.\n..\n"
        self.write("first.txt", "1 1\n1\n" * 4)
        for name, later, change, cause in [
            ("map", "a.scen", "sed -i s/@/./ a.map", "its map a.map has changed"),
            ("scenario", "a.scen", "sed -i s/1.1.0$/0\\ 1\\ 0/ a.scen", "has changed"),
            ("gone", "b.txt", "rm -f b.txt", "b.txt: this file has changed"),
        ]:
            self.write("a.map", square)
            self.write("a.scen", "version 1\n0 a.map 2 2 0 0 1 1 0\n")
            self.write("b.txt", "1 2\n10\n")
            rows = self.run_rows("first.txt", later, "--external", f"mine={change}; echo -1", *ONE_AT_A_TIME, out=name, expect=2)
            self.assertEqual({row["dataset"] for row in rows}, {"first.txt"})
            self.assertIn(cause, self.last_run.stderr)


class Kills(CommandTest):
    def test_the_slowest_instances_outlive_a_kill(self):
        cases = self.write("m.txt", "".join(f"1 {side}\n{'1' * side}\n" for side in range(1, 9)))
        self.write("solver.sh", "read -r _ side\n[ $side = 1 ] && sleep 1\nwhile [ $side = 8 ] && [ ! -e go ]; do sleep 0.05; done\necho -1\n")
        arguments = (cases, "--external", "mine=sh solver.sh", *ONE_AT_A_TIME)
        process = self.start("run", *arguments, "--out", "out")
        wait_until(lambda: self.rows_so_far() >= 2, "the slow instance is done")
        process.kill()
        process.wait()
        self.write("go", "")
        slowest = max(self.run_rows(*arguments), key=lambda row: int(row["wall_ns"]))
        self.assertEqual(len(list(self.folder.glob("out/slowest/*.json"))), 3)
        self.assertEqual(len(list(self.folder.glob(f"out/slowest/*-{slowest['instance']}-*.json"))), 1)

    def test_the_same_merge_finishes_one_that_was_killed_and_leaves_no_draft(self):
        for index in range(2):
            self.run_rows(self.suite(), "--external", "mine=echo what", "--shard", f"{index}/2", out=str(index), expect=1)
        command = ("merge", "0", "1", "--out", "all")
        self.gridbench(*command, expect=1)
        whole = sorted(self.folder.glob("all/**/*"))
        rows = read_csv(self.folder / "all/runs.csv")
        # Each is what a kill at some step leaves missing.
        for missing in ([], ["report.html"], ["report.html", "summary.md", "summary.tex", "summary.csv", "runs.csv"]):
            for name in missing:
                (self.folder / "all" / name).unlink()
            self.write("all/.runs.csv.4242.draft", "rows")
            self.gridbench(*command, expect=1)
            self.assertEqual((sorted(self.folder.glob("all/**/*")), read_csv(self.folder / "all/runs.csv")), (whole, rows))

    def test_a_missing_tool_is_a_crash_after_an_interruption_too(self):
        cases = self.write("m.txt", "1 1\n1\n1 2\n11\n1 3\n111\n")
        arguments = (cases, "--external", "mine=read -r _ side; [ $side = 1 ] && echo -1 || no-such-tool", *ONE_AT_A_TIME)
        self.run_rows(*arguments, expect=1)
        file = self.folder / "out/runs.csv"
        file.write_bytes(b"".join(file.read_bytes().splitlines(keepends=True)[:2]))
        self.assertEqual([row["status"] for row in self.run_rows(*arguments, expect=1)], ["ok", "crash", "crash"])

    def test_a_script_that_lacks_a_tool_on_the_first_case_has_still_started(self):
        self.write("solve.sh", "read -r _ side\n[ $side = 2 ] && echo -1 || no-such-tool\n")
        for shell in ("sh", "bash"):
            rows = self.run_rows(self.write("m.txt", "1 1\n1\n1 2\n11\n"), "--external", f"mine={shell} solve.sh", *ONE_AT_A_TIME, out=shell, expect=1)
            self.assertEqual([(row["status"], "no-such-tool" in row["reason"]) for row in rows], [("crash", True), ("ok", False)])


class CtrlC(CommandTest):
    def test_a_grid_that_takes_long_to_draw_is_abandoned(self):
        family = "perfect:algorithm=kruskal"
        self.write("old.txt", "old")
        for command in (("generate", "route", "--family", family, "--size", 12000, "-o", "old.txt"), ("run", self.suite(families=[family], sizes=[12000], count=1), "--out", "out")):
            process = self.start(*command, stderr=subprocess.PIPE)
            self.addCleanup(process.stderr.close)
            wait_until(lambda: cpu_seconds_of(process) > 0.5 and (command[0] != "run" or (self.folder / "out/runs.csv").exists()), "it draws")
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(60), 3)
            self.assertIn(b"interrupted", process.stderr.read())
        # A run that had waited for the grid would have gone on to write its summary.
        self.assertEqual(sorted(path.name for path in self.folder.glob("**/*")), [".lock", "manifest.json", "old.txt", "out", "runs.csv", "suite.toml"])
        self.assertEqual((self.folder / "old.txt").read_text(), "old")
