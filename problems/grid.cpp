#include "gridbench/grid.hpp"

#include <utility>

#include "problems/grid_layout.hpp"
#include "problems/rules.hpp"

namespace gridbench {

Grid::Grid(int rows, int cols, Fill fill) : rows_(rows), cols_(cols), words_per_row_(GridLayout::words_per_row(cols)) {
  check_size(Problem::route, rows, cols);
  const std::size_t used = words_per_row_ * static_cast<std::size_t>(rows);
  words_.reserve(used + GridLayout::kSpareWords);
  words_.assign(used, fill == Fill::free ? ~std::uint64_t{0} : 0);
  words_.resize(used + GridLayout::kSpareWords);
  if (fill == Fill::walls || cols % 64 == 0) return;
  for (int row = 0; row < rows; ++row) words_[word_of({row, cols - 1})] = bit_of({row, cols}) - 1;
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

}  // namespace gridbench
