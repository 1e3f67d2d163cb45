/* What the solutions here share. Each is right, unless PLANTED is defined as 1 before it is included. */
#include <stdio.h>
#include <string.h>

#ifndef PLANTED
#define PLANTED 0
#endif

enum { SIDE = 64, FAR = 1000000000 };
static const int DOWN[4] = {0, 1, 0, -1}, RIGHT[4] = {1, 0, -1, 0};
static int rows, cols;
static char grid[SIDE][SIDE];

#define EACH_CELL(r, c) \
  for (int r = 0; r < rows; ++r) \
    for (int c = 0; c < cols; ++c)
#define EACH_NEIGHBOUR(r, c, d, y, x) \
  for (int d = 0, y, x; d < 4; ++d) \
    if (y = r + DOWN[d], x = c + RIGHT[d], y >= 0 && y < rows && x >= 0 && x < cols)

static inline void read_rows(void) {
  for (int r = 0; r < rows && scanf("%63s", grid[r]) == 1; ++r) continue;
}

static inline void read_rows_to_the_end(void) {
  while (scanf("%63s", grid[rows]) == 1) ++rows;
  cols = (int)strlen(grid[0]);
}

/* Whether that lowered it. */
static inline int lower(int* known, int offered) { return offered < *known ? *known = offered, 1 : 0; }
