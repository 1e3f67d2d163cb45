"""Your answers and your functions, judged and timed: check, run, stress and ab."""

from __future__ import annotations

import copy
import html
import io
import itertools
import os
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._caller import Caller, log
from ._cases import Answers, Cases, FileName, answer_at, as_cases, file_name, side_by_side, single_case
from ._function import Case, answer_in
from ._handover import Function, hand_over

#: A function of yours, or a built-in solver's name, perhaps with options.
Solver = Function | str
#: Cases, or what the command line takes: a suite, a .npz, a scenario or a contest's file.
Inputs = Cases | Case | FileName | Sequence[FileName]

# Text that may look like a number or a missing value.
_TEXT_COLUMNS = ["problem", "dataset", "instance", "family", "params", "solver", "status", "checked", "answer_hash",
                 "reason", "host", "map", "case", "baseline", "against_baseline", "place"]
_SHOWN_COLUMNS = ["problem", "family", "params", "rows", "cols", "solver", "instances", "ok", "median_ns", "speedup",
                  "mean_suboptimality"]


@dataclass(eq=False, repr=False)
class Verdicts:
    """What check() found: each array has an entry for each case."""

    #: "ok", "wrong", or "unproven" for a valid answer that had to be the best and is not shown to be.
    status: NDArray[np.str_]
    #: Why it is not "ok", or "".
    reason: NDArray[np.object_]
    #: Of a valid answer, with inf for no way; otherwise nan.
    cost: NDArray[np.float64]
    #: The least cost that is known.
    best: NDArray[np.float64]
    #: The cost of an "ok" answer over the best. It is nan where there is none, or no way.
    suboptimality: NDArray[np.float64]

    @property
    def ok(self) -> NDArray[np.bool_]:
        """Whether the status is "ok"."""
        is_ok: NDArray[np.bool_] = self.status == "ok"
        return is_ok

    @property
    def table(self) -> Any:
        """All of it as a pandas DataFrame."""
        import pandas

        return pandas.DataFrame(vars(self))

    def __len__(self) -> int:
        return len(self.status)

    def __bool__(self) -> bool:
        """True only if all are "ok", so that `assert check(...)` means what it says."""
        return bool(self.ok.all())

    def __repr__(self) -> str:
        counts = ", ".join(f"{count:,} {status}" for status, count in zip(*np.unique(self.status, return_counts=True)))
        first = "".join(f"; case {index}: {self.reason[index]}" for index in np.flatnonzero(~self.ok)[:1])
        return f"<Verdicts: {counts or 'none'}{first}>"

    def _repr_html_(self) -> str:
        return f"<p>{html.escape(repr(self)[1:-1])}</p>{self.table.to_html(max_rows=20, na_rep='')}"


class Failure:
    """A case that a solver got wrong or did not finish."""

    def __init__(self, found: dict[str, Any]) -> None:
        self._found = found
        self.solver: str = found["solver"]
        #: "wrong", "crash", "timeout" or "memory".
        self.status: str = found["status"]
        self.reason: str = found["reason"]
        #: The end of what the function printed on this case, and then its traceback.
        self.output: str = found["output"]

    @cached_property
    def case(self) -> Case:
        """To call the function with."""
        return single_case(self._found["expected"])

    @property
    def expected(self) -> Any:
        """A right answer. None is "no way", unless none is known."""
        return self._answer("expected")

    @property
    def actual(self) -> Any:
        """The solver's answer. None is "no way", unless it gave none that could be read."""
        return self._answer("actual")

    def _answer(self, which: str) -> Any:
        data = self._found[which]
        return answer_at(data, 0) if data.has_answers else None

    def _drawings(self, as_svg: bool) -> list[tuple[str, str]]:
        expected, actual = self._found["expected"], self._found["actual"]
        drawings = [("Expected" if expected.has_answers else "The case", _core.draw(expected, 0, as_svg))]
        return drawings + ([(f"{self.solver} gave", _core.draw(actual, 0, as_svg))] if actual.has_answers else [])

    def __reduce__(self) -> tuple[Any, ...]:
        cases = {which: Cases._holding(self._found[which], "") for which in ("expected", "actual")}
        return _unpickled_failure, ({**self._found, **cases},)

    def __repr__(self) -> str:
        return f"<Failure of {self.solver} ({self.status}): {self.reason}>"

    def __str__(self) -> str:
        drawings = "".join(f"\n{caption}:\n{text}" for caption, text in self._drawings(False))
        return f"{self.solver} fails ({self.status}): {self.reason}\n{drawings}\n{self.output}".rstrip()

    def _repr_html_(self) -> str:
        heading = f"<p><b>{html.escape(self.solver)} fails ({self.status}):</b> {html.escape(self.reason)}</p>"
        output = f"<pre>{html.escape(self.output)}</pre>" if self.output else ""
        return heading + side_by_side(self._drawings(True)) + output


