// A perfect maze with some of its walls opened. Each opening closes a loop, so there are many ways to the goal.
#include <utility>

#include "generators/common/lattice.hpp"
#include "generators/common/spanning_tree.hpp"
#include "gridbench/family.hpp"

namespace gridbench::families {
namespace {

DrawFunction prepare(const Options& options) {
  return [grow_tree = chosen_tree_algorithm(options), width = CorridorWidth(options)](const GridRequest& request,
                                                                                      Random& random) {
    Grid thin =
        draw_maze(width.thin_side(request.rows), width.thin_side(request.cols), grow_tree, request.density, random);
    return width.stretched(std::move(thin), request.rows, request.cols);
  };
}

}  // namespace

Family braided_family() {
  return {.name = "braided",
          .summary = "a maze with loops",
          .problems = {Problem::route, Problem::distance, Problem::octile, Problem::terrain, Problem::field},
          .prepare = prepare,
          .options = {tree_algorithm_option(), CorridorWidth::option()},
          .density_meaning = "the share of a perfect maze's inner walls that are opened",
          .default_density = 0.1,
          .joins_corners = true};
}

}  // namespace gridbench::families
