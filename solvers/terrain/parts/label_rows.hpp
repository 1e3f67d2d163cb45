// The passes over many labels in units at once.
#pragma once

#include <cstddef>

#include "solvers/terrain/parts/prices.hpp"

namespace gridbench::terrain {

struct LabelRows {
  Units* first;
  std::ptrdiff_t stride;
  int rows;
  int cols;
};

/// Writes the costs of the cells that are reached and not retired, and leaves the others as they are.
void write_costs(const LabelRows& labels, double start_of_lap, double units_per_cost, double* costs,
                 std::ptrdiff_t costs_per_row);

/// Retires the labels of the present lap and lowers those of the next. Returns whether there are any of those.
bool retire_lap(const LabelRows& labels);

}  // namespace gridbench::terrain
