"""Called as `nested.py SEED SIZE`. Prints rings within rings, a few of which have a gap."""

import random
import sys

seed, size = map(int, sys.argv[1:3])
random.seed(seed)
grid = [[min(row, col, size - 1 - row, size - 1 - col) % 2 for col in range(size)] for row in range(size)]
for _ in range(size // 4):
    grid[random.randrange(size)][random.randrange(size)] ^= 1
print(size, size)
for line in grid:
    print(*line, sep="")
print(size)
for _ in range(size):
    print(*(random.randint(1, size) for _ in range(4)))
