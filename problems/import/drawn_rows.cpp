#include "problems/import/drawn_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "problems/grid_text.hpp"
#include "problems/maps/map_file.hpp"

namespace gridbench {
namespace {

constexpr int kAsciiCharacters = 128;

/// What stands between the cells of a row, if anything does.
enum class Separator {
  comma,
  semicolon,
  tab,
  any_spaces,  ///< Only in a table of 0 and 1, since elsewhere a space may be a cell.
  one_space,
  none,
};

/// By Separator.
constexpr std::string_view kSeparatingSymbols = ",;\t  ";

std::optional<char> cell_of_field(std::string_view field) {
  field = trimmed(field, " \t\"'[]{}");
  if (field.size() < 2) return field.empty() ? ' ' : field.front();
  if (field.find_first_of(".,eE") != 1) return std::nullopt;
  std::string number(field);
  std::ranges::replace(number, ',', '.');
  const std::optional<double> value = parse_number<double>(number);
  return value == 0.0 || value == 1.0 ? std::optional(value == 0.0 ? '0' : '1') : std::nullopt;
}

std::optional<std::string> cells_between(std::string_view line, char separator) {
  std::string cells;
  for (std::size_t begin = 0; begin <= line.size();) {
    const std::size_t end = std::min(line.find(separator, begin), line.size());
    const auto cell = cell_of_field(line.substr(begin, end - begin));
    if (!cell) return std::nullopt;
    cells += *cell;
    begin = end + 1;
  }
  return cells;
}

std::optional<std::string> cells_of_table_row(std::string_view line) {
  std::optional<std::string> cells = cells_between(line, ' ');
  if (!cells) return std::nullopt;
  std::erase(*cells, ' ');
  return cells->find_first_not_of("01SAGEBsageb") == std::string::npos ? cells : std::nullopt;
}

std::optional<std::string> every_other_cell(std::string_view line) {
  std::string cells;
  for (std::size_t place = 0; place < line.size(); place += 2) {
    if (place + 1 < line.size() && line[place + 1] != ' ') return std::nullopt;
    cells += line[place];
  }
  return cells;
}

/// In the plural, for messages.
std::string_view name_of(Separator separator) {
  constexpr std::array<std::string_view, 6> kNames{"commas", "semicolons", "tabs", "spaces", "spaces", "no characters"};
  return kNames.at(static_cast<std::size_t>(separator));
}

/// A symbol for each cell, and a space for an empty one. Empty if the line does not have that separator.
/// Quotes and the brackets of a list are left out, and 1.0 is 1.
std::optional<std::string> separated_cells(std::string_view line, Separator separator) {
  // A tab at the end is no cell, but spaces are kept: they show that a blank row is a row.
  if (separator != Separator::tab && trimmed(line, " ").ends_with('\t'))
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
  if (separator == Separator::none) return std::string(line);
  if (separator == Separator::one_space) return every_other_cell(line);
  if (separator == Separator::any_spaces) return cells_of_table_row(line);
  return cells_between(line, kSeparatingSymbols[static_cast<std::size_t>(separator)]);
}

/// The first that the first rows show, and is none of `walls`.
Separator separator_of(std::span<const DrawnRow> lines, std::string_view walls) {
  constexpr std::size_t kRowsToGoBy = 16;
  lines = lines.first(std::min(lines.size(), kRowsToGoBy));
  const auto any_line_has = [&](char symbol) {
    return std::ranges::any_of(
        lines, [&](const DrawnRow& line) { return trimmed(line.cells).find(symbol) != std::string_view::npos; });
  };
  for (std::size_t place = 0; place < kSeparatingSymbols.size(); ++place) {
    const auto separator = static_cast<Separator>(place);
    const char symbol = kSeparatingSymbols[place];
    if (walls.find(symbol) != std::string_view::npos || !any_line_has(symbol)) continue;
    if (separator == Separator::any_spaces && !any_line_has('0')) continue;
    const auto fitting = std::ranges::count_if(lines, [&](const DrawnRow& line) {
      return separated_cells(line.cells, separator) && (symbol == ' ' || line.cells.find(symbol) != std::string::npos);
    });
    // Many rows of a maze of spaces fit by chance. Other separators show in half of the rows, and the rest have a
    // fault.
    if ((symbol == ' ' ? 1 : 2) * fitting >= std::ssize(lines)) return separator;
  }
  return Separator::none;
}

class RowFinder {
 public:
  RowFinder(TextInput& input, Symbols& symbols, std::string_view walls)
      : name_(input.name()), symbols_(symbols), walls_(walls), lines_(read_lines(input)) {
    for (DrawnRow& line : lines_) {
      try {
        line.cells = symbols.encode(line.cells);
      } catch (const BadInput& fault) {
        throw bad_input_at(name_, line.line, fault.what());
      }
    }
  }

