#include "harness/testset/test_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "problems/definition.hpp"
#include "problems/tokens.hpp"

namespace gridbench {
namespace {

/// Whether `test` breaks a solution that no other test of its size or less breaks in that way.
bool is_needed_to_break(const ProblemTest& test, const std::vector<ProblemTest>& tests) {
  for (std::size_t solution = 0; solution < test.outcomes.size(); ++solution) {
    const auto does_as_well = [&](const ProblemTest& other) {
      return &other != &test && other.breaks(solution) &&
             other.outcomes[solution]->status == test.outcomes[solution]->status &&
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

}  // namespace

const ProblemTest* TestSet::first_to_break(std::size_t solution) const {
  const auto test = std::ranges::find_if(tests, [&](const ProblemTest& each) { return each.breaks(solution); });
  return test == tests.end() ? nullptr : &*test;
}

const ProblemTest* TestSet::slowest_for(std::size_t solution) const {
  const auto test = std::ranges::max_element(tests, {}, [&](const ProblemTest& each) {
    return each.outcomes[solution] ? each.outcomes[solution]->cpu_ns : -1;
  });
  return test == tests.end() || !test->outcomes[solution] ? nullptr : &*test;
}

std::int64_t TestSet::most_cpu_ns(std::size_t solution) const {
  const ProblemTest* test = slowest_for(solution);
  return test == nullptr ? 0 : test->outcomes[solution]->cpu_ns;
}

bool TestSet::has_status(std::size_t solution, Status status) const {
  return std::ranges::any_of(tests, [&](const ProblemTest& test) {
    return test.outcomes[solution] && test.outcomes[solution]->status == status;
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

}  // namespace gridbench
