// Makes a drawn grid solvable, and changes as little of it as it can.
#pragma once

#include "gridbench/family.hpp"

namespace gridbench {

/// Opens the fewest walls that give a way from the top left to the bottom right. `random` decides between ties.
void join_corners(Grid& grid, Random& random);

/// `escape`: gives each walled-in pocket its cheapest way out, or fills it where that makes up for the walls opened
/// so far. So the board keeps its density.
void let_everyone_out(Grid& board, Random& random);

}  // namespace gridbench
