#include "problems/cases/input_format.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/text_input.hpp"
#include "base/utf8.hpp"
#include "problems/cell_bytes.hpp"
#include "problems/definition.hpp"
#include "problems/grid_text.hpp"

namespace gridbench {
namespace {

/// The place in InputFormat::symbols() of a cell of some kind is its value and this.
constexpr int kSymbolsBeforeValues = 2;

LinePattern parse_line_pattern(std::string_view line, std::span<const Field> offered) {
  LinePattern pattern{std::string(line), {}};
  for (std::size_t open = 0; (open = line.find('{')) != std::string_view::npos;) {
    const std::size_t close = line.find('}', open);
    const std::string_view name = line.substr(open + 1, close - open - 1);
    const auto field = std::ranges::find_if(offered, [&](auto& each) { return same_ignoring_case(each.name, name); });
    if (close == std::string_view::npos || field == offered.end()) {
      std::vector<std::string> names;
      for (const Field& each : offered) names.push_back("{" + each.name + "}");
      throw BadInput(fmt::format("unknown field {}; the fields are {}", in_quotes(line.substr(open, name.size() + 2)),
                                 names.empty() ? "not for these lines" : fmt::to_string(fmt::join(names, ", "))));
    }
    if (open == 0 && !pattern.pieces.empty()) throw BadInput("two fields need a space or a sign between them");
    if (field->kind == CaseField::list && pattern.spelling.size() != name.size() + 2)
      throw BadInput(fmt::format("{{{}}} stands for whole lines, so it needs a line of its own", field->name));
    pattern.pieces.push_back({std::string(line.substr(0, open)), *field});
    line.remove_prefix(close + 1);
  }
  pattern.pieces.push_back({std::string(line), std::nullopt});
  return pattern;
}

std::size_t characters_in(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) take_code_point(text);
  return count;
}

/// Rows with no separator can have wide cells, such as ".." beside "[]". But ".M" beside "#" means two kinds of cell.
void check_widths(const std::vector<std::string>& symbols) {
  const auto is_wide = [](const std::string& symbol) {
    return characters_in(symbol) > 1 && std::ranges::any_of(symbol, [](unsigned char byte) { return byte < 0x80; });
  };
  const auto is_mixed = [&](const std::string& symbol) {
    return is_wide(symbol) && symbol.find_first_not_of(symbol.front()) != std::string::npos;
  };
  const auto mixed = std::ranges::find_if(symbols, is_mixed);
  if (mixed == symbols.end()) return;
  const auto is_as_wide = [&](auto& each) { return each.empty() || characters_in(each) == characters_in(*mixed); };
  const auto is_repeated = [&](auto& each) { return !each.empty() && !is_mixed(each); };
  if (std::ranges::all_of(symbols, is_as_wide) && std::ranges::any_of(symbols, is_repeated)) return;
  throw BadInput(
      fmt::format("{} would be one cell of {} characters, which needs a separator; for more kinds of cell, add a table "
                  "[cells] with lines such as monster = {{ symbols = \"M\" }}",
                  in_quotes(*mixed), characters_in(*mixed)));
}

void check_symbols(const InputFormat& format, int largest_side) {
  if (format.free.empty() && !format.numbers) throw BadInput("free cannot be empty");
  std::vector<std::string> symbols = format.symbols();
  if (format.separator.empty()) check_widths(symbols);
  symbols.push_back(format.separator);
  for (const std::string& symbol : symbols) {
    if (symbol.find_first_of("\r\n") != std::string::npos) throw BadInput("a cell or a separator cannot end a line");
    if ((symbol.size() + format.separator.size()) * largest_side > TextInput::kLongestLine) {
      throw BadInput(fmt::format("a row would be past the limit of {} bytes; lower max_size", TextInput::kLongestLine));
    }
    if (const auto number = parse_number<std::int64_t>(symbol);
        number && format.numbers && format.numbers->holds(*number))
      throw BadInput(fmt::format("{} cannot be told apart from a cell's number", in_quotes(symbol)));
    for (const std::string& other : symbols) {
      if (&other == &symbol || other.empty()) continue;
      if (symbol == other || (format.separator.empty() && symbol.starts_with(other))) {
        throw BadInput(fmt::format("{} and {} cannot be told apart in a row", in_quotes(symbol), in_quotes(other)));
      }
    }
  }
}

void check_numbers(const InputFormat& format) {
  if (format.separator.empty() && (format.numbers->least < 0 || format.numbers->most > 9))
    throw BadInput("numbers of more than one digit need a separator");
  if (format.separator.find_first_of("0123456789.-eE") != std::string::npos)
    throw BadInput("the separator cannot be told apart from a number");
}

/// Whether some numbers in its fields make `line` nothing but cells.
bool may_pass_for_row(const InputFormat& format, const LinePattern& line) {
  std::vector<std::string> symbols = format.symbols();
  for (const char each : std::string_view(format.numbers ? "0123456789" : "")) symbols.emplace_back(1, each);
  if (format.numbers && !format.separator.empty()) symbols.emplace_back("-");
  const auto is_number = [](const std::string& symbol) { return parse_number<std::int64_t>(symbol).has_value(); };
  const bool has_numbers = std::ranges::any_of(symbols, is_number);
  symbols.push_back(format.separator);
  for (const char each : kCellSeparators) symbols.emplace_back(1, each);
  for (const LinePattern::Piece& piece : line.pieces) {
    if (piece.field_after && !has_numbers) return false;
    for (std::string_view rest = piece.text; !rest.empty();) {
      const auto symbol =
          std::ranges::find_if(symbols, [&](auto& each) { return !each.empty() && rest.starts_with(each); });
      if (symbol == symbols.end()) return false;
      rest.remove_prefix(symbol->size());
    }
  }
  return !trimmed(line.spelling).empty();
}

/// Unless its rows are stated above it, a grid ends at the first line that is no row.
void check_end_of_grid(const InputFormat& format, bool is_square) {
  if (has_field(format.before, CaseField::rows) || (is_square && has_field(format.before, CaseField::cols))) return;
  std::vector<LinePattern> below = format.after;
  if (format.file) below.insert(below.end(), format.file->after.begin(), format.file->after.end());
  for (const LinePattern& pattern : below) {
    const ListFormat* list = pattern.list() ? &format.lists[*pattern.list()] : nullptr;
    const LinePattern& line = list != nullptr ? list->line : pattern;
    if (may_pass_for_row(format, line)) {
      throw BadInput(fmt::format(
          "the line {} after the grid would pass for a row; put {{rows}} before the grid, or an empty line after it",
          in_quotes(line.spelling)));
    }
    if (list == nullptr || !list->count.least.is_constant() || list->count.least.in({}) > 0) return;
  }
}

/// A reader must know how long a list is when it comes to it.
void check_lists(const InputFormat& format) {
  std::vector<LinePattern> lines = format.before;
  lines.insert(lines.end(), format.after.begin(), format.after.end());
  for (std::size_t list = 0; list < format.lists.size(); ++list) {
    const std::string& name = format.lists[list].name;
    if (std::ranges::count(lines, list, &LinePattern::list) != 1)
      throw BadInput(fmt::format("before or after must hold {{{}}}, once", name));
    const std::span above(lines.begin(), std::ranges::find(lines, list, &LinePattern::list));
    if (has_field(above, CaseField::list_count, list)) continue;
    const Range& count = format.lists[list].count;
    const bool is_below_grid = above.size() >= format.before.size();
    bool is_known = count.least == count.most;
    is_known &= is_below_grid || !count.most.names(kRowsInScope) || has_field(above, CaseField::rows);
    is_known &= is_below_grid || !count.most.names(kColsInScope) || has_field(above, CaseField::cols);
    for (std::size_t value = 0; value < format.values.size(); ++value)
      is_known &= !count.most.names(kValuesInScope + value) || has_field(above, CaseField::value, value);
    if (!is_known) throw BadInput(fmt::format("nothing above {{{0}}} says how long it is; add {{{0}.count}}", name));
  }
}

template <class NumberOf>
void add_line(const LinePattern& line, const NumberOf& number_of, std::string& text) {
  for (const LinePattern::Piece& piece : line.pieces) {
    text += piece.text;
    if (piece.field_after) text += std::to_string(number_of(*piece.field_after));
  }
  text += '\n';
}

void add_lines(const InputFormat& format, const std::vector<LinePattern>& lines, const Instance& instance,
               std::string& text) {
  const Parameters& parameters = instance.parameters;
  const std::array usual{instance.grid->rows(),
                         instance.grid->cols(),
                         instance.start.row + format.origin,
                         instance.start.col + format.origin,
                         instance.goal.row + format.origin,
                         instance.goal.col + format.origin,
                         static_cast<int>(instance.sources.size())};
  const auto number_of = [&](const Field& field) -> std::int64_t {
    if (field.kind == CaseField::value) return parameters.values.at(field.place);
    if (field.kind == CaseField::list_count) return std::ssize(parameters.lists.at(field.place));
    return usual.at(static_cast<std::size_t>(field.kind));
  };
  for (const LinePattern& line : lines) {
    const std::optional<std::size_t> list = line.list();
    if (!list) {
      add_line(line, number_of, text);
      continue;
    }
    for (const Parameters::Line& numbers : parameters.lists.at(*list)) {
      const auto number_of_line = [&](const Field& field) { return numbers.at(field.place); };
      add_line(format.lists[*list].line, number_of_line, text);
    }
  }
}

template <class Number>
void add_number(Number number, std::string& text) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void add_cell(const InputFormat& format, const std::vector<std::string>& symbols, const Instance& instance, Cell cell,
              std::string& text) {
  const double value = instance.grid->value(cell);
  if (format.is_marked(instance, cell)) {
    text += cell == instance.start && !format.start.empty() ? format.start : format.goal;
  } else if (!instance.grid->is_free(cell)) {
    text += format.wall;
  } else if (format.has_costs) {
    add_number(value, text);
  } else if (format.numbers) {
    add_number(static_cast<std::int64_t>(value), text);
  } else {
    text += value == 1 || format.kinds.empty() ? format.free
                                               : symbols.at(static_cast<std::size_t>(value) + kSymbolsBeforeValues);
  }
}

/// For a format in which a cell is one of two bytes, and a separator at most one.
void add_plain_rows(const InputFormat& format, const Grid& grid, std::string& text) {
  const std::array symbols{format.wall.front(), format.free.front()};
  const std::uint64_t walls = kOneInEachByte * static_cast<unsigned char>(symbols[0]);
  const std::uint64_t wall_to_free = static_cast<unsigned char>(symbols[0] ^ symbols[1]);
  const std::size_t pitch = 1 + format.separator.size();
  const std::size_t line_length = pitch * grid.cols() + 1 - format.separator.size();
  const std::size_t first_row = text.size();
  text.resize(first_row + line_length * grid.rows(), format.separator.empty() ? ' ' : format.separator.front());
  for (int row = 0; row < grid.rows(); ++row) {
    char* line = &text[first_row + line_length * row];
    const auto bits = grid.free_bits(row);
    const std::size_t cols = grid.cols();
    std::size_t col = 0;
    for (; pitch == 1 && col + 8 <= cols; col += 8) {
      const std::uint64_t eight = walls ^ bytes_of_bits(bits[col / 64] >> (col % 64)) * wall_to_free;
      std::memcpy(line + col, &eight, sizeof eight);
    }
    for (; col < cols; ++col) line[pitch * col] = symbols[bits[col / 64] >> (col % 64) & 1];
    line[line_length - 1] = '\n';
  }
}

void add_rows(const InputFormat& format, const Instance& instance, std::string& text) {
  const Grid& grid = *instance.grid;
  const bool has_two_bytes =
      format.free.size() == 1 && format.wall.size() == 1 && format.start.empty() && format.goal.empty();
  if (has_two_bytes && format.kinds.empty() && format.separator.size() <= 1) return add_plain_rows(format, grid, text);
  const std::vector<std::string> symbols = format.symbols();
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (col > 0) text += format.separator;
      add_cell(format, symbols, instance, {row, col}, text);
    }
    text += '\n';
  }
}

}  // namespace

