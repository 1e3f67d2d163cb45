#include "generators/common/scatter.hpp"

#include <memory>
#include <utility>

#include "generators/common/tile_flood.hpp"
#include "problems/shortest/flood.hpp"

namespace gridbench {
namespace {

/// Each cell but `taken` is as likely as any other.
Cell random_cell_joined_to(Cell from, Cell taken, const Grid& grid, Random& random) {
  Cell chosen = from;
  if (!grid.is_free(from)) return chosen;
  PlainFlood flood(grid, {from});
  int seen = 0;
  do {
    for (const Cell cell : flood.frontier()) {
      if (cell != taken && random.below(++seen) == 0) chosen = cell;
    }
  } while (flood.spread());
  return chosen;
}

}  // namespace

void scatter_ends(Instance& instance, Random& random) {
  instance.start = random_cell_joined_to(instance.start, {-1, -1}, *instance.grid, random);
  instance.goal = random_cell_joined_to(instance.goal, instance.start, *instance.grid, random);
}

void scatter_sources(Instance& instance, int count, Random& random) {
  const Grid& grid = *instance.grid;
  TileFlood joined(grid);
  joined.spread({0, 0});
  std::vector<Cell> preferred;
  std::vector<Cell> others;
  for (Cell cell; cell.row < grid.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols(); ++cell.col) {
      (grid.is_free(cell) && joined.reached(cell) ? preferred : others).push_back(cell);
    }
  }
  const bool has_enough = std::ssize(preferred) >= count;
  instance.sources.clear();
  while (std::ssize(instance.sources) < count) {
    std::vector<Cell>& cells = preferred.empty() ? others : preferred;
    std::swap(cells[random.below(static_cast<int>(cells.size()))], cells.back());
    instance.sources.push_back(cells.back());
    cells.pop_back();
  }
  if (has_enough) return;
  Grid opened = grid;
  for (const Cell source : instance.sources) opened.set_free(source);
  instance.grid = std::make_shared<const Grid>(std::move(opened));
}

}  // namespace gridbench
