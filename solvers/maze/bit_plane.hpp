// A copy of a grid's bits that may be changed, and the passes over it that prepare a search along corridors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "gridbench/solver.hpp"

namespace gridbench::maze {

/// Lines of bits, set for free cells. Each is a whole number of vectors and ends in a wall, and walls lie around them.
class BitPlane {
 public:
  static std::size_t bytes_for(int lines, int length) {
    return (static_cast<std::size_t>(lines) + 2 * kBorderLines) * stride_for(length) * sizeof(std::uint64_t);
  }

  /// A line for each row.
  BitPlane(const Grid& grid, Context& context);

  int lines() const { return lines_; }
  int length() const { return length_; }
  std::ptrdiff_t stride() const { return stride_; }
  std::uint64_t* line(std::ptrdiff_t index) const { return words_ + index * stride_; }

  /// At least 57 bits of a line. `first` may be a little before its start.
  std::uint64_t bits_from(std::ptrdiff_t index, std::ptrdiff_t first) const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const std::byte*>(line(index)) + (first >> 3), sizeof bits);
    return bits >> (first & 7);
  }
  bool is_free(Cell cell) const { return (bits_from(cell.row, cell.col) & 1) != 0; }

  struct Census {
    std::int64_t loops;      ///< Independent ones, less the number of separate regions.
    std::int64_t junctions;  ///< Free cells with three or four free neighbours.
  };
  Census census() const;

  /// Turns dead ends into walls, but for the two cells, for as long as a pass finds many.
  void fill_dead_ends(Cell kept, Cell also_kept, Context& context);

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
