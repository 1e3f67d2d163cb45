#include "problems/custom/format_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "problems/definition.hpp"
#include "problems/grid_layout.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kUsualPadding = " \t,;\"";

void skip_any_of(std::string_view bytes, std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(bytes), line.size()));
}

bool take_word(std::string_view word, std::string_view& line) {
  skip_any_of(kUsualPadding, line);
  if (!same_ignoring_case(line.substr(0, word.size()), word)) return false;
  line.remove_prefix(word.size());
  return true;
}

std::optional<int> take_number(std::string_view& line) {
  skip_any_of(kUsualPadding, line);
  const std::string_view digits = line.substr(0, line.find_first_not_of("0123456789"));
  line.remove_prefix(digits.size());
  return parse_number<int>(digits);
}

}  // namespace

FormatReader::FormatReader(TextInput input, Problem problem, const InputFormat& format)
    : input_(std::move(input)), problem_(problem), format_(format), padding_(kUsualPadding) {
  const std::string symbols = format.free + format.wall + format.start + format.goal;
  std::erase_if(padding_, [&](char byte) { return symbols.find(byte) != std::string::npos; });
}

std::optional<Case> FormatReader::next() {
  std::optional<CaseLabel> label = read_comments();
  if (!has_line()) return std::nullopt;
  ++number_;
  const std::int64_t first_line = input_.line();
  fields_ = {};
  read_fields(format_.before);
  read_rows();
  read_fields(format_.after);

  const int cols = field(CaseField::cols).value_or(0);
  if (const auto objection = size_objection(problem_, rows_, cols)) fail(*objection);
  Instance instance = make_instance(problem_, GridLayout::adopt(rows_, cols, std::move(words_)));
  instance.start = end_of("start", CaseField::start_row, format_.start, start_, instance.start);
  instance.goal = end_of("goal", CaseField::goal_row, format_.goal, goal_, instance.goal);
  if (const auto refusal = rules_of(problem_).refusal(instance)) {
    throw bad_input_at(input_.name(), first_line, fmt::format("case {} cannot be used: {}", number_, *refusal));
  }
  return Case{std::move(instance), std::move(label), first_line};
}

bool FormatReader::has_line() {
  if (!line_ && input_.peek() != TextInput::kEnd) line_ = input_.rest_of_line();
  return line_.has_value();
}

void FormatReader::take_line() {
  line_.reset();
  input_.end_line();
}

/// False at the end of the file.
bool FormatReader::skip_empty_lines() {
  while (has_line() && trimmed(*line_, padding_).empty()) take_line();
  return has_line();
}

std::optional<CaseLabel> FormatReader::read_comments() {
  std::optional<CaseLabel> label;
  for (; skip_empty_lines() && line_->starts_with('#') && !is_row(*line_); take_line()) {
    // A first row with a stray letter must not pass for a comment.
    if (format_.before.empty() && !line_->starts_with("# ")) break;
    try {
      if (auto parsed = parse_label(*line_)) label = std::move(parsed);
    } catch (const BadInput& error) {
      input_.fail(error.what());
    }
    if (label && label->problem != problem_) {
      input_.fail(fmt::format("this file is for {}, not for {}", name_of(label->problem), name_of(problem_)));
    }
  }
  return label;
}

void FormatReader::read_fields(const std::vector<LinePattern>& patterns) {
  for (const LinePattern& pattern : patterns) {
    if (trimmed(pattern.spelling).empty()) continue;
    if (!skip_empty_lines()) fail(fmt::format("the file ends before the line {}", in_quotes(pattern.spelling)));
    std::string_view line = *line_;
    bool fits = true;
    for (const LinePattern::Piece& piece : pattern.pieces) {
      for (const std::string_view word : split(piece.text, kUsualPadding)) fits = fits && take_word(word, line);
      if (!fits || !piece.field_after) continue;
      const std::optional<int> value = take_number(line);
      std::optional<int>& known = field(*piece.field_after);
      fits = value.has_value();
      if (value && known && *known != *value) {
        fail(fmt::format("{{{}}} is {} here, but {} elsewhere",
                         kCaseFieldNames.at(static_cast<std::size_t>(*piece.field_after)), *value, *known));
      }
      known = value;
    }
    if (!fits || !trimmed(line, kUsualPadding).empty()) {
      fail(fmt::format("expected {}, but found {}{}", in_quotes(pattern.spelling), in_quotes(*line_),
                       is_row(*line_) ? "; is that line missing, or is there a row too many?"
                                      : "; if this is a title or a note, start its line with #"));
    }
    take_line();
  }
}

