// The one interface through which every kind of solver is timed. Its implementations are in timers/.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "harness/measure/measurement.hpp"
#include "harness/measure/prepared_solver.hpp"
#include "solvers/workspace.hpp"

namespace gridbench {

inline constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();

struct TimingMethod {
  Limits limits;
  /// Without it there are no warm-up grids and no further passes, for callers that want answers and not times.
  bool careful = true;
  /// Whether no other solve runs meanwhile, so that the process's CPU time is this solve's.
  bool alone = false;
  std::vector<std::string> kernel_counters = {};
};

using Instances = std::span<const Instance* const>;

/// One solver's go at some instances: a place for each.
using Turn = std::vector<std::optional<Measurement>>;

struct TurnRules {
  /// After this time by now_ns(), instances may be left without a measurement.
  std::int64_t give_up_ns = kNever;
  bool warms_up = true;
  /// Whether an instance may be solved several times for one measurement.
  bool solves_again = true;
};

/// The solver is called for the turn's instances, in their order, and for nothing else.
inline constexpr TurnRules kSingleSolves{.warms_up = false, .solves_again = false};

/// Times one solver for one job.
class SolverTimer {
 public:
  SolverTimer() = default;
  SolverTimer(const SolverTimer&) = delete;
  SolverTimer& operator=(const SolverTimer&) = delete;
  virtual ~SolverTimer() = default;

  /// Builds the indexes that it lacks for these instances' grids, and if it lacks any, frees those of other grids.
  /// Only an instance whose build failed gets a measurement.
  virtual Turn build_indexes(Instances instances) { return Turn(instances.size()); }

  /// Measures each instance once. Whatever the solver does to a grid, the caller's and the next turn's are unchanged.
  virtual Turn time(Instances instances, TurnRules rules) = 0;

  /// Another timer, which reads this one's indexes. This one must time nothing from now on.
  virtual std::unique_ptr<SolverTimer> sharing_indexes() = 0;
};

using BoundsWatcher = std::function<void(const Bounds&)>;

/// The queries that will be asked on a grid, as far as they are known: each of these, `repeats` times.
struct ComingQueries {
  std::vector<std::pair<Cell, Cell>> ends;
  int repeats = 1;
};

// A timer for each SolverKind. The tests have one more, timers/made_up.hpp.

/// Unless the solver `is_trusted`, it gets copies of the grids.
std::unique_ptr<SolverTimer> in_process_timer(const PreparedSolver& solver, const TimingMethod& method, bool is_trusted,
                                              BoundsWatcher watch_bounds);
std::unique_ptr<SolverTimer> worker_timer(const PreparedSolver& solver, const TimingMethod& method);
std::unique_ptr<SolverTimer> one_shot_timer(const PreparedSolver& solver, const TimingMethod& method);
std::unique_ptr<SolverTimer> persistent_timer(const PreparedSolver& solver, const TimingMethod& method);
std::unique_ptr<SolverTimer> function_timer(const PreparedSolver& solver, const TimingMethod& method);
/// `coming` is for a timer that will meet one grid.
std::unique_ptr<SolverTimer> gppc_timer(const PreparedSolver& solver, const TimingMethod& method, ComingQueries coming);

}  // namespace gridbench
