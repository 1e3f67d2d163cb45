#include "generators/common/sampling.hpp"

#include <cstdint>
#include <span>

#include "problems/grid_layout.hpp"

namespace gridbench {
namespace {

/// Gives each of `cells` a random 32-bit number, and returns those whose number is below `threshold`.
/// The numbers are drawn from the top digit down, and each digit settles half of them, so a word takes about 8 draws.
std::uint64_t cells_below(std::uint32_t threshold, std::uint64_t cells, Random& random) {
  std::uint64_t below = 0;
  for (; cells != 0 && threshold != 0; threshold <<= 1) {
    const std::uint64_t settled = cells & random.bits();
    if ((threshold >> 31) != 0) below |= settled;
    cells ^= settled;
  }
  return below;
}

}  // namespace

Grid scattered_walls(int rows, int cols, double density, Random& random) {
  if (density >= 1) return {rows, cols, Grid::Fill::walls};
  const auto threshold = static_cast<std::uint32_t>(density * 0x1p32);
  Grid grid(rows, cols);
  for (std::uint64_t& word : std::span(GridLayout::words(grid), GridLayout::words_per_row(cols) * rows)) {
    word ^= cells_below(threshold, word, random);
  }
  return grid;
}

}  // namespace gridbench
