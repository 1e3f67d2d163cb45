"""A contest solution of `escape`: IDA* on the farthest distance. Its argument names a fault to plant."""

import sys
from itertools import count

fault = sys.argv[1] if len(sys.argv) > 1 else ""
STEPS = {"east": (0, 1), "north": (-1, 0), "south": (1, 0), "west": (0, -1)}
ORDER = ["north", "east", "south", "west"] if fault == "tie-order" else list(STEPS)

side, *board = sys.stdin.read().split()
last = int(side) - 1
free = {(row, col) for row, line in enumerate(board) for col, cell in enumerate(line) if cell == "0"}
queue = [cell for cell in free if {0, last} & set(cell)]
distance = dict.fromkeys(queue, 0)
for row, col in queue:
    for down, right in STEPS.values():
        to = (row + down, col + right)
        if to in free and to not in distance:
            distance[to] = distance[row, col] + 1
            queue.append(to)


def moved(cell, command):
    to = (cell[0] + STEPS[command][0], cell[1] + STEPS[command][1])
    return to if to in free else cell


def after(positions, command):
    return frozenset(to for to in (moved(cell, command) for cell in positions) if distance[to])


def search(positions, left, failed):
    if not positions:
        return []
    if max(map(distance.get, positions)) > left or failed.get(positions, -1) >= left:
        return None
    for command in ORDER:
        rest = search(after(positions, command), left - 1, failed)
        if rest is not None:
            return [command] + rest
    failed[positions] = left
    return None


def greedy(positions):
    while positions:
        nearest = min(sorted(positions), key=distance.get)
        command = min(ORDER, key=lambda command: distance[moved(nearest, command)])
        positions = after(positions, command)
        yield command


everyone = frozenset(cell for cell in free if distance[cell])
failures = {}
words = (search(everyone, length, failures) for length in count())
for command in greedy(everyone) if fault == "greedy" else next(word for word in words if word is not None):
    print(command)
