// The work behind each call of gridbench/library.hpp, which is also the work of the command of that name. A command
// adds reading and printing. A library call adds call_as_library(), and gathers the results.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gridbench/library.hpp"
#include "harness/catalog.hpp"
#include "harness/measure/measurer.hpp"
#include "harness/stress/search.hpp"
#include "problems/cases/case_file.hpp"
#include "problems/cases/recipe.hpp"
#include "solvers/proving.hpp"

namespace gridbench {

/// Runs `work` on a thread of its own, with its messages held back, while this thread serves the caller's callbacks.
/// `needs_workers` says whether any C++ solver is to run in a process of its own.
void call_as_library(const Caller& caller, bool needs_workers, const std::function<void(const Catalog&)>& work);

/// As solve() of gridbench.hpp, which no call on another thread interrupts. The solver calls `look_for_interruption`
/// every few thousand cells, and that may throw.
Answer solve_here(const Instance& instance, std::function<void()> look_for_interruption);

/// Throws BadInput unless they are of one problem, and solvers can be given them. It may run the problem's validator.
void check_instances(std::span<const Instance> instances);

/// Gets some consecutive instances, on any thread; with queries, they are of one grid. The functions that it returns
/// are called one at a time, in the order of the instances.
using TakeGenerated = std::function<std::function<void()>(Dataset)>;

void generate_instances(const GenerateRequest& request, const Catalog& catalog, const TakeGenerated& take);

struct SolvedCases {
  std::int64_t first_number = 1;
  std::vector<Case> cases;
  std::vector<Measurement> solves;  ///< For each case, unless the text ends before that.
  std::string text;
};

struct SolveOutput {
  /// Gets the cases in their order.
  std::function<void(const SolvedCases&)> take;
  /// Writes the answers as text too. That has no place for a missing one, so it ends at the first solve that is not
  /// `ok`.
  bool as_text = false;
  /// If given, it gets a proof of each answer.
  ProofSink proofs = {};
  /// Makes a solve `wrong` if the judge objects to its answer.
  bool judged = false;
};

PreparedSolver requested_solver(const SolveRequest& request, Problem problem, const Catalog& catalog);

/// If `cases` throws, the cases before that are still solved and taken.
void solve_cases(CaseSource& cases, const PreparedSolver& solver, const Resources& resources,
                 const SolveOutput& output);

/// For solves that are not timed, but whose answers are to be judged.
MeasureSettings judged_solving(const Resources& resources, int solver_threads);

/// Throws SolverCrashed for a finding, and else CannotFinish. `where` names the case.
[[noreturn]] void fail_without_answer(const std::string& where, const PreparedSolver& solver, Status status,
                                      const std::string& reason);

/// Empty if there are none.
std::string bounds_in_words(std::optional<std::int64_t> lower, std::optional<std::int64_t> upper);

/// `answer_to(i)` is the one for `instances[i]`. With `proofs`, no solver is asked, and a valid answer whose proof
/// shows nothing is `unsupported`.
std::vector<CheckedAnswer> check_answers(std::span<const Instance> instances,
                                         const std::function<Measurement(std::size_t)>& answer_to,
                                         const CheckRequest& request, TextInput* proofs = nullptr);

/// Throws BadInput for an answer that is wrong, or not known to be a best one. Messages count from `first_index`.
/// Without a timeout, the judge has that of check().
void judge_before_saving(const Dataset& dataset, std::int64_t first_index = 0,
                         std::optional<double> timeout_seconds = {});

/// What a results folder records of a command line.
struct TypedCommand {
  std::vector<std::string> words;
  std::string forced_vector_target;
};

/// Returns the number of findings. `on_summary` is called once the folder has its reports. After that, this throws
/// CannotFinish if the run is unfinished or has measured nothing.
std::int64_t run_into_folder(const RunRequest& request, const Catalog& catalog, const TypedCommand& typed,
                             const std::function<void(const std::string&)>& on_summary,
                             std::vector<RunRow>* rows = nullptr);

/// The failures are shrunk.
SearchResult stress_solvers(const StressRequest& request, const Catalog& catalog, std::vector<Instance> included = {});

}  // namespace gridbench
