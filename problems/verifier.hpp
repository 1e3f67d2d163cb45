// The plain searches that decide who is right. They share no code with the solvers, and are never timed.
#pragma once

#include <vector>

#include "gridbench/problem.hpp"

namespace gridbench {

/// The one right answer to a `route` or `distance` instance.
Answer verified_maze_answer(const Instance& instance);

/// The free cells of an `escape` board that are not connected to the outer ring.
std::vector<Cell> walled_in_cells(const Grid& board);

inline bool everyone_can_escape(const Grid& board) { return walled_in_cells(board).empty(); }

}  // namespace gridbench
