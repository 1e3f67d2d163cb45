"""A study that grows: the column `case`, --extend, and a suite that holds the settings."""

import shutil
import subprocess
from collections import Counter

from made_up_results import rows_of, write_results
from support import MAZE_IN_PYTHON, ROOT, CommandTest, needs, read_csv, wait_until

ONCE = ("--repeat", 1, "--jobs", 1)
UNTIMED = ("--metric", "expanded")


def write_rows(path, rows):
    path.write_text("".join(",".join(map(str, line)) + "\r\n" for line in [rows[0], *(row.values() for row in rows)]), newline="")


class Cases(CommandTest):
    def test_a_case_is_the_problem_the_grid_and_the_ends(self):
        def cases(out, *arguments):
            return [row["case"] for row in self.run_rows(*arguments, "--solvers", "auto", *ONCE, out=out)]

        for problem in ("route", "escape", "field"):
            family = "noise" if problem == "field" else "random"
            self.gridbench("generate", problem, "--family", family, "--size", 6, "-o", f"{problem}.txt")
            suite = self.suite(problem=problem, families=[family], sizes=[6], count=1)
            self.assertEqual(cases(f"{problem}-file", f"{problem}.txt"), cases(f"{problem}-suite", suite))
        self.write("ends.txt", "1 3 0 0 0 2 000\n1 3 0 0 0 1 000\n1 3 0 0 0 2 010\n1 3 0 0 0 2 000\n")
        found = cases("ends", "ends.txt", "--problem", "octile")
        self.assertEqual([found.index(case) for case in found], [0, 1, 2, 0])
        self.assertNotIn(cases("route", self.write("one.txt", "1 3 000"), "--problem", "route")[0], found)

    def test_a_grown_suite_is_no_regression_but_a_shrunk_one_is(self):
        self.run_rows(self.suite(count=5), "--solvers", "bfs", *ONCE, out="old")
        self.run_rows(self.suite(sizes=[9, 12], count=6), "--solvers", "bfs", *ONCE, out="new")
        self.assertRegex(self.gridbench("compare", "old", "new", *UNTIMED).stdout, r"bfs .* 5\n")
        self.assertIn("7 instances", self.gridbench("compare", "new", "old", *UNTIMED, expect=1).stdout)

    def test_each_copy_of_a_case_needs_its_own_partner(self):
        for copies in (2, 3):
            self.run_rows(self.write("m.txt", "1 2 00\n" * copies), "--problem", "route", "--solvers", "bfs", *ONCE, out=str(copies))
        self.gridbench("compare", "2", "3", *UNTIMED)
        self.assertIn("1 instance", self.gridbench("compare", "3", "2", *UNTIMED, expect=1).stdout)

    def test_a_solver_that_the_manifest_lacks_is_an_error(self):
        arguments = (self.suite(), "--solvers", "bfs", *ONCE)
        write_rows(self.folder / "out/runs.csv", [row | {"solver": "pasted"} for row in self.run_rows(*arguments)])
        again = [("run", *arguments, flag, "--out", "out") for flag in ("--resume", "--extend")]
        for command in [("report", "out"), ("compare", "out", "out"), ("merge", "out", "--out", "all"), *again]:
            self.assertIn('"pasted" has rows for route, but is not in manifest.json', self.gridbench(*command, expect=2).stderr)


