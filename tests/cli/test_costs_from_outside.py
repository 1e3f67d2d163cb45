"""Costs from outside: `import --keep-costs`, and `--costs` for the letters of a map."""

from support import CommandTest

TABLE = "3 3 0 0 2 2\n1 9 1\n2 # 1\n1 1 5\n"
MAP = "type octile\nheight 3\nwidth 3\nmap\n.S.\nA@.\n..T\n"
SCENARIO = "version 1\n0\ta.map\t3\t3\t0\t0\t2\t2\t0\n"
COSTS = "S=9,A=2,T=5"
ROS = "image: a.pgm\nfree_thresh: 0.2\noccupied_thresh: 0.6\nmode: {}\n"


class KeptCosts(CommandTest):
    def imported(self, contents, *flags, **options):
        self.last = self.gridbench("import", self.write("in", contents), *flags, "-o", "out.in", **options)
        return (self.folder / "out.in").read_text() if self.last.returncode == 0 else self.last.stderr

    def test_a_table_may_be_saved_in_any_way(self):
        plain = "1,9,1\n2,#,1\n1,1,5\n"
        texts = [plain.replace(",", between) for between in ("", " ", ",", ";", "\t", ", ", "   ")]
        texts += ["\ufeffCosts of the yard\r\n3 3\r\n" + plain.replace("\n", "\r\n"), "1,0;9;1\n2;inf;1\n1;1;5,0\n;;\n"]
        texts += [f"```csv\n{plain}```\n", "[[1. 9. 1.]\n [2. inf 1.]\n [1. 1. 5e+00]]\n", "[\n[1, 9, 1],\n[2, inf, 1],\n[1, 1, 5]\n]\n"]
        for text in texts:
            with self.subTest(text):
                self.assertEqual(self.imported(text, "--keep-costs"), TABLE)
        self.assertEqual(self.imported(plain.replace("#", "-1"), "--keep-costs", "--wall=0,-1"), TABLE)
        self.assertEqual(self.imported("191\n201\n115\n", "--keep-costs", "--wall", 0), TABLE)
        self.assertEqual(self.gridbench("solve", "terrain", "out.in").stdout, "9.00000000\n2266\n")
        self.imported(plain, "--keep-costs", "--problem", "field", "--start", "0,2")
        self.assertEqual(self.gridbench("solve", "field", "out.in").stdout, "10 9 0\n10 -1 1\n8 7 6\n")

    def test_a_bad_cost_is_refused_with_its_place(self):
        for cost, cause in [("0", "--wall=0"), ("-2", "--wall=-2"), ("NaN", '"NaN"'), ("", "empty"), ("mud", '"mud"')]:
            message = self.imported(f"1,{cost},1\n1,1,1\n", "--keep-costs", expect=2)
            self.assertIn("in:1: a cost is a number above 0, but cell 2", message)
            self.assertIn(cause, message)
        self.assertIn("row 1, column 0", self.imported("1,1\n1e300,1\n", "--keep-costs", expect=2))
        self.assertIn("in:2: --costs gives no cost for \"^\"", self.imported("S~.\n.^G\n", "--costs", "~=3", expect=2))

    def test_costs_are_never_flattened_unasked(self):
        self.write("cave.txt", "116\n138\n213\n")
        self.assertIn("--keep-costs", self.gridbench("import", "cave.txt", "-o", "a.scen", expect=2).stderr)
        self.assertIn("no room for costs", self.gridbench("import", "cave.txt", "--keep-costs", "-o", "a.scen", expect=2).stderr)
        self.assertIn("import cave.txt --keep-costs -o cave.in", self.gridbench("solve", "terrain", "cave.txt", expect=2).stderr)

    def test_letters_and_greys(self):
        self.assertEqual(self.imported(MAP, "--costs", COSTS), TABLE)
        self.assertEqual(self.imported("S~.\n2#G\n", "--costs", "~=2.5"), "2 3 0 0 1 2\n1 2.5 1\n2 # 1\n")
        self.assertEqual(self.imported("P2 3 3 255 255 247 255 254 0 255 255 255 251\n", "--keep-costs"), TABLE)
        self.assertEqual(self.imported("P2 3 3 999 0 8 0 1 999 0 0 0 4\n", "--keep-costs", "--wall", "light"), TABLE)

    def test_a_ros_cost_map(self):
        self.write("a.pgm", "P2 3 3 255 0 8 0 1 255 0 0 0 4\n")
        self.assertEqual(self.imported(ROS.format("raw"), "--keep-costs"), TABLE)
        self.write("a.pgm", "P2 4 1 100 100 70 30 50\n")
        ends = ("--start", "0,0", "--goal", "0,1")
        self.assertEqual(self.imported(ROS.format("scale"), "--keep-costs", *ends), "1 4 0 0 0 1\n1 26 # 76\n")


class CostsOfLetters(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.map", MAP)
        self.write("a.scen", SCENARIO)

    def test_a_list_or_a_file_gives_them(self):
        files = ["S 9\nA 2\nT 5\n@ 0\n", "\ufeffletter;cost\r\n# of the yard\r\nS;9,0\r\n\r\n\"A\";2\r\nT;5\r\n# 0\r\n"]
        for costs in [COSTS] + [self.write(f"costs{number}", text) for number, text in enumerate(files)]:
            self.assertEqual(self.gridbench("solve", "terrain", "a.scen", "--costs", costs).stdout, "9.00000000\n2266\n")
        self.assertEqual(self.gridbench("solve", "field", "a.scen", "--costs", COSTS).stdout, "0 9 10\n2 -1 10\n3 4 9\n")
        self.assertEqual(self.gridbench("solve", "route", "a.scen", "--costs", "A=0,T=1").stdout, "4\nRRDD\n")

    def test_every_command_takes_them(self):
        self.gridbench("check", "terrain", "a.scen", "-", "--costs", COSTS, stdin="9\n2266\n")
        self.gridbench("check", "terrain", "a.scen", "-", "--costs", COSTS, stdin="16\n6622\n", expect=1)
        self.assertIn("cost 9.00000000", self.gridbench("show", "terrain", "a.scen", "--costs", COSTS).stdout)
        (row,) = self.run_rows("a.scen", "--problem", "terrain", "--costs", COSTS, "--solvers", "dijkstra", "--repeat", 1)
        self.assertEqual((row["status"], float(row["cost"])), ("ok", 9))
        self.assertEqual(self.manifest()["inputs"][0]["costs"], COSTS)

    def test_a_bad_cost_is_refused_with_its_place(self):
        self.write("costs.txt", "S 9\nA -2\n")
        for problem, costs, cause in [
            ("terrain", "costs.txt", 'costs.txt:2: the cost of "A" must be a number above 0, or 0 for a wall, not "-2"'),
            ("terrain", "A=nan", 'the cost of "A" must be'),
            ("terrain", "A=1,5", "expected one letter and its cost"),
            ("terrain", "A=1,A=2", "has a cost already"),
            ("terrain", "A=1e300", "row 1, column 0"),
            ("terrain", "S=3", "a.map:6: "),
            ("octile", COSTS, "only 1 or 0"),
        ]:
            self.assertIn(cause, self.gridbench("solve", problem, "a.scen", "--costs", costs, expect=2).stderr)
        message = self.gridbench("solve", "terrain", self.write("a.txt", TABLE), "--costs", COSTS, expect=2).stderr
        self.assertIn("--costs is for a Moving AI scenario", message)
