#include "solvers/octile/parts/ground.hpp"

#include <algorithm>
#include <tuple>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/octile/parts/ground.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridbench::octile::HWY_NAMESPACE {

// These are plain loops. They are compiled for each target to get its popcount and its vectors.

Ground count_squares(const Instance& instance) {
  constexpr int kMostGaps = 15;
  constexpr int kMovesPerGap = 8;
  const auto [grid, start, goal] = std::tuple(instance.grid.get(), instance.start, instance.goal);
  const int gaps = std::min(chebyshev_distance(start, goal) / kMovesPerGap + 1, kMostGaps);
  // In 256ths of a cell.
  const std::int64_t row_step = std::int64_t{goal.row - start.row} * 256 / gaps;
  const std::int64_t col_step = std::int64_t{goal.col - start.col} * 256 / gaps;
  Ground ground;
  for (int sample = 0; sample <= gaps; ++sample) {
    // Rows are staggered, lest they all fall on the same line of a regular pattern.
    const int row = std::min<int>(start.row + sample * row_step / 256 + sample % 4, grid->rows() - 2);
    const int word = std::min<int>(start.col + sample * col_step / 256, grid->cols() - 2) / 64;
    const std::uint64_t upper = grid->free_bits(row)[word];
    const std::uint64_t lower = grid->free_bits(row + 1)[word];
    const std::uint64_t both = upper & lower;
    const std::uint64_t one = upper ^ lower;
    ground.squares += std::min(grid->cols() - 64 * word, 64) - 1;
    ground.free_cells += static_cast<int>(hwy::PopCount(upper >> 1));
    ground.with_one_wall += static_cast<int>(hwy::PopCount((both & one >> 1) | (one & both >> 1)));
    ground.has_free_square |= (both & both >> 1) != 0;
  }
  return ground;
}

bool find_free_square(const Instance& instance, std::int64_t margin) {
  const auto [grid, start, goal] = std::tuple(instance.grid.get(), instance.start, instance.goal);
  const auto top = static_cast<int>(std::max<std::int64_t>(std::min(start.row, goal.row) - margin, 0));
  const std::int64_t bottom = std::min<std::int64_t>(std::max(start.row, goal.row) + margin, grid->rows() - 1);
  const std::int64_t first = std::max<std::int64_t>(std::min(start.col, goal.col) - margin, 0) / 64;
  const std::int64_t last = std::min<std::int64_t>(std::max(start.col, goal.col) + margin, grid->cols() - 1) / 64;
  const auto row_words = std::ssize(grid->free_bits(0));
  const std::uint64_t* upper = grid->free_bits(top).data();
  for (int row = top; row < bottom; ++row, upper += row_words) {
    const std::uint64_t* const lower = upper + row_words;
    std::uint64_t squares = upper[last] & lower[last] & (upper[last] & lower[last]) >> 1;
    for (std::int64_t word = first; word < last; ++word) {
      const std::uint64_t both = upper[word] & lower[word];
      squares |= both & (both >> 1 | (upper[word + 1] & lower[word + 1]) << 63);
    }
    if (squares != 0) return true;
  }
  return false;
}

}  // namespace gridbench::octile::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench::octile {

HWY_EXPORT(count_squares);
HWY_EXPORT(find_free_square);

Ground sample_ground(const Instance& instance) {
  if (std::min(instance.grid->rows(), instance.grid->cols()) == 1) return {.squares = 1, .free_cells = 1};
  return HWY_DYNAMIC_DISPATCH(count_squares)(instance);
}

Cost likely_ceiling(const Instance& instance, const Ground& ground) {
  // On random grids of 512 by 512 cells and densities from 0.02 to 0.35, hardly any of 240 paths cost more.
  constexpr Cost kAnyDetour = 16 * kStraight;
  const double walls = 1 - ground.free_share();
  const double detour_share = walls * (1.2 + 7 * walls * walls);
  const auto apart = static_cast<double>(octile_distance(instance.start, instance.goal));
  return static_cast<Cost>(apart * (1 + detour_share)) + kAnyDetour;
}

bool has_free_square(const Instance& instance, std::int64_t margin) {
  return HWY_DYNAMIC_DISPATCH(find_free_square)(instance, margin);
}

}  // namespace gridbench::octile
#endif
