/* Planted: it takes the moves to the left for the columns that it has gone left, so a way round a wall is free. */
#include "grid.h"

static int lefts[SIDE][SIDE];

int main(void) {
  int row, col, left, right, count = 0;
  if (scanf("%d %d %d %d %d %d", &rows, &cols, &row, &col, &left, &right) != 6) return 1;
  read_rows();
  EACH_CELL(r, c) lefts[r][c] = FAR + 1;
  lefts[--row][--col] = 0;
  for (int changed = 1; changed;) {
    changed = 0;
    EACH_CELL(r, c) EACH_NEIGHBOUR(r, c, d, y, x) if (grid[y][x] == '.') changed |= lower(&lefts[y][x], lefts[r][c] + (x < c));
  }
  EACH_CELL(r, c) {
    const int used = PLANTED ? (c < col ? col - c : 0) : lefts[r][c];
    count += lefts[r][c] <= FAR && used <= left && used + c - col <= right;
  }
  printf("%d\n", count);
}
