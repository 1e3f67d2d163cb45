#include "solvers/octile/parts/patience.hpp"

#include <algorithm>
#include <tuple>

namespace gridbench::octile {
namespace {

/// On random grids of 512 by 512 cells a label took about 85 ns, and the floods 1.5 ns a cell.
constexpr double kCellsPerLabel = 55;
/// The search's work grows with the square of the way covered. Before this share of it, that says little.
constexpr double kLeastShare = 0.15;
/// The forecast is for ground that is rough all over. With fewer corners than this it errs against the jumps, so they
/// get more time, in proportion. Without that, rooms and caves took up to twice as long as with jumps alone.
constexpr double kCornersOfRoughGround = 0.3;
constexpr double kMostBenefit = 8;

double in_moves(Cost cost) { return static_cast<double>(cost) / kStraight; }

}  // namespace

double Patience::time_of_floods(Cost estimate) const {
  const auto [grid, start, goal] = std::tuple(instance_.grid.get(), instance_.start, instance_.goal);
  const double apart = in_moves(octile_distance(start, goal));
  const std::int64_t radius = estimate / kStraight;
  const auto in_reach = std::min(cells_around(*grid, start, radius), cells_around(*grid, goal, radius));

  // The ellipse is the parallelogram of the paths with no detour, and a band round it.
  const double diagonal = std::min(std::abs(start.row - goal.row), std::abs(start.col - goal.col));
  const double detour = in_moves(std::max(likely_ceiling(instance_, ground_), estimate)) - apart;
  const double in_ellipse = diagonal * (chebyshev_distance(start, goal) - diagonal) + (apart + detour) * 2.5 * detour;

  // Where the way winds, a flood stays longer in each tile.
  const double winding = in_moves(estimate) / apart;
  return std::min(static_cast<double>(in_reach), in_ellipse) * winding * winding / kCellsPerLabel;
}

std::int64_t Patience::labels_allowed(const JumpProgress& progress) const {
  if (!can_flood_) return most_labels_;
  const double covered =
      1 - in_moves(progress.least_remaining) / in_moves(octile_distance(instance_.start, instance_.goal));
  const double benefit = kCornersOfRoughGround / std::max(ground_.corner_share(), kCornersOfRoughGround / kMostBenefit);
  const double labels =
      (kFirstLabels + time_of_floods(progress.estimate) * std::max(covered * covered, kLeastShare)) * benefit;
  return static_cast<std::int64_t>(std::min(labels, static_cast<double>(most_labels_)));
}

}  // namespace gridbench::octile