  DrawnRows find() {
    drop_blank_ends();
    while (take_title()) drop_blank_ends();
    take_map_header();
    std::optional<DrawnRow> numbers = take_line_of_numbers();
    drop_blank_ends();
    drop_indentation();
    const Separator separator = separator_of(lines_, walls_);
    if (separator != Separator::none) found_.notes.push_back(fmt::format("{} separate the cells", name_of(separator)));
    for (DrawnRow& line : lines_) keep_cells(line, separator);
    drop_short_blank_rows();

    if (numbers) found_.has_size_line = has_stated_size();
    if (found_.has_size_line) found_.notes.push_back(fmt::format("line {} is the size", numbers->line));
    if (numbers && !found_.has_size_line && could_be_a_row(*numbers, separator)) {
      keep_cells(*lines_.insert(lines_.begin(), std::move(*numbers)), separator);
    } else if (!stated_size_.empty() && !has_stated_size()) {
      throw bad_input_at(name_, size_line_,
                         fmt::format("the size is given as {}x{}, but there are {} rows of up to {} cells",
                                     stated_size_.front(), stated_size_.back(), lines_.size(), found_.width));
    }
    for (DrawnRow& line : lines_) line.cells.resize(line.cells.find_last_not_of(' ') + 1);
    found_.rows = std::move(lines_);
    return std::move(found_);
  }

 private:
  bool is_blank(const DrawnRow& line) const {
    return std::ranges::all_of(
        line.cells, [&](char symbol) { return is_separator(symbol) && walls_.find(symbol) == std::string_view::npos; });
  }

  void drop_blank_ends() {
    while (!lines_.empty() && is_blank(lines_.back())) lines_.pop_back();
    lines_.erase(lines_.begin(), std::ranges::find_if(lines_, [&](const DrawnRow& line) { return !is_blank(line); }));
    if (lines_.empty()) throw BadInput(name_ + ": this file holds no maze");
  }

  /// Of a line's start, which is enough to tell what kind of line it is.
  static std::vector<std::string_view> words_of(const DrawnRow& line) {
    return split(std::string_view(line.cells).substr(0, 256), kCellSeparators);
  }

  /// A maze may have many letters too, such as keys and doors. But its first row is like its last in length and walls.
  bool take_title() {
    if (found_.notes.size() == kMostTitles || lines_.size() == 1) return false;
    const std::string_view first = trimmed(lines_.front().cells);
    const std::string_view last = trimmed(lines_.back().cells);
    if (first.size() == last.size() && first.front() == last.front() && first.back() == last.back()) return false;
    const auto words = words_of(lines_.front());
    const bool is_row_with_a_fault = std::ranges::count(words, "0") + std::ranges::count(words, "1") > 1;
    if (is_row_with_a_fault) return false;
    const std::string text = symbols_.decode(first.substr(0, 256));
    if (!is_title(text) || !is_in_words(text)) return false;
    found_.notes.push_back(fmt::format("line {} is a title: {}", lines_.front().line, in_quotes(text)));
    lines_.erase(lines_.begin());
    return true;
  }

  void take_map_header() {
    if (!starts_a_map(std::string_view(lines_.front().cells).substr(0, 256))) return;
    constexpr std::size_t kMostHeaderLines = 100;
    found_.is_moving_ai_map = true;
    size_line_ = lines_.front().line;
    // Each line stays at its number, for the messages.
    std::string start;
    std::int64_t last_line = 1;
    for (const DrawnRow& line : std::span(lines_).first(std::min(lines_.size(), kMostHeaderLines))) {
      start.append(line.line - std::exchange(last_line, line.line), '\n').append(line.cells, 0, 256);
    }
    TextInput header = TextInput::of_text(name_, start);
    const auto [rows, cols] = read_map_header(header);
    stated_size_ = {static_cast<std::size_t>(rows), static_cast<std::size_t>(cols)};
    std::erase_if(lines_, [&](const DrawnRow& line) { return line.line <= header.line(); });
  }

  /// It is the size or the first row, which only the other rows can show.
  std::optional<DrawnRow> take_line_of_numbers() {
    const auto words = words_of(lines_.front());
    if (found_.is_moving_ai_map || lines_.size() == 1 || words.empty() || words.size() > 2) return std::nullopt;
    for (const std::string_view word : words) {
      if (word.front() == '0' || !parse_number<std::size_t>(word)) return std::nullopt;
    }
    for (const std::string_view word : words) stated_size_.push_back(*parse_number<std::size_t>(word));
    DrawnRow numbers = std::move(lines_.front());
    lines_.erase(lines_.begin());
    size_line_ = numbers.line;
    return numbers;
  }

