"""What users stored with a release still opens, whole. The files in tests/stored were written by that release."""

import shutil
from pathlib import Path

from support import GRIDBENCH, ROOT, CommandTest, read_csv

ANSWERS = ("problem", "instance", "family", "params", "seed", "solver", "repeat", "status", "length", "answer_hash")
COUNTS = ("problem", "family", "params", "rows", "cols", "density", "solver", "instances", "ok", "wrong", "median_ns")
STORED_PROGRAM = str(Path(GRIDBENCH).parent / "tests" / "stored-program")
DATASETS = {
    "route": ("--family", "perfect:algorithm=wilson:unsolvable=0.3", "--size", "7x9", "--count", 4),
    "distance": ("--family", "rooms", "--size", 10, "--count", 3),
    "escape": ("--family", "random", "--size", 6, "--density", 0.3, "--count", 3),
}


def columns(rows, names):
    return sorted(tuple(row[name] for name in names) for row in rows)


def without_comments(text):
    return [line for line in text.splitlines() if not line.startswith("#")]


class FormatOne(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests" / "stored" / "format-1", self.folder, dirs_exist_ok=True)

    def test_a_dataset_runs_with_its_families_and_seeds(self):
        for problem, options in DATASETS.items():
            with self.subTest(problem):
                rows = self.run_rows(f"{problem}.txt", "--solvers", "auto", "--repeat", 1, out=problem)
                family = options[1].split(":")[0]
                expected = [(problem, family, str(seed + 1), "ok") for seed in range(options[-1])]
                self.assertEqual(columns(rows, ("problem", "family", "seed", "status")), expected)

    def test_a_seed_gives_the_grid_that_it_gave(self):
        for problem, options in DATASETS.items():
            with self.subTest(problem):
                stored = (self.folder / f"{problem}.txt").read_text()
                seeds = range(1, options[-1] + 1)
                made = "".join(self.gridbench("generate", problem, *options[:-2], "--seed", seed).stdout for seed in seeds)
                self.assertEqual(without_comments(made), without_comments(stored))

    def test_a_suite_gives_the_rows_that_it_gave(self):
        rows = self.run_rows("suite.toml", "--repeat", 2, expect=1)
        stored = read_csv(self.folder / "results" / "runs.csv")
        # A later beam may find another word.
        exact = [[row for row in run if not row["solver"].startswith("beam")] for run in (rows, stored)]
        self.assertEqual(len(rows), len(stored))
        self.assertEqual(columns(exact[0], ANSWERS), columns(exact[1], ANSWERS))

    def test_a_results_folder_gives_its_summary_and_its_failure(self):
        summary = self.folder / "results" / "summary.csv"
        stored = read_csv(summary)
        summary.unlink()
        self.gridbench("report", "results")
        self.assertEqual(columns(read_csv(summary), COUNTS), columns(stored, COUNTS))
        page = (self.folder / "results" / "report.html").read_text()
        self.assertIn("it says that there is no path, but one has 8 moves", page)

    def test_a_results_folder_is_compared_with_a_new_run(self):
        suite = self.folder / "suite.toml"
        suite.write_text(suite.read_text().replace("echo -1", "printf '8\\\\nDRDRDRRR\\\\n'"))
        self.run_rows("suite.toml", "--repeat", 2)
        self.gridbench("compare", "results", "out", "--threshold", 1000)

    def test_an_interrupted_run_is_finished_on_request_and_keeps_every_field(self):
        file = self.folder / "interrupted" / "runs.csv"
        stored, text = read_csv(file), file.read_bytes()
        self.assertIn("holds 2 of 8 instances", " ".join(self.gridbench("report", "interrupted").stdout.split()))
        text += text.splitlines()[1].replace(b"-1,random", b"-3,random") + b"\r\nroute,pat"
        file.write_bytes(text)
        arguments = ("patient.toml", "--repeat", 1, "--resume")
        self.run_rows(*arguments, out="interrupted", expect=2)
        self.assertRegex(self.last_run.stderr, "the build differs.*--any-build")
        self.assertEqual(file.read_bytes(), text)

        rows = self.run_rows(*arguments, "--any-build", out="interrupted")
        self.assertIn("2 different builds", " ".join(self.last_run.stdout.split()))
        self.assertEqual([{name: row[name] for name in stored[0]} for row in rows[:4]], stored)
        self.assertEqual((len(rows), len({row["instance"] for row in rows})), (16, 8))
        self.assertEqual({(row["cost"], row["goal_row"]) for row in rows}, {("-1", ""), ("-1", "5")})

    def test_shards_merge_with_every_field_and_pair_with_a_new_run(self):
        stored = read_csv(self.folder / "shard-0" / "runs.csv") + read_csv(self.folder / "shard-1" / "runs.csv")
        self.gridbench("merge", "shard-0", "shard-1", "--out", "all")
        merged = read_csv(self.folder / "all" / "runs.csv")
        self.assertEqual([{name: row[name] for name in stored[0]} for row in merged], stored)
        self.assertEqual([row["cost"] for row in merged], [row["length"] for row in stored])
        arguments = ("yard.scen", "route.txt", "--problem", "route", "--solvers", "bfs,auto", "--repeat", 1)
        self.assertEqual(columns(self.run_rows(*arguments), ANSWERS), columns(stored, ANSWERS))
        self.gridbench("compare", "all", "out", "--threshold", 1000)

        self.run_rows(*arguments, "--shard", "1/2", out="new-1")
        self.assertIn("the build differs", self.gridbench("merge", "shard-0", "new-1", "--out", "mixed", expect=2).stderr)
        self.gridbench("merge", "shard-0", "new-1", "--out", "mixed", "--any-build")
        self.assertEqual(columns(read_csv(self.folder / "mixed" / "runs.csv"), ANSWERS), columns(stored, ANSWERS))

    def test_a_program_keeps_its_calls_its_family_and_its_solvers_of_names_that_are_now_built_in(self):
        printed = self.gridbench("self-test", program=STORED_PROGRAM).stdout
        self.assertEqual(printed, (self.folder / "program-self-test.txt").read_text())
        rows = self.run_rows("program.toml", "--repeat", 1, program=STORED_PROGRAM)
        names = (*ANSWERS, "expanded")
        self.assertEqual(columns(rows, names), columns(read_csv(self.folder / "program-runs.csv"), names))

    def assert_same_summary_again(self, name):
        """Every figure of the folder's summary comes out as it was stored."""
        summary = self.folder / name / "summary.csv"
        stored = read_csv(summary)
        summary.unlink()
        result = self.gridbench("report", name)
        self.assertNotIn("left out", result.stderr)
        self.assertEqual([{key: row[key] for key in stored[0]} for row in read_csv(summary)], stored)
        return result.stdout

    def test_results_with_indexes_give_their_summary_and_pair_with_a_new_run(self):
        self.assertIn("jps-plus", self.assert_same_summary_again("index-results"))
        stored = read_csv(self.folder / "index-results" / "runs.csv")
        rows = self.run_rows("yard.scen", "--problem", "octile", "--solvers", "astar,indexed,jps-plus", "--repeat", 2)
        names = ("instance", "solver", "repeat", "status", "cost")
        self.assertEqual(columns(rows, names), columns(stored, names))
        self.gridbench("compare", "index-results", "out", "--threshold", 1000)

    def test_a_problems_file_gives_the_cases_and_answers_that_it_gave_though_its_name_is_now_built_in(self):
        made = self.gridbench("generate", "terrain", "--family", "random", "--size", "7x9", "--density", 0.4).stdout
        self.assertTrue((self.folder / "own.txt").read_text().startswith(made))
        self.assertEqual(self.gridbench("solve", "terrain", "own.txt").stdout, (self.folder / "own.out").read_text())
        self.gridbench("check", "terrain", "own.txt", "own.out")

    def test_results_of_a_problems_file_pair_with_a_new_run_and_open_without_the_file(self):
        stored = read_csv(self.folder / "own-results" / "runs.csv")
        solvers = ("--solvers", "reference", "--external", "zero=echo 0 walls")
        rows = self.run_rows("own.txt", "--problem", "terrain", *solvers, "--repeat", 1, expect=1)
        self.assertEqual(columns(rows, ANSWERS), columns(stored, ANSWERS))

        shutil.rmtree(self.folder / "terrain")
        self.assert_same_summary_again("own-results")
        page = (self.folder / "own-results" / "report.html").read_text()
        for shown in ("the checker refuses it", "4 walls"):
            self.assertIn(shown, page)

    def test_a_proof_still_proves(self):
        printed = self.gridbench("check", "escape", "escape.txt", "escape.out", "--proof", "escape.proof").stdout
        self.assertEqual(printed.count("shown by the proof"), 3)
