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

/// A rectangle of free cells and walls, kept as rows of packed bits.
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

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  friend struct GridLayout;

  Grid() = default;
  std::size_t word_of(Cell cell) const {
    return static_cast<std::size_t>(cell.row) * words_per_row_ + static_cast<unsigned>(cell.col) / 64;
  }
  static std::uint64_t bit_of(Cell cell) { return std::uint64_t{1} << (static_cast<unsigned>(cell.col) % 64); }

  int rows_ = 0;
  int cols_ = 0;
  std::size_t words_per_row_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace gridbench
