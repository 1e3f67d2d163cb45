// Regions of one cost, like the road, grass, wood and swamp of a game's map.
//
// Each square of a lattice holds a random point with a random kind of ground. A cell has the kind of the nearest point
// in the nine squares round it.
#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "generators/common/costs.hpp"

namespace gridbench::families {
namespace {

struct Region {
  Cell centre;
  CostLevel level = 0;
};

std::vector<CostLevel> draw_patches(const GridRequest& request, int width, int kinds, Random& random) {
  const int rows = (request.rows - 1) / width + 1;
  const int cols = (request.cols - 1) / width + 1;
  std::vector<Region> regions;
  for (int place = 0; place < rows * cols; ++place) {
    const Cell centre{place / cols * width + random.below(width), place % cols * width + random.below(width)};
    const std::uint64_t kind = random.below(kinds);
    regions.push_back({centre, static_cast<CostLevel>(kind * std::numeric_limits<CostLevel>::max() / (kinds - 1))});
  }

  const auto level_at = [&](Cell cell) {
    std::int64_t nearest = std::numeric_limits<std::int64_t>::max();
    CostLevel level = 0;
    for (int row = std::max(cell.row / width - 1, 0); row < std::min(cell.row / width + 2, rows); ++row) {
      for (int col = std::max(cell.col / width - 1, 0); col < std::min(cell.col / width + 2, cols); ++col) {
        const Region& region = regions[row * cols + col];
        const std::int64_t down = region.centre.row - cell.row;
        const std::int64_t right = region.centre.col - cell.col;
        if (down * down + right * right >= nearest) continue;
        nearest = down * down + right * right;
        level = region.level;
      }
    }
    return level;
  };
  std::vector<CostLevel> levels;
  levels.reserve(static_cast<std::size_t>(request.rows) * request.cols);
  for (Cell cell; cell.row < request.rows; ++cell.row) {
    for (cell.col = 0; cell.col < request.cols; ++cell.col) levels.push_back(level_at(cell));
  }
  return levels;
}

DrawLevels prepare_patches(const Options& options) {
  const auto width = static_cast<int>(options.integer("width", 1, 16384));
  const auto kinds = static_cast<int>(options.integer("kinds", 2, 256));
  return [=](const GridRequest& request, Random& random) { return draw_patches(request, width, kinds, random); };
}

}  // namespace

Family patches_family() {
  return family_with_costs("patches", "a few costs, each in large regions",
                           {{"width", "40", "how far apart the regions' centres are, in cells"},
                            {"kinds", "4", "how many costs there are, evenly spread over the range"}},
                           prepare_patches);
}

}  // namespace gridbench::families
