// Dijkstra's search from the goal over the junctions of a maze whose corridors are one block wide.
//
// Short dead ends are filled first, bit-parallel, which removes most junctions. The corridors that are left are then
// followed, and their runs are kept, so that the path can be written without looking at the grid again.
//
// Inside a block, distance is Manhattan distance. So a way into a junction is known by the first cell that it reaches
// and that cell's distance: a label. Where loops meet in a wide junction, each of several labels can be the best for
// some of its cells, and all of those go on.
#include <algorithm>
#include <bit>
#include <functional>
#include <limits>
#include <tuple>

#include "problems/moves.hpp"
#include "solvers/maze/parts/corridor_walker.hpp"
#include "solvers/maze/parts/maze_solver.hpp"
#include "solvers/maze/parts/searches.hpp"
#include "solvers/parts/scratch_vector.hpp"

namespace gridbench::maze {
namespace {

struct JunctionLabel {
  static constexpr int kUnused = -1;

  Cell block;
  Cell cell;
  int distance = kUnused;
  unsigned useless = 0;  ///< A bit for each move whose corridor is known to shorten no way.
  /// The slot of the label that it came from, and the last of the runs that lead from there to here.
  std::uint32_t nearer = 0;
  std::uint32_t last_run = 0;

  int distance_of(Cell other) const { return distance + manhattan_distance(cell, other); }
};

class CorridorSearch {
 public:
  /// What a search needs room for.
  struct Sizes {
    Sizes(const BitPlane& plane, const BitPlane::Census& census, bool is_wide)
        : labels(census.junctions + 2 + (is_wide ? census.junctions / 2 + 16 : 0)),
          slots(labels + labels / 2 + 1),
          turns(census.turns),
          // A run ends at a turn, or at a junction from one of four sides, or at its longest, or in the one dead end at
          // hand.
          runs_once(turns + 4 * (census.junctions + 2) +
                    std::size_t{2} * plane.lines() * plane.length() / Run::kLongest + 1),
          runs(runs_once * (is_wide ? 2 : 1)),
          bytes(BitPlane::bytes_for(plane.length(), plane.lines()) + slots * sizeof(JunctionLabel) + runs +
                (is_wide ? WayThroughBlocks::bytes_for(turns) : 0)) {}

    std::size_t labels;
    std::size_t slots;
    std::size_t turns;
    std::size_t runs_once;  ///< If no corridor is followed twice. Between cells, none is.
    std::size_t runs;
    std::size_t bytes;
  };

  CorridorSearch(const Instance& instance, const CorridorWalker& walker, const Sizes& sizes, Context& context)
      : instance_(instance),
        walker_(walker),
        sizes_(sizes),
        context_(context),
        labels_(context.scratch<JunctionLabel>(sizes.slots)),
        runs_(context.scratch<Run>(sizes.runs).data()),
        queue_(kFirstQueueSize, context) {
    std::ranges::fill(labels_, JunctionLabel{});
  }

  /// The start's distance or Answer::kNoWay. Empty if junctions get too many labels.
  std::optional<int> spread() {
    keep({walker_.ends[1], instance_.goal, 0}, 0);
    Run* runs_end = runs_;
    while (!queue_.empty()) {
      std::pop_heap(queue_.begin(), queue_.end(), std::greater{});
      const std::uint64_t entry = queue_.pop();
      const auto slot = static_cast<std::uint32_t>(entry);
      const JunctionLabel& label = labels_[slot];
      if (static_cast<int>(entry >> 32) != label.distance) continue;
      if (label.distance >= best_) break;
      unsigned open = 0;
      for (int move = kDown; move <= kUp; ++move)
        open |= unsigned{walker_.rows.is_free(kMazeMoves[move].from(label.block))} << move;
      if (label.distance > 0) open &= ~(1U << way_to_goal(label));
      for (open &= ~label.useless; open != 0; open &= (open - 1) & ~label.useless) {
        if (is_wide() && (label_count_ == sizes_.labels || runs_end + sizes_.runs_once > runs_ + sizes_.runs))
          return std::nullopt;
        const auto arrival = walker_.follow(label.block, label.cell, std::countr_zero(open), runs_end);
        context_.count_expanded(arrival.runs_end - runs_end);
        if (arrival.is_dead_end) continue;
        const auto last_run = static_cast<std::uint32_t>(arrival.runs_end - 1 - runs_);
        const JunctionLabel offer{arrival.block, arrival.cell, label.distance + arrival.length, 0, slot, last_run};
        // Labels that go on later are no nearer than this one, but may gain by where they lie in the two blocks.
        const bool is_long = !is_wide() || arrival.length > 2 * walker_.blocks->span_of(label.block) +
                                                                walker_.blocks->span_of(arrival.block);
        if (keep(offer, unsigned{is_long} << way_to_goal(offer))) runs_end = arrival.runs_end;
      }
    }
    return best_ == kUnreached ? Answer::kNoWay : best_;
  }

