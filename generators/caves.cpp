// Caves from a cellular automaton: scattered walls, then steps in which each cell follows the majority of its 3x3
// block.
//
// Beyond the edge the last row or column repeats, so that small and thin grids do not silt up from outside.
// A step counts in 64 cells at a time, with a word for each binary digit of the counts.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "generators/common/sampling.hpp"
#include "gridbench/family.hpp"
#include "problems/grid_layout.hpp"

namespace gridbench::families {
namespace {

/// A count from 0 to 3 for each of 64 cells.
struct Count {
  std::uint64_t ones;
  std::uint64_t twos;
};

Count sum_of(std::uint64_t first, std::uint64_t second, std::uint64_t third) {
  return {first ^ second ^ third, (first & second) | (third & (first ^ second))};
}

/// How many are free, of each cell of a word and its neighbours in the row. Clear past the last column.
Count free_of_three(const Grid& grid, int row, std::size_t index) {
  const std::span<const std::uint64_t> words = grid.free_bits(std::clamp(row, 0, grid.rows() - 1));
  const std::uint64_t word = words[index];
  const std::uint64_t left = (word << 1) | (index == 0 ? word & 1 : words[index - 1] >> 63);
  if (index + 1 < words.size()) return sum_of(left, word, (word >> 1) | (words[index + 1] << 63));
  const std::uint64_t last_column = std::uint64_t{1} << ((grid.cols() - 1) % 64);
  return sum_of(left & ~(last_column << 1), word, (word >> 1) | (word & last_column));
}

std::uint64_t at_least_five(Count above, Count level, Count below) {
  const Count low = sum_of(above.ones, level.ones, below.ones);
  const Count high = sum_of(above.twos, level.twos, below.twos);
  // The total is low.ones + 2 * (low.twos + high.ones) + 4 * high.twos.
  return (high.twos & (low.ones | low.twos | high.ones)) | (low.ones & low.twos & high.ones);
}

void follow_majority(const Grid& before, Grid& after) {
  const std::size_t width = GridLayout::words_per_row(before.cols());
  std::uint64_t* word = GridLayout::words(after);
  for (int row = 0; row < before.rows(); ++row) {
    for (std::size_t index = 0; index < width; ++index) {
      *word++ = at_least_five(free_of_three(before, row - 1, index), free_of_three(before, row, index),
                              free_of_three(before, row + 1, index));
    }
  }
}

DrawFunction prepare(const Options& options) {
  return [steps = options.integer("steps", 0, 100)](const GridRequest& request, Random& random) {
    Grid grid = scattered_walls(request.rows, request.cols, request.density, random);
    Grid next(request.rows, request.cols);
    for (int step = 0; step < steps; ++step) {
      follow_majority(grid, next);
      std::swap(grid, next);
    }
    return grid;
  };
}

}  // namespace

Family caves_family() {
  return {.name = "caves",
          .summary = "caverns smoothed by a cellular automaton",
          .problems = {Problem::route, Problem::distance, Problem::octile, Problem::terrain, Problem::field},
          .prepare = prepare,
          .options = {{"steps", "4", "how many times the automaton smooths the walls"}},
          .density_meaning = "the chance that a cell is a wall before smoothing",
          .default_density = 0.45};
}

}  // namespace gridbench::families
