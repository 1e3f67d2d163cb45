// A Python function as a solver. Its timer is declared with the others, in timer.hpp.
#pragma once

#include <string_view>

#include "harness/measure/prepared_solver.hpp"

namespace gridbench {

/// Whether it has the form FILE.py:FUNCTION.
bool names_function(std::string_view command);

/// Gives `solver` the function that `program` names. Nothing is started yet. Throws BadInput.
void give_function(const ExternalProgram& program, PreparedSolver& solver);

/// All timers of a function share one process, so that a model is loaded once. Those of this copy share another.
/// Any other kind of solver comes back as it is.
PreparedSolver with_own_process(PreparedSolver solver);

}  // namespace gridbench
