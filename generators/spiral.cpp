// One corridor that winds from the start in to the centre, and between its own turns out again to the goal.
//
// The two arms mirror each other through the centre. In each round they take two opposite sides off the rectangle
// of nodes that is left, and turn into the rest.
#include <utility>

#include "generators/common/lattice.hpp"
#include "gridbench/family.hpp"

namespace gridbench::families {
namespace {

/// A step of one node, down and to the right.
struct Heading {
  int down;
  int right;

  Cell from(Cell node, int steps = 1) const { return {node.row + steps * down, node.col + steps * right}; }
};

void wind(Lattice& lattice, Random& random) {
  const auto mirrored = [&](Cell node) { return Cell{lattice.rows() - 1 - node.row, lattice.cols() - 1 - node.col}; };
  Cell at{0, 0};
  const auto advance = [&](Heading heading) {
    const Cell next = heading.from(at);
    lattice.join(at, next);
    lattice.join(mirrored(at), mirrored(next));
    at = next;
  };

  // The rectangle that is left has a corner at `at`, and reaches `length` nodes ahead and `breadth` nodes inward.
  Heading ahead{0, 1};
  Heading inward{1, 0};
  int length = lattice.cols();
  int breadth = lattice.rows();
  if (random.chance(0.5)) {
    std::swap(ahead, inward);
    std::swap(length, breadth);
  }
  while (true) {
    for (int step = 1; step < length; ++step) advance(ahead);
    if (breadth <= 2 || length == 1) break;
    advance(inward);
    ahead = std::exchange(inward, Heading{-ahead.down, -ahead.right});
    length = std::exchange(breadth, length) - 2;
  }

  // Arms that end in one line run on into each other. Arms that end side by side need a passage.
  if (length == 1) {
    for (int step = 1; step < breadth; ++step) advance(inward);
  } else if (breadth == 2) {
    const Cell crossing = ahead.from(at, -random.below(length));
    lattice.join(crossing, inward.from(crossing));
  }
}

Grid draw(const GridRequest& request, Random& random) {
  const CorridorLayout layout(request.rows, request.cols, request.density, random);
  Lattice lattice = layout.empty_lattice();
  wind(lattice, random);
  return layout.carve(lattice);
}

}  // namespace

Family spiral_family() {
  return {.name = "spiral",
          .summary = "one corridor that winds in to the centre and out again",
          .problems = {Problem::route, Problem::distance, Problem::octile, Problem::terrain, Problem::field},
          .prepare = without_options(draw),
          .density_meaning = "the share of the walls that are two cells thick",
          .default_density = 0.1};
}

}  // namespace gridbench::families
