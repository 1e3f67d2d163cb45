/* Planted: it only goes right and down. */
#include "grid.h"

static int risk[SIDE][SIDE];

int main(void) {
  read_rows_to_the_end();
  EACH_CELL(r, c) risk[r][c] = r + c > 0 ? FAR : 0;
  for (int changed = 1; changed;) {
    changed = 0;
    EACH_CELL(r, c) EACH_NEIGHBOUR(r, c, d, y, x) if (!PLANTED || d < 2) changed |= lower(&risk[y][x], risk[r][c] + grid[y][x] - '0');
  }
  printf("%d\n", risk[rows - 1][cols - 1]);
}
