"""Makes solved mazes to train on, and unrelated larger ones to test on.

Usage: python3 training_set.py [COUNT]
"""

import sys

import gridbench as gb
import numpy as np

count = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
for file, size, how_many, seed in [("train.npz", 32, count, 1), ("test.npz", 64, max(count // 10, 1), 2)]:
    cases = gb.generate("route", family="braided", size=size, count=how_many, seed=seed, ends="random", min_length=40)
    gb.solve(cases).save(file)

# The files need only NumPy. Here is the usual input and target of a network, for the first maze.
with np.load("train.npz") as data:
    walls, start, goal = data["walls"][0], data["start"][0], data["goal"][0]
    path = data["path"][data["path_offsets"][0] : data["path_offsets"][1]]
features, target = np.zeros((3, *walls.shape), np.float32), np.zeros(walls.shape, np.float32)
features[0] = walls
features[1, start[0], start[1]] = features[2, goal[0], goal[1]] = target[path[:, 0], path[:, 1]] = 1
print(f"{count:,} mazes are in train.npz. The first has features {features.shape}, and a path of {len(path)} cells.")
