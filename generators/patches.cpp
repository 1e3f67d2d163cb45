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

  std::vector<CostLevel> levels(static_cast<std::size_t>(request.rows) * request.cols);
  if (width == 1) {
    std::ranges::transform(regions, levels.begin(), &Region::level);
    return levels;
  }
  std::vector<Region> around;
  const auto level_at = [&](Cell cell) {
    // Of equally near points the first counts, so its place goes below the distance.
    constexpr std::int64_t kPlaces = 16;
    std::int64_t nearest = std::numeric_limits<std::int64_t>::max();
    for (std::int64_t place = 0; place < std::ssize(around); ++place) {
      const std::int64_t down = around[place].centre.row - cell.row;
      const std::int64_t right = around[place].centre.col - cell.col;
      nearest = std::min(nearest, (down * down + right * right) * kPlaces + place);
    }
    return around[nearest % kPlaces].level;
  };
  for (Cell square; square.row < rows; ++square.row) {
    for (square.col = 0; square.col < cols; ++square.col) {
      around.clear();
      for (int row = std::max(square.row - 1, 0); row < std::min(square.row + 2, rows); ++row) {
        for (int col = std::max(square.col - 1, 0); col < std::min(square.col + 2, cols); ++col)
          around.push_back(regions[row * cols + col]);
      }
      for (int row = square.row * width; row < std::min((square.row + 1) * width, request.rows); ++row) {
        for (int col = square.col * width; col < std::min((square.col + 1) * width, request.cols); ++col)
          levels[static_cast<std::size_t>(row) * request.cols + col] = level_at({row, col});
      }
    }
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
