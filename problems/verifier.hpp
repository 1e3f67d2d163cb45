// The plain searches that decide who is right. They share no code with the solvers, and are never timed.
#pragma once

#include "gridbench/problem.hpp"

namespace gridbench {

/// The one right answer to a `route` or `distance` instance.
Answer verified_maze_answer(const Instance& instance);

/// Whether every free cell of an `escape` board is connected to the outer ring.
bool everyone_can_escape(const Grid& board);

}  // namespace gridbench
