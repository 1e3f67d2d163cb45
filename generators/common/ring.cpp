#include "generators/common/ring.hpp"

#include <cstddef>
#include <cstdint>

#include "problems/grid_layout.hpp"

namespace gridbench {

Grid with_ring(const Grid& inside, Grid::Fill ring) {
  Grid grid(inside.rows() + 2, inside.cols() + 2, ring);
  const std::size_t width = GridLayout::words_per_row(grid.cols());
  for (int row = 1; row <= inside.rows(); ++row) {
    const auto source = inside.free_bits(row - 1);
    std::uint64_t* const target = GridLayout::words(grid) + row * width;
    std::uint64_t carry = 0;
    for (std::size_t index = 0; index < width; ++index) {
      const std::uint64_t word = index < source.size() ? source[index] : 0;
      target[index] = (word << 1) | carry;
      carry = word >> 63;
    }
    if (ring == Grid::Fill::free) {
      grid.set_free({row, 0});
      grid.set_free({row, grid.cols() - 1});
    }
  }
  return grid;
}

Grid without_ring(const Grid& grid) {
  Grid inside(grid.rows() - 2, grid.cols() - 2);
  const std::size_t width = GridLayout::words_per_row(inside.cols());
  std::uint64_t* target = GridLayout::words(inside);
  for (int row = 1; row <= inside.rows(); ++row) {
    const auto source = grid.free_bits(row);
    for (std::size_t index = 0; index < width; ++index) {
      const std::uint64_t next = index + 1 < source.size() ? source[index + 1] : 0;
      *target++ &= (source[index] >> 1) | (next << 63);
    }
  }
  return inside;
}

}  // namespace gridbench
