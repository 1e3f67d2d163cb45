// Pictures of an instance with an answer, which need not be right.
#pragma once

#include <optional>
#include <string>

#include "gridbench/problem.hpp"

namespace gridbench {

/// Lines for a terminal. A grid too large for one is drawn in part or smaller, with a line that says so.
std::string draw_as_text(const Instance& instance, const std::optional<Answer>& answer);

/// One <svg> element, of bounded size.
std::string draw_as_svg(const Instance& instance, const std::optional<Answer>& answer);

}  // namespace gridbench
