"""Files as people save them give the result of clean ones, or a message that names the cause."""

import json

from support import CASES, CommandTest, lasting_part, read_csv

SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte order mark": lambda text: "\ufeff" + text,
    "UTF-16": lambda text: text.encode("utf-16"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "no last newline": lambda text: text.rstrip("\n"),
    "blank lines around": lambda text: f"\n{text}\n \n",
}
MAP = "type octile\nheight 3\nwidth 4\nmap\n.G@.\nO.S.\n.WT.\n"
SCENARIO = "version 1\n0\ta.map\t4\t3\t0\t0\t3\t2\t4.41\n0\ta.map\t4\t3\t3\t0\t1\t0\t4\n"
ROUTES_ON_MAP = "5\nRDRRD\n4\nDLLU\n"


class JudgesFiles(CommandTest):
    def test_cases_and_answers_may_be_saved_in_any_way(self):
        for problem, name in (("route", "route"), ("distance", "distance"), ("escape", "escape-small")):
            cases, answers = ((CASES / f"{name}.{ending}").read_text() for ending in ("in", "out"))
            for way, save in SAVED_AS.items():
                with self.subTest(problem=problem, way=way):
                    files = self.write("迷宫 1.txt", save(cases)), self.write("答案 1.txt", save(answers))
                    self.assertEqual(self.gridbench("solve", problem, files[0]).stdout, answers)
                    self.gridbench("check", problem, *files)
            self.assertEqual(self.gridbench("solve", problem, stdin=" ".join(cases.split())).stdout, answers)

    def test_every_layout_gives_the_same_instance(self):
        layouts = [
            "2 3\n001\n100\n",
            "# A title\n2 3\n\n0 0 1\n\n1\t0\t0\n",
            "My mazes, 2024\n\n3 of them\n2 3\n001\n100\n",
            "迷宫,,\n2,3,\n0,0,1\n1,0,0\n",
            "2,3,\n0,0,1\n1,0,0\n,,\n",
            '"2";"3";""\n"0";"0";"1"\n"1";"0";"0"\n',
            "2 3 001 100",
            "2 3\n0 0 1 1 0 0\n",
        ]
        instances = set()
        for number, text in enumerate(layouts):
            (row,) = self.run_rows("-", "--problem=route", "--solvers=bfs", "--repeat=1", stdin=text, out=str(number))
            instances.add((row["instance"], row["length"]))
        self.assertEqual([length for _, length in instances], ["3"])

    def test_a_generated_file_keeps_its_recipe_through_a_spreadsheet_but_not_through_an_edit(self):
        generated = self.gridbench("generate", "route", "--family=random", "--size=3x4", "--seed=9").stdout
        label, size, *rows = generated.splitlines()
        saved = [f'"{label}",,,', "3,4,,", *map(",".join, rows)]
        edited = [label, size, "1" + rows[0][1:], *rows[1:]]
        for name, lines, seed in (("saved", saved, "9"), ("edited", edited, "")):
            self.assertEqual(self.run_rows(self.write(f"{name}.csv", "\r\n".join(lines)), out=name)[0]["seed"], seed)

    def test_a_case_that_was_misread_gets_no_answer(self):
        for problem, text, answers in [
            ("route", "1,1,1,1,1\n1,0,0,0,1\n1,1,1,1,1\n", ""),
            ("route", "1 1 1\n1 1 0\n1 0 1\n", ""),
            ("escape", "1 1\n1 0\n0 0\n", ""),
            ("route", "1 2\n00\n2 3\n000\n000\n000\n", "1\nR\n"),
            ("route", "1 2\n00\n2 3\n0x0\n", "1\nR\n"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.gridbench("solve", problem, stdin=text, expect=2).stdout, answers)

    def test_a_file_with_no_case_gets_a_warning(self):
        for text in ("", "\n\n", "##########\n# To do #\n##########\n"):
            result = self.gridbench("solve", "route", stdin=text)
            self.assertEqual((result.stdout, result.stderr), ("", "gridbench: warning: standard input: this file holds no case\n"))

    def test_bad_input_names_the_line_and_the_cause(self):
        for problem, text, line, cause in [
            ("route", "3 2\n00\n00\n", 4, "has 3 rows, but ends after 2"),
            ("route", "2 3\n000\n00\n", 3, "rows of 3 cells, but this row has 2"),
            ("route", "2 3\n00\n00\n00\n", 2, "rows of 3 cells, but this row has 2"),
            ("route", "4 1\n0 0 0 0\n", 2, "rows of 1 cells, but this row has 4"),
            ("route", "2 2\n0 0 0\n0\n", 2, "rows of 2 cells, but this row has 3"),
            ("route", "2 3\n000\n000\n000\n", 4, "more than its 2 rows"),
            ("route", "2 3\n0 0 0\n0 0 0\n1 1 0\n", 4, "more than its 2 rows"),
            ("route", "2 2\n00\n2 2\n00\n00\n", 3, "short of rows"),
            ("route", "2 2\r\n00\r\n0x\r\n", 3, 'a cell is 0 or 1, but this row has "x"'),
            ("route", "1 1\n0\nMy mazes\n1 1\n0\n", 3, "if this is a title"),
            ("route", "My mazes\n", 1, "no size line follows"),
            ("route", "000\n000\n", 1, "is the size line missing?"),
            ("escape", "1 1 1 0\n1 0 1 0\n1 0 1 1\n1 1 1 1\n", 1, "is the size line missing?"),
            ("distance", "1 1 1\n1 0 1\n1 1 1\n", 1, "the size line is missing"),
            ("escape", "1\n3\n111\n100\n111\n", 2, "counts the cases"),
            ("route", "3\n111\n100\n111\n", 1, "is this file for distance or escape"),
            ("escape", "2 2\n00\n00\n", 1, "is this file for route?"),
            ("distance", "10 10\n" + "0000000000\n" * 10, 1, "is this file for route?"),
            ("escape", "5 12\n" + "000000000000\n" * 5, 1, "is this file for route?"),
            ("route", "# gridbench format=1 problem=escape\n1\n0\n", 1, "is for escape, not for route"),
            ("route", "# gridbench format=2 problem=route\n1 1\n0\n", 1, "use a newer gridbench"),
            ("route", MAP, 1, "this is a Moving AI map"),
            ("route", SCENARIO, 1, ".scen"),
            ("route", "1 1\n0\n".encode("utf-16-le"), 1, "UTF-16"),
        ]:
            with self.subTest(text):
                self.write("in.txt", text)
                message = self.gridbench("solve", problem, "in.txt", expect=2).stderr
                self.assertIn(f"in.txt:{line}: ", message)
                self.assertIn(cause, message)


class Scenarios(CommandTest):
    def solve(self, scenario, map_text=MAP, **options):
        self.write("地图 1/a.map", map_text)
        return self.gridbench("solve", "route", self.write("地图 1/a.scen", scenario), **options)

    def test_scenarios_and_maps_may_be_saved_in_any_way(self):
        for way, save in SAVED_AS.items():
            with self.subTest(way):
                self.assertEqual(self.solve(save(SCENARIO), save(MAP)).stdout, ROUTES_ON_MAP)

    def test_separators_versions_and_folders_may_vary(self):
        self.write("地图 1/my a.map", MAP)
        for separator in " \t,;":
            for name in ("absent/a.map", "C:\\maps\\a.map", "my a.map"):
                text = SCENARIO.replace("version 1", "version 1.0").replace("\t", separator).replace("a.map", name)
                with self.subTest(text):
                    self.assertEqual(self.solve(text).stdout, ROUTES_ON_MAP)

    def test_the_map_is_found_where_the_moving_ai_download_has_it(self):
        self.write("maps/dao/a.map", MAP)
        for name in ("maps/dao/a.map", "maps\\dao\\a.map", "a.map"):
            self.write("scenarios/dao/a.map.scen", SCENARIO.replace("a.map", name))
            self.assertEqual(self.gridbench("solve", "route", "scenarios/dao/a.map.scen").stdout, ROUTES_ON_MAP)
        self.write("scenarios/dao/a.map", MAP.replace("@", "."))
        self.assertEqual(self.gridbench("solve", "distance", "scenarios/dao/a.map.scen").stdout, "5\n2\n")

    def test_queries_on_walls_get_one_warning(self):
        result = self.solve(SCENARIO + "0 a.map 4 3 2 0 0 0 1\n" * 3)
        self.assertEqual(result.stdout, ROUTES_ON_MAP + "-1\n" * 3)
        self.assertEqual(result.stderr.count("3 queries start or end on a wall"), 1)

    def test_bad_queries_and_maps_name_the_line_and_the_cause(self):
        for query, map_text, message in [
            ("0 a.map 4 3 4 0 0 0 1", MAP, "a.scen:2: the start at x 4, y 0 is off the map"),
            ("0 a.map 4 3 0 0 0 -1 1", MAP, "a.scen:2: the goal at x 0, y -1 is off the map"),
            ("0 a.map 3 4 0 0 0 0 1", MAP, "a.scen:2: the query is for a map of width 3 and height 4"),
            ("0 a.map 4 3 0 0 0 1", MAP, "a.scen:2: a query has 9 columns"),
            ("0 b.map 4 3 0 0 0 0 1", MAP, 'a.scen:2: the map "b.map" is not beside the scenario'),
            ("0 a.map 4 3 0 0 0 0 1", MAP + "....\n", "a.map:8: the map has 3 rows, but this is one more"),
            ("0 a.map 4 3 0 0 0 0 1", MAP.replace("G", " "), "a.map:5: the map has rows of 4 cells, but this row"),
            ("0 a.map 4 3 0 0 0 0 1", MAP.replace("G", "x"), "a.map:5: a map's cells are"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.solve(f"version 1\n{query}\n", map_text, expect=2).stderr)


class Suites(CommandTest):
    def test_a_suite_may_be_saved_in_any_way_that_is_toml(self):
        text = self.suite(count=2, extra="solvers = 'bfs'\n").read_text()
        clean = lasting_part(self.run_rows("suite.toml"))
        for way in SAVED_AS.keys() - {"CR"}:
            with self.subTest(way):
                self.write("suite.toml", SAVED_AS[way](text))
                self.assertEqual(lasting_part(self.run_rows("suite.toml", out=way)), clean)

    def test_a_bad_suite_names_the_line_and_the_cause(self):
        for extra, cause in [
            ("density = 0.3", 'unknown key "density"'),
            ("densities = [30]", "a density must be a number from 0 to 1"),
            ("solvers = ['bsf']", "bsf"),
            ("Count = 2", "given twice"),
            ("seed = ", "this is not TOML"),
        ]:
            with self.subTest(extra):
                message = self.gridbench("run", self.suite(extra=extra), expect=2).stderr
                self.assertRegex(message, r"suite\.toml:[67]: ")
                self.assertIn(cause, message)


class ResultsFolders(CommandTest):
    def setUp(self):
        super().setUp()
        self.run_rows(self.suite(count=3), "--solvers=bfs,bitset")
        self.rows = (self.folder / "out" / "runs.csv").read_text()
        self.summary = read_csv(self.folder / "out" / "summary.csv")

    def report_on(self, rows, **options):
        self.write("out/runs.csv", rows)
        return self.gridbench("report", "out", **options)

    def test_rows_and_the_manifest_may_be_saved_again(self):
        self.write("out/manifest.json", "\ufeff" + json.dumps(self.manifest()))
        for way, save in {
            **SAVED_AS,
            "semicolons": lambda text: text.replace(",", ";"),
            "decimal commas": lambda text: text.replace(",", ";").replace(";0.3;", ";0,3;").replace(";12;12;", ";12,0;12,0;"),
            "decimal commas in quotes": lambda text: text.replace(",0.3,", ',"0,3",'),
            "tabs": lambda text: text.replace(",", "\t"),
            "spaces after commas": lambda text: text.replace(",", ", "),
            "whole numbers as pandas writes them": lambda text: text.replace(",12,12,", ",12.0,12.0,"),
        }.items():
            with self.subTest(way):
                self.report_on(save(self.rows))
                self.assertEqual(read_csv(self.folder / "out" / "summary.csv"), self.summary)

    def test_resuming_does_not_append_to_a_row_without_its_line_end(self):
        self.write("out/runs.csv", self.rows.replace("\n", "\r\n").rstrip())
        self.assertEqual(len(self.run_rows("suite.toml", "--solvers=bfs,bitset", "--resume")), 18)

    def test_a_file_that_was_cut_short_gets_a_warning(self):
        self.assertIn("2 of 3 instances", self.report_on(self.rows[:-2]).stdout)

    def test_damaged_rows_name_the_line_and_the_cause(self):
        for rows, message in [
            ("My results\n" + self.rows, "runs.csv:1: the header has no column problem"),
            (self.rows.replace("cpu_ns", "wall_ns"), "runs.csv:1: the header has the column wall_ns twice"),
            (self.rows.replace(",12,12,", ",,12,"), 'runs.csv:2: "" is not a possible rows'),
            (self.rows.replace(",12,12,", ",12,12,3"), "is not a possible density"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.report_on(rows, expect=2).stderr)
