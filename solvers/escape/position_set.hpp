// Sets of positions as bits, one for each place in the inner square. A command is two masks and a shift.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "solvers/escape/board.hpp"

namespace gridbench::escape {

template <int Words>
struct PositionSet {
  std::array<std::uint64_t, Words> words{};

  void insert(int place) { words[place / 64] |= std::uint64_t{1} << (place % 64); }

  bool empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words) any |= word;
    return any == 0;
  }

  /// Whether `test` holds for a member. Stops at the first.
  template <class Test>
  bool any_of(Test test) const {
    for (int index = 0; index < Words; ++index) {
      for (std::uint64_t rest = words[index]; rest != 0; rest &= rest - 1) {
        if (test(index * 64 + std::countr_zero(rest))) return true;
      }
    }
    return false;
  }

  /// Every member moved by `places`, which is not 0 and less than 64 either way.
  PositionSet shifted(int places) const {
    PositionSet result;
    for (int index = 0; index < Words; ++index) {
      if (places > 0) {
        result.words[index] = words[index] << places | (index > 0 ? words[index - 1] >> (64 - places) : 0);
      } else {
        result.words[index] = words[index] >> -places | (index + 1 < Words ? words[index + 1] << (64 + places) : 0);
      }
    }
    return result;
  }

  /// The high bits are the well-mixed ones.
  std::uint64_t hash() const {
    std::uint64_t mixed = 0;
    for (const std::uint64_t word : words) mixed = (std::rotl(mixed, 29) ^ word) * 0x9E3779B97F4A7C15;
    return mixed;
  }

  PositionSet without(PositionSet other) const {
    for (int index = 0; index < Words; ++index) other.words[index] = words[index] & ~other.words[index];
    return other;
  }
  friend PositionSet operator&(PositionSet left, const PositionSet& right) {
    for (int index = 0; index < Words; ++index) left.words[index] &= right.words[index];
    return left;
  }
  friend PositionSet operator|(PositionSet left, const PositionSet& right) {
    for (int index = 0; index < Words; ++index) left.words[index] |= right.words[index];
    return left;
  }
  friend bool operator==(const PositionSet&, const PositionSet&) = default;
};

/// The commands of one board, applied to whole sets.
template <int Words>
class SetMoves {
 public:
  using Set = PositionSet<Words>;

  explicit SetMoves(const Board& board) : side_(board.inner_side()) {
    for (int position = 1; position <= board.last_position(); ++position) {
      everyone_.insert(board.place(position));
      for (Command command = 0; command < kCommands; ++command) {
        const Position next = board.after(position, command);
        (next == position ? blocked_ : next == kOut ? leaving_ : walking_)[command].insert(board.place(position));
      }
    }
  }

  const Set& everyone() const { return everyone_; }

  /// Where everyone in `positions` stands after one command; those who get out are dropped.
  Set after(const Set& positions, Command command) const {
    return (positions & blocked_[command]) | (positions & walking_[command]).shifted(step(command));
  }

  /// Everyone who is out or in `positions` after the command.
  Set before(const Set& positions, Command command) const {
    return (positions & blocked_[command]) | (positions.shifted(-step(command)) & walking_[command]) |
           leaving_[command];
  }

 private:
  int step(Command command) const { return kEscapeMoves[command].down * side_ + kEscapeMoves[command].right; }

  int side_;
  Set everyone_;
  std::array<Set, kCommands> blocked_;
  std::array<Set, kCommands> walking_;
  std::array<Set, kCommands> leaving_;
};

/// The largest board whose inner square fits the widest set.
inline constexpr int kMaxBitsetSide = 21;

/// Calls `solve.template operator()<Words>()` with the narrowest set that holds the board's inner square.
template <class Solve>
Answer with_narrowest_set(const Board& board, Solve solve) {
  const int places = board.inner_side() * board.inner_side();
  if (places <= 64) return solve.template operator()<1>();
  if (places <= 128) return solve.template operator()<2>();
  if (places <= 192) return solve.template operator()<3>();
  if (places <= 256) return solve.template operator()<4>();
  return solve.template operator()<6>();
}

}  // namespace gridbench::escape
