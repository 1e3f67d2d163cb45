// gridbench with one more solver and one more family. It has all the commands: try `own-solver stress distance`.
#include <algorithm>
#include <gridbench/gridbench.hpp>

using namespace gridbench;

Answer flood(const Instance& instance, Context& context) {
  const Grid& grid = *instance.grid;
  const auto steps = context.scratch<int>(grid.cell_count());  // Counted against --memory.
  const auto queue = context.scratch<Cell>(grid.cell_count());
  std::ranges::fill(steps, -1);
  std::size_t tail = 0;
  const auto steps_to = [&](Cell cell) -> int& { return steps[cell.row * grid.cols() + cell.col]; };
  const auto reach = [&](Cell cell, int count) {
    if (!grid.is_free(cell) || steps_to(cell) >= 0) return;
    steps_to(cell) = count;
    queue[tail++] = cell;
  };
  reach(instance.start, 0);
  for (std::size_t head = 0; head < tail; ++head) {
    context.count_expanded();  // Lets --timeout stop the search.
    const Cell cell = queue[head];
    if (cell == instance.goal) return Answer::of_length(steps_to(cell));
    for (const Cell move : {Cell{1, 0}, {0, -1}, {0, 1}, {-1, 0}}) {
      reach({cell.row + move.row, cell.col + move.col}, steps_to(cell) + 1);
    }
  }
  return Answer::no_way();
}

Grid fences(const GridRequest& request, Random& random) {
  Grid grid(request.rows, request.cols);
  for (int row = 1; row < request.rows; row += 2) {
    for (int col = 0; col < request.cols; ++col) {
      if (random.chance(request.density)) grid.set_wall({row, col});
    }
  }
  return grid;
}

int main(int argc, char** argv) {
  const Solver solver{"flood", "a plain flood from the start", {Problem::distance}, without_options(flood)};
  Family family{"fences", "every other row is a fence with gaps", {Problem::distance}, without_options(fences)};
  family.density_meaning = "the share of a fence that stands";
  family.default_density = 0.9;
  return gridbench::main(argc, argv, {.solvers = {solver}, .families = {family}});
}
