// Iterative deepening for boards whose inner square fits one word.
//
// On such a board most time would go to mispredicted branches, so a node here has none: a vector holds its four
// children. The pair table is kept apart for each first command and combined for each four bits of a set, so a fixed
// number of look-ups says which children have no stuck pair. The search goes depth first by small batches, whose nodes
// do not wait for each other. Batches keep dictionary order, so the first word found is the smallest.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "solvers/escape/parts/searches.hpp"
#include "solvers/escape/parts/set_moves.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/escape/parts/small_search.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridbench::escape::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using CommandTag = hn::CappedTag<std::uint64_t, kCommands>;
using CommandLanes = hn::Vec<CommandTag>;

constexpr std::uint64_t kMostNodes = 50000;
constexpr std::size_t kBatch = 16;
constexpr int kPlaces = 64;
constexpr int kGroupBits = 4;
constexpr int kGroupValues = 1 << kGroupBits;

/// A word for each command.
struct alignas(32) ByCommand {
  std::array<std::uint64_t, kCommands> words;
};

HWY_INLINE CommandLanes load(const ByCommand& row, std::size_t command) {
  return hn::Load(CommandTag(), &row.words[command]);
}
HWY_INLINE void store(CommandLanes lanes, ByCommand& row, std::size_t command) {
  hn::Store(lanes, CommandTag(), &row.words[command]);
}

/// The chosen lanes come first. Built by GCC for AVX2, Highway 1.0's own copies its table to the stack at each call.
HWY_INLINE CommandLanes compress(CommandLanes lanes, hn::Mask<CommandTag> chosen) {
#if HWY_TARGET == HWY_AVX2
  alignas(32) static constexpr auto kHalvesByChoice = [] {
    std::array<std::array<std::int32_t, 2 * kCommands>, 1 << kCommands> table{};
    for (std::size_t choice = 0; choice < table.size(); ++choice) {
      for (int half = 0, filled = 0; half < 2 * kCommands; ++half) {
        if ((choice >> half / 2 & 1) != 0) table[choice][filled++] = half;
      }
    }
    return table;
  }();
  std::array<std::uint8_t, 8> choice{};
  hn::StoreMaskBits(CommandTag(), chosen, choice.data());
  const hn::Repartition<std::int32_t, CommandTag> halves;
  const auto order = hn::SetTableIndices(halves, kHalvesByChoice[choice[0]].data());
  return hn::BitCast(CommandTag(), hn::TableLookupLanes(hn::BitCast(halves, lanes), order));
#else
  return hn::Compress(lanes, chosen);
#endif
}

class SmallSearch {
 public:
  SmallSearch(const Board& board, bool use_pairs, Context& context)
      : board_(board), use_pairs_(use_pairs), context_(context) {
    const ShiftMoves<1> moves(board);
    everyone_ = moves.everyone().words[0];
    groups_ = (moves.places() + kGroupBits - 1) / kGroupBits;
    for (Command command = 0; command < kCommands; ++command) {
      blocked_.words[command] = moves.blocked(command).words[0];
      walking_.words[command] = moves.walking(command).words[0];
      leaving_.words[command] = moves.leaving(command).words[0];
      step_up_.words[command] = std::max(moves.step(command), 0);
      step_down_.words[command] = std::max(-moves.step(command), 0);
    }
  }

  std::optional<Answer> solve(int& length) {
    for (; length <= kLongestPackedWord; ++length) {
      while (top_level_ < length) add_level();
      const std::uint64_t expanded_before = expanded_;
      const PackedWord nothing = 0;
      const PackedWord* const word = search(&everyone_, &nothing, 1, length);
      context_.count_expanded(expanded_ - expanded_before);
      if (word != nullptr) return Answer::of_moves(unpacked(*word, length));
      if (expanded_ >= kMostNodes) break;
    }
    return std::nullopt;
  }

 private:
  /// What the search needs for one number of moves left.
  struct Level {
    /// For each value of each group of bits: who can get out in time with any one of those, by first command.
    ByCommand* companions;
    /// The children of one batch.
    std::uint64_t* sets;
    PackedWord* words;
  };

  void add_level() {
    ++top_level_;
    extend_pairs();
    Level& level = levels_[top_level_];
    level = {context_.scratch<ByCommand>(groups_ * kGroupValues).data(),
             context_.scratch<std::uint64_t>(kCommands * kBatch).data(),
             context_.scratch<PackedWord>(kCommands * kBatch).data()};
    for (std::size_t command = 0; command < kCommands; command += hn::Lanes(CommandTag())) {
      for (int group = 0; group < groups_; ++group) {
        ByCommand* const rows = level.companions + group * kGroupValues;
        store(hn::Set(CommandTag(), ~std::uint64_t{0}), rows[0], command);
        for (int bit = 0; bit < kGroupBits; ++bit) {
          const CommandLanes added = load(by_place_[group * kGroupBits + bit], command);
          for (int lower = 0; lower < 1 << bit; ++lower) {
            store(hn::And(load(rows[lower], command), added), rows[(1 << bit) + lower], command);
          }
        }
      }
    }
  }