  bool has_stated_size() const {
    const std::pair size(lines_.size(), found_.width);
    return size == std::pair(stated_size_.front(), stated_size_.back()) ||
           (!found_.is_moving_ai_map && size == std::pair(stated_size_.back(), stated_size_.front()));
  }

  bool could_be_a_row(DrawnRow& line, Separator separator) const {
    line.cells.erase(0, std::min(indentation_, line.cells.find_first_not_of(' ')));
    const auto cells = separated_cells(line.cells, separator);
    return cells && trimmed(*cells).size() == found_.width && trimmed(*cells).find(' ') == std::string_view::npos;
  }

  void drop_indentation() {
    indentation_ = std::string::npos;
    for (const DrawnRow& line : lines_) indentation_ = std::min(indentation_, line.cells.find_first_not_of(" \t"));
    if (indentation_ == 0 || walls_.find(' ') != std::string_view::npos) {
      indentation_ = 0;
      return;
    }
    for (DrawnRow& line : lines_) line.cells.erase(0, indentation_);
    found_.notes.emplace_back("the indentation is left out");
  }

  void keep_cells(DrawnRow& line, Separator separator) {
    std::optional<std::string> cells = separated_cells(line.cells, separator);
    if (!cells) {
      throw bad_input_at(
          name_, line.line,
          fmt::format("{} separate the cells, but in this row not every cell is one character", name_of(separator)));
    }
    line.cells = std::move(*cells);
    found_.width = std::max(found_.width, line.cells.find_last_not_of(' ') + 1);
  }

  /// A row of nothing but free cells has its full length.
  void drop_short_blank_rows() {
    std::erase_if(lines_, [&](const DrawnRow& line) { return line.cells.size() < found_.width && is_blank(line); });
    drop_blank_ends();
  }

  std::string name_;
  const Symbols& symbols_;
  std::string_view walls_;
  std::vector<DrawnRow> lines_;
  std::vector<std::size_t> stated_size_;
  std::int64_t size_line_ = 0;
  std::size_t indentation_ = 0;
  DrawnRows found_;
};

}  // namespace

std::string Symbols::encode(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < kAsciiCharacters; })) return std::string(text);
  std::string symbols;
  while (!text.empty()) {
    const std::string_view rest = text;
    const bool is_utf8 = take_code_point(text) >= 0;
    const std::string_view character = is_utf8 ? rest.substr(0, rest.size() - text.size()) : kNotUtf8;
    if (character == "\ufe0e" || character == "\ufe0f") continue;  // These only choose the look of an emoji.
    if (static_cast<unsigned char>(character.front()) < kAsciiCharacters) {
      symbols += character;
      continue;
    }
    const std::ptrdiff_t place = std::ranges::find(characters_, character) - characters_.begin();
    if (place == kAsciiCharacters) throw BadInput("this file has too many different characters for a maze");
    if (place == std::ssize(characters_)) characters_.emplace_back(character);
    symbols += static_cast<char>(kAsciiCharacters + place);
  }
  return symbols;
}

std::string Symbols::decode(std::string_view symbols) const {
  std::string text;
  for (const unsigned char symbol : symbols) {
    text += symbol < kAsciiCharacters ? std::string(1, static_cast<char>(symbol))
                                      : characters_.at(symbol - kAsciiCharacters);
  }
  return text;
}

std::vector<DrawnRow> read_lines(TextInput& input) {
  constexpr std::size_t kMostLines = 1 << 20;
  // Room for a separator and a space with each cell. A pipe shows its length only by filling the memory.
  constexpr std::size_t kMostBytes = 3 * Grid::kMaxCells;
  constexpr std::size_t kMostPipedBytes = 16 << 20;
  if (input.file_size() > kMostBytes) {
    throw BadInput(fmt::format("{}: this text is past the limit of {} bytes", input.name(), kMostBytes));
  }
  input.give_up_after(kMostPipedBytes, "this text");
  std::vector<DrawnRow> lines;
  for (; input.peek() != TextInput::kEnd; input.end_line()) {
    if (input.at_line_end()) continue;
    if (lines.size() == kMostLines) input.fail(fmt::format("this file is past the limit of {} rows", kMostLines));
    std::string text = input.rest_of_line(kMostBytes);
    if (!text.starts_with("```")) lines.push_back({std::move(text), input.line()});
  }
  return lines;
}

DrawnRows read_drawn_rows(TextInput& input, Symbols& symbols, std::string_view walls) {
  return RowFinder(input, symbols, walls).find();
}

}  // namespace gridbench
