"""The page's one filter, its captions, and how it reads on a phone, on paper, in the dark and without a mouse."""

import base64
import random
import re
import shutil
import subprocess
import unittest
import urllib.parse

from browser import PageTest, density_sweep
from made_up_results import needs, rows_of
from support import SANITIZED, wait_until

SOLVERS = "#route > .scrolls"
LONG_NAMES = [f"solutions/of/the/autumn/term/{student}/week-3/labyrinth/final-version.cpp" for student in ("ann", "bob")]


def setUpModule():
    if SANITIZED:
        raise unittest.SkipTest("these test the page's script and styles, which every build shares")


def three_families(families=("caves", "random", "rooms")):
    """`slow` takes about 1 s, `quick` a tenth of `bfs`'s 1 ms, and `fair` is between them except in `rooms`."""

    def noisy(family, side, index, time):
        return time * random.Random(f"{family}{side}{index}{time}").uniform(0.8, 1.2)

    def times(family):
        return {"bfs": 10**6, "slow": 10**9, "fair": 10**4 if family == "rooms" else 3 * 10**5, "quick": 10**5}

    return [
        rows_of(
            f"{family}-{side}-{index}",
            {solver: noisy(family, side, index, time) for solver, time in times(family).items()},
            family=family,
            rows=side,
            cols=side,
        )
        for family in families
        for side in (10, 20)
        for index in range(4)
    ]


class Filter(PageTest):
    def top_of_axis(self, figure):
        return self.script("return Chart.getChart(document.querySelector(arguments[0])).scales.y.max", f"#{figure} canvas")

    def test_a_solver_hidden_in_a_legend_stays_hidden_and_everything_follows(self):
        self.visit_report_of(three_families())
        self.assertGreater(self.top_of_axis("route-time"), 10**8)
        self.press("#route-time .switch[title=slow]")
        self.assertEqual(self.browser.switch_to.active_element.get_attribute("aria-pressed"), "false")
        self.choose("#route-time select", "rooms 0.3")
        for _ in range(2):
            self.assertLess(self.top_of_axis("route-time"), 10**7)
            for figure in ("time", "speedup", "profile", "solved"):
                self.assertFalse([label for label in self.series(f"route-{figure}") if "slow" in label], figure)
            self.assertNotIn("slow", self.table(SOLVERS))
            self.assertFalse([title for title in self.texts("#slowest h3") if "slow" in title])
            self.assertEqual(self.find("#route-time select").get_attribute("value"), "rooms 0.3")
            self.browser.get(self.browser.current_url)
        self.press("#route-solved .switch[title=slow]")
        self.assertIn("slow", self.table(SOLVERS))

    def test_winners_are_among_the_solvers_shown(self):
        self.visit_report_of(three_families())

        def winners():
            return self.script("return [...document.querySelectorAll('.winners td')].map(td => td.firstChild.data)")

        self.assertEqual(winners(), ["quick", "quick", "fair"])
        self.press("#filter .switch[title=quick]")
        self.assertEqual(winners(), ["fair"] * 3)
        self.assertIn("may be a hidden solver", self.texts("#route-profile figcaption")[0])
        self.press("#filter [data-key='hide none']")
        self.assertIn("hides all", self.texts(".preamble")[0])

    def test_one_family_and_a_baseline_give_the_figures_of_a_run_of_just_those(self):
        self.visit_report_of(three_families(["rooms"]), baseline="quick")
        expected = self.table(SOLVERS)
        self.visit_report_of(three_families())
        self.choose("#filter select[name=family]", "rooms")
        self.choose("#filter select[name=baseline]", "quick")
        self.browser.refresh()
        self.assertEqual(self.texts(".winners tbody th"), ["rooms"])
        self.assertIn("faster than quick", self.texts("#route-speedup figcaption")[0])
        self.assertIn("On rooms: fair is fastest", self.texts(".verdict-on-view")[0])
        self.assertEqual(list(self.table(SOLVERS).items()), list(expected.items()))

    def test_hidden_cards_are_counted(self):
        self.visit_report_of(three_families())
        self.press("#filter .switch[title=slow]")
        self.assertEqual(len(self.texts("#slowest article")), 3)
        self.assertIn("The filter hides 1 of the cards", self.find("#slowest").text)
        self.choose("#filter select[name=family]", "caves")
        self.assertIn(f"The filter hides {4 - len(self.texts('#slowest article'))} of the cards", self.find("#slowest").text)

    def test_reload_keeps_the_order_of_a_table_and_back_undoes_a_choice(self):
        self.visit_report_of(three_families())
        for _ in range(2):
            self.browser.find_element("xpath", "//th/button[text()='median']").click()
        self.browser.refresh()
        self.assertEqual(list(self.table(SOLVERS))[:2], ["slow", "bfs"])
        self.find("nav a[href='#slowest']").click()
        self.press("#filter .switch[title=slow]")
        self.browser.back()
        wait_until(lambda: "slow" in self.table(SOLVERS), "the page follows its address")
        self.browser.forward()
        wait_until(lambda: "slow" not in self.table(SOLVERS), "the page follows its address")


