// The instances that the microbenchmarks of one family and size share, and the check of their answers.
#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "generators/generator.hpp"
#include "harness/measure/prepared_solver.hpp"
#include "solvers/workspace.hpp"

namespace gridbench {

struct PoolSize {
  Problem problem;
  int side;
  int instances;
};

/// Why a solver gets no time.
struct WhyUntimed {
  std::string message;
  bool is_fault = false;  ///< A wrong answer or a crash, rather than a limit.
};

/// What the untimed solves showed of a solver.
struct TryOut {
  std::optional<WhyUntimed> failure;
  bool remembers = false;
};

class InstancePool {
 public:
  /// The seeds count from 0, at the family's default density.
  InstancePool(const PoolSize& size, const Family& family, std::chrono::nanoseconds timeout);

  int size() const { return size_.instances; }

  /// Untimed solves, once for each solver, which check its answers and warm its memory.
  /// The timeout holds here alone, which keeps readings of the clock out of the timed passes.
  TryOut try_out(const PreparedSolver& solver);

  /// The pass to time, for a solver that try_out() has passed.
  void solve_all(const SolveFunction& solve);

  /// Replaces the instances by some that no solver has met.
  void move_on() { generate(unused_seed_); }

  /// Judges the last pass, and leaves the pool as it was at first.
  std::optional<WhyUntimed> end_passes(const PreparedSolver& solver);

 private:
  void generate(std::int64_t first_seed);
  bool remembers(const PreparedSolver& solver) const;
  std::optional<WhyUntimed> fault_in_last_pass(const PreparedSolver& solver) const;
  std::optional<WhyUntimed> solve_within_limits(const PreparedSolver& solver, std::vector<Answer>& answers);

  PoolSize size_;
  Generator generator_;
  Limits limits_;
  Workspace workspace_;
  std::int64_t first_seed_ = 0;
  std::int64_t unused_seed_ = 0;
  std::vector<Instance> instances_;
  std::vector<std::uint64_t> grid_hashes_;
  /// Where there is no verifier, the surest solver's answers. They end before the first instance that it cannot finish.
  std::vector<Answer> references_;
  std::vector<Answer> last_answers_;
  std::map<std::string, TryOut> tried_;
};

}  // namespace gridbench
