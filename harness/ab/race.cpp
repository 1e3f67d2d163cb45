#include "harness/ab/race.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <list>
#include <map>
#include <numeric>
#include <thread>

#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "gridbench/family.hpp"
#include "harness/ab/stopping.hpp"
#include "harness/judge/stored_forms.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/timers/function.hpp"
#include "harness/source/task_stream.hpp"
#include "problems/definition.hpp"

namespace gridbench::ab {
namespace {

using analysis::Both;
using analysis::kNew;
using analysis::kOld;

/// Short, so that the machine is the same for both turns of a pair, yet no shorter than the warm-up that starts each.
constexpr double kTurnNs = 400'000;
constexpr std::size_t kMostInTurn = 256;
/// Many launches see past the layout of any one, but each costs some milliseconds to start.
constexpr double kLaunchesWanted = 18;
constexpr std::int64_t kShortestLaunchNs = 40'000'000;
constexpr std::int64_t kLaunchOverStart = 2;
/// A few launches can agree only because none has met the instances that changed. So within the usual time, this many,
/// or all, are timed before any verdict.
constexpr std::size_t kFewestToTime = 64;
/// Nor does a verdict on times then end a race before the answers to this many instances, or to all, are judged.
constexpr std::size_t kFewestToJudge = 500;
constexpr std::int64_t kMostInSample = 4096;
constexpr std::int64_t kMostKeptCells = std::int64_t{1} << 31;

/// Both solvers, started in a random order. While it lives, they and this thread stay on the CPU that the scheduler
/// finds best just now.
class RealLaunch {
 public:
  RealLaunch(const SolverPair& pair, const Limits& limits)
      : new_is_first_(Random(static_cast<std::uint64_t>(now_ns())).chance(0.5)),
        solvers_{with_own_process(pair[new_is_first_ ? kNew : kOld]),
                 with_own_process(pair[new_is_first_ ? kOld : kNew])},
        measurer_({.method = {.limits = limits, .alone = true}, .ask_reference = AskReference::never}) {
    sched_getaffinity(0, sizeof allowed_, &allowed_);
    std::this_thread::sleep_for(std::chrono::microseconds(100));  // It wakes up on an idle CPU, if there is one.
    cpu_set_t only{};
    CPU_SET(std::max(sched_getcpu(), 0), &only);
    sched_setaffinity(0, sizeof only, &only);
  }
  RealLaunch(const RealLaunch&) = delete;
  RealLaunch& operator=(const RealLaunch&) = delete;
  ~RealLaunch() { sched_setaffinity(0, sizeof allowed_, &allowed_); }

  void take_turns(std::span<MeasuredCase> cases) {
    measurer_.measure(cases, solvers_, [](std::span<MeasuredCase>) {});
    if (!new_is_first_) return;
    for (MeasuredCase& measured : cases) std::swap(measured.measurements[kOld], measured.measurements[kNew]);
  }

 private:
  bool new_is_first_;
  Solvers solvers_;
  Measurer measurer_;
  cpu_set_t allowed_{};
};

/// The instances of one problem that its races draw on: all of the inputs', or some thousands spread evenly over them.
class InstanceSample {
 public:
  InstanceSample(const Plan& plan, Problem problem) : plan_(plan) {
    for (const Part& part : plan.parts) total_ += part.problem == problem ? part.count : 0;
    const std::int64_t stride = (total_ + kMostInSample - 1) / kMostInSample;
    for (const Part& part : plan.parts) {
      if (part.problem != problem) continue;
      const Shard every{
          0, static_cast<int>(std::min<std::int64_t>({stride, part.count, std::numeric_limits<int>::max()}))};
      TaskStream tasks(plan, every, part);
      for (std::int64_t left = every.share_of(part); left > 0; --left) tasks_.push_back(tasks.next().value());
    }
    kept_.resize(tasks_.size());
  }

  /// How many the inputs have.
  std::int64_t total() const { return total_; }

  /// Every place in the sample, shuffled. With `by_grid`, the queries on one grid stay together.
  std::vector<std::size_t> shuffled(bool by_grid) const {
    Random random(1);
    std::map<const Grid*, std::uint64_t> grid_lots;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> lots;
    for (const Task& task : tasks_) {
      const std::uint64_t lot = random.bits();
      const bool joins_grid = by_grid && task.from_file;
      lots.emplace_back(
          joins_grid ? grid_lots.try_emplace(task.from_file->instance.grid.get(), lot).first->second : lot, lot);
    }
    std::vector<std::size_t> places(tasks_.size());
    std::iota(places.begin(), places.end(), std::size_t{0});
    std::ranges::sort(places, {}, [&](std::size_t place) { return lots[place]; });
    return places;
  }

