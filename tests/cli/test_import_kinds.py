"""`import` gives the right length or asks, for mazes in lines, margins, colours and ROS maps."""

import math
import struct
import subprocess

import test_import
from support import CASES, GRIDBENCH, CommandTest
from test_import import DOORS, MAZE, WITH_DOORS, YAML, bmp, pgm, pixels, png

POSTS = "o---o---o\n|       |\no   o   o\n| S | G |\no---o---o\n"
MARGIN = [".#######", ".......#", ".#####.#", ".#.....#", ".#.#####", ".#......", ".#######", "........"]
COLOURS = {"#": "000000", ".": "ffffff", "g": "00c000", "r": "ff0000", "b": "2020ff", "o": "ff8c00", "p": "800080"}
ROOM = ["#######", "#..?..#", "#.###.#", "#.....#", "#######"]


def ppm(rows, colours=COLOURS):
    return b"P6 %d %d 255\n" % (len(rows[0]), len(rows)) + bytes.fromhex("".join(colours[c] for row in rows for c in row))


def scaled(rows, factor, margin=0):
    wide = ["." * margin + "".join(cell * factor for cell in row) + "." * margin for row in rows]
    blank = ["." * len(wide[0])] * margin
    return blank + [row for row in wide for _ in range(factor)] + blank


def transposed(rows):
    return ["".join(column) for column in zip(*rows)]


def with_cells(rows, **cells):
    grid = [list(row) for row in rows]
    for symbol, places in cells.items():
        for row, col in places:
            grid[row][col] = symbol
    return ["".join(row) for row in grid]


class LengthTest(test_import.ImportTest):
    def length(self, contents, *flags, **options):
        """The number of moves, the start and the goal."""
        ends = self.imported(contents, *flags, **options)[1:]
        return (int(self.gridbench("solve", "distance", "out.scen").stdout), *ends)


class Lines(LengthTest):
    def test_posts_are_walls_whatever_their_character(self):
        for text in [POSTS.replace("o", post) for post in "o+.*#O0●"] + [POSTS.replace("-", "="), POSTS.replace("-", "_")]:
            with self.subTest(text):
                self.assertEqual(self.length(text), (8, (3, 2), (3, 6)))

    def test_the_goal_of_a_micromouse_maze_is_its_nearest_cell(self):
        self.assertEqual(self.length("o---o---o\n| G   G |\no---o   o\n| S     |\no---o---o\n"), (6, (3, 2), (1, 6)))

    def test_a_dash_may_be_the_ground(self):
        for wall in "#█":
            self.assertEqual(self.length(f"-----\n-S{wall}G-\n--{wall}--\n-----\n"), (4, (1, 1), (1, 3)))

    def test_where_the_walls_are_unclear_no_reader_guesses(self):
        texts = [f"-----\n-S{wall}G-\n--{wall}--\n-----\n" for wall in "X1%+|0"]
        texts += ["OOOOO\nOXOXO\nOOOOO\n", "PPPPP\nPWPWP\nPPPPP\n", "%%%%%\n%P-.%\n%%%%%\n", MAZE.replace("#.#.#.#", "#.#~#.#")]
        texts += [".o.....\n.ooooo.\n.....o.\n.ooooo.\n.o.....\n", "00000\n0+++0\n0+0+0\n00000\n"]
        texts += [".---.\n|S.G|\n|   |\n+---+\n"]
        for text in texts:
            with self.subTest(text):
                self.assertRegex(self.refusal(text), "not clear which of .* are walls; name them all with --wall CHARACTERS")
                advice = self.gridbench("solve", "route", "in.txt", expect=2).stderr
                self.assertIn("--wall CHARACTERS", advice)
                self.assertNotIn(" -o ", advice)
        self.assertIn('which of "01"', self.refusal("01000\n01110\n00010\n"))
        self.assertIn("in one character", self.refusal(" _ _\n|  _|\n|_ _|\n"))


