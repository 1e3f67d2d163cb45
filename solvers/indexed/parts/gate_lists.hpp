// For each cell, its gates: the hubs at which its shortest paths first meet one. This is transit node routing
// (Bast and others).
//
// A gate that is reached as cheaply through another is left out, which leaves a handful. Invariant: if the climbs from
// two cells meet on a shortest path at a hub, then its cost is that from a gate of one to a gate of the other. They can
// meet at a lesser corner only where the cells' surroundings overlap.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "solvers/indexed/parts/hub_table.hpp"

namespace gridbench::indexed {

/// One of `count` places for a sample. No pattern of the grid lines up with them.
inline std::size_t scattered_place(std::size_t turn, std::size_t count) {
  std::uint64_t mixed = (turn + 1) * 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 31) * 0xbf58476d1ce4e5b9;
  return (mixed >> 32) % count;
}

/// A rectangle of cells, at first empty.
struct Box {
  Spot low{Spot::kMaxSide, Spot::kMaxSide};
  Spot high{0, 0};

  void add(const Box& other) {
    low = {std::min(low.row, other.low.row), std::min(low.col, other.low.col)};
    high = {std::max(high.row, other.high.row), std::max(high.col, other.high.col)};
  }
  bool overlaps(const Box& other) const {
    return low.row <= other.high.row && other.low.row <= high.row && low.col <= other.high.col &&
           other.low.col <= high.col;
  }
};

struct Gate {
  static constexpr int kCostBits = 51;

  Cost cost : kCostBits;  ///< From `corner` to the hub.
  Node hub : 64 - kCostBits;
  CellSet cells;
  Spot corner;  ///< It sees the cells.
  std::uint32_t first_link;
};
static_assert(HubTable::kMaxHubs <= 1 << (64 - Gate::kCostBits));

struct CornerIndex;

class GateLists {
 public:
  struct Tile {
    std::uint32_t first_gate = 0;
    Box surroundings;  ///< Holds every corner below the hubs that the tile's cells can climb to.
  };

  /// A climb, as a list. Climbs to one hub share their ends.
  struct Link {
    static constexpr std::uint32_t kEnd = ~std::uint32_t{0};
    ArcId arc = 0;
    std::uint32_t next = kEnd;
  };

  /// With the quickest tiles at which the lists take about `budget` bytes at most. Failing that, with the
  /// largest if they keep to `most`.
  static std::optional<GateLists> within(std::size_t budget, std::size_t most, const CornerIndex& index,
                                         std::span<const Node> top_down, Context& context);

  const Tile& tile_of(Cell cell) const { return tiles_[tiling_.tile_of(cell)]; }
  CellSet bit_of(Cell cell) const { return tiling_.bit_of(cell); }
  std::span<const Gate> gates_of(const Tile& tile) const {
    return {gates_.data() + tile.first_gate, gates_.data() + (&tile + 1)->first_gate};
  }
  void prefetch(Cell cell) const {
    constexpr std::size_t kLine = 64;
    const auto bytes = std::as_bytes(gates_of(tile_of(cell)));
    for (std::size_t line = 0; line < 4; ++line)
      __builtin_prefetch(bytes.data() + std::min(line * kLine, bytes.size()));
  }

  /// Calls `visit(arc)` for each arc from the gate's corner up to its hub. For `octile` only.
  template <class Visit>
  void for_each_arc(const Gate& gate, Visit visit) const {
    for (std::uint32_t link = gate.first_link; link != Link::kEnd; link = links_[link].next) {
      visit(links_[link].arc);
    }
  }

  std::size_t bytes() const { return bytes_of(tiles_, gates_, links_); }

 private:
  GateLists(const Tiling& tiling, std::pmr::memory_resource* heap)
      : tiling_(tiling), tiles_(heap), gates_(heap), links_(heap) {}

  Tiling tiling_;
  std::pmr::vector<Tile> tiles_;  ///< And one more, where the gates end.
  std::pmr::vector<Gate> gates_;
  std::pmr::vector<Link> links_;
};

/// For `distance`: each cell's gates once more, in one cache line at a place that the cell alone gives.
///
/// With cold caches a query's time is the number of reads that wait for each other. Lists take three: the tile, its
/// gates, the table. These lines take two.
class GateLines {
 public:
  GateLines(const Grid& grid, const Metric& metric, const GateLists& lists, Context& context);

  static std::size_t bytes_for(const Grid& grid) { return grid.cell_count() * sizeof(Line); }

  /// The length of the shortest way that is not the plain way, or kUnreached. Empty if only the lists can tell.
  std::optional<Cost> between(Cell start, Cell goal, const HubTable& table, Context& context) const;

 private:
  struct ShortGate {
    std::uint16_t hub;
    std::uint16_t moves;
  };

  struct alignas(64) Line {
    Box surroundings;
    std::uint8_t count = 0;
    bool is_whole = true;  ///< Or else the cell has too many gates, or one that is too far.
    std::array<ShortGate, 13> gates{};
  };

  const Line& line_of(Cell cell) const { return lines_[cell.row * cols_ + cell.col]; }

  std::size_t cols_;
  std::pmr::vector<Line> lines_;
};

}  // namespace gridbench::indexed
