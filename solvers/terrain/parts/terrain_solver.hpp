// What all solvers of `terrain` and `field` share: their description, and the answers that need no search.
#pragma once

#include <utility>
#include <vector>

#include "gridbench/move_rules.hpp"
#include "gridbench/solver.hpp"
#include "problems/terrain/terrain.hpp"

namespace gridbench::terrain {

/// For a path, `Search` is asked only when the start and the goal are two different free cells.
template <Answer (*Search)(const Instance&, const MoveRules&, Context&)>
Solver terrain_solver(const char* name, const char* summary,
                      const std::vector<Problem>& problems = {Problem::terrain, Problem::field}) {
  const auto solve = [](const Instance& instance, Context& context) {
    check_costs(*instance.grid);
    if (instance.problem == Problem::terrain) {
      if (!instance.grid->is_free(instance.start) || !instance.grid->is_free(instance.goal)) return Answer::no_way();
      if (instance.start == instance.goal) return Answer::of_moves({});
    }
    return Search(instance, move_rules(instance.problem), context);
  };
  return {.name = name, .summary = summary, .problems = problems, .prepare = without_options(solve)};
}

}  // namespace gridbench::terrain