class Margins(LengthTest):
    def test_the_outside_is_no_ground_and_the_openings_are_the_ends(self):
        for contents in (ppm(MARGIN), "\n".join(MARGIN)):
            self.assertEqual(self.length(contents), (18, (1, 1), (5, 7)))
        self.assertEqual(self.length(ppm(scaled(MARGIN, 1, margin=5))), (18, (6, 6), (10, 12)))
        self.assertEqual(self.length(ppm(scaled(MARGIN, 3, margin=2))), (52, (6, 5), (18, 25)))

    def test_a_caption_is_outside_too(self):
        self.assertEqual(self.length(ppm(MARGIN + ["..##.#..", "........"])), (18, (1, 1), (5, 7)))

    def test_a_round_maze(self):
        def cell(down, right):
            radius = math.hypot(down, right)
            gaps = {18: abs(right) < 2 and down < 0 or abs(down) < 2 and right > 0, 10: abs(right) < 2 and down > 0}
            on_ring = any(ring <= radius < ring + 2 and not is_gap for ring, is_gap in gaps.items())
            return "#" if on_ring or (10 < radius < 19 and abs(down + right) < 2 and right > 0) else "."

        length, start, goal = self.length(ppm(["".join(cell(row - 22, col - 22) for col in range(45)) for row in range(45)]))
        self.assertEqual((start, goal, length), ((3, 22), (22, 41), 86))

    def test_an_end_in_the_margin_belongs_to_its_opening(self):
        self.assertEqual(self.length(ppm(MARGIN), "--start", "1,0"), (19, (1, 0), (5, 7)))
        self.assertEqual(self.length(ppm(with_cells(scaled(MARGIN, 1, margin=2), g=[(3, 1)], r=[(7, 10)])))[0], 21)
        far = ("--start", "0,0", "--goal", "7,7")
        self.assertIn("--keep-margin", self.refusal(ppm(MARGIN), *far))
        self.assertEqual(self.length(ppm(MARGIN), *far, "--keep-margin")[0], 14)

    def test_a_frame_round_the_margin_is_not_the_outer_wall(self):
        inner = scaled(MARGIN, 1, margin=2)
        framed = ["#" * (len(inner[0]) + 2), *(f"#{row}#" for row in inner), "#" * (len(inner[0]) + 2)]
        self.assertEqual(self.length(ppm(framed)), (18, (4, 4), (8, 10)))

    def test_a_wall_with_many_narrow_doors_keeps_the_way_inside(self):
        walls = ["#" * 21, *("#" + "." * 19 + "#" for _ in range(19)), "#" * 21]
        fence = [(row, 10) for row in range(1, 19)]
        doors = [(0, 2), (0, 4), (0, 8), (0, 12), (0, 16), (0, 18)]
        rows = scaled(with_cells(walls, **{"#": fence, ".": doors}), 1, margin=2)
        self.assertEqual(self.length(ppm(rows), "--start", "2,10", "--goal", "2,14")[0], 42)

    def test_a_map_with_no_outer_wall_stays_as_it_is(self):
        for obstacles in (["#.#..", "...#.", ".#..#"], ["#...#"] * 4 + ["#####"], ["###.###"] * 3 + ["......."] + ["###.###"] * 3):
            rows = scaled(obstacles, 1, margin=1)
            imported = self.imported(ppm(rows), "--start", "0,0", "--goal", f"{len(rows) - 1},1")[0]
            self.assertEqual(imported, [row.replace("#", "@") for row in rows])


