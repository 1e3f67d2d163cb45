// Builds a test set: edge cases, each family at full size, and what it takes to break each solution.
#include <fmt/core.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <set>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/threads.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/measurer.hpp"
#include "harness/source/recipes.hpp"
#include "harness/stress/hunt.hpp"
#include "harness/stress/search.hpp"
#include "harness/testset/test_set.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

using Kind = ProblemTest::Kind;

/// Shares of the time that is left when each stage starts. The rest goes to running the new tests.
constexpr double kSearchShare = 0.45;
constexpr double kShrinkShare = 0.6;
constexpr double kHuntShare = 0.7;
/// The searches get this share of all the time, even if the first tests took longer.
constexpr double kLeastShareForSearches = 0.3;
/// A solution is hunted if it takes this many times as long as the fastest right one.
constexpr std::int64_t kSuspiciouslySlow = 3;

class Builder {
 public:
  Builder(Solvers solutions, const std::vector<Family>& families, const TestSetSettings& settings)
      : families_(families),
        settings_(settings),
        probes_(settings.domain, families, settings.seed),
        measurers_(settings_for_verdicts(settings.limits)) {
    set_.searched.resize(solutions.size());
    set_.solutions = std::move(solutions);
  }

  TestSet build() {
    add_samples();
    for (const NamedProbe& probe : probes_.small_edge_cases()) {
      add({Kind::edge_case, probe.name, "Edge case: " + probe.description + ".", probe.instance});
    }
    for (std::size_t place = 0; place < probes_.full_size_count(); ++place) add_full_size(probes_.full_size(place));
    run_new_tests();

    end_ns_ = std::max(end_ns_, now_ns() + nanoseconds_in(kLeastShareForSearches * settings_.seconds));
    add_smallest_failures();
    run_new_tests();
    add_hunted();
    run_new_tests();
    if (set_.tests.empty()) throw CannotFinish("the problem refuses every test; see `gridbench generate` for why");
    set_.tidy();
    return std::move(set_);
  }

 private:
  static std::int64_t nanoseconds_in(double seconds) { return static_cast<std::int64_t>(seconds * 1e9); }
  double seconds_left() const { return std::max(-seconds_since(end_ns_), 0.0); }

  /// False if the domain does not contain it.
  bool add(ProblemTest test) {
    if (!settings_.domain.contains(test.instance)) return false;
    if (hashes_.insert(std::hash<std::string>()(format_case(test.instance))).second)
      set_.tests.push_back(std::move(test));
    return true;
  }

  /// The first of the probes that can be read at a glance, and has an answer.
  void add_samples() {
    constexpr std::int64_t kProbesToTry = 2000;
    const Rules& rules = rules_of(settings_.domain.problem);
    Domain small = settings_.domain;
    small.largest_side =
        std::min(small.largest_side, small.smallest_side() + (traits_of(small.problem).exponential ? 4 : 6));
    const Probes probes = Probes(small, families_, settings_.seed).only_random();
    for (std::int64_t index = 0; index < kProbesToTry && set_.tests.size() < 2; ++index) {
      const Instance instance = probes.at(index);
      const bool is_roomy = std::min(instance.grid->rows(), instance.grid->cols()) >= small.largest_side - 2;
      if (is_roomy && rules.is_solvable(instance)) add({Kind::sample, "", "Sample: small enough to read.", instance});
    }
  }

  /// A validator may refuse a family's first grid and take a later one.
  void add_full_size(const NamedProbe& probe) {
    ProblemTest test{Kind::full_size, probe.name, "Full size: " + probe.description + ".", probe.instance};
    if (add(test)) return;
    if (std::ranges::count(families_, probe.name, &Family::name) == 0) return;
    constexpr int kMostDraws = 8;
    const int side = settings_.domain.largest_side;
    const Generator generator = make_generator(families_, settings_.domain.problem, probe.name, {side, side}, {});
    for (int draw = 0; draw < kMostDraws; ++draw) {
      test.instance = generator.first_draw(settings_.seed + draw);
      if (add(test)) return;
    }
    set_.refused.push_back(probe.name);
  }

