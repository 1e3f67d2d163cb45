// A copy of a grid's bits that may be changed, and the passes over it that prepare a search along corridors.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "gridbench/solver.hpp"
#include "solvers/maze/parts/blocks.hpp"

namespace gridbench::maze {

/// Lines of bits, set for free cells. Each is a whole number of vectors and ends in a wall, and walls lie around them.
class BitPlane {
 public:
  static constexpr int kPassesAtOnce = 4;

  static std::size_t bytes_for(int lines, int length) {
    return (static_cast<std::size_t>(lines) + 2 * kBorderLines) * stride_for(length) * sizeof(std::uint64_t);
  }

  /// A line for each row.
  BitPlane(const Grid& grid, Context& context);
  /// A line for each column of blocks, with a bit for each block. Equal columns are dropped while they are lines, since
  /// not every CPU gathers bits quickly.
  static BitPlane columns_of(const Grid& grid, const Blocks& blocks, Context& context);
  /// What that takes.
  static std::size_t bytes_for(const Grid& grid, const Blocks& blocks) {
    return bytes_for(blocks.rows.count(), grid.cols()) + bytes_for(grid.cols(), blocks.rows.count());
  }

  int lines() const { return lines_; }
  int length() const { return length_; }
  std::ptrdiff_t stride() const { return stride_; }
  std::uint64_t* line(std::ptrdiff_t index) const { return words_ + index * stride_; }

  /// At least 57 bits of a line and of those before and after it. `first` may be a little before its start.
  std::array<std::uint64_t, 3> three_lines_from(std::ptrdiff_t index, std::ptrdiff_t first) const {
    const std::ptrdiff_t line_bytes = stride_ * 8;
    const std::byte* middle = reinterpret_cast<const std::byte*>(words_) + (first >> 3) + index * line_bytes;
    const auto bits_at = [&](const std::byte* bytes) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, bytes, sizeof bits);
      return bits >> (first & 7);
    };
    return {bits_at(middle - line_bytes), bits_at(middle), bits_at(middle + line_bytes)};
  }
  /// Also for a cell just outside the grid.
  bool is_free(Cell cell) const { return (line(cell.row)[cell.col >> 6] >> (cell.col & 63) & 1) != 0; }

  struct Census {
    std::int64_t junctions;  ///< Free cells with three or four free neighbours.
    std::int64_t turns;      ///< Free cells with a free neighbour in their row and one in their column.
  };
  Census census() const;

  /// Turns dead ends into walls, but for the two cells, for as long as a pass finds many.
  void fill_dead_ends(const std::array<Cell, 2>& kept, Context& context);

  BitPlane transposed(Context& context) const;

 private:
  static constexpr int kBorderLines = 2;
  static std::ptrdiff_t stride_for(int length) { return (length / 512 + 1) * 8; }

  /// All walls.
  BitPlane(int lines, int length, Context& context);

  int lines_;
  int length_;
  std::ptrdiff_t stride_;
  std::uint64_t* words_;
};

}  // namespace gridbench::maze
