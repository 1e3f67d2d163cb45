#include "problems/maps/scenario_reader.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "problems/cases/row_text.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kColumns = 9;
constexpr std::array<std::string_view, 6> kNumberColumns{"width", "height", "start x", "start y", "goal x", "goal y"};

/// Splits at the first kind of separator that gives a whole query, so that a map's name may hold the other kinds.
std::vector<std::string_view> columns_of(std::string_view line) {
  for (const std::string_view separator : {"\t", ";", ","}) {
    std::vector<std::string_view> columns;
    for (const std::string_view piece : split(line, separator)) {
      if (const auto column = trimmed(piece, " \t\""); !column.empty()) columns.push_back(column);
    }
    if (columns.size() == kColumns) return columns;
  }
  // Between spaces, the name is whatever the other columns leave.
  std::vector<std::string_view> words = split(line, " \t\"");
  if (words.size() > kColumns && !parse_number<double>(words[words.size() - kColumns + 1])) {
    const auto last_of_name = words.end() - kColumns + 1;
    words[1] = {words[1].data(), last_of_name->data() + last_of_name->size()};
    words.erase(words.begin() + 2, last_of_name + 1);
  }
  return words;
}

}  // namespace

ScenarioReader::ScenarioReader(TextInput input, Problem problem, std::filesystem::path folder,
                               std::optional<std::filesystem::path> map)
    : input_(std::move(input)), problem_(problem), maps_(std::move(folder), std::move(map)) {
  if (traits_of(problem).ends == Ends::none) {
    input_.fail(fmt::format("a Moving AI scenario is for octile, route or distance, not for {}", name_of(problem)));
  }
}

std::optional<Case> ScenarioReader::next() {
  for (; input_.peek() != TextInput::kEnd; input_.end_line()) {
    const std::string line = input_.rest_of_line();
    const auto words = split(line, kCellSeparators);
    if (words.empty() || words[0].starts_with('#')) continue;
    if (!same_ignoring_case(words[0], "version")) return parse_query(line);
    if (words.size() < 2 || parse_number<double>(words[1]) != 1.0) {
      input_.fail(fmt::format("gridbench reads scenarios of version 1, but this line is {}", in_quotes(line)));
    }
  }
  return std::nullopt;
}

Case ScenarioReader::parse_query(std::string_view line) {
  const std::vector<std::string_view> columns = columns_of(line);
  if (columns.size() != kColumns) {
    input_.fail(
        fmt::format("a query has 9 columns (bucket, map, width, height, start x, start y, goal x, goal y, "
                    "length), but {} has {}; if this is a title or a note, start its line with #",
                    in_quotes(line), columns.size()));
  }
  std::array<int, kNumberColumns.size()> numbers{};
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const auto number = parse_number<int>(columns[index + 2]);
    if (!number) {
      input_.fail(fmt::format("the query's {} must be a whole number, not {}", kNumberColumns[index],
                              in_quotes(columns[index + 2])));
    }
    numbers[index] = *number;
  }
  const auto [width, height, start_x, start_y, goal_x, goal_y] = numbers;
  const std::optional<LoadedMap> map = maps_.map_named(columns[1]);
  if (!map) {
    input_.fail(fmt::format(
        "the map {} is not beside the scenario, nor at that path from a folder above it; name it with --map",
        in_quotes(columns[1])));
  }
  Instance instance{problem_, map->grid, {start_y, start_x}, {goal_y, goal_x}};
  const Grid& grid = *instance.grid;
  if (grid.cols() != width || grid.rows() != height) {
    input_.fail(fmt::format("the query is for a map of width {} and height {}, but the map has width {} and height {}",
                            width, height, grid.cols(), grid.rows()));
  }
  for (const auto& [end, cell] : {std::pair("start", instance.start), std::pair("goal", instance.goal)}) {
    if (grid.contains(cell)) continue;
    input_.fail(fmt::format("the {} at x {}, y {} is off the map, which has width {} and height {}", end, cell.col,
                            cell.row, width, height));
  }
  if (!grid.is_free(instance.start) || !grid.is_free(instance.goal)) ++queries_on_walls_;
  if (columns[1] != last_map_name_) last_map_name_ = as_utf8(std::string(columns[1]));
  ++queries_;
  return {std::move(instance), std::nullopt, input_.line(),
          ScenarioEntry{last_map_name_, parse_number<std::int64_t>(columns[0]), PublishedLength::parse(columns[8]),
                        map->hash}};
}

std::optional<std::string> ScenarioReader::warning() const {
  if (queries_ == 0) return input_.name() + ": this scenario holds no query";
  if (queries_on_walls_ == 0) return std::nullopt;
  return fmt::format(
      "{}: {} on a wall, so there is no path", input_.name(),
      queries_on_walls_ == 1 ? "1 query starts or ends" : fmt::format("{} queries start or end", queries_on_walls_));
}

}  // namespace gridbench
