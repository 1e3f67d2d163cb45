// The instances that a solver must handle, and how any grid becomes one of them.
#pragma once

#include <optional>
#include <vector>

#include "gridbench/problem.hpp"
#include "gridbench/settings.hpp"
#include "harness/source/recipes.hpp"
#include "problems/custom/dressing.hpp"
#include "problems/traits.hpp"

namespace gridbench {

/// An instance that may yet break the problem's promises. Ends and sources matter only where a case places them.
struct Sketch {
  Grid grid;
  Cell start = {};
  Cell goal = {};
  std::vector<Cell> sources = {};  ///< Without any, the start is the one source.
  Parameters parameters = {};
  std::vector<Instance> later_cases = {};
};

inline Sketch sketch_of(const Instance& instance) {
  return {*instance.grid, instance.start, instance.goal, instance.sources, instance.parameters, instance.later_cases};
}

struct Domain {
  Problem problem{};
  int largest_side = 1;
  bool keep_guarantees = true;
  bool solvable_only = false;
  /// How many cases one instance holds. More than one only for a solver that takes whole files.
  CountRange cases = {};

  /// The least that any side can be.
  int smallest_side() const;
  /// Rows and columns may have different limits. This is the nearest size within them.
  Size nearest(Size size) const;
  Size smallest() const { return nearest({1, 1}); }
  Size largest() const { return nearest({largest_side, largest_side}); }

  /// The sketch as an instance, changed as little as the guarantees need.
  Instance instance_of(Sketch sketch) const;
  /// The same for bare walls and ends, which get all else that the problem's cases have.
  Instance dressed_instance_of(Sketch bare, Random& random, Extent extent = Extent::any) const;
  /// This can cost a search, or a run of the problem's validator.
  bool contains(const Instance& instance) const;

 private:
  Instance bare_instance_of(Sketch sketch) const;
};

/// Whether each of its cases has a size that the domain allows.
bool is_within_sizes(const Instance& instance, const Domain& domain);

/// Without `largest_side`, the contest's. Throws BadInput if the problem does not allow that side.
Domain domain_of(Problem problem, std::optional<int> largest_side, bool keep_guarantees, bool solvable_only);

/// Domain::cases for these solvers. A built-in problem's files come whole only to a program under --solutions.
CountRange cases_for(Problem problem, const SolverChoice& solvers);

}  // namespace gridbench
