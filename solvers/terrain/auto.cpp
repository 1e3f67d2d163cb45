// Chooses a search by the costs, and changes between two as the ground changes.
//
// Where all costs are equal, bit-parallel searches need not look at them. Elsewhere the buckets begin, since a query
// may be short or the way narrow. Once their frontier is wide and on open ground, the windows take over, and hand back
// if they make poor progress.
#include <algorithm>
#include <bit>
#include <optional>

#include "solvers/maze/parts/searches.hpp"
#include "solvers/octile/parts/searches.hpp"
#include "solvers/terrain/parts/terrain_solver.hpp"
#include "solvers/terrain/parts/wave.hpp"
#include "solvers/terrain/parts/window_search.hpp"

namespace gridbench::terrain {
namespace {

constexpr std::int64_t kFewestCellsForWindows = 1600;
constexpr std::int64_t kCellsInFirstTurn = 128;
constexpr std::size_t kNarrowestFrontier = 12;
constexpr double kLeastShareOfOpenSquares = 0.1;
constexpr int kFewestCellsAcrossForWave = 4;

/// Of the squares of 2 by 2 cells near some cells of the frontier.
double share_of_open_squares(const Grid& grid, std::span<const Waiting> frontier) {
  int open = 0;
  int squares = 0;
  for (const Cell cell : {frontier.front().cell, frontier[frontier.size() / 2].cell, frontier.back().cell}) {
    const int top = std::clamp(cell.row - kWindowSide / 2, 0, grid.rows() - kWindowSide);
    const int word = cell.col / 64;
    for (int row = top; row < top + kWindowSide - 1; ++row) {
      const std::uint64_t pairs = grid.free_bits(row)[word] & grid.free_bits(row + 1)[word];
      open += std::popcount(pairs & pairs >> 1);
      squares += std::min(grid.cols() - 64 * word, 64) - 1;
    }
  }
  return open / std::max<double>(squares, 1);
}

template <class Label>
void search_by_turns(Labels<Label>& labels, Context& context) {
  const Grid& grid = labels.grid();
  BucketSearch<Label> buckets(labels, context);
  if (std::min(grid.rows(), grid.cols()) < kWindowSide || grid.cell_count() < kFewestCellsForWindows) {
    buckets.run();
    return;
  }
  std::optional<WindowSearch<Label>> windows;
  for (std::int64_t turn = kCellsInFirstTurn; !buckets.run(turn); turn *= 2) {
    const std::span<const Waiting> frontier = buckets.waiting_cells();
    if (frontier.size() < kNarrowestFrontier || share_of_open_squares(grid, frontier) < kLeastShareOfOpenSquares)
      continue;
    if (!windows) windows.emplace(labels, context);
    if (windows->take_over_from(buckets)) return;
    turn = std::max<std::int64_t>(2 * turn, 4096);
  }
}

template <class Label>
Answer search_at(const Prices<Label>& prices, const Instance& instance, Context& context) {
  Labels<Label> labels(instance, prices, context);
  search_by_turns(labels, context);
  return labels.take_answer();
}

std::optional<Answer> try_bit_parallel(const Instance& instance, const MoveRules& rules, Context& context) {
  const Grid& grid = *instance.grid;
  if (instance.problem == Problem::field) {
    if (rules.moves == 8 || std::min(grid.rows(), grid.cols()) < kFewestCellsAcrossForWave) return std::nullopt;
    return field_by_wave(instance, context);
  }
  if (rules.moves == 4) {
    Answer answer = maze::search_fastest({Problem::route, instance.grid, instance.start, instance.goal}, context);
    octile::spell_with_keypad(answer.moves);
    return answer;
  }
  if (rules.cut > 0 || rules.diagonal != MoveRules().diagonal) return std::nullopt;
  return octile::search_fastest({Problem::octile, instance.grid, instance.start, instance.goal}, context);
}

Answer search(const Instance& instance, const MoveRules& rules, Context& context) {
  const Grid& grid = *instance.grid;
  if (grid.value_bounds().least == grid.value_bounds().greatest) {
    if (auto answer = try_bit_parallel(instance, rules, context)) return std::move(*answer);
  }
  if (const auto prices = prices_in_units(grid, rules)) return search_at(*prices, instance, context);
  return search_at(prices_in_doubles(grid, rules), instance, context);
}

}  // namespace

Solver auto_solver() { return terrain_solver<search>("auto", "the fastest exact search for the grid at hand"); }

}  // namespace gridbench::terrain
