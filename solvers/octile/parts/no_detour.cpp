// A path that costs just the octile distance makes only two kinds of move: one diagonal and one straight. So a single
// pass over the rows between the ends finds it, if there is one, with a word a row.
#include <algorithm>
#include <array>
#include <utility>

#include "solvers/octile/parts/searches.hpp"
#include "solvers/octile/parts/steps.hpp"

namespace gridbench::octile {
namespace {

constexpr int kMostRows = 128;

/// Bit i is set if the cell `i` columns to the right of `first` is free, for i up to `cols`.
std::uint64_t free_from(const Grid& grid, Cell first, int cols) {
  const auto words = grid.free_bits(first.row);
  const unsigned shift = static_cast<unsigned>(first.col) % 64;
  const std::uint64_t bits = words[first.col / 64] >> shift | words[(first.col + cols) / 64] << 1 << (63 - shift);
  return bits & ~std::uint64_t{0} >> (63 - cols);
}

/// `from` lies no farther right than `to`.
std::optional<Answer> try_rightwards(const Grid& grid, Cell from, Cell to) {
  const int rows = std::abs(to.row - from.row);
  const int cols = to.col - from.col;
  const int down = to.row < from.row ? -1 : 1;
  const bool is_steep = rows >= cols;

  std::array<std::uint64_t, kMostRows> by_diagonal;
  by_diagonal[0] = 0;
  std::uint64_t free = free_from(grid, from, cols);
  // An addition's carry runs along the free cells.
  const auto with_runs = [&](std::uint64_t cells) { return (((free + cells) ^ free) | cells) & free; };
  std::uint64_t reached = is_steep ? 1 : with_runs(1);
  for (int row = 1; row <= rows; ++row) {
    const std::uint64_t free_before = std::exchange(free, free_from(grid, {from.row + row * down, from.col}, cols));
    by_diagonal[row] = (reached & free) << 1 & free_before & free;
    reached = is_steep ? by_diagonal[row] | (reached & free) : with_runs(by_diagonal[row]);
    if (reached == 0) return std::nullopt;
  }
  if (reached >> cols == 0) return std::nullopt;

  const Step diagonal{down, 1};
  const Step straight = is_steep ? Step{down, 0} : Step{0, 1};
  std::string moves(std::max(rows, cols), ' ');
  int row = rows;
  int col = cols;
  for (std::size_t left = moves.size(); left > 0; --left) {
    const auto is_diagonal = static_cast<int>(by_diagonal[row] >> col & 1);
    moves[left - 1] = is_diagonal != 0 ? diagonal.digit() : straight.digit();
    row -= is_diagonal | int{is_steep};
    col -= is_diagonal | int{!is_steep};
  }
  return Answer::of_moves(std::move(moves));
}

}  // namespace

std::optional<Answer> try_without_detour(const Instance& instance) {
  const auto& [problem, grid, start, goal, sources] = instance;
  if (std::abs(goal.row - start.row) >= kMostRows || std::abs(goal.col - start.col) >= 64) return std::nullopt;
  if (start.col <= goal.col) return try_rightwards(*grid, start, goal);
  std::optional<Answer> answer = try_rightwards(*grid, goal, start);
  if (answer) turn_round(answer->moves);
  return answer;
}

}  // namespace gridbench::octile
