"""`gridbench show`."""

import contextlib
from pathlib import Path
from xml.etree import ElementTree

from support import CASES, CommandTest, wait_until


class Show(CommandTest):
    def setUp(self):
        super().setUp()
        self.mazes = self.write("mazes.txt", "1 2\n01\n3 3\n001\n100\n110\n")

    def test_it_draws_the_chosen_case_with_its_path(self):
        self.assertIn("no way", self.gridbench("show", "route", self.mazes).stdout)
        drawing = self.gridbench("show", "route", self.mazes, "--case", "2").stdout
        self.assertEqual(drawing, "route, 3×3: 4 moves.\nS * ██\n██* *\n████G\n")

    def test_a_case_past_the_end_is_refused(self):
        refusal = self.gridbench("show", "route", self.mazes, "--case", "3", expect=2)
        self.assertIn("there is no case 3: it holds 2", refusal.stderr)

    def test_an_escape_has_a_frame_for_each_command(self):
        commands = (CASES / "escape-8.out").read_text().split("\n\n")[0].split()
        self.gridbench("show", "escape", CASES / "escape-8.in", "-o", self.folder / "board.svg")
        texts = [node.text for node in ElementTree.parse(self.folder / "board.svg").iterfind(".//{*}text")]
        self.assertEqual(texts[2:-1:2], [f"{number}. {name}" for number, name in enumerate(commands, 1)])
        inside = [int(text.split()[0]) for text in texts[1:-1:2]]
        self.assertEqual(inside, sorted(inside, reverse=True))
        self.assertEqual(inside.index(0), len(commands))

    def test_a_board_that_is_too_hard_is_drawn_without_an_answer(self):
        done = self.gridbench("show", "escape", CASES / "escape-20.in", "--timeout", "0.001", expect=3)
        self.assertIn("--timeout gives more time", done.stderr)
        self.assertIn("escape, 20×20.", done.stdout)

    def test_a_file_that_cannot_be_written_is_named(self):
        done = self.gridbench("show", "route", self.mazes, "-o", self.folder / "missing" / "maze.svg", expect=3)
        self.assertIn("maze.svg", done.stderr)

    def test_it_writes_no_svg_under_another_ending_or_over_its_input(self):
        self.write("cases", "1 1\n0\n")
        self.assertIn(".svg", self.gridbench("show", "route", "cases", "-o", "x.png", expect=2).stderr)
        self.assertIn("would replace the input", self.gridbench("show", "route", "cases", "-o", "./cases", expect=2).stderr)
        self.assertEqual((self.folder / "cases").read_text(), "1 1\n0\n")

    def test_an_interruption_leaves_no_file(self):
        process = self.start("show", "escape", CASES / "escape-20.in", "--timeout", 600, "-o", "board.svg")

        def has_opened_its_file():
            """The file has no name until it is whole."""
            with contextlib.suppress(FileNotFoundError):
                links = Path(f"/proc/{process.pid}/fd").iterdir()
                return any(link.readlink().parent == self.folder.resolve() for link in links)
            return False

        wait_until(has_opened_its_file, "it has opened its file")
        process.terminate()
        self.assertEqual(process.wait(60), 3)
        self.assertEqual(list(self.folder.glob("*board.svg*")), [])

    def test_a_map_is_only_for_a_scenario(self):
        for command in (["show", "route", self.mazes], ["solve", "route", self.mazes], ["check", "route", self.mazes, "-"], ["run", self.mazes, "--problem", "route"]):
            self.assertIn("--map is for a Moving AI scenario", self.gridbench(*command, "--map", "a.map", expect=2).stderr)