  /// With room for two solvers' measurements.
  MeasuredCase case_at(std::size_t place) {
    const Task& task = tasks_[place];
    const Instance instance = kept_[place] ? *kept_[place] : task.instance();
    if (!kept_[place] && kept_cells_ < kMostKeptCells) {
      kept_[place] = instance;
      kept_cells_ += task.from_file ? 0 : instance.grid->cell_count();
    }
    return {instance, 2, plan_.inputs[task.part->input].instance_id(task.number)};
  }

 private:
  const Plan& plan_;
  std::int64_t total_ = 0;
  std::vector<Task> tasks_;
  /// Generated instances are kept while there is room.
  std::vector<std::optional<Instance>> kept_;
  std::int64_t kept_cells_ = 0;
};

/// Without the wait for a CPU, which is no fault of the solver's.
double own_time_ns(const MeasuredCase& measured, std::size_t side) {
  const Measurement& measurement = measured.measurements[side].front();
  return static_cast<double>(
      std::max<std::int64_t>(measurement.wall_ns.value_or(0) - measurement.waited_ns.value_or(0), 1));
}

analysis::SolveSummary summary_of(const Instance& instance, const Verdict& verdict, const PreparedSolver& solver) {
  return {verdict.status, static_cast<float>(rules_of(solver.problem).cost(instance, *verdict.answer).value_or(0)),
          static_cast<float>(verdict.suboptimality.value_or(solver.exact ? 1 : 0))};
}

/// One solver's launches.
class Race {
 public:
  /// `risk` is its share of kRiskOfAb.
  Race(const SolverPair& pair, InstanceSample& sample, const RaceSettings& settings, const RaceMachine& machine,
       double risk)
      : pair_(pair),
        sample_(sample),
        settings_(settings),
        machine_(machine),
        launches_(settings.gate, risk),
        witness_({.method = {settings.limits, false}, .ask_reference = AskReference::on_answers}),
        found_{pair[kNew].problem, pair[kNew].spelling},
        fresh_(sample.shuffled(has_index())) {}

  std::int64_t spent_ns() const { return spent_ns_; }

  /// Whether more time would change nothing.
  bool is_over() const {
    if (found_.has_regression() || (fresh_.empty() && known_.empty())) return true;
    if (needs_times()) return false;
    const bool has_judged_enough = known_.size() >= kFewestToJudge;
    return fresh_.empty() || (is_timed() ? has_judged_enough || is_late_ : has_judged_enough && is_late_);
  }

  /// From now on, it goes on only while its verdict would make the gate exit 3.
  void pass_usual_time() {
    is_late_ = true;
    launches_.look_if_due(true);
  }

  /// Measures for a launch, but not much past `deadline_ns`. It makes at least one pair of turns.
  void launch(std::int64_t longest_ns, std::int64_t deadline_ns) {
    const std::int64_t start_ns = machine_.now_ns();
    LogSums sums;
    {
      const RaceMachine::TakeTurns take_turns = machine_.launch(pair_, settings_.limits);
      measure_batch(take_turns, deadline_ns, sums);
      // A start that is slow, on a busy machine or with an index to build or a function to load, is worth more
      // measuring.
      const std::int64_t first_ns = machine_.now_ns() - start_ns;
      const std::int64_t fitting_ns = std::clamp(kLaunchOverStart * first_ns, kShortestLaunchNs, longest_ns);
      const std::int64_t end_ns =
          std::min(start_ns + std::max(fitting_ns, starts_slowly() ? first_ns + first_ns / 4 : 0), deadline_ns);
      while (machine_.now_ns() < end_ns && !is_over()) measure_batch(take_turns, deadline_ns, sums);
    }
    spent_ns_ += machine_.now_ns() - start_ns;
    if (sums.count == 0 || !needs_times()) return;
    launches_.add(std::exp(sums.ratios / static_cast<double>(sums.count)));
    if (is_late_ || fresh_.empty() || known_.size() >= kFewestToTime) launches_.look_if_due(is_late_);
    all_launches_.count += sums.count;
    all_launches_.old_times += sums.old_times;
  }

  void finish(RaceResults& results) {
    if (pair_[kNew].history->crashed_in_warm_up) found_.note(analysis::Event::crash, "a warm-up grid");
    TimeEstimate estimate = launches_.final_estimate();
    if (all_launches_.count > 0) {
      const double old_ns = std::exp(all_launches_.old_times / static_cast<double>(all_launches_.count));
      estimate.change.means = {old_ns, old_ns * estimate.change.new_over_old.value};
    }
    // A solver that the time did not reach has a change too, of which nothing is known.
    if (!found_.has_regression() && (!fresh_.empty() || (is_timed() && !known_.empty())))
      found_.changes.push_back(estimate.change);
    found_.remembers = {pair_[kOld].history->remembers, pair_[kNew].history->remembers};
    found_.race = {std::ssize(known_), sample_.total(), estimate.visible_slowdown};
    results.solvers.push_back(std::move(found_));
    if (failure_) results.failures.push_back(std::move(*failure_));
  }

