"""No file is replaced unless the user named that very file, and no input ever is."""

import os
import re
import signal
import subprocess
from pathlib import Path

from support import GRIDBENCH, CommandTest, wait_until

MAZE = "#####\n#S..#\n###.#\n#G..#\n#####\n"
OPEN = "2 2\n00\n00\n"
RANDOM = ("--family", "random", "--size", 8)
PROBLEM = 'format = 1\nname = "walls"\nreference = "reference"\nmax_size = 6\n[input]\nbefore = "{rows} {cols}"\n'


class Files(CommandTest):
    def files(self):
        paths = [path for path in self.folder.rglob("*") if path.is_file() and path.name != ".lock"]
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in paths}

    def refused(self, *arguments, **options):
        """The message of a command that exits 2 and changes no file."""
        before = self.files()
        result = self.gridbench(*arguments, expect=2, **options)
        self.assertEqual(self.files(), before)
        return result.stderr

    def own_problem(self, reference):
        self.write("reference", f"#!/bin/sh\n{reference}\n").chmod(0o755)
        return self.write("walls.toml", PROBLEM).name

    def test_a_map_beside_the_scenario_is_not_replaced(self):
        self.write("maze.txt", MAZE)
        for name in ("a.map", "a-3.map", "a.scen"):
            self.write(name, "mine")
        generate = ("generate", "octile", *RANDOM, "--queries", 2, "-o")
        self.assertIn("a.map", self.refused(*generate, "a.scen"))
        self.assertIn("a.map", self.refused(*generate, "a.map.scen"))
        self.assertIn("a-3.map", self.refused(*generate, "a.scen", "--count", 4))
        self.assertIn("a.map", self.refused("import", "maze.txt", "-o", "a.scen"))
        (self.folder / "link.map").symlink_to("nowhere")
        self.refused(*generate, "link.scen")

    def test_the_same_map_can_get_other_queries(self):
        for queries in (2, 5):
            self.gridbench("generate", "octile", *RANDOM, "--count", 2, "--queries", queries, "-o", "a.scen")
        self.assertEqual(len(self.gridbench("solve", "distance", "a.scen").stdout.split()), 10)
        self.assertEqual(set(self.files()), {"a.scen", "a-1.map", "a-2.map"})

    def test_an_interrupted_scenario_leaves_nothing(self):
        def has_written(process):
            return int(re.search(r"syscw: (\d+)", Path(f"/proc/{process.pid}/io").read_text())[1]) > 100

        for number in (signal.SIGINT, signal.SIGKILL):
            process = self.start("generate", "octile", *RANDOM, "--count", 10**9, "--queries", 1, "-o", "a.scen")
            wait_until(lambda process=process: has_written(process), "some maps are made")
            process.send_signal(number)
            self.assertEqual(process.wait(), 3 if number == signal.SIGINT else -number)
            self.assertEqual(list(self.folder.iterdir()), [])

    def test_text_is_not_written_under_another_format_s_name(self):
        self.write("board.txt", "3\n111\n100\n111\n")
        for name in ("x.npy", "x.NPY", "x.png", "x.csv", "x.json", "x.txt.gz", "x.map", "x.scen"):
            self.assertIn(name, self.refused("generate", "route", *RANDOM, "-o", name))
        self.refused("hunt", "route", "--size", 4, "-o", "x.npy")
        self.refused("solve", "escape", "board.txt", "--proof", "x.zip")
        for name in ("x", "x.in", "x.dat", "x.01"):
            self.gridbench("generate", "route", *RANDOM, "-o", name)

    def test_no_input_is_replaced_under_any_name(self):
        problem = self.own_problem("echo 1")
        self.write("cases", OPEN)
        self.write("board", "3\n111\n100\n111\n")
        self.write("mine.py", "print(-1)")
        self.write("grid", "type octile\nheight 1\nwidth 2\nmap\n..\n")
        self.write("a.scen", "version 1\n0\tgrid\t2\t1\t0\t0\t1\t0\t1\n")
        (self.folder / "link").symlink_to("cases")
        for arguments in (
            ("hunt", "route", "--size", 2, "--from", "cases", "-o", "./cases"),
            ("hunt", "route", "--size", 2, "--from", "cases", "-o", "link"),
            ("hunt", "route", "--size", 2, "--external", "mine=mine.py", "-o", "mine.py"),
            ("show", "route", "link", "-o", "cases"),
            ("show", "route", "a.scen", "-o", "grid"),
            ("solve", "escape", "board", "--proof", "board"),
            ("generate", problem, "--family", "random", "--size", 4, "-o", "reference"),
        ):
            with self.subTest(arguments):
                self.assertIn("would replace the input", self.refused(*arguments))
        with open(self.folder / "cases") as cases:
            shown = subprocess.run([GRIDBENCH, "show", "route", "-", "-o", "cases"], stdin=cases, cwd=self.folder, capture_output=True, check=False)
        self.assertEqual((shown.returncode, self.files()["cases"]), (2, OPEN.encode()))

    def test_stress_keeps_an_earlier_failure(self):
        def stress(answer):
            return self.gridbench("stress", "route", "--external", f"mine=echo {answer}", "--solvable", "--out", "found", expect=1).stdout

        stress("what")
        first = self.files()
        stress("what")
        self.assertEqual(self.files(), first)
        self.assertIn("run found/failure-2.in", stress("-1"))
        self.assertLess(first.items(), self.files().items())
        self.assertEqual(self.files()["found/failure-2.actual"], b"-1\n")

    def test_a_results_folder_takes_over_no_file_of_the_user_s(self):
        self.write("cases", OPEN)
        self.gridbench("run", "cases", "--problem", "route", "--solvers", "bfs", "--out", "shard")
        for name in ("manifest.json", "summary.md", "summary.tex", "summary.csv", "verdicts.csv", "report.html", "runs.csv"):
            with self.subTest(name):
                mine = self.write(f"out/{name}", "mine\n")
                self.refused("run", "cases", "--problem", "route", "--out", "out")
                self.refused("run", "cases", "--problem", "route", "--out", "out", "--resume")
                self.refused("merge", "shard", "--out", "out")
                mine.unlink()

    def test_the_input_that_a_reference_fails_on_is_kept_with_the_results(self):
        problem = self.own_problem("exit 1")
        self.write("case.in", "1 2\n.#\n")
        (self.folder / "tmp").mkdir()
        mine = ("--external", "mine=echo 1")
        for arguments, folder in (
            (("run", "case.in", "--problem", problem, *mine, "--out", "out"), "out"),
            (("stress", problem, *mine, "--out", "found"), "found"),
            (("check", problem, "case.in", "-"), "results"),
        ):
            result = self.gridbench(*arguments, stdin="1\n", expect=3, env={**os.environ, "TMPDIR": str(self.folder / "tmp")})
            kept = re.search(r"kept in (\S+)", result.stderr)[1]
            self.assertEqual(Path(kept).parts[0], folder)
            self.assertRegex(self.files()[kept], rb"^\d+ \d+\n[.#]")
            self.assertEqual(list((self.folder / "tmp").iterdir()), [])
