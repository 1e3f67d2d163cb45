#include "solvers/terrain/parts/prices.hpp"

#include <cmath>
#include <utility>

namespace gridbench::terrain {
namespace {

/// Rounding then changes a price by less than 4 in a million, so a path that seems the cheapest is within 8 in a
/// million of it.
constexpr double kUnitsOfLeastCost = 0x1p17;
/// A smaller grid is searched cell by cell and lies in the cache, so doubles are as fast, and give every decimal.
constexpr std::int64_t kFewestCellsForUnits = 4096;
/// Below this a float holds every whole number.
constexpr double kFirstRoundedFloat = 0x1p24;

int cells_in_straight_move(const MoveRules& rules) { return rules.charge == MoveRules::Charge::entered ? 1 : 2; }
int cells_in_dearest_move(const MoveRules& rules) {
  return rules.moves == 8 && rules.charge == MoveRules::Charge::square ? 4 : cells_in_straight_move(rules);
}

template <class Label>
Prices<Label> prices_at(double units_per_cost, double units_per_diagonal, const Grid& grid, const MoveRules& rules) {
  using Real = typename Prices<Label>::Real;
  Prices<Label> prices{rules, units_per_cost, static_cast<Real>(units_per_cost / cells_in_straight_move(rules)),
                       static_cast<Real>(units_per_diagonal / cells_in_dearest_move(rules))};
  const auto diagonal_over = [&](Real cost) { return prices.diagonal(cost, cost, [&] { return cost + cost; }); };
  const auto least = static_cast<Real>(grid.value_bounds().least);
  prices.least_straight = prices.straight(least, least);
  prices.least_diagonal = 2 * prices.least_straight;
  if (rules.moves == 8) prices.least_diagonal = std::min(prices.least_diagonal, diagonal_over(least));
  const auto greatest = static_cast<Real>(grid.value_bounds().greatest);
  prices.highest = rules.moves == 8 ? diagonal_over(greatest) : prices.straight(greatest, greatest);
  return prices;
}

/// The last convergent of the continued fraction of `number` whose numerator is below `limit`.
std::pair<double, double> fraction_near(double number, double limit) {
  std::pair<double, double> earlier{1, 0};
  std::pair<double, double> fraction{std::floor(number), 1};
  for (double rest = number; fraction.second * number != fraction.first;) {
    rest = 1 / (rest - std::floor(rest));
    const double times = std::floor(rest);
    const std::pair next{times * fraction.first + earlier.first, times * fraction.second + earlier.second};
    if (!(next.first < limit)) break;
    earlier = std::exchange(fraction, next);
  }
  return fraction;
}

/// Whole costs have whole prices with no rounding, if the length of a diagonal is taken as a fraction.
std::optional<Prices<Units>> prices_of_whole_costs(double diagonal, const Grid& grid, const MoveRules& rules) {
  constexpr double kNumeratorLimit = 8192;
  constexpr double kLargestError = 2e-6;
  const int cells = cells_in_dearest_move(rules);
  const double greatest_sum = grid.value_bounds().greatest * cells;
  const auto [numerator, denominator] =
      fraction_near(diagonal, std::min(kNumeratorLimit, kFirstRoundedFloat / greatest_sum));
  if (numerator * greatest_sum >= kFirstRoundedFloat) return std::nullopt;
  // With larger sums, the diagonal might be a fraction that was not tried, and make all costs of moves whole.
  const bool is_near = 2 * greatest_sum < std::min(kNumeratorLimit, kFirstRoundedFloat / greatest_sum) &&
                       std::abs(denominator * diagonal - numerator) <= kLargestError * numerator;
  if (denominator * diagonal != numerator && !is_near) return std::nullopt;
  return prices_at<Units>(denominator * cells, numerator * cells, grid, rules);
}

}  // namespace

Prices<double> prices_in_doubles(const Grid& grid, const MoveRules& rules) {
  return prices_at<double>(1, rules.moves == 8 ? rules.diagonal : 1, grid, rules);
}

std::optional<Prices<Units>> prices_in_units(const Grid& grid, const MoveRules& rules) {
  if (grid.cell_count() < kFewestCellsForUnits) return std::nullopt;
  const auto [least, greatest, are_whole] = grid.value_bounds();
  const double diagonal = rules.moves == 8 ? rules.diagonal : 1;
  if (are_whole) return prices_of_whole_costs(diagonal, grid, rules);
  // A power of two leaves costs such as 2.5 as they are. Floats must hold it and the costs, and a double any sum.
  const double units = std::ldexp(kUnitsOfLeastCost, -std::ilogb(least));
  const double highest = greatest * diagonal * units;
  if (units < 4 || units > 0x1p100 || highest >= kHighestPrice / 1.001 || highest * grid.cell_count() > 0x1p52) {
    return std::nullopt;
  }
  return prices_at<Units>(units, units * diagonal, grid, rules);
}

}  // namespace gridbench::terrain