 private:
  struct LogSums {
    std::int64_t count = 0;
    double ratios = 0;
    double old_times = 0;
  };

  struct RightAnswer {
    std::shared_ptr<const Answer> answer;
    std::optional<std::int64_t> lower_bound;
  };

  bool has_index() const { return pair_[kOld].has_index || pair_[kNew].has_index; }
  bool starts_slowly() const { return has_index() || pair_[kOld].function || pair_[kNew].function; }
  bool is_timed() const { return settings_.gate.metric == analysis::kTime; }
  bool needs_times() const { return is_timed() && !launches_.is_settled(); }

  /// A new instance must be generated and verified, which can take far longer than solving it. So while that has had
  /// most of the time, and the verdict is open, known ones are used again.
  std::vector<std::size_t> next_batch() {
    constexpr std::size_t kFewestKnown = 8;
    std::vector<std::size_t> batch;
    if (!fresh_.empty() && (judging_ns_ <= solving_ns_ || !needs_times() || known_.size() < kFewestKnown)) {
      for (; batch.size() < batch_size_ && !fresh_.empty(); fresh_.pop_back()) batch.push_back(fresh_.back());
      return batch;
    }
    while (batch.size() < std::min(batch_size_, known_.size())) {
      next_known_ %= known_.size();
      batch.push_back(known_[next_known_++]);
    }
    return batch;
  }

  void measure_batch(const RaceMachine::TakeTurns& take_turns, std::int64_t deadline_ns, LogSums& sums) {
    const std::int64_t start_ns = machine_.now_ns();
    const std::vector<std::size_t> places = next_batch();
    std::vector<MeasuredCase> blanks;
    blanks.reserve(places.size());
    for (const std::size_t place : places) blanks.push_back(sample_.case_at(place));

    std::vector<std::vector<float>> log_ratios(places.size());
    std::vector<std::vector<float>> log_old_times(places.size());
    std::int64_t solving_ns = 0;
    double turn_ns = 0;
    PairsOfTurns pairs;
    bool goes_on = true;
    // A launch's first pair has the page faults of two new processes, so it counts only if no other follows.
    const bool is_cold = sums.count == 0;
    for (int pair = is_cold ? -1 : 0; goes_on; ++pair) {
      std::vector<MeasuredCase> cases = blanks;
      const std::int64_t before_ns = machine_.now_ns();
      take_turns(cases);
      solving_ns += machine_.now_ns() - before_ns;
      Both<double> turns_ns{};
      for (std::size_t index = 0; index < cases.size() && !found_.has_regression(); ++index) {
        const Both<double> times{own_time_ns(cases[index], kOld), own_time_ns(cases[index], kNew)};
        for (const std::size_t side : {kOld, kNew}) turns_ns[side] += times[side];
        if (!both_are_right(places[index], cases[index])) {
          goes_on = false;
          continue;
        }
        if (pair == 0) log_ratios[index] = log_old_times[index] = {};
        log_ratios[index].push_back(static_cast<float>(std::log(times[kNew] / times[kOld])));
        log_old_times[index].push_back(static_cast<float>(std::log(times[kOld])));
      }
      turn_ns = (turns_ns[kOld] + turns_ns[kNew]) / 2;
      if (pair == 0) pairs = {};
      pairs.add(turns_ns[kOld], turns_ns[kNew]);
      goes_on = goes_on && needs_times() && pairs.want_another(machine_.now_ns() < deadline_ns);
    }

    for (std::size_t index = 0; index < places.size(); ++index) {
      if (log_ratios[index].empty()) continue;
      ++sums.count;
      sums.ratios += analysis::quantile(log_ratios[index], 0.5);
      sums.old_times += analysis::quantile(log_old_times[index], 0.5);
    }
    const double fitting = static_cast<double>(places.size()) * std::min(kTurnNs / std::max(turn_ns, 1.0), 4.0);
    batch_size_ = std::clamp<std::size_t>(std::lround(fitting), 1, kMostInTurn);
    solving_ns_ += solving_ns;
    judging_ns_ += machine_.now_ns() - start_ns - solving_ns;
  }