class Extend(CommandTest):
    def extend(self, *arguments, **options):
        """Returns the rows that were added."""
        before = read_csv(self.folder / "out/runs.csv")
        rows = self.run_rows(*arguments, *ONCE, "--extend", **options)
        self.assertEqual([{name: row[name] for name in before[0]} for row in rows[: len(before)]], before)
        return rows[len(before) :]

    def solved(self):
        counts = Counter()
        for row in read_csv(self.folder / "out/summary.csv"):
            counts[row["solver"]] += int(row["ok"])
        return counts

    def test_it_measures_only_what_is_lacking_with_the_baseline_beside_it(self):
        first = self.run_rows(self.suite(count=5), "--solvers", "bfs,astar", *ONCE)
        added = self.extend(self.suite(sizes=[9, 12], count=6), "--solvers", "bfs,astar")
        self.assertEqual(Counter(row["solver"] for row in added), {"bfs": 7, "astar": 7})
        self.assertFalse({row["case"] for row in added} & {row["case"] for row in first})
        third = self.extend("suite.toml", "--solvers", "astar,auto", "--label", "third")
        self.assertEqual(Counter((row["solver"], row["sitting"]) for row in third), {("bfs", "3"): 12, ("auto", "3"): 12})
        self.assertEqual({row["instance"] for row in third}, {row["instance"] for row in first + added})
        self.assertEqual(self.extend("suite.toml", "--solvers", "bfs,astar,auto"), [])
        manifest = self.manifest()
        self.assertEqual((manifest["finished"], manifest["instances"]), (True, 12))
        self.assertEqual([sitting["label"] for sitting in manifest["extensions"]], ["", "third"])
        self.assertEqual(self.solved(), {"bfs": 12, "astar": 12, "auto": 12})
        self.run_rows("suite.toml", "--solvers", "bfs,astar,auto", *ONCE, out="fresh")
        self.gridbench("compare", "out", "fresh", *UNTIMED)
        self.gridbench("compare", "fresh", "out", *UNTIMED)

    def test_a_speed_up_is_that_of_its_own_sitting(self):
        self.run_rows(self.suite(), "--solvers", "bfs,astar", *ONCE)
        self.extend("suite.toml", "--solvers", "auto")
        times = {("1", "bfs"): 1000, ("1", "astar"): 500, ("2", "bfs"): 8000, ("2", "auto"): 2000}
        rows = read_csv(self.folder / "out/runs.csv")
        write_rows(self.folder / "out/runs.csv", [row | {"wall_ns": times[row["sitting"], row["solver"]], "yardstick_ns": ""} for row in rows])
        self.assertIn("auto is fastest", self.gridbench("report", "out").stdout)
        summary = {row["solver"]: (float(row["speedup"]), float(row["median_ns"])) for row in read_csv(self.folder / "out/summary.csv")}
        self.assertEqual(summary, {"bfs": (1, 1000), "astar": (2, 500), "auto": (4, 2000)})

    def test_a_baseline_that_fails_when_it_is_timed_again_is_a_finding(self):
        baseline = ("--external", f"mine=test -e broken && exit 1; {MAZE_IN_PYTHON} route")
        self.run_rows(self.suite(count=1), *baseline, *ONCE)
        self.extend("suite.toml", "--solvers", "bfs", expect=2)
        self.assertIn("is timed again beside new solvers, so add --external", self.last_run.stderr)
        self.write("broken", "")
        self.extend("suite.toml", "--solvers", "bfs", *baseline, expect=1)
        self.assertIn("mine crashed on 1 instance", self.last_run.stdout)

    def test_copies_of_a_case_stay_apart(self):
        self.run_rows(self.write("m.txt", "1 2 00\n" * 2), "--problem", "route", "--solvers", "bfs", *ONCE)
        added = self.extend(self.write("m.txt", "1 2 00\n" * 3), "--problem", "route", "--solvers", "bfs")
        self.assertEqual(len(added), 1)
        self.assertEqual(self.solved(), {"bfs": 3})

    def test_an_index_is_built_only_for_the_solver_that_is_new(self):
        suite = self.suite(problem="octile", families=["rooms"], sizes=[20], count=2, extra="queries = 4\n")
        self.run_rows(suite, "--solvers", "astar,indexed", *ONCE)
        added = self.extend(suite, "--solvers", "indexed,jps-plus")
        self.assertEqual(Counter((row["solver"], bool(row["index_ns"])) for row in added), {("astar", False): 8, ("jps-plus", True): 8})

    def test_it_survives_a_kill(self):
        self.run_rows(self.suite(count=2), "--solvers", "bfs", *ONCE)
        gated = f"mine=if [ -e once ]; then while [ ! -e go ]; do touch waiting; sleep 0.05; done; fi; touch once; {MAZE_IN_PYTHON} route"
        arguments = (self.suite(count=3), "--external", gated)
        process = self.start("run", *arguments, *ONCE, "--extend", "--out", "out")
        wait_until((self.folder / "waiting").exists, "the extension is under way")
        process.kill()
        process.wait()
        self.write("go", "")
        self.assertIn("unfinished", self.gridbench("report", "out").stdout)
        self.assertEqual(len(self.run_rows(*arguments, *ONCE, "--resume")), 8)
        self.assertEqual(self.solved(), {"bfs": 3, "mine": 3})
        self.assertTrue(self.manifest()["finished"])

    def test_a_torn_addition_costs_no_earlier_row(self):
        self.run_rows(self.suite(count=1), "--solvers", "bfs", *ONCE)
        file = self.folder / "out/runs.csv"
        first = file.read_bytes()
        self.extend("suite.toml", "--solvers", "auto")
        whole = file.read_bytes()
        for cut in (len(first) + 9, whole.index(b"\n", len(first)) + 1, len(whole) - 2):
            file.write_bytes(whole[:cut])
            rows = self.run_rows("suite.toml", "--solvers", "auto", *ONCE, "--extend")
            self.assertEqual([row["solver"] for row in rows], ["bfs", "bfs", "auto"])
            self.assertTrue(file.read_bytes().startswith(first))

    def test_a_stored_folder_takes_a_new_solver_from_this_build(self):
        shutil.copytree(ROOT / "tests/stored/format-1", self.folder, dirs_exist_ok=True)
        self.gridbench("merge", "shard-0", "shard-1", "--out", "out")
        self.extend(self.suite(), "--solvers", "bfs", expect=2)
        self.assertIn("without the column case", self.last_run.stderr)
        added = self.extend("yard.scen", "route.txt", "--problem", "route", "--solvers", "astar")
        self.assertEqual({row["solver"] for row in added}, {"bfs", "astar"})
        self.assertEqual(self.solved()["astar"], self.solved()["auto"])

    def test_a_refusal_names_only_what_differs_and_changes_nothing(self):
        self.run_rows(self.suite(), "--solvers", "bfs,astar,bitset", *ONCE)
        before = self.manifest()
        for options, message in [
            (("--solvers", "bfs,auto,bitset", "--resume"), "differ: route/auto is added, and route/astar is missing; --extend"),
            (("--solvers", "bfs,bitset,astar", "--resume"), "order: route/astar against route/bitset"),
            (("--solvers", "auto", "--extend", "--timeout", 5), "timeout_seconds differs"),
            (("--solvers", "astar", "--inexact", "astar", "--extend"), "astar differs: exact against inexact"),
            (("--solvers", "auto", "--extend", "--shard", "0/2"), "merge the shards"),
            (("--solvers", "auto", "--extend", "--baseline", "jps"), "not one of this run's solvers"),
        ]:
            self.assertEqual(len(self.run_rows("suite.toml", *options, *ONCE, expect=2)), 18)
            self.assertIn(message, self.last_run.stderr)
            self.assertNotIn("bfs", self.last_run.stderr)
        self.assertEqual(self.manifest(), before)
        self.assertIn("needs --out", self.gridbench("run", "suite.toml", "--extend", expect=2).stderr)


