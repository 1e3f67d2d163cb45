#include "harness/stress/domain.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/errors.hpp"
#include "problems/definition.hpp"

namespace gridbench {

int Domain::smallest_side() const {
  const Traits& traits = traits_of(problem);
  return (keep_guarantees ? traits.contest_sides : traits.sides).smallest;
}

Instance Domain::instance_of(Sketch sketch) const {
  const Traits& traits = traits_of(problem);
  if (traits.ends != Ends::anywhere) std::tie(sketch.start, sketch.goal) = usual_ends(problem, sketch.grid);
  for (Cell* end : {&sketch.start, &sketch.goal}) {
    const int ring = traits.ring;
    *end = {std::clamp(end->row, ring, sketch.grid.rows() - 1 - ring),
            std::clamp(end->col, ring, sketch.grid.cols() - 1 - ring)};
  }
  if (keep_guarantees) impose_guarantees(problem, sketch.grid, sketch.start, sketch.goal);
  return {problem, std::make_shared<const Grid>(std::move(sketch.grid)), sketch.start, sketch.goal};
}

bool Domain::contains(const Instance& instance) const {
  const Rules& rules = rules_of(problem);
  return (!solvable_only || rules.is_solvable(instance)) && !rules.refusal(instance);
}

Domain domain_of(Problem problem, std::optional<int> largest_side, bool keep_guarantees, bool solvable_only) {
  const Domain domain{problem, largest_side.value_or(traits_of(problem).contest_sides.largest), keep_guarantees,
                      solvable_only};
  check_size(problem, domain.largest_side, domain.largest_side);
  if (domain.largest_side < domain.smallest_side()) {
    throw BadInput("--max-size must be at least " + std::to_string(domain.smallest_side()));
  }
  return domain;
}

}  // namespace gridbench