class Results:
    """What run() measured. Printed, it is the summary that `gridbench run` gives."""

    def __init__(self, folder: Path, is_kept: bool, done: dict[str, Any], cases: Cases | None) -> None:
        #: The results folder, with report.html. None without `out`.
        self.folder: Path | None = folder if is_kept else None
        #: How many answers were wrong, and how many solves crashed.
        self.findings: int = done["findings"]
        #: Some of the cases that each solver got wrong or did not finish. `runs` has a row for every one.
        self.failures: list[Failure] = [Failure(found) for found in done["failures"]]
        self._text: str = done["summary"]
        self._files = {name: (folder / name).read_bytes() for name in ("runs.csv", "summary.csv")}
        self._cases = cases

    def _table(self, name: str) -> Any:
        import pandas

        types = {**dict.fromkeys(_TEXT_COLUMNS, object), "seed": object}
        table = pandas.read_csv(io.BytesIO(self._files[name]), dtype=types, keep_default_na=False, na_values=[""],
                                float_precision="round_trip", low_memory=False)
        # The files put an apostrophe before text that a spreadsheet would take for a formula.
        for column in table.columns.intersection(_TEXT_COLUMNS):
            table[column] = [each.removeprefix("'") if isinstance(each, str) else "" for each in table[column]]
        if "seed" in table:
            seeds = [int(each) if isinstance(each, str) else None for each in table["seed"]]
            table["seed"] = pandas.array(seeds, "UInt64")
        return table

    @cached_property
    def runs(self) -> Any:
        """runs.csv as a pandas DataFrame: a row for each case, solver and repeat.

        With Cases, the rows are in their order, and the further column `case_index` is the place among them.
        """
        runs = self._table("runs.csv")
        if self._cases is None:
            return runs
        places = defaultdict(list)
        for place, case in enumerate(_core.case_hashes(self._cases._data)):
            places[case].append(place)
        # Equal cases have one hash, and the number that ends an instance's id puts them in order.
        ids = sorted(set(zip(runs["case"], runs["instance"])), key=lambda each: (len(each[1]), each[1]))
        turns = {case: itertools.cycle(its) for case, its in places.items()}
        place_of = {instance: next(turns[case]) for case, instance in ids if case in turns}
        runs["case_index"] = runs["instance"].map(place_of).astype("Int64")
        return runs.sort_values("case_index", kind="stable", ignore_index=True)

    @cached_property
    def summary(self) -> Any:
        """summary.csv as a pandas DataFrame: a row for each solver, family and size."""
        return self._table("summary.csv")

    def __bool__(self) -> bool:
        """True only if every solve is "ok" and there is no finding, so that `assert run(...)` means what it says."""
        return self.findings == 0 and bool((self.runs["status"] == "ok").all())

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        table = self.summary[[column for column in _SHOWN_COLUMNS if self.summary[column].replace("", None).any()]]
        firsts = {failure.solver: failure for failure in reversed(self.failures)}
        verdict = self._text.split("\n\n")[0]
        return (f"<p>{html.escape(verdict)}</p>{table.to_html(index=False, na_rep='', max_rows=60)}"
                f"<details><summary>The whole summary</summary><pre>{html.escape(self._text)}</pre></details>"
                + "".join(failure._repr_html_() for failure in reversed(firsts.values())))


