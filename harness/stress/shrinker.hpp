// A solver's failure on one instance, and how it is made small and plain: by delta debugging on the instance's cases,
// and on each one's rows, columns, lists, walls, sources, cells and numbers.
#pragma once

#include <cstddef>
#include <string>

#include "base/limits.hpp"
#include "harness/judge/judge.hpp"
#include "harness/store/saved_case.hpp"
#include "harness/stress/probes.hpp"

namespace gridbench {

struct Failure {
  /// The one that failed is at `place`. Where only a better answer shows a fault, the others are its witnesses.
  Solvers solvers;
  std::size_t place = 0;
  Fault fault = Fault::none;
  SavedCase found;
  /// The same as `found` until it is shrunk.
  SavedCase smallest;
  bool shrinking_was_cut_short = false;

  const PreparedSolver& solver() const { return solvers[place]; }
};

/// "3x4", or "2 cases of up to 3x4".
std::string size_in_words(const Instance& instance);

/// Of the solver at `place`.
Failure failure_in(const MeasuredCase& measured, const Solvers& solvers, const Judgement& judgement, std::size_t place);

struct MeasureSettings;

/// For searches, which want verdicts and the right answer, and no fine timings.
MeasureSettings settings_for_verdicts(const Limits& limits);

struct ShrinkSettings {
  Limits limits;
  bool any_shortest = false;
  int threads = 1;     ///< So many candidates are tried at once.
  double seconds = 0;  ///< None is started after this.
};

/// Keeps to `domain`, keeps the status and the kind of fault, and keeps a solvable instance solvable.
void shrink(Failure& failure, Domain domain, const ShrinkSettings& settings);

}  // namespace gridbench
