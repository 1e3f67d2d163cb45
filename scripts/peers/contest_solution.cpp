// A whole program for `route`, with iostream and a queue.
#include <iostream>

#include "contest_bfs.hpp"

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  for (Maze maze; read_maze(std::cin, maze);) {
    if (const auto path = contest_bfs(maze)) {
      std::cout << path->size() << '\n' << *path << '\n';
    } else {
      std::cout << "-1\n";
    }
  }
}
