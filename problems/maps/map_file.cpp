#include "problems/maps/map_file.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/text.hpp"
#include "problems/cases/row_text.hpp"
#include "problems/definition.hpp"
#include "problems/grid_layout.hpp"

namespace gridbench {
namespace {

bool is_among(int byte, std::string_view bytes) {
  return bytes.find(static_cast<char>(byte)) != std::string_view::npos;
}

/// Returns the rows and the columns.
std::pair<int, int> read_header(TextInput& input) {
  std::optional<std::int64_t> rows;
  std::optional<std::int64_t> cols;
  for (;; input.end_line()) {
    if (input.peek() == TextInput::kEnd) input.fail("the file ends before the line \"map\"");
    const std::string line = input.rest_of_line();
    const auto words = split(line, kCellSeparators);
    if (words.empty() || words[0].starts_with('#') || same_ignoring_case(words[0], "type")) continue;
    if (words.size() == 1 && same_ignoring_case(words[0], "map")) break;
    const bool is_height = same_ignoring_case(words[0], "height");
    const auto value = words.size() == 2 ? parse_number<std::int64_t>(words[1]) : std::nullopt;
    if (!value || !(is_height || same_ignoring_case(words[0], "width"))) {
      input.fail(
          fmt::format("a map starts with type, height N, width N and map, but this line is {}", in_quotes(line)));
    }
    (is_height ? rows : cols) = value;
  }
  if (!rows || !cols) input.fail("the map's height and width must come before this line");
  if (const auto objection = size_objection(Problem::route, *rows, *cols)) input.fail(*objection);
  return {static_cast<int>(*rows), static_cast<int>(*cols)};
}

/// Appends the line's first `cols` cells to `words`, and returns how many it has.
std::int64_t read_row(TextInput& input, int cols, std::vector<std::uint64_t>& words) {
  std::int64_t cells = 0;
  for (; !input.at_line_end() && cells <= cols + kMostSurplusCells; input.skip()) {
    const int byte = input.peek();
    const bool is_free = is_among(byte, kFreeTerrain);
    if (!is_free && !is_among(byte, kWallTerrain)) {
      if (is_separator(byte)) continue;
      input.fail(fmt::format("a map's cells are . G S @ O T W, but this row has {}",
                             in_quotes(input.buffered().substr(0, 1))));
    }
    if (cells < cols) {
      if (cells % 64 == 0) words.push_back(0);
      words.back() |= static_cast<std::uint64_t>(is_free) << (cells % 64);
    }
    ++cells;
  }
  return cells;
}

}  // namespace

Grid read_map(TextInput input) {
  const auto [rows, cols] = read_header(input);
  std::vector<std::uint64_t> words;
  int rows_read = 0;
  for (; input.peek() != TextInput::kEnd; input.end_line()) {
    const std::int64_t cells = read_row(input, cols, words);
    if (cells == 0) continue;
    if (cells != cols) {
      input.fail(fmt::format("the map has rows of {} cells, but this row has {}", cols, cells_in_row(cells, cols)));
    }
    if (++rows_read > rows) input.fail(fmt::format("the map has {} rows, but this is one more", rows));
  }
  if (rows_read < rows) input.fail(fmt::format("the map has {} rows, but ends after {}", rows, rows_read));
  return GridLayout::adopt(rows, cols, std::move(words));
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
