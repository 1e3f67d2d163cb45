/* Planted: the cells that one case has reached count as reached in the next. */
#include "grid.h"

static int is_reached[SIDE][SIDE];

static void flood(int r, int c) {
  if (grid[r][c] == '#' || is_reached[r][c]) return;
  is_reached[r][c] = 1;
  EACH_NEIGHBOUR(r, c, d, y, x) flood(y, x);
}

int main(void) {
  int cases;
  if (scanf("%d", &cases) != 1) return 1;
  while (cases-- > 0 && scanf("%d %d", &rows, &cols) == 2) {
    read_rows();
    if (!PLANTED) memset(is_reached, 0, sizeof is_reached);
    EACH_CELL(r, c) EACH_NEIGHBOUR(r, c, d, y, x) if (grid[r][c] == 'B' && grid[y][x] == '.') grid[y][x] = '#';
    flood(rows - 1, cols - 1);
    int can = 1;
    EACH_CELL(r, c) can &= grid[r][c] != (is_reached[r][c] ? 'B' : 'G');
    puts(can ? "Yes" : "No");
  }
}