  /// PairTable's step from one level to the next, for the four commands at once. Each pass ends before the next
  /// begins, so that no vector is loaded from words that have only just been stored.
  void extend_pairs() {
    int near = 0;
    for (; near <= board_.last_position() && board_.distance(near) <= top_level_; ++near) {
      for (Command command = 0; command < kCommands; ++command) {
        row_of(near).words[command] = partners_[board_.after(near, command)];
      }
    }
    for (std::size_t command = 0; command < kCommands; command += hn::Lanes(CommandTag())) {
      const CommandLanes zero = hn::Zero(CommandTag());
      const CommandLanes leaving = load(leaving_, command);
      for (int position = 0; position < near; ++position) {
        const CommandLanes after = load(row_of(position), command);
        const CommandLanes behind = hn::Shl(hn::Shr(after, load(step_up_, command)), load(step_down_, command));
        const CommandLanes inside = hn::OrAnd(hn::And(after, load(blocked_, command)), behind, load(walking_, command));
        // Someone with no partner after the command is too far, unless the command took them out.
        const CommandLanes own =
            hn::Set(CommandTag(), position == kOut ? everyone_ : std::uint64_t{1} << board_.place(position));
        const auto too_far = hn::Eq(hn::OrAnd(after, own, leaving), zero);
        store(hn::IfThenZeroElse(too_far, hn::Or(inside, leaving)), row_of(position), command);
      }
    }
    for (int position = 0; position < near; ++position) {
      const auto& words = row_of(use_pairs_ ? position : kOut).words;
      partners_[position] = words[0] | words[1] | words[2] | words[3];
    }
  }

  ByCommand& row_of(int position) { return by_place_[position == kOut ? kPlaces : board_.place(position)]; }

  /// The nodes have one depth and are in dictionary order. Null if none leads out, or once kMostNodes are spent.
  const PackedWord* search(const std::uint64_t* sets, const PackedWord* words, std::size_t count, int moves_left) {
    if (moves_left == 0) return words;
    const Level level = levels_[moves_left];
    for (std::size_t node = 0; node < count && expanded_ < kMostNodes;) {
      const std::size_t batch_end = std::min(count, node + kBatch);
      expanded_ += batch_end - node;
      std::size_t children = 0;
      for (; node < batch_end; ++node) children = add_children(sets[node], words[node], level, children);
      if (children == 0) continue;
      if (const PackedWord* word = search(level.sets, level.words, children, moves_left - 1)) return word;
    }
    return nullptr;
  }

  /// Writes the children with no stuck pair after the level's first `count`, and returns the new count.
  HWY_INLINE std::size_t add_children(std::uint64_t set, PackedWord word, Level level, std::size_t count) const {
    const CommandTag tag;
    const CommandLanes members = hn::Set(tag, set);
    for (std::size_t command = 0; command < kCommands; command += hn::Lanes(tag)) {
      CommandLanes allowed = members;
      std::uint64_t rest = set;
      for (int group = 0; group < groups_; ++group, rest >>= kGroupBits) {
        allowed = hn::And(allowed, load(level.companions[group * kGroupValues + rest % kGroupValues], command));
      }
      const auto open = hn::Eq(allowed, members);
      const CommandLanes walkers = hn::And(members, load(walking_, command));
      const CommandLanes moved = hn::Shr(hn::Shl(walkers, load(step_up_, command)), load(step_down_, command));
      hn::StoreU(compress(hn::OrAnd(moved, members, load(blocked_, command)), open), tag, level.sets + count);
      const CommandLanes longer = hn::Or(hn::Set(tag, kCommands * word), load(kEachCommand, command));
      hn::StoreU(compress(longer, open), tag, level.words + count);
      count += hn::CountTrue(tag, open);
    }
    return count;
  }

  static constexpr ByCommand kEachCommand{{0, 1, 2, 3}};

  /// As in ShiftMoves. Of the two steps, one is 0.
  ByCommand blocked_, walking_, leaving_, step_up_, step_down_;
  /// The top level's companions of single places, and last those of someone who is out.
  std::array<ByCommand, kPlaces + 1> by_place_{};
  /// The same by position, for any first command.
  std::array<std::uint64_t, kPlaces + 1> partners_{};
  std::array<Level, kLongestPackedWord + 1> levels_;
  const Board& board_;
  bool use_pairs_;
  Context& context_;
  std::uint64_t everyone_;
  int groups_;
  int top_level_ = 0;
  std::uint64_t expanded_ = 0;
};

}  // namespace

std::optional<Answer> search_small_board(const Board& board, int& lower_bound, bool use_pairs, Context& context) {
  return SmallSearch(board, use_pairs, context).solve(lower_bound);
}

}  // namespace gridbench::escape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench::escape {

HWY_EXPORT(search_small_board);

std::optional<Answer> search_small_board(const Board& board, int& lower_bound, bool use_pairs, Context& context) {
  return HWY_DYNAMIC_DISPATCH(search_small_board)(board, lower_bound, use_pairs, context);
}

}  // namespace gridbench::escape
#endif
