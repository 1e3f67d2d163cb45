#include "generators/common/costs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.hpp"
#include "generators/common/sampling.hpp"
#include "problems/grid_layout.hpp"

namespace gridbench {

std::vector<Option> CostRange::options(const std::string& usual_max) {
  return {{"min", "1", "the least cost of a cell, where cells have costs"},
          {"max", usual_max, "the greatest cost; costs are whole if both this and min are"}};
}

CostRange::CostRange(const Options& options)
    : least_(options.number("min", 1e-6, 1e9)), greatest_(options.number("max", 1e-6, 1e9)) {
  if (least_ > greatest_) throw BadInput(fmt::format("the cost min={} is more than max={}", least_, greatest_));
}

void CostRange::give_costs(Grid& grid, const std::vector<CostLevel>& levels) const {
  double steps_per_cost = 1;
  if (least_ != std::floor(least_) || greatest_ != std::floor(greatest_)) {
    for (steps_per_cost = 10; least_ * steps_per_cost < 1000;) steps_per_cost *= 10;
  }
  const double first = std::round(least_ * steps_per_cost);
  const double steps = std::round(greatest_ * steps_per_cost) - first + 1;
  std::vector<double> costs(levels.size());
  std::ranges::transform(levels, costs.begin(), [&](CostLevel level) {
    const auto step = static_cast<std::int64_t>(level * 0x1p-32 * steps);
    return std::clamp((first + static_cast<double>(step)) / steps_per_cost, least_, greatest_);
  });
  Grid open(grid.rows(), grid.cols());
  open.set_values(std::move(costs));
  std::copy_n(GridLayout::words(grid), GridLayout::words_per_row(grid.cols()) * grid.rows(), GridLayout::words(open));
  grid = std::move(open);
}

std::vector<CostLevel> scattered_levels(const GridRequest& request, Random& random) {
  std::vector<CostLevel> levels(static_cast<std::size_t>(request.rows) * request.cols);
  for (CostLevel& level : levels) level = static_cast<CostLevel>(random.bits() >> 32);
  return levels;
}

Family family_with_costs(std::string name, std::string summary, const std::vector<Option>& own_options,
                         std::function<DrawLevels(const Options&)> prepare) {
  std::vector<Option> offered = CostRange::options("9");
  offered.insert(offered.end(), own_options.begin(), own_options.end());
  const auto prepare_grids = [prepare = std::move(prepare)](const Options& options) -> DrawFunction {
    return [range = CostRange(options), draw_levels = prepare(options)](const GridRequest& request, Random& random) {
      const std::vector<CostLevel> levels = draw_levels(request, random);
      Grid grid = scattered_walls(request.rows, request.cols, request.density, random);
      range.give_costs(grid, levels);
      return grid;
    };
  };
  return {.name = std::move(name),
          .summary = std::move(summary),
          .problems = {Problem::terrain, Problem::field},
          .prepare = prepare_grids,
          .options = std::move(offered),
          .density_meaning = "the chance that a cell is a wall"};
}

}  // namespace gridbench
