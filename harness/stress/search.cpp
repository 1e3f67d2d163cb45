#include "harness/stress/search.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "base/threads.hpp"
#include "harness/judge/stored_forms.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/measurer.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

/// After a failure on an unsolvable grid, the search for another ends with the first of these. The probes are at full
/// size long before that.
constexpr std::int64_t kMoreSolvableProbes = 500;
constexpr double kMoreSolvableSeconds = 10;
/// However short the time, so many are offered to find one that the problem accepts.
constexpr std::int64_t kProbesToStart = 300;
/// The reference is quick if it takes less than this share of the time limit.
constexpr double kQuickShare = 0.1;

struct ProbeFailure {
  Failure failure;
  std::int64_t index = 0;
  bool is_solvable = true;
  double seconds = 0;

  auto rank() const { return std::pair(!is_solvable, index); }
};

/// Solvers that go through the probes together.
struct Lane {
  Solvers solvers;
  std::int64_t next_index = 0;
  std::int64_t tried = 0;
  /// A probe takes its start from this, and adds its end.
  std::int64_t balance_ns = 0;
  int running = 0;
  std::optional<ProbeFailure> first = {};

  std::int64_t spent_by(std::int64_t time_ns) const { return balance_ns + running * time_ns; }
  bool has_failed_for_good(double seconds) const {
    return first && (first->is_solvable || next_index > first->index + kMoreSolvableProbes ||
                     seconds > first->seconds + kMoreSolvableSeconds);
  }
};

struct NextProbe {
  Lane* lane;
  std::int64_t index;
  bool solvable_only;
};

/// Programs share the time equally, so that a slow one does not keep the others from most of their probes. Built-in
/// solvers stay with the rest, since without a verifier only a better answer shows one to be wrong.
std::vector<Lane> lanes_for(const Solvers& solvers, bool each_solver) {
  if (!each_solver && !std::ranges::all_of(solvers, &PreparedSolver::is_external)) return {{solvers}};
  std::vector<Lane> lanes;
  for (const PreparedSolver& program : solvers) lanes.push_back({{program}});
  return lanes;
}

bool is_past_a_limit(Status status) { return status == Status::timeout || status == Status::memory; }

Limits with_patience(Limits limits, int patience) {
  if (limits.timeout) *limits.timeout *= patience;
  if (limits.cpu_timeout) *limits.cpu_timeout *= patience;
  return limits;
}

class Search {
 public:
  Search(const Probes& probes, const Solvers& solvers, const SearchSettings& settings)
      : probes_(probes),
        lanes_(lanes_for(solvers, settings.each_solver)),
        settings_(settings),
        measurers_(settings_for_verdicts(settings.limits)) {}

  SearchResult run() {
    tbb::parallel_for(0, settings_.threads, [&](int) {
      stopping_others_on_failure([&] {
        // A probe that is taken is always tried, so none before a solver's reported failure is passed over.
        while (const auto next = next_probe()) take(*next);
      });
    });
    show_status("");
    if (result_.instances == 0 && !interrupted()) {
      const Instance last = input_at(lanes_.front().next_index - 1);
      throw CannotFinish(fmt::format("none of {} grids can be used; of the last, {}", lanes_.front().next_index,
                                     rules_of(last.problem).refusal(last).value_or("it is unsolvable")));
    }
    collect_failures();
    return std::move(result_);
  }

 private:
  Instance input_at(std::int64_t index) const {
    const std::int64_t included = std::ssize(settings_.included);
    return index < included ? settings_.included[index] : probes_.at(index - included);
  }

  void collect_failures() {
    std::vector<const ProbeFailure*> firsts;
    for (const Lane& lane : lanes_) {
      for (const PreparedSolver& solver : lane.solvers) result_.by_solver[solver.label].tried = lane.tried;
      if (lane.first) firsts.push_back(&*lane.first);
    }
    if (!settings_.each_solver && !firsts.empty()) firsts = {std::ranges::min(firsts, {}, &ProbeFailure::rank)};
    for (const ProbeFailure* first : firsts) result_.failures.push_back(first->failure);
  }

  /// The lane that has had the least time, and its next probe.
  std::optional<NextProbe> next_probe() {
    const std::scoped_lock lock(mutex_);
    const std::int64_t time_ns = now_ns() - start_ns_;
    const double seconds = seconds_since(start_ns_);
    const auto has_failed = [&](const Lane& lane) { return lane.has_failed_for_good(seconds); };
    if (interrupted() || (!settings_.each_solver && std::ranges::any_of(lanes_, has_failed))) return std::nullopt;

    const auto is_over = [&](const Lane& lane) {
      if (lane.next_index < std::ssize(settings_.included)) return has_failed(lane);
      const bool has_started = lane.tried + lane.running > 0 || lane.next_index >= kProbesToStart;
      const bool all_are_refused = lane.tried == 0 && lane.next_index >= kProbesToStart;
      return has_failed(lane) || (settings_.seconds && has_started && seconds >= *settings_.seconds) ||
             (settings_.count && (lane.tried + lane.running >= *settings_.count || all_are_refused));
    };
    Lane& lane = *std::ranges::min_element(lanes_, {}, [&](const Lane& each) {
      return std::tuple(is_over(each), each.spent_by(time_ns), each.next_index);
    });
    if (is_over(lane)) return std::nullopt;
    lane.balance_ns -= time_ns;
    ++lane.running;
    return NextProbe{&lane, lane.next_index++, lane.first.has_value()};
  }