@dataclass(eq=False, repr=False)
class Comparison:
    """What ab() decided. It is true if the new function passes."""

    #: Such as "same", "faster", "slower", "unsure", "worse", "wrong" or "crash".
    verdict: str
    #: That of `gridbench ab`: 0 for a pass, 1 for a finding, and 3 if it could not tell.
    exit_code: int
    #: The new time over the old, and the bounds that noise leaves. None where nothing was measured.
    ratio: float | None
    interval: tuple[float, float] | None
    #: The case on which the new function was wrong or crashed.
    failure: Failure | None
    text: str
    markdown: str

    def __bool__(self) -> bool:
        return self.exit_code == 0

    def __repr__(self) -> str:
        return self.text.rstrip()

    def _repr_markdown_(self) -> str:
        return self.markdown


def check(
    cases: Cases | Case,
    answers: Iterable[object],
    *,
    exact: bool = True,
    any_shortest: bool = False,
    jobs: int | None = None,
    progress: bool = True,
) -> Verdicts:
    """Judges an answer to each case, with a plain verifier that shares no code with the solvers.

    Args:
        cases: N cases.
        answers: N of what a solver returns: cells or None, a length for "distance", or an array for "field".
        exact: If False, a valid answer is "ok" though it is not the best, and gets its suboptimality.
        any_shortest: Accepts any shortest path, where "route" and "escape" ask for the smallest.
        jobs: The most threads.
        progress: Whether long work shows a bar.
    """
    if isinstance(answers, (str, bytes, os.PathLike)):
        raise TypeError("answers must be a list with one for each case; those of a file are load(file).answers")
    cases = as_cases(cases)
    wants_text = len(cases) > 0 and _core.case_text(cases._data) is not None
    given: list[Any] = []
    unreadable = {}
    for index, answer in enumerate(answers):
        try:
            if wants_text and not isinstance(answer, str):
                raise TypeError(f"it must be a str, not {type(answer).__name__}")
            read = answer if wants_text else answer_in(cases.problem, answer)
            # What makes its answers one by one may fill the same array again for the next.
            given.append(read if isinstance(answers, (list, tuple, np.ndarray, Answers)) else copy.copy(read))
        except (TypeError, ValueError) as error:
            given.append("" if wants_text else None)
            unreadable[index] = f"it is no answer: {error}"
    if len(cases) == 1 and len(given) != 1:
        raise ValueError(f"there are {len(given)} answers for one case; give its answer in a list, as [answer]")
    with Caller("check", progress) as caller:
        rows = _core.check(cases._data, given, dict(exact=exact, any_shortest=any_shortest, jobs=jobs), caller)
    for index, reason in unreadable.items():
        rows[index] = ("wrong", reason, None, rows[index][3], None)
    status, reasons, *figures = zip(*rows) if rows else [()] * 5
    cost, best, suboptimality = (np.array(each, float) for each in figures)
    cost[cost < 0] = best[best < 0] = np.inf
    words = np.array(["unproven" if each == "timeout" else each for each in status], str)
    if exact:
        suboptimality[(words == "ok") & np.isfinite(cost)] = 1
    return Verdicts(words, np.array(reasons, object), cost, best, suboptimality)


