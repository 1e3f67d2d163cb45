"""Many queries on one grid: generated scenarios, suites of queries and of files, folders, and the scenario's columns."""

import heapq
import json
import math

from support import CommandTest, lasting_part, read_csv

QUICK = ("--solvers", "astar", "--repeat", 1)
ENDS = ("start_col", "start_row", "goal_col", "goal_row")


def open_map(rows, cols):
    return f"type octile\nheight {rows}\nwidth {cols}\nmap\n" + ("." * cols + "\n") * rows


def octile_length(map_text, start, goal):
    free = {(x, y) for y, row in enumerate(map_text.splitlines()[4:]) for x, cell in enumerate(row) if cell == "."}
    queue, seen = [(0, start)], set()
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if (x, y) == goal:
            return cost
        if (x, y) not in seen:
            seen.add((x, y))
            for right, down in ((right, down) for right in (-1, 0, 1) for down in (-1, 0, 1)):
                if {(x, y), (x + right, y), (x, y + down), (x + right, y + down)} <= free:
                    heapq.heappush(queue, (cost + math.hypot(right, down), (x + right, y + down)))
    return None


def in_file_order(rows):
    return sorted(rows, key=lambda row: int(row["instance"].split("-")[1]))


class Generated(CommandTest):
    OPTIONS = ("--family", "random", "--size", "14x70", "--density", 0.35, "--count", 2, "--seed", 5, "--queries", 20)

    def generate(self, name="sets/my maps.map.scen"):
        (self.folder / "sets").mkdir(exist_ok=True)
        self.gridbench("generate", "octile", *self.OPTIONS, "-o", name)
        version, *lines = (self.folder / name).read_text().splitlines()
        self.assertEqual(version, "version 1")
        return [line.split("\t") for line in lines]

    def test_queries_are_solvable_and_have_true_lengths_and_buckets(self):
        queries = self.generate()
        self.assertEqual([query[1] for query in queries], ["my maps-1.map"] * 20 + ["my maps-2.map"] * 20)
        self.assertGreater(len({tuple(query[4:8]) for query in queries}), 35)
        for bucket, name, width, height, *ends, length in queries:
            start, goal = (int(ends[0]), int(ends[1])), (int(ends[2]), int(ends[3]))
            true = octile_length((self.folder / "sets" / name).read_text(), start, goal)
            self.assertEqual((width, height, length, int(bucket)), ("70", "14", f"{true:.8f}", true // 4))
            self.assertNotEqual(start, goal)
        self.assertEqual(self.generate(), queries)

    def test_a_suite_poses_the_same_queries_in_any_shards(self):
        queries = self.generate()
        suite = self.suite(problem="octile", sizes=["14x70"], count=2, extra="densities = 0.35\nseed = 5\nqueries = 20\n")
        suite.write_text(suite.read_text().replace("format = 1", "format = 2"))
        rows = self.run_rows(suite, *QUICK)
        found = [[row["bucket"], *(row[name] for name in ENDS), row["cost"]] for row in in_file_order(rows)]
        self.assertEqual(found, [[query[0], *query[4:]] for query in queries])
        seeds = [row["seed"] for row in in_file_order(rows)]
        self.assertEqual((seeds, len(set(seeds))), (["5"] * 20 + seeds[-1:] * 20, 2))
        shards = [row for index in range(3) for row in self.run_rows(suite, *QUICK, "--shard", f"{index}/3", out=str(index))]
        self.assertEqual(lasting_part(shards), lasting_part(rows))

    def test_what_cannot_be_written_is_refused(self):
        for problem, out, cause in [("escape", "a.scen", "takes no queries"), ("route", "a.txt", "-o NAME.scen"), ("route", "-", "-o NAME.scen")]:
            self.assertIn(cause, self.gridbench("generate", problem, "--family=random", "--size=5", "--queries=3", "-o", out, expect=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])
        self.assertIn("suite.toml:7: escape has no start", self.gridbench("run", self.suite(problem="escape", extra="queries = 3"), expect=2).stderr)


class Scenarios(CommandTest):
    def scenario(self, name, *queries):
        """Each query is the side of an open map, the goal's x and y, and the published length."""
        folder = (self.folder / name).parent
        for side, *_ in queries:
            self.write(folder / f"m{side}.map", open_map(side, side))
        return self.write(name, "version 1\n" + "".join(f"7\tmaps/m{side}.map\t{side}\t{side}\t0\t1\t{x}\t{y}\t{length}\n" for side, x, y, length in queries))

    def test_rows_have_the_query_and_the_scenarios_columns(self):
        scenario = self.scenario("a.scen", (5, 3, 2, "3.410"))
        names = ("cost", "length", *ENDS, "map", "bucket", "published")
        for problem, cost, length in [("octile", "3.41421356", "3"), ("route", "4", "4")]:
            (row,) = self.run_rows(scenario, "--problem", problem, *QUICK, out=problem)
            self.assertEqual([row[name] for name in names], [cost, length, "0", "1", "3", "2", "maps/m5.map", "7", "3.410"])
            self.gridbench("merge", problem, "--out", f"merged-{problem}")
            self.assertEqual(read_csv(self.folder / f"merged-{problem}" / "runs.csv"), [row])

    def test_one_warning_counts_the_lengths_that_rounding_does_not_explain(self):
        right = ["3.41", "3.41421", "3.41421356", "3.41421357", "3,41", "0", "0.00", "?"]
        wrong = ["3", "3.4", "3.43", "3.41424", "3.41421456", "4"]
        scenario = self.scenario("a.scen", *((5, 3, 2, length) for length in right + wrong))
        rows = self.run_rows(scenario, "--problem", "octile", *QUICK)
        self.assertEqual({row["status"] for row in rows}, {"ok"})
        (warning,) = [line for line in self.last_run.stderr.splitlines() if "published" in line]
        self.assertRegex(warning, r"warning: for 6 of \d+ queries .* a\.scen:10 says 3, but the cost is 3\.41421356")
        self.run_rows(scenario, "--problem", "route", *QUICK, out="route")
        self.assertNotIn("published", self.last_run.stderr)

    def test_the_queries_of_one_map_come_together_and_keep_their_numbers(self):
        scenario = self.scenario("a.scen", *((side, x, 1, x) for x in range(3) for side in (5, 6)))
        rows = self.run_rows(scenario, "--problem", "distance", *QUICK, "--jobs", 1)
        self.assertEqual([row["rows"] + row["length"] + row["instance"][-2:] for row in rows], "50-1 51-3 52-5 60-2 61-4 62-6".split())

    def test_a_folder_gives_its_scenarios_map_by_map_and_nothing_else(self):
        for name, side, x in [("even/a", 5, 1), ("even/b", 6, 1), ("odd/a", 5, 2), ("odd/copy", 5, 2), (".old/a", 7, 1), ("run/failures/a", 8, 1)]:
            self.scenario(f"sets/{name}.scen", (side, x, 1, x))
        self.write("sets/run/manifest.json", "{}")
        rows = self.run_rows("sets", "--problem", "octile", *QUICK, "--jobs", 1)
        self.assertEqual([(row["dataset"], row["rows"], row["length"]) for row in rows], [("a.scen", "5", "1"), ("a.scen", "5", "2"), ("b.scen", "6", "1")])
        self.assertIn("copy.scen is left out", self.last_run.stderr)
        (self.folder / "empty").mkdir()
        self.assertIn("holds no", self.gridbench("run", "empty", "--problem", "octile", expect=2).stderr)

    def test_a_suites_files_start_from_its_folder_and_are_the_instances_that_they_are_alone(self):
        first = self.scenario("my [sets]/dao/a.scen", (5, 3, 2, 0))
        self.scenario("my [sets]/dao/b.scen", (6, 2, 1, 0))
        table = 'format = 1\n[[instances]]\nproblem = ["octile", "distance"]\nsolvers = "jps"\nfiles = ["{}"]\n'
        suite = self.write("my [sets]/s.toml", table.format("dao/*.scen"))
        rows = self.run_rows(suite, "--repeat", 1)
        expected = {("octile", "a.scen", "3.41421356"), ("octile", "b.scen", "2.00000000"), ("distance", "a.scen", "4"), ("distance", "b.scen", "2")}
        self.assertEqual({(row["problem"], row["dataset"], row["cost"]) for row in rows}, expected)
        self.assertEqual({row["solver"] for row in rows}, {"jps"})
        self.assertIn(self.run_rows(first, "--problem", "octile", *QUICK, out="alone")[0]["instance"], {row["instance"] for row in rows})
        self.assertEqual(len(self.run_rows(suite, "--repeat", 1, "--problem", "distance", out="one")), 2)
        self.write(suite, table.format("bg/*.scen"))
        self.assertIn('s.toml:5: no file matches "bg/*.scen"', self.gridbench("run", suite, expect=2).stderr)

    def test_a_suites_first_external_solver_is_the_one_written_first(self):
        self.run_rows(self.suite(families=["random:unsolvable=1"], count=1, extra='external = { z = "echo -1", a = "echo -1 ", m = "echo  -1" }'))
        self.assertEqual([solver["label"] for solver in self.manifest()["solvers"]], ["z", "a", "m"])


class StoredColumns(CommandTest):
    def test_the_saved_cases_of_a_problem_from_a_file_are_merged_whole_without_that_file(self):
        self.write("own/walls.py", "import sys\nprint(sys.stdin.read().count('#'))\n")
        self.write("own/p.toml", 'format = 1\nname = "walls"\nreference = "walls.py"\n[input]\nbefore = "{rows} {cols}"\nfree = "."\nwall = "#"\nstart = "A"\ngoal = "B"\n')
        self.run_rows(self.write("m.txt", "2 3\n#.B\nA.#\n"), "--problem", "own/p.toml", "--external=right=echo 2", "--external=wrong=echo 3", "--repeat", 1, expect=1)
        (self.folder / "own/p.toml").unlink()
        self.assertNotIn("left out", self.gridbench("merge", "out", "--out", "all", expect=1).stderr)
        saved = [{path.relative_to(self.folder / name): path.read_bytes() for path in self.folder.glob(f"{name}/*/*")} for name in ("out", "all")]
        self.assertEqual(saved[1], saved[0])
        self.assertEqual([text for path, text in saved[1].items() if path.suffix == ".in"], [b"2 3\n#.B\nA.#\n"] * 2)

    def test_counters_and_a_problem_that_this_build_lacks_are_reported_and_merged_whole(self):
        for index, counter in enumerate(["count_pushes", "count_page-faults"]):
            self.run_rows(self.suite(count=2), *QUICK, "--shard", f"{index}/2", out=str(index))
            header, row = (self.folder / f"{index}/runs.csv").read_text().splitlines()
            row = "labyrinth" + row.removeprefix("route").removesuffix(",0") + f",{index}.5,0"
            self.write(f"{index}/runs.csv", header.replace("rows_left", f"{counter},rows_left") + f"\n{row}\n")
            manifest = self.manifest(str(index))
            manifest["solvers"][0]["problem"] = "labyrinth"
            self.write(f"{index}/manifest.json", json.dumps({**manifest, "distortions": []}))
        self.assertIn("labyrinth", self.gridbench("merge", "0", "1", "--out", "all").stdout)
        rows = read_csv(self.folder / "all/runs.csv")
        self.assertEqual([(row["problem"], row["count_pushes"], row["count_page-faults"]) for row in rows], [("labyrinth", "0.5", ""), ("labyrinth", "", "1.5")])
