// What moves cost in the numbers that a search adds up: whole units in 32 bits where those are fine enough, or doubles.
//
// Sums of whole units are never rounded. So if every move's price is within some share of its cost, so is every path's,
// however long it is.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <type_traits>

#include "gridbench/move_rules.hpp"

namespace gridbench::terrain {

using Units = std::int32_t;
inline constexpr Units kHighestPrice = 1 << 28;

/// `Label` is Units or double. Vector code must do the very same arithmetic.
template <class Label>
struct Prices {
  static constexpr bool kInUnits = std::is_same_v<Label, Units>;
  using Real = std::conditional_t<kInUnits, float, double>;

  MoveRules rules;
  double units_per_cost = 1;
  /// What the sum of the cells that a move is charged for is multiplied by.
  Real straight_factor = 1;
  Real diagonal_factor = 1;
  Label least_straight = 1;
  Label least_diagonal = 1;
  Label highest = 1;

  /// Units go to the nearest, or the even one: the low bits of a double near 2^52 are the number that was added.
  static Label rounded(Real price) {
    if constexpr (kInUnits) return static_cast<Label>(std::bit_cast<std::int64_t>(price + 0x1p52));
    return static_cast<Label>(price);
  }

  Label straight(Real left, Real entered) const {
    return rounded((rules.charge == MoveRules::Charge::entered ? entered : left + entered) * straight_factor);
  }
  /// `beside` gives the sum of the other two cells of the square.
  template <class Beside>
  Label diagonal(Real left, Real entered, const Beside& beside) const {
    Real sum = rules.charge == MoveRules::Charge::entered ? entered : left + entered;
    if (rules.charge == MoveRules::Charge::square) sum += beside();
    // Stored, a double is not fused with the sum that it goes into, which would round it differently.
    const std::conditional_t<kInUnits, Real, volatile Real> price = sum * diagonal_factor;
    return rounded(price);
  }

  /// No way over so many rows and columns costs less.
  double least_over(int rows, int cols) const {
    const double straight_price = least_straight;
    const double diagonal_price = least_diagonal;
    return straight_price * std::abs(rows - cols) + diagonal_price * std::min(rows, cols);
  }
};

Prices<double> prices_in_doubles(const Grid& grid, const MoveRules& rules);
/// Empty if the range of costs is too wide, or the grid too small to gain.
std::optional<Prices<Units>> prices_in_units(const Grid& grid, const MoveRules& rules);

}  // namespace gridbench::terrain
