// The one in-memory form of a grid, which every solver gets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace gridbench {

/// A place on a grid, counted from 0 at the top left.
struct Cell {
  int row = 0;
  int col = 0;
  friend bool operator==(const Cell&, const Cell&) = default;
};

/// What holds for all of a grid's values. After Grid::set_value() it may be looser than it could be.
struct ValueBounds {
  double least = 1;
  double greatest = 1;
  bool whole = true;  ///< If so, every value is a whole number.
};

/// A rectangle of free cells and walls, kept as rows of packed bits. It may also have a number for each free cell,
/// such as its cost. Without those, every cell has the value 1.
class Grid {
 public:
  /// The most cells that a grid can have.
  static constexpr std::int64_t kMaxCells = std::int64_t{1} << 28;

  enum class Fill { free, walls };

  /// Throws std::invalid_argument unless both sides are positive and there are at most kMaxCells cells.
  Grid(int rows, int cols, Fill fill = Fill::free);

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  std::int64_t cell_count() const { return std::int64_t{rows_} * cols_; }

  bool contains(Cell cell) const { return cell.row >= 0 && cell.row < rows_ && cell.col >= 0 && cell.col < cols_; }

  /// False for a wall, and for any place outside the grid.
  bool is_free(Cell cell) const { return contains(cell) && (words_[word_of(cell)] & bit_of(cell)) != 0; }

  /// The grid must contain `cell`.
  void set_free(Cell cell) { words_[word_of(cell)] |= bit_of(cell); }
  void set_wall(Cell cell) { words_[word_of(cell)] &= ~bit_of(cell); }

  /// One row for bit-parallel code: bit `col % 64` of word `col / 64` is set where the cell is free.
  /// Bits past the last column are clear.
  std::span<const std::uint64_t> free_bits(int row) const { return {&words_[word_of({row, 0})], words_per_row_}; }

  bool has_values() const { return !values_.empty(); }
  /// The grid must contain `cell`. A wall's value means nothing, but lies within value_bounds().
  double value(Cell cell) const { return has_values() ? values_[place_of(cell)] : 1; }
  /// Row after row. Empty unless has_values().
  std::span<const double> values() const { return values_; }
  const ValueBounds& value_bounds() const { return bounds_; }

  /// A value for each cell, row after row. Infinity makes a wall. If all free cells get 1, the grid keeps no values.
  /// Throws std::invalid_argument for any other count of values, and for one that is not a number.
  void set_values(std::vector<double> values);
  /// Likewise for one cell, which the grid must contain.
  void set_value(Cell cell, double value);

  /// The values of walls do not count.
  friend bool operator==(const Grid& one, const Grid& other);

 private:
  friend struct GridLayout;

  Grid() = default;
  std::size_t word_of(Cell cell) const {
    return static_cast<std::size_t>(cell.row) * words_per_row_ + static_cast<unsigned>(cell.col) / 64;
  }
  std::size_t place_of(Cell cell) const { return static_cast<std::size_t>(cell.row) * cols_ + cell.col; }
  static std::uint64_t bit_of(Cell cell) { return std::uint64_t{1} << (static_cast<unsigned>(cell.col) % 64); }

  int rows_ = 0;
  int cols_ = 0;
  std::size_t words_per_row_ = 0;
  std::vector<std::uint64_t> words_;
  std::vector<double> values_;
  ValueBounds bounds_;
};

}  // namespace gridbench
