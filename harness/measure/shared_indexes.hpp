// The indexes of a grid that has many queries. Whichever job needs one first builds it, all jobs read it, and it is
// freed with the last case that points here.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "harness/measure/prepared_solver.hpp"
#include "harness/measure/timer.hpp"

namespace gridbench {

/// One solver's: a timer for any thread, which lends each caller one that reads the index.
class SharedIndex final : public SolverTimer {
 public:
  using NewTimer = std::function<std::unique_ptr<SolverTimer>()>;

  /// Builds it unless that is done. If another job is at it, waits for that job or, without `wait`, returns at once.
  void build(const Instance& instance, const NewTimer& new_timer, bool wait);

  /// After build() has waited. If the build failed, so does every instance.
  Turn time(Instances instances, TurnRules rules) override;
  /// After a build that succeeded.
  std::unique_ptr<SolverTimer> sharing_indexes() override { return builder_->sharing_indexes(); }

 private:
  std::mutex build_mutex_;
  std::unique_ptr<SolverTimer> builder_;
  std::optional<Measurement> failure_;
  std::mutex idle_mutex_;
  std::vector<std::unique_ptr<SolverTimer>> idle_timers_;
};

/// For any thread.
class SharedIndexes {
 public:
  explicit SharedIndexes(std::vector<std::pair<Cell, Cell>> ends = {}) : queries(std::move(ends)) {}

  SharedIndex& of(const PreparedSolver& solver);

  /// The ends of all the grid's queries, where a GPPC entry is to answer them. No index is built from them.
  const std::vector<std::pair<Cell, Cell>> queries;

 private:
  std::mutex mutex_;
  std::map<std::pair<Problem, std::string>, SharedIndex> by_solver_;
};

/// SolverTimer::build_indexes(), done again with a new timer if the process was paused meanwhile.
Turn build_without_pause(std::unique_ptr<SolverTimer>& timer, const SharedIndex::NewTimer& new_timer,
                         Instances instances);

}  // namespace gridbench
