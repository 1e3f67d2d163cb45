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
#include "problems/grid_layout.hpp"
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

std::string field_in_words(const Field& field) {
  if (field.kind == CaseField::case_count) return "count of cases";
  return field.kind < CaseField::value ? field_in_words(field.kind) : fmt::format("number {{{}}}", field.name);
}

bool has_words(const LinePattern& pattern) { return !trimmed(pattern.spelling).empty(); }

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
  CaseReader(TextInput input, std::optional<Problem> problem, bool asks_rules)
      : line_(std::move(input)), asks_rules_(asks_rules) {
    if (problem) choose(*problem);
  }

  /// A case is given out only when what follows cannot be more of its rows, or has proved to be another case.
  std::optional<Case> next() override {
    constexpr std::size_t kMostUnconfirmed = 1024;
    if (number_ > 0 && format_->file) return std::nullopt;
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
    std::optional<CaseLabel> label = read_comments();
    if (is_at_end(label)) return std::nullopt;
    if (!problem_) fail("this file does not say which problem it is for; name it with --problem");
    const std::int64_t first_line = line_.input.line();
    if (format_->file) return read_rest_of_file(std::move(label));
    Instance instance = read_instance();
    check_usable(instance, first_line);
    return Case{std::move(instance), std::move(label), first_line};
  }

  /// After the comments, which may have announced a case.
  bool is_at_end(const std::optional<CaseLabel>& label) {
    if (!line_.at_file_end()) return false;
    if (label) fail(fmt::format("the file ends before the size line of case {}", number_ + 1));
    if (number_ == 0) preamble_.check_nothing_was_missed(line_.input.name());
    return true;
  }

  void check_usable(const Instance& instance, std::int64_t line) const {
    const auto refusal = asks_rules_ ? rules_of(*problem_).refusal(instance) : std::nullopt;
    if (!refusal) return;
    const std::string what = format_->file ? "this file" : fmt::format("case {}", number_);
    throw bad_input_at(line_.input.name(), line, fmt::format("{} cannot be used: {}", what, *refusal));
  }

  Instance read_instance() {
    ++number_;
    is_between_cases_ = false;
    fields_ = {};
    values_.assign(format_->values.size(), std::nullopt);
    list_counts_.assign(format_->lists.size(), std::nullopt);
    lists_.assign(format_->lists.size(), {});
    read_lines(format_->before);
    if (format_->may_state_ends && line_.skip_any_of(kCellSeparators) && is_next(pattern_of_stated_ends().front()))
      read_lines(pattern_of_stated_ends());
    check_size_line();
    std::vector<Cell> sources = read_sources();
    Instance instance = read_grid();
    read_lines(format_->after);
    if (!format_->after.empty() && !shared_a_line_) require_line_end(format_->after.back());
    instance.start = end_of(CaseField::start_row, "start", format_->start, rows_->start(), instance.start);
    instance.goal = end_of(CaseField::goal_row, "goal", format_->goal, rows_->goal(), instance.goal);
    instance.sources = std::move(sources);
    for (const std::optional<std::int64_t>& value : values_) instance.parameters.values.push_back(value.value());
    instance.parameters.lists = std::move(lists_);
    return instance;
  }

  // The lines round all cases.

  Case read_rest_of_file(std::optional<CaseLabel> label) {
    const FileFormat& file = *format_->file;
    const CountRange counts = traits_of(*problem_).cases_in_file;
    const NumberRange allowed = asks_rules_ ? NumberRange{counts.least, counts.most} : NumberRange{1, Grid::kMaxCells};
    const auto fail_count = [&](const std::string& count) {
      fail(fmt::format("the count of cases must be {}, but this file has {}", allowed.in_words(), count));
    };
    const std::int64_t first_line = line_.input.line();
    read_lines(file.before);
    has_read_heading_ = true;
    const bool shares_line = line_.skip_any_of(kCellSeparators) && !file.before.empty();
    if (case_count_ && !allowed.holds(*case_count_)) fail_count(std::to_string(*case_count_));
    const std::string hint = shares_line ? "; is the line " + in_quotes(file.before.back().spelling) + " missing?" : "";

    std::vector<Instance> cases;
    try {
      while (number_ != case_count_) {
        if (auto its_label = read_comments()) label = std::move(its_label);
        if (line_.at_file_end() || (!case_count_ && has_closing_line() && is_whole_line(closing_line()))) break;
        if (number_ == allowed.most) fail_count("more");
        cases.push_back(read_instance());
      }
      if (number_ < case_count_) fail(fmt::format("the file has {} cases, but ends after {}", *case_count_, number_));
    } catch (const BadInput& fault) {
      throw BadInput(fault.what() + hint);
    }
    if (number_ < allowed.least) fail_count(std::to_string(number_));
    read_comments();
    is_between_cases_ = true;
    read_lines(file.after);
    if (read_comments() || !line_.at_file_end())
      fail(fmt::format("there is more after the last of the file's {}{}", counted(number_, "case"), hint));

    Instance instance = file_of(std::move(cases));
    check_usable(instance, first_line);
    return {std::move(instance), number_ == 1 ? std::move(label) : std::nullopt, first_line};
  }

  bool has_closing_line() const { return std::ranges::any_of(format_->file->after, has_words); }
  const LinePattern& closing_line() const { return *std::ranges::find_if(format_->file->after, has_words); }

  /// For a pattern with no field.
  bool is_whole_line(const LinePattern& pattern) {
    return std::ranges::equal(split(pattern.spelling, kCellSeparators), split(line_.rest(), kCellSeparators),
                              same_ignoring_case);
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
    const std::int64_t cells = rows_->cells_in(line);
    if (format_->before.empty())
      return cells == 0 && line.starts_with("# ") && (format_->separator.empty() || is_in_words(line));
    // Where letters are cells, so are words. But no row has spaces between only some of its cells.
    return cells == 0 || (!format_->kinds.empty() && line.starts_with("# ") && rows_->padding().starts_with(' ') &&
                          cells != std::ssize(split(line, rows_->padding())));
  }

  /// Only above a first line of numbers can a title be told from the case.
  bool is_title(std::string_view line) const {
    const auto has_word = [](const LinePattern::Piece& piece) { return !split(piece.text, kCellSeparators).empty(); };
    if (number_ > 0 || !preamble_.is_title(line)) return false;
    // As in "8 from 1 1 to 2 5".
    const std::vector<std::string_view> words = split(line.substr(0, kMostQuoted), kCellSeparators);
    if (words.size() > 2 && same_ignoring_case(words[1], "from") && parse_number<int>(words[2])) return false;
    if (!rows_) return true;
    const bool file_has_heading = format_->file && !format_->file->before.empty();
    const std::vector<LinePattern>& first = file_has_heading ? format_->file->before : format_->before;
    if (file_has_heading && has_read_heading_) return false;
    return !first.empty() && std::ranges::none_of(first.front().pieces, has_word);
  }

  std::optional<CaseLabel> read_comments() {
    line_.input.give_up_after(TextInput::kMostIdleBytes, "the text before a case");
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
      if (const std::optional<std::size_t> list = pattern.list()) {
        read_list(*list);
      } else if (has_words(pattern)) {
        read_line(pattern);
      }
    }
  }

  void read_line(const LinePattern& pattern) {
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

  /// Whether the line goes on with the word that the pattern starts with.
  bool is_next(const LinePattern& pattern) {
    const std::string_view word = trimmed(pattern.pieces.front().text);
    return same_ignoring_case(line_.rest().substr(0, word.size()), word);
  }

  void require_line_end(const LinePattern& last) {
    if (!line_.skip_any_of(kCellSeparators)) return;
    fail_pattern(last.list() ? format_->lists[*last.list()].line : last, line_.rest());
  }

  void read_list(std::size_t place) {
    const ListFormat& list = format_->lists[place];
    Scope scope{field(CaseField::rows).value_or(0), field(CaseField::cols).value_or(0)};
    for (const std::optional<std::int64_t>& value : values_) scope.push_back(value.value_or(0));
    const std::int64_t count = list_counts_[place].value_or(list.count.most.in(scope));
    list_counts_[place] = count;
    if (count < 0 || count > ListFormat::kMostLines)
      fail_in_case(fmt::format("{} cannot have {} lines; the limit is {}", list.name, count, ListFormat::kMostLines));
    while (std::ssize(lists_[place]) < count) {
      line_.input.give_up_after(TextInput::kMostIdleBytes, "the text before a line of a list");
      numbers_of_line_.assign(list.numbers.size(), std::nullopt);
      read_line(list.line);
      Parameters::Line& line = lists_[place].emplace_back();
      for (const std::optional<std::int64_t>& number : numbers_of_line_) line.push_back(number.value());
    }
  }

  /// Up to the next separator; with `digits_end_it`, only its digits, if it starts with any.
  std::string take_word(bool digits_end_it = false) {
    const std::string_view ahead = line_.rest().substr(0, kMostQuoted);
    const std::size_t digits = digits_end_it ? ahead.find_first_not_of(kDigits, ahead.starts_with('-') ? 1 : 0) : 0;
    std::string word(ahead.substr(0, digits > 0 ? digits : ahead.find_first_of(kCellSeparators)));
    line_.skip(word.size());
    // Whatever saves a table of costs may spell its whole numbers as it does the others: 3.0 or 3E+00.
    const std::optional<double> number = format_->has_costs ? parse_number<double>(word) : std::nullopt;
    const bool is_whole = number && std::abs(*number) <= Grid::kMaxCells && *number == std::floor(*number);
    return is_whole ? std::to_string(static_cast<int>(*number)) : word;
  }

  void read_field(const Field& which, const std::string& word) {
    const std::int64_t value = is_side(which.kind) ? side_in(word) : whole_number_in(word, field_in_words(which));
    std::optional<std::int64_t>& known = field(which.kind, which.place);
    if (known && *known != value)
      fail_in_case(fmt::format("{{{}}} is {} here, but {} elsewhere", which.name, value, *known));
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

  std::optional<std::string> objection_to(std::int64_t rows, std::int64_t cols) const {
    const bool is_a_grid = rows > 0 && cols > 0 && rows <= Grid::kMaxCells / cols;
    return asks_rules_ || !is_a_grid ? size_objection(*problem_, rows, cols) : std::nullopt;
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
    if (const auto objection = objection_to(*rows, *cols)) fail(*objection + hint_of_cells());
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

    const int largest_side = asks_rules_ ? traits_of(*problem_).sides.largest : static_cast<int>(Grid::kMaxCells);
    Grid grid = rows_->read({number_, rows, cols, shares_line, largest_side});
    last_size_ = {grid.rows(), grid.cols()};
    rows = grid.rows();
    cols = grid.cols();
    if (shares_line) check_line_of_cases(grid.cell_count());
    if (const auto objection = objection_to(*rows, *cols)) fail_in_case(*objection);
    if (asks_rules_) return make_instance(*problem_, std::move(grid));
    GridLayout::tighten_bounds(grid);
    const auto [start, goal] = usual_ends(*problem_, grid);
    return {*problem_, std::make_shared<const Grid>(std::move(grid)), start, goal};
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

  [[noreturn]] void fail_short_line(const Field& missing, const LinePattern& pattern) {
    if (missing.kind != CaseField::cols || !field(CaseField::rows)) {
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
    fail(is_between_cases_ ? cause : fmt::format("in case {}, {}", number_, cause));
  }

  std::optional<std::int64_t>& field(CaseField which, std::size_t place = 0) {
    switch (which) {
      case CaseField::value: return values_.at(place);
      case CaseField::list_count: return list_counts_.at(place);
      case CaseField::number_of_line: return numbers_of_line_.at(place);
      case CaseField::case_count: return case_count_;
      default: return fields_.at(static_cast<std::size_t>(which));
    }
  }

  /// More than any number takes.
  static constexpr std::size_t kMostQuoted = 64;

  LineWindow line_;
  bool asks_rules_;
  std::optional<Problem> problem_;
  const InputFormat* format_ = nullptr;
  std::optional<RowReader> rows_;
  Preamble preamble_;
  std::deque<Case> unconfirmed_;

  std::int64_t number_ = 0;
  std::optional<std::int64_t> case_count_;
  bool is_between_cases_ = true;
  bool has_read_heading_ = false;
  /// What the current case has stated so far.
  std::array<std::optional<std::int64_t>, kCaseFieldNames.size()> fields_;
  std::vector<std::optional<std::int64_t>> values_;
  std::vector<std::optional<std::int64_t>> list_counts_;
  std::vector<std::optional<std::int64_t>> numbers_of_line_;
  std::vector<std::vector<Parameters::Line>> lists_;
  /// Of the last grid: its rows and columns, and whether it began on its size line.
  Cell last_size_;
  bool shared_a_line_ = false;
  std::int64_t cases_on_line_ = 0;
  std::int64_t cells_on_line_ = 0;
};

}  // namespace

std::unique_ptr<CaseSource> read_cases(TextInput input, std::optional<Problem> problem) {
  return std::make_unique<CaseReader>(std::move(input), problem, true);
}

std::unique_ptr<CaseSource> read_cases_unchecked(TextInput input, Problem problem) {
  return std::make_unique<CaseReader>(std::move(input), problem, false);
}

}  // namespace gridbench
