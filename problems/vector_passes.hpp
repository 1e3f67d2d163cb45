// Passes over many numbers, in vector code.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "gridbench/grid.hpp"

namespace gridbench {

/// Of at least one value. Empty if one is NaN or minus infinity.
std::optional<ValueBounds> bounds_of(std::span<const double> values);

void widen(std::span<const float> floats, double* target);

/// Rounds each. Returns whether all are 0, infinity, or from the least normal float to 2^24.
bool narrow(std::span<const double> doubles, float* target);

}  // namespace gridbench