void FormatReader::read_rows() {
  std::optional<int>& rows = field(CaseField::rows);
  std::optional<int>& cols = field(CaseField::cols);
  if (traits_of(problem_).square && !rows) rows = cols;
  if (traits_of(problem_).square && !cols) cols = rows;
  if (rows && cols) {
    if (const auto objection = size_objection(problem_, *rows, *cols)) fail(*objection);
  }
  words_.clear();
  rows_ = 0;
  start_ = goal_ = std::nullopt;

  // An editor may have dropped the spaces that are a row's last free cells, or all of its cells.
  const bool rows_may_be_short = format_.free == " " && rows && cols;
  for (; rows ? rows_ < *rows : rows_ == 0 || (has_line() && is_row(*line_)); take_line()) {
    if (!(rows_may_be_short ? has_line() : skip_empty_lines())) {
      fail(rows ? fmt::format("there are {} rows, but the file ends after {}", *rows, rows_) : "there is no row");
    }
    std::string_view rest = *line_;
    SymbolRow row = take_cells(rest);
    if (!rest.empty()) {
      fail(fmt::format("a free cell is {} and a wall {}, but this row has {}", in_quotes(format_.free),
                       in_quotes(format_.wall), in_quotes(rest)));
    }
    if (rows_may_be_short && std::ssize(row) < *cols) row.resize(*cols, Symbol::free);
    add_row(row);
  }
  rows = rows_;
}

void FormatReader::add_row(const SymbolRow& row) {
  std::optional<int>& cols = field(CaseField::cols);
  if (!cols) cols = static_cast<int>(row.size());
  if (std::ssize(row) != *cols) fail(fmt::format("the rows have {} cells, but this one has {}", *cols, row.size()));
  if (const int largest = traits_of(problem_).sides.largest; std::max(rows_ + 1, *cols) > largest) {
    fail(fmt::format("the grid is past the limit of {0}x{0} for {1}", largest, name_of(problem_)));
  }
  for (int col = 0; col < *cols; ++col) {
    if (col % 64 == 0) words_.push_back(0);
    words_.back() |= static_cast<std::uint64_t>(row[col] != Symbol::wall) << (col % 64);
    if (row[col] != Symbol::start && row[col] != Symbol::goal) continue;
    const bool is_start = row[col] == Symbol::start;
    if (std::exchange(is_start ? start_ : goal_, Cell{rows_, col})) {
      fail(fmt::format("there is a second {}", in_quotes(is_start ? format_.start : format_.goal)));
    }
  }
  ++rows_;
}

FormatReader::SymbolRow FormatReader::take_cells(std::string_view& line) const {
  const std::array<std::string_view, 4> spellings{format_.free, format_.wall, format_.start, format_.goal};
  SymbolRow row;
  while (skip_any_of(padding_, line), !line.empty()) {
    const auto matched = [&](std::string_view symbol) { return line.starts_with(symbol) ? symbol.size() : 0; };
    const auto* longest = std::ranges::max_element(spellings, {}, matched);
    if (matched(*longest) == 0) break;
    row.push_back(static_cast<Symbol>(longest - spellings.begin()));
    line.remove_prefix(longest->size());
    if (line.starts_with(format_.separator)) line.remove_prefix(format_.separator.size());
  }
  return row;
}

bool FormatReader::is_row(std::string_view line) const { return !take_cells(line).empty() && line.empty(); }

Cell FormatReader::end_of(std::string_view name, CaseField row_field, const std::string& mark,
                          std::optional<Cell> marked, Cell otherwise) const {
  if (!mark.empty() && !marked) fail(fmt::format("no cell has the {} mark {}", name, in_quotes(mark)));
  const auto place = static_cast<std::size_t>(row_field);
  const std::optional<int> row = fields_.at(place);
  const std::optional<int> col = fields_.at(place + 1);
  if (!row || !col) return marked.value_or(otherwise);
  const Cell stated{*row - format_.origin, *col - format_.origin};
  if (std::min(stated.row, stated.col) < 0 || stated.row >= rows_ ||
      stated.col >= fields_.at(static_cast<std::size_t>(CaseField::cols))) {
    fail(fmt::format("the {} at row {}, column {} is off the grid, which counts from {}", name, *row, *col,
                     format_.origin));
  }
  if (marked && *marked != stated) fail(fmt::format("the {} is not where its mark is", name));
  return stated;
}

void FormatReader::fail(const std::string& cause) const { input_.fail(fmt::format("in case {}, {}", number_, cause)); }

}  // namespace gridbench
