"""`gridbench report` with --rows, --columns, --metric and --format, on made-up results."""

import csv
import json
import shutil
import subprocess

from made_up_results import HOSTILE_NAMES, needs, rows_of, scenario, width_study, write_results
from support import CommandTest


class TableTest(CommandTest):
    def store(self, instances, **manifest):
        self.results = write_results(self.folder / "results", instances, **manifest)

    def printed(self, *options, expect=0):
        self.done = self.gridbench("report", self.results, *options, expect=expect)
        return self.done.stdout

    def table(self, rows, columns, metric, *options):
        text = self.printed("--rows", rows, "--columns", columns, "--metric", metric, "--format", "csv", *options)
        return list(csv.reader(text.splitlines(keepends=True)))


class Tables(TableTest):
    def test_a_metric_is_pooled_over_what_the_table_does_not_tell_apart(self):
        self.store(
            rows_of(f"{family}-{side}", {"bfs": side * factor, "mine": side}, family=family, rows=side, cols=side)
            for family, factor in [("caves", 2), ("rooms", 8)]
            for side in (100, 20)
        )
        self.assertEqual(
            self.table("solver", "size", "time"),
            [["solver", "20x20", "100x100"], ["bfs", "100", "500"], ["mine", "20", "100"]],
        )
        self.assertEqual(self.table("family", "solver", "speedup")[1:], [["caves", "1", "2"], ["rooms", "1", "8"]])
        self.assertEqual(self.table("density", "solver", "speedup", "--baseline", "mine")[1], ["0.3", "0.25", "1"])
        self.assertEqual(
            self.table("family", "size", "time")[:3],
            [["solver", "family", "20x20", "100x100"], ["bfs", "caves", "40", "200"], ["bfs", "rooms", "160", "800"]],
        )
        self.assertEqual(sorted(file.name for file in self.results.iterdir()), ["manifest.json", "runs.csv"])

    def test_varied_values_part_a_series_of_solvers(self):
        instances, manifest = width_study()
        self.store(instances, **manifest)
        self.assertEqual(
            self.table("solver", "w", "suboptimality"),
            [
                ["solver", "4", "16", "256", "none"],
                ["bfs", "", "", "", "1"],
                ["beam", "1.25", "1.0625", "1.00390625", ""],
                ["greedy:deep=1", "1.5", "1.125", "1.0078125", ""],
            ],
        )
        self.assertEqual(self.table("w", "family", "pushes")[:2], [["solver", "w", "caves", "rooms"], ["beam", "4", "4", "4"]])

    def test_two_varied_names_make_one_grid_and_like_series_stay_apart(self):
        times, varied = {"a": 1}, []
        for width, depth in [(1, 1), (1, 11), (11, 1), (11, 11)]:
            label = f"a:w={width}:d={depth}"
            times[label] = 100 * width + depth
            varied += [
                {"solver": label, "series": f"a:w={{w}}:d={depth}", "name": "w", "value": str(width)},
                {"solver": label, "series": f"a:w={width}:d={{d}}", "name": "d", "value": str(depth)},
            ]
        self.store([rows_of("x", times)], varied=varied)
        self.assertEqual(
            self.table("w", "d", "time")[1:],
            [["a", "none", "", "", "1"], ["a:w:d", "1", "101", "111", ""], ["a:w:d", "11", "1101", "1111", ""]],
        )

    def test_every_metric_goes_by_bucket(self):
        self.store(scenario(), inexact=["weighted"])
        self.assertEqual(self.table("bucket", "solver", "expanded")[12], ["11", "1200"])
        self.assertEqual(self.table("bucket", "solver", "speedup")[12], ["11", "1", "120", "60"])
        self.assertEqual(self.table("bucket", "solver", "solved")[1], ["0", "1", "1", "1"])

    def test_problems_are_never_pooled(self):
        self.store(rows_of(name, {"auto": time}, problem=name) for name, time in [("route", 5), ("distance", 7)])
        self.assertCountEqual(self.table("solver", "family", "time")[1:], [["route", "auto", "5"], ["distance", "auto", "7"]])

    def test_what_was_not_solved_is_marked(self):
        self.store(rows_of(at, {"bfs": 900, "slow": slow, "bad": bad, "none": "memory"}) for at, slow, bad in [(0, 5, 7), (1, "timeout", "wrong")])
        text = " ".join(self.printed("--metric", "time").split())
        self.assertIn("solver random bfs 900 ns slow 5 ns* bad 7 ns*† none unsolved", text)
        self.assertIn("† bad gave a wrong answer", text)
        self.assertIn("| slow | 1/2 |", self.printed("--metric", "solved", "--format", "markdown"))
        self.assertEqual(self.table("solver", "family", "time")[2:], [["slow", "5"], ["bad", "7"], ["none", ""]])
        self.assertIn("bad gave a wrong answer", self.done.stderr)

    def test_users_names_stay_text(self):
        self.store([rows_of("x", dict.fromkeys(HOSTILE_NAMES, 5))])
        self.assertEqual(self.table("family", "solver", "time")[0][1:], [name.replace("=1", "'=1") for name in HOSTILE_NAMES])

    def test_a_bad_request_is_told_what_there_is(self):
        self.store([rows_of("x", {"bfs": 5})])
        for options, cause in [
            ("--rows bucket", "this run has solver, family, size, density\n"),
            ("--rows size --columns size", "both size"),
            ("--metric pushes", "this run has time, speedup"),
            ("--metric memory", "no solver of this run has a figure for memory"),
            ("--format pdf", "text, csv, markdown, latex"),
            ("--format bencher --rows size", "takes no --rows"),
        ]:
            self.assertEqual(self.printed(*options.split(), expect=2), "")
            self.assertIn(cause, self.done.stderr)

    def test_latex_compiles(self):
        needs("texlive-latex-recommended and poppler-utils", shutil.which("pdflatex") and shutil.which("pdftotext"))
        names = ["[my_a*] 50%", r"\x{#1} & ^~ <a|b>"]
        self.store(
            rows_of(f"{side}-{at}", {"bfs": 4000 * side, names[0]: 2000 * side, names[1]: side if at else "wrong"}, rows=side)
            for side in (10, 20)
            for at in range(3)
        )
        self.printed()
        self.write("table.tex", self.printed("--columns", "size", "--metric", "speedup", "--format", "latex"))
        body = r"\input{table.tex}\input{results/summary.tex}"
        self.write("paper.tex", rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{body}\end{{document}}")
        done = subprocess.run(["pdflatex", "-halt-on-error", "paper.tex"], cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout)
        text = subprocess.check_output(["pdftotext", "-layout", self.folder / "paper.pdf", "-"], text=True)
        self.assertRegex(text, r"\[my.a\*\] 50% +2\.00× +2\.00×")


class History(TableTest):
    def setUp(self):
        super().setUp()
        self.store(rows_of(at, {"bfs": 1000 * at, "mine": 250 * at, "slow": at if at < 4 else "timeout"}) for at in range(1, 5))

    def test_github_action_benchmark_gets_times_and_ratios_that_are_better_when_smaller(self):
        entries = json.loads(self.printed("--format", "github-action-benchmark"))
        self.assertEqual({tuple(entry) for entry in entries}, {("extra", "name", "unit", "value")})
        values = {entry["name"]: (round(entry["value"], 6), entry["unit"]) for entry in entries}
        self.assertEqual(len(values), 6)
        self.assertEqual([values["route/mine"], values["route/mine, ratio to bfs"]], [(625, "ns"), (0.25, "ratio")])

    def test_bencher_gets_the_same_and_a_timeout_is_no_gain(self):
        benchmarks = json.loads(self.printed("--format", "bencher"))
        self.assertEqual(benchmarks["route/mine"]["latency"], {"value": 625})
        ratio = {name: round(value, 6) for name, value in benchmarks["route/mine"]["ratio-to-baseline"].items()}
        self.assertEqual(ratio, {"value": 0.25, "lower_value": 0.25, "upper_value": 0.25})
        self.assertEqual(benchmarks["route/slow"]["latency"]["value"], (6 + 2e9) / 4)
