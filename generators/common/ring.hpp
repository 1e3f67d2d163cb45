// Puts a ring of cells round a grid, and takes it off.
#pragma once

#include "gridbench/grid.hpp"

namespace gridbench {

/// Two rows and two columns larger.
Grid with_ring(const Grid& inside, Grid::Fill ring);

/// Two rows and two columns smaller.
Grid without_ring(const Grid& grid);

}  // namespace gridbench
