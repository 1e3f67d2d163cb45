// A*. The estimate is the cost with no walls and the grid's least cost everywhere.
#include <cstdlib>

#include "solvers/terrain/parts/expand.hpp"
#include "solvers/terrain/parts/heap.hpp"
#include "solvers/terrain/parts/terrain_solver.hpp"

namespace gridbench::terrain {
namespace {

struct Candidate {
  double estimate;
  double label;
  Cell cell;

  /// Of equal estimates the one that has come farther goes first, or even ground would be searched in full.
  friend bool operator<(const Candidate& one, const Candidate& other) {
    return (int{one.estimate < other.estimate} |
            (int{one.estimate == other.estimate} & int{one.label > other.label})) != 0;
  }
};

template <int Moves>
void head_for_goal(Labels<double>& labels, Context& context) {
  const Expander<double, Moves> expander(labels);
  const Prices<double> prices = labels.prices();
  const Cell goal = *labels.goal();
  Heap<Candidate> heap(context);
  const auto offer = [&](Cell cell, double label) {
    heap.push({label + prices.least_over(std::abs(cell.row - goal.row), std::abs(cell.col - goal.col)), label, cell});
  };
  offer(labels.sources().front(), 0);
  while (!heap.empty() && heap.top().estimate < labels.total_of_goal()) {
    const Candidate next = heap.pop();
    if (next.label != *labels.at(next.cell)) continue;
    context.count_expanded();
    Lowered<double> list[Moves];
    for (const auto& [label, cell] : std::span(list, expander.expand(next.cell, list))) offer(cell, label);
  }
}

Answer search(const Instance& instance, const MoveRules& rules, Context& context) {
  Labels<double> labels(instance, prices_in_doubles(*instance.grid, rules), context);
  (rules.moves == 4 ? head_for_goal<4> : head_for_goal<8>)(labels, context);
  return labels.take_answer();
}

}  // namespace

Solver astar_solver() {
  return terrain_solver<search>("astar", "A*, which expects the least cost all the way", {Problem::terrain});
}

}  // namespace gridbench::terrain
