#include "harness/measure/measurer.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <vector>

#include "base/messages.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/first_solves.hpp"
#include "harness/measure/reference.hpp"
#include "harness/measure/shared_indexes.hpp"
#include "harness/measure/timers/function.hpp"
#include "harness/measure/whole_files.hpp"
#include "harness/process/pauses.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

/// A batch that takes longer is split up, so that finished work reaches the disk.
constexpr std::int64_t kLongestBatchNs = 500'000'000;

constexpr int kUsualRepeats = 3;

/// The order rotates from turn to turn, and runs backwards in every other cycle. So each solver has each place
/// equally often, and comes before any other as often as after it.
std::size_t solver_at(std::size_t position, std::size_t turn, std::size_t count) {
  const bool backwards = turn / count % 2 == 1;
  return (turn + (backwards ? count - 1 - position : position)) % count;
}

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

/// Calls `work` for each set of cases whose indexes one timer has.
template <class Work>
void for_each_timers_cases(std::vector<MeasuredCase*> left, const PreparedSolver& solver, const Work& work) {
  while (!left.empty()) {
    const SharedIndexes* shared = left.front()->indexes.get();
    const auto others = std::ranges::stable_partition(
        left, [&](const MeasuredCase* each) { return !solver.has_index || each->indexes.get() == shared; });
    work(std::span(left.begin(), others.begin()));
    left.erase(left.begin(), others.begin());
  }
}

/// A timer can tell only that a grid was changed in the turn. Its queries are solved singly to find by which.
void narrow_down_grid_changes(Turn& turn, Instances instances, SolverTimer& timer) {
  std::map<const Grid*, std::vector<std::size_t>> blamed;
  for (std::size_t place = 0; place < turn.size(); ++place) {
    if (turn[place] && turn[place]->changed_grid) blamed[instances[place]->grid.get()].push_back(place);
  }
  for (const auto& [grid, places] : blamed) {
    if (places.size() == 1) continue;
    const std::optional<Measurement> failure = turn[places.front()];
    for (const std::size_t place : places) turn[place] = std::move(timer.time(instances.subspan(place, 1), {}).front());
    if (std::ranges::none_of(places, [&](std::size_t place) { return turn[place]->changed_grid; }))
      turn[places.front()] = failure;
  }
}

void add_turn(Turn turn, std::span<MeasuredCase* const> cases, const PreparedSolver& solver, std::size_t place) {
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (!turn[index]) continue;
    Measurement& measurement = *turn[index];
    std::vector<Measurement>& earlier = cases[index]->measurements[place];
    // Repeats that share their answer are judged once.
    if (!earlier.empty() && measurement.answer && *measurement.answer == *earlier.back().answer)
      measurement.answer = earlier.back().answer;
    // The first such crash is known at once, whatever the command does with it.
    if (!measurement.fatal_cause.empty() && !solver.history->told_of_crash.exchange(true)) {
      tell_user(fmt::format("the solver {} brought the process down with {} on instance {}", solver.label,
                            measurement.fatal_cause, cases[index]->id));
    }
    earlier.push_back(std::move(measurement));
  }
}

}  // namespace

Measurer::Measurer(MeasureSettings settings) : settings_(std::move(settings)) {
  if (settings_.method.careful || settings_.method.limits.timeout) watch_for_pauses();
}