  /// The smallest moves from the start, if it has a way.
  std::string moves() const { return is_wide() ? moves_through_blocks() : moves_through_cells(); }

 private:
  static constexpr int kUnreached = std::numeric_limits<int>::max();
  static constexpr std::size_t kFirstQueueSize = 64;

  bool is_wide() const { return walker_.blocks != nullptr; }
  int way_to_goal(const JunctionLabel& label) const { return opposite_of(runs_[label.last_run].move()); }

  /// A block's labels lie between this slot and the next unused one.
  std::size_t first_slot(Cell block) const {
    return ((std::bit_cast<std::uint64_t>(block) * 0x9e3779b97f4a7c15) >> 32) * labels_.size() >> 32;
  }
  std::size_t next_slot(std::size_t slot) const { return slot + 1 == labels_.size() ? 0 : slot + 1; }

  /// Unless another label is better for every cell. One that is worse for every cell has not gone on yet, and makes
  /// room. The moves in `useless` are so for all labels of the block.
  bool keep(JunctionLabel offer, unsigned useless) {
    std::size_t slot = first_slot(offer.block);
    for (; labels_[slot].distance != JunctionLabel::kUnused; slot = next_slot(slot)) {
      JunctionLabel& known = labels_[slot];
      if (known.block != offer.block) continue;
      useless = known.useless |= useless;
      if (known.distance_of(offer.cell) < offer.distance) return false;
      if (offer.distance_of(known.cell) < known.distance) break;
      if (known.cell != offer.cell) continue;
      if (way_to_goal(known) <= way_to_goal(offer)) return false;
      known.nearer = offer.nearer;
      known.last_run = offer.last_run;
      return true;
    }
    label_count_ += static_cast<std::size_t>(labels_[slot].distance == JunctionLabel::kUnused);
    offer.useless = useless;
    labels_[slot] = offer;
    queue_.push(static_cast<std::uint64_t>(offer.distance) << 32 | slot);
    std::push_heap(queue_.begin(), queue_.end(), std::greater{});
    if (offer.block == walker_.ends[0]) best_ = std::min(best_, offer.distance_of(instance_.start));
    return true;
  }

  /// Orders the labels of a block by the length of their ways from `at`, and then by their smallest moves. A way that
  /// `came_up` makes its first moves aside before it does so.
  std::tuple<int, int, int, int> order_of(const JunctionLabel& label, Cell at, bool came_up) const {
    constexpr int kFar = 1 << 29;
    const auto order_aside = [](int cols) { return cols < 0 ? cols - kFar : -cols; };
    const int move = way_to_goal(label);
    const int aside = move == kDown ? 0 : label.cell.col - at.col;
    const int down = move == kDown ? kFar : std::max(label.cell.row - at.row, 0);
    return {label.distance_of(at), came_up ? order_aside(aside) : 0, -down,
            order_aside(move == kUp ? aside : kFar * kMazeMoves[move].right)};
  }

  /// The label of `block` that the smallest path from `at` follows.
  const JunctionLabel& label_to_follow(Cell block, Cell at, bool came_up) const {
    std::size_t slot = first_slot(block);
    while (labels_[slot].block != block) slot = next_slot(slot);
    const JunctionLabel* best = &labels_[slot];
    while (labels_[slot = next_slot(slot)].distance != JunctionLabel::kUnused) {
      const JunctionLabel& label = labels_[slot];
      if (label.block == block && order_of(label, at, came_up) < order_of(*best, at, came_up)) best = &label;
    }
    return *best;
  }

