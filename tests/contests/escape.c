/* Solves each board of `escape` in a file, up to 5x5, by breadth-first search over sets of inner cells.
   Planted as 1: it reads one board. As 2: the sets that one board has met count as met on the next. */
#include "grid.h"

enum { SETS = 1 << 9 };
static const char* const WORDS[4] = {"east", "north", "south", "west"};
static const int DIRECTIONS[4] = {0, 3, 1, 2};
static int is_met[SETS], before[SETS], command_to[SETS];

static int bit_of(int r, int c) { return r % (rows - 1) == 0 || c % (cols - 1) == 0 ? 0 : 1 << (3 * (r - 1) + c - 1); }

static int after(int set, int d) {
  int moved = 0;
  EACH_CELL(r, c) {
    if (set & bit_of(r, c)) moved |= grid[r + DOWN[d]][c + RIGHT[d]] == '1' ? bit_of(r, c) : bit_of(r + DOWN[d], c + RIGHT[d]);
  }
  return moved;
}

static void print_way(int first, int set) {
  if (set == first) return;
  print_way(first, before[set]);
  puts(WORDS[command_to[set]]);
}

static void solve(void) {
  int queue[SETS] = {0}, last = 1;
  if (PLANTED != 2) memset(is_met, 0, sizeof is_met);
  EACH_CELL(r, c) if (rows > 2 && grid[r][c] == '0') queue[0] |= bit_of(r, c);
  is_met[queue[0]] = 1;
  for (int next = 0; next < last; ++next) {
    if (queue[next] == 0) {
      print_way(queue[0], 0);
      return;
    }
    for (int command = 0; command < 4; ++command) {
      const int set = after(queue[next], DIRECTIONS[command]);
      if (is_met[set]++) continue;
      before[set] = queue[next];
      command_to[set] = command;
      queue[last++] = set;
    }
  }
  puts("impossible");
}

int main(void) {
  for (int board = 0; (PLANTED != 1 || board == 0) && scanf("%d", &rows) == 1; ++board) {
    cols = rows;
    read_rows();
    if (board > 0) puts("");
    solve();
  }
}
