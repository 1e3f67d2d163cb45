#include "problems/cases/input_format.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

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

void add_cell(const InputFormat& format, const Instance& instance, Cell cell, std::string& text) {
  if (cell == instance.start && !format.start.empty()) {
    text += format.start;
  } else if (cell == instance.goal && !format.goal.empty()) {
    text += format.goal;
  } else if (!instance.grid->is_free(cell)) {
    text += format.wall;
  } else if (format.has_costs) {
    std::array<char, 32> digits{};
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), instance.grid->value(cell)).ptr);
  } else {
    text += format.free;
  }
}

/// For a format in which a cell is one of two bytes, and a separator at most one.
void add_plain_rows(const InputFormat& format, const Grid& grid, std::string& text) {
  const std::array symbols{format.wall.front(), format.free.front()};
  const std::size_t pitch = 1 + format.separator.size();
  const std::size_t line_length = pitch * grid.cols() + 1 - format.separator.size();
  const std::size_t first_row = text.size();
  text.resize(first_row + line_length * grid.rows(), format.separator.empty() ? ' ' : format.separator.front());
  for (int row = 0; row < grid.rows(); ++row) {
    char* line = &text[first_row + line_length * row];
    const auto bits = grid.free_bits(row);
    for (std::size_t col = 0, cols = grid.cols(); col < cols; ++col) {
      line[pitch * col] = symbols[bits[col / 64] >> (col % 64) & 1];
    }
    line[line_length - 1] = '\n';
  }
}

void add_rows(const InputFormat& format, const Instance& instance, std::string& text) {
  const Grid& grid = *instance.grid;
  const std::size_t bytes_of_symbols =
      format.free.size() + format.wall.size() + format.start.size() + format.goal.size();
  if (!format.has_costs && bytes_of_symbols == 2 && format.separator.size() <= 1)
    return add_plain_rows(format, grid, text);
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (col > 0) text += format.separator;
      add_cell(format, instance, {row, col}, text);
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
  if (states(CaseField::sources)) throw BadInput("{sources} is for built-in problems only");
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
                          instance.goal.col + origin,
                          static_cast<int>(instance.sources.size())};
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
  add_lines(before);
  for (const Cell source : instance.sources) text += fmt::format("{} {}\n", source.row + origin, source.col + origin);
  add_rows(*this, instance, text);
  add_lines(after);
  return text;
}

InputFormat cost_format(std::string_view first_line) {
  InputFormat format;
  format.before = parse_line_patterns(first_line);
  format.separator = " ";
  format.has_costs = true;
  return format;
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
