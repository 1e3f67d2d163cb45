// Every way crosses the cells at one distance from the start. The cut is those of them that the goal's side touches.
#include "generators/common/cut.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>
#include <vector>

#include "generators/common/ring.hpp"
#include "generators/common/tile_flood.hpp"
#include "problems/escape/positions.hpp"
#include "problems/moves.hpp"

namespace gridbench {
namespace {

struct Layer {
  int distance = 0;
  std::vector<Cell> cells;
};

/// The first layer of a breadth-first search that is `wanted`. It has no cells if none is.
Layer first_layer(Grid unvisited, Cell start, const std::function<bool(const Layer&)>& wanted) {
  Layer layer{0, {start}};
  unvisited.set_wall(start);
  for (std::vector<Cell> next; !layer.cells.empty() && !wanted(layer); ++layer.distance) {
    next.clear();
    for (const Cell cell : layer.cells) {
      for (const Move& move : kMazeMoves) {
        const Cell neighbour = move.from(cell);
        if (!unvisited.is_free(neighbour)) continue;
        unvisited.set_wall(neighbour);
        next.push_back(neighbour);
      }
    }
    layer.cells.swap(next);
  }
  return layer;
}

/// The goal's side begins `length` moves from the start, which is at least 2.
void cut_midway(Grid& grid, Cell start, Cell goal, int length, Random& random) {
  const int margin = (length + 2) / 3;
  const int distance = margin + random.below(length - 2 * margin + 1);
  const Layer cut = first_layer(grid, start, [&](const Layer& layer) { return layer.distance == distance; });
  for (const Cell cell : cut.cells) grid.set_wall(cell);
  TileFlood goal_side(grid);
  goal_side.spread(goal);
  for (const Cell cell : cut.cells) {
    if (!goal_side.reached(cell)) grid.set_free(cell);
  }
}

/// The centre itself if the board has no free inner cell.
Cell free_cell_nearest_centre(const Grid& board) {
  const Cell centre{board.rows() / 2, board.cols() / 2};
  const std::vector<Cell> cells = starting_positions(board);
  const auto distance = [&](Cell cell) { return std::abs(cell.row - centre.row) + std::abs(cell.col - centre.col); };
  return cells.empty() ? centre : *std::ranges::min_element(cells, {}, distance);
}

}  // namespace

void part_corners(Grid& grid, Random& random) {
  const Cell start{0, 0};
  const Cell goal{grid.rows() - 1, grid.cols() - 1};
  const auto has_goal = [&](const Layer& layer) { return std::ranges::count(layer.cells, goal) > 0; };
  const int length = first_layer(grid, start, has_goal).distance;
  if (length < 2) {
    grid.set_wall(goal);
  } else {
    cut_midway(grid, start, goal, length, random);
  }
}

void close_diagonal_gaps(Grid& grid) {
  const Grid before = grid;
  TileFlood near_side(before);
  near_side.spread({0, 0});
  for (Cell cell; cell.row < grid.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols(); ++cell.col) {
      if (!before.is_free(cell) || !near_side.reached(cell)) continue;
      for (const Move& move : kKeypadMoves) {
        if (grid.is_free(move.from(cell)) && !near_side.reached(move.from(cell))) grid.set_wall(move.from(cell));
      }
    }
  }
}

void wall_someone_in(Grid& board, Random& random) {
  const Cell on_board = free_cell_nearest_centre(board);
  board.set_free(on_board);
  // A free ring round the board joins all its exits to one cell.
  Grid grid = with_ring(board, Grid::Fill::free);
  const Cell prisoner{on_board.row + 1, on_board.col + 1};
  const Layer outside = first_layer(grid, prisoner, [&](const Layer& layer) {
    return std::ranges::any_of(layer.cells, [&](Cell cell) { return on_outer_ring(grid, cell); });
  });
  if (outside.cells.empty()) return;
  cut_midway(grid, prisoner, {0, 0}, outside.distance, random);
  board = without_ring(grid);
}

}  // namespace gridbench
