// Pictures of an instance with an answer, which need not be right.
#pragma once

#include <optional>
#include <string>

#include "gridbench/problem.hpp"

namespace gridbench {

/// Lines for a terminal. A grid too large for one is drawn smaller, with a line that says so.
std::string draw_as_text(const Instance& instance, const std::optional<Answer>& answer);

/// One <svg> element. A grid with a side longer than `most_side` is drawn smaller, which bounds the element's size.
/// Frames lie side by side within `width_of_frames` pixels.
std::string draw_as_svg(const Instance& instance, const std::optional<Answer>& answer, int most_side = 1024,
                        int width_of_frames = 1000);

}  // namespace gridbench
