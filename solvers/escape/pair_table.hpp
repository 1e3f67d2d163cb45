// For each position and number of moves, the set of those who can get out together with it in that many.
//
// A word that takes a set out takes each of its pairs out, so a set with a pair that cannot leave cannot leave.
// Level r follows from level r - 1: a pair can leave in r moves if some command leads to one that can in r - 1.
#pragma once

#include <memory_resource>
#include <vector>

#include "solvers/escape/position_set.hpp"

namespace gridbench::escape {

template <int Words>
class PairTable {
 public:
  using Set = PositionSet<Words>;

  PairTable(const Board& board, const SetMoves<Words>& moves, Context& context)
      : board_(board),
        moves_(moves),
        places_(board.inner_side() * board.inner_side()),
        partners_(places_ + 1, context.heap()) {}

  /// Makes the levels up to `moves_left` available.
  void extend_to(int moves_left) {
    partners_.resize(static_cast<std::size_t>(moves_left + 1) * (places_ + 1));
    while (top_level_ < moves_left) fill_level(++top_level_);
  }

  /// Those who can get out alone.
  const Set& near_enough(int moves_left) const { return partners(places_, moves_left); }

  const Set& partners(int place, int moves_left) const { return partners_[moves_left * (places_ + 1) + place]; }

  bool every_pair_can_leave(const Set& positions, int moves_left) const {
    if (!positions.without(near_enough(moves_left)).empty()) return false;
    return !positions.any_of([&](int place) { return !positions.without(partners(place, moves_left)).empty(); });
  }

 private:
  /// The row after the last place is for someone who is out already.
  int row_of(int position) const { return position == kOut ? places_ : board_.place(position); }

  void fill_level(int level) {
    for (int position = 0; position <= board_.last_position() && board_.distance(position) <= level; ++position) {
      Set found;
      for (Command command = 0; command < kCommands; ++command) {
        const Position next = board_.after(position, command);
        if (board_.distance(next) < level) found = found | moves_.before(partners(row_of(next), level - 1), command);
      }
      partners_[level * (places_ + 1) + row_of(position)] = found;
    }
  }

  const Board& board_;
  const SetMoves<Words>& moves_;
  int places_;
  int top_level_ = 0;
  std::pmr::vector<Set> partners_;
};

}  // namespace gridbench::escape
