"""`gridbench report` on made-up results. Expected figures come from Python's statistics module, or by hand."""

import importlib.util
import math
import random
import re
import statistics
import unicodedata

from made_up_results import HOST, HOSTILE_NAMES, needs, rows_of, scenario, write_results
from support import CommandTest, read_csv


def steady(count=10, columns=None, **results):
    """Instances on which each solver always does the same."""
    return [rows_of(f"{columns}-{index}", results, **columns or {}) for index in range(count)]


class ReportTest(CommandTest):
    def report(self, instances, *options, **manifest):
        """Returns the terminal's text on one line, and keeps it as it was in self.text."""
        self.results = write_results(self.folder / "results", instances, **manifest)
        self.text = self.gridbench("report", self.results, *options).stdout
        return " ".join(self.text.split())

    def summary(self):
        return read_csv(self.results / "summary.csv")

    def assert_row(self, solver, **expected):
        (row,) = [row for row in self.summary() if row["solver"] == solver]
        for column, value in expected.items():
            if isinstance(value, str):
                self.assertEqual(row[column], value, column)
            else:
                self.assertAlmostEqual(float(row[column]), value, delta=1e-5 * value, msg=column)


class Statistics(ReportTest):
    def test_figures_match_those_worked_out_from_the_rows(self):
        chance = random.Random(1)
        slow, fast = (
            [[chance.randrange(low, 9 * low) for _ in range(3)] for _ in range(40)] for low in (10**6, 10**5)
        )
        self.report(rows_of(index, {"bfs": slow[index], "mine": fast[index]}) for index in range(40))
        slow, fast = ([statistics.median(repeats) for repeats in times] for times in (slow, fast))
        logs = [math.log(old / new) for old, new in zip(slow, fast)]
        self.assert_row(
            "mine",
            instances=40,
            proof=40,
            median_ns=statistics.median(fast),
            p95_ns=statistics.quantiles(fast, n=20, method="inclusive")[-1],
            par2_ns=statistics.mean(fast),
            speedup=math.exp(statistics.mean(logs)),
            virtual_best_median_ns=statistics.median(map(min, slow, fast)),
            against_baseline="faster",
            place="winner",
        )
        reach = 2.0227 * statistics.stdev(logs) / math.sqrt(40)  # Student's t with 39 degrees of freedom
        row = self.summary()[1]
        self.assertAlmostEqual(math.log(float(row["speedup_low"])), statistics.mean(logs) - reach, delta=reach / 8)
        self.assertAlmostEqual(math.log(float(row["speedup_high"])), statistics.mean(logs) + reach, delta=reach / 8)

    def test_timeouts_count_twice_the_limit_and_the_ratio_says_what_it_covers(self):
        quick = steady(3, bfs=4000, mine=1000)
        text = self.report([*quick, rows_of("hard", {"bfs": 8000, "mine": [500, "timeout"]})])
        self.assert_row("mine", ok=3, timeout=1, pairs=3, speedup=4, par2_ns=(3000 + 2e9) / 4, place="behind")
        self.assertIn("bfs solved the most, 4 of 4 instances against 3 for mine", text)
        self.assertIn("3 instances that both solved", text)

    def test_the_growth_exponent_leaves_out_sizes_with_timeouts(self):
        instances = [rows_of(side, {"bfs": side**3}, rows=side, cols=side) for side in (10, 20, 40)]
        instances += [rows_of(time, {"bfs": time}, rows=80, cols=80) for time in (5, "timeout")]
        self.assertIn("n^1.50", self.report(instances))
        self.assertEqual({row["growth_exponent"] for row in self.summary()}, {"1.5"})

    def test_the_virtual_best_takes_each_instances_best_trustworthy_time(self):
        pairs = [(100, 400), (400, 100), ("timeout", 100)]
        instances = [rows_of(pair, {"a": pair[0], "b": pair[1], "beam": 1, "bad": 1}) for pair in pairs]
        self.report([*instances, rows_of("last", {"bad": "wrong"})], inexact=["beam"])
        self.assert_row("a", virtual_best_ok=3, virtual_best_median_ns=100, virtual_best_speedup=2)

    def test_the_order_of_instances_changes_no_file(self):
        chance = random.Random(2)
        instances = [
            rows_of(index, {name: chance.randrange(1, 10**9) for name in chance.sample("abc", 2)}, rows=9 + index % 2)
            for index in range(900)
        ]
        outputs = []
        for _ in range(2):
            chance.shuffle(instances)
            text = self.report(instances, solvers=[{"label": label} for label in "abc"])
            outputs.append([text, *((self.results / name).read_bytes() for name in ("summary.csv", "report.html"))])
        self.assertEqual(*outputs)

    def test_the_overall_interval_does_not_widen_with_the_differences_between_families(self):
        chance = random.Random(3)
        text = self.report(
            rows_of(f"{factor}-{index}", {"bfs": 10**6 * factor * chance.uniform(0.95, 1.05), "mine": 10**6}, family=factor)
            for factor in (2, 8, 32)
            for index in range(10)
        )
        low, high = map(float, re.search(r"95% interval (\S+) to (\S+)\)", text).groups())
        self.assertTrue(7.8 < low < 8 < high < 8.2, text)