def run(
    cases: Inputs,
    solvers: Mapping[str, Solver] | Sequence[Solver] | Solver = (),
    *,
    inexact: Sequence[str] = (),
    out: FileName | None = None,
    extend: bool = False,
    resume: bool = False,
    label: str = "",
    baseline: str | None = None,
    problem: str | None = None,
    repeat: int | None = None,
    any_shortest: bool = False,
    timeout: float = 10,
    memory: int = 2048,
    jobs: int | None = None,
    progress: bool = True,
) -> Results:
    """Times each solver on each case, and judges every answer, as `gridbench run` does.

    A function runs in one process of its own for all cases, and only its call is timed. If it raises, hangs or crashes,
    that costs the one row.

    Args:
        cases: Cases, or what the command takes: a suite, a .npz, a scenario or a contest's file.
        solvers: By name, functions that take a Case, and names of built-in solvers. In a list, each has its own name.
            Without any, the exact built-in ones.
        inexact: The names of those whose answers must be valid, but need not be the best.
        out: The results folder, with its report.html. Without it, no file is left.
        extend: Measures only what `out` lacks.
        resume: Finishes a run into `out` that was interrupted.
        label: A note for the report.
        baseline: The solver that speed-ups are over. Without it, the first.
        problem: For a file that does not name it.
        repeat: How often each solve is timed. Without it, 3 times.
        any_shortest: Accepts any shortest path, where "route" and "escape" ask for the smallest.
        timeout: Seconds for one solve.
        memory: MiB for one solve. For a function, that is its whole process.
        jobs: The most threads.
        progress: Whether long work shows a bar.
    """
    if out is None and (extend or resume):
        raise ValueError("extend and resume need out=, with the results folder")
    in_memory, inputs = _inputs_in(cases)
    named = _named(solvers)
    is_new = out is None or not (extend and Path(out, "manifest.json").exists())
    if baseline is None and is_new and callable(next(iter(named.values()), None)):
        baseline = next(iter(named))
    with tempfile.TemporaryDirectory(prefix="gridbench-") as scratch, Caller("run", progress) as caller:
        folder = Path(scratch, "results") if out is None else Path(out).absolute()
        options = dict(_choice(named, inexact, scratch), **inputs, out=file_name(folder),
                       extend=extend, resume=resume, label=label, baseline=baseline, problem=problem, repeat=repeat,
                       any_shortest=any_shortest, timeout=timeout, memory=memory, jobs=jobs,
                       origins=in_memory._origins if in_memory else [])
        return Results(folder, out is not None, _core.run(options, caller), in_memory)


def stress(
    problem: str,
    solver: Solver,
    *,
    seconds: float | None = None,
    count: int | None = None,
    seed: int = 1,
    max_size: int | None = None,
    exact: bool = True,
    any_shortest: bool = False,
    solvable: bool = False,
    guarantees: bool = True,
    timeout: float = 2,
    memory: int = 2048,
    jobs: int | None = None,
    progress: bool = True,
) -> Failure | None:
    """Searches for a case that the solver fails on, and shrinks it. None if it finds none.

    Raises RuntimeError if the solver answered no case within the limits.

    Args:
        problem: Such as "terrain:moves=8", or the path of your own problem's file.
        solver: A function that takes a Case, or a built-in solver's name.
        seconds: The search ends with the first of this and `count`. With neither, it takes 10 seconds.
        count: Of cases.
        seed: Of the search.
        max_size: The largest side. Without it, that of the problem's contest.
        exact: If False, an answer must be valid, but need not be the best.
        any_shortest: Accepts any shortest path, where "route" and "escape" ask for the smallest.
        solvable: Only grids that have a way through them.
        guarantees: If False, also grids that break the contest's promises, such as a start on a wall.
        timeout: Seconds for one solve.
        memory: MiB for one solve.
        jobs: The most threads.
        progress: Whether long work shows a bar.
    """
    named = _named([solver])
    with tempfile.TemporaryDirectory(prefix="gridbench-") as scratch, Caller("stress", progress) as caller:
        options = dict(_choice(named, [] if exact else list(named), scratch), problem=os.fspath(problem),
                       seconds=seconds, count=count, seed=seed, max_size=max_size, any_shortest=any_shortest,
                       solvable=solvable, guarantees=guarantees, timeout=timeout, memory=memory, jobs=jobs)
        found, tried, unanswered, unproven = _core.stress(options, caller)
    if found is not None:
        return Failure(found)
    if unanswered == tried:
        raise RuntimeError(f"nothing is known of the solver, since it answered none of {tried} cases within the limits")
    if unanswered or unproven:
        log.warning("gridbench: warning: of %d cases, the solver did not finish %d, and %d answers are valid but "
                    "unproven", tried, unanswered, unproven)
    return None


