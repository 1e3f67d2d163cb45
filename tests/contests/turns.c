/* Planted: it only ever turns left. */
#include "grid.h"

static int score[SIDE][SIDE][4];

int main(void) {
  read_rows_to_the_end();
  EACH_CELL(r, c) for (int d = 0; d < 4; ++d) score[r][c][d] = FAR;
  score[rows - 2][1][0] = 0;
  for (int changed = 1; changed;) {
    changed = 0;
    EACH_CELL(r, c) EACH_NEIGHBOUR(r, c, d, y, x) {
      if (grid[y][x] != '#') changed |= lower(&score[y][x][d], score[r][c][d] + 1);
      changed |= lower(&score[r][c][(d + 3) % 4], score[r][c][d] + 1000);
      if (!PLANTED) changed |= lower(&score[r][c][(d + 1) % 4], score[r][c][d] + 1000);
    }
  }
  int least = FAR;
  for (int d = 0; d < 4; ++d) lower(&least, score[1][cols - 2][d]);
  printf("%d\n", least);
}
