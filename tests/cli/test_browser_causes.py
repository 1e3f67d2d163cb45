"""The way from a finding on the page to the instance behind it."""

import functools
import http.server
import shlex
import shutil
import subprocess
import threading
import urllib.request

from browser import PageTest
from made_up_results import rows_of
from support import ROOT, ROUTE_IN_CPP, read_csv

CONTROL = "\ue009"  # The key, as WebDriver spells it
CLICK_POINT = """
const chart = Chart.getChart(document.querySelector(arguments[0]));
const { x, y } = chart.getDatasetMeta(0).data[arguments[1]];
chart.canvas.scrollIntoView({ block: "center" });
const box = chart.canvas.getBoundingClientRect();
chart.canvas.dispatchEvent(new MouseEvent("click", { clientX: box.left + x, clientY: box.top + y }));
return chart.data.datasets[0].data[arguments[1]];"""


def open_grids(sides):
    return "".join(f"{side} {side}\n" + f"{'0' * side}\n" * side for side in sides)


class QuietServer(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class CardTest(PageTest):
    def visit_run(self, *arguments, expect=0):
        self.rows = self.run_rows(*arguments, "--repeat", 1, out="my results", expect=expect)
        self.visit(self.folder / "my results")

    def paste(self, card, expect=0):
        """Runs the card's first command in a shell, and returns that run's rows."""
        return self.rows_of_command(self.texts(f"{card} .command pre")[0], expect)

    def rows_of_command(self, command, expect):
        out = self.folder / f"again-{len(list(self.folder.iterdir()))}"
        done = subprocess.run(f"{command} --out {shlex.quote(str(out))}", shell=True, cwd=self.folder, capture_output=True, check=False)
        self.assertEqual(done.returncode, expect, (command, done.stderr))
        return read_csv(out / "runs.csv")


class Commands(CardTest):
    def serve(self):
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietServer, directory=self.folder / "my results"))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.browser.get(f"http://127.0.0.1:{server.server_port}/report.html")

    def assert_every_card_repeats(self, cards):
        titles, commands = self.texts("article > h3"), self.texts("article .command pre")
        self.assertEqual((len(titles), len(commands)), (cards, cards))
        for title, command in zip(titles, commands):
            status = title.split(": ")[-1] if title.endswith(("wrong", "crash")) else "ok"
            rows = self.rows_of_command(command + " --repeat 1", 0 if status == "ok" else 1)
            self.assertEqual([row["status"] for row in rows], [status], command)

    def test_solutions_of_any_name_run_again_from_a_served_page_or_a_moved_folder(self):
        self.write("class/my answer.py", "#!/usr/bin/env python3\nprint(-1)\n").chmod(0o755)
        self.write("class/windows.py", b"#!/usr/bin/env python3\r\nprint(0)\r\n").chmod(0o755)
        self.visit_run(self.write("case.txt", open_grids([2])), "--problem", "route", "--solutions", "class", "--solvers", "bfs", expect=1)
        self.serve()
        self.assert_every_card_repeats(3)
        self.visit((self.folder / "my results").rename(self.folder / "it's moved"))
        self.assert_every_card_repeats(3)

    def test_a_problem_that_a_suite_names_runs_again(self):
        shutil.copytree(ROOT / "examples/labyrinth", self.folder / "study/own")
        suite = 'format = 1\n[[instances]]\nproblem = "own/problem.toml"\nfamilies = "random"\nsizes = 5\ncount = 1\n'
        self.visit_run(self.write("study/suite.toml", suite), "--external", "broken=exit 1", expect=1)
        self.assert_every_card_repeats(1)

    def test_a_point_from_a_folder_of_scenarios_runs_again_and_its_command_can_be_copied(self):
        (self.folder / "maps").mkdir()
        for file in (ROOT / "datasets/samples").glob("rooms.map*"):
            shutil.copy(file, self.folder / "maps")
        self.visit_run("maps", "--problem", "octile", "--solvers", "astar,auto")

        def ends(row):
            return "from ({start_row}, {start_col}) to ({goal_row}, {goal_col})".format(**row)

        unsaved = self.script("return problems[0].sample.findIndex((point) => !point.files)")
        self.browser.get(f"{self.browser.current_url}?octile-scatter.point={unsaved}")
        self.assertIn(ends(self.paste("#octile-scatter article")[0]), self.texts("#octile-scatter article .aside")[0])
        draw = self.texts("#octile-scatter .command pre")[1]
        subprocess.run(draw, shell=True, cwd=self.folder, capture_output=True, check=True)
        self.assertIn("<svg", (self.folder / "instance.svg").read_text())

        self.assertEqual(len(self.texts(".copy")), len(self.texts(".command")))
        self.script("arguments[0].scrollIntoView({ block: 'center' })", self.find("#octile-scatter .copy"))
        self.find("#octile-scatter .copy").click()
        self.script("document.body.append(document.createElement('textarea'))")
        self.find("textarea").send_keys(CONTROL, "v")
        self.assertEqual(self.find("textarea").get_attribute("value").strip(), self.texts("#octile-scatter .command pre")[0])


