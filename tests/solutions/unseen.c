// Five grid problems, with four mistakes in each. PROBLEM names one, and the argument, if any, names a mistake.
#include <stdio.h>
#include <string.h>

enum { kSide = 1002, kCells = kSide * kSide, kFar = 1 << 30 };
static const int kDown[4] = {0, 1, 0, -1}, kRight[4] = {1, 0, -1, 0};
static const char* mistake = "";
static int rows, cols, queue[8 * kCells], cost[4 * kCells];
static char grid[kCells];

static int makes(const char* name) { return strcmp(mistake, name) == 0; }
static int least(int one, int other) { return one < other ? one : other; }

static void read_size(void) { scanf("%d %d", &rows, &cols); }
static void read_grid(void) {
  for (int row = 0; row < rows; ++row) scanf("%s", grid + row * cols);
}

// The cell one step on, or -1 outside the grid.
static int step(int cell, int down, int right) {
  const int row = cell / cols + down, col = cell % cols + right;
  return row < 0 || row >= rows || col < 0 || col >= cols ? -1 : row * cols + col;
}

// The fewest walls to jump over between two given cells.
void jumps(void) {
  int start_row, start_col, goal_row, goal_col;
  read_size();
  scanf("%d %d %d %d", &start_row, &start_col, &goal_row, &goal_col);
  read_grid();
  int start = (start_row - 1) * cols + start_col - 1, goal = (goal_row - 1) * cols + goal_col - 1;
  if (makes("ignores_ends")) start = 0, goal = rows * cols - 1;
  const int is_plain_queue = makes("plain_queue");
  int head = 4 * kCells, tail = head;
  memset(cost, -1, sizeof(int) * rows * cols);
  cost[queue[tail++] = start] = 0;
  while (head < tail) {
    const int cell = queue[head++];
    for (int way = 0; way < 4; ++way) {
      const int next = step(cell, kDown[way], kRight[way]);
      if (next < 0 || cost[next] >= 0) continue;
      cost[next] = cost[cell] + (grid[next] == '#');
      queue[grid[next] == '#' || is_plain_queue ? tail++ : --head] = next;
    }
  }
  printf("%d\n", makes("at_most_one") ? cost[goal] > 0 : makes("byte") ? cost[goal] % 256 : cost[goal]);
}

// Fills the room of `cell`, and returns how many cells it put into the queue.
static int fill(int cell, int diagonals, int room_in_queue, int stops_at_edge) {
  int tail = 0;
  grid[queue[tail++] = cell] = '#';
  for (int head = 0; head < tail; ++head) {
    for (int way = 0; way < (diagonals ? 8 : 4); ++way) {
      const int next = way < 4 ? step(queue[head], kDown[way], kRight[way])
                               : step(queue[head], way & 1 ? 1 : -1, way & 2 ? 1 : -1);
      if (next < 0 && stops_at_edge) return tail;
      if (next >= 0 && grid[next] == '.' && tail < room_in_queue) grid[queue[tail++] = next] = '#';
    }
  }
  return tail;
}

// The number of rooms.
void rooms(void) {
  read_size();
  read_grid();
  const int diagonals = makes("diagonals"), room_in_queue = makes("short_queue") ? 100000 : kCells;
  const int last_col = makes("skips_last_column") ? cols - 2 : cols - 1;
  int count = 0;
  for (int cell = 0; cell < rows * cols; ++cell) {
    if (grid[cell] == '.' && cell % cols <= last_col) fill(cell, diagonals, room_in_queue, 0), ++count;
  }
  printf("%d\n", makes("short_count") ? count % 65536 : count);
}

// The area of the largest square with no wall.
void square(void) {
  read_size();
  read_grid();
  const int no_corner = makes("no_corner"), most = makes("byte") ? 255 : kFar, only_inner = makes("only_inner");
  int best = makes("at_least_one");
  for (int cell = 0; cell < rows * cols; ++cell) {
    const int is_inner = step(cell, -1, -1) >= 0;
    const int before =
        is_inner ? least(least(cost[cell - 1], cost[cell - cols]), no_corner ? kFar : cost[cell - cols - 1]) : 0;
    cost[cell] = grid[cell] == '#' ? 0 : (before + 1) % (most + 1);
    if (cost[cell] > best && (is_inner || !only_inner)) best = cost[cell];
  }
  printf("%d\n", best * best);
}

// The fewest turns on a way from A to B, or -1. A state is a cell and a heading.
void turns(void) {
  read_size();
  read_grid();
  const int start = strchr(grid, 'A') - grid, goal = strchr(grid, 'B') - grid;
  const int far = makes("small_infinity") ? 1000 : kFar, wraps = makes("wraps"), by_cell = makes("seen_by_cell");
  int head = 4 * kCells, tail = head, best = far;
  for (int state = 0; state < 4 * rows * cols; ++state) cost[state] = far;
  for (int way = 0; way < (makes("starts_right_or_down") ? 2 : 4); ++way) cost[queue[tail++] = 4 * start + way] = 0;
  while (head < tail) {
    const int state = queue[head++], cell = state / 4;
    if (cell == goal) best = least(best, cost[state]);
    for (int way = 0; way < 4; ++way) {
      const int next = wraps ? cell + kDown[way] * cols + kRight[way] : step(cell, kDown[way], kRight[way]);
      if (next < 0 || next >= rows * cols || grid[next] == '#') continue;
      const int is_turn = way != state % 4, *known = cost + 4 * next;
      const int to_beat = by_cell ? least(least(known[0], known[1]), least(known[2], known[3])) : known[way];
      if (cost[state] + is_turn >= to_beat) continue;
      cost[4 * next + way] = cost[state] + is_turn;
      queue[is_turn ? tail++ : --head] = 4 * next + way;
    }
  }
  printf("%d\n", best == far ? -1 : best);
}

// How many rooms do not touch the edge, and the size of the largest of them.
void lakes(void) {
  read_size();
  read_grid();
  const int stops = makes("stops_at_edge"), skips_right = makes("forgets_right_edge");
  const int most = makes("short_list") ? 10000 : kFar, modulus = makes("short_size") ? 65536 : kFar;
  int count = 0, largest = 0;
  for (int cell = 0; cell < rows * cols; ++cell) {
    if (grid[cell] != '.') continue;
    const int size = fill(cell, 0, kCells, stops);
    int is_lake = count < most;
    for (int place = 0; place < size; ++place) {
      for (int way = skips_right; way < 4; ++way) is_lake &= step(queue[place], kDown[way], kRight[way]) >= 0;
    }
    count += is_lake;
    if (is_lake && size % modulus > largest) largest = size % modulus;
  }
  printf("%d %d\n", count, largest);
}

int main(int count, char** words) {
  if (count > 1) mistake = words[1];
  PROBLEM();
  return 0;
}
