// Each walk takes at least one person out and nobody comes back, so the crowd is gone after finitely many.
// Walking the nearest first is better on open boards and the farthest first in mazes, so both are tried.
#include <algorithm>
#include <memory_resource>
#include <numeric>
#include <vector>

#include "solvers/escape/parts/searches.hpp"

namespace gridbench::escape {
namespace {

enum class Walker { nearest, farthest };

std::string walk_everyone_out(const Board& board, Walker choice, Context& context) {
  std::pmr::vector<Position> crowd(board.last_position(), context.heap());  // Sorted, so the nearest come first.
  std::iota(crowd.begin(), crowd.end(), 1);
  std::string word;
  while (!crowd.empty()) {
    for (Position walker = choice == Walker::nearest ? crowd.front() : crowd.back(); walker != kOut;) {
      Command command = 0;
      while (board.distance(board.after(walker, command)) >= board.distance(walker)) ++command;
      word += letter_of(command);
      walker = board.after(walker, command);
      for (Position& position : crowd) position = board.after(position, command);
      context.count_expanded();
    }
    std::erase(crowd, kOut);
    std::ranges::sort(crowd);
    crowd.erase(std::unique(crowd.begin(), crowd.end()), crowd.end());
  }
  return word;
}

Answer solve(const Instance& instance, Context& context) {
  const Board board(*instance.grid, context);
  if (!board.solvable()) return Answer::no_way();
  context.report_lower_bound(quick_lower_bound(board));
  return Answer::of_moves(greedy_word(board, context));
}

}  // namespace

std::string greedy_word(const Board& board, Context& context) {
  const std::string farthest_first = walk_everyone_out(board, Walker::farthest, context);
  context.report_upper_bound(std::ssize(farthest_first));
  const std::string nearest_first = walk_everyone_out(board, Walker::nearest, context);
  context.report_upper_bound(std::ssize(nearest_first));
  return nearest_first.size() < farthest_first.size() ? nearest_first : farthest_first;
}

Solver greedy_solver() {
  return {.name = "greedy",
          .summary = "walks one person out at a time, along a shortest path",
          .problems = {Problem::escape},
          .prepare = without_options(solve),
          .exact = false};
}

}  // namespace gridbench::escape