  std::string moves_through_blocks() const {
    WayThroughBlocks way(*walker_.blocks, instance_.start, sizes_.turns, context_);
    for (bool came_up = false; way.block() != walker_.ends[1];) {
      const JunctionLabel& label = label_to_follow(way.block(), way.cell(), came_up);
      const Cell next = labels_[label.nearer].block;
      const Run* run = runs_ + label.last_run + 1;
      do {
        --run;
        way.add(opposite_of(run->move()), run->length());
      } while (way.block() != next);
      came_up = run->move() == kDown;
    }
    return way.moves_to(instance_.goal, best_);
  }

  std::string moves_through_cells() const {
    constexpr int kBytesWritten = 32;
    static_assert(kBytesWritten >= Run::kLongest);
    static constexpr auto kLettersBack = [] {
      std::array<std::array<char, kBytesWritten>, kMazeMoves.size()> letters{};
      for (int move = kDown; move <= kUp; ++move) letters[move].fill(kMazeMoves[opposite_of(move)].letter);
      return letters;
    }();

    std::string moves(best_ + kBytesWritten, ' ');
    char* letters = moves.data();
    const JunctionLabel* label = &label_to_follow(instance_.start, instance_.start, false);
    for (; label->distance > 0; label = &labels_[label->nearer]) {
      const char* const end = letters + (label->distance - labels_[label->nearer].distance);
      for (const Run* runs_end = runs_ + label->last_run + 1; letters != end;) {
        const Run run = *--runs_end;
        std::memcpy(std::exchange(letters, letters + run.length()), kLettersBack[run.move()].data(), kBytesWritten);
      }
    }
    moves.resize(best_);
    return moves;
  }

  const Instance& instance_;
  const CorridorWalker& walker_;
  const Sizes& sizes_;
  Context& context_;
  std::span<JunctionLabel> labels_;  ///< A hash table with open addressing, which never grows.
  std::size_t label_count_ = 0;
  Run* runs_;
  ScratchVector<std::uint64_t> queue_;  ///< A heap of distances, each with its label's slot in the low half.
  int best_ = kUnreached;
};

}  // namespace

std::optional<Answer> try_corridors(const Instance& instance, const Blocks* blocks, std::int64_t most_junctions,
                                    Context& context) {
  // Beyond this, the search takes only so much that all of `auto` stays under a byte a cell.
  constexpr std::size_t kBytesOfAnySearch = std::size_t{4} << 20;
  const Grid& grid = *instance.grid;
  const bool is_wide = blocks != nullptr;
  const std::size_t allowance = kBytesOfAnySearch + grid.cell_count() * 9 / 16;
  const std::size_t plane_bytes =
      is_wide ? BitPlane::bytes_for(grid, *blocks) : BitPlane::bytes_for(grid.rows(), grid.cols());
  if (plane_bytes > context.bytes_left() / 8 || (is_wide && plane_bytes > allowance / 2)) return std::nullopt;

  const std::array ends = is_wide ? std::array{blocks->block_of(instance.start), blocks->block_of(instance.goal)}
                                  : std::array{instance.start, instance.goal};
  BitPlane plane = is_wide ? BitPlane::columns_of(grid, *blocks, context) : BitPlane(grid, context);
  const auto in_plane = [&](Cell block) { return is_wide ? Cell{block.col, block.row} : block; };
  plane.fill_dead_ends({in_plane(ends[0]), in_plane(ends[1])}, context);
  const BitPlane::Census census = plane.census();
  const CorridorSearch::Sizes sizes(plane, census, is_wide);
  if (census.junctions > most_junctions || sizes.bytes > std::min(allowance, context.bytes_left() / 2))
    return std::nullopt;

  const BitPlane other = plane.transposed(context);
  const CorridorWalker walker{is_wide ? other : plane, is_wide ? plane : other, ends, blocks};
  CorridorSearch search(instance, walker, sizes, context);
  const std::optional<int> length = search.spread();
  if (!length) return std::nullopt;
  if (*length == Answer::kNoWay || instance.problem == Problem::distance) return Answer::of_length(*length);
  return Answer::of_moves(search.moves());
}

}  // namespace gridbench::maze
