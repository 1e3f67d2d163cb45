// Makes a solvable grid unsolvable, in a way that a solver has to search to find out.
//
// The cut lies between a third and two thirds of the way, and is minimal: open any of its walls and there is a way.
#pragma once

#include "gridbench/family.hpp"

namespace gridbench {

/// Both ends stay free, unless there is no cell between them: then the goal becomes a wall.
void cut_every_way(Grid& grid, Cell start, Cell goal, Random& random);

/// `escape`: walls in the free cell nearest to the centre, with the cells round it. The side must be at least 3.
void wall_someone_in(Grid& board, Random& random);

}  // namespace gridbench
