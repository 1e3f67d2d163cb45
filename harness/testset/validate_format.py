"""Checks that a test is written exactly in the problem's format. Reads it on standard input; exits 42 if it is."""

from __future__ import annotations

import json
import math
import re
import sys
from collections import Counter
from typing import Any

FORMAT: dict[str, Any] = json.loads("{}")
WHOLE_NUMBER = "0|-?[1-9][0-9]{0,18}"
POSITIVE_NUMBER = r"(?=[0.]*[1-9])[0-9]+(?:[.][0-9]+)?(?:e[-+][0-9]+)?"


class Invalid(Exception):
    pass


def require(holds: object, rule: str) -> None:
    if not holds:
        raise Invalid(rule)


def limits_of(ends: list[Any], scope: list[int]) -> list[int]:
    """Each end is a sum of terms, and a term is a factor with the places in `scope` of its other factors."""
    return [sum(factor * math.prod(scope[place] for place in places) for factor, places in terms) for terms in ends]


def require_within(what: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        raise Invalid(f"{what} must be from {least} to {most}, not {number}")


class Lines:
    def __init__(self, text: str) -> None:
        require(text.endswith("\n"), "the last line must end")
        self.lines = text.split("\n")[:-1]
        self.taken = 0

    def peek(self) -> str | None:
        return self.lines[self.taken] if self.taken < len(self.lines) else None

    def take(self) -> str:
        require(self.peek() is not None, "the file ends too early")
        self.taken += 1
        return self.lines[self.taken - 1]

    def take_fields(self, pattern: dict[str, Any], stated: dict[str, int]) -> None:
        match = re.fullmatch(f"({WHOLE_NUMBER})".join(map(re.escape, pattern["texts"])), self.take())
        if match is None:
            raise Invalid(f"expected the line {pattern['spelling']!r}")
        for name, number in zip(pattern["fields"], map(int, match.groups())):
            require(stated.setdefault(name, number) == number, "a number differs from the same one elsewhere")


def cell_pattern() -> re.Pattern[str]:
    symbols: list[str] = [FORMAT[key] for key in ("free", "wall", "start", "goal") if FORMAT[key]]
    symbols += [symbol for kind in FORMAT["kinds"] for symbol in kind["symbols"]]
    spellings = [re.escape(symbol) for symbol in sorted(symbols, key=len, reverse=True)]
    if FORMAT["costs"]:
        spellings.append(POSITIVE_NUMBER)
    if FORMAT["numbers"]:
        spellings.append(WHOLE_NUMBER if FORMAT["separator"] else "[0-9]")
    return re.compile(f"({'|'.join(spellings)})(?:{re.escape(FORMAT['separator'])}|$)")


class Case:
    CELL = cell_pattern()

    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.stated: dict[str, int] = {}
        self.lists: dict[str, list[dict[str, int]]] = {}
        self.grid: list[list[str]] = []
        self.read_lines(FORMAT["before"])
        self.sources = [lines.take() for _ in range(self.stated.get("sources", 0))]
        self.read_grid()
        self.rows, self.cols = len(self.grid), len(self.grid[0])
        self.read_lines(FORMAT["after"])

    def scope(self) -> list[int]:
        return [self.stated.get(name, 0) for name in ("rows", "cols", *(value["name"] for value in FORMAT["values"]))]

    def read_lines(self, patterns: list[dict[str, Any]]) -> None:
        for pattern in patterns:
            listed = FORMAT["lists"].get(pattern["fields"][0]) if pattern["fields"] else None
            if listed is None:
                self.lines.take_fields(pattern, self.stated)
                continue
            name = pattern["fields"][0]
            self.lists[name] = []
            for _ in range(self.stated.setdefault(name + ".count", limits_of(listed["count"], self.scope())[1])):
                self.lists[name].append({})
                self.lines.take_fields(listed["line"], self.lists[name][-1])

    def cells_in(self, line: str | None) -> list[str]:
        cells: list[str] = self.CELL.findall(line or "")
        return cells if FORMAT["separator"].join(cells) == line else []

    def read_grid(self) -> None:
        rows = self.stated.get("rows", self.stated.get("cols") if FORMAT["square"] else None)
        while not self.grid or (self.cells_in(self.lines.peek()) if rows is None else len(self.grid) < rows):
            self.grid.append(self.cells_in(self.lines.take()))
            require(0 < len(self.grid[-1]) == len(self.grid[0]), "a row has a stray character or another length")
        for name, side in (("rows", len(self.grid)), ("cols", len(self.grid[0]))):
            require(self.stated.setdefault(name, side) == side, "the grid is not of the stated size")
            require_within(name, side, *FORMAT[name])

    def symbol_at(self, row: int, col: int) -> str | None:
        """A negative index counts from the end."""
        return self.grid[row][col] if -self.rows <= row < self.rows and -self.cols <= col < self.cols else None

    def check_cells(self) -> None:
        require(self.rows == self.cols or not FORMAT["square"], "the grid must be square")
        ring = {*self.grid[0], *self.grid[-1], *(row[0] for row in self.grid), *(row[-1] for row in self.grid)}
        require(ring == {FORMAT["wall"]} or not FORMAT["border"], "the border must be all walls")
        counts = Counter(symbol for row in self.grid for symbol in row)
        for end in ("start", "goal"):
            require(not FORMAT[end] or counts[FORMAT[end]] == 1, f"there must be one {end}")
        for symbol in counts.keys() - {FORMAT[key] for key in ("wall", "start", "goal")} if FORMAT["numbers"] else ():
            require_within("a cell", int(symbol), *FORMAT["numbers"])
        for kind in FORMAT["kinds"]:
            count = sum(counts[symbol] for symbol in kind["symbols"])
            require_within(f"the count of {kind['name']} cells", count, *limits_of(kind["count"], self.scope()))
            if kind["at"]:
                require(self.symbol_at(*kind["at"]) in kind["symbols"], f"the {kind['name']} is misplaced")

    def check_ends(self) -> None:
        for source in self.sources:
            is_place = re.fullmatch("[0-9]+ [0-9]+", source) and self.symbol_at(*map(int, source.split()))
            require(is_place, "a source is off the grid")
        others = {FORMAT["wall"], *(symbol for kind in FORMAT["kinds"] for symbol in kind["symbols"])}
        ring = int(FORMAT["border"])
        ends = {"start": (ring, ring), "goal": (self.rows - 1 - ring, self.cols - 1 - ring)}
        for end in ends:
            places = {(row, line.index(FORMAT[end])) for row, line in enumerate(self.grid) if FORMAT[end] in line}
            if f"{end}_row" in self.stated:
                row, col = (self.stated[f"{end}_{axis}"] - FORMAT["origin"] for axis in ("row", "col"))
                require(0 <= row < self.rows and 0 <= col < self.cols, f"the {end} is off the grid")
                places.add((row, col))
            if pin := FORMAT[f"{end}_at"]:
                require(self.symbol_at(*pin) not in {None, *others}, f"the {end} must be on a free cell")
                places.add((pin[0] % self.rows, pin[1] % self.cols))
            require(len(places) <= 1, f"the {end} is misplaced")
            ends[end] = places.pop() if places else ends[end]
        require(not FORMAT["solvable"] or self.has_way(ends["start"], ends["goal"]), "no way joins the ends")

    def has_way(self, start: tuple[int, int], goal: tuple[int, int]) -> bool:
        """A wall ends each row, and a row of them ends the grid, where a negative place leads too."""
        stride, wall = self.cols + 1, FORMAT["wall"]
        is_open = [symbol != wall for row in self.grid for symbol in (*row, wall)] + [False] * stride
        waiting = [start[0] * stride + start[1]]
        while waiting:
            place = waiting.pop()
            if is_open[place]:
                if divmod(place, stride) == goal:
                    return True
                is_open[place] = False
                waiting += place - stride, place - 1, place + 1, place + stride
        return False

    def check_numbers(self, ranges: list[dict[str, Any]], numbers: dict[str, int], scope: list[int]) -> None:
        for each in ranges:
            require_within(each["name"], numbers[each["name"]], *limits_of(each["range"], scope))
            scope = [*scope, numbers[each["name"]]]

    def check(self) -> None:
        self.check_cells()
        self.check_ends()
        self.check_numbers(FORMAT["values"], self.stated, [self.rows, self.cols])
        scope = self.scope()
        for name, listed in FORMAT["lists"].items():
            require_within(name + ".count", self.stated[name + ".count"], *limits_of(listed["count"], scope))
            for line in self.lists[name]:
                self.check_numbers(listed["numbers"], line, scope)


def check_file(lines: Lines) -> None:
    stated: dict[str, int] = {}
    for pattern in FORMAT["file_before"]:
        lines.take_fields(pattern, stated)
    closing = [pattern["spelling"] for pattern in FORMAT["file_after"]]
    count = 0
    while count < stated["count"] if stated else lines.taken + len(closing) < len(lines.lines):
        if count > 0 and FORMAT["empty_line_between"]:
            require(lines.take() == "", "an empty line must part two cases")
        Case(lines).check()
        count += 1
    require_within("the count of cases", count, *FORMAT["cases"])
    for pattern in FORMAT["file_after"]:
        lines.take_fields(pattern, stated)
    require(lines.peek() is None, "there is more after the last case")


def main() -> int:
    lines = None
    try:
        lines = Lines(sys.stdin.buffer.read().decode(errors="replace"))
        check_file(lines)
    except Invalid as fault:
        print(f"at or before line {lines.taken}: {fault}" if lines else fault, file=sys.stderr)
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
