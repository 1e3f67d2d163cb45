// Three ways to join all the nodes of a lattice with no loop, and the maze that they make.
#pragma once

#include "generators/common/lattice.hpp"
#include "gridbench/family.hpp"

namespace gridbench {

/// The lattice must have nothing joined.
using GrowTree = void (*)(Lattice& lattice, Random& random);

/// The recursive backtracker: long winding corridors with few branches.
void grow_depth_first(Lattice& lattice, Random& random);
/// Passages in random order, but for those that would close a loop: many short dead ends.
void grow_kruskal(Lattice& lattice, Random& random);
/// Loop-erased random walks: every tree is as likely as any other.
void grow_wilson(Lattice& lattice, Random& random);

/// The option `algorithm`, and the function that it names.
Option tree_algorithm_option();
GrowTree chosen_tree_algorithm(const Options& options);

/// A maze from corner to corner. Its free cells form a tree, until `opened_share` of the walls between nodes go.
Grid draw_maze(int rows, int cols, GrowTree grow_tree, double opened_share, Random& random);

}  // namespace gridbench
