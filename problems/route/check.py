"""Exits 42 for any shortest way of `route`. Called as: check.py INPUT ANSWER FEEDBACK_DIR/ < OUTPUT."""

from __future__ import annotations

import sys
from pathlib import Path

STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}


def fault_of(case: list[str], answer: list[str], output: list[str]) -> str | None:
    if output[:1] != answer[:1] or [len(word) for word in output] != [len(word) for word in answer]:
        return f"expected the length {answer[0]}" + (", and a path of that length" if answer[1:] else " alone")
    if not answer[1:]:
        return None
    rows, cols, grid = int(case[0]), int(case[1]), case[2:]
    row = col = 0
    for number, letter in enumerate(output[1], 1):
        if letter not in STEPS:
            return f"move {number} is not a move"
        row, col = row + STEPS[letter][0], col + STEPS[letter][1]
        if not (0 <= row < rows and 0 <= col < cols) or grid[row][col] == "1":
            return f"move {number} leaves the grid or enters a wall"
    return None if (row, col) == (rows - 1, cols - 1) else "the path does not end at the goal"


def main() -> int:
    case, answer = (Path(name).read_text().split() for name in sys.argv[1:3])
    fault = fault_of(case, answer, sys.stdin.buffer.read().decode(errors="replace").split())
    if fault is None:
        return 42
    (Path(sys.argv[3]) / "judgemessage.txt").write_text(fault + "\n")
    return 43


if __name__ == "__main__":
    sys.exit(main())
