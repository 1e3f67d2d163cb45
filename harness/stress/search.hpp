// Tries probes in parallel until a solver fails, or until each has.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gridbench/library.hpp"
#include "harness/stress/probes.hpp"
#include "harness/stress/shrinker.hpp"

namespace gridbench {

struct SearchSettings {
  Limits limits;
  /// It ends with the first of these: the time, and the number of instances for each solver.
  std::optional<double> seconds = {};
  std::optional<std::int64_t> count = {};
  int threads = 1;
  bool any_shortest = false;
  /// Whether the others go on when one solver has failed.
  bool each_solver = false;
  /// A solver that times out gets this many times as long, to tell one that is slow from one that never ends.
  int patience = 3;
  /// The user's own inputs. They come before the probes, and all are tried, whatever the time and the count.
  std::vector<Instance> included = {};
};

struct SearchResult {
  std::int64_t instances = 0;
  std::int64_t unproven = 0;
  /// To pass a limit is not always a failure: a right program may be slow.
  std::map<std::string, StressResult::Counts> by_solver;
  /// By solver: the smallest instance on which it passed a limit, though the reference was quick.
  std::map<std::string, SavedCase> slow_cases;
  /// In the order of the solvers. One at the most, without `each_solver`.
  std::vector<Failure> failures;
};

/// Only an endless loop explains a limit that is passed on so small a grid.
bool is_tiny(const Instance& instance);

/// A failure is a wrong answer, a crash, or a limit passed on a tiny grid or where the reference is quick.
///
/// A solver's first failure in the order of the probes is the one reported, however many threads there are. But some
/// contests define no answer for an unsolvable grid, so a failure on one counts only if a search among the solvable
/// ones finds none. Throws CannotFinish if the problem refuses every probe.
SearchResult find_failures(const Probes& probes, const Solvers& solvers, const SearchSettings& settings);

}  // namespace gridbench
