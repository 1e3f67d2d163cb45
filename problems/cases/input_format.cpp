#include "problems/cases/input_format.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/text_input.hpp"

namespace gridbench {
namespace {

LinePattern parse_line_pattern(std::string_view line) {
  LinePattern pattern{std::string(line), {}};
  for (std::size_t open = 0; (open = line.find('{')) != std::string_view::npos;) {
    const std::size_t close = line.find('}', open);
    const std::string_view name = line.substr(open + 1, close - open - 1);
    const auto* field =
        std::ranges::find_if(kCaseFieldNames, [&](auto each) { return same_ignoring_case(each, name); });
    if (close == std::string_view::npos || field == kCaseFieldNames.end()) {
      throw BadInput(fmt::format("unknown field {}; the fields are {{{}}}",
                                 in_quotes(line.substr(open, name.size() + 2)), fmt::join(kCaseFieldNames, "}, {")));
    }
    if (open == 0 && !pattern.pieces.empty()) throw BadInput("two fields need a space or a sign between them");
    pattern.pieces.push_back(
        {std::string(line.substr(0, open)), static_cast<CaseField>(field - kCaseFieldNames.begin())});
    line.remove_prefix(close + 1);
  }
  pattern.pieces.push_back({std::string(line), std::nullopt});
  return pattern;
}

void check_symbols(const InputFormat& format, int largest_side) {
  if (format.free.empty() || format.wall.empty()) throw BadInput("free and wall cannot be empty");
  const std::array symbols{&format.free, &format.wall, &format.start, &format.goal, &format.separator};
  for (const std::string* symbol : symbols) {
    if (symbol->find_first_of("\r\n") != std::string::npos) throw BadInput("a cell or a separator cannot end a line");
    if ((symbol->size() + format.separator.size()) * largest_side > TextInput::kLongestLine) {
      throw BadInput(fmt::format("a row would be past the limit of {} bytes; lower max_size", TextInput::kLongestLine));
    }
    for (const std::string* other : symbols) {
      if (other == symbol || other->empty()) continue;
      if (*symbol == *other || (format.separator.empty() && symbol->starts_with(*other))) {
        throw BadInput(fmt::format("{} and {} cannot be told apart in a row", in_quotes(*symbol), in_quotes(*other)));
      }
    }
  }
}

template <class SymbolAt>
void add_symbol_rows(const Grid& grid, const std::string& separator, SymbolAt symbol_at, std::string& text) {
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (col > 0) text += separator;
      text += symbol_at(Cell{row, col});
    }
    text += '\n';
  }
}

}  // namespace

std::vector<LinePattern> parse_line_patterns(std::string_view text) {
  std::vector<LinePattern> patterns;
  while (!text.empty()) {
    const auto [line, rest] = split_at_first(text, '\n');
    patterns.push_back(parse_line_pattern(trimmed(line, "\r")));
    text = rest;
  }
  return patterns;
}

bool InputFormat::states(CaseField field) const {
  const auto has_field = [&](const LinePattern& line) {
    return std::ranges::count(line.pieces, field, &LinePattern::Piece::field_after) > 0;
  };
  return std::ranges::any_of(before, has_field) || std::ranges::any_of(after, has_field);
}

void InputFormat::check(int largest_side) const {
  check_symbols(*this, largest_side);
  if (states(CaseField::start_row) != states(CaseField::start_col) ||
      states(CaseField::goal_row) != states(CaseField::goal_col)) {
    throw BadInput("a start or a goal needs both its row and its column");
  }
}

std::string InputFormat::format(const Instance& instance) const {
  const Grid& grid = *instance.grid;
  const std::array values{grid.rows(),
                          grid.cols(),
                          instance.start.row + origin,
                          instance.start.col + origin,
                          instance.goal.row + origin,
                          instance.goal.col + origin};
  std::string text;
  const auto add_lines = [&](const std::vector<LinePattern>& lines) {
    for (const LinePattern& line : lines) {
      for (const LinePattern::Piece& piece : line.pieces) {
        text += piece.text;
        if (piece.field_after) text += std::to_string(values.at(static_cast<std::size_t>(*piece.field_after)));
      }
      text += '\n';
    }
  };
  const auto symbol_at = [&](Cell cell) -> const std::string& {
    if (cell == instance.start && !start.empty()) return start;
    if (cell == instance.goal && !goal.empty()) return goal;
    return grid.is_free(cell) ? free : wall;
  };

  add_lines(before);
  if (start.empty() && goal.empty()) {
    add_rows(grid, text);
  } else {
    add_symbol_rows(grid, separator, symbol_at, text);
  }
  add_lines(after);
  return text;
}

void InputFormat::add_rows(const Grid& grid, std::string& text) const {
  if (free.size() > 1 || wall.size() > 1 || separator.size() > 1) {
    return add_symbol_rows(
        grid, separator, [&](Cell cell) { return grid.is_free(cell) ? free : wall; }, text);
  }
  const std::array symbols{wall.front(), free.front()};
  const std::size_t pitch = 1 + separator.size();
  const std::size_t line_length = pitch * grid.cols() + 1 - separator.size();
  const std::size_t first_row = text.size();
  text.resize(first_row + line_length * grid.rows(), separator.empty() ? ' ' : separator.front());
  for (int row = 0; row < grid.rows(); ++row) {
    char* line = &text[first_row + line_length * row];
    const auto bits = grid.free_bits(row);
    for (std::size_t col = 0, cols = grid.cols(); col < cols; ++col) {
      line[pitch * col] = symbols[bits[col / 64] >> (col % 64) & 1];
    }
    line[line_length - 1] = '\n';
  }
}

InputFormat digit_format(std::string_view first_line, std::string separator) {
  InputFormat format;
  format.before = parse_line_patterns(first_line);
  format.free = "0";
  format.wall = "1";
  format.separator = std::move(separator);
  return format;
}

}  // namespace gridbench
