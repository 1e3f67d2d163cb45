// One call of a C++ solver, to solve or to build an index, with whatever can go wrong in it turned into a status.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "gridbench/status.hpp"
#include "harness/measure/prepared_solver.hpp"
#include "solvers/workspace.hpp"

namespace gridbench {

struct SingleSolve {
  Status status = Status::ok;
  std::string reason;
  Answer answer;
  std::int64_t start_ns = 0;  ///< By now_ns(). Both are 0 for `unsupported`.
  std::int64_t end_ns = 0;
};

/// Calls `solve`, which is the solver's own or that of its index. Afterwards `workspace` says what the solve used. Only
/// Interrupted is thrown, and CannotFinish for a fault of the machine.
SingleSolve solve_once(const PreparedSolver& solver, const SolveFunction& solve, const Instance& instance,
                       const Limits& limits, Workspace& workspace);

/// The same with the solver's own. If it has an index, one is built for this solve alone.
SingleSolve solve_once(const PreparedSolver& solver, const Instance& instance, const Limits& limits,
                       Workspace& workspace);

/// Answers with the problem's fastest built-in solver, on the calling thread and with no time limit. It throws
/// Interrupted, and CannotFinish where there is no answer.
std::function<Answer(const Instance&)> fastest_solver_of(Problem problem);

/// The reasons that built-in and external solvers share.
std::string timeout_reason(const Limits& limits);
std::string memory_reason(const Limits& limits);

/// One build of a solver's index, with whatever can go wrong in it turned into a status.
struct Index {
  Status status = Status::ok;
  std::string reason;
  std::int64_t build_ns = 0;
  std::int64_t bytes = 0;
  /// `solve` may point into these two, so it is declared after them and destroyed before them.
  std::shared_ptr<const Grid> grid;
  Workspace memory;
  SolveFunction solve;  ///< Empty unless the status is `ok`.
};

/// Of the instance's grid; the solver sees nothing else of it. Throws as solve_once() does.
std::shared_ptr<Index> build_index(const PreparedSolver& solver, const Instance& instance, const Limits& limits);

/// `limits` with the time that a build has.
Limits limits_of_build(Limits limits);

/// The reason of a row whose index could not be built. `cause` is what the reason of a solve would be.
std::string failed_build_reason(Status status, const std::string& cause, const Limits& limits);

}  // namespace gridbench
