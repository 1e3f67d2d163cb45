#include "problems/custom/contents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>
#include <vector>

#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"
#include "problems/grid_layout.hpp"

namespace gridbench {
namespace {

using ContentFault = std::optional<std::string>;

Cell pinned_on(Cell pin, const Grid& grid) { return pinned_cell(pin, grid.rows(), grid.cols()); }

/// Row by row, inside a ring that thick.
template <class Visit>
void for_each_cell_of(const Grid& grid, int ring, const Visit& visit) {
  for (int row = ring; row < grid.rows() - ring; ++row) {
    for (int col = ring; col < grid.cols() - ring; ++col) visit(Cell{row, col});
  }
}

std::int64_t count_of(const CellKind& kind, const Grid& grid) {
  std::int64_t count = 0;
  for_each_cell_of(grid, 0, [&](Cell cell) { count += grid.is_free(cell) && kind.has(grid.value(cell)) ? 1 : 0; });
  return count;
}

/// The values that a free cell may have, unless it is an end.
NumberRange cell_values_of(const InputFormat& format) {
  if (format.kinds.empty()) return format.numbers.value_or(NumberRange{1, 1});
  return {1, format.kinds.back().first_value + std::ssize(format.kinds.back().symbols) - 1};
}

/// Where the grid has the value 1, whatever other cells have.
bool is_without_value(const InputFormat& format, const Instance& instance, Cell cell) {
  return format.numbers ? format.is_marked(instance, cell) : is_placed_end(instance, cell);
}

// Checking.

ContentFault out_of_range(std::string_view what, std::int64_t number, NumberRange allowed) {
  return fmt::format("{} is {}, but must be {}", what, number, allowed.in_words());
}

ContentFault fault_in_pins(const Instance& instance, int origin) {
  const Traits& traits = traits_of(instance.problem);
  for (const auto& [name, pin, end] :
       {std::tuple("start", traits.start_at, instance.start), std::tuple("goal", traits.goal_at, instance.goal)}) {
    const Cell place = pin ? pinned_on(*pin, *instance.grid) : end;
    const bool is_plain = input_format_of(instance.problem).numbers || instance.grid->value(end) == 1;
    if (pin && (end != place || !instance.grid->is_free(end) || !is_plain)) {
      return fmt::format("the {} must be on a free cell at row {}, column {}", name, place.row + origin,
                         place.col + origin);
    }
  }
  return std::nullopt;
}

ContentFault fault_in_parameters(const InputFormat& format, const Instance& instance) {
  const Parameters& parameters = instance.parameters;
  if (parameters.values.size() != format.values.size() || parameters.lists.size() != format.lists.size())
    return "it lacks the problem's values or lists";
  Scope scope = scope_of(instance);
  const std::size_t first_of_line = scope.size();
  for (std::size_t place = 0; place < format.values.size(); ++place) {
    if (const NumberRange allowed = format.values[place].range.in(scope); !allowed.holds(parameters.values[place]))
      return out_of_range(format.values[place].name, parameters.values[place], allowed);
  }
  for (std::size_t place = 0; place < format.lists.size(); ++place) {
    const ListFormat& list = format.lists[place];
    const std::vector<Parameters::Line>& lines = parameters.lists[place];
    if (const NumberRange allowed = list.count.in(scope); !allowed.holds(std::ssize(lines)))
      return out_of_range(list.name + ".count", std::ssize(lines), allowed);
    for (const Parameters::Line& line : lines) {
      if (line.size() != list.numbers.size())
        return fmt::format("a line of {} is not as long as the others", list.name);
      scope.resize(first_of_line);
      for (std::size_t index = 0; index < line.size(); scope.push_back(line[index++])) {
        const NumberRange allowed = list.numbers[index].range.in(scope);
        if (allowed.holds(line[index])) continue;
        const auto what =
            fmt::format("{} in line {} of {}", list.numbers[index].name, &line - lines.data() + 1, list.name);
        return out_of_range(what, line[index], allowed);
      }
    }
  }
  return std::nullopt;
}

ContentFault fault_in_cells(const InputFormat& format, const Instance& instance) {
  const Grid& grid = *instance.grid;
  const NumberRange allowed = cell_values_of(format);
  bool can_be_written = true;
  for_each_cell_of(grid, 0, [&](Cell cell) {
    const double value = grid.value(cell);
    if (!grid.is_free(cell)) {
      can_be_written &= !format.wall.empty();
    } else if (!format.is_marked(instance, cell)) {
      can_be_written &= value == std::floor(value) && value >= static_cast<double>(allowed.least) &&
                        value <= static_cast<double>(allowed.most);
    }
  });
  if (!can_be_written) return "it has a cell that the problem's format cannot express";
  for (const CellKind& kind : format.kinds) {
    const std::int64_t count = count_of(kind, grid);
    if (const NumberRange counts = kind.count.in(scope_of(instance)); !counts.holds(count))
      return out_of_range("the count of " + kind.name + " cells", count, counts);
    const Cell place = pinned_on(kind.at.value_or(Cell{}), grid);
    const int depth = std::min({place.row, place.col, grid.rows() - 1 - place.row, grid.cols() - 1 - place.col});
    if (kind.at && depth < traits_of(instance.problem).ring)
      return fmt::format("{}x{} has no room for the {}", grid.rows(), grid.cols(), kind.name);
    if (kind.at && (!grid.is_free(place) || !kind.has(grid.value(place)) || format.is_marked(instance, place)))
      return fmt::format("the {} must be at row {}, column {}", kind.name, place.row + format.origin,
                         place.col + format.origin);
  }
  return std::nullopt;
}

// Mending.

/// A value that is nothing but the count of a list or a kind follows that, so that a line or a cell can be dropped.
void follow_counts(const InputFormat& format, const Grid& grid, Parameters& parameters) {
  for (std::size_t value = 0; value < format.values.size(); ++value) {
    const Limit itself = Limit::of_number_at(kValuesInScope + value);
    const auto is_counted = [&](const Range& count) { return count.least == itself && count.most == itself; };
    for (const CellKind& kind : format.kinds) {
      if (is_counted(kind.count)) parameters.values[value] = count_of(kind, grid);
    }
    for (std::size_t list = 0; list < format.lists.size(); ++list) {
      if (is_counted(format.lists[list].count)) parameters.values[value] = std::ssize(parameters.lists[list]);
    }
  }
}

/// Adds `numbers` to `scope`.
void settle_numbers(const std::vector<NamedRange>& ranges, std::vector<std::int64_t>& numbers, Scope& scope) {
  numbers.resize(ranges.size());
  for (std::size_t place = 0; place < ranges.size(); ++place)
    scope.push_back(numbers[place] = ranges[place].range.in(scope).nearest(numbers[place]));
}

void settle_parameters(const InputFormat& format, const Grid& grid, Parameters& parameters) {
  parameters.values.resize(format.values.size());
  parameters.lists.resize(format.lists.size());
  follow_counts(format, grid, parameters);
  Scope scope{grid.rows(), grid.cols()};
  settle_numbers(format.values, parameters.values, scope);
  for (std::size_t place = 0; place < format.lists.size(); ++place) {
    std::vector<Parameters::Line>& lines = parameters.lists[place];
    const std::int64_t count = format.lists[place].count.in(scope).nearest(std::ssize(lines));
    lines.resize(std::clamp<std::int64_t>(count, 0, ListFormat::kMostLines));
    for (Parameters::Line& line : lines) {
      settle_numbers(format.lists[place].numbers, line, scope);
      scope.resize(kValuesInScope + format.values.size());
    }
  }
}

/// Without walls, what was one becomes the greatest number, which is the nearest thing.
void settle_cell_values(const InputFormat& format, const Instance& instance, Grid& grid) {
  const NumberRange allowed = cell_values_of(format);
  for_each_cell_of(grid, 0, [&](Cell cell) {
    std::int64_t value = allowed.nearest(std::llround(grid.value(cell)));
    if (!grid.is_free(cell)) value = format.numbers ? allowed.most : 1;
    if (format.wall.empty()) grid.set_free(cell);
    if (is_without_value(format, instance, cell)) value = 1;
    if (grid.value(cell) != static_cast<double>(value)) grid.set_value(cell, static_cast<double>(value));
  });
}

/// Cells too many become plain. Those that lack take the place of the first plain cells, or else of walls.
void settle_kinds(const InputFormat& format, const Instance& instance, Grid& grid) {
  const Scope scope = scope_of(instance);
  const int ring = traits_of(instance.problem).ring;
  const auto put = [&](const CellKind& kind, Cell cell) {
    if (!grid.is_free(cell) || !kind.has(grid.value(cell))) grid.set_value(cell, kind.first_value);
    grid.set_free(cell);
  };
  for (const CellKind& kind : format.kinds) {
    const Cell pinned = kind.at ? pinned_on(*kind.at, grid) : Cell{-1, -1};
    if (grid.contains(pinned)) put(kind, pinned);
    std::int64_t room = kind.at ? 0 : kind.count.in(scope).most;
    for_each_cell_of(grid, 0, [&](Cell cell) {
      if (cell != pinned && grid.is_free(cell) && kind.has(grid.value(cell)) && room-- <= 0) grid.set_value(cell, 1);
    });
  }
  for (const CellKind& kind : format.kinds) {
    std::int64_t lacking = kind.count.in(scope).least - count_of(kind, grid);
    for (const bool takes_walls : {false, true}) {
      for_each_cell_of(grid, ring, [&](Cell cell) {
        const bool is_vacant = grid.is_free(cell) ? grid.value(cell) == 1 : takes_walls;
        if (lacking <= 0 || !is_vacant || is_placed_end(instance, cell)) return;
        put(kind, cell);
        --lacking;
      });
    }
  }
}

}  // namespace

bool pins_an_end(Problem problem) { return traits_of(problem).start_at || traits_of(problem).goal_at; }

bool is_placed_end(const Instance& instance, Cell cell) {
  if (cell != instance.start && cell != instance.goal) return false;
  const Traits& traits = traits_of(instance.problem);
  const InputFormat& format = input_format_of(instance.problem);
  return (cell == instance.start && (traits.start_at || format.shows_start())) ||
         (cell == instance.goal && (traits.goal_at || format.shows_goal()));
}

std::optional<std::string> fault_in_contents(const Instance& instance) {
  const InputFormat& format = input_format_of(instance.problem);
  if (auto fault = fault_in_pins(instance, format.origin)) return fault;
  if (format.is_bare()) return std::nullopt;
  if (auto fault = fault_in_parameters(format, instance)) return fault;
  return fault_in_cells(format, instance);
}

Instance settled(Instance changed) {
  const InputFormat& format = input_format_of(changed.problem);
  if (format.is_bare()) return changed;
  Grid grid = *changed.grid;
  settle_cell_values(format, changed, grid);
  settle_parameters(format, grid, changed.parameters);
  settle_kinds(format, changed, grid);
  GridLayout::tighten_bounds(grid);
  changed.grid = std::make_shared<const Grid>(std::move(grid));
  return changed;
}

double plainest_value(Problem problem) {
  const InputFormat& format = input_format_of(problem);
  return format.numbers ? static_cast<double>(format.numbers->nearest(0)) : 1;
}

void move_places(Problem problem, Parameters& parameters, const std::function<Cell(Cell)>& moved) {
  const InputFormat& format = input_format_of(problem);
  const auto move = [&](const std::vector<NamedRange>& ranges, std::vector<std::int64_t>& numbers) {
    for (std::size_t place = 0; place < numbers.size(); ++place) {
      const Limit& most = ranges[place].range.most;
      const bool is_row = most.terms.front() == Limit::of_number_at(kRowsInScope).terms.front();
      const bool is_col = most.terms.front() == Limit::of_number_at(kColsInScope).terms.front();
      // "rows" ends a count from 1, and "rows - 1" one from 0.
      const int origin = most.terms.size() == 1 ? 1 : 0;
      if (!(is_row || is_col) || !NumberRange{origin, Grid::kMaxCells}.holds(numbers[place])) continue;
      const auto index = static_cast<int>(numbers[place] - origin);
      numbers[place] = origin + (is_row ? moved({index, 0}).row : moved({0, index}).col);
    }
  };
  move(format.values, parameters.values);
  for (std::size_t place = 0; place < parameters.lists.size(); ++place) {
    for (Parameters::Line& line : parameters.lists[place]) move(format.lists[place].numbers, line);
  }
}

}  // namespace gridbench