class Cards(CardTest):
    def test_a_link_to_a_failure_opens_its_card(self):
        self.use_phone()
        self.visit_report_of([rows_of("x", {f"p{number}": "wrong" for number in range(8)})])
        address = self.browser.current_url + "#failures-route-7"
        self.browser.get("about:blank")
        self.browser.get(address)
        self.assertTrue(self.find("#failures-route-7 article").is_displayed())
        self.assertTrue(0 < self.box("#failures-route-7 article")["top"] < 400)

    def test_a_long_compile_error_is_shown_from_its_start(self):
        source = self.write("long.c", "".join(f"int value{number} = missing{number};\n" for number in range(60)))
        self.visit_run(self.write("case.txt", open_grids([2])), "--problem", "route", "--external", f"long={source}", expect=1)
        (message,) = self.texts("#failures .text pre")
        self.assertRegex(message[:400], "long.c:1:.*missing0")

    def test_on_a_phone_the_frames_of_escape_keep_their_size(self):
        self.use_phone()
        self.visit_run(self.suite(problem="escape", sizes=[8], count=3), "--solvers", "auto")
        self.assertGreater(self.box("#slowest svg")["width"] / int(self.find("#slowest svg").get_dom_attribute("width")), 0.9)


class Causes(CardTest):
    def linked(self, selector):
        with urllib.request.urlopen(self.find(selector).get_attribute("href")) as file:
            return file.read().decode()

    def test_every_solver_has_its_slowest_instance_with_a_drawing_and_a_command(self):
        solvers = ["bfs", "astar", "bitset", "auto", "auto#2"]
        suite = self.suite(families=["random", "perfect:algorithm=wilson"], sizes=[9, 41], count=3)
        self.visit_run(suite, "--solvers", "bfs,astar,bitset,auto,auto")
        for index, solver in enumerate(solvers):
            card = f"#slowest-route-{index}"
            own = [row for row in self.rows if row["solver"] == solver]
            longest = max(int(row["wall_ns"]) for row in own)
            again = self.paste(card)[0]
            (slowest,) = [row for row in own if all(row[name] == again[name] for name in ("family", "rows", "seed"))]
            self.assertEqual((int(slowest["wall_ns"]), slowest["answer_hash"]), (longest, again["answer_hash"]))
            self.assertEqual(again["solver"], solver.split("#")[0])
            origin = rf"{slowest['family']}.*, seed {slowest['seed']}, case {slowest['instance'].split('-')[1]} of suite.toml"
            self.assertRegex(self.texts(f"{card} .aside")[0], origin)
            self.assertIn(f"{slowest['length']} moves", self.texts(f"{card} svg")[0])
            self.assertIn(f"seed={slowest['seed']}", self.linked(f"{card} .files a"))

    def test_a_point_of_the_scatter_leads_to_its_instance(self):
        self.visit_run(ROOT / "datasets/samples/rooms.map.scen", "--problem", "route", "--solvers", "bfs,astar")
        points = self.series("route-scatter")["both solved"]
        alone = [place for place, point in enumerate(points) if [one["x"] for one in points].count(point["x"]) == 1]
        point = self.script(CLICK_POINT, "#route-scatter canvas", alone[len(alone) // 2])
        self.browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

        def ends(row):
            return [row[name] for name in ("start_row", "start_col", "goal_row", "goal_col")]

        again = self.paste("#route-scatter article")
        self.assertEqual({tuple(ends(row)) for row in again}, {tuple(ends(again[0]))})
        self.assertEqual({row["solver"] for row in again}, {"bfs", "astar"})
        self.assertIn("from ({}, {}) to ({}, {})".format(*ends(again[0])), self.texts("#route-scatter article .aside")[0])
        (row,) = [row for row in self.rows if ends(row) == ends(again[0]) and row["solver"] == "bfs"]
        self.assertAlmostEqual(int(row["wall_ns"]) / point["x"], 1, delta=0.05)

        self.press("#route-scatter [data-key='route-scatter 0']")
        best = min(points, key=lambda one: one["y"] / one["x"])
        self.assertIn(f"route-scatter.point={best['instance']}", self.browser.current_url)

    def test_the_top_of_the_page_says_how_each_program_fared(self):
        programs = {
            "wrong": "echo -1",
            "it's right": ROUTE_IN_CPP,
            "crashing": "echo 'no <b>heap</b>' >&2; exit 7",
            "slow": "sleep 60",
            "typo": self.write("typo.c", "int main( {"),
        }
        flags = [word for name, command in programs.items() for word in ("--external", f"{name}={command}")]
        self.visit_run(self.write("my cases.txt", open_grids([3, 2])), "--problem", "route", *flags, "--timeout", 1, expect=1)
        self.assertIn("slow timed out on 2 instances", self.texts(".verdict")[0])
        fates = {name: row["in the whole run"] for name, row in self.table("#failures").items()}
        self.assertEqual(
            fates,
            {
                "wrong": "gave 2 wrong answers",
                "it's right": "solved every instance that it attempted",
                "crashing": "crashed on 2 instances",
                "slow": "timed out on 2 instances",
                "typo": "does not compile",
            },
        )
        self.assertLess(self.find("#failures table").rect["y"], 500)
        for row in (1, 3, 4):
            self.assertEqual(self.linked(f"#failures tr:nth-child({row}) a").split(), open_grids([2]).split())
        self.assertEqual(self.texts("#failures-route-0 .text pre")[:2], ["-1\n", "2\nDR\n"])
        self.assertEqual(self.texts("#failures-route-0 figcaption")[:2], ["Its answer", "The best answer known"])
        self.assertIn("no <b>heap</b>\n", self.texts("#failures-route-2 .text pre"))
        self.assertEqual([(row["status"], row["rows"]) for row in self.paste("#failures-route-2", 1)], [("crash", "2")])
        self.assertEqual([(row["status"], row["rows"]) for row in self.paste("#failures-route-3")], [("timeout", "2")])
        self.assertEqual(self.table("#route > .scrolls")["it's right"]["speed-up [95%]"], "baseline")

    def test_the_smallest_failures_are_kept_whenever_they_come(self):
        cases = self.write("cases.txt", open_grids(range(25, 1, -1)))
        self.visit_run(cases, "--problem", "route", "--external", "liar=echo -1", "--jobs", 1, expect=1)
        sizes = [text.split()[1] for text in self.texts("#failures article > .aside:not(.files)")]
        self.assertEqual(sizes, [f"{side}×{side}," for side in (*range(2, 11), 25)])

    def test_each_of_many_programs_gets_its_share_and_the_page_says_what_is_left_out(self):
        flags = [word for index in range(24) for word in ("--external", f"p{index}=echo -1")]
        self.visit_run(self.suite(sizes=[8, 150], count=2), *flags, expect=1)
        self.assertLess((self.folder / "my results/report.html").stat().st_size, 1_200_000)
        for index in range(24):
            share = f"#failures-route-{index}"
            self.assertIn("8×8", self.texts(f"{share} svg")[0])
            cards = len(self.texts(f"{share} article"))
            self.assertLess(cards, 4)
            self.assertIn(f"no room for {4 - cards} more saved case", self.texts(f"{share} > .aside")[0])

    def test_the_path_through_a_large_grid_is_a_line_or_else_has_a_close_up(self):
        """Counts the share of the drawing that is in the path's colours."""
        share_of_path = """
        const [svg, done] = [document.querySelector("#slowest svg"), arguments[0]];
        const image = new Image();
        image.onload = () => {
          const context = new OffscreenCanvas(400, 400).getContext("2d", { willReadFrequently: true });
          context.drawImage(image, 0, 0);
          const shareIn = (...box) => {
            const { data } = context.getImageData(...box);
            const isColoured = (_, at) => at % 4 === 0 && Math.abs(data[at] - data[at + 1]) > 30;
            return data.filter(isColoured).length / (data.length / 4);
          };
          const whole = shareIn(8, 8, 380, 380);
          context.drawImage(image, 160 - image.width, 0);
          done([whole, shareIn(8, 8, 144, 144)]);
        };
        image.src = `data:image/svg+xml,${encodeURIComponent(svg.outerHTML)}`;"""
        for family, most in [("perfect", 0.35), ("spiral", 1)]:
            self.run_rows(self.suite(families=[family], sizes=[701], count=1), "--solvers", "bfs", "--repeat", 1, out=family)
            self.visit(self.folder / family)
            whole, close_up = self.browser.execute_async_script(share_of_path)
            self.assertTrue(0.005 < whole <= most and 0.005 < close_up < 0.4, (family, whole, close_up))
