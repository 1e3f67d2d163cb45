// A plan with its solvers: who meets on which instances.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gridbench/settings.hpp"
#include "harness/measure/prepared_solver.hpp"
#include "harness/source/plan.hpp"
#include "harness/store/manifest.hpp"

namespace gridbench {

class Schedule {
 public:
  /// `choice`, unless it is empty, replaces what the suites ask for. Parts that it leaves no solver for are dropped.
  /// So do `variations`, name by name. Throws BadInput.
  Schedule(Plan plan, Shard shard, const std::vector<Solver>& known, const SolverChoice& choice,
           const std::vector<Variation>& variations);

  /// Puts it first on all instances of its problem.
  void add_solver(const PreparedSolver& solver);

  const Plan& plan() const { return plan_; }
  Shard shard() const { return shard_; }
  const Solvers& solvers_of(const Part& part) const {
    return *solvers_by_part_[static_cast<std::size_t>(&part - plan_.parts.data())];
  }
  bool has_index_on(const Part& part) const;
  /// Of all parts, in no order.
  std::vector<const PreparedSolver*> prepared_solvers() const;
  /// Whether a solver has brought its process down on a warm-up grid. That is a finding, though it is in no row.
  bool crashed_in_warm_up() const;

  /// Each problem's solvers, in the order of their first mention.
  const std::vector<SolverRecord>& solvers() const { return solvers_; }
  const std::vector<VariedRecord>& varied_solvers() const { return varied_; }
  /// The solvers' own, perhaps with repetitions.
  const std::vector<std::string>& counters() const { return counters_; }
  /// Of which solvers meet on which instances.
  std::string lineups_hash() const;
  /// In this shard.
  std::int64_t instance_count() const;

 private:
  void require_effect(const Study& asked, const std::vector<Variation>& variations, const std::string& prefix) const;
  void record_solvers(Problem problem, const Solvers& solvers, const std::vector<VariedRecord>& varied);

  Plan plan_;
  Shard shard_;
  std::vector<std::shared_ptr<const Solvers>> solvers_by_part_;
  std::vector<SolverRecord> solvers_;
  std::vector<VariedRecord> varied_;
  std::vector<std::string> counters_;
};

}  // namespace gridbench
