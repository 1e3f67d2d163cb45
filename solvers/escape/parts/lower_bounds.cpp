// Lengths that no answer can be shorter than.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <utility>
#include <vector>

#include "solvers/escape/parts/searches.hpp"

namespace gridbench::escape {
namespace {

/// Breadth-first search backwards from the pair that is out. A pair first met at depth d needs d moves.
class PairSweep {
 public:
  static std::size_t words_for(const Board& board) { return index_of(board.last_position() + 1, 0) / 64 + 1; }

  PairSweep(const Board& board, Context& context)
      : board_(board),
        context_(context),
        met_(words_for(board), context.heap()),
        frontier_(context.heap()),
        next_(context.heap()) {}

  int depth() {
    meet(kOut, kOut);
    for (int depth = 0;; ++depth) {
      context_.report_lower_bound(depth);
      frontier_.swap(next_);
      next_.clear();
      for (std::size_t index = 0; index < frontier_.size(); ++index) {
        if (index % 65536 == 0) context_.check_time();
        meet_predecessors(frontier_[index]);
      }
      if (next_.empty() || out_of_memory_) return depth;
    }
  }

 private:
  using Pair = std::pair<Position, Position>;

  static std::size_t index_of(std::size_t higher, std::size_t lower) { return higher * (higher + 1) / 2 + lower; }

  template <class Visit>
  void for_each_before(int position, Command command, Visit visit) const {
    if (position != kOut) return board_.for_each_before(position, command, visit);
    for (int origin = 0; origin <= board_.last_position() && board_.distance(origin) <= 1; ++origin) {
      if (board_.after(origin, command) == kOut) visit(origin);
    }
  }

  void meet_predecessors(Pair pair) {
    for (Command command = 0; command < kCommands; ++command) {
      for_each_before(pair.first, command, [&](int one) {
        for_each_before(pair.second, command, [&](int other) { meet(std::max(one, other), std::min(one, other)); });
      });
    }
  }

  void meet(int higher, int lower) {
    const std::size_t index = index_of(higher, lower);
    const std::uint64_t bit = std::uint64_t{1} << (index % 64);
    if ((met_[index / 64] & bit) != 0) return;
    met_[index / 64] |= bit;
    if (next_.size() == next_.capacity() && 2 * (next_.size() + 1) * sizeof(Pair) > context_.bytes_left()) {
      out_of_memory_ = true;
    } else {
      next_.emplace_back(higher, lower);
    }
  }

  const Board& board_;
  Context& context_;
  std::pmr::vector<std::uint64_t> met_;
  std::pmr::vector<Pair> frontier_;
  std::pmr::vector<Pair> next_;
  bool out_of_memory_ = false;
};

}  // namespace

// A command makes a set smaller only through members who leave, or who stand at a wall and are joined there.
int quick_lower_bound(const Board& board) {
  std::array<int, kCommands> losses{};
  for (int position = 1; position <= board.last_position(); ++position) {
    for (Command command = 0; command < kCommands; ++command) {
      const Position next = board.after(position, command);
      losses[command] += next == kOut || next == position ? 1 : 0;
    }
  }
  const int largest_loss = std::max(std::ranges::max(losses), 1);
  return std::max(board.farthest_distance(), (board.last_position() + largest_loss - 1) / largest_loss);
}

int pair_lower_bound(const Board& board, Context& context) {
  if (PairSweep::words_for(board) * sizeof(std::uint64_t) > context.bytes_left()) return 0;
  return PairSweep(board, context).depth();
}

}  // namespace gridbench::escape