std::vector<Field> usual_fields() {
  std::vector<Field> fields;
  fields.reserve(kCaseFieldNames.size());
  for (const std::string_view name : kCaseFieldNames)
    fields.push_back({std::string(name), static_cast<CaseField>(fields.size())});
  return fields;
}

std::optional<std::size_t> LinePattern::list() const {
  const std::optional<Field>& field = pieces.front().field_after;
  return field && field->kind == CaseField::list ? std::optional(field->place) : std::nullopt;
}

std::vector<LinePattern> parse_line_patterns(std::string_view text, std::span<const Field> offered) {
  std::vector<LinePattern> patterns;
  while (!text.empty()) {
    const auto [line, rest] = split_at_first(text, '\n');
    patterns.push_back(parse_line_pattern(trimmed(line, "\r"), offered));
    text = rest;
  }
  return patterns;
}

bool has_field(std::span<const LinePattern> lines, CaseField kind, std::size_t place) {
  const auto is_it = [&](const LinePattern::Piece& piece) {
    return piece.field_after && piece.field_after->kind == kind && piece.field_after->place == place;
  };
  return std::ranges::any_of(lines, [&](const LinePattern& line) { return std::ranges::any_of(line.pieces, is_it); });
}

bool InputFormat::states(CaseField kind, std::size_t place) const {
  return has_field(before, kind, place) || has_field(after, kind, place);
}

