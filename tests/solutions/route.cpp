// A contest solution of `route`. Its argument names a fault to plant.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  const std::string fault = argc > 1 ? argv[1] : "";
  const std::string order = fault == "tie-order" ? "RDLU" : "DLRU";
  const std::size_t queue_capacity = fault == "small-queue" ? 100 * 100 : 500 * 500;
  for (int rows = 0, cols = 0; std::cin >> rows >> cols;) {
    if (fault == "swapped") std::swap(rows, cols);
    std::vector<char> cells(static_cast<std::size_t>(rows) * cols);
    for (char& cell : cells) std::cin >> cell;

    std::vector<int> parent(cells.size(), -1);
    std::vector<char> move_into(cells.size());
    std::vector<int> queue(queue_capacity);
    std::size_t head = 0;
    std::size_t tail = 1;
    parent[0] = 0;
    while (head < tail) {
      const int at = fault == "depth-first" ? queue[--tail] : queue[head++];
      for (const char move : order) {
        const int row = at / cols + (move == 'D') - (move == 'U');
        const int col = at % cols + (move == 'R') - (move == 'L');
        const int next = row * cols + col;
        if (row < 0 || row >= rows || col < 0 || col >= cols || cells[next] == '1' || parent[next] >= 0) continue;
        parent[next] = at;
        move_into[next] = move;
        queue.at(tail++) = next;
      }
    }

    if (parent.back() < 0 && fault != "no-minus-one") {
      std::cout << "-1\n";
      continue;
    }
    std::string path;
    for (int at = rows * cols - 1; at > 0; at = parent[at]) path += parent[at] < 0 ? "" : std::string(1, move_into[at]);
    std::reverse(path.begin(), path.end());
    std::cout << path.size() << '\n' << path << '\n';
  }
}
