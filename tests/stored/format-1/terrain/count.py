import sys

lines = sys.stdin.read().splitlines()
grid = [line.split() for line in lines[1:-1]]
start = next((row, cells.index("S")) for row, cells in enumerate(grid) if "S" in cells)
rows, cols = (sorted((one, int(other) - 1)) for one, other in zip(start, lines[-1].split()))
print(sum(cells[cols[0] : cols[1] + 1].count("X") for cells in grid[rows[0] : rows[1] + 1]), "walls")
