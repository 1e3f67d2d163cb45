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
    : tiles_per_row_(tiles_along(grid.cols()) + 1), tiles_(tiles_per_row_ * tiles_along(grid.rows())) {
  for (int row = 0; row < grid.rows(); ++row) {
    const auto words = grid.free_bits(row);
    const int shift = 8 * (row % 8);
    Tile* tile = &tiles_[patch_of({row, 0}).tile];
    for (int col = 0; col < grid.cols(); col += 8, ++tile) {
      const std::uint64_t on_grid = (std::uint64_t{1} << std::min(8, grid.cols() - col)) - 1;
      tile->free |= ((words[col / 64] >> (col % 64)) & on_grid) << shift;
      tile->unreached |= on_grid << shift;
    }
  }
}

void TileFlood::spread(std::span<const Patch> sources, std::optional<Cell> goal) {
  for (const Patch source : sources) flood_tile(source);
  while (!tiles_to_flood_.empty() && !(goal && reached(*goal))) {
    const int index = tiles_to_flood_.back();
    tiles_to_flood_.pop_back();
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
  rim.reserve(tiles_on_rim_.size());
  for (const int index : tiles_on_rim_) {
    Tile& tile = tiles_[index];
    rim.push_back({index, tile.waiting & ~tile.free});
    tile.waiting &= tile.free;
  }
  tiles_on_rim_.clear();
}

void TileFlood::append_cells(Patch patch, std::vector<Cell>& cells) const {
  for (; patch.cells != 0; patch.cells &= patch.cells - 1) {
    const int bit = std::countr_zero(patch.cells);
    cells.push_back({patch.tile / tiles_per_row_ * 8 + bit / 8, patch.tile % tiles_per_row_ * 8 + bit % 8});
  }
}

Patch TileFlood::patch_of(Cell cell) const {
  return {cell.row / 8 * tiles_per_row_ + cell.col / 8, std::uint64_t{1} << (8 * (cell.row % 8) + cell.col % 8)};
}

void TileFlood::flood_tile(Patch from) {
  Tile& tile = tiles_[from.tile];
  const std::uint64_t passable = tile.free & tile.unreached;
  std::uint64_t flooded = from.cells;
  while (const std::uint64_t more = neighbours_in_tile(flooded) & passable & ~flooded) flooded |= more;
  tile.unreached &= ~flooded;

  reach(from.tile, neighbours_in_tile(flooded));
  reach(from.tile - tiles_per_row_, flooded << 56);
  reach(from.tile - 1, (flooded & kFirstColumn) << 7);
  reach(from.tile + tiles_per_row_, flooded >> 56);
  reach(from.tile + 1, (flooded & kLastColumn) >> 7);
}

void TileFlood::reach(int index, std::uint64_t cells) {
  if (index < 0 || index >= std::ssize(tiles_)) return;
  Tile& tile = tiles_[index];
  cells &= tile.unreached;
  if (cells == 0) return;
  const auto is_first_among = [&](std::uint64_t kind) { return (cells & kind) != 0 && (tile.waiting & kind) == 0; };
  if (is_first_among(tile.free)) tiles_to_flood_.push_back(index);
  if (is_first_among(~tile.free)) tiles_on_rim_.push_back(index);
  tile.unreached ^= cells;
  tile.waiting |= cells;
}

}  // namespace gridbench
