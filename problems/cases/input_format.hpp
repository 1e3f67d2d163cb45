// How a problem writes a case: lines before the grid, a symbol or a number for each cell, and lines after it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gridbench/problem.hpp"
#include "problems/cases/range.hpp"

namespace gridbench {

enum class CaseField {
  rows,
  cols,
  start_row,
  start_col,
  goal_row,
  goal_col,
  sources,  ///< Their count. A line with the row and the column of each follows the lines before the grid.
  // A user's problem names the rest.
  value,
  list_count,
  list,  ///< All its lines.
  number_of_line,
  case_count,
};
inline constexpr std::array<std::string_view, 7> kCaseFieldNames{"rows",     "cols",     "start_row", "start_col",
                                                                 "goal_row", "goal_col", "sources"};

/// What stands between braces in a pattern.
struct Field {
  std::string name;
  CaseField kind = CaseField::rows;
  std::size_t place = 0;  ///< Which value or list, or which number of a list's line.
};

/// Those of kCaseFieldNames.
std::vector<Field> usual_fields();

/// One line, such as "{rows} {cols}".
struct LinePattern {
  struct Piece {
    std::string text;
    std::optional<Field> field_after;
  };
  std::string spelling;
  std::vector<Piece> pieces;

  /// Which list this line stands for, if any.
  std::optional<std::size_t> list() const;
};

/// Throws BadInput for a field that is not offered.
std::vector<LinePattern> parse_line_patterns(std::string_view text, std::span<const Field> offered);
bool has_field(std::span<const LinePattern> lines, CaseField kind, std::size_t place = 0);

/// Free cells with symbols of their own. A grid holds them as values: a plain free cell has 1, and the symbols of all
/// kinds count on from 2.
struct CellKind {
  std::string name;
  std::vector<std::string> symbols;
  int first_value = 2;
  Range count;
  /// Where its one cell lies, if that is fixed. A negative index counts from the end.
  std::optional<Cell> at;

  bool has(double value) const { return value >= first_value && value < first_value + std::ssize(symbols); }
};

struct NamedRange {
  std::string name;
  Range range;
};

struct ListFormat {
  static constexpr std::int64_t kMostLines = 1'000'000;

  std::string name;
  Range count;
  LinePattern line;
  std::vector<NamedRange> numbers;
};

/// The lines round all cases of a file.
struct FileFormat {
  std::vector<LinePattern> before;
  std::vector<LinePattern> after;
};

struct InputFormat {
  std::vector<LinePattern> before;
  std::vector<LinePattern> after;
  /// Empty where cells are numbers.
  std::string free = ".";
  /// Empty where there are no walls.
  std::string wall = "#";
  /// The marks. Empty where there is none.
  std::string start;
  std::string goal;
  std::string separator;
  int origin = 0;
  /// Whether a free cell is written as its cost.
  bool has_costs = false;
  /// Whether the first line may go on with "from 3 4 to 20 7", for ends that are not the usual ones.
  bool may_state_ends = false;

  std::vector<CellKind> kinds;
  /// If there is one, a free cell is written as its value, which is a whole number in it. A mark's value is 1.
  std::optional<NumberRange> numbers;
  std::vector<NamedRange> values;
  std::vector<ListFormat> lists;
  /// With this, a program always gets a file of cases, even if it holds just one.
  std::optional<FileFormat> file;

  /// Throws BadInput if what this writes could not be read back.
  void check(int largest_side, bool is_square) const;

  bool states(CaseField kind, std::size_t place = 0) const;
  bool shows_start() const { return !start.empty() || states(CaseField::start_row); }
  bool shows_goal() const { return !goal.empty() || states(CaseField::goal_row); }
  bool has_two_marks() const { return !start.empty() && !goal.empty(); }
  bool is_marked(const Instance& instance, Cell cell) const {
    return (cell == instance.start && !start.empty()) || (cell == instance.goal && !goal.empty());
  }
  /// Whether a case is no more than free cells, walls and ends.
  bool is_bare() const { return kinds.empty() && !numbers && values.empty() && lists.empty() && !wall.empty(); }
  /// For a free cell, a wall, the two marks and then the kinds. Those that the format lacks are empty.
  std::vector<std::string> symbols() const;

  /// Without the lines round all cases.
  std::string cases_text(const Instance& instance) const;
  /// An empty line where nothing else would show the end of a grid.
  std::string_view between_cases() const;
  /// `cases` is the text of so many.
  std::string file_text(std::string cases, std::int64_t count) const;
  /// As a program gets it.
  std::string format(const Instance& instance) const {
    return file_text(cases_text(instance), 1 + std::ssize(instance.later_cases));
  }
};

/// The size and the values.
Scope scope_of(const Instance& instance);

/// What InputFormat::may_state_ends allows.
const std::vector<LinePattern>& pattern_of_stated_ends();

/// As the built-in problems write a grid: `first_line`, and then 0 for a free cell and 1 for a wall.
std::shared_ptr<const InputFormat> digit_format(std::string_view first_line, std::string separator = {},
                                                bool may_state_ends = false);
/// `first_line`, and then a cost for each free cell and # for a wall.
std::shared_ptr<const InputFormat> cost_format(std::string_view first_line);

}  // namespace gridbench