class Verdicts(ReportTest):
    def twins(self, seed, factor=lambda group: 1):
        """Two solvers of one speed in 60 groups, with noise."""
        chance = random.Random(seed)
        noisy = lambda: 10**6 * chance.lognormvariate(0, 0.2)
        return self.report(
            rows_of(f"{group}-{index}", {"a": noisy(), "b": noisy() * factor(group)}, density=group / 100)
            for group in range(60)
            for index in range(6)
        )

    def test_many_groups_give_no_exception_and_no_winner_by_chance(self):
        claims = ["But" in self.twins(seed) or "winner" in {row["place"] for row in self.summary()} for seed in range(20)]
        self.assertLessEqual(sum(claims), 1)

    def test_the_page_gives_no_family_a_winner_by_chance(self):
        chance = random.Random(1)
        noisy = lambda: 10**6 * chance.lognormvariate(0, 0.5)
        self.report(
            rows_of(f"{group}-{index}", {"a": noisy(), "b": noisy() * (9 if group < 2 else 1)}, family=f"f{group // 2}", density=group % 2)
            for group in range(120)
            for index in range(4)
        )
        leads = re.findall(r'"lead":"([^"]*)"', (self.results / "report.html").read_text())
        self.assertGreater(len(leads), 50)
        self.assertEqual(sum(" is fastest" in lead for lead in leads), 1)

    def test_a_lead_that_one_busy_moment_explains_is_a_tie(self):
        """The moment covers two of b's three turns, or shows in the reference loop."""
        for a, b, place in [
            ([1000] * 3, [1500] * 3, "winner"),
            ([1000] * 3, [1500, 1500, 1000], "tie"),
            ({"wall_ns": 1000, "yardstick_ns": 100}, {"wall_ns": 1500, "yardstick_ns": 150}, "tie"),
        ]:
            self.report(steady(a=a, b=b))
            self.assert_row("a", place=place)

    def test_a_real_exception_is_found_among_many_groups(self):
        self.assertIn("But b leads on random 0.07 at 10×10.", self.twins(1, lambda group: 0.2 if group == 7 else 1.5))

    def test_the_verdict_gives_the_lead_over_the_baseline_and_the_runner_up(self):
        text = self.report(steady(bfs=9000, good=1200, best=1000))
        self.assertRegex(text, r"best is fastest: it is 9.00× as fast as bfs .* and 1.20× as fast as the runner-up, good")

    def test_the_verdict_names_those_that_reached_a_limit(self):
        text = self.report(steady(3, right=900, slow="timeout", hog="memory"))
        self.assertIn("slow timed out on 3 instances; hog ran out of memory on 3 instances. right solved", text)

    def test_a_first_solver_that_failed_is_not_the_baseline(self):
        for failure in ("wrong", "timeout"):
            self.report(steady(broken=failure, bfs=900, mine=300))
            self.assert_row("mine", baseline="bfs", speedup=3)

    def test_a_run_of_unsupported_instances_says_that_nothing_was_measured(self):
        self.assertIn("Nothing was measured", self.report(steady(mine="unsupported")))

    def test_a_difference_inside_the_noise_is_a_tie(self):
        text = self.report(rows_of(index, {"a": 1000, "b": (700, 1300)[index % 2]}) for index in range(20))
        self.assertIn("b and a tie for fastest", text)
        self.assert_row("b", against_baseline="tie", place="tie")

    def test_a_tie_overall_still_names_who_leads_where(self):
        text = self.report(steady(a=900, b=100) + steady(columns={"rows": 99}, a=100, b=900))
        self.assertRegex(text, r"tie for fastest.* But b leads on random 0.3 at 10×10 and a leads on")

    def test_two_instances_name_no_winner(self):
        self.assertIn("too few to name a winner", self.report(steady(2, a=900, b=100)))
        self.assert_row("b", speedup=9, speedup_low="", place="unsure")

    def test_one_wrong_answer_loses_every_family(self):
        text = self.report([*steady(bfs=900, mine=1), rows_of("x", {"bfs": 900, "mine": "wrong"}, family="caves")])
        self.assertIn("mine gave 1 wrong answer, so it wins nothing", text)
        self.assertEqual({row["place"] for row in self.summary() if row["solver"] == "mine"}, {"failed"})

    def test_an_inexact_solver_does_not_win_and_its_excess_is_given(self):
        beam = [{"wall_ns": 1, "excess": excess, "lower_bound": 12, "checked": "replay"} for excess in (0, 0, 3, 1)]
        text = self.report((rows_of(i, {"ida": 900, "beam": row}) for i, row in enumerate(beam)), inexact=["beam"])
        self.assert_row("beam", place="inexact", mean_excess=1, max_excess=3, mean_lower_bound=12, replay=4)
        self.assert_row("ida", place="winner")
        self.assertIn("4 proven and 4 valid and scored against the optimum", text)
        self.assertIn("2/4", text)

    def test_a_solver_wins_where_it_is_in_range(self):
        text = self.report(steady(bfs=900, dfs=100) + steady(columns={"rows": 99}, bfs=9000, dfs="unsupported"))
        rows = [(row["rows"], row["place"], row["par2_ns"]) for row in self.summary() if row["solver"] == "dfs"]
        self.assertEqual(rows, [("10", "winner", "100"), ("99", "behind", "")])
        self.assertIn("But dfs leads on random 0.3 at 10×10", text)

    def test_solvers_with_no_instance_in_common_are_not_compared(self):
        text = self.report(steady(a=900) + steady(columns={"family": "caves"}, b=100))
        self.assertIn("a and b solved as many instances, but too few of the same ones to name a winner", text)
        self.assert_row("b", pairs=0, speedup="")

    def test_the_baseline_can_be_chosen(self):
        self.report(steady(bfs=900, mine=300), "--baseline", "mine")
        self.assert_row("bfs", baseline="mine", speedup=1 / 3, against_baseline="slower")
        refusal = self.gridbench("report", self.results, "--baseline", "nobody", expect=2)
        self.assertIn('unknown baseline "nobody"', refusal.stderr)


