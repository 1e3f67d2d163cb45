#include "problems/guarantees.hpp"

#include "problems/verifier.hpp"

namespace gridbench {

int judge_smallest_side(Problem problem) { return problem == Problem::distance ? 4 : 1; }

int judge_largest_side(Problem problem) {
  return problem == Problem::route ? 500 : problem == Problem::distance ? 10 : 8;
}

void impose_guarantees(Problem problem, Grid& grid) {
  if (problem == Problem::escape) {
    for (const Cell cell : walled_in_cells(grid)) grid.set_wall(cell);
    return;
  }
  const int margin = problem == Problem::distance ? 1 : 0;
  for (int along = 0, last = grid.rows() - 1; margin == 1 && along <= last; ++along) {
    for (const Cell cell : {Cell{0, along}, Cell{last, along}, Cell{along, 0}, Cell{along, last}}) grid.set_wall(cell);
  }
  grid.set_free({margin, margin});
  grid.set_free({grid.rows() - 1 - margin, grid.cols() - 1 - margin});
}

}  // namespace gridbench
