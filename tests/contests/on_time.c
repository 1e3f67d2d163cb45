/* Planted: it may come early, by any even number of moves. */
#include "grid.h"

static int arrives(int r, int c, int left) {
  if (grid[r][c] == 'D') return PLANTED ? left % 2 == 0 : left == 0;
  if (grid[r][c] == 'X' || left == 0) return 0;
  int found = 0;
  grid[r][c] = 'X';
  EACH_NEIGHBOUR(r, c, d, y, x) found = found || arrives(y, x, left - 1);
  grid[r][c] = '.';
  return found;
}

int main(void) {
  for (int t; scanf("%d %d %d", &rows, &cols, &t) == 3 && rows > 0;) {
    read_rows();
    EACH_CELL(r, c) if (grid[r][c] == 'S') puts(arrives(r, c, t) ? "YES" : "NO");
  }
}
