#include "harness/measure/measurer.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <vector>

#include "base/messages.hpp"
#include "harness/measure/built_in_timer.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/disturbance.hpp"
#include "harness/measure/external_timer.hpp"
#include "harness/measure/pauses.hpp"
#include "harness/measure/programs/program_timer.hpp"
#include "harness/measure/proving.hpp"
#include "harness/measure/shared_indexes.hpp"
#include "harness/measure/single_solve.hpp"
#include "harness/measure/worker/worker_timer.hpp"
#include "problems/definition.hpp"
#include "solvers/built_in_solvers.hpp"

namespace gridbench {
namespace {

/// A batch that takes longer is split up, so that finished work reaches the disk.
constexpr std::int64_t kLongestBatchNs = 500'000'000;

constexpr int kUsualRepeats = 3;

/// Solving with a proof takes up to about twice as long, and what `auto` solves just in time should still get one.
constexpr int kTimeoutsPerProof = 3;

/// The order rotates from turn to turn, and runs backwards in every other cycle. So each solver has each place
/// equally often, and comes before any other as often as after it.
std::size_t solver_at(std::size_t position, std::size_t turn, std::size_t count) {
  const bool backwards = turn / count % 2 == 1;
  return (turn + (backwards ? count - 1 - position : position)) % count;
}

bool starts_for_each_case(const PreparedSolver& solver) { return solver.is_external() && !solver.has_index; }

bool is_due(const std::vector<Measurement>& measurements, int repeat) {
  return std::cmp_equal(measurements.size(), repeat) &&
         (measurements.empty() || measurements.back().status == Status::ok);
}

std::vector<const Instance*> instances_of(std::span<MeasuredCase* const> cases) {
  std::vector<const Instance*> instances;
  instances.reserve(cases.size());
  for (const MeasuredCase* measured : cases) instances.push_back(&measured->instance);
  return instances;
}

/// Once for each solver, so that the first such crash is known at once whatever the command does with it.
void tell_of_fatal_crash(const PreparedSolver& solver, const std::string& cause, const std::string& instance_id) {
  static std::mutex mutex;
  static std::set<std::string> told;
  const std::scoped_lock lock(mutex);
  if (!told.insert(solver.label).second) return;
  tell_user(
      fmt::format("the solver {} brought the process down with {} on instance {}", solver.label, cause, instance_id));
}

void add_turn(Turn turn, std::span<MeasuredCase* const> cases, const Solvers& solvers, std::size_t place) {
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (!turn[index]) continue;
    Measurement& measurement = *turn[index];
    std::vector<Measurement>& earlier = cases[index]->measurements[place];
    // Repeats that share their answer are judged once.
    if (!earlier.empty() && measurement.answer && *measurement.answer == *earlier.back().answer)
      measurement.answer = earlier.back().answer;
    if (!measurement.fatal_cause.empty())
      tell_of_fatal_crash(solvers[place], measurement.fatal_cause, cases[index]->id);
    earlier.push_back(std::move(measurement));
  }
}

Turn time_program(const PreparedSolver& solver, Instances instances, const TimingMethod& method,
                  std::int64_t give_up_ns) {
  Turn turn(instances.size());
  for (std::size_t index = 0; index < instances.size() && now_ns() < give_up_ns; ++index) {
    turn[index] = time_external(solver, *instances[index], method.limits);
    if (method.careful && turn[index]->wall_ns) turn[index]->yardstick_ns = yardstick_ns();
  }
  return turn;
}

bool needs_auto(const MeasuredCase& measured, const Solvers& solvers, Consult when) {
  if (traits_of(measured.instance.problem).witnesses.empty() || when == Consult::never) return false;
  bool has_answer = false;
  bool has_finding = false;
  for (std::size_t place = 0; place < solvers.size(); ++place) {
    const bool answered = measured.measurements[place].front().answer != nullptr;
    if (answered && solvers[place].spelling == "auto") return false;
    has_answer = has_answer || answered;
    has_finding = has_finding || is_finding(measured.measurements[place].back().status);
  }
  if (when == Consult::beside_programs)
    return (has_answer || has_finding) && std::ranges::any_of(solvers, &PreparedSolver::is_external);
  return has_answer || when == Consult::always;
}

}  // namespace

