// For each cell, the corners that it has a plain way to or from. These join a query's ends to a graph of corners.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>

#include "solvers/indexed/parts/corner_map.hpp"

namespace gridbench::indexed {

template <class... Vectors>
std::size_t bytes_of(const Vectors&... vectors) {
  return (std::span(vectors).size_bytes() + ...);
}

/// Some cells of one tile, a bit for each.
using CellSet = std::uint64_t;

/// Square tiles of 1, 4, 16 or 64 cells. Neighbouring cells have much the same lists, so a tile keeps one for all of
/// them, in which each item names the cells that it is for.
class Tiling {
 public:
  static constexpr int kMaxShift = 3;

  /// A tile's side is 2 to the power of `shift`.
  Tiling(const Grid& grid, int shift)
      : shift_(shift), rows_(((grid.rows() - 1) >> shift) + 1), cols_(((grid.cols() - 1) >> shift) + 1) {}

  int side() const { return 1 << shift_; }
  std::size_t count() const { return rows_ * cols_; }
  std::size_t tile_of(Cell cell) const { return (cell.row >> shift_) * cols_ + (cell.col >> shift_); }
  Cell top_left(std::size_t tile) const {
    return {static_cast<int>(tile / cols_) << shift_, static_cast<int>(tile % cols_) << shift_};
  }
  CellSet bit_of(Cell cell) const {
    return CellSet{1} << (((cell.row & (side() - 1)) << shift_) + (cell.col & (side() - 1)));
  }

 private:
  int shift_;
  std::size_t rows_;
  std::size_t cols_;
};

struct Sight {
  Node corner = kNoNode;
  Spot spot;  ///< The corner's.
  CellSet cells = 0;
};

class Sights {
 public:
  /// `look(corner, see)` calls `see(cell)` for each cell in the corner's sight. Throws TooLarge.
  template <class Look>
  Sights(const CornerMap& map, Look look, Context& context)
      : tiling_(map.grid(), Tiling::kMaxShift - (is_crowded(map) ? 1 : 0)),
        first_(tiling_.count() + 1, 0, context.heap()),
        all_(context.heap()) {
    // One look from each corner counts each tile's sights. A second fills each list from its end.
    std::size_t count = 0;
    look_from_each(map, look, context, [&](std::size_t tile, Node /*corner*/, Cell /*cell*/, bool is_new) {
      if (!is_new) return;
      ++first_[tile];
      if (++count > kMaxSights) throw TooLarge();
    });
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    all_.resize(count);
    look_from_each(map, look, context, [&](std::size_t tile, Node corner, Cell cell, bool is_new) {
      if (is_new) all_[--first_[tile]] = {corner, map.corners()[corner], 0};
      all_[first_[tile]].cells |= tiling_.bit_of(cell);
    });
  }

  void renumber(std::span<const Node> new_numbers) {
    for (Sight& sight : all_) sight.corner = new_numbers[sight.corner];
  }

  template <class Visit>
  void for_each(Cell cell, Visit visit) const {
    const std::size_t tile = tiling_.tile_of(cell);
    const CellSet bit = tiling_.bit_of(cell);
    for (const Sight& sight : std::span(all_).subspan(first_[tile], first_[tile + 1] - first_[tile])) {
      if ((sight.cells & bit) != 0) visit(sight);
    }
  }

  std::size_t bytes() const { return bytes_of(first_, all_); }

 private:
  static constexpr std::size_t kMaxSights = 24'000'000;

  /// Among many corners a cell sees few of its tile's, so small tiles are quicker to read and take little more room.
  static bool is_crowded(const CornerMap& map) { return std::ssize(map.corners()) * 16 > map.grid().cell_count(); }

  template <class Look, class Note>
  void look_from_each(const CornerMap& map, Look& look, Context& context, Note note) const {
    std::pmr::vector<Node> last_seen_by(tiling_.count(), kNoNode, context.heap());
    for (Node corner = 0; corner < map.corners().size(); ++corner) {
      std::uint64_t seen = 0;
      look(map.corners()[corner].cell(), [&](Cell cell) {
        const std::size_t tile = tiling_.tile_of(cell);
        note(tile, corner, cell, std::exchange(last_seen_by[tile], corner) != corner);
        ++seen;
      });
      context.count_expanded(seen);
    }
  }

  Tiling tiling_;
  std::pmr::vector<std::uint32_t> first_;  ///< For each tile, and one more.
  std::pmr::vector<Sight> all_;
};

}  // namespace gridbench::indexed
