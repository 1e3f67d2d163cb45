// Builds a test set: the user's inputs, edge cases, tests for any solution, and what it takes to break each given one.
#include <fmt/core.h>
#include <oneapi/tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "harness/measure/measurer.hpp"
#include "harness/stress/hunt.hpp"
#include "harness/stress/search.hpp"
#include "harness/testset/general_tests.hpp"
#include "harness/testset/test_set.hpp"
#include "harness/testset/variety.hpp"
#include "problems/cases/whole_file.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

using Kind = ProblemTest::Kind;

/// Shares of the time for searches that is left when each starts. The hunts get the rest.
constexpr double kAnswersShare = 0.3;
constexpr double kFailuresShare = 0.5;
constexpr double kShrinkShare = 0.6;
constexpr int kSteps = 5;
/// A solution is hunted if it takes this many times as long as the fastest right one.
constexpr std::int64_t kSuspiciouslySlow = 3;

/// A problem's file may allow a line that passes for another only with some numbers in it.
void require_one_reading(const std::string& text, Problem problem) try {
  const Instance read = only_input_in(read_cases_unchecked(TextInput::of_text("test", text), problem), "test");
  if (format_case(read) != text) throw BadInput("it reads as another input");
} catch (const BadInput& fault) {
  throw BadInput(fmt::format("{}: in this format the test {} cannot be read back: {}", traits_of(problem).file,
                             in_quotes(text), fault.what()));
}

class Builder {
 public:
  Builder(Solvers solutions, const std::vector<Family>& families, const TestSetSettings& settings)
      : families_(families),
        settings_(settings),
        probes_(settings.domain, families, settings.seed),
        steps_(kSteps, settings.seconds, settings.threads),
        measurers_(settings_for_verdicts(settings.limits)) {
    set_.searched.resize(solutions.size());
    set_.solutions = std::move(solutions);
  }

  TestSet build() {
    for (const ProblemTest& test : settings_.included) add_included(test);
    if (std::ranges::count(set_.tests, Kind::sample, &ProblemTest::kind) == 0) add_samples();
    for (const NamedProbe& probe : probes_.small_edge_cases()) {
      add({Kind::edge_case, probe.name, "Edge case: " + probe.description + ".", probe.instance});
    }
    GeneralTests general = general_tests(
        probes_, settings_.seed, [&](const Instance& instance) { return answer_to(instance); }, steps_, kAnswersShare);
    for (ProblemTest& test : general.tests) add(std::move(test));
    set_.refused = std::move(general.refused);

    steps_.begin("running the solutions");
    run_new_tests();
    steps_.begin("breaking the solutions");
    add_smallest_failures();
    run_new_tests();
    steps_.begin("slowing the solutions");
    add_hunted();
    run_new_tests();
    if (set_.tests.empty()) throw CannotFinish("the problem refuses every test; see `gridbench generate` for why");
    set_.tidy();
    return std::move(set_);
  }

 private:
  double seconds_left() const { return steps_.seconds_left(); }

  /// Unless the set has it, or the domain does not.
  void add(ProblemTest test) {
    if (!is_within_sizes(test.instance, settings_.domain) || !settings_.domain.contains(test.instance)) return;
    const std::string text = format_case(test.instance);
    if (!hashes_.insert(std::hash<std::string>()(text)).second) return;
    if (test.instance.problem == Problem::own) require_one_reading(text, test.instance.problem);
    set_.tests.push_back(std::move(test));
  }

  /// Even if the user has it twice.
  void add_included(const ProblemTest& test) {
    hashes_.insert(std::hash<std::string>()(format_case(test.instance)));
    set_.tests.push_back(test);
  }

  /// The first of the probes that can be read at a glance and have an answer: if possible, two different answers.
  void add_samples() {
    constexpr std::int64_t kProbesToTry = 2000;
    constexpr std::size_t kMostAnswers = 8;
    constexpr std::size_t kMostLines = 30;
    Domain small = settings_.domain;
    small.largest_side =
        std::min(small.largest_side, small.smallest_side() + (traits_of(small.problem).exponential ? 4 : 6));
    const Probes probes = Probes(small, families_, settings_.seed).only_random();
    const auto lines_of = [](const ProblemTest& test) -> std::size_t {
      return std::ranges::count(format_case(test.instance), '\n');
    };
    std::vector<ProblemTest> fitting;
    std::optional<ProblemTest> shortest;
    for (std::int64_t index = 0; index < kProbesToTry && fitting.size() < kMostAnswers; ++index) {
      ProblemTest test{Kind::sample, "", "Sample: small enough to read.", probes.at(index)};
      const Grid& grid = *test.instance.grid;
      if (grid.rows() < small.largest().rows - 2 || grid.cols() < small.largest().cols - 2) continue;
      const bool is_short = lines_of(test) <= kMostLines;
      if (!is_short && shortest && lines_of(test) >= lines_of(*shortest)) continue;
      if (!rules_of(small.problem).is_solvable(test.instance) || !small.contains(test.instance)) continue;
      if (!is_short) {
        shortest = std::move(test);
        continue;
      }
      test.answer = answer_to(test.instance);
      if (!test.answer) continue;
      fitting.push_back(std::move(test));
      if (AnswerOutline(fitting.back()).hash != AnswerOutline(fitting.front()).hash) break;
    }
    if (fitting.empty() && shortest) add(*shortest);
    if (fitting.empty()) return;
    add(fitting.front());
    add(fitting.back());
  }

