#include "harness/testset/test_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/text.hpp"
#include "problems/definition.hpp"
#include "problems/tokens.hpp"

namespace gridbench {
namespace {

/// Whether `test` breaks a solution that no other test of its size or less breaks in that way.
bool is_needed_to_break(const ProblemTest& test, const std::vector<ProblemTest>& tests) {
  for (std::size_t solution = 0; solution < test.results.size(); ++solution) {
    const auto does_as_well = [&](const ProblemTest& other) {
      return &other != &test && other.breaks(solution) &&
             other.results[solution]->status == test.results[solution]->status &&
             other.instance.grid->cell_count() <= test.instance.grid->cell_count();
    };
    if (test.breaks(solution) && std::ranges::none_of(tests, does_as_well)) return true;
  }
  return false;
}

/// Tests are of one kind if they agree in being a single row or column, and their answers in first word and size.
auto kind_of_edge(const ProblemTest& test) {
  const std::string answer = format_answer(test.instance, *test.answer);
  return std::tuple(test.instance.grid->rows() == 1, test.instance.grid->cols() == 1, std::string(peek_token(answer)),
                    answer.size());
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

/// By its first failure, as a contest does; but a later one that bears out its folder counts too.
Grade grade_by_failures(const TestSet& set, std::size_t solution) {
  Grade grade{.claimed = claimed_category(set.solutions[solution].label)};
  for (const ProblemTest& test : set.tests) {
    if (!test.breaks(solution)) continue;
    const Category category = category_of(test.results[solution]->status);
    const bool decides = grade.test == nullptr || (category == grade.claimed && !grade.is_as_claimed());
    if (decides ||
        (category == grade.category && test.instance.grid->cell_count() < grade.test->instance.grid->cell_count())) {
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
    return std::pair(test.kind, test.kind == full_size ? 0 : test.instance.grid->cell_count());
  });
  // From the last to the first, so that of two that do the same the earlier stays.
  for (std::size_t place = tests.size(); place-- > 0;) {
    const ProblemTest& test = tests[place];
    bool is_needed = test.kind == sample || test.kind == full_size || is_needed_to_break(test, tests);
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

std::optional<Category> claimed_category(std::string_view label) {
  const auto [folder, rest] = split_at_first(label, '/');
  for (std::size_t place = 0; place < kCategoryNames.size() && !rest.empty(); ++place) {
    if (same_ignoring_case(folder, kCategoryNames.at(place))) return static_cast<Category>(place);
  }
  return std::nullopt;
}

Grading grade(const TestSet& set, double timeout_seconds) {
  Grading grading;
  for (std::size_t solution = 0; solution < set.solutions.size(); ++solution) {
    const Grade& grade = grading.grades.emplace_back(grade_by_failures(set, solution));
    if (grade.category == Category::accepted && grade.is_as_claimed()) {
      grading.slowest_right = std::max(grading.slowest_right, seconds_of(set.most_cpu_ns(solution)));
    }
  }
  for (std::size_t solution = 0; solution < set.solutions.size(); ++solution) {
    Grade& grade = grading.grades[solution];
    const bool was_stopped = set.has_status(solution, Status::timeout);
    const double seconds = was_stopped ? timeout_seconds : seconds_of(set.most_cpu_ns(solution));
    if (grade.category == Category::accepted && grade.claimed == Category::time_limit_exceeded &&
        seconds >= std::max(kClearFactor * grading.slowest_right, kLeastClearSeconds)) {
      grade.category = Category::time_limit_exceeded;
      grade.test = set.slowest_for(solution);
    }
    if (grade.category == Category::time_limit_exceeded && seconds <= grading.fastest_slow.value_or(seconds)) {
      grading.fastest_slow = seconds;
      grading.fastest_slow_was_stopped = was_stopped;
    }
  }
  grading.time_limit = limit_between(grading.slowest_right, grading.fastest_slow);
  return grading;
}

}  // namespace gridbench
