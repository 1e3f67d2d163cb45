// The right answers to `terrain` and `field`, and how near to them an answer must be.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "gridbench/move_rules.hpp"

namespace gridbench {

/// Unless the costs of all cells and moves are whole, an answer within this share of the best is right.
inline constexpr double kCostTolerance = 1e-5;

/// These ignore the instance's problem.
Answer verified_cheapest_path(const Instance& instance, const MoveRules& rules);
std::vector<double> verified_field(const Instance& instance, const MoveRules& rules);

/// What keypad digits cost from the start, up to the first that is no move or leaves the grid.
double cost_of_path(const Instance& instance, const MoveRules& rules, std::string_view digits);

/// Tells whether costs on one grid count as equal.
class CostComparison {
 public:
  CostComparison(const Grid& grid, const MoveRules& rules, double tolerance = kCostTolerance)
      : grid_(grid), rules_(rules), tolerance_(tolerance) {}

  bool matches(double given, double right);

 private:
  const Grid& grid_;
  MoveRules rules_;
  double tolerance_;
  std::optional<bool> moves_are_whole_;  ///< Finding out may read the whole grid, so it waits until it matters.
};

/// Whether `stated` is `cost` as a program may print it, with fewer digits.
bool is_printed_cost(double stated, double cost, const Grid& grid, const MoveRules& rules);

}  // namespace gridbench
