#include "problems/cases/case_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "problems/cases/row_reader.hpp"
#include "problems/definition.hpp"
#include "problems/grid_text.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kDigits = "0123456789";
/// The digits of Grid::kMaxCells.
constexpr std::size_t kLongestSide = 9;

bool is_side(CaseField field) { return field == CaseField::rows || field == CaseField::cols; }

/// "start row".
std::string field_in_words(CaseField field) {
  constexpr std::array<std::string_view, kCaseFieldNames.size()> kWords{
      "size", "size", "start row", "start column", "goal row", "goal column", "count of sources"};
  return std::string(kWords.at(static_cast<std::size_t>(field)));
}

/// The lines above a file's first size line: comments, and a title in words.
class Preamble {
 public:
  /// Whether the line that `text` starts with is one to skip, though it has no `#`.
  bool is_title(std::string_view text) const { return titles_ < kMostTitles && gridbench::is_title(text); }

  /// A line that was skipped.
  void add(std::string_view text, std::int64_t line) {
    if (!text.starts_with('#')) {
      if (titles_++ == 0) first_title_line_ = line;
    } else if (first_drawn_line_ == 0 && !is_in_words(text)) {
      // A rule of # alone is a banner, and "# 1" a note.
      const std::string_view row = trimmed(text);
      if (std::ranges::count(row, '#') > 1 && row.find_first_not_of('#') != std::string_view::npos)
        first_drawn_line_ = line;
    }
  }

  /// For a file in which no case followed. Throws BadInput if what was skipped was probably meant as one.
  void check_nothing_was_missed(const std::string& file) const {
    if (first_drawn_line_ > 0) {
      throw bad_input_at(file, first_drawn_line_,
                         "this looks like a drawn maze, which needs import; in a file of cases, # starts a comment");
    }
    if (titles_ > 0) throw bad_input_at(file, first_title_line_, "no size line follows these words");
  }

 private:
  int titles_ = 0;
  std::int64_t first_title_line_ = 0;
  std::int64_t first_drawn_line_ = 0;
};

class CaseReader final : public CaseSource {
 public:
  CaseReader(TextInput input, std::optional<Problem> problem) : line_(std::move(input)) {
    if (problem) choose(*problem);
  }