class BeyondTime(ReportTest):
    def test_nodes_and_counters_are_in_the_summary(self):
        rows = [{"wall_ns": 1000, "expanded": nodes, "count_pushes": nodes / 4} for nodes in (18_000, 18_808)]
        text = self.report(rows_of(index, {"mine": row}) for index, row in enumerate(rows))
        self.assertRegex(text, r"expanded mine .* 18,404 .* pushes mine 4,601")
        self.assert_row("mine", mean_expanded=18_404, mean_count_pushes=4601)

    def test_a_scenario_is_summed_up_by_bucket(self):
        text = self.report(scenario(), inexact=["weighted"])
        self.assertRegex(text, r"mean time by bucket 0–1 2–3 .* 10–11 .*astar 15.0 µs 35.0 µs .* 115 µs")
        self.assertRegex(text, r"mean expanded by bucket 0–1 .*astar 150 350 .* 1,150")
        self.assertRegex(text, r"suboptimality by bucket 0–1 .*weighted \(inexact\) 1.0050 1.0250")

    def test_a_mean_of_only_some_of_a_buckets_queries_is_marked(self):
        text = self.report(rows_of(time, {"astar": time}, map="a.map", bucket=0) for time in (500, "timeout"))
        self.assertIn("astar 500 ns* A star marks", text)

    def test_suboptimality_goes_by_cost(self):
        self.assertRegex(self.report(scenario(), inexact=["weighted"]), r"weighted \S+ 3/36 1.0550 1.1100")
        self.assert_row("weighted", mean_suboptimality=1.055, max_suboptimality=1.11)

    def test_an_index_pays_once_its_build_is_saved(self):
        """`astar` takes a mean of 65 µs and `indexed` 1 µs, so 6.4 ms are saved in 100 queries."""
        text = self.report(scenario(), inexact=["weighted"])
        self.assertIn("indexed 6.40 ms 2.00 MiB 1.00 µs 100 queries astar 65.0 µs", text)
        self.assert_row("indexed", index_ns=6_400_000, index_bytes=2**21, index_pays_from=100)

    def test_each_index_counts_once_and_a_slower_one_never_pays(self):
        builds = [("a.map", 1000)] * 9 + [("b.map", 3000)]
        text = self.report(
            rows_of(index, {"plain": 50, "table": {"wall_ns": 60, "index_ns": build}}, map=name)
            for index, (name, build) in enumerate(builds)
        )
        self.assertIn("table 2.00 µs 60 ns never plain", text)

    def test_the_tables_are_written_as_latex(self):
        self.report(steady(**{"bfs": 2000, "[my_a*] 50%": 1000}))
        text = (self.results / "summary.tex").read_text(encoding="ascii")
        self.assertRegex(text, r"(?s)\\begin\{tabular\}\{lrrrrr\}\s+\\toprule.*\\midrule.*\\bottomrule\s+\\end\{tabular\}")
        self.assertIn(r"{[}my\_a{*}{]} 50\% & 10/10 & 1.00 $\mu$s", text)
        self.assertIn(r"2.00$\times$", text)