std::vector<std::string> InputFormat::symbols() const {
  std::vector<std::string> all{free, wall, start, goal};
  for (const CellKind& kind : kinds) all.insert(all.end(), kind.symbols.begin(), kind.symbols.end());
  return all;
}

void InputFormat::check(int largest_side, bool is_square) const {
  check_symbols(*this, largest_side);
  if (numbers) check_numbers(*this);
  // Files of earlier releases have no more than walls and ends, and they must all still open.
  if (!is_bare() || file) check_end_of_grid(*this, is_square);
  if (states(CaseField::sources)) throw BadInput("{sources} is for built-in problems only");
  if (states(CaseField::start_row) != states(CaseField::start_col) ||
      states(CaseField::goal_row) != states(CaseField::goal_col)) {
    throw BadInput("a start or a goal needs both its row and its column");
  }
  for (std::size_t value = 0; value < values.size(); ++value) {
    if (!states(CaseField::value, value))
      throw BadInput(fmt::format("before or after must hold {{{}}}", values[value].name));
  }
  check_lists(*this);
}

std::string InputFormat::cases_text(const Instance& instance) const {
  std::string text;
  add_lines(*this, before, instance, text);
  if (may_state_ends && usual_ends(instance.problem, *instance.grid) != std::pair(instance.start, instance.goal)) {
    text.back() = ' ';
    add_lines(*this, pattern_of_stated_ends(), instance, text);
  }
  for (const Cell source : instance.sources) text += fmt::format("{} {}\n", source.row + origin, source.col + origin);
  add_rows(*this, instance, text);
  add_lines(*this, after, instance, text);
  for (const Instance& later : instance.later_cases) text.append(between_cases()).append(cases_text(later));
  return text;
}

