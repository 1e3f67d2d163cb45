// The header to include: gridbench's commands with your own solvers and families, and its fastest solvers.
#pragma once

#include <vector>

#include "gridbench/family.hpp"
#include "gridbench/move_rules.hpp"
#include "gridbench/problem.hpp"
#include "gridbench/solver.hpp"

namespace gridbench {

/// What a program adds to the built-in lists.
struct Extensions {
  std::vector<Solver> solvers = {};
  std::vector<Family> families = {};
};

/// The whole command line. Call it first thing in your own `main`, and return what it returns.
int main(int argc, char** argv, const Extensions& extensions = {});

/// The exact answer, from the solver `auto` on one thread, with no time limit. Safe to call from several threads.
/// Throws std::invalid_argument for an instance that is malformed or beyond `auto`, and std::bad_alloc if it needs
/// more than 2 GiB.
Answer solve(const Instance& instance);

}  // namespace gridbench
