"""Called as `check.py INPUT ANSWER FEEDBACK_DIR < OUTPUT`. Exits 42 for a safe way out, and 43 for a wrong answer."""

from __future__ import annotations

import sys
from pathlib import Path

MOVES = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}


def fault_of(grid: list[str], expected: str, words: list[str]) -> str | None:
    if words[:1] != [expected] or (expected == "NO" and len(words) > 1):
        return f"the answer is {expected}"
    if expected == "NO":
        return None
    way = "".join(words[2:])
    if len(words) > 3 or words[1:2] != [str(len(way))] or set(way) - set(MOVES):
        return "expected a length, and that many of L, R, U and D"

    cells = {(row, col): symbol for row, line in enumerate(grid) for col, symbol in enumerate(line) if symbol != "#"}
    queue = [cell for cell in cells if cells[cell] == "M"]
    monster_time = dict.fromkeys(queue, 0)
    for row, col in queue:
        for down, right in MOVES.values():
            if (to := (row + down, col + right)) in cells and to not in monster_time:
                monster_time[to] = monster_time[row, col] + 1
                queue.append(to)

    row, col = next(cell for cell in cells if cells[cell] == "A")
    for time, move in enumerate(way, 1):
        row, col = row + MOVES[move][0], col + MOVES[move][1]
        if (row, col) not in cells:
            return f"move {time} hits a wall or leaves the map"
        if monster_time.get((row, col), time + 1) <= time:
            return f"a monster can catch you after move {time}"
    return None if row in (0, len(grid) - 1) or col in (0, len(grid[0]) - 1) else "the way ends inside the map"


given, answer, feedback = map(Path, sys.argv[1:4])
output = sys.stdin.buffer.read().decode(errors="replace")
if fault := fault_of(given.read_text().split()[2:], answer.read_text().split()[0], output.split()):
    (feedback / "judgemessage.txt").write_text(fault)
sys.exit(43 if fault else 42)
