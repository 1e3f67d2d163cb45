// Finds the solvers that remember answers, and times them by first solves.
//
// A later solve that is far quicker than the first proves nothing, since a first solve may be cold. So the solver is
// given near copies of the instance, each twice. A copy differs by one cell, so the code, the memory and the caches are
// as warm for it as for the instance, but no answer is known. Only a solver that remembers is slow on each new copy and
// quick when it comes again.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "harness/measure/timer.hpp"

namespace gridbench {

/// What one solver did on some finished cases, and how it can be asked again.
struct TimedCases {
  std::span<MeasuredCase* const> cases;
  const PreparedSolver& solver;
  std::size_t place;  ///< The solver's, in each case.
  /// Gives a timer that has the cases' indexes, for the near copies.
  std::function<SolverTimer&()> timer;
  /// Gives such a timer in a process that has solved nothing. Empty where the solver cannot be made to forget.
  std::function<std::unique_ptr<SolverTimer>()> in_new_process;
};

/// Decides whether the solver remembers answers, unless its history says so already. If it does, the cases'
/// measurements get the figures of first solves. They keep their answers, since what is remembered may be wrong.
void keep_to_first_solves(const TimedCases& timed);

}  // namespace gridbench
