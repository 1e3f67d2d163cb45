// Asks gridbench's fastest solver for the way round a wall, from the top left to the bottom right.
#include <gridbench/gridbench.hpp>
#include <iostream>

int main() {
  gridbench::Grid grid(3, 4);
  grid.set_wall({1, 0});
  grid.set_wall({1, 1});

  const gridbench::Answer answer = gridbench::solve(gridbench::make_instance(gridbench::Problem::route, grid));
  std::cout << answer.length << ' ' << answer.moves << '\n';
}
