// The commands generate, solve, check, run and stress as functions, which return their results and print nothing.
//
// Any thread may call them, in a program that has other threads. Calls take turns, since each uses all CPUs. They leave
// the program's signals and allocator as they are, and no process or thread of theirs outlives them.
//
// Each throws std::invalid_argument for a bad request or input, Cancelled if the caller stops it, and
// std::runtime_error if it cannot finish. What a solver does wrong is a result, never an exception.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "gridbench/gridbench.hpp"
#include "gridbench/settings.hpp"
#include "gridbench/status.hpp"

namespace gridbench {

/// What the calling program brings to a call.
///
/// Both callbacks run on the calling thread, and must not make another call of this header. If one throws, the work is
/// stopped, and that exception leaves the call.
struct Caller {
  struct Progress {
    std::int64_t done = 0;   ///< Instances.
    std::int64_t total = 0;  ///< 0 where that is not known.
  };

  /// Its own solvers and families, which requests can then name. The solvers run in copies of the process, so they
  /// are held to the limits and can crash, and what they change in memory stays there.
  Extensions extensions = {};
  /// Called ten times a second, even if nothing has changed, and at the end.
  std::function<void(const Progress&)> on_progress = {};
  /// Gets each warning and remark that the command would print on standard error.
  std::function<void(const std::string&)> on_message = {};
  /// Lets another thread, or a callback, stop the call.
  std::stop_token stop = {};
};

class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("the call was cancelled") {}
};

/// The reference, the checker or the validator of your own problem has failed, which is no solution's fault.
class CannotJudge : public std::runtime_error {
 public:
  CannotJudge(const std::string& cause, Instance input) : std::runtime_error(cause), instance(std::move(input)) {}
  Instance instance;
};

/// A problem as the command line takes it: a built-in one's name, or the path of your own problem's file.
Problem load_problem(const std::string& name_or_path, const Caller& caller = {});

struct GenerateRequest {
  Problem problem = {};
  std::string family;  ///< Perhaps with options, as in `perfect:algorithm=wilson`.
  int rows = 0;
  int cols = 0;
  std::optional<double> density = {};
  std::int64_t count = 1;  ///< Of grids.
  std::uint64_t seed = 1;  ///< The first grid's. Those of the others are drawn from it.
  /// On each grid, between random ends that have a way between them. With none, a grid is one instance.
  std::int64_t queries = 0;
  std::optional<std::int64_t> sources = {};  ///< How many a field has.
  std::string ends = {};                     ///< `corners` or `random`. Without it, the problem's usual ends.
  /// On the number of moves of the best answer.
  std::optional<std::int64_t> min_length = {};
  std::optional<std::int64_t> max_length = {};
  bool answers = false;  ///< Whether to solve the instances too, and judge the answers.
  /// Rounds the costs that have fractions as a .npz from `generate` has them, before any answer is found.
  bool float32_costs = false;
  Resources resources = {};
};

/// Instances of one problem. Each other vector is empty, or has an entry for each instance.
struct Dataset {
  std::vector<Instance> instances;
  std::vector<std::uint64_t> seeds = {};  ///< The seed that makes its grid again.
  std::vector<Answer> answers = {};
  /// What else makes a generated one again: the family with its options, among them the ends and the bounds.
  std::string family = {};
  double density = 0;
  /// Whether the answers are an exact solver's. Others are saved only if the judge can show that they are the best.
  bool answers_are_exact = false;
};
using GenerateResult = Dataset;

Dataset generate(const GenerateRequest& request, const Caller& caller = {});

struct SolveRequest {
  std::string solver = {};  ///< Perhaps with options. Without it, the problem's fastest.
  Resources resources = {};
  bool judge = false;  ///< Whether an answer must pass check() to be `ok`.
};

struct Solution {
  Status status = Status::ok;  ///< `ok` says that there is an answer. Only `judge` or check() judges it.
  std::string reason = {};     ///< For any other status.
  Answer answer = {};
  /// On the best answer's length, as far as an inexact or unfinished solve has shown them.
  std::optional<std::int64_t> lower_bound = {};
  std::optional<std::int64_t> upper_bound = {};
  bool exact = true;  ///< Whether the solver promises a best answer.
};

/// One for each instance, in their order. The instances are of one problem.
std::vector<Solution> solve(std::span<const Instance> instances, const SolveRequest& request = {},
                            const Caller& caller = {});

struct CheckRequest {
  /// An inexact answer must be valid, but need not be the best.
  bool exact = true;
  /// Accepts any shortest answer, where the problem asks for the smallest.
  bool any_shortest = false;
  /// For the solvers that try to refute an answer, where the problem's verifier cannot tell.
  Resources resources = {.timeout_seconds = 10};
};