Measurer::Measurer(MeasureSettings settings) : settings_(std::move(settings)) {
  if (settings_.method.careful || settings_.method.limits.timeout) watch_for_pauses();
}

void Measurer::measure(std::span<MeasuredCase> batch, const Solvers& solvers,
                       const std::function<void(std::span<MeasuredCase>)>& finished) {
  const auto complete = [&](std::span<MeasuredCase> cases, std::int64_t give_up_ns) {
    if (!take_turns(cases, solvers, give_up_ns)) return false;
    if (settings_.prove && traits_of(cases.front().instance.problem).has_proofs) {
      // A proof can take far longer than the solves, so no case waits for the next one's.
      for (MeasuredCase& measured : cases) {
        prove(measured);
        if (!measured.proof || !measured.proof->answer) consult_auto(measured, solvers);
        finished({&measured, 1});
      }
      return true;
    }
    for (MeasuredCase& measured : cases) consult_auto(measured, solvers);
    finished(cases);
    return true;
  };
  for (MeasuredCase& measured : batch) {
    for (std::vector<Measurement>& repeats : measured.measurements)
      repeats.reserve(std::min(settings_.repeats, kUsualRepeats));
  }
  build_indexes(batch, solvers);
  if (batch.size() > 1 && complete(batch, now_ns() + kLongestBatchNs)) return;
  for (MeasuredCase& measured : batch) complete({&measured, 1}, kNever);
}

/// False if it gave up.
bool Measurer::take_turns(std::span<MeasuredCase> batch, const Solvers& solvers, std::int64_t give_up_ns) {
  const bool shares = settings_.shares_programs && std::ranges::all_of(solvers, starts_for_each_case);
  for (int repeat = 0; repeat < settings_.repeats; ++repeat, ++turn_) {
    const auto take_turn_at = [&](std::size_t position) {
      if (now_ns() >= give_up_ns) return;
      const std::size_t place = solver_at(position, turn_, solvers.size());
      std::vector<MeasuredCase*> due;
      for (MeasuredCase& measured : batch) {
        if (is_due(measured.measurements[place], repeat)) due.push_back(&measured);
      }
      take_turn(due, solvers, place, give_up_ns);
    };
    if (shares) {
      // Isolation keeps this thread, while it waits, from starting another batch with this Measurer.
      tbb::this_task_arena::isolate(
          [&] { tbb::parallel_for(std::size_t{0}, solvers.size(), take_turn_at, tbb::simple_partitioner()); });
    } else {
      for (std::size_t position = 0; position < solvers.size(); ++position) take_turn_at(position);
    }
    if (now_ns() >= give_up_ns) return false;
  }
  return true;
}

void Measurer::take_turn(std::span<MeasuredCase* const> cases, const Solvers& solvers, std::size_t place,
                         std::int64_t give_up_ns) {
  const PreparedSolver& solver = solvers[place];
  const auto shared_by = [&](const MeasuredCase* measured) {
    return solver.has_index ? measured->indexes.get() : nullptr;
  };
  // Cases go together if one timer has their indexes.
  for (std::vector<MeasuredCase*> left(cases.begin(), cases.end()); !left.empty();) {
    SharedIndexes* shared = shared_by(left.front());
    const auto others =
        std::ranges::stable_partition(left, [&](auto* measured) { return shared_by(measured) == shared; });
    const std::span together(left.begin(), others.begin());
    const std::vector<const Instance*> instances = instances_of(together);
    Turn turn;
    const auto time = [&] {
      if (starts_for_each_case(solver)) {
        turn = time_program(solver, instances, settings_.method, give_up_ns);
      } else if (shared != nullptr) {
        turn = shared->of(solver).time(instances, give_up_ns);
      } else {
        turn = timer_of(solver, solvers)->time(instances, give_up_ns);
      }
    };
    do_without_pause(time, [] {});
    add_turn(std::move(turn), together, solvers, place);
    left.erase(left.begin(), others.begin());
  }
}

