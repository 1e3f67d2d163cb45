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

/// Enough to show how wide the frontier is.
constexpr std::int64_t kCellsInFirstTurn = 128;
/// A try of the windows that fails takes as long as the buckets do for some hundred cells. After this many, or where
/// this many are sure to come, that is less than a fifth.
constexpr std::int64_t kCellsWorthATry = 4096;
constexpr std::int64_t kNarrowestFrontier = 12;
/// On random walls the windows broke even at 0.1, which is density 0.45. In braided mazes they were twice as fast at
/// 0.13.
constexpr double kFewestLoopsPerCell = 0.09;
/// The wave pads a grid to whole tiles, which would take too much memory for a long one of fewer rows or columns.
constexpr int kNarrowestForWave = 16;
constexpr std::int64_t kMostCellsForNarrowWave = 1 << 22;

/// Near one cell. A tree has as many links as cells, and each further link closes a loop.
double loops_per_cell(const Grid& grid, const MoveRules& rules, Cell cell) {
  int cells = 0;
  int links = 0;
  const int top = std::clamp(cell.row - kWindowSide / 2, 0, grid.rows() - kWindowSide);
  const int word = std::min(cell.col, grid.cols() - kWindowSide) / 64;
  for (int row = top; row < top + kWindowSide - 2; ++row) {
    const std::uint64_t upper = grid.free_bits(row)[word];
    const std::uint64_t lower = grid.free_bits(row + 1)[word];
    cells += std::popcount(upper);
    links += std::popcount(upper & upper >> 1) + std::popcount(upper & lower);
    const std::uint64_t chequered = (upper ^ lower) & (upper ^ upper >> 1) & (lower ^ lower >> 1);
    if (rules.moves == 8 && rules.cut == 2) links += std::popcount(chequered);
  }
  return (links - cells) / std::max<double>(cells, 1);
}

/// What the buckets would expand on open ground.
std::int64_t cells_to_come(const Instance& instance) {
  if (instance.problem == Problem::field) return instance.grid->cell_count();
  const std::int64_t apart =
      std::abs(instance.start.row - instance.goal.row) + std::abs(instance.start.col - instance.goal.col);
  return std::min(apart * apart, instance.grid->cell_count() / 2);
}

template <class Label>
Answer search_at(const Prices<Label>& prices, const Instance& instance, Context& context) {
  const Grid& grid = *instance.grid;
  Labels<Label> labels(instance, prices, context);
  BucketSearch<Label> buckets(labels, context);
  std::optional<WindowSearch<Label>> windows;
  std::int64_t turn = cells_to_come(instance) >= kCellsWorthATry ? kCellsInFirstTurn : kCellsWorthATry;
  if (std::min(grid.rows(), grid.cols()) < kWindowSide) turn = buckets.kAllCells;
  for (; !buckets.run(turn); turn *= 2) {
    if (buckets.waiting_count() < kNarrowestFrontier) continue;
    if (loops_per_cell(grid, prices.rules, buckets.last_expanded()) < kFewestLoopsPerCell) continue;
    if (!windows) windows.emplace(labels, context);
    if (windows->take_over_from(buckets)) break;
    turn = std::max(2 * turn, kCellsWorthATry);
  }
  return labels.take_answer();
}

std::optional<Answer> try_bit_parallel(const Instance& instance, const MoveRules& rules, Context& context) {
  const Grid& grid = *instance.grid;
  if (instance.problem == Problem::field) {
    const bool is_narrow = std::min(grid.rows(), grid.cols()) < kNarrowestForWave;
    if (rules.moves == 8 || (is_narrow && grid.cell_count() > kMostCellsForNarrowWave)) return std::nullopt;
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
