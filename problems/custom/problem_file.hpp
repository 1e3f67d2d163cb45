// The TOML file in which a user defines a problem.
#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"

namespace gridbench {

inline constexpr int kProblemFormatVersion = 1;

struct ProblemFile {
  std::filesystem::path path;
  std::string name;
  SideRange rows;
  SideRange cols;
  CountRange cases;
  std::optional<Cell> start_at;
  std::optional<Cell> goal_at;
  /// Whether a 4-connected way between the ends is promised.
  bool solvable = false;
  bool square = false;
  /// Whether the outer ring is all walls.
  bool border = false;
  InputFormat input;
  /// They exist.
  Packaging programs;
  std::filesystem::path generator;  ///< Empty if there is none.

  /// What either side can be.
  SideRange sides() const { return {std::min(rows.smallest, cols.smallest), std::max(rows.largest, cols.largest)}; }
  bool places_start() const { return start_at || input.shows_start(); }
  bool places_goal() const { return goal_at || input.shows_goal(); }
};

/// Throws BadInput unless the name is safe in a file's name, a comment line and a table.
void check_problem_name(std::string_view name);

/// `text` is what the file at `path` holds. Throws BadInput.
ProblemFile parse_problem_file(const std::filesystem::path& path, std::string_view text);

}  // namespace gridbench
