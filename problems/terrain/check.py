"""Judges an answer to PROBLEM. Called as: check.py INPUT ANSWER FEEDBACK_DIR/ < OUTPUT. Exits 42 if it is right."""

from __future__ import annotations

import math
import sys
from pathlib import Path

PROBLEM = "terrain"

NAME, *SETTINGS = PROBLEM.split(":")
OPTIONS = dict(setting.split("=") for setting in SETTINGS)
CHARGE = OPTIONS.get("charge", "entered")
DIAGONAL = float(OPTIONS.get("diagonal", math.sqrt(2)))
STEPS = {"2": (1, 0), "4": (0, -1), "6": (0, 1), "8": (-1, 0)}
if OPTIONS.get("moves") == "8":
    STEPS.update({"1": (1, -1), "3": (1, 1), "7": (-1, -1), "9": (-1, 1)})


class Wrong(Exception):
    """Why the answer is not right."""


class Case:
    def __init__(self, words: list[str]) -> None:
        rows, cols = int(words[0]), int(words[1])
        self.cols = cols
        self.ends = [int(word) for word in words[2 : -rows * cols]]
        cells = enumerate(words[-rows * cols :])
        self.costs = {divmod(place, cols): float(word) for place, word in cells if word not in ("#", "inf")}
        moves = (self.move_cost(cell, digit) for cell in self.costs for digit in STEPS)
        self.is_whole = all(cost.is_integer() for cost in self.costs.values()) and all(
            cost is None or cost.is_integer() for cost in moves
        )

    def move_cost(self, cell: tuple[int, int], digit: str) -> float | None:
        """None for a move that cannot be made."""
        down, right = STEPS[digit]
        row, col = cell
        entered = self.costs.get((row + down, col + right))
        if entered is None:
            return None
        charged = [entered] if CHARGE == "entered" else [entered, self.costs[cell]]
        if down == 0 or right == 0:
            return sum(charged) / len(charged)
        beside = [self.costs[side] for side in ((row, col + right), (row + down, col)) if side in self.costs]
        if 2 - len(beside) > int(OPTIONS.get("cut", 0)):
            return None
        charged += beside if CHARGE == "square" else []
        return DIAGONAL * (sum(charged) / len(charged))

    def path_cost(self, digits: str) -> float:
        row, col, *goal = self.ends
        total = 0.0
        for number, digit in enumerate(digits, 1):
            cost = self.move_cost((row, col), digit) if digit in STEPS else None
            if cost is None:
                raise Wrong(f"move {number} cannot be made")
            row, col, total = row + STEPS[digit][0], col + STEPS[digit][1], total + cost
        if [row, col] != goal:
            raise Wrong("the path does not end at the goal")
        return total

    def matches(self, given: float, right: float, tolerance: float) -> bool:
        is_exact = right < 0 or (self.is_whole and right < 2**53)
        return abs(given - right) <= (0 if is_exact else tolerance * right)


def number_in(word: str) -> float:
    try:
        return float(word)
    except ValueError:
        raise Wrong("expected a cost") from None


def check_path(case: Case, answer: list[str], output: list[str]) -> None:
    if ["-1"] in (answer, output):
        if answer != output:
            raise Wrong("it is wrong about whether there is a path")
        return
    if len(output) not in (1, 2):
        raise Wrong("expected a cost and a path")
    stated, cost = number_in(output[0]), case.path_cost("".join(output[1:]))
    if not (abs(stated - cost) <= 0.5e-8 or case.matches(stated, cost, 1e-4)):
        raise Wrong("the cost that it states is not that of its path")
    if not case.matches(cost, case.path_cost("".join(answer[1:])), 1e-5):
        raise Wrong("there is a cheaper path")


def check_field(case: Case, answer: list[str], output: list[str]) -> None:
    if len(output) != len(answer):
        raise Wrong(f"expected {len(answer)} costs, but found {len(output)}")
    for place, word in enumerate(output):
        if not case.matches(number_in(word), float(answer[place]), 1e-5):
            raise Wrong(f"the cost at row {place // case.cols}, column {place % case.cols} is {answer[place]}")


def main() -> int:
    case, answer = (Path(name).read_text().split() for name in sys.argv[1:3])
    check = check_field if NAME == "field" else check_path
    try:
        check(Case(case), answer, sys.stdin.buffer.read().decode(errors="replace").split())
    except Wrong as fault:
        (Path(sys.argv[3]) / "judgemessage.txt").write_text(f"{fault}\n")
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
