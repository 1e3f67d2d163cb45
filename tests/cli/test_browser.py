"""report.html in a real Chromium. Every test also checks that the console stays empty."""

import shlex
import subprocess
import sys
from xml.etree import ElementTree

from browser import PageTest, density_sweep
from made_up_results import HOSTILE_NAMES, rows_of, scenario, width_study
from support import CASES, PLANTED, ROOT, wait_until

SAVE_CHART = ROOT / "scripts" / "save-chart"
TRY_EVERY_CHOICE = """
for (const select of document.querySelectorAll("select")) {
  for (let index = 0; index < select.length; ++index) {
    select.selectedIndex = index;
    select.dispatchEvent(new Event("change"));
  }
}"""


class Page(PageTest):
    def test_it_answers_at_which_density_one_solver_overtakes_another(self):
        self.visit_report_of(density_sweep())
        self.assertIn(
            "bidirectional overtakes bfs between density 0.2 and 0.3", self.texts("#route-density figcaption")[0]
        )
        points = self.series("route-density")["bidirectional"]
        self.assertEqual([point["x"] for point in points], [0.1, 0.2, 0.3, 0.4])
        self.assertAlmostEqual(points[0]["y"], 100 / 202, places=3)
        self.assertTrue(all(point["interval"][0] < point["y"] < point["interval"][1] for point in points))
        winners = self.browser.execute_script(
            "return [...document.querySelectorAll('.winners td')].map(entry => entry.firstChild.data)"
        )
        self.assertEqual(winners, ["bfs", "bfs", "bidirectional", "bidirectional"])

    def test_the_charts_hold_the_right_points(self):
        self.visit_report_of(density_sweep())
        times = self.series("route-time")["bfs (n^1.00)"]
        self.assertEqual([(point["x"], point["y"]) for point in times], [(100, 10**4), (10**4, 10**6)])
        self.assertEqual(self.series("route-solved")["astar"][-1]["y"], 0.5)
        self.assertEqual([self.series("route-profile")["bfs"][1][axis] for axis in "xy"], [1, 0.5])
        self.browser.find_element("css selector", "#route-scatter select[name=y]").send_keys("astar")
        scatter = self.series("route-scatter")
        self.assertEqual({(point["x"], point["y"]) for point in scatter["both solved"]}, {(10**4, 900_000)})
        self.assertEqual({point["y"] for point in scatter["unsolved, drawn at the timeout"]}, {10**9})
        self.browser.execute_script(TRY_EVERY_CHOICE)

    def test_a_table_sorts_by_value_and_not_by_text(self):
        self.visit_report_of(rows_of(index, {"a": 2e6, "b": 900, "c": 30_000, "d": "timeout"}) for index in range(3))
        median = self.browser.find_element("xpath", "//th/button[text()='median']")
        for expected in (["b", "virtual best", "c", "a", "d"], ["a", "c", "b", "virtual best", "d"]):
            median.click()
            self.assertEqual(self.texts("#route > .scrolls td:first-child"), expected)

    def test_users_names_stay_text(self):
        results = dict.fromkeys(HOSTILE_NAMES, 1000)
        instances = [rows_of(name, results, family="", density=None, dataset=name) for name in HOSTILE_NAMES]
        self.visit_report_of(instances, arguments=HOSTILE_NAMES[:3])
        self.assertEqual(self.texts("#route > .scrolls td:first-child")[:-1], HOSTILE_NAMES)
        self.assertCountEqual(self.texts(".winners tbody th"), HOSTILE_NAMES)
        self.assertEqual(shlex.split(self.texts("header code")[0]), HOSTILE_NAMES[:3])
        self.browser.execute_script(TRY_EVERY_CHOICE)
        self.assertEqual(self.texts("img"), [])

    def test_a_run_with_nothing_solved_or_nothing_at_all_opens(self):
        self.visit_report_of([rows_of("x", {"a": "timeout", "b": "unsupported"})])
        self.assertIn("There is no winner", self.texts(".verdict")[0])
        self.visit_report_of([], finished=False)
        self.assertIn("unfinished", self.texts(".warning")[0])

    def test_failures_and_the_slowest_instances_are_drawn(self):
        results = self.folder / "results"
        options = ["--problem", "route", "--solvers", "bfs", "--external", "liar=echo -1", "--repeat", "1"]
        self.gridbench("run", CASES / "route.in", *options, "--out", results, expect=1)
        self.visit(results)
        self.assertIn("liar gave", self.texts(".verdict")[0])
        self.assertEqual(self.texts("#failures figcaption")[:2], ["Its answer", "The best answer known"])
        self.assertIn("no way", self.texts("#failures svg")[0])
        self.assertTrue(self.texts("#slowest svg"))

    def test_a_damaged_saved_case_is_named_in_its_gallery(self):
        self.write("results/slowest/broken.json", "{")
        self.visit_report_of(density_sweep())
        self.assertIn("broken.json: this file is damaged", self.texts("#slowest .aside")[0])

    def test_the_save_button_downloads_the_chart(self):
        self.visit_report_of(density_sweep())
        self.browser.execute_cdp_cmd(
            "Page.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(self.folder)}
        )
        self.browser.find_element("css selector", "#route-time button").click()
        wait_until((self.folder / "route-time.svg").exists, "the chart is saved")
        self.assertIn("bfs (n^1.00)", ElementTree.parse(self.folder / "route-time.svg").getroot().itertext())

    def test_the_page_does_not_grow_with_the_rows(self):
        """Past what the page has room for, in instances, in sizes and in families."""
        instances = (
            rows_of(
                index,
                {solver: 10**8 + index * ord(solver) for solver in "abcde"},
                rows=1 + index % 13,
                density=index % 160 / 200,
            )
            for index in range(8000)
        )
        results = self.visit_report_of(instances)
        self.assertLess((results / "report.html").stat().st_size, 2_000_000)
        self.assertGreater(len(self.series("route-scatter")["both solved"]), 1000)
        self.assertRegex(self.texts("#route-scatter figcaption")[0], r"a sample of \d+ of the 8,000 instances")
        self.assertIn("summary.csv has all", self.texts("#route .warning")[0])

    def test_a_script_saves_a_chart(self):
        results = self.visit_report_of(density_sweep())

        def save(name, family):
            command = [sys.executable, SAVE_CHART, results, "route-density", self.folder / name, "--family", family]
            return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)

        self.assertEqual([save(name, "random, 10×10").returncode for name in ("chart.svg", "chart.png")], [0, 0])
        self.assertEqual((self.folder / "chart.png").read_bytes()[:4], b"\x89PNG")
        drawing = ElementTree.parse(self.folder / "chart.svg")
        texts = {node.text for node in drawing.iterfind("{*}text")}
        self.assertLessEqual({"Speed-up against density: route, random, 10×10", "bidirectional", "0.3", "1×"}, texts)
        lines = [path.get("d") for path in drawing.iterfind("{*}path[@stroke='#e69f00']")]
        self.assertIn(3, [line.count("L") for line in lines])
        self.assertIn("there are: random, 100×100; random, 10×10", save("other.svg", "caves").stderr)

    def test_buckets_indexes_and_counters_are_shown(self):
        self.visit_report_of(scenario(), inexact=["weighted"])
        points = lambda figure, label: [(point["x"], point["y"]) for point in self.series(f"octile-{figure}")[label]]
        self.assertEqual(points("bucket-time", "astar")[:2], [(0, 10_000), (1, 20_000)])
        self.assertEqual(points("bucket-expanded", "astar")[-1], (11, 1200))
        self.assertEqual(points("suboptimality", "weighted (inexact)")[-1], (11, 1.11))
        self.assertEqual(points("index-time", "indexed"), [(6_400_000, 1000)])
        self.assertAlmostEqual(points("index-size", "indexed")[0][0], 2**21, delta=10)
        self.assertEqual({y for _, y in points("index-time", "astar")}, {65_000})
        self.assertEqual(self.table(".work details:nth-child(1)")["indexed"]["pays from"], "100 queries")
        self.assertEqual(self.table(".work details:nth-child(3)")["astar"]["pushes"], "7")

    def test_a_folder_of_tests_gives_a_grid_of_programs_by_tests(self):
        self.write("tests/blocked.in", "1 2\n01\n")
        self.write("tests/open.in", "1 2\n00\n")
        programs = ["--external", "never=echo -1", "--external", "broken=exit 3"]
        self.gridbench("run", "tests", "--problem", "route", *programs, "--out", "out", expect=1)
        self.visit(self.folder / "out")
        grid = {name: [row["passed"], *list(row.values())[4:]] for name, row in self.table("#verdicts").items()}
        self.assertEqual(grid, {"never": ["1/2", "✓", "W"], "broken": ["0/2", "C", "C"]})
        self.assertRegex(" ".join(self.texts("#verdicts .test")), "blocked.* open")
        self.press("#filter .switch[title=broken]")
        self.assertIn("All that is above it stays of the whole run", self.texts("#filter summary")[0])
        for above in ("#verdicts", "#failures"):
            self.assertEqual(list(self.table(above)), ["never", "broken"])

    def test_any_metric_is_drawn_against_a_varied_value(self):
        instances, manifest = width_study()
        self.visit_report_of(instances, **manifest)
        points = lambda series: [(point["x"], point["y"]) for point in self.series("route-vary")[series]]
        self.assertEqual(list(self.series("route-vary")), ["beam", "greedy:deep=1"])
        self.assertEqual(points("beam"), [(4, 400), (16, 1600), (256, 25_600)])
        self.assertEqual(self.texts("#route-vary h3"), ["Median time against w"])
        colours = self.script("return [...document.querySelectorAll('#route-vary .swatch')].map(mark => mark.style.color)")
        self.assertEqual(len(set(colours)), 2)
        for metric, values in [("suboptimality", [1.25, 1.0625, 1.00391]), ("speedup", [256, 64, 4]), ("pushes", [4, 16, 256])]:
            self.choose("#route-vary select[name=metric]", metric)
            self.assertEqual([y for _, y in points("beam")], values)
        self.browser.execute_script(TRY_EVERY_CHOICE)

    def test_the_best_trade_offs_among_those_shown_are_joined(self):
        instances, manifest = width_study()
        self.visit_report_of(instances, **manifest)
        joined = lambda: [(point["x"], point["y"]) for point in self.series("route-trade-off")[""]]
        self.assertEqual(joined(), [(1, 102_400), (1.00391, 25_600), (1.0625, 1600), (1.25, 400)])
        self.press("#filter .switch[title='beam:width=4']")
        self.assertEqual(joined()[-2:], [(1.0625, 1600), (1.5, 800)])
        self.choose("#route-trade-off select[name=metric]", "expanded")
        self.assertEqual(joined()[0], (1, 5000))

    def test_the_result_of_ab_is_drawn_against_its_threshold(self):
        self.write("rough", f'#!/bin/sh\nPLANTED_FAULT=rough exec "{PLANTED}" "$@"\n').chmod(0o755)
        options = ["--solvers", "counts", "--metric", "suboptimality", "--out", "out"]
        self.gridbench("ab", PLANTED, "./rough", self.suite(sizes=[17]), *options, expect=1)
        self.visit(self.folder / "out")
        self.assertEqual(self.table(".scrolls")["route"]["verdict"], "worse")
        band = self.find(".allowed").rect
        self.assertGreater(self.find("circle").rect["x"], band["x"] + band["width"])
