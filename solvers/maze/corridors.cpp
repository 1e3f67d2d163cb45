// Dijkstra's search from the goal over the junctions of a maze whose corridors are one cell wide.
//
// Short dead ends are filled first, bit-parallel, which removes most junctions. A corridor is then followed a straight
// run at a time. Its runs lie by turns in a row and in a column, so with a transposed copy each is one scan for a bit.
#include <algorithm>
#include <bit>
#include <limits>
#include <queue>
#include <vector>

#include "problems/rules.hpp"
#include "solvers/maze/bit_plane.hpp"
#include "solvers/maze/searches.hpp"

namespace gridbench::maze {
namespace {

/// With more loops or junctions than one in this many cells, the wavefront is faster.
constexpr int kCellsPerLoop = 400;
constexpr int kCellsPerJunction = 128;

/// Indices in kMazeMoves. The opposite of a move is kUp less that move.
enum : int { kDown, kLeft, kRight, kUp };
constexpr int move_along(bool vertical, int forward) { return vertical ? kUp * (1 - forward) : kLeft + forward; }

/// A longer run is taken in several pieces.
constexpr int kLongestRun = 27;

class Corridors {
 public:
  struct End {
    Cell cell;
    int length;
    int last_move;
    bool is_dead;
  };

  Corridors(const Instance& instance, const BitPlane& rows, Context& context)
      : rows_(rows), columns_(rows.transposed(context)), start_(instance.start), goal_(instance.goal) {}

  /// Makes `move`, which must be open, and goes on to a junction, a dead end, the start or the goal.
  /// Calls `on_run(move, length)` on the way.
  template <class OnRun>
  End follow(Cell from, int move, const OnRun& on_run) const {
    Walker walker{from.row, from.col, static_cast<std::ptrdiff_t>(move == kDown || move == kRight)};
    if ((move == kLeft || move == kRight) && !run<false>(walker, on_run)) return walker.end(false);
    while (true) {
      if (!run<true>(walker, on_run)) return walker.end(true);
      if (!run<false>(walker, on_run)) return walker.end(false);
    }
  }

 private:
  struct Walker {
    std::ptrdiff_t row;
    std::ptrdiff_t col;
    std::ptrdiff_t forward;  ///< 1 for down or right, else 0.
    int length = 0;
    bool is_dead = false;

    End end(bool vertical) const {
      return {{static_cast<int>(row), static_cast<int>(col)},
              length,
              move_along(vertical, static_cast<int>(forward)),
              is_dead};
    }
  };

  /// Goes straight on. True if the corridor then turns, and false if it ends.
  template <bool Vertical, class OnRun>
  [[gnu::always_inline]] bool run(Walker& walker, const OnRun& on_run) const {
    constexpr int kHere = kLongestRun + 1;
    const BitPlane& plane = Vertical ? columns_ : rows_;
    const std::ptrdiff_t line = Vertical ? walker.col : walker.row;
    std::ptrdiff_t& at = Vertical ? walker.row : walker.col;
    while (true) {
      const std::ptrdiff_t first = at - kHere;
      const std::uint64_t before = plane.bits_from(line - 1, first);
      const std::uint64_t cells = plane.bits_from(line, first);
      const std::uint64_t after = plane.bits_from(line + 1, first);
      std::uint64_t ends = 0;
      for (const Cell end : {start_, goal_}) {
        if ((Vertical ? end.col : end.row) != line) [[likely]]
          continue;
        const auto bit = static_cast<std::uint64_t>((Vertical ? end.row : end.col) - first);
        if (bit < 64) ends |= std::uint64_t{1} << bit;
      }

      // Both ways are worked out and one is chosen by arithmetic, since no predictor can guess a maze's turns.
      const std::uint64_t openings = before | after | ends;
      const int stop_forward = std::countr_zero(((openings | ~cells >> 1) & ~std::uint64_t{0} << (kHere + 1)) |
                                                std::uint64_t{1} << (kHere + kLongestRun));
      const int stop_back = 63 - std::countl_zero(((openings | ~cells << 1) & ((std::uint64_t{1} << kHere) - 1)) | 2);
      const std::ptrdiff_t stop = (stop_forward & -walker.forward) | (stop_back & (walker.forward - 1));
      const auto length = static_cast<int>(std::abs(stop - kHere));
      at = first + stop;
      walker.length += length;
      on_run(move_along(Vertical, static_cast<int>(walker.forward)), length);

      const std::uint64_t goes_on = cells >> 1 & cells << 1;
      if ((((before ^ after) & ~(goes_on | ends)) >> stop & 1) != 0) [[likely]] {
        walker.forward = static_cast<std::ptrdiff_t>(after >> stop & 1);
        return true;
      }
      if ((openings >> stop & 1) != 0) return false;
      walker.is_dead = (goes_on >> stop & 1) == 0;
      if (walker.is_dead) return false;
    }
  }

