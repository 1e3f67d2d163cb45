#include "harness/testset/test_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/text.hpp"
#include "harness/testset/variety.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

/// Whether `test` breaks a solution that no other test of its size or less breaks in that way.
bool is_needed_to_break(const ProblemTest& test, const std::vector<ProblemTest>& tests) {
  for (std::size_t solution = 0; solution < test.results.size(); ++solution) {
    const auto does_as_well = [&](const ProblemTest& other) {
      return &other != &test && other.breaks(solution) &&
             other.results[solution]->status == test.results[solution]->status &&
             bulk_of(other.instance) <= bulk_of(test.instance);
    };
    if (test.breaks(solution) && std::ranges::none_of(tests, does_as_well)) return true;
  }
  return false;
}

/// Edge cases are of one kind if their answers are, and they agree in being one row or column and in having one end.
auto kind_of_edge(const ProblemTest& test) {
  const Instance& instance = test.instance;
  return std::tuple(instance.grid->rows() == 1, instance.grid->cols() == 1, instance.start == instance.goal,
                    AnswerOutline(test).kind);
}

/// The first edge case of a kind may break a solution that is yet to be written.
bool is_a_new_edge(const ProblemTest& test, const std::vector<ProblemTest>& tests) {
  return std::none_of(tests.data(), &test, [&](const ProblemTest& earlier) {
    return earlier.kind == test.kind && kind_of_edge(earlier) == kind_of_edge(test);
  });
}

/// Two times are told apart if one is this many times the other, and more than the start of a process can vary.
constexpr double kClearFactor = 2;
constexpr double kLeastClearSeconds = 0.05;
/// With no slow solution to stay under, a limit leaves the right ones this much room.
constexpr double kRoomFactor = 3;

double seconds_of(std::int64_t time_ns) { return static_cast<double>(time_ns) * 1e-9; }

Category category_of(Status status) {
  if (status == Status::wrong) return Category::wrong_answer;
  return status == Status::timeout ? Category::time_limit_exceeded : Category::run_time_error;
}

/// By its worst failure, since the format allows a wrong solution to be neither slow nor crashing, and a slow one not
/// to crash.
Grade grade_by_failures(const TestSet& set, std::size_t solution) {
  Grade grade{.claim = claim_on(set.solutions[solution])};
  for (const ProblemTest& test : set.tests) {
    if (!test.breaks(solution)) continue;
    const Category category = category_of(test.results[solution]->status);
    if (category > grade.category ||
        (category == grade.category && bulk_of(test.instance) < bulk_of(grade.test->instance))) {
      grade.category = category;
      grade.test = &test;
    }
  }
  return grade;
}

/// Midway by ratio. Contests take whole seconds, so such a limit is chosen where one leaves room on both sides.
std::optional<double> limit_between(double right, std::optional<double> slow) {
  const double roomy = std::max(1.0, std::ceil(kRoomFactor * right));
  if (!slow || kClearFactor * roomy <= *slow) return roomy;
  if (*slow < kClearFactor * right) return std::nullopt;
  const double middle = std::sqrt(std::max(right, kLeastClearSeconds / kClearFactor) * *slow);
  const double whole = std::max(1.0, std::round(middle));
  constexpr double kLeastRoom = 1.3;
  if (whole >= kLeastRoom * right && kLeastRoom * whole <= *slow) return whole;
  const double unit = std::pow(10, std::floor(std::log10(middle)) - 1);
  return std::round(middle / unit) * unit;
}

/// Whether that changes any of its results.
bool hold_to_limit(TestSet& set, std::size_t solution, double limit) {
  bool has_changed = false;
  for (ProblemTest& test : set.tests) {
    std::optional<TestResult>& result = test.results[solution];
    if (!result || result->status == Status::timeout || seconds_of(result->cpu_ns) <= limit) continue;
    result->status = Status::timeout;
    result->reason = fmt::format("it takes {:.3f} s, past the time limit", seconds_of(result->cpu_ns));
    has_changed = true;
  }
  return has_changed;
}

std::optional<FolderClaim> claim_of_folder(std::string_view name) {
  for (std::size_t place = 0; place < kCategoryNames.size(); ++place) {
    if (same_ignoring_case(name, kCategoryNames.at(place))) return FolderClaim{static_cast<Category>(place)};
  }
  if (same_ignoring_case(name, "rejected") || same_ignoring_case(name, "partially_accepted"))
    return FolderClaim{Category::wrong_answer, Category::run_time_error};
  if (same_ignoring_case(name, "brute_force"))
    return FolderClaim{Category::time_limit_exceeded, Category::run_time_error};
  return std::nullopt;
}

}  // namespace

const ProblemTest* TestSet::first_to_break(std::size_t solution) const {
  const auto test = std::ranges::find_if(tests, [&](const ProblemTest& each) { return each.breaks(solution); });
  return test == tests.end() ? nullptr : &*test;
}

