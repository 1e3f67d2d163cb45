#include "harness/measure/measurer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "harness/measure/clock.hpp"
#include "harness/measure/disturbance.hpp"
#include "harness/measure/external_timer.hpp"
#include "harness/measure/single_solve.hpp"
#include "solvers/built_in_solvers.hpp"

namespace gridbench {
namespace {

constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();

/// A batch that takes longer is split up, so that finished work reaches the disk.
constexpr std::int64_t kLongestBatchNs = 500'000'000;

/// The order rotates from turn to turn, and runs backwards in every other cycle. So each contestant has each place
/// equally often, and comes before any other as often as after it.
std::size_t contestant_at(std::size_t position, std::size_t turn, std::size_t count) {
  const bool backwards = turn / count % 2 == 1;
  return (turn + (backwards ? count - 1 - position : position)) % count;
}

bool is_due(const std::vector<Attempt>& attempts, int repeat) {
  return std::cmp_equal(attempts.size(), repeat) && (attempts.empty() || attempts.back().status == Status::ok);
}

/// Tells the attempts that a turn has just added how the machine was doing. `waited_ns` is the whole turn's.
void add_disturbance(std::span<Trial* const> trials, std::size_t place, int repeat,
                     std::optional<std::int64_t> waited_ns) {
  const std::int64_t yardstick = yardstick_ns();
  const auto time_off_cpu = [](const Attempt& attempt) {
    // A shorter solve cannot hold another thread's time slice. Its CPU time is a share of its neighbours' too.
    constexpr std::int64_t kShortestWaitNs = 1'000'000;
    if (*attempt.wall_ns < kShortestWaitNs) return 0.0;
    return static_cast<double>(std::max<std::int64_t>(*attempt.wall_ns - attempt.cpu_ns.value_or(*attempt.wall_ns), 0));
  };
  std::vector<Attempt*> added;
  double all_off_cpu = 0;
  for (Trial* trial : trials) {
    std::vector<Attempt>& attempts = trial->attempts[place];
    if (std::ssize(attempts) > repeat && attempts.back().wall_ns)
      all_off_cpu += time_off_cpu(*added.emplace_back(&attempts.back()));
  }
  // Time off the CPU beyond what the thread waited for one was the solver's own choice, such as a sleep.
  const double forced_share = std::min(static_cast<double>(waited_ns.value_or(0)) / std::max(all_off_cpu, 1.0), 1.0);
  for (Attempt* attempt : added) {
    attempt->yardstick_ns = yardstick;
    if (waited_ns) attempt->waited_ns = std::llround(forced_share * time_off_cpu(*attempt));
  }
}

bool needs_auto(const Trial& trial, const Lineup& lineup, Consult when) {
  if (trial.instance.problem != Problem::escape || when == Consult::never) return false;
  bool has_answer = false;
  bool has_finding = false;
  for (std::size_t place = 0; place < lineup.size(); ++place) {
    const bool answered = trial.attempts[place].front().answer != nullptr;
    if (answered && lineup[place].spelling == "auto") return false;
    has_answer = has_answer || answered;
    has_finding = has_finding || is_finding(trial.attempts[place].back().status);
  }
  if (when == Consult::beside_programs)
    return (has_answer || has_finding) && std::ranges::any_of(lineup, &Contestant::is_external);
  return has_answer || when == Consult::always;
}

}  // namespace

Measurer::Measurer(MeasureSettings settings)
    : settings_(std::move(settings)), timer_(settings_.method), arena_(settings_.method.limits.threads) {}

void Measurer::measure(std::span<Trial> batch, const Lineup& lineup,
                       const std::function<void(std::span<Trial>)>& finished) {
  const auto complete = [&](std::span<Trial> trials, std::int64_t give_up_ns) {
    if (!arena_.execute([&] { return take_turns(trials, lineup, give_up_ns); })) return false;
    for (Trial& trial : trials) consult_auto(trial, lineup);
    finished(trials);
    return true;
  };
  if (batch.size() > 1 && complete(batch, now_ns() + kLongestBatchNs)) return;
  for (Trial& trial : batch) complete({&trial, 1}, kNever);
}

/// False if it gave up.
bool Measurer::take_turns(std::span<Trial> batch, const Lineup& lineup, std::int64_t give_up_ns) {
  std::vector<Trial*> due;
  for (int repeat = 0; repeat < settings_.repeats; ++repeat, ++turn_) {
    for (std::size_t position = 0; position < lineup.size(); ++position) {
      const std::size_t place = contestant_at(position, turn_, lineup.size());
      const Contestant& contestant = lineup[place];
      due.clear();
      for (Trial& trial : batch) {
        if (is_due(trial.attempts[place], repeat)) due.push_back(&trial);
      }
      const bool watch_machine = settings_.method.careful && !due.empty();
      const std::int64_t waited_before_ns = watch_machine ? waited_for_cpu_ns() : 0;
      if (contestant.is_external()) {
        for (Trial* trial : due) {
          if (now_ns() >= give_up_ns) return false;
          trial->attempts[place].push_back(time_external(contestant, trial->instance, settings_.method.limits));
        }
      } else {
        timer_.time_repeat(due, contestant, place, give_up_ns, !settings_.without_decoys.contains(contestant.label));
      }
      if (watch_machine) {
        const std::int64_t waited_ns = waited_for_cpu_ns() - waited_before_ns;
        add_disturbance(due, place, repeat, contestant.is_external() ? std::nullopt : std::optional(waited_ns));
      }
      if (now_ns() >= give_up_ns) return false;
    }
  }
  return true;
}

void Measurer::consult_auto(Trial& trial, const Lineup& lineup) {
  if (!needs_auto(trial, lineup, settings_.consult)) return;
  static const Contestant reference = built_in_contestant(built_in_solvers(), Problem::escape, "auto");

  // Limits that are meant to test the contestants are not to weaken the judge.
  Limits limits = settings_.method.limits;
  limits.memory_bytes = std::max(limits.memory_bytes, Limits{}.memory_bytes);
  if (limits.timeout) limits.timeout = std::max<std::chrono::nanoseconds>(*limits.timeout, std::chrono::seconds(1));
  SingleSolve solve = solve_once(reference, trial.instance, limits, timer_.workspace());
  if (solve.status == Status::ok) trial.reference = std::make_shared<const Answer>(std::move(solve.answer));
}

}  // namespace gridbench