std::string_view InputFormat::between_cases() const {
  if (!after.empty() || has_field(before, CaseField::rows)) return "";
  const auto has_digit = [](const std::string& symbol) { return symbol.find_first_of("0123456789") == 0; };
  return before.empty() || numbers || std::ranges::any_of(symbols(), has_digit) ? "\n" : "";
}

std::string InputFormat::file_text(std::string cases, std::int64_t count) const {
  if (!file) return cases;
  const auto number_of = [&](const Field&) { return count; };
  std::string text;
  for (const LinePattern& line : file->before) add_line(line, number_of, text);
  text += cases;
  for (const LinePattern& line : file->after) add_line(line, number_of, text);
  return text;
}

Scope scope_of(const Instance& instance) {
  Scope scope{instance.grid->rows(), instance.grid->cols()};
  for (const std::int64_t value : instance.parameters.values) scope.push_back(value);
  return scope;
}

const std::vector<LinePattern>& pattern_of_stated_ends() {
  static const std::vector<LinePattern> pattern =
      parse_line_patterns("from {start_row} {start_col} to {goal_row} {goal_col}", usual_fields());
  return pattern;
}

std::shared_ptr<const InputFormat> cost_format(std::string_view first_line) {
  InputFormat format;
  format.before = parse_line_patterns(first_line, usual_fields());
  format.free.clear();
  format.separator = " ";
  format.has_costs = true;
  return std::make_shared<const InputFormat>(std::move(format));
}

std::shared_ptr<const InputFormat> digit_format(std::string_view first_line, std::string separator,
                                                bool may_state_ends) {
  InputFormat format;
  format.before = parse_line_patterns(first_line, usual_fields());
  format.free = "0";
  format.wall = "1";
  format.separator = std::move(separator);
  format.may_state_ends = may_state_ends;
  return std::make_shared<const InputFormat>(std::move(format));
}

}  // namespace gridbench
