"""The Python package as `cmake --install` leaves it, and its tutorial."""

import unittest

import test_manual
from installed import BUILD


@unittest.skipUnless((BUILD / "python").exists(), "the Python package is not built")
class Python(test_manual.Reader):
    def test_the_tutorial(self):
        self.use_the_python_package()
        self.follow("docs/tutorials/python.md")
        self.assertEqual((self.folder / "times.png").read_bytes()[:4], b"\x89PNG")
        rows = (self.folder / "study" / "runs.csv").read_text().splitlines()[1:]
        self.assertEqual(len(rows), 3 * 10 * 3 * 3, "each size, case, solver and repeat is there once")
