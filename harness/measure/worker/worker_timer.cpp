#include "harness/measure/worker/worker_timer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "harness/measure/index.hpp"
#include "harness/measure/pauses.hpp"
#include "harness/measure/single_solve.hpp"
#include "problems/definition.hpp"
#include "solvers/vector_target.hpp"

namespace gridbench {
namespace {

/// The solvers whose process did not outlive a warm-up grid. No job gives them another.
class WarmUpVictims {
 public:
  bool has(const PreparedSolver& solver) {
    const std::scoped_lock lock(mutex_);
    return solvers_.contains({solver.problem, solver.label});
  }

  void add(const PreparedSolver& solver, const WorkerEnd& end) {
    const std::scoped_lock lock(mutex_);
    if (!solvers_.emplace(solver.problem, solver.label).second || end.status != Status::crash) return;
    any_crashed_ = true;
    tell_user(
        fmt::format("the solver {} brought the process down with {} on a warm-up grid, and goes on without "
                    "warm-up; `stress` can find such a grid",
                    solver.label, end.cause));
  }

  bool any_crashed() const { return any_crashed_; }

 private:
  std::mutex mutex_;
  std::set<std::pair<Problem, std::string>> solvers_;
  std::atomic<bool> any_crashed_{false};
};

WarmUpVictims& warm_up_victims() {
  static WarmUpVictims victims;
  return victims;
}

}  // namespace

bool any_crash_in_warm_up() { return warm_up_victims().any_crashed(); }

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

WorkerTimer::WorkerTimer(PreparedSolver solver, TimingMethod method)
    : solver_(std::move(solver)), method_(std::move(method)), source_(*solver_.workers) {}

std::unique_ptr<SolverTimer> WorkerTimer::twin() {
  auto timer = std::make_unique<WorkerTimer>(solver_, method_);
  timer->source_ = {worker_};
  timer->inherited_grids_ = grids_;
  return timer;
}

/// False if the process that holds a twin's index is gone.
bool WorkerTimer::start_worker() {
  worker_ = Worker::start(source_);
  grids_ = inherited_grids_.value_or(GridSender());
  if (inherited_grids_) return worker_ != nullptr;
  if (worker_ && set_up_worker(*worker_, solver_.problem, solver_.spelling, method_)) return true;
  if (interrupted()) throw Interrupted();
  throw CannotFinish(fmt::format("the process for the solver {} was lost before its first solve", solver_.label));
}

std::optional<Turn> WorkerTimer::ask_worker(Request kind, Instances instances, std::int64_t give_up_ns,
                                            WorkerEnd& end) {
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
  if (kind == Request::time) request.put(give_up_ns).put(!warm_up_victims().has(solver_));
  worker_->call_to_this_cpu();
  std::shared_ptr<Worker> worker = std::move(worker_);
  std::optional<Message> reply = worker->supervise(request, method_.limits, end);
  if (!reply) return std::nullopt;
  worker_ = std::move(worker);
  if (reply->take<bool>()) note_pause();
  return take_turn(*reply, instances.size());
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

Turn WorkerTimer::measure(Request kind, Instances instances, std::int64_t give_up_ns) {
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
    if (std::optional<Turn> rest = ask_worker(kind, left, give_up_ns, end)) {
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
      if (!needs_proof || is_fresh) warm_up_victims().add(solver_, end);
    } else if (needs_proof) {
      settle(culprit, *measure(kind, {&left[culprit], 1}, kNever).front(), false);
    } else {
      settle(culprit, failure_of(end), call == Call::build);
    }
  }
  return turn;
}

}  // namespace gridbench
