"""Judges and times scikit-image, SciPy and a learned planner's stand-in on your own arrays.

Usage: python3 compare.py COSTS.npy, which holds H x W or N x H x W positive costs, with inf for a wall.
"""

import sys

import gridbench as gb
import numpy as np
from scipy import ndimage, sparse
from skimage.graph import MCP_Geometric


def scikit_image(case: gb.Case) -> object:
    search = MCP_Geometric(case.costs, fully_connected=False)
    least, _ = search.find_costs([case.start], [case.goal])
    return search.traceback(case.goal) if np.isfinite(least[case.goal]) and not case.walls[case.start] else None


def scipy(case: gb.Case) -> object:
    cells = np.arange(case.costs.size).reshape(case.costs.shape)
    one, other = np.append(cells[:, :-1], cells[:-1]), np.append(cells[:, 1:], cells[1:])
    graph = sparse.csr_matrix(((case.costs.flat[one] + case.costs.flat[other]) / 2, (one, other)), (cells.size,) * 2)
    least, onward = sparse.csgraph.dijkstra(graph, False, cells[case.goal], return_predecessors=True)
    path = [cells[case.start]]
    while onward[path[-1]] >= 0:
        path.append(onward[path[-1]])
    return np.column_stack(np.unravel_index(path, cells.shape)) if np.isfinite(least[path[0]]) else None


def learned(case: gb.Case) -> object:
    """It plans on blurred costs, as a network that predicts them would. Its paths are valid, but not the cheapest."""
    guessed = ndimage.uniform_filter(np.where(case.walls, 1, case.costs), 5)
    return gb.path(costs=np.where(case.walls, np.inf, guessed), start=case.start, goal=case.goal, charge="mean")


cases = gb.Cases("terrain:charge=mean", costs=np.load(sys.argv[1]))
print(gb.run(cases, [scikit_image, scipy, learned, "auto"], inexact=["learned"]))
