#include "gridbench/grid.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <span>
#include <utility>

#include "base/errors.hpp"
#include "problems/definition.hpp"
#include "problems/grid_layout.hpp"
#include "problems/vector_passes.hpp"

namespace gridbench {
namespace {

constexpr double kWallValue = std::numeric_limits<double>::infinity();

void check_value(double value, Cell cell) {
  if (value > -kWallValue) return;
  throw BadInput(fmt::format("the value at row {}, column {} is {}, which is not a number", cell.row, cell.col, value));
}

bool has_no_fraction(double value) { return value == std::floor(value); }

/// Of whole rows, from `first_row` on.
ValueBounds checked_bounds(std::span<const double> values, int first_row, int cols) {
  const std::optional<ValueBounds> bounds = bounds_of(values);
  for (int place = 0; !bounds; ++place) check_value(values[place], {first_row + place / cols, place % cols});
  return *bounds;
}

ValueBounds joined(const ValueBounds& one, const ValueBounds& other) {
  return {std::min(one.least, other.least), std::max(one.greatest, other.greatest), one.whole && other.whole};
}

/// Visits each word of the grid's bits, with the values of its cells and their count.
void for_each_word(Grid& grid, double* values, const auto& visit) {
  std::uint64_t* word = GridLayout::words(grid);
  for (int row = 0; row < grid.rows(); ++row, values += grid.cols()) {
    for (int col = 0; col < grid.cols(); col += 64) visit(*word++, values + col, std::min(grid.cols() - col, 64));
  }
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
  for_each_word(*this, values.data(), [](std::uint64_t word, double* cells, int count) {
    for (std::uint64_t walls = ~word << (64 - count) >> (64 - count); walls != 0; walls &= walls - 1) {
      double& value = cells[std::countr_zero(walls)];
      value = value > -kWallValue ? kWallValue : value;
    }
  });
  const ValueBounds bounds = checked_bounds(values, 0, cols_);
  GridLayout::keep_values(*this, std::move(values), bounds);
}

void Grid::set_value(Cell cell, double value) {
  check_value(value, cell);
  if (value == kWallValue) return set_wall(cell);
  if (!has_values()) values_.assign(static_cast<std::size_t>(cell_count()), 1);
  values_[place_of(cell)] = value;
  bounds_ = joined(bounds_, {value, value, has_no_fraction(value)});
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

Grid GridLayout::of_values(int rows, int cols, const std::function<void(int, double*)>& write_row) {
  Grid grid(rows, cols);
  std::vector<double> values;
  values.reserve(grid.cell_count());
  std::vector<double> line(cols);
  ValueBounds bounds{kWallValue, -kWallValue};
  for (int row = 0; row < rows; ++row) {
    write_row(row, line.data());
    bounds = joined(bounds, checked_bounds(line, row, cols));
    values.insert(values.end(), line.begin(), line.end());
  }
  keep_values(grid, std::move(values), bounds);
  return grid;
}

void GridLayout::keep_values(Grid& grid, std::vector<double> values, ValueBounds bounds) {
  if (bounds.greatest == kWallValue) {
    for_each_word(grid, values.data(), [least = bounds.least](std::uint64_t& word, double* cells, int count) {
      std::uint64_t walls = 0;
      for (int place = count - 1; place >= 0; --place) walls = 2 * walls + std::uint64_t{cells[place] >= kWallValue};
      word &= ~walls;
      for (; walls != 0; walls &= walls - 1) cells[std::countr_zero(walls)] = least;
    });
    bounds = *bounds_of(values);
  }
  const bool is_plain = bounds.least == kWallValue || (bounds.least == 1 && bounds.greatest == 1);
  grid.values_ = is_plain ? std::vector<double>() : std::move(values);
  grid.bounds_ = is_plain ? ValueBounds{} : bounds;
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
