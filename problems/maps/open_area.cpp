#include "problems/maps/open_area.hpp"

#include <algorithm>
#include <bit>
#include <optional>

namespace gridbench {
namespace {

std::int64_t free_cells_in_row(const Grid& grid, int row) {
  std::int64_t cells = 0;
  for (const std::uint64_t word : grid.free_bits(row)) cells += std::popcount(word);
  return cells;
}

std::optional<Cell> first_of_largest_part(Grid unseen) {
  std::optional<Cell> first;
  std::int64_t largest = 0;
  std::int64_t cells_left = free_cells_of(unseen);
  for (int row = 0; row < unseen.rows() && cells_left > largest; ++row) {
    for (int col = 0; col < unseen.cols(); ++col) {
      if (!unseen.is_free({row, col})) continue;
      std::int64_t cells = 0;
      flood(unseen, {row, col}, Neighbours::four, [&](Cell) { ++cells; });
      cells_left -= cells;
      if (cells > largest) first = Cell{row, col};
      largest = std::max(largest, cells);
    }
  }
  return first;
}

}  // namespace

std::int64_t free_cells_of(const Grid& grid) {
  std::int64_t cells = 0;
  for (int row = 0; row < grid.rows(); ++row) cells += free_cells_in_row(grid, row);
  return cells;
}

OpenArea::OpenArea(const Grid& grid) : members_(grid.rows(), grid.cols(), Grid::Fill::walls), cells_above_{0} {
  if (const auto first = first_of_largest_part(grid)) {
    Grid unseen = grid;
    flood(unseen, *first, Neighbours::four, [&](Cell cell) { members_.set_free(cell); });
  }
  for (int row = 0; row < grid.rows(); ++row) cells_above_.push_back(size() + free_cells_in_row(members_, row));
}

Cell OpenArea::cell(std::int64_t number) const {
  const int row = static_cast<int>(std::ranges::upper_bound(cells_above_, number) - cells_above_.begin()) - 1;
  number -= cells_above_[row];
  for (int col = 0;; col += 64) {
    std::uint64_t word = members_.free_bits(row)[col / 64];
    if (number >= std::popcount(word)) {
      number -= std::popcount(word);
      continue;
    }
    for (; number > 0; --number) word &= word - 1;
    return {row, col + std::countr_zero(word)};
  }
}

}  // namespace gridbench
