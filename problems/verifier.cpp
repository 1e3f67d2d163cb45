#include "problems/verifier.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "problems/replay.hpp"
#include "problems/rules.hpp"

namespace gridbench {
namespace {

/// Spreads from some free cells, one move at a time.
///
/// Neighbours' distances differ by at most one, so the distance modulo 3 tells which neighbour is nearer.
/// That keeps the largest grids at a byte a cell.
class Flood {
 public:
  Flood(const Grid& grid, std::vector<Cell> sources)
      : grid_(grid), marks_(static_cast<std::size_t>(grid.cell_count())), frontier_(std::move(sources)) {
    for (const Cell cell : frontier_) marks_[index_of(cell)] = mark_for(0);
  }

  /// Reaches the cells one move farther; false if there are none.
  bool spread() {
    const std::uint8_t mark = mark_for(++radius_);
    next_.clear();
    for (const Cell cell : frontier_) {
      for (const Move& move : kMazeMoves) {
        const Cell neighbour = move.from(cell);
        if (!grid_.is_free(neighbour) || reached(neighbour)) continue;
        marks_[index_of(neighbour)] = mark;
        next_.push_back(neighbour);
      }
    }
    frontier_.swap(next_);
    return !frontier_.empty();
  }

  std::int64_t radius() const { return radius_; }
  bool reached(Cell cell) const { return marks_[index_of(cell)] != 0; }

  /// Only for a neighbour of a cell at `distance` + 1.
  bool is_at(Cell cell, std::int64_t distance) const {
    return grid_.contains(cell) && marks_[index_of(cell)] == mark_for(distance);
  }

 private:
  static std::uint8_t mark_for(std::int64_t distance) { return static_cast<std::uint8_t>(1 + distance % 3); }
  std::size_t index_of(Cell cell) const { return static_cast<std::size_t>(cell.row) * grid_.cols() + cell.col; }

  const Grid& grid_;
  std::vector<std::uint8_t> marks_;
  std::vector<Cell> frontier_;
  std::vector<Cell> next_;
  std::int64_t radius_ = 0;
};

}  // namespace

Answer verified_maze_answer(const Instance& instance) {
  const Grid& grid = *instance.grid;
  if (!grid.is_free(instance.start) || !grid.is_free(instance.goal)) return Answer::no_way();
  Flood from_goal(grid, {instance.goal});
  while (!from_goal.reached(instance.start)) {
    if (!from_goal.spread()) return Answer::no_way();
  }
  if (instance.problem == Problem::distance) return Answer::of_length(from_goal.radius());

  // Any move that gets nearer lies on a shortest path, so the first such move at each step gives the smallest.
  std::string moves;
  Cell at = instance.start;
  for (std::int64_t left = from_goal.radius(); left > 0; --left) {
    const auto gets_nearer = [&](const Move& move) { return from_goal.is_at(move.from(at), left - 1); };
    const Move& move = *std::ranges::find_if(kMazeMoves, gets_nearer);
    moves.push_back(move.letter);
    at = move.from(at);
  }
  return Answer::of_moves(std::move(moves));
}

std::vector<Cell> walled_in_cells(const Grid& board) {
  std::vector<Cell> exits;
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      if (on_outer_ring(board, {row, col}) && board.is_free({row, col})) exits.push_back({row, col});
    }
  }
  Flood from_exits(board, std::move(exits));
  while (from_exits.spread()) {
  }
  std::vector<Cell> cells = starting_positions(board);
  std::erase_if(cells, [&](Cell cell) { return from_exits.reached(cell); });
  return cells;
}

}  // namespace gridbench