const ProblemTest* TestSet::slowest_for(std::size_t solution) const {
  const auto test = std::ranges::max_element(
      tests, {}, [&](const ProblemTest& each) { return each.results[solution] ? each.results[solution]->cpu_ns : -1; });
  return test == tests.end() || !test->results[solution] ? nullptr : &*test;
}

std::int64_t TestSet::most_cpu_ns(std::size_t solution) const {
  const ProblemTest* test = slowest_for(solution);
  return test == nullptr ? 0 : test->results[solution]->cpu_ns;
}

bool TestSet::has_status(std::size_t solution, Status status) const {
  return std::ranges::any_of(tests, [&](const ProblemTest& test) {
    return test.results[solution] && test.results[solution]->status == status;
  });
}

void TestSet::tidy() {
  using enum ProblemTest::Kind;
  std::ranges::stable_sort(tests, {}, [](const ProblemTest& test) {
    const bool keeps_order = test.kind == large || !test.file.empty();
    return std::pair(test.kind, keeps_order ? 0 : bulk_of(test.instance));
  });
  // From the last to the first, so that of two that do the same the earlier stays.
  for (std::size_t place = tests.size(); place-- > 0;) {
    const ProblemTest& test = tests[place];
    const bool may_go = test.kind == edge_case || test.kind == smallest_failure || test.kind == hunted;
    bool is_needed = !may_go || is_needed_to_break(test, tests);
    is_needed = is_needed || (test.kind == edge_case && is_a_new_edge(test, tests));
    for (std::size_t solution = 0; test.kind == hunted && solution < solutions.size(); ++solution) {
      is_needed = is_needed || slowest_for(solution) == &test;
    }
    if (is_needed) continue;
    tests.erase(tests.begin() + static_cast<std::ptrdiff_t>(place));
    ++dropped;
  }
}

std::string TestSet::path_of(const ProblemTest& test) const {
  const auto place = &test - tests.data();
  const auto samples = std::ranges::count(tests, ProblemTest::Kind::sample, &ProblemTest::kind);
  if (place < samples) return fmt::format("sample/{}", place + 1);
  return fmt::format("secret/{:0{}}-{}", place - samples + 1,
                     std::max<std::size_t>(std::to_string(tests.size()).size(), 2), test.name);
}

std::optional<FolderClaim> claim_on(const PreparedSolver& solution) {
  const std::string_view label = solution.label;
  const std::filesystem::path whole = (std::filesystem::absolute(solution.command) / "").lexically_normal();
  std::filesystem::path above = whole.parent_path().parent_path();
  for (const std::string_view folder : split(label.substr(0, label.rfind('/') + 1), "/")) {
    if (const auto claim = claim_of_folder(folder)) return claim;
    above = above.parent_path();
  }
  return claim_of_folder(above.filename().native());
}

Grading grade(TestSet& set, double timeout_seconds) {
  Grading grading;
  for (std::size_t solution = 0; solution < set.solutions.size(); ++solution) {
    Grade& grade = grading.grades.emplace_back(grade_by_failures(set, solution));
    grade.was_stopped = set.has_status(solution, Status::timeout);
    if (grade.category == Category::accepted && grade.is_as_claimed()) {
      grading.slowest_right = std::max(grading.slowest_right, seconds_of(set.most_cpu_ns(solution)));
    }
  }
  const auto seconds_taken_by = [&](std::size_t solution) {
    return grading.grades[solution].was_stopped ? timeout_seconds : seconds_of(set.most_cpu_ns(solution));
  };
  const auto note_if_slow = [&](std::size_t solution) {
    const Grade& grade = grading.grades[solution];
    const double seconds = seconds_taken_by(solution);
    if (grade.category != Category::time_limit_exceeded || seconds > grading.fastest_slow.value_or(seconds)) return;
    grading.fastest_slow = seconds;
    grading.fastest_slow_was_stopped = grade.was_stopped;
  };
  for (std::size_t solution = 0; solution < set.solutions.size(); ++solution) {
    Grade& grade = grading.grades[solution];
    if (grade.category == Category::accepted && grade.claim && grade.claim->allows(Category::time_limit_exceeded) &&
        seconds_taken_by(solution) >= std::max(kClearFactor * grading.slowest_right, kLeastClearSeconds)) {
      grade.category = Category::time_limit_exceeded;
      grade.test = set.slowest_for(solution);
    }
    note_if_slow(solution);
  }
  grading.time_limit = limit_between(grading.slowest_right, grading.fastest_slow);
  for (std::size_t solution = 0; grading.time_limit && solution < set.solutions.size(); ++solution) {
    if (!hold_to_limit(set, solution, *grading.time_limit)) continue;
    const Grade under_limit = grade_by_failures(set, solution);
    grading.grades[solution].category = under_limit.category;
    grading.grades[solution].test = under_limit.test;
    note_if_slow(solution);
  }
  return grading;
}

}  // namespace gridbench
