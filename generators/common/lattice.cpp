#include "generators/common/lattice.hpp"

#include <algorithm>
#include <utility>

#include "problems/grid_layout.hpp"

namespace gridbench {
namespace {

/// From 0 to `side` - 1 in steps of 2 and 3, in random order.
std::vector<int> node_lines(int side, double thick_share, Random& random) {
  if (side <= 2) return {0};
  const int span = side - 1;
  int long_steps = static_cast<int>(span * thick_share / (2 + thick_share));
  if (long_steps % 2 != span % 2) long_steps += 3 * (long_steps + 1) <= span ? 1 : -1;
  int steps = long_steps + (span - 3 * long_steps) / 2;

  std::vector<int> lines;
  lines.reserve(steps + 1);
  for (lines.push_back(0); steps > 0; --steps) {
    const bool is_long = random.below(steps) < long_steps;
    if (is_long) --long_steps;
    lines.push_back(lines.back() + (is_long ? 3 : 2));
  }
  return lines;
}

}  // namespace

void Lattice::join_at_random(double probability, Random& random) {
  // A copy stays in a register, where a write to a byte could change the original.
  Random tosses = random;
  std::uint8_t* passages = passages_.data();
  for (int rows_left = rows_ - 1, cols = cols_; rows_left >= 0; --rows_left) {
    for (int cols_left = cols - 1; cols_left >= 0; --cols_left) {
      const int right = cols_left > 0 ? int{tosses.chance(probability)} : 0;
      const int down = rows_left > 0 ? int{tosses.chance(probability)} : 0;
      *passages++ |= right * kRight | down * kDown;
    }
  }
  random = tosses;
}

CorridorLayout::CorridorLayout(int rows, int cols, double thick_share, Random& random)
    : rows_(rows),
      cols_(cols),
      node_rows_(node_lines(rows, thick_share, random)),
      node_cols_(node_lines(cols, thick_share, random)) {}

Grid CorridorLayout::carve(const Lattice& lattice) const {
  Grid grid(rows_, cols_, Grid::Fill::walls);
  const std::size_t width = GridLayout::words_per_row(cols_);
  // For each column of nodes, its bit in a row's word, and the bits of a passage to the right as far as that word goes.
  struct Column {
    std::uint64_t node;
    std::uint64_t passage;
  };
  std::vector<Column> columns(node_cols_.size());
  std::vector<int> word_ends(width);  // The first column of nodes after each word.
  for (int col = 0; col < lattice.cols(); ++col) {
    const int gap = node_cols_[std::min(col + 1, lattice.cols() - 1)] - node_cols_[col];
    const std::uint64_t node = std::uint64_t{1} << (node_cols_[col] % 64);
    columns[col] = {node, (node << gap) - node};
    word_ends[node_cols_[col] / 64] = col + 1;
  }
  for (int row = 0; row < lattice.rows(); ++row) {
    std::uint64_t* words = GridLayout::words(grid) + node_rows_[row] * width;
    const int rows_between = row + 1 < lattice.rows() ? node_rows_[row + 1] - node_rows_[row] - 1 : 0;
    int col = 0;
    for (std::size_t word = 0; word < width; ++word) {
      // A passage from the word before may reach in.
      const bool is_entered = col > 0 && lattice.joined_right({row, col - 1});
      std::uint64_t along = is_entered ? columns[col].node - 1 : 0;
      std::uint64_t below = 0;
      for (const int end = word_ends[word]; col < end; ++col) {
        along |= columns[col].node | (columns[col].passage & -std::uint64_t{lattice.joined_right({row, col})});
        below |= columns[col].node & -std::uint64_t{lattice.joined_down({row, col})};
      }
      words[word] = along;
      for (int between = 1; between <= rows_between; ++between) words[between * width + word] = below;
    }
  }
  return grid;
}

Grid CorridorWidth::stretched(Grid thin, int rows, int cols) const {
  if (width_ == 1) return thin;
  const auto thin_line = [&](int line, int thin_lines) {
    return std::min(line / (width_ + 1) * 2 + (line % (width_ + 1) == width_ ? 1 : 0), thin_lines - 1);
  };
  Grid wide(rows, cols);
  const std::size_t width = GridLayout::words_per_row(cols);
  for (int row = 0; row < rows; ++row) {
    const int thin_row = thin_line(row, thin.rows());
    if (row > 0 && thin_row == thin_line(row - 1, thin.rows())) {
      std::ranges::copy(wide.free_bits(row - 1), GridLayout::words(wide) + row * width);
      continue;
    }
    for (int col = 0; col < cols; ++col) {
      if (!thin.is_free({thin_row, thin_line(col, thin.cols())})) wide.set_wall({row, col});
    }
  }
  return wide;
}

}  // namespace gridbench
