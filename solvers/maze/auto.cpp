// The fastest exact search for the grid at hand.
#include "solvers/maze/maze_solver.hpp"
#include "solvers/maze/searches.hpp"

namespace gridbench::maze {

Solver auto_solver() { return maze_solver<search_tiles>("auto", "the fastest exact search for the grid at hand"); }

}  // namespace gridbench::maze