  std::optional<Answer> answer_to(const Instance& instance) {
    MeasuredCase measured(instance, 0);
    measurers_.local().measure(measured, {});
    const auto best = judge(measured, {}, false).best;
    return best ? std::optional(*best) : std::nullopt;
  }

  void run_new_tests() {
    const std::span<ProblemTest> tests = std::span(set_.tests).subspan(tests_run_);
    const std::size_t solutions = set_.solutions.size();
    std::vector<ProblemTest*> unanswered;
    std::vector<std::int64_t> cells_of_answers;
    std::vector<std::int64_t> cells_of_runs;
    for (ProblemTest& test : tests) {
      test.results.resize(solutions);
      cells_of_runs.insert(cells_of_runs.end(), solutions, bulk_of(test.instance));
      if (test.answer) continue;
      unanswered.push_back(&test);
      cells_of_answers.push_back(bulk_of(test.instance));
    }
    // The answers come first, so that the reference runs once a test.
    steps_.finish_all(cells_of_answers, "answer",
                      [&](std::size_t place) { unanswered[place]->answer = answer_to(unanswered[place]->instance); });
    for (const ProblemTest* test : unanswered) {
      if (!test->answer && !test->file.empty())
        throw CannotFinish(fmt::format("{}: no solver finds its answer in time; --timeout gives more", test->file));
    }
    // In order, so that a solution which times out on one test is soon spared the rest.
    steps_.finish_all(cells_of_runs, "run", [&](std::size_t index) {
      if (tests[index / solutions].answer) run(tests[index / solutions], index % solutions);
    });
    std::erase_if(set_.tests, [](const ProblemTest& test) { return !test.answer; });
    tests_run_ = set_.tests.size();
  }

  void run(ProblemTest& test, std::size_t solution) {
    const std::int64_t cells = bulk_of(test.instance);
    const bool is_its_own = test.kind == Kind::smallest_failure || test.kind == Kind::hunted;
    std::unique_lock lock(mutex_);
    const auto stopped = cells_of_timeout_.find(solution);
    if (stopped != cells_of_timeout_.end() && (is_its_own ? cells >= stopped->second : cells * 2 > stopped->second))
      return;
    lock.unlock();

    const Solvers alone{set_.solutions[solution]};
    MeasuredCase measured(test.instance, 1, test.name);
    measurers_.local().measure(measured, alone);
    const Judgement judgement = judge(measured, alone, settings_.any_shortest);
    const Verdict& verdict = judgement.verdicts[0].back();
    test.results[solution] = {verdict.status, verdict.reason, measured.measurements[0][0].cpu_ns.value_or(0)};
    if (verdict.status == Status::ok) return;
    lock.lock();
    if (verdict.status == Status::timeout) {
      cells_of_timeout_.insert_or_assign(solution, cells);
    } else if (const auto known = failures_.find(solution);
               known == failures_.end() || cells < cells_of(known->second)) {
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
    const double seconds = kFailuresShare * seconds_left();
    steps_.tell_of_search("seeking failures of " + counted(std::ssize(unbroken), "solution"), seconds);
    SearchResult result = find_failures(probes_.only_random(), unbroken,
                                        {.limits = settings_.limits,
                                         .seconds = seconds,
                                         .threads = settings_.threads,
                                         .any_shortest = settings_.any_shortest,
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

  static std::int64_t cells_of(const Failure& failure) { return bulk_of(failure.found.instance); }

  void add_smallest_failures() {
    search_for_failures();
    std::vector<Failure> failures;
    for (auto& [solution, failure] : std::exchange(failures_, {})) failures.push_back(std::move(failure));
    // The small ones are soon done, and leave their time to the large.
    std::ranges::stable_sort(failures, {}, cells_of);
    const double kept_seconds = (1 - kShrinkShare) * seconds_left();
    if (!failures.empty())
      steps_.tell_of_search("shrinking " + counted(std::ssize(failures), "failure"), kShrinkShare * seconds_left());
    for (std::size_t place = 0; place < failures.size(); ++place) {
      Failure& failure = failures[place];
      const bool is_slow = failure.found.status == Status::timeout;
      const double seconds = (seconds_left() - kept_seconds) / static_cast<double>(failures.size() - place);
      const double share = is_tiny(failure.found.instance) ? std::max(seconds, 1.0) : seconds;
      if (!is_slow)
        shrink(failure, settings_.domain, {settings_.limits, settings_.any_shortest, settings_.threads, share});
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
      const std::optional<FolderClaim> claim = claim_on(set_.solutions[solution]);
      return claim ? !claim->allows(Category::time_limit_exceeded) : time_of(solution) < kSuspiciouslySlow * fastest_ns;
    });
    return unbroken;
  }

  void add_hunted() {
    const std::vector<std::size_t> hunted = suspects();
    if (hunted.empty()) return;
    steps_.tell_of_search("hunting " + counted(std::ssize(hunted), "solution"), seconds_left());
    const double seconds = seconds_left() / static_cast<double>(hunted.size());
    std::vector<ProblemTest> found;
    for (const std::size_t solution : hunted) {
      if (seconds_left() <= 0) break;
      const Instance& start = set_.slowest_for(solution)->instance;
      const HuntResult result = hunt({set_.solutions[solution]}, families_,
                                     {.problem = start.problem,
                                      .size = {start.grid->rows(), start.grid->cols()},
                                      .goal = Goal::time,
                                      .limits = settings_.limits,
                                      .seconds = seconds,
                                      .seed = settings_.seed,
                                      .threads = settings_.threads,
                                      .starts = {start},
                                      .solvable_only = settings_.domain.solvable_only});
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
  Probes probes_;
  Steps steps_;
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
