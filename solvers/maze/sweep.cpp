// Floods the grid from the goal, one level of detours at a time (Hadlock's idea, with carries).
//
// A move towards the start's side, down or right in the mirrored window, is free. A move the other way is a detour, and
// a path is the Manhattan distance plus twice its detours long. One pass from the top adds the cells that need one more
// detour: an addition's carry floods a word's free runs. Only blocks beside a change are passed again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/maze/sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "solvers/maze/lanes-inl.hpp"
#include "solvers/maze/maze_solver.hpp"
#include "solvers/maze/searches.hpp"
#include "solvers/maze/sweep_schedule.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridbench::maze::HWY_NAMESPACE {
namespace {

using Words = hn::CappedTag<std::uint64_t, SweepWindow::kMaxLanes>;
using Vector = hn::Vec<Words>;

constexpr int kSkew = SweepWindow::kSkew;
constexpr int kBlockSteps = SweepWindow::kBlockSteps;
alignas(64) constexpr std::uint64_t kBlankBlock[kBlockSteps * SweepWindow::kMaxLanes] = {};

template <int Width>
HWY_INLINE Vector swap_bit_groups(Vector words, std::uint64_t low_groups) {
  return choose_bits(hn::Set(Words(), low_groups), hn::ShiftRight<Width>(words), hn::ShiftLeft<Width>(words));
}

void load_block(const SweepWindow& window, int strip, int block) {
  window.copy_free_cells(strip, block);
  if (!window.mirrors_columns()) return;
  const Words tag;
  std::uint64_t* marked = window.marked() + window.index_of(strip, std::int64_t{block} * kBlockSteps);
  for (int step = 0; step < kBlockSteps; ++step, marked += hn::Lanes(tag)) {
    const Vector nibbles = swap_bit_groups<4>(hn::Load(tag, marked), 0x0f0f0f0f0f0f0f0f);
    hn::Store(swap_bit_groups<1>(swap_bit_groups<2>(nibbles, 0x3333333333333333), 0x5555555555555555), tag, marked);
  }
}

/// Takes one block to `level`, with `source` as extra seeds of its first step. Returns its new cells, all steps in one.
HWY_INLINE Vector flood_block(const SweepWindow& window, int strip, int block, std::int64_t level, Vector source) {
  const Words tag;
  const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(tag));
  const std::int64_t first_step = std::int64_t{block} * kBlockSteps;
  const std::int64_t lag = kSkew * (lanes - 1);
  std::uint64_t* const reached = window.reached() + window.index_of(strip, first_step);
  std::uint64_t* const marked = window.marked() + window.index_of(strip, first_step);
  const std::uint64_t* left =
      strip == 0 ? kBlankBlock : window.reached() + window.index_of(strip - 1, first_step + lag);
  const std::uint64_t* right =
      strip + 1 == window.strips() ? kBlankBlock : window.reached() + window.index_of(strip + 1, first_step - lag);
  const Vector unmark = hn::Set(tag, level % 2 == 0 ? 0 : ~std::uint64_t{0});

  static_assert(kSkew == 3);
  Vector one_back = hn::Load(tag, reached - lanes);
  Vector two_back = hn::Load(tag, reached - 2 * lanes);
  Vector three_back = hn::Load(tag, reached - 3 * lanes);
  Vector above = hn::Or(one_back, source);
  Vector all_fresh = hn::Zero(tag);
  Vector old = hn::Load(tag, reached);
  Vector one_ahead = hn::Load(tag, reached + lanes);
  Vector two_ahead = hn::Load(tag, reached + 2 * lanes);
#pragma GCC unroll 4
  for (std::ptrdiff_t at = 0; at < kBlockSteps * lanes; at += lanes) {
    const Vector three_ahead = hn::Load(tag, reached + at + 3 * lanes);
    const Vector free = hn::Load(tag, marked + at);
    const Vector words_to_right = next_lanes(tag, three_ahead, hn::Set(tag, right[at]));
    const Vector detours = hn::Or3(one_ahead, hn::ShiftRight<1>(old), hn::ShiftLeft<63>(words_to_right));
    const Vector carries = hn::ShiftRight<63>(previous_lanes(tag, hn::Set(tag, left[at + lanes - 1]), three_back));
    const Vector seeds = hn::OrAnd(hn::And(hn::Or(detours, carries), free), above, free);
    // Adding a seed clears the rest of its run.
    const Vector now = hn::Or(hn::Or(old, seeds), hn::AndNot(hn::Add(free, seeds), free));
    const Vector fresh = hn::Xor(now, old);
    hn::Store(now, tag, reached + at);
    hn::Store(hn::Xor(free, hn::And(fresh, unmark)), tag, marked + at);
    all_fresh = hn::Or(all_fresh, fresh);
    three_back = two_back;
    two_back = one_back;
    above = one_back = now;
    old = one_ahead;
    one_ahead = two_ahead;
    two_ahead = three_ahead;
  }
  return all_fresh;
}

}  // namespace

