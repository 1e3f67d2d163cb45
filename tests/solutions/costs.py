"""Dijkstra's search for `terrain` and `field` with 4 moves: costs.py PROBLEM [persistent] [BUG]."""

import heapq
import math
import sys

PROBLEM = sys.argv[1]
MOVES = {"2": (1, 0), "4": (0, -1), "6": (0, 1), "8": (-1, 0)}


def read_grid(rows):
    lines = [input().split() for _ in range(rows)]
    costs = {(row, col): float(word) for row, line in enumerate(lines) for col, word in enumerate(line) if word != "#"}
    return {cell: min(cost, 5) for cell, cost in costs.items()} if "capped" in sys.argv else costs


def search(costs, sources):
    best = {}
    heap = [(0.0, source, "") for source in sources if source in costs]
    while heap:
        cost, cell, moves = heapq.heappop(heap)
        if cell in best:
            continue
        best[cell] = cost, moves
        for digit, (down, right) in MOVES.items():
            near = cell[0] + down, cell[1] + right
            if near in costs and near not in best:
                heapq.heappush(heap, (cost + costs[near], near, moves + digit if PROBLEM == "terrain" else ""))
    return best


def answer(rows, cols, costs, numbers):
    cells = list(zip(numbers[::2], numbers[1::2]))
    if PROBLEM == "terrain":
        cost, moves = search(costs, cells[:1]).get(cells[1], (math.inf, ""))
        print(-1 if cost == math.inf else f"{cost!r}\n{moves}", flush=True)
        return
    best = search(costs, cells[:1] if "one-source" in sys.argv else cells)
    for row in range(rows):
        print(*(best.get((row, col), (-1,))[0] for col in range(cols)), flush=True)


if "persistent" in sys.argv:
    rows, cols = map(int, input().split()[1:])
    costs = read_grid(rows)
    print("ready", flush=True)
    for line in iter(sys.stdin.readline, ""):
        answer(rows, cols, costs, [int(word) for word in line.split()[1 if PROBLEM == "terrain" else 2 :]])
else:
    rows, cols, *numbers = map(int, input().split())
    if PROBLEM == "field":
        numbers = [int(word) for _ in range(numbers[0]) for word in input().split()]
    answer(rows, cols, read_grid(rows), numbers)
