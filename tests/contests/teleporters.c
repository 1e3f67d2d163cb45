/* Planted: once one letter has been used, no other can be. */
#include "grid.h"

static int moves[SIDE][SIDE], queue[SIDE * SIDE], last, is_used[128];

static void reach(int r, int c, int count) {
  if (grid[r][c] != '#' && lower(&moves[r][c], count)) queue[last++] = r * SIDE + c;
}

int main(void) {
  if (scanf("%d %d", &rows, &cols) != 2) return 1;
  read_rows();
  EACH_CELL(r, c) moves[r][c] = FAR;
  EACH_CELL(r, c) if (grid[r][c] == 'S') reach(r, c, 0);
  for (int next = 0; next < last; ++next) {
    const int r = queue[next] / SIDE, c = queue[next] % SIDE, symbol = grid[r][c];
    if (symbol == 'G') return printf("%d\n", moves[r][c]) < 0;
    EACH_NEIGHBOUR(r, c, d, y, x) reach(y, x, moves[r][c] + 1);
    if (symbol < 'a' || is_used[PLANTED ? 0 : symbol]++) continue;
    EACH_CELL(y, x) if (grid[y][x] == symbol) reach(y, x, moves[r][c] + 1);
  }
  puts("-1");
}
