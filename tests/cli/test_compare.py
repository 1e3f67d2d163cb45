"""`gridbench compare` on made-up results."""

import os
import random

from made_up_results import HOST, rows_of, write_results
from support import CommandTest

FAMILIES = ("random", "caves", "rooms", "perfect", "spiral", "braided")


def noisy_run(seed, solvers=("bfs", "bitset"), factor=lambda solver, family: 1, yardstick=1.0, count=20):
    chance = random.Random(seed)

    def repeats(solver, family):
        time = 50_000 * factor(solver, family)
        return [
            {"wall_ns": round(time * chance.uniform(1, 1.2)), "yardstick_ns": round(2000 * yardstick)} for _ in "abc"
        ]

    return [
        rows_of(f"{family}-{index}", {solver: repeats(solver, family) for solver in solvers}, family=family)
        for family in FAMILIES
        for index in range(count)
    ]


def counting(column, counts):
    return [rows_of(index, {"mine": {"wall_ns": 1000, column: count}}) for index, count in enumerate(counts)]


class Compare(CommandTest):
    def compare(self, old, new, *options, code, both=None, **new_manifest):
        """Returns the output on one line, and keeps the messages in self.messages."""
        old = write_results(self.folder / "old", old, **both or {})
        new = write_results(self.folder / "new", new, **(both or {}) | new_manifest)
        done = self.gridbench("compare", old, new, *options, expect=code)
        self.messages = done.stderr
        return " ".join(done.stdout.split())

    def compare_one(self, old, new, code, **settings):
        return self.compare([rows_of("case", {"mine": old})], [rows_of("case", {"mine": new})], code=code, **settings)

    def test_noise_and_another_order_pass(self):
        self.assertIn("Passed", self.compare(noisy_run(1), noisy_run(2)[::-1], code=0))
        self.assertEqual(self.messages, "")

    def test_a_slower_solver_is_caught_whoever_else_runs(self):
        for solvers, slowed in [("ab", "a"), ("ab", "b"), ("ab", "ab"), ("a", "a")]:
            new = noisy_run(2, solvers, lambda solver, _: 1.2 if solver in slowed else 1)
            text = self.compare(noisy_run(1, solvers), new, code=1)
            self.assertEqual([solver for solver in solvers if f"{solver} is slower" in text], list(slowed))

    def test_a_slowdown_in_one_family_is_caught_and_named_once(self):
        new = noisy_run(2, factor=lambda *subject: 1.5 if subject == ("bitset", "caves") else 1)
        text = self.compare(noisy_run(1), new, code=1)
        self.assertIn("bitset is slower on caves:", text)
        self.assertIn("1 regression.", text)

    def test_a_slower_machine_is_no_regression_but_hides_none(self):
        self.compare(noisy_run(1), noisy_run(2, factor=lambda *_: 1.15, yardstick=1.15), code=0)
        self.compare(noisy_run(1), noisy_run(2, factor=lambda *_: 1.15, yardstick=1.15), "--strict", code=3)
        self.compare(noisy_run(1), noisy_run(2, factor=lambda *_: 1.35, yardstick=1.3), code=3)
        self.compare(noisy_run(1), noisy_run(2, factor=lambda *_: 1.15 * 1.5, yardstick=1.3), code=1)

    def test_what_only_drift_excuses_does_not_pass(self):
        text = self.compare(noisy_run(1), noisy_run(2, factor=lambda *_: 1.6, yardstick=1.4), code=3)
        self.assertIn("unsure", text)
        self.assertIn("can hide a slowdown", text)

    def test_a_family_that_only_drift_excuses_does_not_pass(self):
        new = noisy_run(2, factor=lambda *subject: 1.5 if subject == ("bitset", "caves") else 1)
        for row in (row for rows in new for row in rows if row["family"] == "caves"):
            row["yardstick_ns"] = 2600
        text = self.compare(noisy_run(1), new, code=3)
        self.assertEqual(text.count("bitset is unsure on caves:"), 1)
        self.assertNotIn("Passed", text)

    def test_a_wide_interval_does_not_pass(self):
        def run(times):
            return [rows_of(index, {"mine": time}) for index, time in enumerate(times)]

        self.assertIn("may be more than 20% slower", self.compare(run([9000] * 4), run([7000, 9000, 12_000, 15_000]), code=3))

    def test_an_inexact_solver_whose_paths_grew_is_worse(self):
        def run(suboptimality, known=True):
            row = {"wall_ns": 1000, "cost": 100 * suboptimality, "suboptimality": suboptimality if known else None}
            return [rows_of(index, {"mine": row}, problem="octile") for index in range(5)]

        inexact = {"inexact": ["mine"]}
        for options in ((), ("--metric", "suboptimality"), ("--metric", "expanded")):
            text = self.compare(run(1), run(1.12), *options, code=1, both=inexact)
            self.assertIn("worse", text)
            self.assertIn("from a mean of 1.0000 to 1.1200", text)
        self.assertIn("worse", self.compare(run(1, False), run(1.12, False), code=1, both=inexact))
        self.assertIn("worse", self.compare(run(1, False), run(1.12), code=1, **inexact))
        self.assertIn("better", self.compare(run(1.12), run(1), "--metric", "suboptimality", code=0, both=inexact))
        self.assertIn("suboptimality went", self.compare(run(1), run(1.01), code=0, both=inexact))
        for options in ((), ("--metric", "suboptimality")):
            self.assertIn("worse", self.compare(run(1), run(1.08), *options, code=1, both=inexact))
            self.compare(run(1), run(1.08), *options, "--threshold", "10%", code=0, both=inexact)

    def test_a_faster_machine_is_not_a_faster_solver(self):
        self.assertNotIn("faster", self.compare(noisy_run(1), noisy_run(2, factor=lambda *_: 0.7, yardstick=0.7), code=0))

    def test_a_threshold_may_be_a_percentage(self):
        slower = noisy_run(2, factor=lambda *_: 1.5)
        self.assertIn("more than 60% slower", self.compare(noisy_run(1), slower, "--threshold", "60%", code=0))

    def test_a_faster_machine_hides_no_slowdown(self):
        self.compare(noisy_run(1), noisy_run(2, factor=lambda *_: 1 / 1.15, yardstick=1 / 1.3), code=0)
        self.compare(noisy_run(1), noisy_run(2, factor=lambda *_: 1.5 / 1.4, yardstick=1 / 1.3), code=1)

    def test_a_solver_that_only_fails_to_gain_on_a_faster_machine_is_a_doubt(self):
        self.compare(noisy_run(1), noisy_run(2, yardstick=0.7), code=3)

    def test_a_debug_build_is_not_taken_for_a_slower_machine(self):
        self.compare(noisy_run(1), noisy_run(2, factor=lambda *_: 2, yardstick=2), code=1, build={"type": "Debug"})
        self.assertIn("the builds differ", self.messages)

    def test_waiting_for_a_cpu_is_no_slowdown_but_sleeping_is(self):
        self.compare_one(10**6, {"wall_ns": 2 * 10**6, "waited_ns": 10**6}, code=0)
        self.compare_one(10**6, {"wall_ns": 2 * 10**6, "waited_ns": 0}, code=1)

    def test_one_overestimated_wait_does_not_set_the_standard(self):
        self.compare_one([{"wall_ns": 10**6, "waited_ns": waited} for waited in (0, 900_000, 0)], 10**6, code=0)

    def test_a_few_nanoseconds_are_no_slowdown(self):
        self.compare_one(20, 30, code=0)

    def test_a_real_run_records_the_machines_state(self):
        """Two jobs on one CPU keep each other waiting."""
        one_cpu = {min(os.sched_getaffinity(0))}
        options = ["--solvers", "bfs", "--jobs", "2"]
        suite = self.suite(sizes=[700], count=12)
        rows = self.run_rows(suite, *options, preexec_fn=lambda: os.sched_setaffinity(0, one_cpu))
        for row in rows:
            self.assertGreater(int(row["yardstick_ns"]), 0)
            self.assertLessEqual(int(row["waited_ns"]), int(row["wall_ns"]) - int(row["cpu_ns"]))
        if os.path.exists("/proc/self/schedstat"):
            self.assertGreater(sum(int(row["waited_ns"]) for row in rows), 0)
        self.gridbench("compare", "out", "out")

    def test_the_threshold_decides(self):
        old, new = noisy_run(1), noisy_run(2, factor=lambda *_: 1.3)
        self.compare(old, new, "--threshold", "0.35", code=0)
        self.compare(old, new, "--threshold", "0.25", code=1)
        self.compare(old, new, "--threshold=-1", code=2)

    def test_one_instance_needs_a_clear_slowdown(self):
        self.compare_one(1000, 1080, code=0)
        self.compare_one(1000, 1200, code=3)
        self.compare_one(1000, 1500, code=1)

    def test_each_regression_is_named(self):
        for new, words in [
            ("wrong", "wrong answer"),
            ("crash", "crashed"),
            ([1000, "timeout"], "no longer solves 1 instance: case of suite.toml (timeout)"),
            ("memory", "(memory)"),
            ("unsupported", "(unsupported)"),
            ({"wall_ns": 1000, "answer_hash": "ff"}, "changed answer"),
            ({"wall_ns": 1000, "length": 20}, "changed answer"),
        ]:
            self.assertIn(words, self.compare_one(1000, new, code=1))
        self.compare_one("wrong", "wrong", code=1)

    def test_what_is_no_worse_passes(self):
        other_answer = {"wall_ns": 1000, "answer_hash": "ff"}
        self.assertIn("now solves", self.compare_one("timeout", 1000, code=0))
        self.compare_one(1000, other_answer, code=0, both={"inexact": ["mine"]})
        self.compare_one(1000, other_answer, code=0, both={"settings": {"any_shortest": True}})
        self.assertIn("has new rows", self.compare(noisy_run(1, "a", count=5), noisy_run(2, "ab"), code=0))

    def test_runs_that_only_timed_out_measured_nothing(self):
        for status in ("timeout", "unsupported"):
            text = self.compare_one(status, status, code=3)
            self.assertIn("Nothing was measured", text)
            self.assertNotIn("Passed", text)

    def test_a_solver_that_was_not_measured_is_named_beside_those_that_were(self):
        run = [rows_of("case", {"mine": 1000, "slow": "timeout"})]
        self.assertIn("slow is left out on 1 instance that neither solves", self.compare(run, run, code=0))

    def test_it_points_to_ab_for_small_changes(self):
        self.assertIn("gridbench ab", self.compare_one(1000, 1000, code=0))

    def test_octile_answers_are_the_same_if_their_costs_are(self):
        def run(**row):
            return [rows_of("case", {"mine": {"wall_ns": 1000, "cost": "19.41421356"} | row}, problem="octile")]

        self.compare(run(), run(answer_hash="ff"), code=0)
        self.assertIn("changed answer", self.compare(run(), run(cost="19.82842712"), code=1))

    def test_terrain_answers_are_the_same_within_their_tolerance(self):
        def run(cost):
            return [rows_of("case", {"mine": {"wall_ns": 1000, "cost": cost}}, problem="terrain")]

        self.compare(run("100.0000"), run("100.0009"), code=0)
        self.assertIn("changed answer", self.compare(run("100.0000"), run("100.01"), code=1))

    def test_nodes_expanded_are_compared_without_an_allowance_for_noise(self):
        old, new = counting("expanded", [18_404]), counting("expanded", [20_541])
        self.assertIn("from a mean of 18,404 to 20,541", self.compare(old, new, "--metric", "expanded", code=1))
        self.assertIn("fewer", self.compare(new, old, "--metric", "expanded", code=0))
        self.compare(old, new, "--metric", "expanded", "--threshold", "12%", code=0)
        self.compare(old, old, "--metric", "expanded", "--threshold", "0", code=0)

    def test_a_comparison_of_times_mentions_a_change_in_nodes(self):
        text = self.compare(counting("expanded", [18_404]), counting("expanded", [20_541]), code=0)
        self.assertIn("nodes expanded went from a mean of 18,404 to 20,541", text)

    def test_a_rise_on_the_hardest_instance_or_from_zero_is_caught(self):
        for old, new in [([10] * 9 + [1000], [10] * 9 + [1500]), ([0, 0], [0, 3])]:
            self.compare(counting("expanded", old), counting("expanded", new), "--metric", "expanded", code=1)

    def test_a_counter_is_named_with_or_without_its_columns_prefix(self):
        old, new = counting("count_pushes", [100, 200, 300]), counting("count_pushes", [120, 240, 360])
        for metric in ("pushes", "count_pushes"):
            self.assertIn("mine's pushes rose", self.compare(old, new, "--metric", metric, code=1))
        self.compare(old, new, "--metric", "pops", code=2)
        self.assertIn('these runs have time, suboptimality, expanded and "pushes"', self.messages)

    def test_a_counter_whose_repeats_differ_gets_an_interval(self):
        def run(counts):
            repeats = lambda count: [{"wall_ns": 1000, "count_pushes": count + extra} for extra in (0, 9)]
            return [rows_of(index, {"mine": repeats(count)}) for index, count in enumerate(counts)]

        self.compare(run([100, 100, 100]), run([80, 120, 160]), "--metric", "pushes", code=3)

    def test_a_metric_that_no_row_has_measured_nothing(self):
        self.assertIn("Nothing was measured", self.compare(noisy_run(1), noisy_run(2), "--metric", "expanded", code=3))

    def test_a_missing_instance_solver_or_repeat_fails(self):
        old = noisy_run(1)
        for new in (old[1:], [old[0][1:], *old[1:]]):
            self.assertIn("rows missing", self.compare(old, new, code=1, both={"settings": {"repeat": 3}}))
        for new in (noisy_run(2, ["bfs"]), []):
            self.assertIn("bitset is lost", self.compare(old, new, code=1))

    def test_another_machine_is_a_warning(self):
        self.compare(noisy_run(1), noisy_run(2), code=0, hosts=[HOST | {"cpu": "Model B"}])
        self.assertIn("the machines differ: Model A (AVX2) against Model B (AVX2)", self.messages)

    def test_an_empty_old_run_does_not_pass(self):
        self.compare([], noisy_run(1), code=2)
        self.assertIn("not a results folder", self.gridbench("compare", self.folder, self.folder, expect=2).stderr)
