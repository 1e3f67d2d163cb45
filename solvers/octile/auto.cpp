// Chooses a search by looking at the ground between the ends, and changes its mind when that search makes poor
// progress.
//
// Jump point search pays for each corner that it meets, and the floods for each tile, whatever is in it. Where no
// square of 2 by 2 cells is free, no diagonal move can be made, and the solver of `route` is faster than either.
//
// The constants come from timing each search alone, a query at a time: docs/octile-solvers.md names the grids.
#include <algorithm>

#include "solvers/maze/parts/searches.hpp"
#include "solvers/octile/parts/cell_bytes.hpp"
#include "solvers/octile/parts/ground.hpp"
#include "solvers/octile/parts/octile_solver.hpp"
#include "solvers/octile/parts/plain_way.hpp"
#include "solvers/octile/parts/searches.hpp"
#include "solvers/parts/bit_strips.hpp"

namespace gridbench::octile {
namespace {

/// Ground is rough where more of its squares than this are corners, as on a random grid from density 0.09 on. There the
/// floods overtook the jumps. With fewer free cells than this, few of them hang together, and the jumps won again.
constexpr double kCornersOfRoughGround = 0.27;
constexpr double kLeastFreeOfRoughGround = 0.53;
/// On rough ground A* takes time as the square of the ends' distance, and the floods as the cells of the tiles in
/// reach. On random grids they broke even at this ratio: between ends about 40 apart.
constexpr std::int64_t kFloodedCellsPerSquare = 12;
/// A* hands over to the floods if the detour proves longer than this. With 16, short queries at density 0.35 took a
/// third longer than with A* alone.
constexpr Cost kLongestDetourOfCells = 48 * kStraight;
/// The floods' estimate loses a little with each move. On a long, narrow grid it then spares A* too few cells: at
/// density 0.3 it broke even at 100 by 3000.
constexpr int kLongestPerWidth = 24;
/// Up to here, setting up the jumps took as long as all of A*.
constexpr int kMostCellsWithoutJumps = 144;
/// A label takes up to this many bytes, with its share of the table and of outgrown arrays.
constexpr std::size_t kBytesPerLabel = 256;

/// The shortest way of straight moves, if no diagonal move can be made near enough to be on a cheaper one.
std::optional<Answer> try_straight_moves(const Instance& instance, Context& context) {
  const Cell start = instance.start;
  const Cell goal = instance.goal;
  const std::int64_t fewest_moves = std::abs(start.row - goal.row) + std::abs(start.col - goal.col);
  if (has_free_square(instance, fewest_moves / 2)) return std::nullopt;
  Answer answer = maze::search_fastest({Problem::route, instance.grid, start, goal}, context);
  if (answer.length != Answer::kNoWay && has_free_square(instance, answer.length / 2)) return std::nullopt;
  spell_with_keypad(answer.moves);
  return answer;
}

/// Leaves room for the search that takes over if it gives up. `words_from_start` is that of a failed DirectTry.
std::optional<Answer> try_jumps_within(std::size_t bytes, const Instance& instance, const Ground& ground,
                                       bool can_flood, std::int64_t words_from_start, Context& context) {
  const Grid& grid = *instance.grid;
  const std::size_t taken = BitStrips::bytes_for(grid, BitStrips::Lines::rows_and_columns) +
                            (can_flood ? bytes_for_floods(grid) : CellBytes::bytes_for(grid));
  if (taken + kBytesPerLabel * Patience::kFirstLabels > bytes) return std::nullopt;
  const Patience patience(instance, ground, can_flood, static_cast<std::int64_t>((bytes - taken) / kBytesPerLabel));

  // Until the search has met the wall that forces the detour, its estimate is too low, and it spreads. So it sets out
  // from the end that is the more hemmed in. That spared a quarter of the jump points in a city.
  if (try_without_detour(grid, instance.goal, instance.start, context, words_from_start).words >= words_from_start)
    return try_jumps(grid, instance.start, instance.goal, &patience, context);
  std::optional<Answer> answer = try_jumps(grid, instance.goal, instance.start, &patience, context);
  if (answer) turn_round(answer->moves);
  return answer;
}

}  // namespace

Answer search_fastest(const Instance& instance, Context& context) {
  const Grid& grid = *instance.grid;
  const PlainWay plain = PlainWay::between(instance.start, instance.goal);
  for (const PlainWay& way : {plain, PlainWay{plain.second, plain.first}}) {
    if (way.is_free(grid, instance.start)) return Answer::of_moves(way.moves());
  }
  DirectTry direct = try_without_detour(grid, instance.start, instance.goal, context);
  if (!direct.moves.empty()) return Answer::of_moves(std::move(direct.moves));
  const Ground ground = sample_ground(instance);
  if (!ground.has_free_square) {
    if (auto answer = try_straight_moves(instance, context)) return std::move(*answer);
  }
  if (grid.cell_count() <= kMostCellsWithoutJumps) return search_cells(instance, context);

  // The rest is for queues, whose size cannot be told beforehand.
  const std::size_t bytes = context.bytes_left() / 4 * 3;
  const std::int64_t apart = chebyshev_distance(instance.start, instance.goal);
  const bool can_flood =
      apart < kLongestPerWidth * std::int64_t{std::min(grid.rows(), grid.cols())} && bytes_for_floods(grid) < bytes;
  Cost ceiling = likely_ceiling(instance, ground);
  std::optional<Answer> answer;
  if (ground.corner_share() < kCornersOfRoughGround || ground.free_share() < kLeastFreeOfRoughGround) {
    answer = try_jumps_within(bytes, instance, ground, can_flood, direct.words, context);
  } else if (can_flood && bytes_for_floods(grid) + CellBytes::bytes_for(grid) < bytes &&
             kFloodedCellsPerSquare * apart * apart < cells_around(grid, instance.goal, apart + CellBytes::kTileSide)) {
    answer = try_cells(instance, kLongestDetourOfCells, context);
    ceiling += 3 * kLongestDetourOfCells;
  }
  if (answer) return std::move(*answer);
  return can_flood ? search_with_floods(instance, ceiling, context) : search_cells(instance, context);
}

Solver auto_solver() { return octile_solver<search_fastest>("auto", "the fastest exact search for the grid at hand"); }

}  // namespace gridbench::octile
