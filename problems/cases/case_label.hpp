// The comment that gridbench writes above a case: the format version, the problem, and what made the case.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "problems/cases/recipe.hpp"
#include "problems/definition.hpp"

namespace gridbench {

inline constexpr int kDatasetFormatVersion = 1;

struct CaseLabel {
  Problem problem{};
  std::optional<Recipe> recipe = {};
  /// Of the grid and the parameters that the recipe gave, which shows whether someone has edited it since.
  std::uint64_t grid_hash = 0;
};

CaseLabel label_for(const Instance& instance, std::optional<Recipe> recipe);

/// The comment line, with its `#` and its line end.
std::string format_label(const CaseLabel& label);

/// Empty for any other comment. Throws BadInput, with the cause alone, for a label that is damaged or too new.
std::optional<CaseLabel> parse_label(std::string_view comment);

}  // namespace gridbench
