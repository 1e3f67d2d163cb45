"""`import`, and the advice that other readers give about files that are for it."""

import shlex
import struct
import zlib

from support import CommandTest

MAZE = "#######\n#S..#.#\n#.#.#.#\n#.#..G#\n#######\n"
DOORS = ["1011111", "1000101", "1010101", "1010000", "1111111"]
PLAIN = MAZE.replace("S", ".").replace("G", ".").replace("#", "@").split()
WITH_DOORS = [row.replace("1", "@").replace("0", ".") for row in DOORS]
YAML = "image: {}\nresolution: 0.05\norigin: [-1.0, -2.0, 0.0]\nnegate: {}\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"


def pixels(wall, free):
    return [b"".join(wall if cell == "1" else free for cell in row) for row in DOORS]


def png(rows, colour=0, depth=8, size=(7, 5), palette=b""):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *size, depth, colour, 0, 0, 0)) + (chunk(b"PLTE", palette) if palette else b"")
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows))) + chunk(b"IEND", b"")


def bmp(rows, size=(7, 5)):
    data = b"".join(row + bytes(-len(row) % 4) for row in rows)
    return b"BM" + struct.pack("<IIIIiiHH", 54 + len(data), 0, 54, 40, *size, 1, 24) + bytes(24) + data


def pgm(wall, free, white=255):
    return b"P5\n# by hand\n7 5\n%d\n" % white + b"".join(pixels(wall, free))


class ImportTest(CommandTest):
    def imported(self, contents, *flags, name="in.txt"):
        """The map's rows, and the start and the goal as row and column."""
        (self.folder / "out.map").unlink(missing_ok=True)
        self.last = self.gridbench("import", self.write(name, contents), *flags, "-o", "out.scen")
        x, y, goal_x, goal_y = map(int, (self.folder / "out.scen").read_text().splitlines()[1].split("\t")[4:8])
        return (self.folder / "out.map").read_text().splitlines()[4:], (y, x), (goal_y, goal_x)

    def refusal(self, contents, *flags, name="in.txt"):
        message = self.gridbench("import", self.write(name, contents), *flags, "-o", "no.scen", expect=2).stderr
        self.assertEqual(list(self.folder.glob("no.*")), [])
        return message


