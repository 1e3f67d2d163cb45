// What a seed gives must never change, so all is drawn in whole numbers, one call of `random` to a statement.
#include "problems/custom/dressing.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <utility>
#include <vector>

#include "problems/cases/input_format.hpp"
#include "problems/custom/contents.hpp"
#include "problems/definition.hpp"
#include "problems/shortest/flood.hpp"

namespace gridbench {
namespace {

std::uint64_t distance_between(std::int64_t lower, std::int64_t higher) {
  return static_cast<std::uint64_t>(higher) - static_cast<std::uint64_t>(lower);
}

/// The part of `interval` that is at most `reach` from `centre`, which lies in it.
NumberRange part_around(NumberRange interval, std::int64_t centre, std::uint64_t reach) {
  return {static_cast<std::int64_t>(centre - std::min(reach, distance_between(interval.least, centre))),
          static_cast<std::int64_t>(centre + std::min(reach, distance_between(centre, interval.most)))};
}

class Dresser {
 public:
  Dresser(Instance bare, Random& random, Extent extent)
      : format_(input_format_of(bare.problem)),
        random_(random),
        extent_(extent),
        instance_(std::move(bare)),
        grid_(*instance_.grid) {}

  Instance dress() {
    Scope scope{grid_.rows(), grid_.cols()};
    instance_.parameters = {drawn_numbers(format_.values, extent_, scope)};
    for (const ListFormat& list : format_.lists) instance_.parameters.lists.push_back(drawn_list(list, scope));
    grid_.set_values(format_.numbers ? drawn_cell_numbers(*format_.numbers)
                                     : std::vector<double>(grid_.cell_count(), 1));
    if (!format_.kinds.empty()) scatter_kinds(scope);
    instance_.grid = std::make_shared<const Grid>(std::move(grid_));
    return settled(std::move(instance_));
  }

 private:
  std::int64_t evenly(NumberRange interval) {
    const std::uint64_t size = distance_between(interval.least, interval.most) + 1;
    const std::uint64_t bits = random_.bits();
    return static_cast<std::int64_t>(interval.least + (size == 0 ? bits : bits % size));
  }

  /// Each number of digits is about as likely as any other.
  std::int64_t of_any_magnitude(NumberRange interval) {
    const int most_bits = std::min<int>(std::bit_width(distance_between(interval.least, interval.most)), 63);
    const std::uint64_t reach = std::uint64_t{1} << random_.below(most_bits + 1);
    return evenly(part_around(interval, interval.nearest(0), reach));
  }

  /// A budget of up to 10^9 moves matters only where it is about as large as the grid, so that is common too.
  std::int64_t drawn_number(NumberRange interval, Extent extent) {
    if (extent == Extent::least || interval.least >= interval.most) return interval.least;
    if (extent == Extent::most) return interval.most;
    switch (random_.below(8)) {
      case 0: return interval.least;
      case 1: return interval.most;
      case 2:
      case 3: return evenly(interval);
      case 4: return of_any_magnitude(interval);
      case 5: return evenly(part_around(interval, interval.nearest(0), grid_.cell_count()));
      default: return evenly(part_around(interval, interval.nearest(0), grid_.rows() + grid_.cols()));
    }
  }

  std::int64_t drawn_count(NumberRange interval) {
    if (extent_ != Extent::any || interval.least >= interval.most) return drawn_number(interval, extent_);
    const int choice = random_.below(16);
    return choice == 0 ? interval.least : choice == 1 ? interval.most : of_any_magnitude(interval);
  }

  /// Adds them to `scope`.
  std::vector<std::int64_t> drawn_numbers(const std::vector<NamedRange>& ranges, Extent extent, Scope& scope) {
    std::vector<std::int64_t> numbers;
    numbers.reserve(ranges.size());
    for (const NamedRange& each : ranges)
      scope.push_back(numbers.emplace_back(drawn_number(each.range.in(scope), extent)));
    return numbers;
  }

  /// Only the first line is at the extreme, since a list of equal lines shows little.
  std::vector<Parameters::Line> drawn_list(const ListFormat& list, Scope scope) {
    const std::size_t first_of_line = scope.size();
    const std::int64_t count = std::min(drawn_count(list.count.in(scope)), ListFormat::kMostLines);
    std::vector<Parameters::Line> lines;
    while (std::ssize(lines) < count) {
      lines.push_back(drawn_numbers(list.numbers, lines.empty() ? extent_ : Extent::any, scope));
      scope.resize(first_of_line);
    }
    return lines;
  }

  std::size_t index_of(Cell cell) const { return static_cast<std::size_t>(cell.row) * grid_.cols() + cell.col; }

  /// Where the problem has no walls, settled() gives those that are left the greatest number. So a family's pattern
  /// shows in the numbers, unless it is cleared here.
  std::vector<double> drawn_cell_numbers(NumberRange all) {
    enum Style { even, ties, two_extremes, flat, slope, kStyles };
    const int style = extent_ == Extent::any ? random_.below(kStyles) : flat;
    if (format_.wall.empty() && (extent_ == Extent::least || (style < flat && random_.chance(0.75))))
      grid_ = Grid(grid_.rows(), grid_.cols());
    const NumberRange few = part_around(all, drawn_number(all, extent_), 1);
    const std::int64_t level = extent_ == Extent::most ? all.most : all.least;
    std::vector<double> numbers(grid_.cell_count());
    for (double& number : numbers) {
      number = static_cast<double>(style == even           ? evenly(all)
                                   : style == ties         ? evenly(few)
                                   : style == two_extremes ? (random_.chance(0.5) ? all.least : all.most)
                                                           : level);
    }
    if (style == slope && grid_.is_free(instance_.start)) add_slope(all, numbers);
    return numbers;
  }

