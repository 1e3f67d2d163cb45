"""A Python function as a solver: what it gets, what it may return, and the process that calls it.

The program carries a copy of this file for --python, so it needs nothing but NumPy.

harness/measure/timers/function.cpp is the other end. Both send pieces: a line `NAME SIZE WORD...`, then SIZE bytes.

    it sends                                  this replies
                                              ready PID; or raised, memory or refused
    KEY TYPE SHAPE... or text; then problem   ready
    call                                      times WALL CPU WAITED, and then one of
                                              array TYPE SHAPE..., none, text, unreadable, raised or memory
"""

from __future__ import annotations

import faulthandler
import importlib.util
import os
import reprlib
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO

if __name__ == "__main__" and sys.argv[3] and not importlib.util.find_spec("numpy") and os.path.exists(sys.argv[3]):
    os.execv(sys.argv[3], [sys.argv[3], "-B", *sys.argv[:3], "", *sys.argv[4:]])

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Cell = tuple[int, int]

_NOTHING: Array = np.empty((0, 0))


@dataclass(eq=False, repr=False)
class Case:
    """One question. Its arrays are its own, so a solver may change them."""

    #: With its options, such as "terrain:moves=8".
    problem: str
    #: H x W bool. True is a wall.
    walls: Array
    #: H x W float64. A wall is inf, and where the problem has no costs every free cell is 1.
    costs: Array
    #: (row, column), or None in `field` and `escape`.
    start: Any = None
    goal: Any = None
    #: H x W bool in `field`, and otherwise None.
    sources: Any = None
    #: For a problem from a file, the input as its programs read it. The arrays are then empty.
    text: str | None = None

    def __repr__(self) -> str:
        if self.text is not None:
            return f"<Case of {self.problem}: {reprlib.repr(self.text)}>"
        ends = "" if self.start is None else f", from {self.start} to {self.goal}"
        return f"<Case of {self.problem}: {self.walls.shape[0]}x{self.walls.shape[1]}{ends}>"

    def _repr_svg_(self) -> str | None:
        return None if self.text is not None else str(importlib.import_module("gridbench").draw(self))


def case_of(problem: str, arrays: dict[str, Array]) -> Case:
    """From the arrays of a .npz, without their first axis."""
    if "costs" in arrays:
        costs = arrays["costs"].astype(np.float64)
        walls = np.isinf(costs)
    else:
        walls = arrays["walls"].copy()
        costs = np.where(walls, np.inf, 1.0)
    start, goal = (tuple(arrays[key].tolist()) if key in arrays else None for key in ("start", "goal"))
    return Case(problem, walls, costs, start, goal, arrays["sources"].copy() if "sources" in arrays else None)


def case_of_text(problem: str, text: str) -> Case:
    return Case(problem, _NOTHING.astype(bool), _NOTHING.copy(), text=text)


def numbers(name: str, value: object) -> Array:
    """`value` as an array of bools, integers or floats, which is `value` itself if it is one."""
    if type(value) is np.ndarray and value.dtype.kind in "biuf" and value.itemsize <= 8:
        return value
    parts = value if isinstance(value, (list, tuple)) else [value]
    if any(hasattr(part, "mask") and np.ma.is_masked(part) for part in parts):  # type: ignore[no-untyped-call]
        raise ValueError(f"{name} has masked cells; say what they are with .filled()")
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must be numbers in rows of one length, not {reprlib.repr(value)}") from None
    if array.dtype.kind == "O":
        array = np.array(array.tolist())
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be numbers, not {reprlib.repr(value)}")
    return array if array.itemsize <= 8 else array.astype(np.float64)


def answer_in(problem: str, value: object) -> Array | None:
    """What a solver gave, for the judge. Raises TypeError or ValueError if it is no answer at all."""
    if value is None:
        return None
    if isinstance(value, str) and problem == "escape":
        return np.frombuffer(value.encode(), np.uint8)
    return numbers("an answer", list(value) if isinstance(value, Iterator) else value)


class _Refusal(Exception):
    """What is wrong with FILE.py:FUNCTION, where a traceback would say nothing."""


class _Channel:
    """Takes standard input and output for the pieces. The function then reads nothing, and prints to standard error."""

    def __init__(self) -> None:
        self._input: BinaryIO = os.fdopen(os.dup(0), "rb")
        self._output: BinaryIO = os.fdopen(os.dup(1), "wb")
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr

    def receive(self) -> tuple[str, list[str], bytes]:
        words = self._input.readline().decode().split()
        if not words:
            sys.exit()
        return words[0], words[2:], self._input.read(int(words[1]))

    def send(self, name: str, *words: object, data: bytes | str = b"") -> None:
        if isinstance(data, str):
            data = data.encode(errors="backslashreplace")
        self._output.write(" ".join(map(str, [name, len(data), *words])).encode() + b"\n")
        self._output.write(data)
        self._output.flush()

    def send_error(self, error: BaseException) -> None:
        """One line that sums it up, and the traceback from the user's own code on."""
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [each for each in report.stack if not each.filename.startswith((__file__, "<frozen"))]
        summary = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")[:200]
        lines = "".join(report.format())[-16384:]
        self.send("memory" if isinstance(error, MemoryError) else "raised", data=f"{summary}\n{lines}")


