// Chooses a search by looking at the grid, and changes its mind when that search makes poor progress.
//
// The sweep is the fastest while the path has few detours. The wavefront's time hardly depends on them. Both crawl
// along a single corridor, which is better followed run by run.
#include <algorithm>

#include "solvers/maze/maze_solver.hpp"
#include "solvers/maze/searches.hpp"

namespace gridbench::maze {
namespace {

/// On a narrower grid the frontier has too few cells for a wavefront to beat a queue.
constexpr int kNarrowestForTiles = 4;
/// Preparing corridors takes about as long as one visit to a tile for this many cells of the grid.
constexpr int kCellsPreparedPerVisit = 48;
constexpr int kMostCellsWithoutPreparing = 1024;
/// A wave that stays thin hands over to the queue, before it has lost a good part of the queue's time.
constexpr int kThinStepsOfAnyWave = 256;
constexpr int kCellsPerThinStep = 160;
/// On a larger grid the queue's byte a cell misses the cache, and takes too much memory.
constexpr std::int64_t kMostCellsForQueue = std::int64_t{1} << 24;

/// Whether a sample of the grid has almost no free squares of 2 by 2 cells.
bool looks_like_corridors(const Grid& grid) {
  constexpr int kSamples = 32;
  constexpr int kMostWithSquares = 2;
  int with_squares = 0;
  for (std::int64_t sample = 0; sample < kSamples; ++sample) {
    const auto row = static_cast<int>(sample * (grid.rows() - 1) / kSamples);
    const std::size_t word = (sample * 13 % kSamples) * grid.cols() / kSamples / 64;
    const std::uint64_t pairs = grid.free_bits(row)[word] & grid.free_bits(row + 1)[word];
    with_squares += static_cast<int>((pairs & pairs >> 1) != 0);
    if (with_squares > kMostWithSquares) return false;
  }
  return true;
}

/// A guess at the wavefront's time, in the sweep's steps. It covers the cells that are nearer to the goal than the
/// start is.
std::int64_t wavefront_cost(const Instance& instance) {
  constexpr int kCellsPerStep = 6;
  constexpr int kStepsPerMove = 4;
  const std::int64_t radius = manhattan_distance(instance.start, instance.goal);
  const auto extent = [&](int centre, int side) {
    return std::min<std::int64_t>(centre + radius, side) - std::max<std::int64_t>(centre - radius, 0);
  };
  const std::int64_t box =
      extent(instance.goal.row, instance.grid->rows()) * extent(instance.goal.col, instance.grid->cols());
  return std::min(box, 2 * radius * radius) / kCellsPerStep + radius * kStepsPerMove;
}

[[gnu::noinline]] Answer search_beyond_registers(const Instance& instance, Context& context) {
  const Grid& grid = *instance.grid;
  const bool is_narrow = std::min(grid.rows(), grid.cols()) < kNarrowestForTiles;
  const auto tiles_fit = [&](std::size_t times) { return times * bytes_for_tiles(grid) <= context.bytes_left(); };
  const bool queue_fits = grid.cell_count() <= std::min<std::int64_t>(kMostCellsForQueue, context.bytes_left() / 8);

  if (!is_narrow && looks_like_corridors(grid)) {
    if (grid.cell_count() <= kMostCellsWithoutPreparing) return *try_tiles(instance, {}, context);
    const std::int64_t apart = manhattan_distance(instance.start, instance.goal);
    if (16 * apart * apart < grid.cell_count() && tiles_fit(4)) {
      if (auto answer = try_tiles(instance, {.visits = grid.cell_count() / kCellsPreparedPerVisit}, context))
        return std::move(*answer);
    }
    if (auto answer = try_corridors(instance, context)) return std::move(*answer);
  }
  if (auto answer = try_sweep(instance, wavefront_cost(instance), context)) return std::move(*answer);
  if (!is_narrow && tiles_fit(1)) {
    WaveBudget budget;
    if (queue_fits) budget.thin_steps = kThinStepsOfAnyWave + grid.cell_count() / kCellsPerThinStep;
    if (auto answer = try_tiles(instance, budget, context)) return std::move(*answer);
  }
  return search_queue(instance, context);
}

Answer search(const Instance& instance, Context& context) {
  return fits_registers(*instance.grid) ? search_registers(instance, context)
                                        : search_beyond_registers(instance, context);
}

}  // namespace

Solver auto_solver() { return maze_solver<search>("auto", "the fastest exact search for the grid at hand"); }

}  // namespace gridbench::maze
