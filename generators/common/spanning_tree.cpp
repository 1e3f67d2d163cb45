#include "generators/common/spanning_tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include "base/interrupts.hpp"
#include "generators/common/sampling.hpp"
#include "problems/moves.hpp"

namespace gridbench {
namespace {

/// Growing one of the largest trees takes many seconds. A small one is always finished.
void heed_interruption(const Lattice& lattice) {
  constexpr int kMostNodesOfQuickTree = 1 << 20;
  if (interrupted() && lattice.node_count() > kMostNodesOfQuickTree) throw Interrupted();
}

/// Union-find with path halving.
class Components {
 public:
  explicit Components(int count) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0); }

  /// False if they were one already.
  bool unite(int one, int other) {
    one = root_of(one);
    other = root_of(other);
    parent_[std::max(one, other)] = std::min(one, other);
    return one != other;
  }

 private:
  int root_of(int item) {
    while (parent_[item] != item) {
      parent_[item] = parent_[parent_[item]];
      item = parent_[item];
    }
    return item;
  }

  std::vector<int> parent_;
};

/// The nodes from `first` up to, but without, the row and the column of `end`.
struct Section {
  Cell first;
  Cell end;
};

/// A bit for each of kMazeMoves.
constexpr std::uint8_t kDownBit = 1;
constexpr std::uint8_t kLeftBit = 2;
constexpr std::uint8_t kRightBit = 4;
constexpr std::uint8_t kUpBit = 8;

/// What each of kMazeMoves adds to the number of a node.
std::array<int, 4> steps_on(const Lattice& lattice) { return {lattice.cols(), -1, 1, -lattice.cols()}; }
bool is_vertical(unsigned move) { return ((kDownBit | kUpBit) >> move & 1) != 0; }

/// Gives each node of the section the moves that stay inside it.
void mark_moves(const Lattice& lattice, Section section, std::uint8_t* moves) {
  for (int row = section.first.row; row < section.end.row; ++row) {
    const std::span line(moves + lattice.index_of({row, section.first.col}), section.end.col - section.first.col);
    const int vertical = (row > section.first.row ? kUpBit : 0) | (row + 1 < section.end.row ? kDownBit : 0);
    std::ranges::fill(line, vertical | kLeftBit | kRightBit);
    line.front() ^= kLeftBit;
    line.back() ^= kRightBit;
  }
}

/// For a set of moves and a number below 12, the move that random.below() of their count picks from the same random
/// bits. Every count divides 12, so the number can be drawn before the set is known.
constexpr int kLots = 12;
constexpr auto kMoveByLot = [] {
  std::array<std::array<std::uint8_t, 16>, kLots> table{};
  for (int lot = 0; lot < kLots; ++lot) {
    for (unsigned moves = 1; moves < 16; ++moves) {
      unsigned rest = moves;
      for (int passed = lot * std::popcount(moves) / kLots; passed > 0; --passed) rest &= rest - 1;
      table[lot][moves] = static_cast<std::uint8_t>(std::countr_zero(rest));
    }
  }
  return table;
}();

/// A walk remembers only how it last left each node, which erases its loops. A node in the tree has no moves.
void grow_wilson_section(Lattice& lattice, Section section, Cell root, std::uint8_t* moves, std::uint8_t* exits,
                         Random& random) {
  const std::array steps = steps_on(lattice);
  mark_moves(lattice, section, moves);
  moves[lattice.index_of(root)] = 0;
  Random walk = random;
  for (int row = section.first.row; row < section.end.row; ++row) {
    heed_interruption(lattice);
    for (int col = section.first.col; col < section.end.col; ++col) {
      const int origin = lattice.index_of({row, col});
      for (int at = origin; moves[at] != 0;) {
        const int move = walk.below(kMazeMoves.size());
        const int step = steps[move] * (moves[at] >> move & 1);
        exits[at] = static_cast<std::uint8_t>(move);
        at += step;
      }
      for (int at = origin; moves[at] != 0; at += steps[exits[at]]) {
        moves[at] = 0;
        lattice.join(at, at + steps[exits[at]], is_vertical(exits[at]));
      }
    }
  }
  random = walk;
}

/// A grid with a side of 2 has no room for a wall between two corridors. It gets one corridor with niches.
Grid draw_comb(int rows, int cols, Random& random) {
  const bool along_row = rows == cols ? random.chance(0.5) : rows < cols;
  const auto cell = [&](int line, int place) { return along_row ? Cell{line, place} : Cell{place, line}; };
  Grid grid(rows, cols);
  for (int place = std::max(rows, cols) - 2; place >= 0; --place) {
    if (grid.is_free(cell(1, place + 1)) || random.chance(0.5)) grid.set_wall(cell(1, place));
  }
  return grid;
}

}  // namespace

