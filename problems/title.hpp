// The words that people put above a grid, which every reader skips by this one rule.
#pragma once

#include <string_view>

namespace gridbench {

inline constexpr int kMostTitles = 20;

/// Whether the line that `text` starts with is a title, and neither a size line nor the start of a Moving AI file.
bool is_title(std::string_view text);

/// Whether the line has more kinds of letter than a row of a maze: one for walls, one for free cells, and the marks.
bool is_in_words(std::string_view line);

}  // namespace gridbench
