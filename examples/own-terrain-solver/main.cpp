// gridbench with one more solver for `terrain` and `field`, under any options: a textbook Dijkstra's search.
#include <algorithm>
#include <gridbench/gridbench.hpp>
#include <limits>
#include <memory_resource>
#include <queue>
#include <vector>

using namespace gridbench;

struct Entry {
  double cost;
  Cell cell;
  bool operator<(const Entry& other) const { return cost > other.cost; }  // The least comes out first.
};

Answer search(const Instance& instance, Context& context) {
  constexpr double kNotReached = std::numeric_limits<double>::infinity();
  const Grid& grid = *instance.grid;
  const MoveRules rules = move_rules(instance.problem);
  const bool wants_field = instance.problem == Problem::field;
  const auto place_of = [&](Cell cell) { return cell.row * grid.cols() + cell.col; };

  std::vector<double> costs(grid.cell_count(), kNotReached);
  // Memory from the context is counted against --memory.
  const auto came_from = context.scratch<Cell>(grid.cell_count());
  std::priority_queue<Entry, std::pmr::vector<Entry>> open({}, std::pmr::vector<Entry>(context.heap()));
  const auto offer = [&](Cell from, Cell to, double cost) {
    if (cost >= costs[place_of(to)]) return;
    costs[place_of(to)] = cost;
    came_from[place_of(to)] = from;
    open.push({cost, to});
  };

  for (const Cell source : wants_field ? instance.sources : std::vector{instance.start}) {
    if (grid.is_free(source)) offer(source, source, 0);
  }
  while (!open.empty() && (wants_field || open.top().cell != instance.goal)) {
    const auto [cost, cell] = open.top();
    open.pop();
    if (cost > costs[place_of(cell)]) continue;
    context.count_expanded();  // Lets --timeout stop the search.
    for (int row = cell.row - 1; row <= cell.row + 1; ++row) {
      for (int col = cell.col - 1; col <= cell.col + 1; ++col) {
        const Cell next{row, col};
        if (next != cell && rules.allows(grid, cell, next)) offer(cell, next, cost + rules.cost(grid, cell, next));
      }
    }
  }

  if (wants_field) return Answer::of_field(std::move(costs));
  if (costs[place_of(instance.goal)] == kNotReached) return Answer::no_way();
  std::string digits;
  for (Cell cell = instance.goal; cell != instance.start; cell = came_from[place_of(cell)]) {
    digits += keypad_digit(came_from[place_of(cell)], cell);
  }
  std::ranges::reverse(digits);
  return Answer::of_moves(digits);
}

int main(int argc, char** argv) {
  const Solver solver{"mine", "a textbook Dijkstra", {Problem::terrain, Problem::field}, without_options(search)};
  return gridbench::main(argc, argv, {.solvers = {solver}});
}
