"""Exits 42 for any shortest answers to `escape`. Called as: check.py INPUT ANSWER FEEDBACK_DIR/ < OUTPUT."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path

STEPS = {"east": (0, 1), "north": (-1, 0), "south": (1, 0), "west": (0, -1)}


def commands_taken(board: list[str], words: Iterator[str]) -> int | str:
    """Takes words until everyone is out, and returns how many; or else the first word, such as `impossible`."""
    inner = range(1, len(board) - 1)
    inside = {(row, col) for row in inner for col in inner if board[row][col] == "0"}
    count = 0
    while inside:
        word = next(words, "")
        if word not in STEPS:
            return word if count == 0 else "unfinished"
        down, right = STEPS[word]
        moved = {
            (row + down, col + right) if board[row + down][col + right] == "0" else (row, col) for row, col in inside
        }
        inside = {(row, col) for row, col in moved if row in inner and col in inner}
        count += 1
    return count


def fault_of(case: Iterator[str], answer: Iterator[str], output: Iterator[str]) -> str | None:
    for number, side in enumerate(case, 1):
        board = [next(case) for _ in range(int(side))]
        if commands_taken(board, output) != commands_taken(board, answer):
            return f"the answer to board {number} is not a shortest one"
    return None if next(output, None) is None else "there are words after the last answer"


def main() -> int:
    case, answer = (iter(Path(name).read_text().split()) for name in sys.argv[1:3])
    fault = fault_of(case, answer, iter(sys.stdin.buffer.read().decode(errors="replace").split()))
    if fault is None:
        return 42
    (Path(sys.argv[3]) / "judgemessage.txt").write_text(fault + "\n")
    return 43


if __name__ == "__main__":
    sys.exit(main())