class Text(ImportTest):
    def test_a_drawn_maze_becomes_a_scenario_and_says_what_was_understood(self):
        self.assertEqual(self.imported(MAZE), (PLAIN, (1, 1), (3, 5)))
        for fact in ("5 rows and 7 columns", 'walls: "#"', "start: row 1, column 1", "  #.#..G#\n"):
            self.assertIn(fact, self.last.stdout)
        self.assertEqual((self.folder / "out.scen").read_text(), "version 1\n1\tout.map\t7\t5\t1\t1\t5\t3\t6.00000000\n")
        self.assertEqual(self.gridbench("solve", "distance", "out.scen").stdout, "6\n")

    def test_any_wall_character_and_any_layout_give_the_same_maze(self):
        spaced = "".join(" ".join(row) + "\n" for row in MAZE.split())
        texts = [MAZE.replace("#", wall).replace(".", free) for wall in "#X*█▓墙1@%W" for free in ". "]
        texts += [MAZE.translate({ord("#"): wall, ord("."): free}) for wall, free in ["XO", "#-", "⬛⬜", ". ", "B.", "0 ", ("⬛\ufe0f", "⬜")]]
        texts += [MAZE.replace("S", start).replace("G", goal) for start, goal in ["AB", "SE", "se"]]
        texts += [MAZE.replace("\n", end) for end in ("\r\n", "\r", " \t\n", "\n\n")]
        texts += ["\ufeff" + MAZE.rstrip(), "My first maze\n\n" + MAZE, "# A small one\n5 7\n" + MAZE, "    " + MAZE.replace("\n", "\n    ")]
        texts += [spaced, spaced.replace(" ", ","), spaced.replace(" ", ";").replace(".", ""), spaced.replace(" ", "\t")]
        texts += [MAZE.encode("utf-16"), "Labyrinthe fermé\n".encode("latin-1") + MAZE.encode(), "+-----+\n|S  | |\n| | | |\n| |  G|\n+-----+\n", "┌───┬─┐\n│S  │ │\n│ │ │ │\n│ │  G│\n└─┴───┘\n"]
        for text in texts:
            with self.subTest(text):
                self.assertEqual(self.imported(text), (PLAIN, (1, 1), (3, 5)))

    def test_a_table_needs_no_size_line_and_its_ends_are_its_two_openings(self):
        texts = ["".join(between.join(row) + "\n" for row in DOORS) for between in ("", " ", ",", ";", "\t", ", ", "  ", ".0 ", "E+00,")]
        texts += ["5 7\n" + texts[0], "Rooms\n5,7,,,,,\n" + texts[2] + ",,,,,,\n", "".join(f"{list(map(int, row))},\n" for row in DOORS)]
        texts += [texts[0].replace("1", "#").replace("0", " ").replace("    \n", "\n")]
        for text in texts:
            with self.subTest(text):
                self.assertEqual(self.imported(text), (WITH_DOORS, (0, 1), (3, 6)))
        self.assertEqual(self.imported("111\n000\n111\n"), (["@@@", "...", "@@@"], (1, 0), (1, 2)))
        self.assertEqual(self.imported("3\n111\n000\n111\n")[0], ["@@@", "...", "@@@"])
        self.assertEqual(self.imported("000\n111\n000\n", "--wall", 0)[0], ["@@@", "...", "@@@"])

    def test_flags_come_before_marks_and_marks_before_openings(self):
        marked = "#.###\n#.A.#\n#B..#\n###.#\n"
        self.assertEqual(self.imported(marked)[1:], ((1, 2), (2, 1)))
        self.assertEqual(self.imported(marked, "--goal", "1,3")[1:], ((1, 2), (1, 3)))
        self.assertEqual(self.imported("#.###\n#...#\n###S#\n")[1:], ((2, 3), (0, 1)))
        self.assertEqual(self.imported("#...###\n#.....#\n####..#\n")[1:], ((0, 2), (2, 4)))

    def test_ends_with_no_way_between_them_get_a_warning(self):
        self.imported("S#G\n")
        self.assertIn("no way", self.last.stderr)
        self.assertEqual(self.gridbench("solve", "route", "out.scen").stdout, "-1\n")

    def test_what_is_in_doubt_is_refused_with_the_cause(self):
        for text, flags, cause in [
            (MAZE.replace("S", ".").replace("G", "."), (), "0 openings, not 2; give the ends as ROW,COL, such as --start 1,1 --goal 3,5"),
            (MAZE.replace("G", "."), (), "where the goal is"),
            (MAZE.replace("#.#.#.#", "#S#.#.#"), (), "the start is marked both at 1,1 and at 2,1"),
            ("0100\n0000\n0010\n", (), "mostly open"),
            (MAZE.replace("#.#.#.#", "#.#~#.#"), (), 'which of "#.~" are walls'),
            (MAZE.replace("#", "█").encode("gbk"), (), "in.txt:1: this row is not UTF-8"),
            (MAZE.encode("utf-16-le"), (), "text as UTF-8"),
            (MAZE.replace("#.#.#.#", "#.#.#."), (), "in.txt:3: this row has 6 cells, but that on line 1 has 7"),
            ("1,0,1\n1,,1\n1,0,1\n", (), "in.txt:2: in a table of 0 and 1, this row has an empty cell"),
            ("1,0,1\n1,NaN,1\n1,0,1\n", (), "in.txt:2: commas separate the cells, but in this row not every"),
            ("#DIV/0!,0,1\n1,0,1\n1,0,1\n", (), "in.txt:1: commas separate the cells"),
            ("4 7\n" + MAZE, (), "in.txt:1: the size is given as 4x7, but there are 5 rows"),
            (MAZE, ("--wall", "X"), "none of the walls"),
            (MAZE, ("--start", "0,0"), "on a wall"),
            (MAZE, ("--goal", "5,1"), "off the grid"),
            (MAZE, ("--goal", "5"), "takes ROW,COL"),
            ("###\n###\n", (), "every cell is a wall"),
            ("\n", (), "holds no maze"),
            (b"RIFF\0\0\0\0WEBP", (), "save a picture as PNG"),
        ]:
            with self.subTest(cause):
                self.assertIn(cause, self.refusal(text, *flags))

    def test_it_never_replaces_its_input(self):
        self.assertIn("a.map", self.gridbench("import", self.write("a.map", MAZE), "-o", "a.scen", expect=2).stderr)
        self.assertEqual((self.folder / "a.map").read_text(), MAZE)


