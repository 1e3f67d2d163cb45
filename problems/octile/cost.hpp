// The exact cost of moves in `octile`.
#pragma once

#include <compare>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <string_view>

#include "problems/moves.hpp"

namespace gridbench {

/// straight + diagonal × √2, as counts. √2 is irrational, so two costs are equal only if both counts are.
struct OctileCost {
  std::int32_t straight = 0;
  std::int32_t diagonal = 0;

  static OctileCost of(const Move& move) { return move.is_diagonal() ? OctileCost{0, 1} : OctileCost{1, 0}; }

  /// A letter that is no move counts as a straight one.
  static OctileCost of(std::string_view digits) {
    OctileCost cost;
    for (const char digit : digits) {
      ++(digit == '1' || digit == '3' || digit == '7' || digit == '9' ? cost.diagonal : cost.straight);
    }
    return cost;
  }

  double value() const { return straight + diagonal * std::numbers::sqrt2; }

  friend OctileCost operator+(OctileCost one, OctileCost other) {
    return {one.straight + other.straight, one.diagonal + other.diagonal};
  }
  friend bool operator==(OctileCost, OctileCost) = default;

  /// x × |x| grows with x, so a < b√2 exactly when a|a| < 2b|b|.
  friend std::strong_ordering operator<=>(OctileCost one, OctileCost other) {
    const std::int64_t a = one.straight - other.straight;
    const std::int64_t b = other.diagonal - one.diagonal;
    return a * std::abs(a) <=> 2 * b * std::abs(b);
  }
};

}  // namespace gridbench
