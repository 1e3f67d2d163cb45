// Races each solver of the old program against the same of the new, and gathers what changed for the gate.
//
// A launch starts both afresh, on one CPU, and has them take turns of under a millisecond on the same instances.
// Whatever slows the machine then slows both alike. An instance's ratio is the median of a few such pairs of turns, and
// the launch's is the geometric mean over its instances, so a change on only some of them still counts.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "harness/analysis/gate.hpp"
#include "harness/measure/measurer.hpp"
#include "harness/source/plan.hpp"
#include "harness/store/saved_case.hpp"

namespace gridbench::ab {

inline constexpr double kUsualSeconds = 10;
/// How long it may go on in all, while a verdict would still make the gate exit 3.
inline constexpr double kLongestSeconds = 120;

/// One solver as each side has it, of any kind that a Measurer can time. Their labels differ.
using SolverPair = analysis::Both<PreparedSolver>;

struct RaceSettings {
  analysis::GateSettings gate;
  std::optional<double> seconds = {};  ///< In place of both kUsualSeconds and kLongestSeconds.
  Limits limits = {};
  bool any_shortest = false;
};

/// Where the times come from. Tests make them up.
struct RaceMachine {
  /// Gives each case a measurement of the old solver and one of the new.
  using TakeTurns = std::function<void(std::span<MeasuredCase>)>;

  std::function<std::int64_t()> now_ns;
  /// The solvers live as long as the result does.
  std::function<TakeTurns(const SolverPair&, const Limits&)> launch;

  static RaceMachine real();
};

struct RaceResults {
  std::vector<analysis::SolverChanges> solvers;
  std::vector<SavedCase> failures;  ///< The new side's wrong answers and crashes.
};

/// After Ctrl-C, returns what it has so far.
RaceResults run_races(const std::vector<SolverPair>& pairs, const Plan& plan, const RaceSettings& settings,
                      const RaceMachine& machine = RaceMachine::real());

}  // namespace gridbench::ab
