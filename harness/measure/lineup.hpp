// The solvers that meet on an instance, ready to be called.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gridbench/solver.hpp"
#include "harness/source/solver_choice.hpp"

namespace gridbench {

inline constexpr std::size_t kMostContestants = 256;

struct Contestant {
  std::string label;
  /// A built-in solver's name and options, as --solvers takes them.
  std::string spelling;
  /// The same for one solver under two labels or with other options, whose agreement shows little.
  std::string identity;
  bool exact = true;
  bool parallel = false;
  std::int64_t max_cells = Grid::kMaxCells;
  SolveFunction solve;  ///< Empty for an external program.
  std::string command;  ///< Empty for a built-in solver.

  bool is_external() const { return !solve; }
};

using Lineup = std::vector<Contestant>;

/// `text` is a name, perhaps with options, as in `beam:width=512`. Throws BadInput.
Contestant built_in_contestant(const std::vector<Solver>& solvers, Problem problem, std::string_view text);

/// An empty choice means every exact solver. A built-in solver that is named again gets the label NAME#2, and so on.
/// One that does not solve `problem` is left out if it solves one of `problems_in_run`. Throws BadInput.
Lineup make_lineup(const std::vector<Solver>& solvers, Problem problem, const SolverChoice& choice,
                   const std::vector<Problem>& problems_in_run = {});

}  // namespace gridbench
