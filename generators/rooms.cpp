// Rooms in rows and columns, with thin walls and doors one cell wide, like the room maps of Moving AI.
//
// The doors of a random spanning tree are always there, so every room can be reached at any density.
#include <algorithm>
#include <cstdint>
#include <vector>

#include "generators/common/lattice.hpp"
#include "generators/common/spanning_tree.hpp"
#include "gridbench/family.hpp"
#include "problems/definition.hpp"

namespace gridbench::families {
namespace {

/// The lines of wall across one side, evenly spread. Room n lies between lines n and n + 1.
/// The first and the last are the outer ring if there is one, and else just off the grid.
std::vector<int> wall_lines(int side, int largest_room, bool has_ring) {
  constexpr int kLeastSpanToSplit = 6;
  const int first = has_ring ? 0 : -1;
  const std::int64_t span = has_ring ? side - 1 : side + 1;
  const auto rooms =
      std::max<std::int64_t>((span + largest_room) / (largest_room + 1), span < kLeastSpanToSplit ? 1 : 2);
  std::vector<int> lines(rooms + 1);
  for (int line = 0; line <= rooms; ++line) lines[line] = first + static_cast<int>(line * span / rooms);
  return lines;
}

/// Builds the walls that run in one direction. `cell(line, place)` is a cell of one, and `has_door(wall, room)` says
/// whether that wall has a door where it passes that room.
template <class CellAt, class HasDoor>
void build_walls(Grid& grid, const std::vector<int>& lines, const std::vector<int>& crossing, CellAt cell,
                 HasDoor has_door, Random& random) {
  for (int wall = 0; wall < std::ssize(lines); ++wall) {
    if (!grid.contains(cell(lines[wall], 0))) continue;
    for (int room = 0; room + 1 < std::ssize(crossing); ++room) {
      for (int place = crossing[room]; place <= crossing[room + 1]; ++place) {
        if (grid.contains(cell(lines[wall], place))) grid.set_wall(cell(lines[wall], place));
      }
      if (!has_door(wall, room)) continue;
      const int first = crossing[room] + 1;
      grid.set_free(cell(lines[wall], first + random.below(crossing[room + 1] - first)));
    }
  }
}

Grid draw(const GridRequest& request, int largest_room, Random& random) {
  Grid grid(request.rows, request.cols);
  const bool has_ring = traits_of(request.problem).ends == Ends::none;
  if (has_ring && request.rows <= 2) return grid;
  const std::vector<int> wall_rows = wall_lines(request.rows, largest_room, has_ring);
  const std::vector<int> wall_cols = wall_lines(request.cols, largest_room, has_ring);

  const double door_chance = 1 - request.density;
  Lattice rooms(static_cast<int>(wall_rows.size()) - 1, static_cast<int>(wall_cols.size()) - 1);
  grow_kruskal(rooms, random);
  rooms.join_at_random(door_chance, random);

  const auto door_above = [&](int row, int col) {
    return row == 0 || row == rooms.rows() ? random.chance(door_chance) : rooms.joined_down({row - 1, col});
  };
  const auto door_left_of = [&](int col, int row) {
    return col == 0 || col == rooms.cols() ? random.chance(door_chance) : rooms.joined_right({row, col - 1});
  };
  const auto along_row = [](int row, int col) { return Cell{row, col}; };
  const auto along_col = [](int col, int row) { return Cell{row, col}; };
  build_walls(grid, wall_rows, wall_cols, along_row, door_above, random);
  build_walls(grid, wall_cols, wall_rows, along_col, door_left_of, random);
  return grid;
}

DrawFunction prepare(const Options& options) {
  const auto largest_room = static_cast<int>(options.integer("room", 2, 16384));
  return [largest_room](const GridRequest& request, Random& random) { return draw(request, largest_room, random); };
}

}  // namespace

Family rooms_family() {
  return {.name = "rooms",
          .summary = "rooms joined by narrow doors",
          .problems = {Problem::route, Problem::distance, Problem::escape, Problem::octile, Problem::terrain,
                       Problem::field},
          .prepare = prepare,
          .options = {{"room", "7", "the longest side of a room, in cells"}},
          .density_meaning = "the share of the doors left out, of those not needed to join all rooms",
          .default_density = 0.4};
}

}  // namespace gridbench::families
