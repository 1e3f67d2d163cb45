// The summary as text: for a terminal, as Markdown and as LaTeX.
#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "harness/analysis/standings.hpp"
#include "harness/report/wording.hpp"

namespace gridbench::report {

inline constexpr std::string_view kNoResults = "No instance has been judged, so there is nothing to compare.";

std::string terminal_summary(const Results& results, const std::vector<Analysis>& analyses,
                             const std::vector<std::string>& warnings);

std::string markdown_summary(const Results& results, const std::vector<Analysis>& analyses,
                             const std::vector<std::string>& warnings);

/// The tables alone.
std::string latex_summary(const std::vector<Analysis>& analyses, const std::vector<std::string>& warnings);

}  // namespace gridbench::report
