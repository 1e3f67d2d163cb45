// Takes an instance's ends or sources away from the corners.
#pragma once

#include "gridbench/family.hpp"

namespace gridbench {

/// Moves each end to a random cell that it is joined to, so there is a way afterwards exactly if there was one before.
/// Ends that were apart stay apart.
void scatter_ends(Instance& instance, Random& random);

/// Puts `count` sources on different random cells, of those joined to the top left as far as there are enough.
/// It opens a wall that gets one.
void scatter_sources(Instance& instance, int count, Random& random);

}  // namespace gridbench
