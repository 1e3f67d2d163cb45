"""What the tests of report.html share: a real Chromium, whose console must stay empty."""

import atexit
import base64
import functools
import importlib.util
import os
import shutil
import subprocess

from made_up_results import needs, rows_of, write_results
from support import CommandTest

FLAGS = (
    "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update "
    "--disable-sync --window-size=1300,1000"
).split()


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


@functools.cache
def shared_browser():
    webdriver = importlib.import_module("selenium.webdriver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    browser = webdriver.Chrome(service=webdriver.chrome.service.Service(shutil.which("chromedriver")), options=options)
    atexit.register(browser.quit)
    return browser


class PageTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        needs("chromium and chromium-driver", shutil.which("chromium") and shutil.which("chromedriver"))
        needs("python3-selenium", importlib.util.find_spec("selenium"))
        cls.browser = shared_browser()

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

    def script(self, source, *arguments):
        return self.browser.execute_script(source, *arguments)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def press(self, selector):
        """With the keyboard."""
        self.find(selector).send_keys(" ")

    def choose(self, selector, text):
        importlib.import_module("selenium.webdriver.support.select").Select(self.find(selector)).select_by_visible_text(text)

    def table(self, selector):
        """Its rows by their first entries, each with its entries by their headings."""
        rows = self.script(
            "return [...document.querySelector(arguments[0]).rows].map(row => [...row.cells].map(cell => cell.textContent))",
            f"{selector} table",
        )
        return {row[0]: dict(zip(rows[0], row)) for row in rows[1:]}

    def emulate(self, command, settings, undoing):
        self.browser.execute_cdp_cmd(f"Emulation.{command}", settings)
        self.addCleanup(self.browser.execute_cdp_cmd, f"Emulation.{undoing}", {})

    def use_phone(self):
        phone = {"width": 390, "height": 800, "deviceScaleFactor": 0, "mobile": False}
        self.emulate("setDeviceMetricsOverride", phone, "clearDeviceMetricsOverride")

    def box(self, selector):
        return self.script("return document.querySelector(arguments[0]).getBoundingClientRect()", selector)

    def printed(self):
        """The text of the page on A4 paper, with a form feed after each sheet."""
        needs("poppler-utils", shutil.which("pdftotext"))
        pdf = self.browser.execute_cdp_cmd("Page.printToPDF", {"paperWidth": 8.27, "paperHeight": 11.69})["data"]
        command = ["pdftotext", "-layout", self.write("page.pdf", base64.b64decode(pdf)), "-"]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
