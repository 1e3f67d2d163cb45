// Draws what a case of a user's problem has beside its walls: kinds of cells, numbers in cells, values and lists.
#pragma once

#include "gridbench/family.hpp"
#include "gridbench/problem.hpp"

namespace gridbench {

/// Where in their ranges counts and numbers lie. With `any`, each is drawn on its own, and often at an end.
enum class Extent { any, least, most };

/// Gives a case all of those, in place of any that it has. Its ends stay, and so do its walls, unless the problem has
/// none or needs their room. For a problem that has none of them it draws nothing from `random`.
Instance dressed(Instance bare, Random& random, Extent extent = Extent::any);

/// Frees as few walls inside the ring as it takes for straight moves to lead from `start` to `goal`.
void dig_way(Grid& grid, int ring, Cell start, Cell goal);

/// Puts the ends where the problem pins them, if it does. Then it digs a way between them, or else walls the goal in.
Instance with_pinned_ends(Instance bare, bool has_way);

}  // namespace gridbench
