// The searches that `auto` chooses from. The start and the goal must be two different free cells.
#pragma once

#include "gridbench/solver.hpp"

namespace gridbench::maze {

Answer search_tiles(const Instance& instance, Context& context);

}  // namespace gridbench::maze
