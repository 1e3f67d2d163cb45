#include "generators/common/tile_flood.hpp"

#include <algorithm>
#include <bit>

namespace gridbench {
namespace {

constexpr std::uint64_t kFirstColumn = 0x0101010101010101;
constexpr std::uint64_t kLastColumn = kFirstColumn << 7;

std::uint64_t neighbours_in_tile(std::uint64_t cells) {
  return (cells << 8) | (cells >> 8) | ((cells & ~kLastColumn) << 1) | ((cells & ~kFirstColumn) >> 1);
}

int tiles_along(int side) { return (side + 7) / 8; }

}  // namespace

TileFlood::TileFlood(const Grid& grid)
    : tiles_per_row_(tiles_along(grid.cols()) + 1),
      tiles_(tiles_per_row_ * (tiles_along(grid.rows()) + 2)),
      tiles_to_flood_(tiles_.size()),
      tiles_on_rim_(tiles_.size()) {
  for (int top = 0; top < grid.rows(); top += 8) {
    const int rows = std::min(8, grid.rows() - top);
    Tile* tile = &tiles_[patch_of({top, 0}).tile];
    for (int col = 0; col < grid.cols(); col += 8, ++tile) {
      std::uint64_t free = 0;
      for (int row = 0; row < rows; ++row)
        free |= (grid.free_bits(top + row)[col / 64] >> (col % 64) & 0xff) << (8 * row);
      const std::uint64_t on_grid = (std::uint64_t{1} << std::min(8, grid.cols() - col)) - 1;
      *tile = {free, on_grid * (kFirstColumn >> (64 - 8 * rows))};
    }
  }
}

void TileFlood::spread(std::span<const Patch> sources, std::optional<Cell> goal) {
  for (const Patch source : sources) flood_tile(source);
  const Patch end = patch_of(goal.value_or(Cell{}));
  while (tiles_to_flood_.size > 0 && (!goal || (tiles_[end.tile].unreached & end.cells) != 0)) {
    const int index = tiles_to_flood_.tiles[--tiles_to_flood_.size];
    Tile& tile = tiles_[index];
    const std::uint64_t cells = tile.waiting & tile.free;
    tile.waiting ^= cells;
    flood_tile({index, cells});
  }
}

void TileFlood::spread(Cell source, std::optional<Cell> goal) {
  const Patch patch = patch_of(source);
  spread({&patch, 1}, goal);
}

bool TileFlood::reached(Cell cell) const {
  const Patch patch = patch_of(cell);
  return (tiles_[patch.tile].unreached & patch.cells) == 0;
}

void TileFlood::take_rim(std::vector<Patch>& rim) {
  rim.clear();
  rim.reserve(tiles_on_rim_.size);
  for (const int index : std::span(tiles_on_rim_.tiles).first(tiles_on_rim_.size)) {
    Tile& tile = tiles_[index];
    rim.push_back({index, tile.waiting & ~tile.free});
    tile.waiting &= tile.free;
  }
  tiles_on_rim_.size = 0;
}

std::vector<Patch> TileFlood::flooded() const {
  std::vector<Patch> patches;
  patches.reserve(tiles_.size());
  for (int index = 0; index < std::ssize(tiles_); ++index) {
    if (const std::uint64_t cells = tiles_[index].free & ~tiles_[index].unreached) patches.push_back({index, cells});
  }
  return patches;
}

Cell TileFlood::first_cell_of(Patch patch) const {
  const int bit = std::countr_zero(patch.cells);
  return {(patch.tile / tiles_per_row_ - 1) * 8 + bit / 8, patch.tile % tiles_per_row_ * 8 + bit % 8};
}

void TileFlood::append_cells(Patch patch, std::vector<Cell>& cells) const {
  for (; patch.cells != 0; patch.cells &= patch.cells - 1) cells.push_back(first_cell_of(patch));
}

Patch TileFlood::patch_of(Cell cell) const {
  return {(cell.row / 8 + 1) * tiles_per_row_ + cell.col / 8, std::uint64_t{1} << (8 * (cell.row % 8) + cell.col % 8)};
}

void TileFlood::flood_tile(Patch from) {
  Tile& tile = tiles_[from.tile];
  const std::uint64_t passable = tile.free & tile.unreached;
  std::uint64_t flooded = from.cells;
  const auto grown = [&](std::uint64_t cells) { return cells | (neighbours_in_tile(cells) & passable); };
  // Several steps between two looks, since the end of this loop is seldom predicted.
  for (std::uint64_t before = 0; flooded != before; flooded = grown(before)) before = grown(grown(grown(flooded)));
  tile.unreached &= ~flooded;

  reach(from.tile, neighbours_in_tile(flooded));
  reach(from.tile - tiles_per_row_, flooded << 56);
  reach(from.tile - 1, (flooded & kFirstColumn) << 7);
  reach(from.tile + tiles_per_row_, flooded >> 56);
  reach(from.tile + 1, (flooded & kLastColumn) >> 7);
}

/// It has no branch, since in a maze none could be predicted.
inline void TileFlood::reach(int index, std::uint64_t cells) {
  Tile& tile = tiles_[index];
  cells &= tile.unreached;
  const auto is_first_among = [&](std::uint64_t kind) {
    return int{(cells & kind) != 0} & int{(tile.waiting & kind) == 0};
  };
  tiles_to_flood_.add(index, is_first_among(tile.free));
  tiles_on_rim_.add(index, is_first_among(~tile.free));
  tile.unreached ^= cells;
  tile.waiting |= cells;
}

}  // namespace gridbench
