// Dijkstra's search with a binary heap. A cell whose label falls is put in again, and its old entry is skipped.
#include "solvers/terrain/parts/expand.hpp"
#include "solvers/terrain/parts/heap.hpp"
#include "solvers/terrain/parts/terrain_solver.hpp"

namespace gridbench::terrain {
namespace {

template <int Moves>
void spread(Labels<double>& labels, Context& context) {
  const Expander<double, Moves> expander(labels);
  Heap<Waiting> heap(context);
  for (const Cell source : labels.sources()) {
    if (labels.grid().is_free(source)) heap.push({0, source});
  }
  while (!heap.empty() && heap.top().total < labels.total_of_goal()) {
    const auto [total, cell] = heap.pop();
    if (total != *labels.at(cell)) continue;
    context.count_expanded();
    Lowered<double> list[Moves];
    for (const auto& [label, next] : std::span(list, expander.expand(cell, list))) heap.push({label, next});
  }
}

Answer search(const Instance& instance, const MoveRules& rules, Context& context) {
  Labels<double> labels(instance, prices_in_doubles(*instance.grid, rules), context);
  (rules.moves == 4 ? spread<4> : spread<8>)(labels, context);
  return labels.take_answer();
}

}  // namespace

Solver dijkstra_solver() { return terrain_solver<search>("dijkstra", "Dijkstra's search, with a binary heap"); }

}  // namespace gridbench::terrain