class Circumstances(ReportTest):
    def test_a_plain_run_has_no_warning(self):
        self.assertNotIn("warning", self.report(steady(a=1)))

    def test_each_doubtful_circumstance_has_its_warning(self):
        for manifest, warning in [
            ({"finished": False}, "--resume"),
            ({"shard_index": 1, "shard_count": 4}, "only shard 1/4"),
            ({"hosts": [HOST, HOST | {"cpu": "Model B"}]}, "different CPUs"),
            ({"build": {"type": "Debug"}}, "The build type is Debug"),
        ]:
            self.assertIn(warning, self.report(steady(a=1), **manifest))
            for name in ("summary.md", "report.html"):
                self.assertIn(warning, (self.results / name).read_text(encoding="utf-8"))

    def test_a_busy_machine_is_a_warning(self):
        self.assertIn("For 40% of their time", self.report(steady(a={"wall_ns": 1000, "waited_ns": 400})))
        self.assertNotIn("warning", self.report(steady(a={"wall_ns": 1000, "waited_ns": 50})))

    def test_distortion_is_a_warning_only_if_it_could_change_the_ranking(self):
        for factors, warns in [((1.5, 1.0), True), ((1.5, 1.5), False), ((1.0, 1.5), False), ((1.15, 1.0), False)]:
            records = [{"solver": name, "instances": 9, "parallel_over_alone": by} for name, by in zip("ab", factors)]
            text = self.report(steady(a=1200, b=1000), jobs=2, distortions=records)
            self.assertEqual("--jobs 1, or try --pin" in text, warns, factors)
            self.assertIn("as long as it did alone", text)

    def test_an_external_solvers_time_is_explained(self):
        hosts = [HOST | {"empty_program_ns": 1_250_000}]
        text = self.report(steady(mine=2e6), hosts=hosts, solvers=[{"label": "mine", "command": "./a.out"}])
        self.assertIn("mine include starting a process", text)
        self.assertIn("does nothing takes 1.25 ms", text)

    def test_an_empty_run_gets_its_files(self):
        self.assertIn("nothing to compare", self.report([], finished=False))
        self.assertEqual(self.summary(), [])
        (self.results / "runs.csv").unlink()
        self.gridbench("report", self.results)

    def test_rows_that_make_no_sense_are_refused(self):
        scattered = [rows_of(instance, {solver: 5}) for solver in "ab" for instance in "xy"]
        for instances, cause in [(scattered, "rows in two places"), ([rows_of("x", {"a": "ok"})], "no wall_ns")]:
            results = write_results(self.folder / "results", instances)
            self.assertIn(cause, self.gridbench("report", results, expect=2).stderr)


