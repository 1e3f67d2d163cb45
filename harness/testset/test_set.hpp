// Tests for a problem, with what each solution did on each. Grading sorts the solutions into the folders of a problem
// package, and finds a time limit that parts the right from the slow.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "gridbench/family.hpp"
#include "gridbench/status.hpp"
#include "harness/measure/prepared_solver.hpp"
#include "harness/stress/probes.hpp"

namespace gridbench {

struct TestResult {
  Status status = Status::ok;
  std::string reason;
  std::int64_t cpu_ns = 0;
};

struct ProblemTest {
  /// Also the order of the tests.
  enum class Kind { sample, included, edge_case, smallest_failure, middle_size, large, hunted };

  Kind kind = Kind::sample;
  std::string name;
  /// Why it is there.
  std::string description;
  Instance instance;
  /// Empty until it has been run, and if nothing can tell.
  std::optional<Answer> answer = {};
  /// For each solution. Empty where it was not run: one that has timed out is spared the other large tests.
  std::vector<std::optional<TestResult>> results = {};
  /// Where the user's own input comes from. Empty for any other test.
  std::string file = {};

  bool breaks(std::size_t solution) const { return results[solution] && results[solution]->status != Status::ok; }
};

struct TestSet {
  Solvers solutions;
  std::vector<ProblemTest> tests;
  /// How many instances the search tried on each solution.
  std::vector<std::int64_t> searched;
  /// The tests that added nothing, and those that the problem refused.
  std::size_t dropped = 0;
  std::vector<std::string> refused;

  /// The first test that breaks it, if any.
  const ProblemTest* first_to_break(std::size_t solution) const;
  /// The test on which it took the most CPU time; null if it was never run.
  const ProblemTest* slowest_for(std::size_t solution) const;
  std::int64_t most_cpu_ns(std::size_t solution) const;
  bool has_status(std::size_t solution, Status status) const;

  /// Sorts the tests, and drops those that add nothing.
  void tidy();
  /// Such as "sample/1" or "secret/07-spiral".
  std::string path_of(const ProblemTest& test) const;
};

/// From the best to the worst.
enum class Category { accepted, wrong_answer, time_limit_exceeded, run_time_error };
inline constexpr std::array<std::string_view, 4> kCategoryNames{"accepted", "wrong_answer", "time_limit_exceeded",
                                                                "run_time_error"};
inline std::string_view name_of(Category category) { return kCategoryNames.at(static_cast<std::size_t>(category)); }

/// What a folder of a package says of its solutions.
struct FolderClaim {
  Category least = Category::accepted;
  Category most = least;

  bool allows(Category category) const { return category >= least && category <= most; }
};

/// That of a folder in its label, or else of the folder that the label starts from, if one makes any.
std::optional<FolderClaim> claim_on(const PreparedSolver& solution);

struct Grade {
  Category category = Category::accepted;
  std::optional<FolderClaim> claim;
  /// The smallest that shows it to be of that category. Null for one that is accepted.
  const ProblemTest* test = nullptr;
  /// Whether it met the limit at which the tests were run.
  bool was_stopped = false;

  bool is_as_claimed() const { return !claim || claim->allows(category); }
};

struct Grading {
  std::vector<Grade> grades;
  /// CPU seconds on their worst tests: of the slowest right solution, and of the fastest slow one.
  double slowest_right = 0;
  std::optional<double> fastest_slow;
  bool fastest_slow_was_stopped = false;
  /// Empty if the two are too close for any limit to part them.
  std::optional<double> time_limit;
};

/// A solution is slow if it timed out, or if its folder says so and it takes far longer than the right ones.
/// `timeout_seconds` is the limit at which the tests were run. Each result past the time limit that comes of it becomes
/// a timeout, as it will be for a judge.
Grading grade(TestSet& set, double timeout_seconds);

struct TestSetSettings {
  Domain domain;
  Limits limits;
  /// For the searches. Besides, every solution meets every test, however long that takes.
  double seconds = 0;
  std::uint64_t seed = 0;
  int threads = 1;
  bool any_shortest = false;
  std::vector<ProblemTest> included = {};
};

/// Every solution is an external program that compiles. Throws CannotFinish if the problem refuses every test.
TestSet build_test_set(Solvers solutions, const std::vector<Family>& families, const TestSetSettings& settings);

/// Throws BadInput unless the folder's name is one that the format allows, and it is empty or missing.
void check_package_folder(const std::filesystem::path& folder);

/// The folder appears whole or not at all.
void write_package(const std::filesystem::path& folder, const TestSet& set, const Grading& grading,
                   const TestSetSettings& settings);

}  // namespace gridbench