def _receive_case(channel: _Channel) -> Case:
    arrays: dict[str, Array] = {}
    text: str | None = None
    while True:
        name, words, data = channel.receive()
        if name == "problem":
            return case_of(data.decode(), arrays) if text is None else case_of_text(data.decode(), text)
        if name == "text":
            text = data.decode()
        else:
            arrays[name] = np.frombuffer(data, words[0]).reshape([int(side) for side in words[1:]])


def _waited_ns(schedule: BinaryIO | None) -> int:
    return int(os.pread(schedule.fileno(), 80, 0).split()[1]) if schedule else 0


def _timed_call(function: Callable[[Case], object], case: Case, schedule: BinaryIO | None) -> tuple[object, list[int]]:
    """Gives what the function returned or raised, and its times."""
    now = time.perf_counter_ns
    waited = _waited_ns(schedule)
    cpu = time.process_time_ns()
    start = now()
    try:
        result = function(case)
        end = now()
        # A generator, or an array of a library that works lazily, has its work still to do.
        if isinstance(result, Iterator):
            result, end = list(result), now()
        elif hasattr(result, "__array__") and not isinstance(result, (np.ndarray, np.generic)):
            result, end = np.asarray(result), now()
    except BaseException as error:
        result, end = error, now()
    return result, [end - start, time.process_time_ns() - cpu, _waited_ns(schedule) - waited]


def _send_answer(channel: _Channel, problem: str, wants_text: bool, result: object) -> None:
    if isinstance(result, BaseException):
        return channel.send_error(result)
    if wants_text:
        if isinstance(result, str):
            return channel.send("text", data=result)
        return channel.send("unreadable", data=f"an answer to {problem} is a str, not {reprlib.repr(result)}")
    try:
        answer = answer_in(problem, result)
    except Exception as error:
        return channel.send("unreadable", data=" ".join(f"what it returned is no answer: {error}".split()))
    if answer is None:
        return channel.send("none")
    channel.send("array", answer.dtype.str, *answer.shape, data=answer.tobytes())


def serve(load: Callable[[], Callable[[Case], object]], stack_file: str) -> None:
    """Calls the function that `load` gives until standard input ends. A crash, or SIGUSR1, fills `stack_file`."""
    channel = _Channel()
    stack = open(stack_file, "w")
    faulthandler.enable(stack, all_threads=False)
    faulthandler.register(signal.SIGUSR1, stack, all_threads=False, chain=True)
    try:
        function = load()
    except _Refusal as refusal:
        return channel.send("refused", data=str(refusal))
    except BaseException as error:
        return channel.send_error(error)
    statistics = "/proc/thread-self/schedstat"
    schedule = open(statistics, "rb") if os.path.exists(statistics) else None
    process = os.getpid()
    channel.send("ready", process)
    while True:
        case = _receive_case(channel)
        problem, wants_text = case.problem, case.text is not None
        channel.send("ready")
        channel.receive()
        result, times = _timed_call(function, case, schedule)
        if os.getpid() != process:
            os._exit(0)  # The function forked, and both came back.
        sys.stderr.flush()
        channel.send("times", *times)
        _send_answer(channel, problem, wants_text, result)
        del case, result


def _function_in(file: str, name: str) -> Callable[[Case], object]:
    """The file is imported as part of any package that it lies in, so `if __name__ == "__main__"` is passed over."""
    path = os.path.abspath(file)
    folder, module = os.path.split(path[: -len(".py")])
    sys.path[:] = [folder, *(each for each in sys.path if each != os.path.dirname(__file__))]
    sys.argv[:] = [file]
    while os.path.exists(os.path.join(folder, "__init__.py")) and os.path.basename(folder).isidentifier():
        folder, package = os.path.split(folder)
        module = f"{package}.{module}"
    if folder not in sys.path:
        sys.path.insert(1, folder)
    spec = importlib.util.spec_from_file_location(module, path)
    assert spec and spec.loader
    found: Any = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(spec.name, found)
    spec.loader.exec_module(found)
    for part in name.split("."):
        found = getattr(found, part, None)
    if not callable(found):
        raise _Refusal(f"{file} has no function {name}")
    function: Callable[[Case], object] = found
    return function


if __name__ == "__main__":
    _, _file, _name, _, _stack_file = sys.argv
    serve(lambda: _function_in(_file, _name), _stack_file)