  template <class Work>
  void in_parallel(std::size_t count, const Work& work) const {
    std::atomic<std::size_t> next = 0;
    with_threads(settings_.threads, [&] {
      tbb::parallel_for(0, settings_.threads, [&](int) {
        stopping_others_on_failure([&] {
          for (std::size_t index = 0; (index = next++) < count;) work(index);
        });
      });
    });
  }

  void run_new_tests() {
    if (interrupted()) throw Interrupted();
    const std::span<ProblemTest> tests = std::span(set_.tests).subspan(tests_run_);
    // The answers come first, so that the reference runs once a test.
    in_parallel(tests.size(), [&](std::size_t place) {
      tests[place].results.resize(set_.solutions.size());
      MeasuredCase measured(tests[place].instance, 0);
      measurers_.local().measure(measured, {});
      if (const auto best = judge(measured, {}, false).best) tests[place].answer = *best;
    });
    // In order, so that a solution which times out on one test is soon spared the rest.
    in_parallel(tests.size() * set_.solutions.size(), [&](std::size_t index) {
      const std::size_t place = index / set_.solutions.size();
      show_status(fmt::format("running test {} of {}", tests_run_ + place + 1, set_.tests.size()));
      if (tests[place].answer) run(tests[place], index % set_.solutions.size());
    });
    show_status("");
    std::erase_if(set_.tests, [](const ProblemTest& test) { return !test.answer; });
    tests_run_ = set_.tests.size();
  }

  void run(ProblemTest& test, std::size_t solution) {
    const std::int64_t cells = test.instance.grid->cell_count();
    const bool is_its_own = test.kind == Kind::smallest_failure || test.kind == Kind::hunted;
    std::unique_lock lock(mutex_);
    const auto stopped = cells_of_timeout_.find(solution);
    if (stopped != cells_of_timeout_.end() && (is_its_own ? cells >= stopped->second : cells * 2 > stopped->second))
      return;
    lock.unlock();

    const Solvers alone{set_.solutions[solution]};
    MeasuredCase measured(test.instance, 1, test.name);
    measurers_.local().measure(measured, alone);
    const Judgement judgement = judge(measured, alone, false);
    const Verdict& verdict = judgement.verdicts[0].back();
    test.results[solution] = {verdict.status, verdict.reason, measured.measurements[0][0].cpu_ns.value_or(0)};
    if (verdict.status == Status::ok) return;
    lock.lock();
    if (verdict.status == Status::timeout) {
      cells_of_timeout_.insert_or_assign(solution, cells);
    } else if (const auto known = failures_.find(solution);
               known == failures_.end() || cells < known->second.found.instance.grid->cell_count()) {
      failures_.insert_or_assign(solution, failure_in(measured, alone, judgement, 0));
    }
  }

  std::size_t place_of(const std::string& label) const {
    return std::ranges::find(set_.solutions, label, &PreparedSolver::label) - set_.solutions.begin();
  }

  void search_for_failures() {
    Solvers unbroken;
    for (std::size_t solution = 0; solution < set_.solutions.size(); ++solution) {
      const auto known = failures_.find(solution);
      const bool fails_small = known != failures_.end() && is_tiny(known->second.found.instance);
      if (!fails_small && !cells_of_timeout_.contains(solution)) unbroken.push_back(set_.solutions[solution]);
    }
    if (unbroken.empty()) return;
    SearchResult result = find_failures(probes_.only_random(), unbroken,
                                        {.limits = settings_.limits,
                                         .seconds = kSearchShare * seconds_left(),
                                         .threads = settings_.threads,
                                         .each_solver = true,
                                         .patience = 1});
    for (const auto& [label, counts] : result.by_solver) set_.searched[place_of(label)] = counts.tried;
    for (Failure& failure : result.failures) {
      const std::size_t solution = place_of(failure.solver().label);
      const auto known = failures_.find(solution);
      if (known == failures_.end() || cells_of(failure) < cells_of(known->second)) {
        failures_.insert_or_assign(solution, std::move(failure));
      }
    }
    for (const auto& [label, slow] : result.slow_cases) {
      add({Kind::hunted, "slow", fmt::format("{} exceeds its limit on this.", label), slow.instance});
    }
  }

  static std::int64_t cells_of(const Failure& failure) { return failure.found.instance.grid->cell_count(); }

