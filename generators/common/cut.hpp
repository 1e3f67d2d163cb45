// Makes a solvable grid unsolvable, in a way that a solver has to search to find out.
//
// The cut lies between a third and two thirds of the way, and is minimal: open any of its walls and there is a way.
#pragma once

#include "gridbench/family.hpp"

namespace gridbench {

/// Parts the top left from the bottom right. Both stay free, unless no cell lies between: then the goal is walled.
void part_corners(Grid& grid, Random& random);
/// Afterwards not even a diagonal move between two walls leaves the part of the grid that has the top left.
void close_diagonal_gaps(Grid& grid);

/// `escape`: walls in the free cell nearest to the centre, with the cells round it. The side must be at least 3.
void wall_someone_in(Grid& board, Random& random);

}  // namespace gridbench