class Pictures(ImportTest):
    def test_dark_is_wall_in_every_format(self):
        colours = pixels(b"\x10\x20\x60", b"\xf0\xe0\x90")
        for name, picture in {
            "grey.png": png(pixels(b"\x7f", b"\x80")),
            "colour.png": png(colours, colour=2),
            "clear.png": png(pixels(b"\0\0\0\xff", b"\0\0\0\0"), colour=6),
            "deep.png": png(pixels(b"\x10\xff", b"\xf0\0"), depth=16),
            "palette.png": png(pixels(b"\1", b"\0"), colour=3, palette=b"\xff\xff\xff\0\0\0"),
            "bits.png": png([bytes([int(row + "0", 2) ^ 255]) for row in DOORS], depth=1),
            "upward.bmp": bmp(colours[::-1]),
            "downward.BMP": bmp(colours, size=(7, -5)),
            "plain.pgm": pgm(b"\n", b"\xff"),
            "few greys.pgm": pgm(b"\0", b"\1", white=1),
            "deep.pgm": pgm(b"\0\xff", b"\3\0", white=1000),
            "text.pgm": b"P2\r\n7 5\r\n15\r\n" + b"\r\n".join(pixels(b"2 ", b"15 ")),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.imported(picture, name=name), (WITH_DOORS, (0, 1), (3, 6)))

    def test_one_that_is_too_large_or_cut_short_is_refused(self):
        for picture in (png([], size=(16385, 16384)), png([], size=(2**31 - 1, 2**31 - 1)), bmp([], size=(20000, -20000)), b"P5 20000 20000 255\n"):
            self.assertIn("past the limit of 268435456 cells", self.refusal(picture, name="large"))
        for picture in (png(pixels(b"\0", b"\xff")), bmp(pixels(bytes(3), b"\xff" * 3)), pgm(b"\0", b"\xff")):
            self.assertRegex(self.refusal(picture[:-20], name="cut"), "cut short|cannot be decoded")

    def test_a_ros_map_follows_its_settings_and_unknown_is_wall(self):
        for image, negate, more, picture in [
            ("office.pgm", 0, "", pgm(b"\xcd", b"\xfe")),
            ('"/home/robot/office.pgm" # saved', "true", "mode: scale\n", pgm(b"\x40", b"\x10")),
            ("./office.pgm", 0, "mode: raw\n", pgm(b"\xff", b"\0")),
        ]:
            self.write("maps/office.pgm", picture)
            self.assertEqual(self.imported(YAML.format(image, negate) + more, name="maps/office.yaml"), (WITH_DOORS, (0, 1), (3, 6)))
        for text, cause in [
            (YAML.format("absent.pgm", 0), "absent.pgm: cannot be read"),
            (YAML.format("office.pgm", 2), "office.yaml:4: a ROS map's negate must be 0 or 1"),
            (YAML.format("office.pgm", 0).replace("0.196", "0,196"), "office.yaml:6: a ROS map's free_thresh"),
            (YAML.format("[", 0), "this is not YAML"),
        ]:
            self.assertIn(cause, self.refusal(text, name="maps/office.yaml"))


class Advice(ImportTest):
    def follow(self, *arguments):
        """Runs a command that fails, and then the one that it advises. Returns the distance in what that wrote."""
        result = self.gridbench(*arguments, expect=2)
        self.assertEqual(result.stdout, "")
        program, *advised = shlex.split(result.stderr.splitlines()[-1])
        self.assertEqual((program, advised[0]), ("gridbench", "import"), result.stderr)
        self.gridbench(*advised)
        return int(self.gridbench("solve", "distance", advised[-1]).stdout)

    def test_every_reader_names_an_import_that_works(self):
        maze = self.write("my maze.txt", MAZE)
        for command in (("solve", "route"), ("solve", "escape"), ("show", "octile"), ("run",), ("run", "--problem", "distance"), ("hunt", "route", "--size", 5, "--from")):
            with self.subTest(command):
                self.assertEqual(self.follow(*command, maze), 6)
        self.assertEqual(self.follow("check", "route", maze, self.write("answers.txt", "")), 6)
        self.assertIn("gridbench import FILE -o maze.scen", self.gridbench("solve", "route", stdin=MAZE, expect=2).stderr)

    def test_the_advice_has_the_flags_that_the_file_needs(self):
        self.write("office.pgm", pgm(b"\0", b"\xff"))
        for name, contents, distance in [
            ("letters.txt", MAZE.replace("#", "X").replace(".", "O"), 6),
            ("posts.txt", "o---o---o\n|       |\no   o   o\n| S | G |\no---o---o\n", 8),
            ("sized.txt", "5 7\n" + MAZE, 6),
            ("table.csv", "1,1,1,1,1\n1,0,0,0,1\n1,1,1,1,1\n", 2),
            ("bare.txt", "\n".join(DOORS), 8),
            ("bare.map", "type octile\nheight 2\nwidth 3\nmap\n..@\nT..\n", 3),
            ("picture.png", png(pixels(b"\0", b"\xff")), 8),
            ("picture.pgm", pgm(b"\0", b"\xff"), 8),
            ("office.yaml", YAML.format("office.pgm", 0), 8),
        ]:
            with self.subTest(name):
                self.assertEqual(self.follow("solve", "route", self.write(name, contents)), distance)

    def test_a_map_with_letters_of_its_own_is_converted_beside_it(self):
        text = "type octile\nheight 2\nwidth 3\nmap\n..#\nT..\n"
        self.write("a.map", text)
        self.assertEqual(self.follow("solve", "route", self.write("a.scen", "version 1\n0 a.map 3 2 0 0 2 1 0\n")), 3)
        self.assertEqual((self.folder / "a.map").read_text(), text)
        self.assertEqual((self.folder / "a-imported.map").read_text(), text.replace("#", "@").replace("T", "@"))

    def test_a_file_of_cases_with_a_fault_gets_none(self):
        for text in ("2 2\n00\n0x\n", "3 2\n00\n00\n", "Dear reader,\nthis is a letter.\n", "20000 20000\n", "200\n", "hello\n"):
            self.assertNotIn("import", self.gridbench("solve", "route", self.write("a.txt", text), expect=2).stderr)