  /// A case is given out only when what follows cannot be more of its rows, or has proved to be another case.
  std::optional<Case> next() override {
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

  std::optional<std::string> warning() const override {
    return number_ == 0 ? std::optional(line_.input.name() + ": this file holds no case") : std::nullopt;
  }

 private:
  void choose(Problem problem) {
    problem_ = problem;
    format_ = &input_format_of(problem);
    rows_.emplace(line_, problem);
  }

  /// A line that has lost its size line, such as "1 1 1", reads as a case of one cell, whatever its length.
  bool next_line_may_be_a_row() {
    if (format_->before.empty() || !format_->after.empty() || !skip_empty_lines()) return false;
    const std::int64_t cells = rows_->cells_in(line_.rest());
    return cells == last_size_.col || (cells > 0 && shared_a_line_ && last_size_ == Cell{1, 1});
  }

  std::optional<Case> read_case() {
    line_.input.give_up_after(TextInput::kMostIdleBytes, "the text before a case");
    std::optional<CaseLabel> label = read_comments();
    if (line_.at_file_end()) {
      if (label) fail(fmt::format("the file ends before the size line of case {}", number_ + 1));
      if (number_ == 0) preamble_.check_nothing_was_missed(line_.input.name());
      return std::nullopt;
    }
    if (!problem_) fail("this file does not say which problem it is for; name it with --problem");
    ++number_;
    const std::int64_t first_line = line_.input.line();
    fields_ = {};
    read_lines(format_->before);
    check_size_line();
    std::vector<Cell> sources = read_sources();
    Instance instance = read_grid();
    read_lines(format_->after);
    if (!format_->after.empty() && !shared_a_line_ && line_.skip_any_of(kCellSeparators)) {
      fail_pattern(format_->after.back(), line_.rest());
    }
    instance.start = end_of(CaseField::start_row, "start", format_->start, rows_->start(), instance.start);
    instance.goal = end_of(CaseField::goal_row, "goal", format_->goal, rows_->goal(), instance.goal);
    instance.sources = std::move(sources);
    if (const auto refusal = rules_of(*problem_).refusal(instance)) {
      throw bad_input_at(line_.input.name(), first_line, fmt::format("case {} cannot be used: {}", number_, *refusal));
    }
    return Case{std::move(instance), std::move(label), first_line};
  }

  /// False at the end of the file.
  bool skip_empty_lines() {
    const bool row_is_next = rows_ && format_->before.empty();
    while (!line_.skip_any_of(row_is_next ? rows_->padding() : kCellSeparators)) {
      if (line_.at_file_end()) return false;
      line_.next_line();
    }
    return true;
  }

  bool is_comment(std::string_view line) const {
    if (!line.starts_with('#') || !rows_) return line.starts_with('#');
    // A first row with a stray letter must not pass for a comment.
    return rows_->cells_in(line) == 0 && (!format_->before.empty() || line.starts_with("# "));
  }

  /// Only above a first line of numbers can a title be told from the case.
  bool is_title(std::string_view line) const {
    const auto has_word = [](const LinePattern::Piece& piece) { return !split(piece.text, kCellSeparators).empty(); };
    if (number_ > 0 || !preamble_.is_title(line)) return false;
    return !rows_ || (!format_->before.empty() && std::ranges::none_of(format_->before.front().pieces, has_word));
  }

  std::optional<CaseLabel> read_comments() {
    std::optional<CaseLabel> label;
    for (; skip_empty_lines() && (is_comment(line_.rest()) || is_title(line_.rest())); line_.next_line()) {
      if (number_ == 0) preamble_.add(line_.rest(), line_.input.line());
      try {
        if (auto parsed = line_.rest().starts_with('#') ? parse_label(line_.rest()) : std::nullopt)
          label = std::move(parsed);
      } catch (const BadInput& error) {
        fail(error.what());
      }
      if (label && !problem_) choose(label->problem);
      if (label && label->problem != *problem_) {
        fail(fmt::format("this file is for {}, not for {}", name_of(label->problem), name_of(*problem_)));
      }
    }
    return label;
  }

  // The lines before and after the grid.

  void read_lines(const std::vector<LinePattern>& patterns) {
    for (const LinePattern& pattern : patterns) {
      if (trimmed(pattern.spelling).empty()) continue;
      while (!line_.skip_any_of(kCellSeparators)) {
        if (line_.at_file_end())
          fail_in_case(fmt::format("the file ends before the line {}", in_quotes(pattern.spelling)));
        line_.next_line();
      }
      const std::string start_of_line(line_.rest().substr(0, kMostQuoted));
      for (auto piece = pattern.pieces.begin(); piece != pattern.pieces.end(); ++piece) {
        for (const std::string_view word : split(piece->text, kCellSeparators)) {
          line_.skip_any_of(kCellSeparators);
          if (!same_ignoring_case(line_.rest().substr(0, word.size()), word)) fail_pattern(pattern, start_of_line);
          line_.skip(word.size());
        }
        if (!piece->field_after) continue;
        if (!line_.skip_any_of(kCellSeparators)) fail_short_line(*piece->field_after, pattern);
        const bool sign_follows = !trimmed(piece[1].text, kCellSeparators).empty();
        read_field(*piece->field_after, take_word(sign_follows));
      }
    }
  }

  /// Up to the next separator; with `digits_end_it`, only its digits, if it starts with any.
  std::string take_word(bool digits_end_it = false) {
    const std::string_view ahead = line_.rest().substr(0, kMostQuoted);
    const std::size_t digits = digits_end_it ? ahead.find_first_not_of(kDigits) : 0;
    std::string word(ahead.substr(0, digits > 0 ? digits : ahead.find_first_of(kCellSeparators)));
    line_.skip(word.size());
    // Whatever saves a table of costs may spell its whole numbers as it does the others: 3.0 or 3E+00.
    const std::optional<double> number = format_->has_costs ? parse_number<double>(word) : std::nullopt;
    const bool is_whole = number && std::abs(*number) <= Grid::kMaxCells && *number == std::floor(*number);
    return is_whole ? std::to_string(static_cast<int>(*number)) : word;
  }

  void read_field(CaseField which, const std::string& word) {
    const std::int64_t value = is_side(which) ? side_in(word) : whole_number_in(word, field_in_words(which));
    std::optional<std::int64_t>& known = field(which);
    if (known && *known != value) {
      fail_in_case(fmt::format("{{{}}} is {} here, but {} elsewhere",
                               kCaseFieldNames.at(static_cast<std::size_t>(which)), value, *known));
    }
    known = value;
  }

  std::int64_t whole_number_in(const std::string& word, std::string_view what) const {
    const auto number = parse_number<std::int64_t>(word);
    if (!number) fail_in_case(fmt::format("the {} must be a whole number, not {}", what, in_quotes(word)));
    return *number;
  }

  std::int64_t side_in(const std::string& word) const {
    const bool is_number = word.find_first_not_of(kDigits) == std::string::npos;
    if (rows_->looks_like_cells(word) && (!is_number || word.front() == '0' || word.size() > kLongestSide)) {
      fail(fmt::format("expected the size of case {}, but {} looks like cells; {}", number_, in_quotes(word),
                       number_ == 1 ? "is the size line missing?" : too_many_rows()));
    }
    if (!is_number) {
      std::string hint = "if this is a title or a note, start its line with #";
      if (same_ignoring_case(word, "type")) hint = "this is a Moving AI map, so give its .scen file";
      if (same_ignoring_case(word, "version"))
        hint = "if this is a Moving AI scenario, end its name in .scen or give --map";
      if (word.find_first_of(kDigits) < 2) hint = "a size is a whole number above 0";
      fail(fmt::format("expected the size of case {}, but found {}; {}", number_, in_quotes(word), hint));
    }
    const auto side = parse_number<std::int64_t>(word);
    if (!side) fail(fmt::format("the size {} is past the limit of {} cells", in_quotes(word), Grid::kMaxCells));
    return *side;
  }

  /// Whether the next word is a number that cannot be the start of a square grid of that side.
  bool second_side_follows(std::int64_t side) {
    const std::string_view ahead = line_.rest();
    const std::string_view digits = ahead.substr(0, ahead.find_first_not_of(kDigits));
    if (digits.empty() || digits.size() > kLongestSide || digits.front() == '0' || side == 1) return false;
    return !rows_->looks_like_cells(digits) ||
           (std::cmp_less(digits.size(), side) && trimmed(ahead, kCellSeparators) == digits);
  }

  void check_size_line() {
    std::optional<std::int64_t>& rows = field(CaseField::rows);
    std::optional<std::int64_t>& cols = field(CaseField::cols);
    if (traits_of(*problem_).square && rows.has_value() != cols.has_value()) {
      rows = cols = rows ? rows : cols;
      if (line_.skip_any_of(kCellSeparators) && second_side_follows(*rows)) {
        fail(fmt::format("the size line of case {} has two numbers, but {} needs one; is this file for route?", number_,
                         name_of(*problem_)));
      }
    }
    if (!rows || !cols) return;
    if (const auto objection = size_objection(*problem_, *rows, *cols)) fail(*objection + hint_of_cells());
    stated_end(CaseField::start_row);
    stated_end(CaseField::goal_row);
  }

  /// As the format counts.
  int place_along(CaseField side, std::int64_t place, std::string_view what) {
    const std::int64_t last = format_->origin + field(side).value() - 1;
    if (place >= format_->origin && place <= last) return static_cast<int>(place - format_->origin);
    fail_in_case(fmt::format("the {} must be from {} to {}, not \"{}\"", what, format_->origin, last, place));
  }

  std::optional<Cell> stated_end(CaseField row) {
    const auto col = static_cast<CaseField>(static_cast<int>(row) + 1);
    if (!field(row) || !field(col)) return std::nullopt;
    return Cell{place_along(CaseField::rows, *field(row), field_in_words(row)),
                place_along(CaseField::cols, *field(col), field_in_words(col))};
  }

  Cell end_of(CaseField row, std::string_view name, const std::string& mark, std::optional<Cell> marked, Cell usual) {
    if (!mark.empty() && !marked) fail_in_case(fmt::format("no cell has the {} mark {}", name, in_quotes(mark)));
    const std::optional<Cell> stated = stated_end(row);
    if (stated && marked && stated != marked) fail_in_case(fmt::format("the {} is not where its mark is", name));
    return stated.value_or(marked.value_or(usual));
  }

  std::vector<Cell> read_sources() {
    std::vector<Cell> sources;
    const std::int64_t count = field(CaseField::sources).value_or(0);
    if (count < 0 || count > Grid::kMaxCells) fail_in_case(fmt::format("there cannot be {} sources", count));
    while (std::ssize(sources) < count) {
      line_.input.give_up_after(TextInput::kMostIdleBytes, "the text before a source");
      if (!skip_empty_lines())
        fail(fmt::format("case {} has {} sources, but ends after {}", number_, count, sources.size()));
      const auto read = [&](CaseField side, std::string_view axis) {
        const std::string what = fmt::format("{} of source {}", axis, sources.size() + 1);
        if (!line_.skip_any_of(kCellSeparators)) fail_in_case("this line ends before the " + what);
        return place_along(side, whole_number_in(take_word(), what), what);
      };
      sources.push_back({read(CaseField::rows, "row"), read(CaseField::cols, "column")});
    }
    return sources;
  }

  // The grid.

  Instance read_grid() {
    std::optional<std::int64_t>& rows = field(CaseField::rows);
    std::optional<std::int64_t>& cols = field(CaseField::cols);
    const bool has_size_line = !format_->before.empty();
    const bool shares_line = has_size_line && line_.skip_any_of(kCellSeparators);
    // "1 1 0" is a whole case only in a file that is written a case to a line. Elsewhere it is one row too many.
    if (shares_line && rows == 1 && cols == 1 && number_ > 1 && !shared_a_line_ && rows_->looks_like_cells("1")) {
      fail("this line looks like cells; " + too_many_rows());
    }
    shared_a_line_ = shares_line;
    if (has_size_line && !shares_line && !line_.at_file_end()) line_.next_line();

    Grid grid = rows_->read({number_, rows, cols, shares_line});
    last_size_ = {grid.rows(), grid.cols()};
    rows = grid.rows();
    cols = grid.cols();
    if (shares_line) check_line_of_cases(grid.cell_count());
    if (const auto objection = size_objection(*problem_, *rows, *cols)) fail_in_case(*objection);
    return make_instance(*problem_, std::move(grid));
  }

  /// A row of a grid that has lost its size line, such as "1 1 1 0", can pass for several cases of one cell.
  void check_line_of_cases(std::int64_t cells) {
    ++cases_on_line_;
    cells_on_line_ += cells;
    if (line_.skip_any_of(kCellSeparators) && !line_.rest().starts_with('#')) return;
    if (cases_on_line_ > 1 && cells_on_line_ == cases_on_line_ && rows_->looks_like_cells("1")) {
      fail("this line looks like cells; is the size line missing?");
    }
    cases_on_line_ = cells_on_line_ = 0;
  }

  // Messages.

  std::string too_many_rows() const {
    return fmt::format("has case {} more than its {} rows?", number_ - 1, last_size_.row);
  }

  std::string hint_of_cells() {
    if (!rows_->looks_like_cells(std::to_string(field(CaseField::rows).value_or(2)))) return "";
    return number_ == 1 ? "; if these are cells, the size line is missing"
                        : "; if these are cells, the case before has too many rows";
  }

  [[noreturn]] void fail_short_line(CaseField missing, const LinePattern& pattern) {
    if (missing != CaseField::cols || !field(CaseField::rows)) {
      fail(fmt::format("this line of case {} ends before the {}; {} needs {}", number_, field_in_words(missing),
                       name_of(*problem_), pattern.spelling));
    }
    std::string hint = hint_of_cells();
    if (hint.empty() || (field(CaseField::rows) == 1 && number_ == 1)) {
      hint = problem_ == Problem::route ? "; is this file for distance or escape, or does this line count the cases?"
                                        : "; does this line count the cases?";
    }
    fail(fmt::format("the size line of case {} has one number, but {} needs rows and columns{}", number_,
                     name_of(*problem_), hint));
  }

  [[noreturn]] void fail_pattern(const LinePattern& pattern, std::string_view found) const {
    fail_in_case(fmt::format("expected {}, but found {}{}", in_quotes(pattern.spelling), in_quotes(found),
                             rows_->cells_in(found) > 0 ? "; is that line missing, or is there a row too many?"
                                                        : "; if this is a title or a note, start its line with #"));
  }

  [[noreturn]] void fail(const std::string& cause) const { line_.input.fail(cause); }
  [[noreturn]] void fail_in_case(const std::string& cause) const {
    fail(fmt::format("in case {}, {}", number_, cause));
  }

  std::optional<std::int64_t>& field(CaseField which) { return fields_.at(static_cast<std::size_t>(which)); }

  /// More than any number takes.
  static constexpr std::size_t kMostQuoted = 64;

  LineWindow line_;
  std::optional<Problem> problem_;
  const InputFormat* format_ = nullptr;
  std::optional<RowReader> rows_;
  Preamble preamble_;
  std::deque<Case> unconfirmed_;

  std::int64_t number_ = 0;
  std::array<std::optional<std::int64_t>, kCaseFieldNames.size()> fields_;
  /// Of the last grid: its rows and columns, and whether it began on its size line.
  Cell last_size_;
  bool shared_a_line_ = false;
  std::int64_t cases_on_line_ = 0;
  std::int64_t cells_on_line_ = 0;
};

}  // namespace

std::unique_ptr<CaseSource> read_cases(TextInput input, std::optional<Problem> problem) {
  return std::make_unique<CaseReader>(std::move(input), problem);
}

}  // namespace gridbench