  /// One step up, or down, with each move from the start.
  void add_slope(NumberRange all, std::vector<double>& numbers) {
    const bool rises = random_.chance(0.5);
    PlainFlood flood(grid_, {instance_.start});
    do {
      const std::int64_t number = all.nearest(rises ? all.least + flood.radius() : all.most - flood.radius());
      for (const Cell cell : flood.frontier()) numbers[index_of(cell)] = static_cast<double>(number);
    } while (flood.spread());
  }

  /// In a random order. Where the problem has no walls, their places are taken first, so that a pattern shows.
  std::vector<Cell> vacant_cells() {
    std::vector<Cell> cells;
    for (Cell cell; cell.row < grid_.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < grid_.cols(); ++cell.col) {
        if ((grid_.is_free(cell) || format_.wall.empty()) && !is_placed_end(instance_, cell)) cells.push_back(cell);
      }
    }
    for (auto left = static_cast<int>(cells.size()); left > 1; --left)
      std::swap(cells[left - 1], cells[random_.below(left)]);
    std::ranges::stable_partition(cells, [&](Cell cell) { return grid_.is_free(cell); });
    return cells;
  }

  void scatter_kinds(const Scope& scope) {
    std::vector<Cell> vacant = vacant_cells();
    std::vector<const CellKind*> kinds;
    std::int64_t promised = 0;
    for (const CellKind& kind : format_.kinds) {
      promised += std::clamp<std::int64_t>(kind.count.in(scope).least, 0, grid_.cell_count());
      if (kind.at) continue;
      const int place = random_.below(static_cast<int>(kinds.size()) + 1);
      kinds.insert(kinds.begin() + place, &kind);
    }
    for (std::size_t place = 0; place < kinds.size(); ++place) {
      const CellKind& kind = *kinds[place];
      NumberRange counts = kind.count.in(scope);
      counts.least = std::clamp<std::int64_t>(counts.least, 0, grid_.cell_count());
      // At their most, the kinds share the spare cells.
      const auto sharers = static_cast<std::int64_t>(extent_ == Extent::most ? kinds.size() - place : 1);
      counts.most = std::min(counts.most, counts.least + (std::ssize(vacant) - promised) / sharers);
      promised -= counts.least;
      const std::int64_t count = drawn_count(counts);
      // Symbols often come in pairs or groups, which few of them give.
      const NumberRange symbols{1, std::ssize(kind.symbols)};
      const std::int64_t in_use = drawn_count(symbols);
      const std::int64_t first = kind.first_value + drawn_number({0, symbols.most - in_use}, extent_);
      for (std::int64_t put = 0; put < count && !vacant.empty(); ++put, vacant.pop_back()) {
        grid_.set_free(vacant.back());
        grid_.set_value(vacant.back(), static_cast<double>(evenly({first, first + in_use - 1})));
      }
    }
  }

  const InputFormat& format_;
  Random& random_;
  Extent extent_;
  Instance instance_;
  Grid grid_;
};

bool lies_inside_ring(const Grid& grid, int ring, Cell cell) {
  return std::min({cell.row, cell.col, grid.rows() - 1 - cell.row, grid.cols() - 1 - cell.col}) >= ring;
}

}  // namespace

Instance dressed(Instance bare, Random& random, Extent extent) {
  if (input_format_of(bare.problem).is_bare()) return bare;
  return Dresser(std::move(bare), random, extent).dress();
}

/// Breadth-first search in which only a wall costs anything.
void dig_way(Grid& grid, int ring, Cell start, Cell goal) {
  CellTable<const Move*> reached_by(grid);
  std::deque<Cell> queue{start};
  while (!queue.empty() && queue.front() != goal) {
    const Cell cell = queue.front();
    queue.pop_front();
    for (const Move& move : kMazeMoves) {
      const Cell next = move.from(cell);
      if (!lies_inside_ring(grid, ring, next) || next == start || reached_by[next] != nullptr) continue;
      reached_by[next] = &move;
      grid.is_free(next) ? queue.push_front(next) : queue.push_back(next);
    }
  }
  grid.set_free(start);
  for (Cell cell = goal; !queue.empty() && cell != start;) {
    grid.set_free(cell);
    cell = {cell.row - reached_by[cell]->down, cell.col - reached_by[cell]->right};
  }
}

Instance with_pinned_ends(Instance bare, bool has_way) {
  if (!pins_an_end(bare.problem)) return bare;
  const Traits& traits = traits_of(bare.problem);
  Grid grid = *bare.grid;
  const auto [start, goal] = usual_ends(bare.problem, grid);
  if (traits.start_at) bare.start = start;
  if (traits.goal_at) bare.goal = goal;
  if (has_way) dig_way(grid, traits.ring, bare.start, bare.goal);
  for (const Move& move : kMazeMoves) {
    if (!has_way && grid.contains(move.from(bare.goal))) grid.set_wall(move.from(bare.goal));
  }
  grid.set_free(bare.start);
  grid.set_free(bare.goal);
  bare.grid = std::make_shared<const Grid>(std::move(grid));
  return bare;
}

}  // namespace gridbench