void grow_depth_first(Lattice& lattice, Random& random) {
  const std::array steps = steps_on(lattice);
  const int cols = lattice.cols();
  // For each node, the moves to nodes that are not yet visited. A spare row at each end saves looking for the edge.
  std::vector<std::uint8_t> padded(lattice.node_count() + 2 * cols);
  std::uint8_t* const moves = &padded[cols];
  mark_moves(lattice, {{0, 0}, {lattice.rows(), cols}}, moves);
  const std::unique_ptr<int[]> trail(new int[lattice.node_count()]);
  int* trail_end = trail.get();
  // A copy stays in a register, where a write to a byte could change the original.
  Random lots = random;
  int at = lots.below(lattice.node_count());
  for (int unvisited = lattice.node_count() - 1; unvisited > 0; --unvisited) {
    moves[at + cols] &= ~kUpBit;
    moves[at - 1] &= ~kRightBit;
    moves[at + 1] &= ~kLeftBit;
    moves[at - cols] &= ~kDownBit;
    while (moves[at] == 0) at = *--trail_end;
    const unsigned move = kMoveByLot[lots.below(kLots)][moves[at]];
    // A node with no other move left need not be come back to.
    *trail_end = at;
    trail_end += (moves[at] & (moves[at] - 1)) != 0 ? 1 : 0;
    lattice.join(at, at + steps[move], is_vertical(move));
    at += steps[move];
  }
  random = lots;
}

void grow_kruskal(Lattice& lattice, Random& random) {
  // Passage 2n leads right from node n, and passage 2n + 1 down. Those off the lattice take part in the shuffle.
  constexpr int kOffLattice = -1;
  const int cols = lattice.cols();
  std::vector<int> passages(2 * lattice.node_count());
  std::iota(passages.begin(), passages.end(), 0);
  for (int row = 0; row < lattice.rows(); ++row) passages[2 * lattice.index_of({row, cols - 1})] = kOffLattice;
  for (int col = 0; col < cols; ++col) passages[2 * lattice.index_of({lattice.rows() - 1, col}) + 1] = kOffLattice;
  shuffle(passages, random);
  Components components(lattice.node_count());
  int parts = lattice.node_count();
  for (auto passage = passages.begin(); parts > 1; ++passage) {
    if (*passage == kOffLattice) continue;
    const int node = *passage / 2;
    const bool is_down = *passage % 2 == 1;
    const int next = node + (is_down ? cols : 1);
    if (!components.unite(node, next)) continue;
    lattice.join(node, next, is_down);
    if (--parts % (1 << 16) == 0) heed_interruption(lattice);
  }
}

// On a strip the walks take time that grows with the square of its length. So a long strip is grown in sections,
// each joined to the one before by one passage.
void grow_wilson(Lattice& lattice, Random& random) {
  const bool wide = lattice.cols() >= lattice.rows();
  const auto node = [&](int across, int along) { return wide ? Cell{across, along} : Cell{along, across}; };
  const int breadth = std::min(lattice.rows(), lattice.cols());
  const int length = std::max(lattice.rows(), lattice.cols());
  const int section_length = 16 * breadth;
  std::vector<std::uint8_t> moves(lattice.node_count());
  std::vector<std::uint8_t> exits(lattice.node_count());
  for (int first = 0; first < length; first += section_length) {
    const int end = std::min(length, first + section_length);
    grow_wilson_section(lattice, {node(0, first), node(breadth, end)}, node(breadth / 2, (first + end) / 2),
                        moves.data(), exits.data(), random);
    if (first == 0) continue;
    const int across = random.below(breadth);
    lattice.join(node(across, first - 1), node(across, first));
  }
}

Option tree_algorithm_option() { return {"algorithm", "dfs", "how the maze is grown: dfs, kruskal or wilson"}; }

GrowTree chosen_tree_algorithm(const Options& options) {
  constexpr std::array<GrowTree, 3> kAlgorithms{grow_depth_first, grow_kruskal, grow_wilson};
  return kAlgorithms.at(options.choice("algorithm", {"dfs", "kruskal", "wilson"}));
}

Grid draw_maze(int rows, int cols, GrowTree grow_tree, double opened_share, Random& random) {
  if (std::min(rows, cols) == 1) return {rows, cols};
  if (std::min(rows, cols) == 2) return draw_comb(rows, cols, random);
  const CorridorLayout layout(rows, cols, 0, random);
  Lattice lattice = layout.empty_lattice();
  grow_tree(lattice, random);
  if (opened_share > 0) lattice.join_at_random(opened_share, random);
  return layout.carve(lattice);
}

}  // namespace gridbench
