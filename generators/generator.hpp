// Makes instances from a family: it draws the grid, then repairs it so that it is solvable.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "generators/common/costs.hpp"
#include "gridbench/family.hpp"
#include "problems/cases/recipe.hpp"

namespace gridbench {

/// To add a family, write its file and add a line to list.inc.
const std::vector<Family>& built_in_families();

/// What stands for the generator that a user's problem names.
const Family& users_generator();

/// The family of that name for `problem`. Throws BadInput, which lists the others, if there is none.
const Family& family_named(const std::vector<Family>& families, Problem problem, std::string_view name);

bool draws_for(const Family& family, Problem problem);

/// The options that every family has for `problem`, unless it has its own of those names: the share of instances with
/// no answer and, where they apply, the range of costs, the number of sources, the ends and bounds on the length.
std::vector<Option> common_family_options(Problem problem);

/// The seed of the instance at `index` among those that `seed` stands for. The first is `seed` itself. The others are
/// under 10^15, which a spreadsheet keeps, and differ from each other; another `seed` gives unrelated ones.
std::uint64_t seed_at(std::uint64_t seed, std::int64_t index);

class Generator {
 public:
  using Solve = std::function<Answer(const Instance&)>;

  /// Throws BadInput for a size, a density or params that the problem or the family does not allow.
  /// The recipe's seed is not used. Bounds on the length need `exact_solver_of`.
  Generator(const Family& family, Recipe recipe, Solve (*exact_solver_of)(Problem) = nullptr);

  /// Depends on the recipe and `seed` alone. Safe to call from several threads.
  /// Throws BadInput if the family draws a grid of another size than it was asked for.
  /// It draws again while the problem refuses the instance or its length is out of bounds, and throws CannotFinish if
  /// that goes on too long.
  Instance generate(std::uint64_t seed) const;
  /// The first that generate() would offer to the problem.
  Instance first_draw(std::uint64_t seed) const;

  /// The recipe of generate(seed). Its params are the options that differ from their defaults, in a fixed order.
  Recipe recipe(std::uint64_t seed) const;

  bool bounds_length() const { return solve_ != nullptr; }

 private:
  void prepare_bounds(Solve (*exact_solver_of)(Problem));
  Instance draw(std::uint64_t seed, Random& random, bool unsolvable) const;
  Instance draw_usable(std::uint64_t seed, Random& random, std::optional<bool>& unsolvable) const;

  Recipe recipe_;
  DrawFunction draw_;
  bool joins_corners_;
  double unsolvable_share_ = 0;
  std::optional<CostRange> added_costs_;  ///< For a family that draws only walls.
  int sources_ = 0;
  int size_for_users_generator_ = 0;  ///< 0 for any other family.
  bool has_random_ends_ = false;
  std::int64_t min_length_ = 0;
  std::int64_t max_length_ = Grid::kMaxCells;
  Solve solve_;               ///< Only with bounds.
  std::uint64_t stream_ = 0;  ///< What the recipe adds to each seed.
};

}  // namespace gridbench
