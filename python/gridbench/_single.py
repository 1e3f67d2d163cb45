"""One grid, solved on the calling thread."""

from __future__ import annotations

import functools
import operator
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._function import Array, Cell, numbers

Charge = Literal["entered", "mean", "square"]


def path(
    *,
    walls: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    moves: int = 4,
    diagonal: float | None = None,
    cut: int | None = None,
    charge: Charge | None = None,
) -> NDArray[np.int32] | None:
    """A cheapest path as M x 2 cells from `start` to `goal`, or None if there is no way.

    Args:
        walls: H x W, with True for a wall. Every free cell then costs 1.
        costs: In place of `walls`, H x W positive numbers, with inf for a wall.
        start: (row, column). Without it, the top left cell.
        goal: Without it, the bottom right cell.
        moves: 4, or 8 with diagonal moves.
        diagonal: The length of a diagonal move, from 1 to 2. Without it, the square root of 2.
        cut: How many of the two cells beside a diagonal move may be walls. Without it, 0.
        charge: A move costs its length times the cost of the cell "entered" (the default), the "mean" of that and the
            cell left, or on a diagonal the mean of the whole "square".
    """
    key, grid = grid_in(walls, costs)
    if grid.ndim != 2:
        raise _not_one_grid(key, grid)
    return _core.path(
        _problem("terrain", moves, diagonal, cut, charge),
        key,
        grid,
        *((0, 0) if start is None else _cell("start", start, grid)),
        *((grid.shape[0] - 1, grid.shape[1] - 1) if goal is None else _cell("goal", goal, grid)),
    )


def field(
    *,
    walls: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    sources: ArrayLike,
    moves: int = 4,
    diagonal: float | None = None,
    cut: int | None = None,
    charge: Charge | None = None,
) -> NDArray[np.floating[Any]]:
    """The least cost to each of the H x W cells from the nearest source, and inf where none leads.

    `sources` is a list of (row, column), or an H x W mask. The other arguments are those of path().
    The result is float32, or float64 where that would round a whole number.
    """
    key, grid = grid_in(walls, costs)
    if grid.ndim != 2:
        raise _not_one_grid(key, grid)
    return _core.field(_problem("field", moves, diagonal, cut, charge), {key: grid, **sources_in(sources, grid)})


def grid_in(walls: object, costs: object) -> tuple[str, Array]:
    if (walls is None) == (costs is None):
        raise TypeError("give either walls=, with True for a wall, or costs=, with inf for a wall")
    return ("costs", numbers("costs", costs)) if walls is None else ("walls", numbers("walls", walls))


def sources_in(sources: object, grid: Array) -> dict[str, Array]:
    """Pairs of numbers are cells, even on a grid that is two cells wide."""
    if isinstance(sources, tuple) and len(sources) == 2 and all(getattr(each, "ndim", 0) == 1 for each in sources):
        raise ValueError("sources is two arrays, which may be the rows and the columns from np.where; give a mask, "
                         "np.argwhere(mask) or a list of (row, column)")
    array = numbers("sources", sources)
    if array.size == 0:
        raise ValueError("sources is empty, and a field needs at least one")
    if array.dtype != bool and array.shape[-1:] == (2,) and array.ndim <= 2:
        return {"source_cells": array.reshape(-1, 2)}
    if array.shape[-2:] != grid.shape[-2:]:
        if array.dtype != bool and array.shape[2:] == (2,):
            return {"source_cells": array}
        raise ValueError(f"sources must be a list of (row, column) or a mask of the grid's shape, not {array.shape}")
    return {"sources": array}


def _not_one_grid(key: str, grid: Array) -> ValueError:
    advice = "; for many grids, use solve(Cases(...))" if grid.ndim == 3 else ""
    return ValueError(f"{key} must have two axes, but its shape is {grid.shape}{advice}")


def _cell(name: str, value: Any, grid: Array) -> Cell:
    try:
        row, col = value
        row, col = operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be (row, column), as two integers, not {value!r}") from None
    rows, cols = grid.shape
    if 0 <= row < rows and 0 <= col < cols:
        return row, col
    raise ValueError(f"{name} is ({row}, {col}), which is not on the grid of {rows} rows and {cols} columns")


@functools.lru_cache(maxsize=256)
def _problem(name: str, *values: object) -> _core.Problem:
    options = zip(("moves", "diagonal", "cut", "charge"), values)
    return _core.Problem(name + "".join(f":{option}={value}" for option, value in options if value is not None))
