// The part of a grid that a sweep covers, laid out so that one vector floods several words at once.
//
// The window is mirrored so that the start lies below and to the right of the goal: x and y grow towards it. It is cut
// into strips as wide as a vector. A word needs the carry of the word to its left, so each lane of a strip runs kSkew
// rows behind the lane before it. One vector of a strip is a `step`, and kBlockSteps of them are a `block`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "gridbench/solver.hpp"

namespace gridbench::maze {

class SweepWindow {
 public:
  static constexpr int kSkew = 3;
  static constexpr int kBlockSteps = 32;
  static constexpr int kMaxLanes = 8;
  static_assert(kSkew * kMaxLanes <= kBlockSteps, "a block borders on two blocks of the next strip");

  /// Holds every path from the goal to the start with at most `margin` detours.
  SweepWindow(const Instance& instance, int margin, int lanes);

  bool is_whole_grid() const;
  bool holds_paths_of(std::int64_t detours) const { return detours <= margin_ || is_whole_grid(); }
  std::size_t bytes() const { return 2 * plane_words() * sizeof(std::uint64_t); }
  /// Call before any of the members below.
  void allocate(Context& context);

  int lanes() const { return 1 << lane_shift_; }
  int strips() const { return strips_; }
  int blocks_per_strip() const { return blocks_per_strip_; }
  bool mirrors_columns() const { return mirrors_columns_; }

  /// Where a cell is. The rows are counted from the top of the first block, so that the goal's step opens a block.
  struct Point {
    std::int64_t x;
    std::int64_t y;
  };
  Point goal() const { return goal_; }
  Point start() const { return start_; }
  int strip_of(Point point) const { return static_cast<int>(point.x / 64 >> lane_shift_); }
  int lane_of(Point point) const { return static_cast<int>(point.x / 64) & (lanes() - 1); }
  std::int64_t step_of(Point point) const { return point.y + kSkew * lane_of(point); }
  static std::uint64_t bit_of(Point point) { return std::uint64_t{1} << (point.x & 63); }

  /// The index in the planes of a step's first word. Blank steps lie around each strip, as many as its lanes are
  /// skewed.
  std::ptrdiff_t index_of(int strip, std::int64_t step) const {
    return (strip * strip_steps_ + blank_steps() + step) << lane_shift_;
  }
  std::ptrdiff_t index_of(Point point) const { return index_of(strip_of(point), step_of(point)) + lane_of(point); }

  std::uint64_t* reached() const { return reached_; }
  /// Before a cell is reached: it is free. Afterwards: its level is even. Unset until copy_free_cells().
  std::uint64_t* marked() const { return marked_; }

  bool has_reached_start() const { return (reached_[index_of(start_)] & bit_of(start_)) != 0; }

  /// Fills a block of marked(). With mirrored columns, the bits of each byte are still to be reversed.
  void copy_free_cells(int strip, int block) const;

  /// The smallest moves from the start, which was reached at `level`, to the goal.
  std::string descend(std::int64_t level, std::int64_t length) const;

 private:
  std::int64_t blank_steps() const { return kSkew * lanes(); }
  std::size_t plane_words() const { return index_of(strips_, 0); }

  const Grid& grid_;
  int margin_;
  int lane_shift_;
  bool mirrors_rows_;
  bool mirrors_columns_;
  int first_row_;
  int rows_;
  int first_word_;
  int words_;
  int top_ = 0;  ///< The y of the window's first row.
  int strips_;
  int blocks_per_strip_;
  std::int64_t strip_steps_;
  Point goal_;
  Point start_;
  std::uint64_t* reached_ = nullptr;
  std::uint64_t* marked_ = nullptr;
};

}  // namespace gridbench::maze
