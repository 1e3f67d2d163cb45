// All that one command, or one call of the library, needs set up. Nothing of it is left afterwards, and the process's
// signals, limits, allocator and other children are never touched.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "harness/catalog.hpp"

namespace gridbench {

struct PreparedSolver;
struct WorkerSource;

/// Calls on different threads take turns, since they would spoil each other's times. A request to `stop` makes
/// interrupted() true, and ends the wait for a turn with Interrupted.
class CallScope {
 public:
  /// What the workers are if this process has other threads, which a fork lacks.
  enum class WithThreads {
    forks,
    new_starts,  ///< Of this program, which must then reach gridbench::main with the same catalog.
  };

  /// For a call that times no solver.
  explicit CallScope(const std::stop_token& stop = {});

  /// Forks the process that the workers for the catalog's solvers are forks of, unless GRIDBENCH_IN_PROCESS is 1. So
  /// they have whatever the program has set up by now. Make it before the call starts threads. Throws CannotFinish.
  explicit CallScope(const Catalog& catalog, const std::stop_token& stop = {},
                     WithThreads workers = WithThreads::forks);

  CallScope(const CallScope&) = delete;
  CallScope& operator=(const CallScope&) = delete;
  ~CallScope();

 private:
  friend void give_workers(const Solver& solver, PreparedSolver& prepared);

  std::optional<std::stop_callback<std::function<void()>>> on_stop_;
  const Catalog* catalog_ = nullptr;
  std::shared_ptr<const WorkerSource> workers_;
};

/// Gives `prepared` its workers, if `solver` is in the catalog of the call that is under way.
void give_workers(const Solver& solver, PreparedSolver& prepared);

}  // namespace gridbench
