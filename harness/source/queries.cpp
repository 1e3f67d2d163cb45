#include "harness/source/queries.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"
#include "problems/definition.hpp"

namespace gridbench {

void check_takes_queries(Problem problem) {
  if (traits_of(problem).ends != Ends::none) return;
  throw BadInput(fmt::format("{} has no start and no goal, so it takes no queries", name_of(problem)));
}

RandomQueries::RandomQueries(const Generator& generator, std::uint64_t seed)
    : instance_(generator.generate(seed)), area_(*instance_.grid), stream_(Random(~seed).bits()) {
  if (area_.size() == 0) throw BadInput(fmt::format("the grid of seed {} has no free cell for a query", seed));
}

Instance RandomQueries::query(std::int64_t number) const {
  Random random(stream_ ^ Random(number).bits());
  const std::uint64_t cells = area_.size();
  const std::uint64_t start = random.bits() % cells;
  const std::uint64_t goal = cells == 1 ? start : (start + 1 + random.bits() % (cells - 1)) % cells;
  return {instance_.problem, instance_.grid, area_.cell(start), area_.cell(goal)};
}

}  // namespace gridbench