class Pictures(LengthTest):
    maze = [row.replace("1", "#").replace("0", ".") for row in DOORS]

    def test_marks_in_colour_are_the_ends(self):
        for start, goal in ("gr", "gb", "br", "or", "gp"):
            rows = with_cells(self.maze, **{start: [(3, 1)], goal: [(1, 5)]})
            with self.subTest(start + goal):
                self.assertEqual(self.length(ppm(rows)), (10, (3, 1), (1, 5)))
                self.assertEqual(self.length(ppm(scaled(rows, 5, margin=3)))[1:], ((20, 10), (10, 30)))

    def test_a_dot_that_is_wider_than_its_corridor_opens_no_wall(self):
        fences = [(row, col) for row in (8, 9) for col in range(50)] + [(row, col) for row in (16, 17) for col in range(10, 60)]
        plain = with_cells(["#" * 60, *["#" + "." * 58 + "#"] * 24, "#" * 60], **{"#": fences})
        dot = [(row, col) for row in range(26) for col in range(60) if math.hypot(row - 12, col - 25) <= 7]
        for turn, start, goal in ((list, "12,25", "3,25"), (transposed, "25,12", "25,3")):
            painted = ppm(turn(with_cells(plain, g=dot, r=[(3, 25)])))
            self.assertEqual(self.imported(painted), self.imported(ppm(turn(plain)), "--start", start, "--goal", goal))

    def test_a_dot_in_a_doorway_leaves_it_open(self):
        wall = [(row, col) for row in (9, 10, 11) for col in range(30)]
        door = [(row, col) for row in range(7, 14) for col in range(12, 19)]
        room = with_cells(["#" * 30, *["#" + "." * 28 + "#"] * 20, "#" * 30], **{"#": wall}, g=door, r=[(19, 15)])
        self.assertEqual(self.length(ppm(room)), (9, (10, 15), (19, 15)))

    def test_walls_and_ground_may_have_colours(self):
        rows = scaled(with_cells(self.maze, g=[(3, 1)], r=[(1, 5)]), 1)
        for wall, ground in (("0000ff", "ffffff"), ("000000", "ffff80"), ("b0b0b0", "ffffff")):
            self.assertEqual(self.imported(ppm(rows, {**COLOURS, "#": wall, ".": ground})), (WITH_DOORS, (3, 1), (1, 5)))
        self.assertEqual(self.imported(pgm(b"\xff", b"\0"), "--wall", "light"), (WITH_DOORS, (0, 1), (3, 6)))

    def test_a_line_in_colour_may_be_a_wall_or_a_way(self):
        solved = ppm(with_cells(self.maze, r=[(0, 1), (1, 1), (1, 2), (1, 3), (2, 3), (3, 3)]))
        self.assertIn("--wall black", self.refusal(solved))
        self.assertEqual(self.length(solved, "--wall", "black")[0], 8)

    def test_a_smoothed_line_is_a_wall(self):
        rows = ["##########"] + ["#...12...#"] * 3 + ["#........#", "##########"]
        picture = ppm(rows, {**COLOURS, "1": "909090", "2": "a0a0a0"})
        self.assertEqual(self.length(picture, "--start", "1,1", "--goal", "1,8")[0], 13)

    def test_jpeg_and_gif(self):
        walls = [row.replace("#", "@") for row in scaled(self.maze, 8)]
        for name, ends in (("margin.gif", ((8, 19), (35, 63))), ("margin.jpg", ((8, 19), (35, 63))), ("marks.jpg", ((35, 19), (19, 51)))):
            with self.subTest(name):
                picture = (CASES / "pictures" / name).read_bytes()
                rows, *found = self.imported(picture)
                self.assertEqual([row[8:64] for row in rows[8:48]], walls)
                self.assertLessEqual(max(map(math.dist, found, ends)), 1.5)
                self.assertRegex(self.refusal(picture[:-40]), "cut short|cannot be decoded")

    def test_the_header_of_os2_is_refused(self):
        rows = bmp(pixels(bytes(3), b"\xff" * 3))[54:]
        self.assertIn("OS/2", self.refusal(b"BM" + struct.pack("<IIIIHHHH", 26 + len(rows), 0, 26, 12, 7, 5, 1, 24) + rows))


