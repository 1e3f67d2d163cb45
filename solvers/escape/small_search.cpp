// On such a board most time would go to mispredicted branches, so a node here has none. The pair table is kept apart
// for each first command and combined for each four bits of a set, so a fixed number of look-ups says which children
// have no stuck pair. The search goes depth first by small batches, whose nodes do not wait for each other.
// Batches keep dictionary order, so the first word found is the smallest.
#include "solvers/escape/small_search.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "solvers/escape/set_moves.hpp"

namespace gridbench::escape {
namespace {

constexpr std::uint64_t kMostNodes = 30000;
constexpr int kLongestWord = kLongestPackedWord;
constexpr std::size_t kBatch = 8;
constexpr int kPlaces = 64;
constexpr int kGroupBits = 4;
constexpr int kGroupValues = 1 << kGroupBits;

using Set = PositionSet<1>;

/// A set's bits for each first command.
struct alignas(32) Companions {
  std::array<std::uint64_t, kCommands> after;

  friend Companions operator&(const Companions& left, const Companions& right) {
    Companions both;
    for (Command command = 0; command < kCommands; ++command) {
      both.after[command] = left.after[command] & right.after[command];
    }
    return both;
  }
};

constexpr std::uint64_t kAll = ~std::uint64_t{0};
constexpr Companions kAnyone{{kAll, kAll, kAll, kAll}};

class SmallSearch {
 public:
  SmallSearch(const Board& board, ExactSettings settings, Context& context)
      : board_(board),
        settings_(settings),
        context_(context),
        moves_(board),
        groups_((moves_.places() + 2 * kGroupBits - 1) / (2 * kGroupBits) * 2) {}

  std::optional<Answer> solve(int& length) {
    for (; length <= kLongestWord; ++length) {
      while (top_level_ < length) add_level();
      const std::uint64_t expanded_before = expanded_;
      const Node root{moves_.everyone(), 0};
      const std::optional<PackedWord> word = search({&root, 1}, length);
      context_.count_expanded(expanded_ - expanded_before);
      if (word) return Answer::of_moves(unpacked(*word, length));
      if (expanded_ >= kMostNodes) break;
    }
    return std::nullopt;
  }

 private:
  struct Node {
    Set positions;
    PackedWord word;
  };

  void add_level() {
    const int level = ++top_level_;
    const ShiftMoves<1> moves = moves_;  // A copy stays in registers across the stores below.
    const auto& below = partners_[(level - 1) % 2];
    const int partner_mask = settings_.pairs ? -1 : kOut;
    for (int position = 0; position <= board_.last_position() && board_.distance(position) <= level; ++position) {
      Companions& row = by_place_[position == kOut ? kPlaces : moves.place(position)];
      Set partners;
      for (Command command = 0; command < kCommands; ++command) {
        const Position next = board_.after(position, command);
        Set found = moves.before(below[next & partner_mask], command);
        found.words[0] &= -static_cast<std::uint64_t>(board_.distance(next) < level);
        partners = partners | found;
        row.after[command] = found.words[0];
      }
      partners_[level % 2][position] = partners;
    }

    children_[level] = context_.scratch<Node>(kCommands * kBatch).data();
    Companions* rows = levels_[level] = context_.scratch<Companions>(groups_ * kGroupValues).data();
    for (int group = 0; group < groups_; ++group, rows += kGroupValues) {
      rows[0] = kAnyone;
      for (int bit = 0; bit < kGroupBits; ++bit) {
        const Companions added = by_place_[group * kGroupBits + bit];
        for (int lower = 0; lower < 1 << bit; ++lower) rows[(1 << bit) + lower] = rows[lower] & added;
      }
    }
  }

  /// For each first command, those who can get out in time together with any one of `positions`.
  Companions companions_of(Set positions, int moves_left) const {
    Companions all = kAnyone;
    const Companions* rows = levels_[moves_left];
    std::uint64_t rest = positions.words[0];
    for (int group = 0; group < groups_; group += 2, rows += 2 * kGroupValues, rest >>= 2 * kGroupBits) {
      all = all & rows[rest % kGroupValues] & rows[kGroupValues + (rest >> kGroupBits) % kGroupValues];
    }
    return all;
  }

  /// `nodes` have one depth and are in dictionary order. Gives up at kMostNodes.
  std::optional<PackedWord> search(std::span<const Node> nodes, int moves_left) {
    if (moves_left == 0) return nodes.front().word;
    const ShiftMoves<1> moves = moves_;
    while (!nodes.empty() && expanded_ < kMostNodes) {
      const std::span<const Node> batch = nodes.first(std::min(nodes.size(), kBatch));
      nodes = nodes.subspan(batch.size());
      expanded_ += batch.size();
      Node* const children = children_[moves_left];
      std::size_t count = 0;
      for (const Node node : batch) {
        const Companions companions = companions_of(node.positions, moves_left);
        for (Command command = 0; command < kCommands; ++command) {
          children[count] = {moves.after(node.positions, command), kCommands * node.word + command};
          count += (node.positions.words[0] & ~companions.after[command]) == 0 ? 1 : 0;
        }
      }
      if (count == 0) continue;
      if (const auto word = search({children, count}, moves_left - 1)) return word;
    }
    return std::nullopt;
  }

  const Board& board_;
  ExactSettings settings_;
  Context& context_;
  ShiftMoves<1> moves_;
  int groups_;  ///< An even number.
  /// For each number of moves: a row for each value of each group of bits.
  std::array<Companions*, kLongestWord + 1> levels_;
  int top_level_ = 0;
  /// The top level for single places, and last for someone who is out.
  std::array<Companions, kPlaces + 1> by_place_{};
  /// By position and for any first command, at the top level and the one below.
  std::array<std::array<Set, kPlaces + 1>, 2> partners_;
  std::array<Node*, kLongestWord + 1> children_;  ///< For each number of moves, room for one batch's.
  std::uint64_t expanded_ = 0;
};

}  // namespace

std::optional<Answer> search_small_board(const Board& board, int& lower_bound, ExactSettings settings,
                                         Context& context) {
  return SmallSearch(board, settings, context).solve(lower_bound);
}

}  // namespace gridbench::escape
