"""Checks that a test is written exactly in the problem's format. Reads it on standard input; exits 42 if it is."""

from __future__ import annotations

import json
import re
import sys
from typing import Any

FORMAT: dict[str, Any] = json.loads("{}")
POSITIVE_NUMBER = r"(?=[0.]*[1-9])[0-9]+(?:[.][0-9]+)?(?:e[-+][0-9]+)?"


def whole_pattern() -> str:
    """The rows are the group `grid`, and each field is the group of its name."""
    pattern = ""
    for part in [*FORMAT["before"], None, *FORMAT["after"]]:
        if part is None:
            pattern += r"(?P<grid>(?:[^\n]+\n)+)"
            continue
        for text, field in part:
            pattern += re.escape(text)
            if field:
                pattern += f"(?P={field})" if f"(?P<{field}>" in pattern else f"(?P<{field}>0|[1-9][0-9]{{0,8}})"
        pattern += r"\n"
    return pattern


def fault_of(text: str) -> str | None:
    match = re.fullmatch(whole_pattern(), text)
    if match is None:
        return "the lines before or after the grid are not as they should be"
    symbols: list[str] = [FORMAT[key] for key in ("free", "wall", "start", "goal") if FORMAT[key]]
    symbols.sort(key=len, reverse=True)
    stated = {name: int(value) for name, value in match.groupdict().items() if name != "grid"}
    lines = match["grid"].split("\n")[:-1]
    sources, lines = lines[: stated.get("sources", 0)], lines[stated.get("sources", 0) :]
    if not lines or not all(re.fullmatch("[0-9]+ [0-9]+", source) for source in sources):
        return "the sources are not as many as stated"
    spellings = [POSITIVE_NUMBER, re.escape(FORMAT["wall"])] if FORMAT["costs"] else [re.escape(s) for s in symbols]
    cell = re.compile(f"({'|'.join(spellings)})(?:{re.escape(FORMAT['separator'])}|$)")
    grid = [cell.findall(line) for line in lines]
    rows, cols = len(grid), len(grid[0])
    if any(FORMAT["separator"].join(row) != line or len(row) != cols for row, line in zip(grid, lines)):
        return "a row has a stray character or another length"

    if any(int(row) >= rows or int(col) >= cols for row, col in map(str.split, sources)):
        return "a source is off the grid"
    if (stated.get("rows", rows), stated.get("cols", cols)) != (rows, cols) or (FORMAT["square"] and rows != cols):
        return "the grid is not of the stated size"
    if not FORMAT["min_size"] <= min(rows, cols) <= max(rows, cols) <= FORMAT["max_size"]:
        return "the size is out of range"
    for end in ("start", "goal"):
        if FORMAT[end] and sum(row.count(FORMAT[end]) for row in grid) != 1:
            return f"there must be one {end}"
        for axis, count in (("row", rows), ("col", cols)):
            if not 0 <= stated.get(f"{end}_{axis}", FORMAT["origin"]) - FORMAT["origin"] < count:
                return f"the {end} is off the grid"
    ring = {*grid[0], *grid[-1], *(row[0] for row in grid), *(row[-1] for row in grid)}
    return "the border must be all walls" if FORMAT["border"] and ring != {FORMAT["wall"]} else None


if __name__ == "__main__":
    fault = fault_of(sys.stdin.buffer.read().decode(errors="replace"))
    if fault is not None:
        print(fault, file=sys.stderr)
    sys.exit(42 if fault is None else 43)
