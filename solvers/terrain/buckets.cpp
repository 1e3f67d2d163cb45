// Dijkstra's search with buckets, on 32-bit labels where the costs allow. The idea is in parts/bucket_search.hpp.
#include "solvers/terrain/parts/bucket_search.hpp"
#include "solvers/terrain/parts/terrain_solver.hpp"

namespace gridbench::terrain {
namespace {

template <class Label>
Answer search_at(const Prices<Label>& prices, const Instance& instance, Context& context) {
  Labels<Label> labels(instance, prices, context);
  BucketSearch<Label>(labels, context).run();
  return labels.take_answer();
}

Answer search(const Instance& instance, const MoveRules& rules, Context& context) {
  if (const auto prices = prices_in_units(*instance.grid, rules)) return search_at(*prices, instance, context);
  return search_at(prices_in_doubles(*instance.grid, rules), instance, context);
}

}  // namespace

Solver buckets_solver() { return terrain_solver<search>("buckets", "Dijkstra's search, with a ring of buckets"); }

}  // namespace gridbench::terrain