def ab(
    old: Solver,
    new: Solver,
    cases: Inputs,
    *,
    seconds: float | None = None,
    threshold: float = 0.02,
    strict: bool = False,
    exact: bool = True,
    any_shortest: bool = False,
    problem: str | None = None,
    timeout: float = 10,
    memory: int = 2048,
    progress: bool = True,
) -> Comparison:
    """Times two solvers in turns, and tells whether the new one is wrong, slower or worse, as `gridbench ab` does.

    Both are started afresh many times, since two processes of the same code differ by some percent.

    Args:
        old: A function that takes a Case, or a built-in solver's name.
        new: The same after a change.
        cases: As in run().
        seconds: The most time. Without it 10 seconds, and up to 120 rather than not know.
        threshold: The change that does not matter, as a fraction.
        strict: Whether "unsure" fails.
        exact: If False, answers must be valid, and the new ones no worse on average.
        any_shortest: Accepts any shortest path, where "route" and "escape" ask for the smallest.
        problem: For a file that does not name it.
        timeout: Seconds for one solve.
        memory: MiB for one solve.
        progress: Whether long work shows a bar.
    """
    with tempfile.TemporaryDirectory(prefix="gridbench-") as scratch, Caller("ab", progress) as caller:
        sides = {side: _choice(named, [] if exact else list(named), tempfile.mkdtemp(dir=scratch))
                 for side, named in (("old", _named([old])), ("new", _named([new])))}
        options = dict(sides, **_inputs_in(cases)[1], seconds=seconds, threshold=threshold, strict=strict,
                       any_shortest=any_shortest, problem=problem, timeout=timeout, memory=memory)
        decided = _core.ab(options, caller)
    found = decided.pop("failure")
    return Comparison(**decided, failure=None if found is None else Failure(found))


def _unpickled_failure(found: dict[str, Any]) -> Failure:
    return Failure({key: each._data if isinstance(each, Cases) else each for key, each in found.items()})


def _inputs_in(given: Inputs) -> tuple[Cases | None, dict[str, Any]]:
    files = [given] if isinstance(given, (str, os.PathLike)) else given
    if isinstance(files, (list, tuple)) and files and all(isinstance(each, (str, os.PathLike)) for each in files):
        return None, dict(cases=None, inputs=[file_name(each) for each in files])
    cases = as_cases(given)  # type: ignore[arg-type]
    if len(cases) == 0:
        raise ValueError("there are no cases")
    return cases, dict(cases=cases._data, inputs=[])


def _named(solvers: Mapping[str, Solver] | Sequence[Solver] | Solver) -> dict[str, Solver]:
    pairs: list[tuple[Any, Any]]
    if isinstance(solvers, Mapping):
        pairs = list(solvers.items())
    else:
        listed = list(solvers) if isinstance(solvers, (list, tuple)) else [solvers]
        pairs = [(each if isinstance(each, str) else getattr(each, "__name__", type(each).__name__).strip("<>"), each)
                 for each in listed]
    named: dict[str, Solver] = {}
    for name, solver in pairs:
        if not (isinstance(name, str) and (isinstance(solver, str) or callable(solver))):
            raise TypeError(f"a solver is a function or a built-in one's name, under a name, not {name!r}: {solver!r}")
        if name in named:
            raise ValueError(f"two solvers have the name {name}; give a dict, with a name for each")
        if isinstance(solver, str) and name != solver and (not name or set(name) & set("=:#")):
            raise ValueError(f"a new name for the built-in solver {solver} can hold none of = : #, unlike {name!r}")
        named[name] = solver
    return named


def _choice(named: dict[str, Solver], inexact: Sequence[str], scratch: str) -> dict[str, Any]:
    """The members of the library's SolverChoice."""
    built_in, functions = [], []
    for place, (name, solver) in enumerate(named.items()):
        if isinstance(solver, str):
            built_in.append(solver if name == solver else f"{name}={solver}")
        else:
            functions.append(hand_over(name, solver, Path(scratch, f"{place}.pickle")))
    names = [inexact] if isinstance(inexact, str) else list(inexact)
    return dict(built_in=built_in, functions=functions, inexact=names)
