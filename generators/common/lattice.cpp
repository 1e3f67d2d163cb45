#include "generators/common/lattice.hpp"

#include <algorithm>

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
  for (int row = 0; row < rows_; ++row) {
    for (int col = 0; col < cols_; ++col) {
      if (col + 1 < cols_ && random.chance(probability)) join({row, col}, {row, col + 1});
      if (row + 1 < rows_ && random.chance(probability)) join({row, col}, {row + 1, col});
    }
  }
}

CorridorLayout::CorridorLayout(int rows, int cols, double thick_share, Random& random)
    : rows_(rows),
      cols_(cols),
      node_rows_(node_lines(rows, thick_share, random)),
      node_cols_(node_lines(cols, thick_share, random)) {}

Grid CorridorLayout::carve(const Lattice& lattice) const {
  Grid grid(rows_, cols_, Grid::Fill::walls);
  for (int row = 0; row < lattice.rows(); ++row) {
    for (int col = 0; col < lattice.cols(); ++col) {
      const Cell node{node_rows_[row], node_cols_[col]};
      grid.set_free(node);
      if (lattice.joined_right({row, col})) {
        for (int at = node.col + 1; at < node_cols_[col + 1]; ++at) grid.set_free({node.row, at});
      }
      if (lattice.joined_down({row, col})) {
        for (int at = node.row + 1; at < node_rows_[row + 1]; ++at) grid.set_free({at, node.col});
      }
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
  for (int row = 0; row < rows; ++row) {
    const int thin_row = thin_line(row, thin.rows());
    for (int col = 0; col < cols; ++col) {
      if (!thin.is_free({thin_row, thin_line(col, thin.cols())})) wide.set_wall({row, col});
    }
  }
  return wide;
}

}  // namespace gridbench