class Indexes(PageTest):
    def visit_three_maps(self):
        """`indexed` saves 10 µs a query against `auto` on two maps, and loses on the third."""
        self.visit_report_of(
            rows_of(
                f"{name}-{index}",
                {"astar": 101_000, "auto": 11_000, "indexed": {"wall_ns": query, "index_ns": build}},
                problem="octile", dataset=name, family="", density=None, map=name, bucket=0,
            )
            for name, build, query in [("a.scen", 10**6, 1000), ("b.scen", 10**7, 1000), ("c.scen", 10**6, 51_000)]
            for index in range(5)
        )  # fmt: skip

    def payoffs(self):
        return {name: (row["pays from"], row["against"]) for name, row in self.table(".work").items()}

    def test_an_index_pays_on_each_map_against_a_solver_that_is_shown(self):
        self.visit_three_maps()
        self.assertEqual(list(self.payoffs().values()), [("100 queries", "auto"), ("1,000 queries", "auto"), ("never", "auto")])
        self.assertEqual(self.texts("#octile-index-time option"), [f"{name}.scen, 10×10" for name in "abc"])
        self.press("#filter .switch[title=auto]")
        self.assertEqual(self.payoffs()["a.scen"], ("10 queries", "astar"))
        self.press("#filter .switch[title=astar]")
        self.assertNotIn("against", self.table(".work")["a.scen"])

    def test_the_verdict_says_what_the_build_took(self):
        self.visit_three_maps()
        sentence = "leave out building its index, which took 12.0 ms in all, 72.7× as long as all of auto's queries."
        self.assertIn(sentence, self.texts(".verdict")[0])


class Captions(PageTest):
    def test_a_solver_that_timed_out_is_not_faster_at_every_density(self):
        self.visit_report_of(
            rows_of(
                f"{density}-{index}",
                {"bfs": 1000, "good": 100, "mine": 100 if density == 0.1 or (density == 0.2 and index) else "timeout"},
                density=density,
            )
            for density in (0.1, 0.2, 0.3)
            for index in range(5)
        )
        caption = self.texts("#route-density figcaption")[0]
        self.assertIn("good is faster at every density.", caption)
        self.assertIn("mine is faster at density 0.1, and left instances unsolved at density 0.2 and 0.3.", caption)
        self.press("#filter .switch[title=mine]")
        self.assertNotRegex(self.texts("#route-density figcaption")[0], "mine|hollow")

    def test_a_tiny_ratio_has_no_row_of_zeros(self):
        self.visit_report_of(rows_of(index, {"bfs": 383, "python": 10**8}) for index in range(3))
        self.assertRegex(self.table(SOLVERS)["python"]["speed-up [95%]"], r"^1/261,000×")
        self.assertNotIn("0.000", self.find("main").text)

    def test_words_are_true(self):
        results = {"bfs": 1000, "beam": {"wall_ns": 10, "checked": "replay", "suboptimality": 1.5}, "py": {"wall_ns": 5000, "index_ns": 10**7}}
        instances = [rows_of(index, results | {"slow": time, "mine": 500}) for index, time in enumerate([140_000, 170_000, 220_000])]
        solvers = [{"label": "bfs"}, {"label": "beam", "exact": False}, {"label": "py", "command": "./py", "protocol": "persistent"}]
        solvers += [{"label": "mine"}, {"label": "slow"}]
        self.visit_report_of([*instances, rows_of("more", {"bfs": 1000})], solvers=solvers)
        self.assertIn("bfs was given more instances than mine, and solved 4 of 4 against 3 of 3", self.texts(".verdict")[0])
        self.assertIn("3 valid and scored against the optimum", self.texts(".preamble")[0])
        self.assertEqual(self.table(SOLVERS)["slow"]["speed-up [95%]"], "1/174× [1/305, 1/98.9]")
        self.assertEqual(self.table(".work")["py"], {"persistent": "py", "start": "10.0 ms", "mean query": "5.00 µs"})
        self.assertEqual(len(self.texts(".work details:first-child tbody tr")), 1)
        self.assertNotRegex(self.find("body").text, "unproven|solved the most,|Indexes|an index's")