class Ros(LengthTest):
    ends = ("--start", "1,1", "--goal", "1,5")

    def room(self, middle, wall="000000", free="fefefe"):
        return ppm(ROOM, {"#": wall, ".": free, "?": middle})

    def test_unknown_ground_is_wall_at_any_threshold(self):
        for picture, negate, threshold, mode, length in [
            (self.room("cdcdcd"), 0, "0.25", "trinary", 8),
            (self.room("cdcdcd"), 0, "0.5", "scale", 8),
            (self.room("323232", wall="ffffff", free="010101"), 1, "0.25", "trinary", 8),
            (self.room("c8c8c8"), 0, "0.25", "trinary", 4),
            (self.room("c8c8c8"), 0, "0.196", "trinary", 8),
            # Yellow is light, but the mean of its colours is not.
            (self.room("ffff00"), 0, "0.196", "trinary", 8),
        ]:
            with self.subTest((picture[-60:], threshold, mode)):
                text = YAML.format("room.ppm", negate).replace("0.196", threshold) + f"mode: {mode}\n"
                self.write("room.ppm", picture)
                self.assertEqual(self.length(text, *self.ends, name="room.yaml")[0], length)
                self.assertEqual(self.length(picture, *self.ends, name="room.ppm")[0], length)

    def test_a_picture_without_its_settings_shows_by_its_greys(self):
        self.assertEqual(self.length(self.room("cdcdcd"), *self.ends)[0], 8)
        self.assertEqual(self.length(self.room("cdcdcd"), *self.ends, "--wall", "dark")[0], 4)
        self.assertEqual(self.imported(png(pixels(b"\xcd", b"\xfe")))[0], WITH_DOORS)


class FoldersOfMaps(CommandTest):
    def map(self, path, *rows):
        self.write(path, f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n" + "\n".join(rows))

    def solve(self, path, **options):
        return self.gridbench("solve", "distance", self.write(path, "version 1\n0\ta.map\t3\t2\t0\t0\t2\t0\t0\n"), **options)

    def test_a_map_is_found_in_a_folder_of_maps_nearby(self):
        for number, (scenario, place) in enumerate([
            ("scenarios/set/even/a-1.scen", "maps/set/a.map"),
            ("mapf-scen-even/scen-even/a-1.scen", "mapf-map/a.map"),
            ("dao-scen/a.scen", "dao-map/a.map"),
            ("a.scen", "Maps/a.map"),
        ]):
            with self.subTest(scenario):
                self.map(f"{number}/{place}", ".@.", "...")
                self.assertEqual(self.solve(f"{number}/{scenario}").stdout, "4\n")

    def test_of_several_the_one_that_fits_is_taken(self):
        scenario = "scenarios/set/even/a-1.scen"
        self.map("scenarios/set/even/a.map", "....", "....")
        self.assertIn("scenarios/set/even/a.map has width 4", self.solve(scenario, expect=2).stderr)
        self.map("maps/a/a.map", "@..", "...")
        self.map("maps/b/a.map", "...", "...")
        self.assertEqual(self.solve(scenario).stdout, "2\n")
        self.map("maps/c/a.map", ".@.", "...")
        self.assertIn("maps/b/a.map and maps/c/a.map differ", self.solve(scenario, expect=2).stderr)
        self.map("maps/set/a.map", ".@.", "...")
        self.assertEqual(self.solve(scenario).stdout, "4\n")


class EndlessInput(CommandTest):
    def test_every_reader_gives_up(self):
        self.write("a.scen", "version 1\n0 a.map 1 1 0 0 0 0 0\n")
        self.write("board.txt", "3\n111\n100\n111\n")
        self.write("answer.txt", "E\n")
        solve_on_map = "solve route a.scen --map /dev/stdin"
        for start, line, arguments in [
            ("", "#" * 999, "import - -o b.scen"),
            ("P2 ", "#" * 999, "import - -o b.scen"),
            ("", "# " + "note " * 200, "solve route"),
            ("2 2\n00\n", " " * 999, "solve route"),
            ("", "#" * 999, "solve route --map a.map"),
            ("", "#" * 999, solve_on_map),
            ("type octile\nheight 1\nwidth 1\nmap\n", " " * 999, solve_on_map),
            ("", "y" * 999, "check escape board.txt answer.txt --proof -"),
        ]:
            with self.subTest((start, arguments)):
                script = f'{{ printf %s "$1"; yes "$2"; }} | "$0" {arguments}'
                result = subprocess.run(["sh", "-c", script, GRIDBENCH, start, line], cwd=self.folder, capture_output=True, text=True, timeout=200)
                self.assertEqual(result.returncode, 2, result.stderr)
                self.assertIn("past the limit", result.stderr)
        for arguments in (("import", "/dev/zero", "-o", "b.scen"), ("solve", "route", "/dev/zero"), ("check", "escape", "board.txt", "answer.txt", "--proof", "/dev/zero")):
            self.gridbench(*arguments, expect=2)
