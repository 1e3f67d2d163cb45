"""report.html in a real Chromium. Every test also checks that the console stays empty."""

import importlib.util
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

from made_up_results import HOSTILE_NAMES, needs, rows_of, write_results
from support import CASES, ROOT, CommandTest, wait_until

SAVE_CHART = ROOT / "scripts" / "save-chart"
FLAGS = (
    "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update "
    "--disable-sync --window-size=1300,1000"
).split()
TRY_EVERY_CHOICE = """
for (const select of document.querySelectorAll("select")) {
  for (let index = 0; index < select.length; ++index) {
    select.selectedIndex = index;
    select.dispatchEvent(new Event("change"));
  }
}"""


def density_sweep():
    """`bidirectional` overtakes `bfs` between densities 0.2 and 0.3, and `astar` times out on the larger size."""
    return [
        rows_of(
            f"{side}-{density}-{index}",
            {
                "bfs": 100 * side**2,
                "bidirectional": side**2 * (time + index),
                "astar": 900_000 if side == 10 else "timeout",
            },
            rows=side,
            cols=side,
            density=density,
        )
        for side in (10, 100)
        for density, time in [(0.1, 200), (0.2, 130), (0.3, 70), (0.4, 40)]
        for index in range(5)
    ]


class Page(CommandTest):
    @classmethod
    def setUpClass(cls):
        needs("chromium and chromium-driver", shutil.which("chromium") and shutil.which("chromedriver"))
        needs("python3-selenium", importlib.util.find_spec("selenium"))
        webdriver = importlib.import_module("selenium.webdriver")
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
        cls.browser = webdriver.Chrome(service=service, options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def visit(self, results):
        self.browser.get((results / "report.html").as_uri())
        self.assertEqual(self.browser.execute_script("return performance.getEntriesByType('resource')"), [])

    def visit_report_of(self, instances, **manifest):
        results = write_results(self.folder / "results", instances, **manifest)
        self.gridbench("report", results)
        self.visit(results)
        return results

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)"
        return self.browser.execute_script(script, selector)

    def series(self, figure):
        script = "return Chart.getChart(document.querySelector(arguments[0])).data.datasets.map(s => [s.label, s.data])"
        return dict(self.browser.execute_script(script, f"#{figure} canvas"))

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
        self.assertEqual(self.series("route-solved")["astar"][-1]["y"], 50)
        self.assertEqual([self.series("route-profile")["bfs"][1][axis] for axis in "xy"], [1, 50])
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
        self.visit_report_of(instances, command=HOSTILE_NAMES[2])
        self.browser.execute_script(TRY_EVERY_CHOICE)
        self.assertEqual(self.texts("#route > .scrolls td:first-child")[:-1], HOSTILE_NAMES)
        self.assertCountEqual(self.texts(".winners tbody th"), HOSTILE_NAMES)
        self.assertEqual(self.texts("header code"), [HOSTILE_NAMES[2]])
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

    def test_a_damaged_exhibit_is_named_in_its_gallery(self):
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
                density=index % 80 / 100,
            )
            for index in range(8000)
        )
        results = self.visit_report_of(instances)
        self.assertLess((results / "report.html").stat().st_size, 3_000_000)
        self.assertEqual(len(self.series("route-scatter")["both solved"]), 2000)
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
