"""Wrong: a region never spreads upwards."""

import sys

words = sys.stdin.read().split()
rows = int(words[0])
cells = {(row, col): digit for row, line in enumerate(words[2:rows + 2], 1) for col, digit in enumerate(line, 1)}
label: dict[tuple[int, int], tuple[int, int]] = {}
for first in cells:
    queue = [] if first in label else [first]
    label.setdefault(first, first)
    for row, col in queue:
        for to in (row, col - 1), (row, col + 1), (row + 1, col):
            if cells.get(to) == cells[first] and to not in label:
                label[to] = first
                queue.append(to)

numbers = map(int, words[rows + 3:])
for r1, c1, r2, c2 in zip(numbers, numbers, numbers, numbers):
    print("neither" if label[r1, c1] != label[r2, c2] else "binary" if cells[r1, c1] == "0" else "decimal")
