#include "generators/common/scatter.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

#include "problems/shortest/flood.hpp"

namespace gridbench {
namespace {

/// Each cell but `taken` is as likely as any other.
Cell random_cell_joined_to(Cell from, Cell taken, const Grid& grid, Random& random) {
  Cell chosen = from;
  if (!grid.is_free(from)) return chosen;
  PlainFlood flood(grid, {from});
  int seen = 0;
  do {
    for (const Cell cell : flood.frontier()) {
      if (cell != taken && random.below(++seen) == 0) chosen = cell;
    }
  } while (flood.spread());
  return chosen;
}

}  // namespace

void scatter_ends(Instance& instance, Random& random) {
  instance.start = random_cell_joined_to(instance.start, {-1, -1}, *instance.grid, random);
  instance.goal = random_cell_joined_to(instance.goal, instance.start, *instance.grid, random);
}

RandomEnds::Area::Area(const Grid& grid, Cell end) : flood_(grid) {
  if (grid.is_free(end)) flood_.spread(end);
  patches_ = grid.is_free(end) ? flood_.flooded() : std::vector{flood_.patch_of(end)};
  cells_before_.reserve(patches_.size() + 1);
  cells_before_.push_back(0);
  for (const Patch patch : patches_) cells_before_.push_back(size() + std::popcount(patch.cells));
}

Cell RandomEnds::Area::cell(int number) const {
  const std::ptrdiff_t place = std::ranges::upper_bound(cells_before_, number) - cells_before_.begin() - 1;
  Patch patch = patches_[place];
  for (number -= cells_before_[place]; number > 0; --number) patch.cells &= patch.cells - 1;
  return flood_.first_cell_of(patch);
}

RandomEnds::RandomEnds(const Instance& instance) : starts_(*instance.grid, instance.start) {
  const Grid& grid = *instance.grid;
  if (!grid.is_free(instance.goal) || !starts_.contains(instance.goal)) goals_.emplace(grid, instance.goal);
}

void RandomEnds::place(Instance& instance, Random& random) const {
  const int cells = starts_.size();
  const int start = random.below(cells);
  instance.start = starts_.cell(start);
  instance.goal = goals_ ? goals_->cell(random.below(goals_->size()))
                         : starts_.cell(cells == 1 ? start : (start + 1 + random.below(cells - 1)) % cells);
}

void scatter_sources(Instance& instance, int count, Random& random) {
  const Grid& grid = *instance.grid;
  TileFlood joined(grid);
  joined.spread({0, 0});
  std::vector<Cell> preferred;
  std::vector<Cell> others;
  for (Cell cell; cell.row < grid.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols(); ++cell.col) {
      (grid.is_free(cell) && joined.reached(cell) ? preferred : others).push_back(cell);
    }
  }
  const bool has_enough = std::ssize(preferred) >= count;
  instance.sources.clear();
  while (std::ssize(instance.sources) < count) {
    std::vector<Cell>& cells = preferred.empty() ? others : preferred;
    std::swap(cells[random.below(static_cast<int>(cells.size()))], cells.back());
    instance.sources.push_back(cells.back());
    cells.pop_back();
  }
  if (has_enough) return;
  Grid opened = grid;
  for (const Cell source : instance.sources) opened.set_free(source);
  instance.grid = std::make_shared<const Grid>(std::move(opened));
}

}  // namespace gridbench
