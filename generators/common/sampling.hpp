// Random choices that come out the same with every compiler, standard library and CPU.
#pragma once

#include <utility>
#include <vector>

#include "gridbench/family.hpp"

namespace gridbench {

/// Fisher and Yates' shuffle. What std::shuffle gives differs between standard libraries.
template <class T>
void shuffle(std::vector<T>& items, Random& random) {
  for (int left = static_cast<int>(items.size()); left > 1; --left) {
    std::swap(items[left - 1], items[random.below(left)]);
  }
}

/// A grid in which each cell is a wall with probability `density`, whatever the others are.
Grid scattered_walls(int rows, int cols, double density, Random& random);

}  // namespace gridbench