  void add_smallest_failures() {
    search_for_failures();
    std::vector<Failure> failures;
    for (auto& [solution, failure] : std::exchange(failures_, {})) failures.push_back(std::move(failure));
    // The small ones are soon done, and leave their time to the large.
    std::ranges::stable_sort(failures, {}, cells_of);
    const double kept_seconds = (1 - kShrinkShare) * seconds_left();
    for (std::size_t place = 0; place < failures.size(); ++place) {
      Failure& failure = failures[place];
      const bool is_slow = failure.found.status == Status::timeout;
      const double seconds = (seconds_left() - kept_seconds) / static_cast<double>(failures.size() - place);
      const double share = is_tiny(failure.found.instance) ? std::max(seconds, 1.0) : seconds;
      if (!is_slow) shrink(failure, settings_.domain, {settings_.limits, false, settings_.threads, share});
      const SavedCase& smallest = failure.smallest;
      add({is_slow ? Kind::hunted : Kind::smallest_failure, is_slow ? "slow" : std::string(name_of(smallest.status)),
           fmt::format("The {} input found that breaks {} ({}): {}.", is_slow ? "first" : "smallest", smallest.solver,
                       name_of(smallest.status), smallest.reason),
           smallest.instance});
    }
  }

  /// Those that no test breaks, and that are said to be slow or look it.
  std::vector<std::size_t> suspects() const {
    std::vector<std::size_t> unbroken;
    for (std::size_t solution = 0; solution < set_.solutions.size(); ++solution) {
      if (set_.first_to_break(solution) == nullptr && set_.slowest_for(solution) != nullptr)
        unbroken.push_back(solution);
    }
    if (unbroken.empty()) return {};
    const auto time_of = [&](std::size_t solution) { return set_.most_cpu_ns(solution); };
    const std::int64_t fastest_ns = time_of(std::ranges::min(unbroken, {}, time_of));
    std::erase_if(unbroken, [&](std::size_t solution) {
      const std::optional<Category> claimed = claimed_category(set_.solutions[solution].label);
      return claimed ? *claimed != Category::time_limit_exceeded : time_of(solution) < kSuspiciouslySlow * fastest_ns;
    });
    return unbroken;
  }

  void add_hunted() {
    const std::vector<std::size_t> hunted = suspects();
    const double seconds = kHuntShare * seconds_left() / static_cast<double>(std::max<std::size_t>(hunted.size(), 1));
    const double kept_seconds = (1 - kHuntShare) * seconds_left();
    std::vector<ProblemTest> found;
    for (const std::size_t solution : hunted) {
      if (seconds_left() <= kept_seconds) break;
      const Instance& start = set_.slowest_for(solution)->instance;
      const HuntResult result = hunt({set_.solutions[solution]}, families_,
                                     {.problem = start.problem,
                                      .size = {start.grid->rows(), start.grid->cols()},
                                      .goal = Goal::time,
                                      .limits = settings_.limits,
                                      .seconds = seconds,
                                      .seed = settings_.seed,
                                      .threads = settings_.threads,
                                      .starts = {start}});
      if (!result.best) continue;
      found.push_back({Kind::hunted, "hunted",
                       fmt::format("The worst input for {} of {} that a hunt tried.", set_.solutions[solution].label,
                                   result.instances),
                       *result.best});
    }
    for (ProblemTest& test : found) add(std::move(test));
  }

  const std::vector<Family>& families_;
  const TestSetSettings& settings_;
  std::int64_t end_ns_ = now_ns() + nanoseconds_in(settings_.seconds);
  Probes probes_;
  tbb::enumerable_thread_specific<Measurer> measurers_;

  TestSet set_;
  std::set<std::size_t> hashes_;
  std::size_t tests_run_ = 0;

  std::mutex mutex_;
  /// By solution: its smallest failure that is no timeout, and the size of a test on which it timed out.
  std::map<std::size_t, Failure> failures_;
  std::map<std::size_t, std::int64_t> cells_of_timeout_;
};

}  // namespace

TestSet build_test_set(Solvers solutions, const std::vector<Family>& families, const TestSetSettings& settings) {
  return Builder(std::move(solutions), families, settings).build();
}

}  // namespace gridbench
