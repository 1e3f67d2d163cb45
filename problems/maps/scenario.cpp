#include "problems/maps/scenario.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "gridbench/settings.hpp"
#include "problems/cases/case_reader.hpp"
#include "problems/definition.hpp"
#include "problems/grid_text.hpp"
#include "problems/maps/map_shelf.hpp"
#include "problems/octile/cost.hpp"
#include "problems/octile/verifier.hpp"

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

class ScenarioReader final : public CaseSource {
 public:
  ScenarioReader(TextInput input, Problem problem, MapShelf maps)
      : input_(std::move(input)), problem_(problem), maps_(std::move(maps)) {}

  std::optional<Case> next() override;
  std::optional<std::string> warning() const override;

 private:
  Case parse_query(std::string_view line);

  TextInput input_;
  Problem problem_;
  MapShelf maps_;
  std::string last_map_name_;
  int titles_ = 0;
  std::int64_t queries_ = 0;
  std::int64_t queries_on_walls_ = 0;
};

std::optional<Case> ScenarioReader::next() {
  input_.give_up_after(TextInput::kMostIdleBytes, "the text before a query");
  for (; input_.peek() != TextInput::kEnd; input_.end_line()) {
    const std::string line = input_.rest_of_line();
    const auto words = split(line, kCellSeparators);
    if (words.empty() || words[0].starts_with('#')) continue;
    if (titles_ < kMostTitles && words.size() < kColumns && !parse_number<double>(words[0]) && is_title(line)) {
      ++titles_;
      continue;
    }
    titles_ = kMostTitles;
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
  const std::optional<LoadedMap> map = maps_.map_for({columns[1], height, width, {start_y, start_x}, {goal_y, goal_x}});
  if (!map) {
    input_.fail(
        fmt::format("the map {} is not beside the scenario, nor in a folder of maps near it; name it with --map",
                    in_quotes(columns[1])));
  }
  Instance instance{problem_, map->grid, {start_y, start_x}, {goal_y, goal_x}};
  const Grid& grid = *instance.grid;
  if (grid.cols() != width || grid.rows() != height) {
    input_.fail(fmt::format("the query is for a map of width {} and height {}, but {} has width {} and height {}",
                            width, height, map->name, grid.cols(), grid.rows()));
  }
  for (const auto& [end, cell] : {std::pair("start", instance.start), std::pair("goal", instance.goal)}) {
    if (grid.contains(cell)) continue;
    input_.fail(fmt::format("the {} at x {}, y {} is off the map {}, which has width {} and height {}", end, cell.col,
                            cell.row, map->name, width, height));
  }
  if (const auto refusal = grid.has_values() ? rules_of(problem_).refusal(instance) : std::nullopt) {
    input_.fail(fmt::format("with these --costs, {} cannot be used: {}", map->name, *refusal));
  }
  const bool has_source = traits_of(problem_).ends == Ends::sources;
  if (has_source) instance = {.problem = problem_, .grid = map->grid, .sources = {instance.start}};
  if (!grid.is_free({start_y, start_x}) || (!has_source && !grid.is_free({goal_y, goal_x}))) {
    ++queries_on_walls_;
  }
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

}  // namespace

std::unique_ptr<CaseSource> scenario_reader(TextInput input, Problem problem, std::filesystem::path folder,
                                            const MapOptions& maps) {
  if (traits_of(problem).ends == Ends::none) {
    input.fail(fmt::format("a Moving AI scenario is for problems with a start, not for {}", name_of(problem)));
  }
  const LetterCosts costs = maps.costs ? LetterCosts::parse(*maps.costs) : LetterCosts();
  if (!costs.are_plain() && !traits_of(problem).has_values) {
    throw BadInput(fmt::format("in {} every free cell costs 1, so --costs can give only 1 or 0; terrain takes any cost",
                               name_of(problem)));
  }
  return std::make_unique<ScenarioReader>(std::move(input), problem, MapShelf(std::move(folder), maps.file, costs));
}

std::optional<PublishedLength> PublishedLength::parse(std::string_view text) {
  constexpr int kMostDecimals = 12;
  std::string number(text);
  std::ranges::replace(number, ',', '.');
  const auto value = parse_number<double>(number);
  if (!value || !std::isfinite(*value)) return std::nullopt;
  const std::size_t mark = std::min(number.find_first_of("eE"), number.size());
  const std::string_view fraction = split_at_first(std::string_view(number).substr(0, mark), '.').second;
  const int exponent = parse_number<std::int16_t>(trimmed(std::string_view(number).substr(mark), "eE+")).value_or(0);
  return PublishedLength{*value, std::clamp(static_cast<int>(fraction.size()) - exponent, 0, kMostDecimals)};
}

std::string PublishedLength::text() const { return fmt::format("{:.{}f}", value, decimals); }

bool PublishedLength::contradicts(double cost) const {
  if (value <= 0) return false;
  // Files have 2 or 8 decimals, or 6 significant digits. Zeros at the end may be left out, so "7" is no coarser than
  // "7.00". A whole unit of the last place is allowed, since some programs cut where others round.
  const double last_place = std::pow(10.0, -std::max(decimals, 2));
  const double sixth_digit = std::pow(10.0, std::floor(std::log10(value)) - 5);
  // Lengths that were added up from a rounded square root of 2 drift in proportion.
  const double drift = value * 3e-8;
  return std::abs(cost - value) > (decimals >= 2 ? last_place : std::max(last_place, sixth_digit)) + drift;
}

std::optional<double> octile_length_of(const Instance& instance) {
  const Answer path = verified_octile_path(instance);
  return path.length == Answer::kNoWay ? std::nullopt : std::optional(OctileCost::of(path.moves).value());
}

std::string format_query(const Instance& instance, std::string_view map_name, std::optional<double> length) {
  return fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", bucket_of(length.value_or(0)), map_name,
                     instance.grid->cols(), instance.grid->rows(), instance.start.col, instance.start.row,
                     instance.goal.col, instance.goal.row, length ? fmt::format("{:.8f}", *length) : "0");
}

std::string format_scenario(const Instance& instance, std::string_view map_name, std::optional<double> length) {
  return std::string(kScenarioHeader) + format_query(instance, map_name, length);
}

std::string map_stem_for(const std::filesystem::path& scenario) {
  if (!same_ignoring_case(scenario.extension().string(), ".scen")) {
    throw BadInput("this writes a scenario with its maps beside it, so it needs -o NAME.scen");
  }
  std::filesystem::path stem = scenario.stem();
  if (stem.extension() == ".map") stem = stem.stem();
  std::string name = stem;
  if (name.find_first_of("\t\r\n\\") != std::string::npos || name.find_first_of(" \"") == 0) {
    throw BadInput(fmt::format("a scenario cannot name the map {}; choose a plainer name", in_quotes(name + ".map")));
  }
  return name;
}

}  // namespace gridbench