int sweep_lanes() { return static_cast<int>(hn::Lanes(Words())); }

void sweep_level(const SweepWindow& window, SweepSchedule& schedule, std::int64_t level, Context& context) {
  const Words tag;
  const SweepWindow::Point goal = window.goal();
  Vector source = hn::IfThenElseZero(hn::Eq(hn::Iota(tag, 0), hn::Set(tag, window.lane_of(goal))),
                                     hn::Set(tag, level == 0 ? SweepWindow::bit_of(goal) : 0));
  while (const std::optional<SweepSchedule::Block> block = schedule.next_due()) {
    context.count_expanded(kBlockSteps);
    if (block->is_new) load_block(window, block->strip, block->number);
    const Vector fresh = flood_block(window, block->strip, block->number, level, source);
    source = hn::Zero(tag);
    const unsigned fresh_lanes = lanes_with(tag, fresh, ~std::uint64_t{0});
    if (fresh_lanes == 0) continue;
    const bool at_left_edge = (lanes_with(tag, fresh, 1) & 1) != 0;
    const bool at_right_edge = lanes_with(tag, fresh, std::uint64_t{1} << 63) >> (hn::Lanes(tag) - 1) != 0;
    schedule.note_growth(*block, std::bit_width(fresh_lanes) - 1, at_left_edge, at_right_edge);
  }
}

}  // namespace gridbench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench::maze {

HWY_EXPORT(sweep_lanes);
HWY_EXPORT(sweep_level);

namespace {

constexpr int kSmallestMargin = 64;

/// Empty if the window is too small to tell, or once `gives_up(schedule)`.
template <class GivesUp>
std::optional<Answer> sweep(const Instance& instance, SweepWindow& window, const GivesUp& gives_up, Context& context) {
  window.allocate(context);
  SweepSchedule schedule(window, context);
  for (std::int64_t level = 0; window.holds_paths_of(level); ++level) {
    HWY_DYNAMIC_DISPATCH(sweep_level)(window, schedule, level, context);
    if (window.has_reached_start()) {
      const std::int64_t length = manhattan_distance(instance.start, instance.goal) + 2 * level;
      if (instance.problem == Problem::distance) return Answer::of_length(length);
      return Answer::of_moves(window.descend(level, length));
    }
    if (!schedule.begin_next_level()) return window.is_whole_grid() ? std::optional(Answer::no_way()) : std::nullopt;
    if (gives_up(schedule)) break;
  }
  return std::nullopt;
}

SweepWindow window_for(const Instance& instance, std::int64_t margin) {
  return {instance, static_cast<int>(std::min(margin, Grid::kMaxCells)), HWY_DYNAMIC_DISPATCH(sweep_lanes)()};
}

std::int64_t first_margin(const Instance& instance) {
  return kSmallestMargin + manhattan_distance(instance.start, instance.goal) / 2;
}

Answer search(const Instance& instance, Context& context) {
  const auto never = [](const SweepSchedule&) { return false; };
  for (std::int64_t margin = first_margin(instance);; margin *= 8) {
    SweepWindow window = window_for(instance, margin);
    if (auto answer = sweep(instance, window, never, context)) return std::move(*answer);
  }
}

}  // namespace

std::optional<Answer> try_sweep(const Instance& instance, std::int64_t rival_steps, Context& context) {
  // A narrow grid leaves most lanes blank.
  constexpr std::size_t kMostBytesPerCell = 32;
  SweepWindow window = window_for(instance, first_margin(instance));
  if (window.bytes() > std::min(context.bytes_left() / 3, kMostBytesPerCell * instance.grid->cell_count()))
    return std::nullopt;

  // The number of levels grows with the way covered, and so does the work of each, unless the window is flat.
  // In several strips, the front also widens.
  const double growth = window.blocks_per_strip() <= 2 ? 1 : window.strips() == 1 ? 2 : 2.5;
  const auto rival = static_cast<double>(rival_steps);
  // A trap around the goal says little about the rest, and takes as many steps whatever the size of the grid.
  constexpr double kStepsOutOfATrap = 1400;
  const double trial = std::clamp(kStepsOutOfATrap, rival / 32, rival / 6);
  const auto looks_dearer = [&](const SweepSchedule& schedule) {
    const auto spent = static_cast<double>(schedule.steps());
    if (spent < trial) return false;
    const double share_done = std::pow(schedule.share_covered(), growth);
    return spent > 1.25 * rival || spent * (1 - share_done) > rival * share_done;
  };
  return sweep(instance, window, looks_dearer, context);
}

Solver sweep_solver() { return maze_solver<search>("sweep", "levels of detours, each flooded by carries"); }

}  // namespace gridbench::maze
#endif
