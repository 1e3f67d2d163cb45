"""Many cases and their answers: made from arrays, generated, solved, saved and loaded."""

from __future__ import annotations

import html
import itertools
import operator
import os
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._caller import Caller
from ._function import Array, Case, answer_in, case_of, case_of_text, numbers
from ._single import grid_in, sources_in

FileName = str | os.PathLike[str]

_MOST_DRAWN = 6


class Cases:
    """N cases of one problem, as they were when this was made. Their arrays are read-only.

    `cases[i]` is a Case. A slice, a mask or a list of indices gives Cases, and `+` joins two.

    Args:
        problem: Such as "route", "octile", "terrain:moves=8" or "field".
        walls: N x H x W, with True for a wall. Or a list of grids, whose sizes may differ.
        costs: In place of `walls`, positive numbers, with inf for a wall.
        start: N x 2, as (row, column). Without it and `goal`, the problem's usual ends.
        goal: Likewise.
        sources: For "field", an N x H x W mask, N x K x 2 cells, or one list of (row, column) for all cases.

    An array without the first axis stands for all cases, as one map does for many queries.
    """

    #: With the options that differ from their defaults.
    problem: str
    _data: _core.Dataset

    def __init__(
        self,
        problem: str,
        *,
        walls: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        sources: ArrayLike | None = None,
    ) -> None:
        named = _core.Problem(_text("problem", problem))
        self.problem = named.name
        ends = {name: numbers(name, each) for name, each in (("start", start), ("goal", goal)) if each is not None}

        def made(walls: object, costs: object, ends: dict[str, Array], sources: object) -> _core.Dataset:
            key, grid = grid_in(walls, costs)
            return _core.cases_in(named, {key: grid, **ends, **({} if sources is None else sources_in(sources, grid))})

        grids: Any = costs if walls is None else walls
        if (walls is None) == (costs is None) or not (_differ_in_size(grids) or _differ_in_size(sources)):
            self._data = made(walls, costs, ends, sources)
            return
        listed: Any = sources if _axes(sources) > 2 else None
        if _axes(grids) < 3:
            grids = [grids] * len(listed)
        own_ends = {name: each for name, each in ends.items() if each.ndim > 1}
        for name, each in [*own_ends.items(), ("sources", listed)]:
            if each is not None and len(each) != len(grids):
                raise ValueError(f"{name} is for {len(each)} cases, but there are {len(grids)} grids")
        parts = []
        for index, grid in enumerate(grids):
            its_ends = ends | {name: each[index] for name, each in own_ends.items()}
            its_grid = (None, grid) if walls is None else (grid, None)
            try:
                parts.append(made(*its_grid, its_ends, sources if listed is None else listed[index]))
            except ValueError as error:
                raise ValueError(f"grid {index}: {error}") from None
        self._data = _core.joined(parts)

    @classmethod
    def _holding(cls, data: _core.Dataset, problem: str) -> Cases:
        cases = cls.__new__(cls)
        cases._data, cases.problem = data, data.problem or problem
        return cases

    @cached_property
    def _arrays(self) -> dict[str, Array]:
        return _case_arrays(self._data) if len(self) else {"walls": np.empty((0, 0, 0), bool)}

    def _for_each(self, grids: Array) -> Array:
        return _read_only(np.broadcast_to(grids, (len(self), *grids.shape)) if grids.ndim == 2 else grids)

    @cached_property
    def _origins(self) -> list[tuple[str, float, int]]:
        """Each case's family, density and seed, or an empty family. The data has them only where all are of one."""
        if self.seed is None:
            return [("", 0, 0)] * len(self)
        family, density = _core.origin(self._data)
        return [(family, density, seed) for seed in self.seed.tolist()]

    @cached_property
    def walls(self) -> NDArray[np.bool_]:
        """N x H x W. Raises ValueError if the grids differ in size."""
        return self._for_each(self._arrays["walls"] if "walls" in self._arrays else np.isinf(self._arrays["costs"]))

    @cached_property
    def costs(self) -> NDArray[np.floating[Any]]:
        """N x H x W, with inf for a wall: float32, or float64 where that would change one."""
        if "costs" in self._arrays:
            return self._for_each(self._arrays["costs"])
        return self._for_each(np.where(self._arrays["walls"], np.float32(np.inf), np.float32(1)))

    @cached_property
    def start(self) -> Any:
        """N x 2 int32, or None where the problem has no ends."""
        return _read_only(_core.ends(self._data, False))

    @cached_property
    def goal(self) -> Any:
        """N x 2 int32, or None where the problem has no ends."""
        return _read_only(_core.ends(self._data, True))

    @cached_property
    def sources(self) -> Any:
        """N x H x W bool in `field`, and otherwise None."""
        return _read_only(self._arrays.get("sources")) if self.start is None else None

    @cached_property
    def seed(self) -> Any:
        """N uint64, each of which makes its case again with `count=1`. None unless the cases were generated."""
        return _read_only(_core.seeds(self._data))

    @cached_property
    def answers(self) -> Answers | None:
        """Those that were generated or loaded with the cases."""
        return Answers(self._data, self.problem) if self._data.has_answers else None

    def save(self, file: FileName, *, progress: bool = True) -> None:
        """Writes a .npz, with any answers, which are judged first. An interrupted write leaves no half file."""
        with Caller("save", progress) as caller:
            _core.save(file_name(file), self._data, caller)

    def __len__(self) -> int:
        return len(self._data)

    def __iter__(self) -> Iterator[Case]:
        return (self[index] for index in range(len(self)))

    @overload
    def __getitem__(self, which: int | np.integer[Any]) -> Case: ...
    @overload
    def __getitem__(self, which: slice | list[int] | Array) -> Cases: ...

    def __getitem__(self, which: Any) -> Case | Cases:
        if isinstance(which, (int, np.integer)):
            return single_case(_core.selected(self._data, [_place(which, len(self))]))
        if isinstance(which, slice):
            places = list(range(len(self))[which])
        else:
            places = np.arange(len(self))[which].ravel().tolist()
        some = Cases._holding(_core.selected(self._data, places), self.problem)
        some._origins = [self._origins[place] for place in places]
        return some

    def __add__(self, other: Cases) -> Cases:
        if not isinstance(other, Cases):
            return NotImplemented
        if other.problem != self.problem:
            raise ValueError(f"cases of {self.problem} cannot be joined with cases of {other.problem}")
        both = Cases._holding(_core.joined([self._data, other._data]), self.problem)
        both._origins = self._origins + other._origins
        return both

    def __reduce__(self) -> tuple[Any, ...]:
        bounds = itertools.pairwise([*_core.grid_starts(self._data), len(self)])
        arrays = [_case_arrays(_core.selected(self._data, list(range(*each)))) for each in bounds]
        seeds = [] if self.seed is None else self.seed.tolist()
        arguments = (self.problem, arrays, list(self.answers or ()), seeds, *_core.origin(self._data))
        return _unpickled, arguments, {"_origins": self._origins}

    def __repr__(self) -> str:
        return f"<{len(self):,} case{'' if len(self) == 1 else 's'} of {self.problem}>"

    def _repr_html_(self) -> str:
        return _gallery(self._data, repr(self))


