// The path that a jump point search has found.
#pragma once

#include <string>

#include "solvers/octile/parts/plain_way.hpp"
#include "solvers/parts/jump_labels.hpp"

namespace gridbench::octile {

/// The search must have reached the goal.
template <int BucketBits>
std::string moves_to_goal(const JumpLabels<BucketBits>& labels) {
  std::size_t length = 0;
  for (const JumpLabel* label = &labels.goal(); label->parent != JumpLabel::kNone; label = &labels[label->parent])
    length += chebyshev_distance(labels[label->parent].cell, label->cell);
  std::string moves(length, ' ');
  for (const JumpLabel* label = &labels.goal(); label->parent != JumpLabel::kNone; label = &labels[label->parent]) {
    const Cell from = labels[label->parent].cell;
    length -= chebyshev_distance(from, label->cell);
    PlainWay::between(from, label->cell).write(moves.data() + length);
  }
  return moves;
}

}  // namespace gridbench::octile