class Suites(CommandTest):
    def study(self, keys, name="study.toml", size=16):
        table = f'[[instances]]\nproblem = "octile"\nfamilies = "rooms"\nsizes = {size}\n'
        return self.write(name, f'format = 1\n{keys}\nsolvers = ["astar", "weighted:w={{w}}"]\n{table}')

    def settings(self, out):
        return [self.manifest(out)["settings"][name] for name in ("repeat", "timeout_seconds", "memory_mib")]

    def test_a_suite_holds_the_study_and_flags_replace_its_keys(self):
        suite = self.study('repeat = 2\ntimeout = 7.5\nmemory = 900\nvary = { w = [1.5, 2] }\ninexact = "astar"')
        rows = self.run_rows(suite)
        self.assertEqual(self.settings("out"), [2, 7.5, 900])
        self.assertEqual({row["solver"]: row["vary_w"] for row in rows}, {"astar": "", "weighted:w=1.5": "1.5", "weighted:w=2": "2"})
        self.assertFalse(self.manifest()["solvers"][0]["exact"])
        flags = self.run_rows(suite, "--repeat", 1, "--timeout", 10, "--memory=2048", "--vary", "w=3", out="flags")
        self.assertEqual((self.settings("flags"), [row["vary_w"] for row in flags]), ([1, 10, 2048], ["", "3"]))
        plain = self.run_rows(self.study(""), "--solvers", "jps", out="plain")
        self.assertEqual({row["instance"] for row in plain}, {row["instance"] for row in rows})

    def test_varied_values_are_extended_and_merged(self):
        self.run_rows(self.study("repeat = 1\nvary = { w = [1, 3] }"))
        rows = self.run_rows(self.study("repeat = 1\nvary = { w = [1, 2, 3] }"), "--extend")
        self.assertEqual([row["vary_w"] for row in rows], ["", "1", "3", "", "2"])
        self.assertEqual([record["value"] for record in self.manifest()["varied"]], ["1", "2", "3"])
        self.run_rows("study.toml", out="shard")
        self.gridbench("merge", "shard", "--out", "all")
        self.assertEqual([row["vary_w"] for row in read_csv(self.folder / "all/runs.csv")], ["", "1", "2", "3"])

    def test_bad_keys_are_named(self):
        for keys, message in [
            ("repeat = 0", "study.toml:2: repeat must be"),
            ('timeout = "2 s"', "study.toml:2: timeout must be a number"),
            ("timeout = nan", "study.toml:2: timeout must be from"),
            ("memory = 9999999999999", "study.toml:2: memory must be from"),
            ("vary = [1]", "study.toml:2: vary must be a table"),
            ("vary = { w = [1, 1] }", 'study.toml:2: vary w has the value "1" twice'),
            ("vary = { w = 1, x = 2 }", "study.toml: vary x changes nothing"),
            ('vary = { w = 1 }\ninexact = "nobody"', 'study.toml: inexact "nobody" names none'),
        ]:
            self.assertIn(message, self.gridbench("run", self.study(keys), expect=2).stderr)
        suites = [self.study(f"repeat = {repeat}\nvary = {{ w = 2 }}", f"{repeat}.toml", 16 + repeat) for repeat in (1, 2)]
        self.assertIn("choose one with --repeat", self.gridbench("run", *suites, expect=2).stderr)

    @needs("git")
    def test_the_manifest_has_the_label_and_the_commit(self):
        def git(*arguments):
            options = ("-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
            return subprocess.run(["git", *options, *arguments], cwd=self.folder, check=True, capture_output=True, text=True).stdout.strip()

        def commit_of_run(out):
            self.run_rows("suite.toml", "--solvers", "bfs", *ONCE, "--label", "week <1>", out=out)
            return self.manifest(out)["git_commit"]

        self.suite(count=1)
        git("init")
        self.assertEqual(commit_of_run("unborn"), "")
        git("add", "suite.toml")
        git("commit", "-m", "Add a suite")
        self.assertEqual(commit_of_run("clean"), git("rev-parse", "HEAD"))
        self.suite(count=2)
        self.assertEqual(commit_of_run("out"), git("rev-parse", "HEAD") + "-dirty")
        self.assertEqual(self.manifest()["label"], "week <1>")
        self.assertIn("week &lt;1&gt;", (self.folder / "out/report.html").read_text())


class Inexact(CommandTest):
    CASES = "2 3\n000\n000\n"
    DETOUR = "printf '5\\nDRURD\\n'"

    def test_a_program_is_scored_and_its_card_runs_it_as_inexact(self):
        arguments = (self.write("m.txt", self.CASES), "--problem", "route", "--external", f"net={self.DETOUR} # {{d}}", "--vary", "d=1", *ONCE)
        self.run_rows(*arguments, out="exact", expect=1)
        (row,) = self.run_rows(*arguments, "--inexact", "net")
        self.assertEqual((row["status"], row["excess"], float(row["suboptimality"])), ("ok", "2", 5 / 3))
        self.assertIn("--inexact=net:d-1", (self.folder / "out/report.html").read_text())
        self.assertIn("names none of the solvers", self.gridbench("run", *arguments, "--inexact", "ne", expect=2).stderr)

    def test_stress_looks_only_for_invalid_answers(self):
        arguments = ("stress", "route", "--count", 12, "--max-size", 6, "--timeout", 60, "--inexact", "mine", "--external")
        self.gridbench(*arguments, f"mine={MAZE_IN_PYTHON} route depth-first")
        command = self.gridbench(*arguments, "mine=echo -1", expect=1).stdout.splitlines()[-1]
        self.assertIn("--inexact=mine", command)
        self.assertEqual(subprocess.run(command, shell=True, cwd=self.folder, capture_output=True).returncode, 1)
        self.assertIn("names none", self.gridbench(*arguments, "other=echo -1", expect=2).stderr)

    def test_check_scores_answers_and_writes_them(self):
        self.write("m.txt", self.CASES * 3)
        self.write("a.txt", "3\nDRR\n5\nDRURD\n3\nUUU\n")
        arguments = ("check", "route", "m.txt", "a.txt")
        text = self.gridbench(*arguments, "--inexact", "--csv", "scores.csv", expect=1).stdout
        self.assertIn("2 of 3 cases ok\nSuboptimality of 2 answers: mean 1.3333, worst 1.6667; 1 optimal", text)
        rows = read_csv(self.folder / "scores.csv")
        self.assertEqual(list(rows[0]), ["case", "status", "cost", "best", "suboptimality", "reason"])
        self.assertEqual([list(row.values())[:5] for row in rows], [["1", "ok", "3", "3", "1"], ["2", "ok", "5", "3", str(5 / 3)], ["3", "wrong", "", "3", ""]])
        self.assertIn('2,wrong,5,3,,"it takes 5 moves, but 3 are enough"', self.gridbench(*arguments, "--csv", "-", expect=1).stdout)
        self.gridbench(*arguments, "--csv", "a.txt", expect=2)
        self.assertTrue((self.folder / "a.txt").read_text().startswith("3\n"))

    def test_inexact_solvers_alone_are_ranked(self):
        def report(extra):
            results = {"quick": {"wall_ns": 100, "suboptimality": 1.5}, "close": {"wall_ns": 900, "suboptimality": 1.1}}
            write_results(self.folder / "out", [*(rows_of(index, results) for index in range(5)), *extra], inexact=list(results))
            return " ".join(self.gridbench("report", "out", expect=None).stdout.split())

        text = report([])
        self.assertIn("quick is fastest", text)
        self.assertIn("the order is close (5 of 5, 1.1000) and quick (5 of 5, 1.5000)", text)
        self.assertEqual({row["solver"]: row["place"] for row in read_csv(self.folder / "out/summary.csv")}, {"quick": "winner", "close": "behind"})
        text = report([rows_of("last", {"quick": "wrong", "close": "wrong"})])
        self.assertIn("the order is close (5 of 6, 1.1000) and quick (5 of 6, 1.5000)", text)
