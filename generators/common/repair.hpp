// Makes a drawn grid solvable, and changes as little of it as it can.
#pragma once

#include "gridbench/family.hpp"

namespace gridbench {

/// Opens the fewest walls that join two cells, these two included. `random` decides between equally cheap ways.
void open_cheapest_way(Grid& grid, Cell start, Cell goal, Random& random);

/// `escape`: gives each walled-in pocket its cheapest way out, or fills it where that makes up for the walls opened
/// so far. So the board keeps its density.
void let_everyone_out(Grid& board, Random& random);

}  // namespace gridbench
