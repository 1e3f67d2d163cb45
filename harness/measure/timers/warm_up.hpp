// Untimed solves of other grids, which come before the timed ones.
//
// They warm the solver's code. They also overwrite what the branch predictor has learned from earlier solves of the
// instance itself, which would otherwise make a repeat of a small instance several times too fast.
#pragma once

#include <cstddef>
#include <map>
#include <tuple>
#include <vector>

#include "gridbench/family.hpp"
#include "harness/measure/prepared_solver.hpp"
#include "harness/measure/timers/in_process.hpp"
#include "solvers/workspace.hpp"

namespace gridbench {

class WarmUp {
 public:
  /// Keeps the solver busy for a moment with random grids of the size of `like`, or smaller if that is large. A solver
  /// with an index has none for those, so it gets other queries on the grid of `like`. `watcher` may be null.
  void run(const PreparedSolver& solver, const SolveFunction& solve, const Instance& like, Limits limits,
           Workspace& workspace, CallWatcher* watcher);

 private:
  struct Pool {
    std::vector<Instance> instances;
    std::size_t next = 0;
  };

  const Instance& next_grid(const Instance& like);
  const Instance& next_query(const Instance& like, Instance& query);

  std::map<std::tuple<Problem, int, bool>, Pool> pools_;  ///< By side too, and by whether the grids have values.
  Random random_{0};
};

}  // namespace gridbench
