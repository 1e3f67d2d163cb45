#include "gridbench/grid.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/errors.hpp"
#include "problems/definition.hpp"
#include "problems/grid_layout.hpp"

namespace gridbench {
namespace {

constexpr double kWallValue = std::numeric_limits<double>::infinity();

void check_value(double value, Cell cell) {
  if (value > -kWallValue) return;
  throw BadInput(fmt::format("the value at row {}, column {} is {}, which is not a number", cell.row, cell.col, value));
}

void widen(ValueBounds& bounds, double value) {
  // From here on every double is whole. Below, a cast tells without a call into the maths library.
  constexpr double kAllWhole = 0x1p52;
  bounds.least = std::min(bounds.least, value);
  bounds.greatest = std::max(bounds.greatest, value);
  bounds.whole &= std::abs(value) >= kAllWhole || value == static_cast<double>(static_cast<std::int64_t>(value));
}

}  // namespace

Grid::Grid(int rows, int cols, Fill fill) : rows_(rows), cols_(cols), words_per_row_(GridLayout::words_per_row(cols)) {
  check_size(Problem::route, rows, cols);
  const std::size_t used = words_per_row_ * static_cast<std::size_t>(rows);
  words_.reserve(used + GridLayout::kSpareWords);
  words_.assign(used, fill == Fill::free ? ~std::uint64_t{0} : 0);
  words_.resize(used + GridLayout::kSpareWords);
  if (fill == Fill::walls || cols % 64 == 0) return;
  for (int row = 0; row < rows; ++row) words_[word_of({row, cols - 1})] = bit_of({row, cols}) - 1;
}

void Grid::set_values(std::vector<double> values) {
  if (std::ssize(values) != cell_count()) {
    throw BadInput(fmt::format("a {}x{} grid needs {} values, not {}", rows_, cols_, cell_count(), values.size()));
  }
  const auto bad = std::ranges::find_if(values, [](double value) { return !(value > -kWallValue); });
  if (const auto place = static_cast<int>(bad - values.begin()); bad != values.end()) {
    check_value(*bad, {place / cols_, place % cols_});
  }

  ValueBounds bounds{kWallValue, -kWallValue, true};
  for (Cell cell; cell.row < rows_; ++cell.row) {
    for (cell.col = 0; cell.col < cols_; ++cell.col) {
      double& value = values[place_of(cell)];
      if (value != kWallValue && is_free(cell)) {
        widen(bounds, value);
      } else {
        set_wall(cell);
        value = kWallValue;
      }
    }
  }
  const bool is_plain = bounds.least >= 1 && bounds.greatest <= 1;
  std::ranges::replace(values, kWallValue, bounds.least);
  values_ = is_plain ? std::vector<double>() : std::move(values);
  bounds_ = is_plain ? ValueBounds{} : bounds;
}

void Grid::set_value(Cell cell, double value) {
  check_value(value, cell);
  if (value == kWallValue) return set_wall(cell);
  if (!has_values()) values_.assign(static_cast<std::size_t>(cell_count()), 1);
  values_[place_of(cell)] = value;
  widen(bounds_, value);
}

bool operator==(const Grid& one, const Grid& other) {
  if (one.rows_ != other.rows_ || one.cols_ != other.cols_ || one.words_ != other.words_) return false;
  for (Cell cell; (one.has_values() || other.has_values()) && cell.row < one.rows_; ++cell.row) {
    for (cell.col = 0; cell.col < one.cols_; ++cell.col) {
      if (one.is_free(cell) && one.value(cell) != other.value(cell)) return false;
    }
  }
  return true;
}

Grid GridLayout::adopt(int rows, int cols, std::vector<std::uint64_t> words) {
  Grid grid;
  grid.rows_ = rows;
  grid.cols_ = cols;
  grid.words_per_row_ = words_per_row(cols);
  grid.words_ = std::move(words);
  grid.words_.resize(grid.words_.size() + kSpareWords);
  return grid;
}

void GridLayout::tighten_bounds(Grid& grid) {
  if (grid.has_values()) grid.set_values(std::move(grid.values_));
}

std::uint64_t hash_of(const Grid& grid) {
  const std::size_t words = GridLayout::words_per_row(grid.cols()) * static_cast<std::size_t>(grid.rows());
  std::uint64_t hash = XXH3_64bits_withSeed(GridLayout::words(grid), words * sizeof(std::uint64_t), grid.cols());
  if (!grid.has_values()) return hash;
  // Equal grids hash alike: a wall counts as 1, and a row of ones adds nothing.
  std::vector<double> line(grid.cols());
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) line[col] = grid.is_free({row, col}) ? grid.value({row, col}) + 0.0 : 1;
    if (std::ranges::count(line, 1) == grid.cols()) continue;
    hash = XXH3_64bits_withSeed(line.data(), line.size() * sizeof(double), hash + row);
  }
  return hash;
}

}  // namespace gridbench
