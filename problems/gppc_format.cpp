#include "problems/gppc_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "base/text.hpp"
#include "problems/moves.hpp"
#include "problems/tokens.hpp"

namespace gridbench {
namespace {

/// sx, sy, gx, gy, and the kit's own verdict.
constexpr int kWordsBeforePoints = 5;

std::string point_in_words(Cell point) { return fmt::format("x {}, y {}", point.col, point.row); }

/// Why there is no line from one point to the next, if there is none.
std::optional<std::string> add_line(const Grid& grid, Cell from, Cell to, std::string& moves) {
  if (!grid.contains(to)) return "is off the map";
  const int down = to.row - from.row;
  const int right = to.col - from.col;
  const int steps = std::max(std::abs(down), std::abs(right));
  if (steps == 0) return std::nullopt;
  const auto* move = std::ranges::find_if(
      kKeypadMoves, [&](const Move& each) { return each.down * steps == down && each.right * steps == right; });
  if (move == kKeypadMoves.end()) return "is on no straight or diagonal line from the point before";
  if (std::ssize(moves) > 2 * grid.cell_count()) return "comes after more than two moves for each cell";
  moves.append(static_cast<std::size_t>(steps), move->letter);
  return std::nullopt;
}

}  // namespace

std::string gppc_scenario(const Grid& grid, std::string_view map_name, std::span<const std::pair<Cell, Cell>> queries) {
  std::string text = "version 1\n";
  for (const auto& [start, goal] : queries) {
    text += fmt::format("0\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t0\n", map_name, grid.cols(), grid.rows(), start.col, start.row,
                        goal.col, goal.row);
  }
  return text;
}

std::optional<std::string_view> take_gppc_line(std::string_view& output, Cell start, Cell goal) {
  const std::string ends = fmt::format("{} {} {} {} ", start.col, start.row, goal.col, goal.row);
  for (std::size_t at = 0; (at = output.find(ends, at)) != std::string_view::npos; ++at) {
    const std::string_view line = output.substr(at, output.find('\n', at) - at);
    // The same four numbers can lie within another path, but there a number follows them and not a word.
    const std::string_view word = peek_token(line.substr(ends.size()));
    const bool starts_line = at == 0 || output[at - 1] == '\n';
    if (word.empty() ||
        (!starts_line && (std::isdigit(static_cast<unsigned char>(output[at - 1])) != 0 || parse_number<double>(word))))
      continue;
    output.remove_prefix(at + line.size());
    return line;
  }
  return std::nullopt;
}

ReadAnswer read_gppc_line(const Instance& instance, std::string_view line) {
  for (int word = 0; word < kWordsBeforePoints; ++word) take_token(line);
  const std::string_view count_text = take_token(line);
  const auto count = parse_number<std::size_t>(count_text);
  if (!count) return unexpected_token("a count of points", count_text);

  std::string moves;
  Cell last = instance.start;
  for (std::size_t index = 0; index < *count; ++index) {
    Cell point;
    for (int* coordinate : {&point.col, &point.row}) {
      const std::string_view token = take_token(line);
      const auto number = parse_number<int>(token);
      if (!number) return unexpected_token(fmt::format("point {} of {}", index + 1, *count), token);
      *coordinate = *number;
    }
    const std::optional<std::string> fault = index == 0 && point != instance.start
                                                 ? "is not the start, at " + point_in_words(instance.start)
                                                 : add_line(*instance.grid, last, point, moves);
    if (fault) return {std::nullopt, fmt::format("point {}, at {}, {}", index + 1, point_in_words(point), *fault)};
    last = point;
  }
  const std::string_view length = take_token(line);
  if (!parse_number<double>(length)) return unexpected_token("a length after the points", length);
  const bool stays = instance.start == instance.goal && instance.grid->is_free(instance.start);
  if (*count == 0 && !stays) return with_nothing_after({Answer::no_way(), {}}, line);
  return with_nothing_after(read_answer(instance, fmt::format("{} {}", length, moves)), line);
}

}  // namespace gridbench
