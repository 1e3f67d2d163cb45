// A grid cut into blocks, by taking equal rows together and equal columns too. A block is all free or all wall.
//
// With a cell for each block, a maze whose corridors lie in line has them one cell wide, however wide and uneven they
// and its walls were.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "gridbench/solver.hpp"

namespace gridbench::maze {

/// Indices in kMazeMoves.
enum : int { kDown, kLeft, kRight, kUp };
constexpr int opposite_of(int move) { return kUp - move; }

/// How the rows, or the columns, are taken together.
struct Cuts {
  /// The first line of each part, and then the number of lines.
  std::span<const int> firsts;

  int count() const { return static_cast<int>(firsts.size()) - 1; }
  int part_of(int line) const { return static_cast<int>(std::ranges::upper_bound(firsts, line) - firsts.begin()) - 1; }
  int size_of(int part) const { return firsts[part + 1] - firsts[part]; }
  int nearest_in(int part, int line) const { return std::min(std::max(line, firsts[part]), firsts[part + 1] - 1); }
  /// The line by which a way comes into `part`. `forward` has all bits set for down or right, and none for up or left.
  int way_into(std::ptrdiff_t part, std::ptrdiff_t forward) const {
    return static_cast<int>(firsts[part + 1 + forward] - 1 - forward);
  }
};

/// A block is named by a Cell that counts blocks.
struct Blocks {
  Cuts rows;
  Cuts cols;

  Cell block_of(Cell cell) const { return {rows.part_of(cell.row), cols.part_of(cell.col)}; }
  /// The distance between its opposite corners.
  int span_of(Cell block) const { return rows.size_of(block.row) + cols.size_of(block.col) - 2; }
};

/// `rows` takes the grid's equal rows together. Empty if more than `most_squares` squares of 2 by 2 blocks are free.
std::optional<Blocks> find_blocks(const Grid& grid, Cuts rows, std::int64_t most_squares, Context& context);

/// A way from block to block, which is turned into the smallest of the shortest paths through those blocks.
///
/// It consists of straight legs, vertical and horizontal by turns. A path that ends each leg as soon as it is in the
/// leg's last block is a shortest one, since it makes no move that it could put off.
class WayThroughBlocks {
 public:
  static std::size_t bytes_for(std::size_t most_turns) { return (most_turns + kSpareLegs) * sizeof(Leg); }

  WayThroughBlocks(const Blocks& blocks, Cell start, std::size_t most_turns, Context& context);

  /// The last block so far, and the cell where that path comes into it.
  Cell block() const { return in_order(last_->part, last_[-1].part); }
  Cell cell() const { return in_order(last_->line, last_[-1].line); }

  /// Goes on for `length` blocks, by the move with that index in kMazeMoves.
  void add(int move, int length) {
    const bool is_horizontal = move == kLeft || move == kRight;
    const int part = is_horizontal == ends_horizontally() ? last_->part : last_[-1].part;
    last_ += static_cast<int>(is_horizontal != ends_horizontally());
    const int forward = move % 2 - 1;
    last_->part = part - ((length ^ forward) - forward);
    last_->line = (is_horizontal ? blocks_.cols : blocks_.rows).way_into(last_->part, forward);
  }

  /// Ends the way at `goal`, which lies in the last block. The path has `length` moves.
  std::string moves_to(Cell goal, int length);

 private:
  static constexpr int kSpareLegs = 7;  ///< Two before the first, that one, and four after the last.

  /// Where it ends, in the direction that it has.
  struct Leg {
    int part;
    int line;
  };

  bool ends_horizontally() const { return (last_ - legs_) % 2 != 0; }
  Cell in_order(int last, int before) const { return ends_horizontally() ? Cell{before, last} : Cell{last, before}; }

  Blocks blocks_;
  Cell start_;
  Leg* legs_;  ///< It begins with two of no length.
  Leg* last_;
};

}  // namespace gridbench::maze
