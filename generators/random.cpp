// Each cell is a wall by a toss of its own. In `escape` that holds for the outer ring too, so there are many exits.
#include "generators/common/sampling.hpp"
#include "gridbench/family.hpp"

namespace gridbench::families {
namespace {

Grid draw(const GridRequest& request, Random& random) {
  return scattered_walls(request.rows, request.cols, request.density, random);
}

}  // namespace

Family random_family() {
  return {.name = "random",
          .summary = "walls scattered independently",
          .problems = {Problem::route, Problem::distance, Problem::escape, Problem::octile, Problem::terrain,
                       Problem::field},
          .prepare = without_options(draw),
          .density_meaning = "the chance that a cell is a wall",
          .default_density = 0.3};
}

}  // namespace gridbench::families
