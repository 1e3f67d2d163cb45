// Dijkstra's search as in a textbook, in doubles. It shares no code with the solvers, and is never timed.
#include "problems/terrain/verifier.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>

#include "problems/moves.hpp"
#include "problems/shortest/cell_table.hpp"
#include "problems/shortest/keypad_answers.hpp"

namespace gridbench {
namespace {

struct CheapestWay {
  double cost = std::numeric_limits<double>::infinity();
  const Move* last_move = nullptr;
};

struct WaitingCell {
  double cost;
  Cell cell;
  friend bool operator<(const WaitingCell& later, const WaitingCell& sooner) { return later.cost > sooner.cost; }
};

/// The ways to all cells, or to enough of them that the way to `goal` is known.
CellTable<CheapestWay> cheapest_ways(const Grid& grid, const MoveRules& rules, std::span<const Cell> sources,
                                     std::optional<Cell> goal) {
  CellTable<CheapestWay> ways(grid);
  std::priority_queue<WaitingCell> queue;
  const auto offer = [&](Cell cell, CheapestWay way) {
    if (way.cost >= ways[cell].cost) return;
    ways[cell] = way;
    queue.push({way.cost, cell});
  };
  for (const Cell source : sources) {
    if (grid.is_free(source)) offer(source, {0});
  }
  while (!queue.empty() && queue.top().cell != goal) {
    const auto [cost, cell] = queue.top();
    queue.pop();
    if (cost > ways[cell].cost) continue;
    for (const Move& move : kKeypadMoves) {
      const Cell next = move.from(cell);
      if (rules.allows(grid, cell, next)) offer(next, {cost + rules.cost(grid, cell, next), &move});
    }
  }
  return ways;
}

bool has_only_whole_costs(const Grid& grid, const MoveRules& rules) {
  const auto is_whole = [](double cost) { return cost == std::floor(cost); };
  if (!grid.value_bounds().whole) return false;
  if (rules.charge == MoveRules::Charge::entered && (rules.moves == 4 || is_whole(rules.diagonal))) return true;
  for (Cell cell; cell.row < grid.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols(); ++cell.col) {
      if (!grid.is_free(cell)) continue;
      for (const Move& move : kKeypadMoves) {
        const Cell next = move.from(cell);
        if (rules.allows(grid, cell, next) && !is_whole(rules.cost(grid, cell, next))) return false;
      }
    }
  }
  return true;
}

}  // namespace

Answer verified_cheapest_path(const Instance& instance, const MoveRules& rules) {
  if (!instance.grid->is_free(instance.goal)) return Answer::no_way();
  CellTable<CheapestWay> ways = cheapest_ways(*instance.grid, rules, {&instance.start, 1}, instance.goal);
  if (std::isinf(ways[instance.goal].cost)) return Answer::no_way();
  std::string digits;
  for (Cell at = instance.goal; at != instance.start;) {
    const Move& move = *ways[at].last_move;
    digits.push_back(move.letter);
    at = {at.row - move.down, at.col - move.right};
  }
  std::ranges::reverse(digits);
  return Answer::of_moves(std::move(digits));
}

std::vector<double> verified_field(const Instance& instance, const MoveRules& rules) {
  const Grid& grid = *instance.grid;
  CellTable<CheapestWay> ways = cheapest_ways(grid, rules, instance.sources, std::nullopt);
  std::vector<double> field;
  field.reserve(grid.cell_count());
  for (Cell cell; cell.row < grid.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols(); ++cell.col) field.push_back(ways[cell].cost);
  }
  return field;
}

double cost_of_path(const Instance& instance, const MoveRules& rules, std::string_view digits) {
  double cost = 0;
  Cell at = instance.start;
  for (const char digit : digits) {
    const Move* move = move_lettered(kKeypadMoves, digit);
    if (move == nullptr || !instance.grid->contains(move->from(at))) break;
    cost += rules.cost(*instance.grid, at, move->from(at));
    at = move->from(at);
  }
  return cost;
}

bool CostComparison::matches(double given, double right) {
  // From here on a double cannot hold every whole number.
  constexpr double kFirstRoundedCost = 0x1p53;
  if (given == right) return true;
  if (std::isinf(right) || !(std::abs(given - right) <= tolerance_ * right)) return false;
  if (!moves_are_whole_) moves_are_whole_ = has_only_whole_costs(grid_, rules_);
  return !*moves_are_whole_ || right >= kFirstRoundedCost;
}

bool is_printed_cost(double stated, double cost, const Grid& grid, const MoveRules& rules) {
  constexpr double kHalfOfEighthDecimal = 0.5e-8;
  return std::abs(stated - cost) <= kHalfOfEighthDecimal ||
         CostComparison(grid, rules, kPrintedCostTolerance).matches(stated, cost);
}

}  // namespace gridbench
