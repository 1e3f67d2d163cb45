// Every built-in solver. To add one, write its file and add a line to the list.inc beside it.
#pragma once

#include <string_view>
#include <vector>

#include "gridbench/solver.hpp"

namespace gridbench {

/// Within each problem, the baseline comes first.
const std::vector<Solver>& built_in_solvers();

/// The solver of that name for `problem`. Throws BadInput, which lists the others, if there is none.
const Solver& solver_named(const std::vector<Solver>& solvers, Problem problem, std::string_view name);

bool solves(const Solver& solver, Problem problem);

}  // namespace gridbench
