// The two programs that `ab` compares, and the solvers of theirs that meet.
#pragma once

#include <string>
#include <vector>

#include "harness/ab/race.hpp"

namespace gridbench::ab {

struct Lineup {
  std::vector<SolverPair> pairs;
  std::vector<analysis::SolverChanges> unpaired;  ///< The solvers that only one of the programs has.
};

/// For each of the plan's problems: the solvers in `named`; or else those that its suites name; or else those that
/// either program adds to gridbench, or else the usual ones, and with them any that the new program has lost. Throws
/// BadInput, also for a program that cannot take part.
Lineup line_up(const analysis::Both<std::string>& programs, const Plan& plan, const std::vector<std::string>& named);

/// For two solvers of this program, such as Python functions. Each side names one. Throws BadInput.
Lineup line_up(const analysis::Both<SolverChoice>& sides, const Plan& plan, const std::vector<Solver>& known);

}  // namespace gridbench::ab
