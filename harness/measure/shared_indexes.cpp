#include "harness/measure/shared_indexes.hpp"

#include <array>

#include "harness/process/pauses.hpp"

namespace gridbench {

Turn build_without_pause(std::unique_ptr<SolverTimer>& timer, const SharedIndex::NewTimer& new_timer,
                         Instances instances) {
  Turn failures;
  do_without_pause(
      [&] {
        if (!timer) timer = new_timer();
        failures = timer->build_indexes(instances);
      },
      [&] { timer.reset(); });
  return failures;
}

void SharedIndex::build(const Instance& instance, const NewTimer& new_timer, bool wait) {
  std::unique_lock lock(build_mutex_, std::try_to_lock);
  if (!lock && !wait) return;
  if (!lock) lock.lock();
  if (builder_ || failure_) return;
  std::unique_ptr<SolverTimer> timer;
  failure_ = std::move(build_without_pause(timer, new_timer, std::array{&instance}).front());
  if (!failure_) builder_ = std::move(timer);
}

Turn SharedIndex::time(Instances instances, TurnRules rules) {
  Turn turn(instances.size(), failure_);
  if (failure_) return turn;
  std::unique_lock lock(idle_mutex_);
  if (idle_timers_.empty()) idle_timers_.push_back(sharing_indexes());
  std::unique_ptr<SolverTimer> timer = std::move(idle_timers_.back());
  idle_timers_.pop_back();
  lock.unlock();
  turn = timer->time(instances, rules);
  lock.lock();
  idle_timers_.push_back(std::move(timer));
  return turn;
}

SharedIndex& SharedIndexes::of(const PreparedSolver& solver) {
  const std::scoped_lock lock(mutex_);
  return by_solver_[{solver.problem, solver.label}];
}

}  // namespace gridbench
