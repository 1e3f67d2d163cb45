#include "problems/cases/case_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "problems/cases/digit_packing.hpp"
#include "problems/cases/row_text.hpp"
#include "problems/definition.hpp"
#include "problems/grid_layout.hpp"

namespace gridbench {
namespace {

/// The digits of Grid::kMaxCells.
constexpr std::size_t kLongestSide = 9;

bool is_cell(int byte) { return byte == '0' || byte == '1'; }
bool consists_of(std::string_view word, std::string_view bytes) {
  return word.find_first_not_of(bytes) == std::string_view::npos;
}

}  // namespace

CaseReader::CaseReader(TextInput input, std::optional<Problem> problem) : input_(std::move(input)), problem_(problem) {}

/// A case is given out only when what follows cannot be more of its rows, or has proved to be another case.
std::optional<Case> CaseReader::next() {
  constexpr std::size_t kMostUnconfirmed = 1024;
  if (unconfirmed_.empty()) {
    std::optional<Case> first = read_case();
    if (!first || !next_line_may_be_a_row()) return first;
    unconfirmed_.push_back(std::move(*first));
    do {
      unconfirmed_.push_back(read_case().value());
    } while (unconfirmed_.size() < kMostUnconfirmed && next_line_may_be_a_row());
  }
  Case first = std::move(unconfirmed_.front());
  unconfirmed_.pop_front();
  return first;
}

std::optional<std::string> CaseReader::warning() const {
  return number_ == 0 ? std::optional(input_.name() + ": this file holds no case") : std::nullopt;
}

/// A line that has lost its size line, such as "1 1 1", reads as a case of one cell, whatever its length.
bool CaseReader::next_line_may_be_a_row() {
  if (!skip_empty_lines()) return false;
  const bool any_length = size_shared_its_line_ && rows_ == 1 && cols_ == 1;
  std::int64_t cells = 0;
  for (const char byte : input_.buffered()) {
    if (byte == '\n' || byte == '\r') return any_length || cells == cols_;
    if (!is_cell(byte) && !is_separator(byte)) return false;
    if (is_cell(byte) && (any_length || ++cells > cols_)) return any_length;
  }
  return true;
}

std::optional<Case> CaseReader::read_case() {
  std::optional<CaseLabel> label = read_comments();
  if (input_.peek() == TextInput::kEnd) {
    if (label) input_.fail(fmt::format("the file ends before the size line of case {}", number_ + 1));
    if (number_ == 0) preamble_.check_nothing_was_missed(input_.name());
    return std::nullopt;
  }
  if (!problem_) input_.fail("this file does not say which problem it is for; name it with --problem");
  ++number_;
  const std::int64_t line = input_.line();
  read_size();
  read_rows();
  if (size_shared_its_line_) check_line_of_cases();
  Instance instance = make_instance(*problem_, GridLayout::adopt(rows_, cols_, std::move(words_)));
  if (ends_) std::tie(instance.start, instance.goal) = *ends_;
  return Case{std::move(instance), std::move(label), line};
}

/// False at the end of the line.
bool CaseReader::skip_to_word() {
  while (is_separator(input_.peek())) input_.skip();
  return !input_.at_line_end();
}

/// False at the end of the file.
bool CaseReader::skip_empty_lines() {
  while (!skip_to_word()) {
    if (input_.peek() == TextInput::kEnd) return false;
    input_.end_line();
  }
  return true;
}

std::optional<CaseLabel> CaseReader::read_comments() {
  std::optional<CaseLabel> label;
  while (skip_empty_lines() && (input_.peek() == '#' || (number_ == 0 && preamble_.is_title(input_.buffered())))) {
    const std::string comment = input_.rest_of_line();
    if (number_ == 0) preamble_.add(comment, input_.line());
    if (!comment.starts_with('#')) continue;
    try {
      if (auto parsed = parse_label(comment)) label = std::move(parsed);
    } catch (const BadInput& error) {
      input_.fail(error.what());
    }
    if (!label) continue;
    if (problem_ && *problem_ != label->problem) {
      input_.fail(fmt::format("this file is for {}, not for {}", name_of(label->problem), name_of(*problem_)));
    }
    problem_ = label->problem;
  }
  return label;
}

/// Stops early in a word that is too long for any size.
std::string CaseReader::read_word() {
  constexpr std::size_t kLongest = 64;
  std::string word;
  for (; word.size() < kLongest && !input_.at_line_end() && !is_separator(input_.peek()); input_.skip()) {
    word.push_back(static_cast<char>(input_.peek()));
  }
  return word;
}

std::int64_t CaseReader::read_side() {
  const std::string word = read_word();
  if (!consists_of(word, "0123456789")) {
    std::string hint = "; if this is a title or a note, start its line with #";
    if (same_ignoring_case(word, "type")) hint = "; this is a Moving AI map, so give its .scen file";
    if (same_ignoring_case(word, "version"))
      hint = "; if this is a Moving AI scenario, end its name in .scen or give --map";
    if (word.find_first_of("0123456789") < 2) hint = "; a size is a whole number above 0";
    input_.fail(fmt::format("expected the size of case {}, but found {}{}", number_, in_quotes(word), hint));
  }
  if (consists_of(word, "01") && (word.front() == '0' || word.size() > kLongestSide)) {
    input_.fail(fmt::format("expected the size of case {}, but {} looks like cells; {}", number_, in_quotes(word),
                            number_ == 1 ? "is the size line missing?"
                                         : fmt::format("has case {} more than its {} rows?", number_ - 1, rows_)));
  }
  const auto side = parse_number<std::int64_t>(word);
  if (!side) input_.fail(fmt::format("the size {} is past the limit of {} cells", in_quotes(word), Grid::kMaxCells));
  return *side;
}

/// Whether the next word is a number that cannot be the start of a square grid of that side.
bool CaseReader::second_side_follows(std::int64_t side) const {
  const std::string_view ahead = input_.buffered();
  const std::size_t digits = ahead.find_first_not_of("0123456789");
  if (digits == 0 || digits > kLongestSide || ahead.front() == '0' || side == 1) return false;
  if (!consists_of(ahead.substr(0, digits), "01")) return true;
  const std::size_t next = ahead.find_first_not_of(kCellSeparators, digits);
  return std::cmp_less(digits, side) && next != std::string_view::npos && (ahead[next] == '\n' || ahead[next] == '\r');
}

Cell CaseReader::read_end(std::string_view end, std::int64_t rows, std::int64_t cols) {
  const auto read = [&](std::string_view axis, std::int64_t count) {
    if (!skip_to_word()) {
      input_.fail(fmt::format(
          "the size line of case {} ends before the {} {}; {} needs rows, columns, and the row and column of the "
          "start and of the goal",
          number_, end, axis, name_of(*problem_)));
    }
    const std::string word = read_word();
    const auto place = parse_number<int>(word);
    if (!place || *place < 0 || *place >= count) {
      input_.fail(fmt::format("in case {}, the {} {} must be from 0 to {}, not {}", number_, end, axis, count - 1,
                              in_quotes(word)));
    }
    return *place;
  };
  return {read("row", rows), read("column", cols)};
}

void CaseReader::read_size() {
  const auto looks_like_cells = [](std::int64_t side) { return consists_of(std::to_string(side), "01"); };
  const std::int64_t rows = read_side();
  const std::string cells_hint = !looks_like_cells(rows) ? ""
                                 : number_ == 1          ? "; if these are cells, the size line is missing"
                                                         : "; if these are cells, the case before has too many rows";
  std::int64_t cols = rows;
  if (!traits_of(*problem_).square) {
    if (!skip_to_word()) {
      input_.fail(fmt::format("the size line of case {} has one number, but {} needs rows and columns{}", number_,
                              name_of(*problem_),
                              cells_hint.empty() || (rows == 1 && number_ == 1)
                                  ? "; is this file for distance or escape, or does this line count the cases?"
                                  : cells_hint));
    }
    cols = read_side();
  } else if (skip_to_word() && second_side_follows(rows)) {
    input_.fail(fmt::format("the size line of case {} has two numbers, but {} needs one; is this file for route?",
                            number_, name_of(*problem_)));
  }
  if (const auto objection = size_objection(*problem_, rows, cols)) input_.fail(*objection + cells_hint);
  if (traits_of(*problem_).ends == Ends::anywhere) {
    const Cell start = read_end("start", rows, cols);
    ends_ = {start, read_end("goal", rows, cols)};
  }

  // "1 1 0" is a whole case only in a file that is written a case to a line. Elsewhere it is one row too many.
  const bool shares_line = skip_to_word();
  if (shares_line && rows == 1 && cols == 1 && number_ > 1 && !size_shared_its_line_) {
    input_.fail(fmt::format("this line looks like cells; has case {} more than its {} rows?", number_ - 1, rows_));
  }
  size_shared_its_line_ = shares_line;
  rows_ = static_cast<int>(rows);
  cols_ = static_cast<int>(cols);
}

void CaseReader::read_rows() {
  // The size line alone is not trusted with memory: past this much, the words grow with the rows that arrive.
  constexpr std::size_t kTrustedWords = 8192;
  words_.clear();
  words_.reserve(std::min(kTrustedWords, GridLayout::words_per_row(cols_) * rows_) + GridLayout::kSpareWords);

  bool on_one_line = size_shared_its_line_;
  std::int64_t cells_on_line = 0;
  for (int row = 0; row < rows_; ++row) {
    if (!skip_to_word()) {
      if (on_one_line && !size_shared_its_line_) fail_row(cells_on_line);
      on_one_line = false;
      cells_on_line = 0;
      if (!skip_empty_lines() || input_.peek() == '#') {
        input_.fail(fmt::format("case {} has {} rows, but ends after {}", number_, rows_, row));
      }
    }
    // A single column on one line is more likely a single row under a size line that is the wrong way round.
    const bool rest_may_follow = on_one_line || (row == 0 && rows_ > 1 && cols_ > 1);
    const std::int64_t cells = read_plain_row() ? cols_ : read_row(rest_may_follow);
    cells_on_line += cells;
    if (cells != cols_) fail_row(cells_on_line + count_cells_left());
    on_one_line = on_one_line || skip_to_word();
  }
  if (!size_shared_its_line_ && skip_to_word()) fail_row(cells_on_line + count_cells_left());
}

/// A row of a grid that has lost its size line, such as "1 1 1 0", can pass for several cases of one cell.
void CaseReader::check_line_of_cases() {
  ++cases_on_line_;
  cells_on_line_of_cases_ += std::int64_t{rows_} * cols_;
  if (skip_to_word() && input_.peek() != '#') return;
  if (cases_on_line_ > 1 && cells_on_line_of_cases_ == cases_on_line_) {
    input_.fail("this line looks like cells; is the size line missing?");
  }
  cases_on_line_ = cells_on_line_of_cases_ = 0;
}

/// The usual row, digits up to the line end, straight from the buffer. False, with nothing read, for any other.
bool CaseReader::read_plain_row() {
  const std::string_view ahead = input_.buffered();
  const auto cols = static_cast<std::size_t>(cols_);
  if (ahead.size() <= cols || (ahead[cols] != '\n' && ahead[cols] != '\r')) return false;
  const std::size_t first = words_.size();
  words_.resize(first + GridLayout::words_per_row(cols_));
  if (!pack_digits(ahead.substr(0, cols), &words_[first])) {
    words_.resize(first);
    return false;
  }
  input_.skip(cols);
  return true;
}

/// A row is one word, or a word for each cell. Returns the cells that it read, which are cols_ if the row fits.
std::int64_t CaseReader::read_row(bool rest_may_follow) {
  std::int64_t cells = 0;
  std::int64_t longest_word = 0;
  while ((cells < cols_ || !rest_may_follow) && skip_to_word()) {
    const std::int64_t word_begin = cells;
    for (; is_cell(input_.peek()); input_.skip(), ++cells) {
      if (cells >= cols_) fail_row(cells + count_cells_left());
      if (cells % 64 == 0) words_.push_back(0);
      words_.back() |= static_cast<std::uint64_t>(input_.peek() == '0') << (cells % 64);
    }
    if (!input_.at_line_end() && !is_separator(input_.peek())) fail_character();
    longest_word = std::max(longest_word, cells - word_begin);
  }
  if (cells == cols_ && longest_word != 1 && longest_word != cols_) {
    input_.fail(fmt::format("in case {}, this row has separators between some cells but not between others", number_));
  }
  return cells;
}

std::int64_t CaseReader::count_cells_left() {
  std::int64_t cells = 0;
  for (; cells <= kMostSurplusCells && skip_to_word(); input_.skip(), ++cells) {
    if (!is_cell(input_.peek())) fail_character();
  }
  return cells;
}

void CaseReader::fail_row(std::int64_t cells) const {
  input_.fail(
      fmt::format("case {} has rows of {} cells, but this row has {}", number_, cols_, cells_in_row(cells, cols_)));
}

void CaseReader::fail_character() {
  const bool is_digit = input_.peek() >= '2' && input_.peek() <= '9';
  const char* hint = !is_digit ? ""
                     : number_ == 1 && words_.empty()
                         ? "; if this is a size line and the line above counts the cases, remove that line"
                         : "; if this is a size line, the case is short of rows";
  input_.fail(
      fmt::format("in case {}, a cell is 0 or 1, but this row has {}{}", number_, in_quotes(read_word()), hint));
}

}  // namespace gridbench
