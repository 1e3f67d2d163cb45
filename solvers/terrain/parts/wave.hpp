// The field of a grid on which every move is straight and costs the same.
#pragma once

#include "gridbench/solver.hpp"

namespace gridbench::terrain {

Answer field_by_wave(const Instance& instance, Context& context);

}  // namespace gridbench::terrain
