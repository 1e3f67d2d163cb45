#include "harness/stress/domain.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/errors.hpp"
#include "problems/cases/case_file.hpp"
#include "problems/custom/contents.hpp"
#include "problems/definition.hpp"
#include "problems/grid_layout.hpp"

namespace gridbench {

int Domain::smallest_side() const {
  const Traits& traits = traits_of(problem);
  return (keep_guarantees ? traits.contest_sides : traits.sides).smallest;
}

Size Domain::nearest(Size size) const {
  const auto within = [&](int side, SideRange range) {
    return std::clamp(std::clamp(side, smallest_side(), largest_side), range.smallest, range.largest);
  };
  return {within(size.rows, traits_of(problem).rows), within(size.cols, traits_of(problem).cols)};
}

Instance Domain::bare_instance_of(Sketch sketch) const {
  const Traits& traits = traits_of(problem);
  std::vector<Cell> sources;
  if (traits.ends == Ends::sources) {
    for (const Cell source : sketch.sources) {
      if (std::ranges::count(sources, source) == 0) sources.push_back(source);
    }
    if (sources.empty()) sources = {sketch.start};
  }
  const auto [usual_start, usual_goal] = usual_ends(problem, sketch.grid);
  if (traits.ends != Ends::anywhere || traits.start_at) sketch.start = usual_start;
  if (traits.ends != Ends::anywhere || traits.goal_at) sketch.goal = usual_goal;
  for (Cell* end : {&sketch.start, &sketch.goal}) {
    const int ring = traits.ring;
    *end = {std::clamp(end->row, ring, sketch.grid.rows() - 1 - ring),
            std::clamp(end->col, ring, sketch.grid.cols() - 1 - ring)};
  }
  if (keep_guarantees) impose_guarantees(problem, sketch.grid, sketch.start, sketch.goal, sources);
  // A solver may choose its method by the bounds, so they must be those that the case has when it is read back.
  GridLayout::tighten_bounds(sketch.grid);
  return {problem,
          std::make_shared<const Grid>(std::move(sketch.grid)),
          sketch.start,
          sketch.goal,
          std::move(sources),
          std::move(sketch.parameters),
          std::move(sketch.later_cases)};
}

Instance Domain::instance_of(Sketch sketch) const { return settled(bare_instance_of(std::move(sketch))); }

Instance Domain::dressed_instance_of(Sketch bare, Random& random, Extent extent) const {
  return dressed(bare_instance_of(std::move(bare)), random, extent);
}

bool Domain::contains(const Instance& instance) const {
  const Rules& rules = rules_of(problem);
  return (!solvable_only || rules.is_solvable(instance)) && !rules.refusal(instance);
}

bool is_within_sizes(const Instance& instance, const Domain& domain) {
  return std::ranges::all_of(cases_of(instance), [&](const Instance& each) {
    const Size size = domain.nearest({each.grid->rows(), each.grid->cols()});
    return size.rows == each.grid->rows() && size.cols == each.grid->cols();
  });
}

Domain domain_of(Problem problem, std::optional<int> largest_side, bool keep_guarantees, bool solvable_only) {
  const Domain domain{problem, largest_side.value_or(traits_of(problem).contest_sides.largest), keep_guarantees,
                      solvable_only};
  const Traits& traits = traits_of(problem);
  const auto largest_of = [&](SideRange side) {
    return domain.largest_side > traits.sides.largest ? domain.largest_side
                                                      : std::min(domain.largest_side, side.largest);
  };
  check_size(problem, largest_of(traits.rows), largest_of(traits.cols));
  if (domain.largest_side < domain.smallest_side()) {
    throw BadInput("--max-size must be at least " + std::to_string(domain.smallest_side()));
  }
  return domain;
}

CountRange cases_for(Problem problem, const SolverChoice& solvers) {
  const Grouping grouping = grouping_for(solvers);
  const bool are_whole =
      grouping == Grouping::whole_file || (grouping == Grouping::by_format && problem == Problem::own);
  return are_whole ? traits_of(problem).cases_in_file : CountRange{};
}

}  // namespace gridbench
