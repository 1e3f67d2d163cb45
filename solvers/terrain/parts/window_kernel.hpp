// Makes the labels in some square windows of the grid as low as the moves inside each window allow.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "solvers/terrain/parts/labels.hpp"

namespace gridbench::terrain {

inline constexpr int kWindowSide = 16;
inline constexpr int kMostWindowsAtOnce = 8;
/// The working memory of lower_windows().
inline constexpr std::size_t kBytesForWindows = 52 << 10;

template <class Label>
struct WindowBatch {
  /// The sides and corners of a window's outer ring are numbered row after row, from 0 to 8. The middle one stands for
  /// labels that are too high to move on from in this lap.
  static constexpr int kParts = 9;
  static constexpr int kMiddle = 4;

  int count = 0;
  /// The top left cells. Each window lies on the grid, and has its labels prepared.
  std::array<Cell, kMostWindowsAtOnce> corners;
  /// Those of the next batch, whose memory is fetched meanwhile.
  int upcoming_count = 0;
  std::array<Cell, kMostWindowsAtOnce> upcoming;

  /// For each part, a bit for each window in which a label of that part fell, and the least such label.
  std::array<unsigned, kParts> lowered;
  std::array<std::array<Label, kMostWindowsAtOnce>, kParts> least;
  int rows_lowered = 0;
  /// An estimate of how many cells had no label before.
  int cells_reached = 0;
};

/// How many a batch may have on this CPU.
int windows_at_once(std::size_t label_bytes);

void lower_windows(const Labels<Units>& labels, WindowBatch<Units>& batch, std::byte* memory);
void lower_windows(const Labels<double>& labels, WindowBatch<double>& batch, std::byte* memory);

}  // namespace gridbench::terrain
