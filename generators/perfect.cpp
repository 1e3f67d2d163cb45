// A maze with exactly one way between any two places: its corridors form a tree.
//
// Filling a dead end leaves a tree. In `escape` the maze stands in a ring of walls, and repair opens its one exit.
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "generators/common/lattice.hpp"
#include "generators/common/ring.hpp"
#include "generators/common/spanning_tree.hpp"
#include "gridbench/family.hpp"
#include "problems/definition.hpp"
#include "problems/moves.hpp"

namespace gridbench::families {
namespace {

/// The only free neighbour of a dead end. The start and the goal are never dead ends.
std::optional<Cell> way_out_of_dead_end(const Grid& maze, Cell cell) {
  if (cell == Cell{0, 0} || cell == Cell{maze.rows() - 1, maze.cols() - 1}) return std::nullopt;
  std::optional<Cell> way_out;
  for (const Move& move : kMazeMoves) {
    if (!maze.is_free(move.from(cell))) continue;
    if (way_out) return std::nullopt;
    way_out = move.from(cell);
  }
  return way_out;
}

void fill_dead_ends(Grid& maze, double share, Random& random) {
  std::vector<Cell> dead_ends;
  int free_cells = 0;
  for (int row = 0; row < maze.rows(); ++row) {
    for (int col = 0; col < maze.cols(); ++col) {
      if (!maze.is_free({row, col})) continue;
      ++free_cells;
      if (way_out_of_dead_end(maze, {row, col})) dead_ends.push_back({row, col});
    }
  }
  for (int left = static_cast<int>(share * free_cells); left > 0 && !dead_ends.empty(); --left) {
    Cell& dead_end = dead_ends[random.below(static_cast<int>(dead_ends.size()))];
    maze.set_wall(dead_end);
    dead_end = *way_out_of_dead_end(maze, dead_end);
    if (way_out_of_dead_end(maze, dead_end)) continue;
    dead_end = dead_ends.back();
    dead_ends.pop_back();
  }
}

DrawFunction prepare(const Options& options) {
  return [grow_tree = chosen_tree_algorithm(options), width = CorridorWidth(options)](const GridRequest& request,
                                                                                      Random& random) {
    const int ring = traits_of(request.problem).ends == Ends::none ? 2 : 0;
    if (request.rows <= ring) return Grid(request.rows, request.cols, Grid::Fill::walls);
    const int rows = request.rows - ring;
    const int cols = request.cols - ring;
    Grid maze = draw_maze(width.thin_side(rows), width.thin_side(cols), grow_tree, 0, random);
    if (request.density > 0) fill_dead_ends(maze, request.density, random);
    maze = width.stretched(std::move(maze), rows, cols);
    return ring > 0 ? with_ring(maze, Grid::Fill::walls) : std::move(maze);
  };
}

}  // namespace

Family perfect_family() {
  return {.name = "perfect",
          .summary = "a maze with no loops",
          .problems = {Problem::route, Problem::distance, Problem::escape, Problem::octile, Problem::terrain,
                       Problem::field},
          .prepare = prepare,
          .options = {tree_algorithm_option(), CorridorWidth::option()},
          .density_meaning = "the share of the free cells filled in again, from the dead ends",
          .default_density = 0,
          .joins_corners = true};
}

}  // namespace gridbench::families
