// Which blocks a sweep floods next, and how far it has come.
//
// Blocks are taken strip by strip, each from the top. One that grows makes itself and its neighbours due. Those ahead
// of the pass are flooded in this level, and those behind it wait for the next: just as free moves and detours need.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "solvers/maze/sweep_window.hpp"

namespace gridbench::maze {

class SweepSchedule {
 public:
  struct Block {
    int strip;
    int number;
    bool is_new;
  };

  /// Only the goal's block is due.
  SweepSchedule(const SweepWindow& window, Context& context) : window_(window), stride_(window.blocks_per_strip() + 1) {
    const std::size_t count = flag_of(window.strips() + 1, 0);
    is_due_ = context.scratch<bool>(2 * count).data();
    was_flooded_ = is_due_ + count;
    std::fill_n(is_due_, 2 * count, false);
    next_ = last_ = flag_of(window.strip_of(window.goal()),
                            static_cast<int>(window.step_of(window.goal()) / SweepWindow::kBlockSteps));
    is_due_[next_] = true;
  }

  /// Empty at the end of the level.
  std::optional<Block> next_due() {
    const std::uint32_t last = last_;
    for (std::uint32_t flag = next_; flag <= last; ++flag) {
      if (!is_due_[flag]) continue;
      is_due_[flag] = false;
      const int strip = static_cast<int>(flag / stride_) - 1;
      const int number = static_cast<int>(flag % stride_) - 1;
      if (strip < 0 || strip >= window_.strips() || number < 0) continue;
      next_ = flag + 1;
      steps_ += SweepWindow::kBlockSteps;
      return Block{strip, number, !std::exchange(was_flooded_[flag], true)};
    }
    return std::nullopt;
  }

  /// `block` has new cells, in no lane after `last_lane`.
  void note_growth(const Block& block, int last_lane, bool at_left_edge, bool at_right_edge) {
    const std::uint32_t flag = flag_of(block.strip, block.number);
    bool* const due = is_due_ + flag;
    const std::ptrdiff_t stride = stride_;
    due[-1] = due[0] = due[1] = true;
    due[-stride] |= at_left_edge;
    due[1 - stride] |= at_left_edge;
    due[stride - 1] |= at_right_edge;
    due[stride] |= at_right_edge;
    last_ = std::max(last_, flag + (at_right_edge ? stride_ : 1));
    first_waiting_ = std::min(first_waiting_, flag - (at_left_edge ? stride_ : 1));

    const SweepWindow::Point goal = window_.goal();
    const SweepWindow::Point start = window_.start();
    const std::int64_t x = (block.strip * window_.lanes() + last_lane) * 64 + 32;
    const std::int64_t y =
        block.number * SweepWindow::kBlockSteps + SweepWindow::kBlockSteps / 2 - SweepWindow::kSkew * last_lane;
    covered_ = std::max(covered_, std::clamp(x, goal.x, start.x) - goal.x + std::clamp(y, goal.y, start.y) - goal.y);
  }

  /// False if no block grew.
  bool begin_next_level() {
    next_ = std::exchange(first_waiting_, kNone);
    return next_ != kNone;
  }

  std::int64_t steps() const { return steps_; }
  /// Roughly, how much of the Manhattan distance the farthest cell has behind it.
  double share_covered() const {
    const auto whole = window_.start().x - window_.goal().x + window_.start().y - window_.goal().y;
    return static_cast<double>(covered_) / static_cast<double>(whole);
  }

 private:
  static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

  /// Spare flags lie around the blocks'.
  std::uint32_t flag_of(int strip, int number) const { return (strip + 1) * stride_ + number + 1; }

  const SweepWindow& window_;
  std::uint32_t stride_;
  bool* is_due_;
  bool* was_flooded_;
  std::uint32_t next_;
  std::uint32_t last_;
  std::uint32_t first_waiting_ = kNone;
  std::int64_t steps_ = 0;
  std::int64_t covered_ = 0;
};

}  // namespace gridbench::maze