/// Before the turns, so that a slow build does not split the batch.
void Measurer::build_indexes(std::span<MeasuredCase> batch, const Solvers& solvers) {
  // A job passes over an index that another is building, and comes back to wait for it.
  for (const bool wait : {false, true}) {
    for (std::size_t place = 0; place < solvers.size(); ++place) {
      const PreparedSolver& solver = solvers[place];
      if (!solver.has_index) continue;
      const SharedIndex::NewTimer another = [&] { return new_timer(solver); };
      std::vector<MeasuredCase*> own;
      for (MeasuredCase& measured : batch) {
        if (!is_due(measured.measurements[place], 0)) continue;
        const auto for_grid = [&] { return new_timer(solver, measured.indexes->queries); };
        if (measured.indexes) measured.indexes->of(solver).build(measured.instance, for_grid, wait);
        if (!measured.indexes && !wait) own.push_back(&measured);
      }
      if (own.empty()) continue;
      add_turn(build_without_pause(timer_of(solver, solvers), another, instances_of(own)), own, solvers, place);
    }
  }
}

std::unique_ptr<SolverTimer>& Measurer::timer_of(const PreparedSolver& solver, const Solvers& solvers) {
  const std::pair key(solver.problem, solver.label);
  if (const auto found = timers_.find(key); found != timers_.end() && found->second) return found->second;
  std::erase_if(timers_, [&](const auto& timer) {
    const auto& [problem, label] = timer.first;
    return problem != solver.problem || std::ranges::count(solvers, label, &PreparedSolver::label) == 0;
  });
  return timers_[key] = new_timer(solver);
}

std::unique_ptr<SolverTimer> Measurer::new_timer(const PreparedSolver& solver,
                                                 const std::vector<std::pair<Cell, Cell>>& queries) const {
  if (solver.is_external()) return program_timer(solver, settings_.method, {queries, settings_.repeats});
  if (solver.workers && (solver.is_added || !settings_.trust_built_in))
    return std::make_unique<WorkerTimer>(solver, settings_.method);
  auto timer = std::make_unique<BuiltInTimer>(solver, settings_.method);
  timer->workspace().watch_bounds(settings_.watch_bounds);
  return timer;
}

void Measurer::consult_auto(MeasuredCase& measured, const Solvers& solvers) {
  if (!needs_auto(measured, solvers, settings_.consult)) return;
  const PreparedSolver reference = prepare_solver(built_in_solvers(), measured.instance.problem, "auto");
  const Limits limits = judges_limits();
  // Isolation keeps a solver that waits for its own tasks from starting another batch in this workspace.
  SingleSolve solve =
      tbb::this_task_arena::isolate([&] { return solve_once(reference, measured.instance, limits, workspace_); });
  if (solve.status == Status::ok) measured.reference = std::make_shared<const Answer>(std::move(solve.answer));
}

void Measurer::prove(MeasuredCase& measured) {
  const Instance& instance = measured.instance;
  const auto is_to_be_judged = [](const std::vector<Measurement>& repeats) {
    return repeats.front().answer != nullptr || is_finding(repeats.back().status);
  };
  if (std::ranges::none_of(measured.measurements, is_to_be_judged)) return;
  if (rules_of(instance.problem).verified_answer(instance)) return;
  Limits limits = judges_limits();
  if (limits.timeout) *limits.timeout *= kTimeoutsPerProof;
  const ProvingSolver solver(prepare_solver(built_in_solvers(), instance.problem, "auto"));
  measured.proof = solver.prove(instance, limits, workspace_);
}

/// Limits that are meant to test the solvers are not to weaken the judge.
Limits Measurer::judges_limits() const {
  Limits limits = settings_.method.limits;
  limits.memory_bytes = std::max(limits.memory_bytes, Limits{}.memory_bytes);
  if (limits.timeout) limits.timeout = std::max<std::chrono::nanoseconds>(*limits.timeout, std::chrono::seconds(1));
  return limits;
}

}  // namespace gridbench
