// What `terrain` and `field` have in common.
#pragma once

#include <optional>
#include <string>

#include "base/errors.hpp"
#include "gridbench/move_rules.hpp"
#include "problems/definition.hpp"

namespace gridbench {

/// Between these, no sum of costs on the largest grid overflows, and no part of one loses digits.
inline constexpr double kLeastCost = 1e-100;
inline constexpr double kGreatestCost = 1e100;

/// What is wrong, with the cell's place, unless every cost is within those limits.
std::optional<std::string> cost_refusal(const Grid& grid);
/// Throws that as BadInput.
inline void check_costs(const Grid& grid) {
  if (const auto refusal = cost_refusal(grid)) throw BadInput(*refusal);
}

/// The base, beside Rules, of both problems' rules.
struct CostedMoves {
  /// `name` is the problem's, with its options.
  CostedMoves(const MoveRules& rules, const std::string& name);

  MoveRules allowed;
  std::string checker_script;
};

}  // namespace gridbench
