// A table with a cost for each cell: numbers with separators, or rows of digits.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/text.hpp"
#include "problems/definition.hpp"
#include "problems/grid_text.hpp"
#include "problems/import/drawn_rows.hpp"
#include "problems/import/import.hpp"

namespace gridbench {
namespace {

using Fields = std::vector<std::string_view>;

/// Spaces, quotes and the brackets of a list.
constexpr std::string_view kAroundField = " \t\"'[]{}";

/// The first that a line has. Where commas do not separate, they stand for the decimal point.
char separator_in(std::string_view line) {
  line = trimmed(line, " \t\"'[]{},;");
  for (const char separator : std::string_view(";\t, ")) {
    if (line.find(separator) != std::string_view::npos) return separator;
  }
  return '\0';
}

Fields fields_of(std::string_view line, char separator) {
  Fields fields;
  if (separator == '\0') {
    line = trimmed(line, " \t\"',;");
    for (std::size_t place = 0; place < line.size(); ++place) fields.push_back(line.substr(place, 1));
    return fields;
  }
  while (!line.empty()) {
    const auto [field, rest] = split_at_first(line, separator);
    const std::string_view bare = trimmed(field, kAroundField);
    if (separator != ' ' || !bare.empty()) fields.push_back(bare);
    line = rest;
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

std::optional<double> number_in(std::string_view field) {
  if (field == "#") return std::numeric_limits<double>::infinity();
  if (field.find(',') == std::string_view::npos) return parse_number<double>(field);
  std::string number(field);
  std::ranges::replace(number, ',', '.');
  return parse_number<double>(number);
}

class CostTableReader {
 public:
  CostTableReader(TextInput& input, const ImportOptions& options)
      : name_(input.name()), lines_(read_lines(input)), given_walls_(options.walls.value_or("")) {
    std::erase_if(lines_, [](const DrawnRow& line) { return trimmed(line.cells, " \t\"'[]{},;").empty(); });
    if (lines_.empty()) throw BadInput(name_ + ": this file holds no table");
    separator_ = separator_in(lines_.back().cells);
    cols_ = fields_of(lines_.back().cells, separator_).size();
    walls_ = fields_of(given_walls_, separator_ == '\0' ? '\0' : ',');
  }

  ImportedGrid read() {
    while (notes_.size() < kMostTitles && starts_with_title()) take_first_line("a title");
    const bool has_size_line = starts_with_size();
    if (has_size_line) take_first_line("the size");
    if (const auto objection = size_objection(Problem::route, std::ssize(lines_), static_cast<std::int64_t>(cols_))) {
      throw BadInput(fmt::format("{}: {}", name_, *objection));
    }
    std::vector<double> costs;
    for (const DrawnRow& line : lines_) {
      const Fields fields = fields_of(line.cells, separator_);
      if (fields.size() != cols_) {
        throw bad_input_at(
            name_, line.line,
            fmt::format("this row has {} cells, but that on line {} has {}", fields.size(), lines_.back().line, cols_));
      }
      for (std::size_t col = 0; col < cols_; ++col) costs.push_back(cost_in(fields[col], line.line, col));
    }
    ImportedGrid imported{Grid(static_cast<int>(lines_.size()), static_cast<int>(cols_)), ImportKind::table_of_costs,
                          notes_};
    imported.grid.set_values(std::move(costs));
    if (separator_ == '\0') imported.notes.emplace_back("each digit is a cell");
    return imported;
  }

 private:
  /// Words such as inf and NaN do not make a title of a line that has a row's length and a number.
  bool starts_with_title() const {
    if (lines_.size() == 1 || !is_title(lines_.front().cells)) return false;
    const Fields fields = fields_of(lines_.front().cells, separator_);
    const auto numbers = std::ranges::count_if(fields, [](auto field) { return number_in(field).has_value(); });
    return fields.size() != cols_ || 2 * numbers < std::ssize(fields);
  }

  /// In a table of one or two columns, such a line is a row.
  bool starts_with_size() const {
    const Fields words = split(lines_.front().cells, " \t,;\"");
    if (words.empty() || words.size() > 2 || fields_of(lines_.front().cells, separator_).size() == cols_) return false;
    const std::pair stated(parse_number<std::size_t>(words.front()), parse_number<std::size_t>(words.back()));
    const std::optional rows = lines_.size() - 1;
    return stated == std::pair(rows, std::optional(cols_)) || stated == std::pair(std::optional(cols_), rows);
  }

  void take_first_line(std::string_view what) {
    notes_.push_back(fmt::format("line {} is {}: {}", lines_.front().line, what, in_quotes(lines_.front().cells)));
    lines_.erase(lines_.begin());
  }

  double cost_in(std::string_view field, std::int64_t line, std::size_t col) const {
    const std::optional<double> cost = number_in(field);
    const auto names_it = [&](std::string_view wall) { return wall == field || (cost && number_in(wall) == cost); };
    if (std::ranges::any_of(walls_, names_it)) return std::numeric_limits<double>::infinity();
    if (cost && *cost > 0) return *cost;
    const std::string advice = field.empty() ? "write # or inf for a wall"
                               : cost        ? fmt::format("if it means a wall, add --wall={}", field)
                                             : "name walls with --wall, or give letters their costs with --costs";
    throw bad_input_at(name_, line,
                       fmt::format("a cost is a number above 0, but cell {} of this row is {}; {}", col + 1,
                                   field.empty() ? "empty" : in_quotes(field), advice));
  }

  std::string name_;
  std::vector<DrawnRow> lines_;
  std::string given_walls_;
  Fields walls_;
  char separator_ = '\0';
  std::size_t cols_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace

ImportedGrid read_cost_table(TextInput input, const ImportOptions& options) {
  return CostTableReader(input, options).read();
}

}  // namespace gridbench
