#include "harness/measure/timers/worker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "harness/measure/single_solve.hpp"
#include "harness/process/pauses.hpp"
#include "problems/definition.hpp"
#include "solvers/vector_target.hpp"

namespace gridbench {
namespace {

class WorkerTimer final : public SolverTimer {
 public:
  WorkerTimer(PreparedSolver solver, TimingMethod method)
      : solver_(std::move(solver)), method_(std::move(method)), source_(*solver_.workers) {}

  Turn build_indexes(Instances instances) override { return measure(Request::build_indexes, instances, {}); }
  Turn time(Instances instances, TurnRules rules) override { return measure(Request::time, instances, rules); }

  /// Its workers are forks of this one's, so they share the index's memory, and their end does not touch it.
  std::unique_ptr<SolverTimer> sharing_indexes() override {
    auto timer = std::make_unique<WorkerTimer>(solver_, method_);
    if (!worker_) return timer;
    timer->source_ = {worker_};
    timer->inherited_grids_ = grids_;
    return timer;
  }

 private:
  Turn measure(Request kind, Instances instances, TurnRules rules);
  bool start_worker();
  std::optional<Turn> ask_worker(Request kind, Instances instances, TurnRules rules, WorkerEnd& end);
  Measurement failure_of(const WorkerEnd& end) const;
  void give_up_warm_up(const WorkerEnd& end) const;

  PreparedSolver solver_;
  TimingMethod method_;
  WorkerSource source_;
  /// Where the source is a worker with indexes: the grids that it holds, and so each of its forks starts with.
  std::optional<GridSender> inherited_grids_;
  std::shared_ptr<Worker> worker_;
  GridSender grids_;
};

/// False if the process that holds the indexes is gone.
bool WorkerTimer::start_worker() {
  worker_ = Worker::start(source_);
  grids_ = inherited_grids_.value_or(GridSender());
  if (inherited_grids_) return worker_ != nullptr;
  if (worker_ && set_up_worker(*worker_, solver_.problem, solver_.spelling, method_)) return true;
  if (interrupted()) throw Interrupted();
  throw CannotFinish(fmt::format("the process for the solver {} was lost before its first solve", solver_.label));
}

std::optional<Turn> WorkerTimer::ask_worker(Request kind, Instances instances, TurnRules rules, WorkerEnd& end) {
  if (interrupted()) throw Interrupted();
  if (!worker_ && !start_worker()) {
    end.cause = "a fault in the process that holds its index";
    return std::nullopt;
  }
  // The worker gets this thread's CPUs, which is how --pin reaches it.
  cpu_set_t cpus{};
  sched_getaffinity(0, sizeof cpus, &cpus);
  Message request;
  grids_.put_instances(instances, request.put(kind).put_bytes(&cpus, sizeof cpus));
  if (kind == Request::time)
    request.put(rules.give_up_ns).put(rules.warms_up && !solver_.history->died_in_warm_up).put(rules.solves_again);
  worker_->call_to_this_cpu();
  std::shared_ptr<Worker> worker = std::move(worker_);
  std::optional<Message> reply = worker->supervise(request, method_.limits, end);
  if (!reply) return std::nullopt;
  if (reply->take<bool>()) note_pause();
  Turn turn = take_turn(*reply, instances.size());
  const auto changed_grid = [](const std::optional<Measurement>& each) { return each && each->changed_grid; };
  if (std::ranges::none_of(turn, changed_grid)) worker_ = std::move(worker);
  return turn;
}

Measurement WorkerTimer::failure_of(const WorkerEnd& end) const {
  Measurement failure = Measurement::ended(end.status, memory_reason(method_.limits));
  if (end.status == Status::timeout) failure.reason = timeout_reason(method_.limits);
  if (end.status == Status::crash) {
    failure.fatal_cause = end.cause;
    failure.reason = fmt::format("it brought the process down with {}{}", end.cause,
                                 end.made_a_call ? "" : ", after an earlier solve had returned");
  }
  if (end.made_a_call && end.call == Call::build) {
    failure.reason = failed_build_reason(end.status, failure.reason, method_.limits);
  } else if (end.status == Status::timeout) {
    failure.wall_ns = end.elapsed_ns;
  }
  return failure;
}

void WorkerTimer::give_up_warm_up(const WorkerEnd& end) const {
  if (solver_.history->died_in_warm_up.exchange(true) || end.status != Status::crash) return;
  solver_.history->crashed_in_warm_up = true;
  tell_user(
      fmt::format("the solver {} brought the process down with {} on a warm-up grid, and goes on without "
                  "warm-up; `stress` can find such a grid",
                  solver_.label, end.cause));
}

Turn WorkerTimer::measure(Request kind, Instances instances, TurnRules rules) {
  Turn turn;
  std::vector<const Instance*> left(instances.begin(), instances.end());
  const auto settle = [&](std::size_t culprit, const Measurement& measurement, bool whole_grid) {
    const Instance* own = left[culprit];
    const auto is_hit = [&](const Instance* each) { return each == own || (whole_grid && each->grid == own->grid); };
    turn.resize(instances.size());
    for (std::size_t place = 0; place < instances.size(); ++place) {
      if (!turn[place] && is_hit(instances[place])) turn[place] = measurement;
    }
    std::erase_if(left, is_hit);
  };

  while (!left.empty()) {
    const bool is_fresh = !worker_;
    WorkerEnd end;
    if (std::optional<Turn> rest = ask_worker(kind, left, rules, end)) {
      if (turn.empty()) return std::move(*rest);
      auto next = rest->begin();
      for (std::optional<Measurement>& measurement : turn) {
        if (!measurement) measurement = std::move(*next++);
      }
      break;
    }
    const std::size_t culprit = end.made_a_call ? std::min(end.place, left.size() - 1) : 0;
    const Call call = end.made_a_call ? end.call : Call::solve;
    // Resident memory may be what earlier solves left behind, so only a worker that did nothing else can prove it.
    const bool needs_proof = end.status == Status::memory && call != Call::build && !(is_fresh && left.size() == 1);
    if (call == Call::warm_up) {
      if (!needs_proof || is_fresh) give_up_warm_up(end);
    } else if (needs_proof) {
      settle(
          culprit,
          *measure(kind, {&left[culprit], 1}, {.warms_up = rules.warms_up, .solves_again = rules.solves_again}).front(),
          false);
    } else {
      settle(culprit, failure_of(end), call == Call::build);
    }
  }
  return turn;
}

}  // namespace

std::optional<PreparedSolver> set_up_worker(Worker& worker, Problem problem, std::string_view spelling,
                                            const TimingMethod& method) {
  Message request;
  request.put(Request::set_up).put(name_of(problem)).put(spelling).put(current_vector_target());
  put_method(method, request);
  std::optional<Message> reply = worker.ask(request);
  if (!reply) return std::nullopt;
  PreparedSolver solver = take_facts(*reply);
  solver.problem = problem;
  return solver;
}

std::unique_ptr<SolverTimer> worker_timer(const PreparedSolver& solver, const TimingMethod& method) {
  return std::make_unique<WorkerTimer>(solver, method);
}

}  // namespace gridbench