class Answers:
    """One answer for each of some cases, as solve() gives them. Its arrays are read-only.

    `answers[i]` is what a solver would return: cells or None, a length, a field, or the commands of `escape`.
    """

    def __init__(self, data: _core.Dataset, problem: str) -> None:
        self._data = data
        self._problem = problem

    @cached_property
    def cases(self) -> Cases:
        """The cases, which carry these answers through a slice or a `+`."""
        return Cases._holding(self._data, self._problem)

    @cached_property
    def _arrays(self) -> dict[str, Array]:
        return _core.answer_arrays(self._data) if len(self) else {}

    def _array(self, key: str) -> Any:
        if key not in self._arrays:
            raise AttributeError(f"these answers to {self._problem} have no {key}")
        return _read_only(self._arrays[key])

    @cached_property
    def cost(self) -> NDArray[np.float64]:
        """N costs, with inf for no way. That of a field is the sum over the cells that are reached."""
        return _read_only(_core.costs(self._data))

    @property
    def field(self) -> NDArray[np.floating[Any]]:
        """N x H x W, with inf where no source leads."""
        field: Array = self._array("field")
        return field

    @property
    def cells(self) -> NDArray[np.int32]:
        """All paths, end to end. This is the key `path` of a .npz."""
        cells: Array = self._array("path")
        return cells

    @property
    def path_offsets(self) -> NDArray[np.int64]:
        """N + 1 places: path i is `cells[path_offsets[i]:path_offsets[i + 1]]`."""
        offsets: Array = self._array("path_offsets")
        return offsets

    def path(self, index: int) -> NDArray[np.int32] | None:
        """M x 2 cells from the start to the goal of that case, or None if there is no way."""
        cells: Array | None = self[index]
        if cells is not None and not (isinstance(cells, np.ndarray) and cells.dtype == np.int32):
            raise ValueError(f"the answers to {self._problem} are not paths")
        return cells

    def save(self, file: FileName, *, progress: bool = True) -> None:
        """Writes the cases and these answers to a .npz. Raises ValueError unless each is known to be the best."""
        self.cases.save(file, progress=progress)

    def __len__(self) -> int:
        return len(self._data)

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: int) -> Any:
        return answer_at(self._data, _place(index, len(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.cases, "answers")

    def __repr__(self) -> str:
        return f"<{len(self):,} answer{'' if len(self) == 1 else 's'} to {self._problem}>"

    def _repr_html_(self) -> str:
        return _gallery(self._data, repr(self))


def generate(
    problem: str,
    *,
    family: str,
    size: int | tuple[int, int],
    count: int = 1,
    seed: int = 1,
    density: float | None = None,
    ends: Literal["corners", "random"] | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
    sources: int | None = None,
    queries: int = 0,
    answers: bool = False,
    jobs: int | None = None,
    progress: bool = True,
) -> Cases:
    """The cases that `gridbench generate` makes, on all cores.

    Args:
        problem: Such as "route" or "terrain:moves=8".
        family: Perhaps with options, as in "perfect:algorithm=wilson". `gridbench list` shows them.
        size: The side, or (rows, columns).
        count: Of grids.
        seed: Two different seeds give unrelated cases.
        density: The share of walls, where the family has one.
        ends: Without it, the problem's usual ends.
        min_length: The fewest moves that the best answer may have.
        max_length: The most.
        sources: How many a field has.
        queries: So many cases on each grid, between random ends.
        answers: Whether to solve them too, for Cases.answers.
        jobs: The most threads.
        progress: Whether long work shows a bar.
    """
    sides: Any = size if np.ndim(size) else (size, size)
    if len(sides) != 2:
        raise ValueError(f"size must be the side or (rows, columns), not {size!r}")
    options = dict(problem=problem, family=family, rows=sides[0], cols=sides[1], count=count, seed=seed,
                   density=density, ends=ends, min_length=min_length, max_length=max_length, sources=sources,
                   queries=queries, answers=answers, jobs=jobs)
    with Caller("generate", progress) as caller:
        return Cases._holding(_core.generate(options, caller), problem)


def solve(
    cases: Cases | Case,
    solver: str | None = None,
    *,
    timeout: float | None = None,
    memory: int = 2048,
    jobs: int | None = None,
    progress: bool = True,
) -> Answers:
    """Solves the cases with a built-in solver, on all cores. Without one it is "auto", or your problem's reference.

    `timeout`, in seconds, and `memory`, in MiB, are for one solve. Raises RuntimeError if one is passed.
    """
    cases = as_cases(cases)
    options = dict(solver=solver, timeout=timeout, memory=memory, jobs=jobs)
    with Caller("solve", progress) as caller:
        return Answers(_core.solve(cases._data, options, caller), cases.problem)


def load(file: FileName, problem: str | None = None, *, progress: bool = True) -> Cases:
    """Reads a .npz, with any answers as Cases.answers. `problem` is needed unless the file names it."""
    os.stat(file)
    with Caller("load", progress) as caller:
        return Cases._holding(_core.load(file_name(file), dict(problem=problem), caller), problem or "")


def save(file: FileName, data: Cases | Answers, *, progress: bool = True) -> None:
    """The same as `data.save(file)`."""
    if not isinstance(data, (Cases, Answers)):
        raise TypeError(f"save takes a file's name, and then Cases or Answers, not {type(data).__name__}")
    data.save(file, progress=progress)


def draw(case: Case, answer: object = None) -> str:
    """An SVG picture of the case, with an answer that need not be right. A path's cells must be neighbours."""
    answers = [] if answer is None else [answer_in(case.problem, answer)]
    return _core.draw(_core.with_answers(as_cases(case)._data, answers), 0, True)


def file_name(file: FileName) -> bytes:
    name = os.fsencode(file)
    if b"\0" in name:
        raise ValueError(f"a file's name cannot hold a zero byte, as {os.fspath(file)!r} does")
    return name


def as_cases(cases: Cases | Case) -> Cases:
    if isinstance(cases, Cases):
        return cases
    # Under --python, a case is of the program's own copy of that class.
    if not hasattr(cases, "problem"):
        raise TypeError(f"expected Cases, as in Cases('route', walls=...), not {type(cases).__name__}")
    if cases.text is not None:
        raise TypeError(f"one case of {cases.problem} is only text; give Cases, as in cases[:1]")
    if not np.array_equal(cases.walls, np.isinf(cases.costs)):
        raise ValueError("this case's walls are not where its costs are inf; change both, or make Cases(...) of one")
    return Cases(cases.problem, costs=cases.costs, start=cases.start, goal=cases.goal, sources=cases.sources)


def single_case(data: _core.Dataset) -> Case:
    if (text := _core.case_text(data)) is not None:
        return case_of_text(data.problem, text)
    return case_of(data.problem, {key: array[0] for key, array in _core.case_arrays(data).items()})


def answer_at(data: _core.Dataset, place: int) -> Any:
    answer = _core.answer(data, place)
    if answer is None or isinstance(answer, str):
        return answer
    if answer.dtype == np.uint8:
        return answer.tobytes().decode()
    return answer if answer.ndim > 0 else answer.item()


def _case_arrays(data: _core.Dataset) -> dict[str, Array]:
    """One map of many queries has no first axis, so that it is not copied for each."""
    if _core.grid_starts(data) != [0] or (start := _core.ends(data, False)) is None:
        return _core.case_arrays(data)
    first = {key: array[0] for key, array in _core.case_arrays(_core.selected(data, [0])).items()}
    return {**first, "start": start, "goal": _core.ends(data, True)}


def _unpickled(
    problem: str, arrays: list[dict[str, Array]], answers: list[Any], seeds: list[int], family: str, density: float
) -> Cases:
    named = _core.Problem(problem)
    data = _core.joined([_core.cases_in(named, each) for each in arrays])
    data = _core.with_answers(data, [answer_in(problem, each) for each in answers])
    return Cases._holding(_core.with_origin(data, seeds, family, density), problem)


def _axes(value: Any) -> int:
    """Of a list, as far as its first members show."""
    return 1 + _axes(value[0]) if isinstance(value, (list, tuple)) and value else np.ndim(value)


def _differ_in_size(grids: Any) -> bool:
    return isinstance(grids, (list, tuple)) and _axes(grids) == 3 and len({np.shape(each) for each in grids}) > 1


def _place(index: Any, count: int) -> int:
    if not -count <= operator.index(index) < count:
        raise IndexError(f"there is no case {index} among {count}")
    return int(index) % count


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a name, not {type(value).__name__}")
    return value


def _read_only(array: Any) -> Array:
    if array is not None:
        array.flags.writeable = False
    kept: Array = array
    return kept


def _gallery(data: _core.Dataset, title: str) -> str:
    drawings = [(f"case {index}", _core.draw(data, index, True)) for index in range(min(len(data), _MOST_DRAWN))]
    return f"<p>{html.escape(title.strip('<>'))}</p>{side_by_side(drawings)}"


def side_by_side(drawings: list[tuple[str, str]]) -> str:
    """HTML for pairs of a caption and an SVG element."""
    figures = (f'<figure style="margin:0">{svg}<figcaption>{html.escape(caption)}</figcaption></figure>'
               for caption, svg in drawings)
    return f'<div style="display:flex;flex-wrap:wrap;gap:1em">{"".join(figures)}</div>'