  /// Otherwise it notes what happened, and the instance leaves the race. A right answer is not judged again.
  bool both_are_right(std::size_t place, MeasuredCase& measured) {
    const auto [entry, is_first] = right_answers_.try_emplace(place);
    Both<RightAnswer>& right = entry->second;
    const auto is_known = [&](std::size_t side) {
      const Measurement& measurement = measured.measurements[side].front();
      return measurement.status == Status::ok && !measurement.second_answer && right[side].answer &&
             *measurement.answer == *right[side].answer && measurement.lower_bound == right[side].lower_bound;
    };
    if (is_known(kOld) && is_known(kNew)) return true;

    const Solvers solvers(pair_.begin(), pair_.end());
    witness_.measure(measured, solvers);
    const Judgement judgement = judge(measured, solvers, settings_.any_shortest);
    const Verdict& was = judgement.verdicts[kOld].front();
    const Verdict& is = judgement.verdicts[kNew].front();
    if (const std::optional<analysis::Event> event = analysis::event_between(was.status, is.status)) {
      const Verdict& failed = is.status == Status::ok ? was : is;
      found_.note(*event, measured.id, failed.status, failed.reason);
      if (is_finding(is.status)) failure_ = saved_case_of(measured, solvers, judgement, kNew);
      std::erase(known_, place);
      return false;
    }
    for (const std::size_t side : {kOld, kNew})
      right[side] = {judgement.verdicts[side].front().answer, measured.measurements[side].front().lower_bound};
    if (is_first) {
      known_.push_back(place);
      found_.add_answers(summary_of(measured.instance, was, pair_[kOld]),
                         summary_of(measured.instance, is, pair_[kNew]));
    }
    return true;
  }

  const SolverPair& pair_;
  InstanceSample& sample_;
  const RaceSettings& settings_;
  const RaceMachine& machine_;
  Launches launches_;
  Measurer witness_;  ///< Adds the reference's answer, where the judge needs one.
  analysis::SolverChanges found_;
  std::optional<SavedCase> failure_;

  /// Places in the sample. Each is taken from the back of `fresh_` once, and goes round in `known_` while both solve
  /// it.
  std::vector<std::size_t> fresh_;
  std::vector<std::size_t> known_;
  std::map<std::size_t, Both<RightAnswer>> right_answers_;
  std::size_t next_known_ = 0;
  std::size_t batch_size_ = 1;

  bool is_late_ = false;
  std::int64_t spent_ns_ = 0;
  std::int64_t solving_ns_ = 0;
  std::int64_t judging_ns_ = 0;  ///< And generating.
  LogSums all_launches_;
};

/// The races that are still open share the time equally. Each gets one launch, however short the time.
void share_time(std::list<Race>& races, const RaceSettings& settings, const RaceMachine& machine) {
  const double usual_ns = settings.seconds.value_or(kUsualSeconds) * 1e9;
  const std::int64_t start_ns = machine.now_ns();
  const std::int64_t usual_end_ns = start_ns + std::llround(usual_ns);
  const std::int64_t last_end_ns = start_ns + std::llround(settings.seconds.value_or(kLongestSeconds) * 1e9);
  const auto longest_launch_ns = std::max<std::int64_t>(
      std::llround(usual_ns / (kLaunchesWanted * static_cast<double>(races.size()))), kShortestLaunchNs);
  // A launch that is cut very short would be much noisier than the others.
  const auto has_reached = [&](std::int64_t end_ns) { return machine.now_ns() + kShortestLaunchNs / 2 >= end_ns; };
  for (;;) {
    const bool is_late = has_reached(usual_end_ns);
    if (is_late) std::ranges::for_each(races, &Race::pass_usual_time);
    Race& next = *std::ranges::min_element(races, {},
                                           [](const Race& race) { return std::pair(race.is_over(), race.spent_ns()); });
    if (next.is_over() || (next.spent_ns() > 0 && has_reached(last_end_ns))) return;
    const std::int64_t end_ns = is_late ? last_end_ns : usual_end_ns;
    show_status(fmt::format("{} of {} solvers decided, {} {} left", std::ranges::count_if(races, &Race::is_over),
                            races.size(), end_ns == last_end_ns ? "at most" : "about",
                            rounded_duration(std::max(static_cast<double>(end_ns - machine.now_ns()) / 1e9, 0.0))));
    next.launch(longest_launch_ns, end_ns);
  }
}

}  // namespace

RaceMachine RaceMachine::real() {
  return {gridbench::now_ns, [](const SolverPair& pair, const Limits& limits) {
            return [both = std::make_shared<RealLaunch>(pair, limits)](std::span<MeasuredCase> cases) {
              both->take_turns(cases);
            };
          }};
}

RaceResults run_races(const std::vector<SolverPair>& pairs, const Plan& plan, const RaceSettings& settings,
                      const RaceMachine& machine) {
  std::map<Problem, InstanceSample> samples;
  std::list<Race> races;
  for (const SolverPair& pair : pairs) {
    const Problem problem = pair[kNew].problem;
    races.emplace_back(pair, samples.try_emplace(problem, plan, problem).first->second, settings, machine,
                       kRiskOfAb / static_cast<double>(pairs.size()));
  }
  if (!races.empty()) stopping_others_on_failure([&] { share_time(races, settings, machine); });
  show_status("");
  RaceResults results;
  for (Race& race : races) race.finish(results);
  return results;
}

}  // namespace gridbench::ab