class Anywhere(PageTest):
    def visit_long_names(self):
        results = {"bfs": {"wall_ns": 10**8, "expanded": 10**7, "count_pushes": 5}} | dict.fromkeys(LONG_NAMES, 1000)
        self.visit_report_of(rows_of(f"{density}-{index}", results, density=density / 20) for density in range(16) for index in range(3))

    def test_on_a_phone_the_speed_up_shows_and_the_menu_covers_no_heading(self):
        self.use_phone()
        self.visit_long_names()
        self.assertLessEqual(self.script("return document.documentElement.scrollWidth"), 390)
        box = self.box
        self.assertIn("speed-up", self.texts(f"{SOLVERS} th")[1])
        self.assertLessEqual(box(f"{SOLVERS} th:nth-child(2)")["right"], box(SOLVERS)["right"])
        for anchor in ("route", "slowest"):
            self.script("location.hash = arguments[0]", anchor)
            self.assertGreaterEqual(box(f"#{anchor} h2")["top"], box("nav")["bottom"])

    def test_on_paper_no_column_is_cut_and_closed_sections_are_open(self):
        self.visit_long_names()
        text = self.printed()
        self.assertIn("density 0.75", text)
        self.assertRegex(text, r"Outcomes, checks and memory\s+solver +ok +proven")
        # Nodes are the last column, once in the main table and once for each density in a closed one.
        self.assertEqual(len(re.findall("10,000,000", text)), 17)

    def visit_programs_on_tests(self):
        """Each program is wrong on one of 12 tests."""
        tests = [f"secret/a_rather_long_name_of_test_{number:02}.in" for number in range(12)]
        programs = [f"submissions/student_{number:02}.py" for number in range(70)]
        self.visit_report_of(
            (
                rows_of(f"{at:x}-1", {name: "wrong" if number % 12 == at else 1000 for number, name in enumerate(programs)}, family="", dataset=test)
                for at, test in enumerate(tests)
            ),
            lists_verdicts=True,
            inputs=[{"name": test, "hash": f"{at:x}", "instances": 1} for at, test in enumerate(tests)],
        )

    def test_on_paper_the_grid_of_tests_is_whole_and_each_sheet_has_its_headings(self):
        self.visit_programs_on_tests()
        text = self.printed()
        marks = ["".join(row.split()) for row in re.findall(r"11/12 +((?:[✓W] *)+)", text)]
        self.assertEqual(marks, ["✓" * (number % 12) + "W" + "✓" * (11 - number % 12) for number in range(70)])
        grid = text[text.index("Verdicts") : text.index("Failures")]
        self.assertEqual(len(re.findall(r"submissions/student_\d\d", grid)), 70)
        self.assertRegex(text, r"12\ssecret/a_rather_long_name_of_test_11.in\.")
        for row, heading in [(r"11/12 +[✓W]", "passed"), (r"\(FAILED\) .* 11/12 .*µs", "median")]:
            sheets = [sheet for sheet in text.split("\f") if re.search(row, sheet)]
            self.assertGreater(len(sheets), 1)
            self.assertTrue(all(heading in sheet for sheet in sheets), heading)

    def test_on_a_phone_names_stay_beside_their_marks(self):
        self.use_phone()
        self.visit_programs_on_tests()
        self.script("document.querySelector('#verdicts .scrolls').scrollLeft = 9999")
        name, mark = self.box("#verdicts tbody th"), self.box("#verdicts tbody td:last-child")
        self.assertGreater(self.script("return document.querySelector('#verdicts .scrolls').scrollLeft"), 100)
        self.assertTrue(0 <= name["left"] < name["right"] < mark["left"] < 390, (name, mark))

    def test_the_theme_follows_the_system_or_the_reader(self):
        dark = {"features": [{"name": "prefers-color-scheme", "value": "dark"}]}
        self.emulate("setEmulatedMedia", dark, "setEmulatedMedia")
        self.visit_report_of(density_sweep())

        def colours():
            return self.script("return [getComputedStyle(document.body).backgroundColor, Chart.defaults.color]")

        self.assertEqual(colours(), ["rgb(20, 24, 29)", "#e3e8ed"])
        self.choose("#filter select[name=theme]", "light")
        self.assertEqual(colours(), ["rgb(255, 255, 255)", "#1c232b"])

    def test_a_solver_has_one_look_in_all_problems_and_no_two_of_a_problem_share_one(self):
        solvers = {"route": "abcdefghijkl", "escape": "xylka"}
        self.visit_report_of(rows_of(problem, dict.fromkeys(names, 1000), problem=problem) for problem, names in solvers.items())
        script = """return Chart.getChart(document.querySelector(arguments[0])).data.datasets
                    .map(series => [series.label, `${series.borderColor} ${series.pointStyle}`])"""
        route, escape = (dict(self.script(script, f"#{problem}-time canvas")) for problem in solvers)
        self.assertEqual([len(set(looks.values())) for looks in (route, escape)], [12, 5])
        self.assertEqual([route[name] for name in "akl"], [escape[name] for name in "akl"])

    def test_long_names_keep_what_tells_them_apart(self):
        self.visit_long_names()
        for names in (list(self.series("route-solved")), self.texts("#route-scatter select[name=y] option")):
            self.assertEqual([sum(student in name for name in names) for student in ("ann", "bob")], [1, 1], names)

    def test_one_size_gets_a_bar_for_each_solver_with_its_time(self):
        self.visit_report_of(rows_of(index, {"bfs": 2000, "mine": 500}) for index in range(3))
        bars = [(points[0]["barText"], points[0]["y"]) for points in self.series("route-time").values()]
        self.assertEqual(bars, [("mine: 500 ns", 0), ("bfs: 2.00 µs", 1)])

    def test_rsvg_draws_a_saved_chart_as_the_browser_does(self):
        """Compares the mean brightness of each 13 by 13 pixels, which forgives how text is smoothed."""
        needs("librsvg2-bin", shutil.which("rsvg-convert"))
        self.visit_report_of(density_sweep())
        save = """const figure = new Figure(problems[0], arguments[0]);
                  figure.follow(viewOf(problems[0]));
                  return ["svg", "png"].map((format) => savedChart(figure, format));"""
        largest_difference = """
        const [urls, done] = arguments;
        Promise.all(urls.map(async (src) => {
          const image = Object.assign(new Image(), { src });
          await image.decode();
          const context = new OffscreenCanvas(60, 37).getContext("2d");
          context.imageSmoothingQuality = "high";
          context.drawImage(image, 0, 0, 60, 37);
          return context.getImageData(0, 0, 60, 37).data;
        })).then(([left, right]) => done(Math.max(...left.map((value, at) => Math.abs(value - right[at])))));"""
        for kind in ("time", "density", "solved", "scatter"):
            svg, png = self.script(save, kind)
            source = urllib.parse.unquote_to_bytes(svg.partition(",")[2])
            drawn = subprocess.run(["rsvg-convert", "--zoom", "3"], input=source, capture_output=True, check=True).stdout
            urls = [png, "data:image/png;base64," + base64.b64encode(drawn).decode()]
            self.assertLess(self.browser.execute_async_script(largest_difference, urls), 30, kind)
