// How a problem writes a grid: lines before it, a symbol or a cost for each cell, and lines after it.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridbench/problem.hpp"

namespace gridbench {

/// `sources` is their count. A line with the row and the column of each follows the lines before the grid.
enum class CaseField { rows, cols, start_row, start_col, goal_row, goal_col, sources };
inline constexpr std::array<std::string_view, 7> kCaseFieldNames{"rows",     "cols",     "start_row", "start_col",
                                                                 "goal_row", "goal_col", "sources"};

/// One line, such as "{rows} {cols}".
struct LinePattern {
  struct Piece {
    std::string text;
    std::optional<CaseField> field_after;
  };
  std::string spelling;
  std::vector<Piece> pieces;
};

/// Throws BadInput for an unknown field.
std::vector<LinePattern> parse_line_patterns(std::string_view text);

struct InputFormat {
  std::vector<LinePattern> before;
  std::vector<LinePattern> after;
  std::string free = ".";
  std::string wall = "#";
  /// The marks. Empty where there is none.
  std::string start;
  std::string goal;
  std::string separator;
  int origin = 0;
  /// Whether a free cell is written as its cost, in place of `free`.
  bool has_costs = false;

  /// Throws BadInput if what this writes could not be read back.
  void check(int largest_side) const;

  bool states(CaseField field) const;
  bool shows_start() const { return !start.empty() || states(CaseField::start_row); }
  bool shows_goal() const { return !goal.empty() || states(CaseField::goal_row); }
  bool has_two_marks() const { return !start.empty() && !goal.empty(); }

  std::string format(const Instance& instance) const;
};

/// As the built-in problems write a grid: `first_line`, and then 0 for a free cell and 1 for a wall.
InputFormat digit_format(std::string_view first_line, std::string separator = {});
/// `first_line`, and then a cost for each free cell and # for a wall.
InputFormat cost_format(std::string_view first_line);

}  // namespace gridbench
