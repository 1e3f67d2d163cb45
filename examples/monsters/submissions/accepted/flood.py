"""One breadth-first search in which the monsters come first, so they take every cell that they reach as soon as A."""

import sys

MOVES = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}

grid = sys.stdin.read().split()[2:]
cells = {(row, col): symbol for row, line in enumerate(grid) for col, symbol in enumerate(line)}
queue = [cell for symbol in "MA" for cell in cells if cells[cell] == symbol]
came_by = dict.fromkeys(queue, "")
for row, col in queue:
    if cells[row, col] == "A" and (row in (0, len(grid) - 1) or col in (0, len(grid[0]) - 1)):
        way = []
        while move := came_by[row, col]:
            way.append(move)
            row, col = row - MOVES[move][0], col - MOVES[move][1]
        print("YES", len(way), "".join(reversed(way)), sep="\n")
        break
    for move, (down, right) in MOVES.items():
        if cells.get(to := (row + down, col + right)) == ".":
            cells[to] = cells[row, col]
            came_by[to] = move
            queue.append(to)
else:
    print("NO")
