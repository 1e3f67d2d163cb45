// A wall's depth is the fewest walls on a way from the start to it, itself included. The walls of depth d + 1 are
// the rim of a flood from those of depth d. A cheapest way has one wall of each depth, and is picked from the goal
// backwards. The pick looks at a sorted list, so the order in which a flood works has no effect on the grid.
#include "generators/common/repair.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include "generators/common/ring.hpp"
#include "generators/common/sampling.hpp"
#include "generators/common/tile_flood.hpp"

namespace gridbench {
namespace {

struct WallDepths {
  int on_cheapest_way = 0;
  /// For each depth modulo 3, a word for each tile. That is enough, since the walls met by a flood from a wall of
  /// depth d have depth d - 1, d or d + 1.
  std::array<std::vector<std::uint64_t>, 3> walls;
};

WallDepths measure_depths(const Grid& grid, Cell start, Cell goal) {
  WallDepths depths;
  TileFlood flood(grid);
  std::vector<Patch> rim;
  for (flood.spread(start, goal); !flood.reached(goal); flood.spread(rim, goal)) {
    flood.take_rim(rim);
    std::vector<std::uint64_t>& walls = depths.walls[++depths.on_cheapest_way % 3];
    walls.resize(flood.tile_count());
    for (const Patch patch : rim) walls[patch.tile] |= patch.cells;
  }
  return depths;
}

/// A step towards `start` counts for the distance left along its axis. In solid rock that makes every shortest tunnel
/// about as likely as any other, where even odds would run into the edge of an oblong grid and follow it.
std::uint64_t weight_of(Cell wall, std::optional<Cell> last_opened, Cell start) {
  if (!last_opened) return 1;
  const auto pull = [](int next, int last, int end) {
    return std::abs(next - end) < std::abs(last - end) ? std::abs(last - end) : 0;
  };
  return std::max(1, pull(wall.row, last_opened->row, start.row) + pull(wall.col, last_opened->col, start.col));
}

Cell pick_wall(std::vector<Cell>& walls, std::optional<Cell> last_opened, Cell start, Random& random) {
  std::ranges::sort(walls, {}, [](Cell cell) { return std::pair(cell.row, cell.col); });
  std::uint64_t total = 0;
  Cell picked;
  for (const Cell wall : walls) {
    const std::uint64_t weight = weight_of(wall, last_opened, start);
    total += weight;
    if (random.bits() % total < weight) picked = wall;
  }
  return picked;
}

/// Returns how many walls it opened. Both ends must be free.
int dig(Grid& grid, Cell start, Cell goal, Random& random) {
  const WallDepths depths = measure_depths(grid, start, goal);
  if (depths.on_cheapest_way == 0) return 0;
  TileFlood flood(grid);
  std::vector<Patch> rim;
  std::vector<Cell> choices;
  std::optional<Cell> last_opened;
  for (int depth = depths.on_cheapest_way; depth > 0; --depth) {
    flood.spread(last_opened.value_or(goal));
    flood.take_rim(rim);
    choices.clear();
    for (const auto [tile, cells] : rim) flood.append_cells({tile, cells & depths.walls[depth % 3][tile]}, choices);
    last_opened = pick_wall(choices, last_opened, start, random);
    grid.set_free(*last_opened);
  }
  return depths.on_cheapest_way;
}

TileFlood flood_from(const Grid& grid, Cell source) {
  TileFlood flood(grid);
  flood.spread(source);
  return flood;
}

std::vector<Cell> cut_off_from(const Grid& grid, Cell source) {
  const TileFlood flood = flood_from(grid, source);
  std::vector<Cell> cells;
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (!flood.reached({row, col}) && grid.is_free({row, col})) cells.push_back({row, col});
    }
  }
  return cells;
}

}  // namespace

void join_corners(Grid& grid, Random& random) {
  if (grid.rows() == 1 || grid.cols() == 1) {
    grid = Grid(grid.rows(), grid.cols());
    return;
  }
  const Cell start{0, 0};
  const Cell goal{grid.rows() - 1, grid.cols() - 1};
  grid.set_free(start);
  grid.set_free(goal);
  dig(grid, start, goal, random);
}

void let_everyone_out(Grid& board, Random& random) {
  // A free ring round the board joins all its exits to one cell.
  constexpr Cell kOutside{0, 0};
  Grid grid = with_ring(board, Grid::Fill::free);
  std::vector<Cell> walled_in = cut_off_from(grid, kOutside);
  shuffle(walled_in, random);
  std::int64_t walls_owed = 0;
  while (!walled_in.empty()) {
    const Cell next = walled_in.back();
    const TileFlood pocket = flood_from(grid, next);
    const auto in_pocket = [&](Cell cell) { return pocket.reached(cell); };
    if (const auto size = std::ranges::count_if(walled_in, in_pocket); size <= walls_owed) {
      for (const Cell cell : walled_in) {
        if (in_pocket(cell)) grid.set_wall(cell);
      }
      walls_owed -= size;
      std::erase_if(walled_in, in_pocket);
    } else {
      walls_owed += dig(grid, next, kOutside, random);
      const TileFlood outside = flood_from(grid, kOutside);
      std::erase_if(walled_in, [&](Cell cell) { return outside.reached(cell); });
    }
  }
  board = without_ring(grid);
}

}  // namespace gridbench
