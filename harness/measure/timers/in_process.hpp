// Times a C++ solver in this process, which may be a worker.
//
// Every solve is timed by itself. One that is too short for the clock is timed again in further passes over the
// batch, and its time is the mean. So between two solves of an instance come the rest of the batch and the warm-up
// grids, and never a timed region that holds another instance's work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "harness/measure/timer.hpp"

namespace gridbench {

enum class Call : std::int32_t { solve, warm_up, build };

/// Is told of each call of the solver's code.
class CallWatcher {
 public:
  virtual ~CallWatcher() = default;

  /// `place` is that of the instance among those that the timer was given.
  virtual void begin(Call call, std::size_t place) = 0;
  virtual void end(std::int64_t elapsed_ns) = 0;

  /// What the solver has kept of the memory that it took during the last build, from its Context or not.
  virtual std::int64_t bytes_kept_by_build() const = 0;
};

/// For a worker, whose grids are copies already. It must end after a turn in which the solver has changed one.
/// `watcher` outlives the timer.
std::unique_ptr<SolverTimer> timer_inside_worker(const PreparedSolver& solver, const TimingMethod& method,
                                                 CallWatcher& watcher);

}  // namespace gridbench
