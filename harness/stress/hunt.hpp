// Searches for the hardest instance by simulated annealing, one chain a thread.
//
// A chain changes a few neighbouring cells at a time, and cools over a round. Rounds get longer as the search goes on.
// Each starts from the best instance so far, or afresh from the best of a few from the families.
// After the first round, each pattern is tried too.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "gridbench/family.hpp"
#include "harness/measure/prepared_solver.hpp"
#include "harness/source/recipes.hpp"
#include "harness/store/saved_case.hpp"

namespace gridbench {

enum class Goal { length, expanded, time };
inline constexpr std::array<std::string_view, 3> kGoalNames{"length", "expanded", "time"};

struct Score {
  /// Moves, nodes or nanoseconds; with a rival, the ratio to its figure. Empty for an instance that has no answer, that
  /// the solver cannot take, or that the rival does not finish.
  std::optional<double> value;
  /// The solver exceeded its time or memory limit, so nothing can be harder for it.
  bool is_past_limit = false;
  /// A solver crashed or was wrong.
  std::optional<SavedCase> failure;
};

struct HuntSettings {
  Problem problem{};
  Size size;
  Goal goal = Goal::length;
  Limits limits;
  double seconds = 0;
  std::uint64_t seed = 0;
  int threads = 1;
  std::vector<Instance> starts;
  bool solvable_only = false;
};

struct HuntResult {
  std::int64_t instances = 0;
  std::optional<Instance> best;
  /// Of `best`. If it holds a failure, the search ended there.
  Score score;
};

/// `solvers` has the solver, and then its rival if there is one.
HuntResult hunt(const Solvers& solvers, const std::vector<Family>& families, const HuntSettings& settings);

}  // namespace gridbench
