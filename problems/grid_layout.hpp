// How a Grid lies in memory. This is for the project's own code, and no promise to users.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "gridbench/grid.hpp"

namespace gridbench {

/// Rows follow each other with no gap, `words_per_row` words each, in the form of Grid::free_bits().
struct GridLayout {
  /// Clear words after the last row, so that a vector load may start at any word of the grid.
  static constexpr std::size_t kSpareWords = 16;

  static constexpr std::size_t words_per_row(int cols) { return (static_cast<std::size_t>(cols) + 63) / 64; }

  static const std::uint64_t* words(const Grid& grid) { return grid.words_.data(); }
  /// The caller keeps the bits past the last column clear.
  static std::uint64_t* words(Grid& grid) { return grid.words_.data(); }

  /// Takes over `words`, which holds exactly the rows.
  static Grid adopt(int rows, int cols, std::vector<std::uint64_t> words);
  /// Undoes what Grid::set_value() loosened.
  static void tighten_bounds(Grid& grid);

  /// As Grid::set_values() on a free grid, but in one pass over memory: each row is looked at while it is in the cache.
  static Grid of_values(int rows, int cols, const std::function<void(int row, double* values)>& write_row);
  /// Stores checked values, and makes a wall of each infinite one. `bounds` still includes those.
  static void keep_values(Grid& grid, std::vector<double> values, ValueBounds bounds);
};

}  // namespace gridbench
