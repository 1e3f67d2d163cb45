// Walls and ends for searches. Unlike a family's grids, these get no way dug, and what a seed gives may change.
#pragma once

#include <span>
#include <string_view>
#include <utility>

#include "gridbench/family.hpp"
#include "harness/source/recipes.hpp"

namespace gridbench {

Cell random_cell(const Grid& grid, Random& random);

struct Pattern {
  std::string_view name;
  std::string_view description;  ///< Follows "a grid with".
  /// A regular pattern has the first, and a random one the second.
  bool (*has_wall)(Cell cell, Size size) = nullptr;
  Grid (*draw)(Size size, double density, Random& random) = nullptr;
};

/// Each regular one makes something as large as it can be: the number of rooms, a way, its turns, the walls across it.
/// With one seed, `scattered` at a higher density has all the walls of a lower one.
std::span<const Pattern> patterns();
/// There must be one.
const Pattern& pattern_named(std::string_view name);
const Pattern& random_pattern(Random& random);

/// The pattern lies inside any ring of the problem's, which the guarantees may then close.
Grid patterned(Problem problem, Size size, const Pattern& pattern, double density, Random& random);

enum class Placing {
  corners,
  backwards,
  leftwards,
  upwards,
  farthest,
  joined,
  anywhere,
  from_centre,
  to_corner,
  same_row,
  same_column,
  neighbours,
  same_cell,
};

/// Those that tend to give long ways are the most likely.
Placing random_placing(Random& random);
/// Such as "from the bottom right to the top left".
std::string_view in_words(Placing placing);
/// The start and the goal, which may be on walls.
std::pair<Cell, Cell> place_ends(Placing placing, const Grid& grid, Random& random);

}  // namespace gridbench
