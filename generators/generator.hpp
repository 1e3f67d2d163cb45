// Makes instances from a family: it draws the grid, then repairs it so that it is solvable.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "generators/common/costs.hpp"
#include "gridbench/family.hpp"
#include "problems/cases/recipe.hpp"

namespace gridbench {

/// To add a family, write its file and add a line to list.inc.
const std::vector<Family>& built_in_families();

/// The family of that name for `problem`. Throws BadInput, which lists the others, if there is none.
const Family& family_named(const std::vector<Family>& families, Problem problem, std::string_view name);

bool draws_for(const Family& family, Problem problem);

/// The options that every family has for `problem`, unless it has its own of those names: the share of instances with
/// no answer and, where they apply, the range of costs and the number of sources.
std::vector<Option> common_family_options(Problem problem);

class Generator {
 public:
  /// Throws BadInput for a size, a density or params that the problem or the family does not allow.
  /// The recipe's seed is not used.
  Generator(const Family& family, Recipe recipe);

  /// Depends on the recipe and `seed` alone. Safe to call from several threads.
  /// Throws BadInput if the family draws a grid of another size than it was asked for.
  /// It draws again while the problem refuses the instance, and throws CannotFinish if that goes on too long.
  Instance generate(std::uint64_t seed) const;
  /// The first that generate() would offer to the problem.
  Instance first_draw(std::uint64_t seed) const;

  /// The recipe of generate(seed). Its params are the options that differ from their defaults, in a fixed order.
  Recipe recipe(std::uint64_t seed) const;

 private:
  Instance draw(Random& random) const;

  Recipe recipe_;
  DrawFunction draw_;
  double unsolvable_share_ = 0;
  std::optional<CostRange> added_costs_;  ///< For a family that draws only walls.
  int sources_ = 0;
  std::uint64_t stream_ = 0;  ///< What the recipe adds to each seed.
};

}  // namespace gridbench