  void take(const NextProbe& next) {
    Domain domain = probes_.domain();
    domain.solvable_only = domain.solvable_only || next.solvable_only;
    const Instance instance = input_at(next.index);
    const bool is_used = domain.contains(instance);
    if (is_used) try_probe(*next.lane, next.index, instance);

    const std::scoped_lock lock(mutex_);
    next.lane->balance_ns += now_ns() - start_ns_;
    --next.lane->running;
    if (is_used) result_.instances = std::max(result_.instances, ++next.lane->tried);
    note_progress(result_.instances, settings_.count.value_or(0));
    const double seconds = seconds_since(start_ns_);
    if (seconds < next_status_seconds_) return;
    next_status_seconds_ = seconds + 0.1;
    const std::string left =
        settings_.seconds ? ", " + rounded_duration(std::max(*settings_.seconds - seconds, 0.0)) + " left" : "";
    show_status(counted(result_.instances, "instance") + left);
  }

  void try_probe(Lane& lane, std::int64_t index, const Instance& instance) {
    MeasuredCase measured(instance, lane.solvers.size(), std::to_string(index + 1));
    measurers_.local().measure(measured, lane.solvers);
    const std::int64_t measured_ns = now_ns();
    const Judgement judgement = judge(measured, lane.solvers, settings_.any_shortest);
    const bool reference_is_quick = note_reference(judgement, now_ns() - measured_ns, index);
    for (std::size_t place = 0; place < lane.solvers.size(); ++place) {
      const PreparedSolver& solver = lane.solvers[place];
      const Verdict& verdict = judgement.verdicts[place].back();
      if (std::optional<Failure> failure = failure_of(measured, lane.solvers, judgement, place, reference_is_quick)) {
        ProbeFailure found{std::move(*failure), index, rules_of(instance.problem).is_solvable(instance),
                           seconds_since(start_ns_)};
        const std::scoped_lock lock(mutex_);
        if (!lane.first || found.rank() < lane.first->rank()) lane.first = std::move(found);
        continue;
      }
      const std::scoped_lock lock(mutex_);
      if (solver.exact && verdict.checked == Checked::replay) unproven_.insert(index);
      result_.unproven = std::ssize(unproven_);
      if (verdict.status == Status::unsupported) ++result_.by_solver[solver.label].unsupported;
      if (!is_past_a_limit(verdict.status)) continue;
      ++result_.by_solver[solver.label].past_limits;
      const auto known = result_.slow_cases.find(solver.label);
      const bool is_smallest = known == result_.slow_cases.end() || bulk_of(instance) < bulk_of(known->second.instance);
      if (reference_is_quick && is_smallest)
        result_.slow_cases[solver.label] = saved_case_of(measured, lane.solvers, judgement, place);
    }
  }

  /// A problem may remember an answer, so only the first lane to meet a probe sees how long that takes.
  bool note_reference(const Judgement& judgement, std::int64_t judging_ns, std::int64_t index) {
    const auto limit = settings_.limits.timeout.value_or(std::chrono::hours(1)).count();
    const bool is_slow = !judgement.best || static_cast<double>(judging_ns) > kQuickShare * static_cast<double>(limit);
    const std::scoped_lock lock(mutex_);
    if (is_slow) slow_for_reference_.insert(index);
    return !slow_for_reference_.contains(index);
  }

  std::optional<Failure> failure_of(const MeasuredCase& measured, const Solvers& solvers, const Judgement& judgement,
                                    std::size_t place, bool reference_is_quick) {
    const Instance& instance = measured.instance;
    const Status status = judgement.verdicts[place].back().status;
    if (is_finding(status) || (is_past_a_limit(status) && is_tiny(instance)))
      return failure_in(measured, solvers, judgement, place);
    // Where the work grows exponentially, a right program can be slower than the best by any factor.
    if (!is_past_a_limit(status) || !reference_is_quick || traits_of(instance.problem).exponential) return std::nullopt;
    if (status == Status::memory || settings_.patience == 1) return failure_in(measured, solvers, judgement, place);

    const Solvers alone{solvers[place]};
    MeasuredCase again(instance, 1, measured.id);
    Measurer(settings_for_verdicts(with_patience(settings_.limits, settings_.patience))).measure(again, alone);
    const Judgement with_more_time = judge(again, alone, settings_.any_shortest);
    if (with_more_time.verdicts[0].back().status == Status::ok) return std::nullopt;
    return failure_in(again, alone, with_more_time, 0);
  }

  const Probes& probes_;
  std::vector<Lane> lanes_;
  const SearchSettings& settings_;
  tbb::enumerable_thread_specific<Measurer> measurers_;
  std::int64_t start_ns_ = now_ns();

  std::mutex mutex_;
  SearchResult result_;
  std::set<std::int64_t> unproven_;
  std::set<std::int64_t> slow_for_reference_;
  double next_status_seconds_ = 0;
};

}  // namespace

bool is_tiny(const Instance& instance) {
  return bulk_of(instance) <= (traits_of(instance.problem).exponential ? 25 : 36);
}

SearchResult find_failures(const Probes& probes, const Solvers& solvers, const SearchSettings& settings) {
  SearchResult result;
  with_threads(settings.threads, [&] { result = Search(probes, solvers, settings).run(); });
  return result;
}

}  // namespace gridbench
