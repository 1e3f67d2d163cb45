#pragma once

#include <optional>
#include <span>

#include "gridbench/grid.hpp"

namespace gridbench {

/// Of at least one value. Empty if one is NaN or minus infinity.
std::optional<ValueBounds> bounds_of(std::span<const double> values);

}  // namespace gridbench
