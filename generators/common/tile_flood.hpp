// A flood fill that works on tiles of 8x8 cells, a machine word each.
//
// It runs through free cells and stops at walls. The walls that it touched are its rim, and it can go on from any of
// them as if they were open. Each cell is reached once, so all the spreads of one flood take linear time together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "gridbench/grid.hpp"

namespace gridbench {

/// Some cells of one tile: bit 8 * row + col stands for each.
struct Patch {
  int tile = 0;
  std::uint64_t cells = 0;
};

class TileFlood {
 public:
  /// Copies the grid, so later changes to it are not seen. Floods on grids of one size number their tiles alike.
  explicit TileFlood(const Grid& grid);

  /// Goes on from `sources`, free or not. May stop as soon as it has reached `goal`.
  void spread(std::span<const Patch> sources, std::optional<Cell> goal = std::nullopt);
  void spread(Cell source, std::optional<Cell> goal = std::nullopt);

  /// True for a flooded cell, and for a wall beside one.
  bool reached(Cell cell) const;

  /// Replaces `rim` with the walls reached since the last call, a patch for each tile.
  void take_rim(std::vector<Patch>& rim);

  /// The free cells that are reached, in the order of their tiles.
  std::vector<Patch> flooded() const;

  std::size_t tile_count() const { return tiles_.size(); }
  Patch patch_of(Cell cell) const;
  Cell first_cell_of(Patch patch) const;
  void append_cells(Patch patch, std::vector<Cell>& cells) const;

 private:
  struct Tile {
    std::uint64_t free = 0;
    std::uint64_t unreached = 0;  ///< Clear outside the grid.
    std::uint64_t waiting = 0;    ///< Reached: free cells yet to spread, and walls yet to be taken.
  };

  /// Has room for every tile once, and the empty ones leave room for one more.
  struct TileList {
    explicit TileList(std::size_t room) : tiles(room) {}

    /// `times` is 0 or 1.
    void add(int tile, int times) {
      tiles[size] = tile;
      size += times;
    }

    std::vector<int> tiles;
    std::ptrdiff_t size = 0;
  };

  void flood_tile(Patch from);
  void reach(int index, std::uint64_t cells);

  int tiles_per_row_;
  std::vector<Tile> tiles_;  ///< Each row ends in an empty one, and there are empty rows above and below.
  TileList tiles_to_flood_;
  TileList tiles_on_rim_;
};

}  // namespace gridbench