class Layout(ReportTest):
    def hostile_report(self):
        results = {name: 1000 + index for index, name in enumerate(HOSTILE_NAMES)}
        self.report(rows_of(name, results, family="", dataset=name) for name in HOSTILE_NAMES)

    def assert_fits_a_terminal(self):
        for line in self.text.splitlines():
            self.assertLessEqual(sum(1 + (unicodedata.east_asian_width(letter) == "W") for letter in line), 100, line)
            self.assertTrue(line.isprintable(), line)

    def test_options_and_files_make_groups_of_their_own(self):
        groups = [
            {"params": "algorithm=wilson"},
            {},
            {"family": "", "dataset": "a.in"},
            {"family": "", "dataset": "b.in"},
        ]
        self.report(rows_of(index, {"bfs": 5}, **group) for index, group in enumerate(groups))
        self.assertEqual(
            [(row["dataset"], row["family"], row["params"]) for row in self.summary()],
            [("a.in", "", ""), ("b.in", "", ""), ("", "random", ""), ("", "random", "algorithm=wilson")],
        )

    def test_hundreds_of_sizes_stay_readable(self):
        results = {"bfs": 10**9, "x" * 150: 1}
        self.report(rows_of(side, results, family="", dataset="judge.in", rows=side) for side in range(1, 501))
        self.assertEqual(len(self.summary()), 1000)
        self.assertLess(len(self.text.splitlines()), 35)
        self.assert_fits_a_terminal()

    def test_users_names_stay_text(self):
        self.hostile_report()
        self.assert_fits_a_terminal()
        for column in ("solver", "dataset"):
            self.assertEqual({row[column] for row in self.summary()}, {n.replace("=1", "'=1") for n in HOSTILE_NAMES})
        self.assertNotRegex((self.results / "summary.md").read_text(encoding="utf-8"), r"[^\\]<|\]\(")

    def test_pandas_reads_the_summary_with_no_options(self):
        needs("python3-pandas", importlib.util.find_spec("pandas"))
        self.hostile_report()
        table = importlib.import_module("pandas").read_csv(self.results / "summary.csv")
        self.assertEqual(table["ok"].sum(), len(HOSTILE_NAMES) ** 2)
        self.assertEqual(table["median_ns"].max(), 1005)
        self.assertIn("two\nlines", set(table["solver"]))
