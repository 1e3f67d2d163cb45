// Compiled for each CPU target, though it has no vectors: the newer ones shift and scan bits in fewer instructions.
#include "solvers/maze/parts/corridor_walker.hpp"

#include <bit>
#include <cstdlib>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/maze/parts/corridor_walker.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridbench::maze::HWY_NAMESPACE {
namespace {

/// Where the walker stands among the bits that a scan reads.
constexpr int kHere = Run::kLongest + 1;

struct Walk {
  std::ptrdiff_t row;
  std::ptrdiff_t col;
  std::ptrdiff_t forward;  ///< All bits set for down or right, and none for up or left.
  Run* runs_end;
  Cell cell;  ///< In a wide corridor, where `row` and `col` count blocks.
  std::ptrdiff_t length = 0;
  bool is_dead_end = false;
};

/// True if the corridor then turns, and false if it ends.
template <bool Vertical, bool Wide>
HWY_INLINE bool go_straight(const CorridorWalker& walker, Walk& walk) {
  constexpr std::uint64_t kBehind = (std::uint64_t{1} << kHere) - 1;
  constexpr std::uint64_t kAhead = ~kBehind << 1;
  constexpr std::uint64_t kLimits = std::uint64_t{1} << (kHere - Run::kLongest) | std::uint64_t{1}
                                                                                      << (kHere + Run::kLongest);
  const BitPlane& plane = Vertical ? walker.columns : walker.rows;
  const std::ptrdiff_t line = Vertical ? walk.col : walk.row;
  std::ptrdiff_t& at = Vertical ? walk.row : walk.col;
  while (true) {
    const std::ptrdiff_t first = at - kHere;
    const auto [before, cells, after] = plane.three_lines_from(line, first);
    std::uint64_t ends = 0;
    for (const Cell& end : walker.ends) {
      if ((Vertical ? end.col : end.row) != line) [[likely]]
        continue;
      const auto bit = static_cast<std::uint64_t>((Vertical ? end.row : end.col) - first);
      if (bit < 64) ends |= std::uint64_t{1} << bit;
    }

    // Both ways are scanned and one is chosen by arithmetic, since no predictor can guess a maze's turns.
    const std::uint64_t goes_on = cells >> 1 & cells << 1;
    const std::uint64_t stops = (before | after | ends | kLimits) | ~goes_on;
    const std::ptrdiff_t stop =
        (std::countr_zero(stops & kAhead) & walk.forward) | ((63 ^ std::countl_zero(stops & kBehind)) & ~walk.forward);
    const std::ptrdiff_t length = (kHere - stop + walk.forward) ^ walk.forward;
    at = first + stop;
    if constexpr (Wide) {
      const int entered = (Vertical ? walker.blocks->rows : walker.blocks->cols).way_into(at, walk.forward);
      walk.length += std::abs(entered - std::exchange(Vertical ? walk.cell.row : walk.cell.col, entered));
    } else {
      walk.length += length;
    }
    *walk.runs_end++ = Run(static_cast<int>(Vertical ? kUp & ~walk.forward : kLeft - walk.forward), length);

    if ((((before ^ after) & ~(goes_on | ends)) >> stop & 1) != 0) [[likely]] {
      walk.forward = -static_cast<std::ptrdiff_t>(after >> stop & 1);
      return true;
    }
    if (((before | after | ends) >> stop & 1) != 0) return false;
    walk.is_dead_end = (goes_on >> stop & 1) == 0;
    if (walk.is_dead_end) return false;
  }
}

template <bool Wide>
CorridorWalker::Arrival walk_on(const CorridorWalker& walker, Cell block, Cell cell, int move, Run* runs) {
  const CorridorWalker local = walker;  // A run is a byte, and so might be written over any other memory.
  Walk walk{block.row, block.col, -static_cast<std::ptrdiff_t>(move == kDown || move == kRight), runs, cell};
  if (move == kDown || move == kUp || go_straight<false, Wide>(local, walk)) {
    while (go_straight<true, Wide>(local, walk) && go_straight<false, Wide>(local, walk)) {
    }
  }
  const Cell last{static_cast<int>(walk.row), static_cast<int>(walk.col)};
  return {last, Wide ? walk.cell : last, static_cast<int>(walk.length), walk.is_dead_end, walk.runs_end};
}

}  // namespace

CorridorWalker::Arrival follow_corridor(const CorridorWalker& walker, Cell block, Cell cell, int move, Run* runs) {
  return (walker.blocks != nullptr ? walk_on<true> : walk_on<false>)(walker, block, cell, move, runs);
}

}  // namespace gridbench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench::maze {

HWY_EXPORT(follow_corridor);

CorridorWalker::Arrival CorridorWalker::follow(Cell block, Cell cell, int move, Run* runs) const {
  return HWY_DYNAMIC_DISPATCH(follow_corridor)(*this, block, cell, move, runs);
}

}  // namespace gridbench::maze
#endif
