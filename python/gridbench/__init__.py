"""Solve, generate and judge grids as NumPy arrays, and time your own Python solvers.

A cell is (row, column). A grid is given as `walls=`, where True is a wall, or as `costs=`, where inf is.
No array of yours is changed. Bad input raises ValueError or TypeError. The manual's page is docs/python.md.
"""

import os as _os

from ._cases import Answers, Cases, draw, generate, load, save, solve
from . import _core
from ._function import Case
from ._judging import Comparison, Failure, Results, Verdicts, ab, check, run, stress
from ._single import field, path

__all__ = [
    "Answers", "Case", "Cases", "Comparison", "Failure", "Results", "Verdicts",
    "ab", "check", "draw", "field", "generate", "load", "path", "run", "save", "solve", "stress",
]
__version__: str = _core.version()

_core.set_program(_os.fsencode(_os.path.join(_os.path.dirname(_os.path.abspath(__file__)), "bin", "gridbench")))
