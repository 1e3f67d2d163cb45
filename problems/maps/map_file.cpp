#include "problems/maps/map_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <filesystem>
#include <vector>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "problems/definition.hpp"
#include "problems/grid_layout.hpp"
#include "problems/grid_text.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kBeforeCost = " \t,;\"=:";

/// A map's rows so far.
struct MapCells {
  std::vector<std::uint64_t> free_bits;
  std::vector<double> costs;
};

/// Appends the line's first `cols` cells, and returns how many it has.
std::int64_t read_map_row(TextInput& input, int cols, const LetterCosts& costs, bool keeps_costs, MapCells& map) {
  std::int64_t cells = 0;
  for (; !input.at_line_end() && cells <= cols + kMostSurplusCells; input.skip()) {
    const std::optional<double> cost = costs.of(static_cast<char>(input.peek()));
    if (!cost) {
      if (is_separator(input.peek())) continue;
      input.fail(fmt::format("a map's cells are . G S @ O T W and the letters of --costs, but this row has {}",
                             in_quotes(input.buffered().substr(0, 1))));
    }
    if (cells < cols) {
      if (cells % 64 == 0) map.free_bits.push_back(0);
      map.free_bits.back() |= static_cast<std::uint64_t>(*cost > 0) << (cells % 64);
      if (keeps_costs) map.costs.push_back(*cost);
    }
    ++cells;
  }
  return cells;
}

}  // namespace

LetterCosts::LetterCosts() {
  for (const unsigned char letter : std::string_view(".GSgs")) costs_[letter] = 1;
  for (const unsigned char letter : std::string_view("@OTWotw")) costs_[letter] = 0;
}

LetterCosts LetterCosts::parse(const std::string& given) {
  LetterCosts costs;
  if (std::error_code ignored; given.find('=') != std::string::npos && !std::filesystem::exists(given, ignored)) {
    try {
      for (const std::string_view entry : split(given, ",")) costs.add(trimmed(entry));
    } catch (const BadInput& fault) {
      throw BadInput(fmt::format("--costs: {}", fault.what()));
    }
    return costs;
  }
  TextInput input = TextInput::of_file(given);
  input.give_up_after(TextInput::kMostIdleBytes, "a file of costs");
  for (; input.peek() != TextInput::kEnd; input.end_line()) {
    const std::string whole_line = input.rest_of_line();
    const std::string_view line = trimmed(whole_line, kCellSeparators);
    if (line.empty()) continue;
    // # is a letter too, so a comment shows by its words.
    const bool is_comment = line.starts_with('#') && is_in_words(line) && !line.ends_with("inf");
    if (is_comment || (costs.named_.empty() && is_title(line.substr(0, line.find_first_of(kBeforeCost))))) continue;
    try {
      costs.add(line);
    } catch (const BadInput& fault) {
      input.fail(fault.what());
    }
  }
  if (costs.named_.empty()) input.fail("this file holds no letter with a cost");
  return costs;
}

void LetterCosts::add(std::string_view entry) {
  const auto letter = static_cast<unsigned char>(entry.empty() ? ' ' : entry.front());
  if (entry.size() < 3 || std::isgraph(letter) == 0 || kBeforeCost.find(entry[1]) == std::string_view::npos) {
    throw BadInput(fmt::format("expected one letter and its cost, such as S=3, but found {}", in_quotes(entry)));
  }
  const std::string_view shown = trimmed(entry.substr(1), kBeforeCost);
  std::string number(shown);
  if (entry.find(';') != std::string_view::npos) std::ranges::replace(number, ',', '.');
  const std::optional<double> cost = parse_number<double>(number);
  if (!cost || !(*cost >= 0)) {
    throw BadInput(fmt::format("the cost of {} must be a number above 0, or 0 for a wall, not {}",
                               in_quotes(entry.substr(0, 1)), in_quotes(shown)));
  }
  if (named_.find(entry.front()) != std::string::npos) {
    throw BadInput(fmt::format("{} has a cost already", in_quotes(entry.substr(0, 1))));
  }
  named_ += entry.front();
  costs_[letter] = std::isinf(*cost) ? 0 : *cost;
  const int small = std::tolower(letter);
  if (costs_[small] && named_.find(static_cast<char>(small)) == std::string::npos) costs_[small] = costs_[letter];
}

std::optional<double> LetterCosts::of(char letter) const { return costs_[static_cast<unsigned char>(letter)]; }

bool LetterCosts::are_plain() const {
  return std::ranges::all_of(costs_, [](std::optional<double> cost) { return !cost || cost == 0 || cost == 1; });
}

bool starts_a_map(std::string_view line) {
  const auto words = split(line, kCellSeparators);
  return words.size() == 2 && (same_ignoring_case(words[0], "type") || same_ignoring_case(words[0], "height") ||
                               same_ignoring_case(words[0], "width"));
}

std::pair<int, int> read_map_header(TextInput& input) {
  input.give_up_after(TextInput::kMostIdleBytes, "a map's header");
  std::optional<std::int64_t> rows;
  std::optional<std::int64_t> cols;
  for (int titles = 0;; input.end_line()) {
    if (input.peek() == TextInput::kEnd) input.fail("the file ends before the line \"map\"");
    const std::string line = input.rest_of_line();
    const auto words = split(line, kCellSeparators);
    if (words.empty() || words[0].starts_with('#') || same_ignoring_case(words[0], "type")) continue;
    if (words.size() == 1 && same_ignoring_case(words[0], "map")) break;
    if (!rows && !cols && is_title(line) && titles++ < kMostTitles) continue;
    const auto value = starts_a_map(line) ? parse_number<std::int64_t>(words[1]) : std::nullopt;
    if (!value) {
      input.fail(
          fmt::format("a map starts with type, height N, width N and map, but this line is {}", in_quotes(line)));
    }
    (same_ignoring_case(words[0], "height") ? rows : cols) = value;
  }
  if (!rows || !cols) input.fail("the map's height and width must come before this line");
  if (const auto objection = size_objection(Problem::route, *rows, *cols)) input.fail(*objection);
  return {static_cast<int>(*rows), static_cast<int>(*cols)};
}

Grid read_map(TextInput input, const LetterCosts& costs) {
  const auto [rows, cols] = read_map_header(input);
  const bool keeps_costs = !costs.are_plain();
  MapCells map;
  int rows_read = 0;
  const auto expect_a_row = [&input, bytes = TextInput::kMostIdleBytes + kMostBytesOfCell * cols] {
    input.give_up_after(bytes, "a row of the map");
  };
  for (expect_a_row(); input.peek() != TextInput::kEnd; input.end_line()) {
    const std::int64_t cells = read_map_row(input, cols, costs, keeps_costs, map);
    if (cells == 0) continue;
    expect_a_row();
    if (cells != cols) {
      input.fail(fmt::format("the map has rows of {} cells, but this row has {}", cols, cells_in_row(cells, cols)));
    }
    if (++rows_read > rows) input.fail(fmt::format("the map has {} rows, but this is one more", rows));
  }
  if (rows_read < rows) input.fail(fmt::format("the map has {} rows, but ends after {}", rows, rows_read));
  Grid grid = GridLayout::adopt(rows, cols, std::move(map.free_bits));
  if (keeps_costs) grid.set_values(std::move(map.costs));
  return grid;
}

std::string format_map(const Grid& grid) {
  std::string text = fmt::format("type octile\nheight {}\nwidth {}\nmap\n", grid.rows(), grid.cols());
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) text += grid.is_free({row, col}) ? '.' : '@';
    text += '\n';
  }
  return text;
}

}  // namespace gridbench
