// Smooth costs: random heights on a coarse lattice, blended in between, with smaller hills on top of them.
#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "generators/common/costs.hpp"

namespace gridbench::families {
namespace {

constexpr std::int64_t kWholeBlend = 1 << 10;

/// Adds hills that are `width` cells apart and up to `height` high.
void add_hills(std::vector<CostLevel>& levels, const GridRequest& request, int width, int height, Random& random) {
  const std::size_t posts_per_row = request.cols / width + 2;
  std::vector<std::int64_t> posts((request.rows / width + 2) * posts_per_row);
  for (std::int64_t& post : posts) post = random.below(height);
  // 3t² - 2t³ is level at each post, so the lattice leaves no creases.
  std::vector<std::int64_t> shares(width);
  for (std::int64_t step = 0; step < width; ++step) {
    shares[step] = kWholeBlend * step * step * (3 * width - 2 * step) / width / width / width;
  }
  const auto blend = [&](std::int64_t from, std::int64_t to, int step) {
    return from + (to - from) * shares[step] / kWholeBlend;
  };

  std::vector<std::int64_t> line(posts_per_row);
  auto level = levels.begin();
  for (int row = 0; row < request.rows; ++row) {
    const std::int64_t* above = &posts[row / width * posts_per_row];
    for (std::size_t post = 0; post < posts_per_row; ++post) {
      line[post] = blend(above[post], above[post + posts_per_row], row % width);
    }
    for (int post = 0; post * width < request.cols; ++post) {
      const int steps = std::min(width, request.cols - post * width);
      for (int step = 0; step < steps; ++step) *level++ += blend(line[post], line[post + 1], step);
    }
  }
}

DrawLevels prepare_hills(const Options& options) {
  return [width = static_cast<int>(options.integer("width", 4, 16384))](const GridRequest& request, Random& random) {
    std::vector<CostLevel> levels(static_cast<std::size_t>(request.rows) * request.cols);
    for (int halvings = 0; halvings < 3; ++halvings) {
      add_hills(levels, request, width >> halvings, 1 << (24 - halvings), random);
    }
    const auto [lowest, highest] = std::ranges::minmax(levels);
    for (CostLevel& level : levels) {
      level = std::uint64_t{level - lowest} * std::numeric_limits<CostLevel>::max() / std::max(highest - lowest, 1U);
    }
    return levels;
  };
}

}  // namespace

Family hills_family() {
  return family_with_costs("hills", "costs that rise and fall smoothly",
                           {{"width", "64", "how far apart the largest hills are, in cells"}}, prepare_hills);
}

}  // namespace gridbench::families