void Measurer::measure(std::span<MeasuredCase> batch, const Solvers& solvers,
                       const std::function<void(std::span<MeasuredCase>)>& finished) {
  const auto complete = [&](std::span<MeasuredCase> cases, std::int64_t give_up_ns) {
    if (!take_turns(cases, solvers, give_up_ns)) return false;
    // A proof or a witness can take far longer than the solves, so no case waits for the next one's.
    const bool singly = !traits_of(cases.front().instance.problem).witnesses.empty();
    for (MeasuredCase& measured : cases) {
      add_reference(measured, solvers, settings_, workspace_);
      if (singly) finished({&measured, 1});
    }
    if (!singly) finished(cases);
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

/// Before the turns, so that a slow build does not split the batch.
void Measurer::build_indexes(std::span<MeasuredCase> batch, const Solvers& solvers) {
  // A job passes over an index that another is building, and comes back to wait for it.
  for (const bool wait : {false, true}) {
    for (std::size_t place = 0; place < solvers.size(); ++place) {
      const PreparedSolver& solver = solvers[place];
      if (!solver.has_index) continue;
      std::vector<MeasuredCase*> own;
      for (MeasuredCase& measured : batch) {
        if (!is_due(measured.measurements[place], 0)) continue;
        const auto for_grid = [&] { return new_timer(solver, {measured.indexes->queries, settings_.repeats}); };
        if (measured.indexes) measured.indexes->of(solver).build(measured.instance, for_grid, wait);
        if (!measured.indexes && !wait) own.push_back(&measured);
      }
      if (own.empty()) continue;
      const auto another = [&] { return new_timer(solver); };
      add_turn(build_without_pause(own_timer(solver, solvers), another, instances_of(own)), own, solver, place);
    }
  }
}

/// Each repeat, every solver has a turn on the whole batch. False if it gave up.
bool Measurer::take_turns(std::span<MeasuredCase> batch, const Solvers& solvers, std::int64_t give_up_ns) {
  const auto cases_where = [&](const auto& is_wanted) {
    std::vector<MeasuredCase*> cases;
    for (MeasuredCase& measured : batch) {
      if (is_wanted(measured)) cases.push_back(&measured);
    }
    return cases;
  };
  const auto is_one_shot = [&](const PreparedSolver& solver) { return kind_of(solver) == SolverKind::one_shot; };
  const bool shares = settings_.shares_programs && std::ranges::all_of(solvers, is_one_shot);
  for (int repeat = 0; repeat < settings_.repeats; ++repeat, ++turn_) {
    const auto take_turn_at = [&](std::size_t position) {
      if (now_ns() >= give_up_ns) return;
      const std::size_t place = solver_at(position, turn_, solvers.size());
      const auto due = cases_where([&](const MeasuredCase& each) { return is_due(each.measurements[place], repeat); });
      for_each_timers_cases(due, solvers[place], [&](Cases cases) { take_turn(cases, solvers, place, give_up_ns); });
    };
    if (shares) {
      for (const PreparedSolver& solver : solvers) own_timer(solver, solvers);  // The threads then only look them up.
      // Isolation keeps this thread, while it waits, from starting another batch with this Measurer.
      tbb::this_task_arena::isolate(
          [&] { tbb::parallel_for(std::size_t{0}, solvers.size(), take_turn_at, tbb::simple_partitioner()); });
    } else {
      for (std::size_t position = 0; position < solvers.size(); ++position) take_turn_at(position);
    }
    if (now_ns() >= give_up_ns) return false;
  }
  for (std::size_t place = 0; settings_.method.careful && place < solvers.size(); ++place) {
    for_each_timers_cases(cases_where([](const MeasuredCase&) { return true; }), solvers[place],
                          [&](Cases cases) { check_first_solves(cases, solvers, place); });
  }
  return true;
}

void Measurer::take_turn(Cases cases, const Solvers& solvers, std::size_t place, std::int64_t give_up_ns) {
  SolverTimer& timer = timer_for(*cases.front(), solvers[place], solvers);
  const std::vector<const Instance*> instances = instances_of(cases);
  Turn turn;
  const auto time = [&] {
    turn = timer.time(instances, {.give_up_ns = give_up_ns});
    narrow_down_grid_changes(turn, instances, timer);
  };
  do_without_pause(time, [] {});
  add_turn(std::move(turn), cases, solvers[place], place);
}

void Measurer::check_first_solves(Cases cases, const Solvers& solvers, std::size_t place) {
  const PreparedSolver& solver = solvers[place];
  const bool is_in_worker = kind_of(solver) == SolverKind::worker;
  const bool has_shared_index = solver.has_index && cases.front()->indexes;
  const auto usual_timer = [&]() -> SolverTimer& { return timer_for(*cases.front(), solver, solvers); };
  std::unique_ptr<SolverTimer> builder;
  const auto in_new_process = [&] {
    if (!solver.has_index || solver.is_external()) return new_timer(with_own_process(solver));
    if (has_shared_index) return usual_timer().sharing_indexes();
    if (!builder) {
      builder = new_timer(solver);
      builder->build_indexes(instances_of(cases));
    }
    return builder->sharing_indexes();
  };
  // The warm-up's random queries may have hit on near copies, so those get a new process if that takes no new index.
  std::unique_ptr<SolverTimer> unused;
  const auto for_near_copies = [&]() -> SolverTimer& {
    return is_in_worker && has_shared_index ? *(unused = in_new_process()) : usual_timer();
  };
  TimedCases timed{cases, solver, place, for_near_copies, {}};
  if (is_in_worker || kind_of(solver) == SolverKind::persistent || solver.function)
    timed.in_new_process = in_new_process;
  keep_to_first_solves(timed);
}

SolverKind Measurer::kind_of(const PreparedSolver& solver) const {
  if (solver.kind == SolverKind::worker && settings_.trust_built_in && !solver.is_added) return SolverKind::in_process;
  // A source file that does not compile cannot stay for a grid.
  return solver.program.compiles() ? solver.kind : SolverKind::one_shot;
}

std::unique_ptr<SolverTimer> Measurer::new_timer(const PreparedSolver& solver, ComingQueries coming) const {
  if (settings_.make_timer) return settings_.make_timer(solver);
  std::unique_ptr<SolverTimer> timer = timer_of_its_kind(solver, std::move(coming));
  if (solver.takes_whole_files || traits_of(solver.problem).cases_in_file.most == 1) return timer;
  return case_by_case_timer(std::move(timer));
}

std::unique_ptr<SolverTimer> Measurer::timer_of_its_kind(const PreparedSolver& solver, ComingQueries coming) const {
  const TimingMethod& method = settings_.method;
  switch (kind_of(solver)) {
    case SolverKind::in_process:
      return in_process_timer(solver, method, settings_.trust_built_in && !solver.is_added, settings_.watch_bounds);
    case SolverKind::worker: return worker_timer(solver, method);
    case SolverKind::persistent: return persistent_timer(solver, method);
    case SolverKind::gppc: return gppc_timer(solver, method, std::move(coming));
    case SolverKind::function: return function_timer(solver, method);
    case SolverKind::one_shot: break;
  }
  return one_shot_timer(solver, method);
}

std::unique_ptr<SolverTimer>& Measurer::own_timer(const PreparedSolver& solver, const Solvers& solvers) {
  const std::pair key(solver.problem, solver.label);
  if (const auto found = timers_.find(key); found != timers_.end() && found->second) return found->second;
  std::erase_if(timers_, [&](const auto& timer) {
    const auto& [problem, label] = timer.first;
    return problem != solver.problem || std::ranges::count(solvers, label, &PreparedSolver::label) == 0;
  });
  return timers_[key] = new_timer(solver);
}

SolverTimer& Measurer::timer_for(const MeasuredCase& measured, const PreparedSolver& solver, const Solvers& solvers) {
  if (solver.has_index && measured.indexes) return measured.indexes->of(solver);
  return *own_timer(solver, solvers);
}

}  // namespace gridbench
