"""`stress` and `hunt` where cells have costs, and where there are sources."""

import re
import shlex

from support import GRIDBENCH, CommandTest


class Costs(CommandTest):
    def shrunk(self, problem, misreading):
        """The words of the smallest case that a program fails on, if it solves rightly what awk makes of its input."""
        self.write("misread.awk", misreading)
        program = f"mine=awk -f misread.awk | {shlex.quote(GRIDBENCH)} solve {problem} --jobs 1"
        self.gridbench("stress", problem, "--external", program, "--max-size", 9, "--seconds", 120, "--out", "found", expect=1)
        return (self.folder / "found/failure.in").read_text().split()

    def test_shrinking_lowers_costs(self):
        words = self.shrunk("terrain", 'NR > 1 { for (i = 1; i <= NF; i++) if ($i != "#" && $i > 20) $i = 20 } 1')
        self.assertEqual(sorted(words[6:]), ["1", "21"])

    def test_a_fraction_that_matters_stays_and_is_made_plain(self):
        words = self.shrunk("terrain", 'NR > 1 { for (i = 1; i <= NF; i++) if ($i != "#" && $i < 1) $i = 1 } 1')
        self.assertEqual(sorted(words[6:]), ["0.5", "1"])

    def test_shrinking_drops_sources(self):
        words = self.shrunk("field", "NR == 1 { count = $3; if (count > 2) $3 = 2 } NR <= 3 || NR > count + 1")
        self.assertEqual((int(words[0]) * int(words[1]), words[2], words[9:]), (3, "3", ["1"] * 3))

    def test_hunt_raises_costs_within_their_range(self):
        result = self.gridbench("hunt", "terrain", "--size", "1x6", "--seconds", 2, "--plain")
        self.assertIn("has cost 45", result.stderr)
        self.write("steep.txt", "1 6 0 2 0 3\n1 1 1 1 1 100\n")
        self.assertIn("has cost 500", self.gridbench("hunt", "terrain", "--size", "1x6", "--seconds", 2, "--from", "steep.txt").stderr)

    def test_hunt_moves_and_drops_sources(self):
        self.write("start.txt", "1 6 2\n0 2\n0 3\n1 1 1 1 1 1\n")
        result = self.gridbench("hunt", "field", "--size", "1x6", "--seconds", 2, "--from", "start.txt", "--plain")
        self.assertTrue(re.match(r"1 6 1\n0 [05]\n", result.stdout), result.stdout)
        self.assertIn("has cost 45", result.stderr)