struct CheckedAnswer {
  /// `wrong`; `ok` if it is known to be right; or `timeout` if it is valid, but neither proven nor refuted.
  Status status = Status::ok;
  Checked checked = Checked::no;
  std::string reason = {};
  /// Of a valid answer, and of the best one that is known. -1 is "no way". Empty where answers have no cost.
  std::optional<double> cost = {};
  std::optional<double> best_cost = {};
  /// Of an inexact answer: its cost divided by the optimum, where that is known.
  std::optional<double> suboptimality = {};
};

/// `answers[i]` is meant for `instances[i]`.
std::vector<CheckedAnswer> check(std::span<const Instance> instances, std::span<const Answer> answers,
                                 const CheckRequest& request = {}, const Caller& caller = {});

/// The members are `run`'s flags, but for the first.
/// What made an instance, as a Dataset has it. An empty family says that it is not known.
struct Origin {
  std::string family;
  double density = 0;
  std::uint64_t seed = 0;
};

struct RunRequest {
  std::span<const Instance> instances = {};  ///< Of one problem. They come before `inputs`.
  std::vector<std::string> inputs = {};      ///< Suites, files and folders.
  std::optional<Problem> problem = {};
  MapOptions maps = {};
  SolverChoice solvers = {};
  std::vector<std::string> vary = {};  ///< Each as in `w=64,256`.
  std::vector<std::string> counters = {};
  std::string baseline = {};
  /// It must have a timeout. A suite's `timeout` and `memory` replace those that are left at their defaults.
  Resources resources = {.timeout_seconds = 10};
  std::optional<int> repeat = {};
  int solver_threads = 1;
  bool pin = false;
  bool any_shortest = false;
  bool prove = false;
  int shard_index = 0;
  int shard_count = 1;
  bool resume = false;
  bool extend = false;
  bool any_build = false;
  std::string label = {};
  /// The results folder, with every column and the reports. Without it, the call leaves no file.
  std::filesystem::path out = {};
  /// Empty, or one for each of `instances`. The rows then have a family and a seed, and the summary goes by family.
  std::span<const Origin> origins = {};
};

/// One repeat of one solver on one instance: the main columns of runs.csv.
struct RunRow {
  std::int64_t instance = 0;  ///< Its place among all of the run's, from 0.
  std::string solver;
  int repeat = 0;
  Status status = Status::ok;
  Checked checked = Checked::no;
  std::string reason;
  std::optional<double> cost;
  std::optional<double> suboptimality;
  std::optional<std::int64_t> wall_ns;
  std::optional<std::int64_t> expanded;
};

struct RunResult {
  std::vector<RunRow> rows;   ///< In the order of the instances.
  std::int64_t findings = 0;  ///< Wrong answers and crashes.
  std::string summary;        ///< As the command prints it.
};

/// After Cancelled, `out` has the finished instances, and `resume` does the rest.
RunResult run(const RunRequest& request, const Caller& caller = {});

/// The members are `stress`'s flags, but for `each_solver`.
struct StressRequest {
  Problem problem = {};
  SolverChoice solvers = {};
  /// The search ends with the first of these. With neither, it takes 10 seconds.
  std::optional<double> seconds = {};
  std::optional<std::int64_t> count = {};
  std::uint64_t seed = 1;
  std::optional<int> max_size = {};
  bool keep_guarantees = true;
  bool solvable_only = false;
  bool any_shortest = false;
  bool each_solver = false;                      ///< Whether the others go on when one solver has failed.
  Resources resources = {.timeout_seconds = 2};  ///< It must have a timeout.
};

struct StressFailure {
  std::string solver;
  Status status = Status::wrong;
  std::string reason;
  Instance instance;  ///< Shrunk.
  std::optional<Answer> expected;
  std::optional<Answer> actual;
  std::string standard_error;  ///< The end of an external program's.
};

struct StressResult {
  /// Of one solver's instances. Those past a limit or unsupported were not judged.
  struct Counts {
    std::int64_t tried = 0;
    std::int64_t past_limits = 0;
    std::int64_t unsupported = 0;
  };

  std::vector<StressFailure> failures;  ///< One at the most, without `each_solver`.
  std::int64_t instances = 0;
  std::int64_t unproven = 0;  ///< The instances with an answer that is valid, but neither proven nor refuted.
  std::map<std::string, Counts> by_solver;
};

StressResult stress(const StressRequest& request, const Caller& caller = {});

}  // namespace gridbench
