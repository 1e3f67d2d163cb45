// The TOML file in which a user defines a problem.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "problems/definition.hpp"

namespace gridbench {

inline constexpr int kProblemFormatVersion = 1;

struct ProblemFile {
  std::filesystem::path path;
  std::string name;
  SideRange sides{1, 100};
  /// Whether a 4-connected way between the ends is promised.
  bool solvable = false;
  bool square = false;
  /// Whether the outer ring is all walls.
  bool border = false;
  InputFormat input;
  /// They exist.
  Packaging programs;
};

/// Throws BadInput unless the name is safe in a file's name, a comment line and a table.
void check_problem_name(std::string_view name);

/// `text` is what the file at `path` holds. Throws BadInput.
ProblemFile parse_problem_file(const std::filesystem::path& path, std::string_view text);

}  // namespace gridbench
