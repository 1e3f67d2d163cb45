/* Planted: a height is kept in a byte. */
#include "grid.h"

static int height[SIDE][SIDE], longest[SIDE][SIDE];

static int longest_from(int r, int c) {
  if (longest[r][c] > 0) return longest[r][c];
  int most = 0;
  EACH_NEIGHBOUR(r, c, d, y, x) if (height[y][x] < height[r][c] && longest_from(y, x) > most) most = longest[y][x];
  return longest[r][c] = most + 1;
}

int main(void) {
  int most = 0;
  if (scanf("%d %d", &rows, &cols) != 2) return 1;
  EACH_CELL(r, c) if (scanf("%d", &height[r][c]) == 1 && PLANTED) height[r][c] %= 256;
  EACH_CELL(r, c) if (longest_from(r, c) > most) most = longest[r][c];
  printf("%d\n", most);
}