  BitPlane rows_;
  BitPlane columns_;
  Cell start_;
  Cell goal_;
};

struct Junction {
  static constexpr int kUnreached = std::numeric_limits<int>::max();

  Cell cell;
  int distance = kUnreached;
  std::uint8_t way_to_goal = 0;  ///< The smallest move that gets nearer.
  std::uint8_t followed = 0;     ///< A bit for each move whose corridor has been followed, from either end.
};

/// A hash table with open addressing, which never grows.
class Junctions {
 public:
  Junctions(std::int64_t most, Context& context) : slots_(context.scratch<Junction>(most + most / 2 + 1)) {
    std::ranges::fill(slots_, Junction{});
  }

  /// The caller gives a new junction its distance.
  Junction& at(Cell cell) {
    const std::uint64_t hash = (std::bit_cast<std::uint64_t>(cell) * 0x9e3779b97f4a7c15) >> 32;
    std::size_t slot = hash * slots_.size() >> 32;
    while (slots_[slot].distance != Junction::kUnreached && slots_[slot].cell != cell) {
      if (++slot == slots_.size()) slot = 0;
    }
    slots_[slot].cell = cell;
    return slots_[slot];
  }

 private:
  std::span<Junction> slots_;
};

/// Settles junctions up to the start. False if there is no way to it.
bool settle(const Instance& instance, const BitPlane& rows, const Corridors& corridors, Junctions& junctions,
            Context& context) {
  using Entry = std::pair<int, Junction*>;
  std::priority_queue<Entry, std::pmr::vector<Entry>, std::greater<>> queue(
      std::pmr::polymorphic_allocator<Entry>(context.heap()));
  Junction& goal = junctions.at(instance.goal);
  goal.distance = 0;
  queue.emplace(0, &goal);
  while (!queue.empty()) {
    const auto [distance, junction] = queue.top();
    queue.pop();
    if (distance != junction->distance) continue;
    if (junction->cell == instance.start) return true;
    unsigned open = 0;
    for (int move = kDown; move <= kUp; ++move)
      open |= unsigned{rows.is_free(kMazeMoves[move].from(junction->cell))} << move;
    for (open &= ~junction->followed; open != 0; open &= open - 1) {
      const Corridors::End end = corridors.follow(junction->cell, std::countr_zero(open), [](int, int) {});
      context.count_expanded(end.length);
      if (end.is_dead) continue;
      Junction& next = junctions.at(end.cell);
      const auto way_back = static_cast<std::uint8_t>(kUp - end.last_move);
      next.followed |= 1U << way_back;
      if (distance + end.length < next.distance) {
        next.distance = distance + end.length;
        next.way_to_goal = way_back;
        queue.emplace(next.distance, &next);
      } else if (distance + end.length == next.distance) {
        next.way_to_goal = std::min(next.way_to_goal, way_back);
      }
    }
  }
  return false;
}

std::string moves_from(Cell start, const Corridors& corridors, Junctions& junctions) {
  constexpr int kBytesWritten = 32;
  static_assert(kBytesWritten >= kLongestRun);
  const Junction* junction = &junctions.at(start);
  std::string moves(junction->distance + kBytesWritten, ' ');
  char* letters = moves.data();
  const auto write_run = [&](int move, int length) {
    std::memset(std::exchange(letters, letters + length), kMazeMoves[move].letter, kBytesWritten);
  };
  while (junction->distance > 0)
    junction = &junctions.at(corridors.follow(junction->cell, junction->way_to_goal, write_run).cell);
  moves.resize(moves.size() - kBytesWritten);
  return moves;
}

}  // namespace

std::optional<Answer> try_corridors(const Instance& instance, Context& context) {
  const Grid& grid = *instance.grid;
  const std::size_t bytes =
      BitPlane::bytes_for(grid.rows(), grid.cols()) + BitPlane::bytes_for(grid.cols(), grid.rows());
  if (bytes > context.bytes_left() / 4) return std::nullopt;
  BitPlane rows(grid, context);
  if (rows.census().loops > grid.cell_count() / kCellsPerLoop) return std::nullopt;
  rows.fill_dead_ends(instance.start, instance.goal, context);
  const std::int64_t junction_count = rows.census().junctions;
  if (junction_count > grid.cell_count() / kCellsPerJunction) return std::nullopt;

  const Corridors corridors(instance, rows, context);
  Junctions junctions(junction_count + 2, context);
  if (!settle(instance, rows, corridors, junctions, context)) return Answer::no_way();
  if (instance.problem == Problem::distance) return Answer::of_length(junctions.at(instance.start).distance);
  return Answer::of_moves(moves_from(instance.start, corridors, junctions));
}

}  // namespace gridbench::maze
