// The plan of a maze: nodes in rows and columns, and which neighbours are joined.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "gridbench/family.hpp"

namespace gridbench {

class Lattice {
 public:
  /// With nothing joined.
  Lattice(int rows, int cols) : rows_(rows), cols_(cols), passages_(rows * cols) {}

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  int node_count() const { return rows_ * cols_; }
  bool contains(Cell node) const { return node.row >= 0 && node.row < rows_ && node.col >= 0 && node.col < cols_; }

  /// Nodes are numbered row by row.
  int index_of(Cell node) const { return node.row * cols_ + node.col; }

  /// The two must be neighbours.
  void join(Cell one, Cell other) { join(index_of(one), index_of(other), one.row != other.row); }
  void join(int one, int other, bool is_vertical) { passages_[std::min(one, other)] |= is_vertical ? kDown : kRight; }
  bool joined_right(Cell node) const { return (passages_[index_of(node)] & kRight) != 0; }
  bool joined_down(Cell node) const { return (passages_[index_of(node)] & kDown) != 0; }

  /// Joins each pair of neighbours with that probability.
  void join_at_random(double probability, Random& random);

 private:
  static constexpr std::uint8_t kRight = 1;
  static constexpr std::uint8_t kDown = 2;

  int rows_;
  int cols_;
  std::vector<std::uint8_t> passages_;
};

/// Where a lattice lies on a grid when its corridors are one cell wide.
///
/// The first and the last node lie in the grid's corners. So an even side needs one wall that is two cells thick,
/// and a side of 2 has room for one line of nodes only.
class CorridorLayout {
 public:
  /// About `thick_share` of the walls between lines of nodes are two cells thick, and the others one.
  CorridorLayout(int rows, int cols, double thick_share, Random& random);

  Lattice empty_lattice() const { return {static_cast<int>(node_rows_.size()), static_cast<int>(node_cols_.size())}; }

  /// Walls, but for the nodes and the passages between them.
  Grid carve(const Lattice& lattice) const;

 private:
  int rows_;
  int cols_;
  std::vector<int> node_rows_;
  std::vector<int> node_cols_;
};

/// Mazes with wide corridors, made by stretching a maze whose corridors are one cell wide.
/// Walls stay one cell thick. The last corridor of a side takes what is left of it: from 1 to `width` + 1 cells.
class CorridorWidth {
 public:
  static Option option() { return {"width", "1", "the width of a corridor, in cells"}; }
  explicit CorridorWidth(const Options& options) : width_(static_cast<int>(options.integer("width", 1, 16384))) {}

  /// The side of the thin maze that is stretched to `side`.
  int thin_side(int side) const { return width_ == 1 ? side : (side + width_) / (width_ + 1) * 2 - 1; }
  Grid stretched(Grid thin, int rows, int cols) const;

 private:
  int width_;
};

}  // namespace gridbench
