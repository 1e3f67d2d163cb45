// What every reader of grids shares: what lies between cells, how long a row may be, and which lines are titles.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace gridbench {

/// What people and spreadsheets put between cells, or around them.
inline constexpr std::string_view kCellSeparators = " \t,;\"";

inline bool is_separator(int byte) {
  return std::ranges::any_of(kCellSeparators, [byte](char separator) { return byte == separator; });
}

/// With its separators. A pipe that sends more for each cell may never end.
inline constexpr std::int64_t kMostBytesOfCell = 32;

/// A row that is too long is counted only this far past its proper end, so that refusing it takes no time.
inline constexpr std::int64_t kMostSurplusCells = 1'000'000;

/// The `cells` counted in a row that should have `cols`, for a message.
inline std::string cells_in_row(std::int64_t cells, std::int64_t cols) {
  const std::int64_t counted = cols + kMostSurplusCells;
  return cells > counted ? "more than " + std::to_string(counted) : std::to_string(cells);
}

inline constexpr int kMostTitles = 20;

/// Whether the line that `text` starts with is a title, and neither a size line nor the start of a Moving AI file.
bool is_title(std::string_view text);

/// Whether the line has more kinds of letter than a row of a maze: one for walls, one for free cells, and the marks.
bool is_in_words(std::string_view line);

}  // namespace gridbench
