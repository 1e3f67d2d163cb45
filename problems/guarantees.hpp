// What each judge promises about its input. A correct contest solution may rely on it, so gridbench's own searches for
// failing or hard instances keep to it.
#pragma once

#include "gridbench/problem.hpp"

namespace gridbench {

int judge_smallest_side(Problem problem);
int judge_largest_side(Problem problem);

/// Changes the cells that break a promise: in `route` a wall on a corner; in `distance` a gap in the ring or a wall on
/// an end; in `escape` a free cell that is walled in, which becomes a wall. A maze may still have no path.
void impose_guarantees(Problem problem, Grid& grid);

}  // namespace gridbench
