// Solves a stream of cases in parallel, and hands the answers on in order.
#include <fmt/core.h>
#include <oneapi/tbb/enumerable_thread_specific.h>

#include <deque>
#include <exception>

#include "base/errors.hpp"
#include "base/messages.hpp"
#include "harness/judge/judge.hpp"
#include "harness/library/calls.hpp"
#include "harness/measure/measurer.hpp"
#include "harness/measure/reference.hpp"
#include "harness/measure/shared_indexes.hpp"
#include "harness/resources.hpp"
#include "harness/run/batch_flow.hpp"
#include "harness/source/case_input.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

/// Where the work grows exponentially, a grid of this side is worth all the threads. Smaller ones go side by side.
constexpr int kSideForAllThreads = 13;

struct CaseBatch : SolvedCases {
  std::vector<std::shared_ptr<SharedIndexes>> indexes;  ///< For each case.
  std::string proofs;
  /// Ends the work once the answers before it are taken.
  std::exception_ptr failure;
};

/// Leaves the rest of a batch unsolved.
class TextEnds : public std::exception {};

class CaseSolver {
 public:
  CaseSolver(CaseSource& cases, const PreparedSolver& solver, const Resources& resources, const SolveOutput& output)
      : problem_(solver.problem),
        cases_(cases),
        resources_(resources),
        output_(output),
        solvers_{solver},
        threads_(threads_of(resources_)),
        measurers_(settings_for(1)) {
    if (output.proofs) prover_.emplace(solver_);
  }

  /// A case that takes all threads interrupts the flow, and the calling thread solves it. Only oneTBB's own threads
  /// come to a solver's help, so on one of those it would be a thread short.
  void run() {
    std::optional<CaseBatch> large;
    const auto read = [&] {
      std::optional<CaseBatch> batch = read_batch();
      if (batch && takes_all_threads(*batch)) batch.swap(large);
      return batch;
    };
    const auto deliver = [&](CaseBatch& batch) {
      show_status("");
      if (output_.proofs) output_.proofs(batch.proofs);
      output_.take(batch);
      if (batch.failure) std::rethrow_exception(batch.failure);
    };
    const BatchFlow<CaseBatch> flow{read, [&](CaseBatch& batch) { solve(batch, 1); }, deliver};
    with_threads(threads_, [&] {
      for (;; large.reset()) {
        flow.run(threads_ == 1 ? 1 : 4 * threads_);
        if (!large || interrupted()) return;
        solve(*large, threads_);
        deliver(*large);
      }
    });
  }

 private:
  /// Enough work to be worth handing to a thread.
  std::optional<CaseBatch> read_batch() {
    constexpr std::int64_t kCellsInBatch = 1 << 17;
    CaseBatch batch;
    batch.first_number = cases_read_ + 1;
    try {
      for (std::int64_t work = 0; work < kCellsInBatch && !input_is_over_;) {
        std::optional<Case> next = held_over_ ? std::exchange(held_over_, std::nullopt) : cases_.next();
        input_is_over_ = !next;
        if (!next) break;
        const std::int64_t cells = next->instance.grid->cell_count();
        work += !traits_of(problem_).exponential ? cells + 64 : is_large(*next) ? kCellsInBatch : cells * cells + 64;
        if (is_large(*next) && !batch.cases.empty()) {
          held_over_ = std::move(next);
        } else {
          batch.indexes.push_back(indexes_for(next->instance.grid));
          batch.cases.push_back(std::move(*next));
        }
      }
    } catch (const BadInput&) {
      batch.failure = std::current_exception();
      input_is_over_ = true;
    }
    cases_read_ += std::ssize(batch.cases);
    if (batch.cases.empty() && !batch.failure) return std::nullopt;
    return batch;
  }

  bool is_large(const Case& next) const {
    return traits_of(problem_).exponential && next.instance.grid->rows() >= kSideForAllThreads;
  }
  bool takes_all_threads(const CaseBatch& batch) const {
    return solver_.parallel && batch.cases.size() == 1 && is_large(batch.cases.front());
  }

  /// The input is read once, so which query is a map's last is not known. The latest few maps keep their indexes.
  /// A grid that only its own case holds has no other query.
  std::shared_ptr<SharedIndexes> indexes_for(const std::shared_ptr<const Grid>& map) {
    constexpr std::size_t kMostKept = 4;
    if (!solver_.has_index || map.use_count() == 1) return nullptr;
    for (const auto& [grid, indexes] : latest_indexes_) {
      if (grid == map) return indexes;
    }
    if (latest_indexes_.size() == kMostKept) latest_indexes_.pop_front();
    return latest_indexes_.emplace_back(map, std::make_shared<SharedIndexes>()).second;
  }

  MeasureSettings settings_for(int threads) const {
    MeasureSettings settings = judged_solving(resources_, threads);
    if (!output_.judged) std::tie(settings.ask_reference, settings.prove) = std::pair(AskReference::never, false);
    return settings;
  }

  void solve(CaseBatch& batch, int threads) {
    MeasureSettings settings = settings_for(threads);
    if (batch.cases.size() == 1 && is_large(batch.cases.front())) {
      settings.watch_bounds = [number = batch.first_number](const Bounds& bounds) {
        show_status(fmt::format("case {}: {}", number, bounds_in_words(bounds.lower, bounds.upper)));
      };
    }
    batch.solves.reserve(batch.cases.size());
    try {
      if (prover_) return prove(batch, settings);
      if (!settings.watch_bounds) return solve(batch, measurers_.local());
      Measurer measurer(settings);
      solve(batch, measurer);
    } catch (const TextEnds&) {
      return;
    } catch (const std::runtime_error&) {
      batch.failure = std::current_exception();
    }
  }

  /// A large case is solved when its turn to be taken has come, so its proof, which is long, is not held back.
  void prove(CaseBatch& batch, const MeasureSettings& settings) {
    const ProofSink to_batch = [&](std::string_view piece) { batch.proofs += piece; };
    const ProofSink& sink = takes_all_threads(batch) ? output_.proofs : to_batch;
    Workspace workspace;
    workspace.watch_bounds(settings.watch_bounds);
    for (const Case& each : batch.cases)
      add(prover_->solve(each.instance, settings.method.limits, workspace, sink), batch);
  }

  void solve(CaseBatch& batch, Measurer& measurer) const {
    std::vector<MeasuredCase> cases;
    cases.reserve(batch.cases.size());
    for (std::size_t index = 0; index < batch.cases.size(); ++index) {
      const std::string id = std::to_string(batch.first_number + static_cast<std::int64_t>(index));
      cases.emplace_back(batch.cases[index].instance, 1, id).indexes = std::move(batch.indexes[index]);
    }
    measurer.measure(cases, solvers_, [&](std::span<MeasuredCase> finished) {
      for (MeasuredCase& measured : finished) add(solve_of(measured), batch);
    });
  }

  Measurement solve_of(MeasuredCase& measured) const {
    if (output_.judged) {
      const Judgement judgement = judge(measured, solvers_, false);
      if (const Verdict& verdict = judgement.verdicts.front().front(); verdict.status == Status::wrong)
        return Measurement::ended(Status::wrong, verdict.reason);
    }
    return std::move(measured.measurements.front().front());
  }

  void add(Measurement measurement, CaseBatch& batch) const {
    const std::int64_t index = std::ssize(batch.solves);
    const Measurement& added = batch.solves.emplace_back(std::move(measurement));
    if (!output_.as_text) return;
    if (added.status != Status::ok) throw TextEnds();
    if (batch.first_number + index > 1) batch.text += definition_of(problem_).answers.between;
    batch.text += format_answer(batch.cases[index].instance, *added.answer);
  }

  Problem problem_;
  CaseSource& cases_;
  const Resources& resources_;
  const SolveOutput& output_;
  const Solvers solvers_;
  const PreparedSolver& solver_ = solvers_.front();
  int threads_;
  std::optional<Case> held_over_;
  std::int64_t cases_read_ = 0;
  bool input_is_over_ = false;
  std::deque<std::pair<std::shared_ptr<const Grid>, std::shared_ptr<SharedIndexes>>> latest_indexes_;
  tbb::enumerable_thread_specific<Measurer> measurers_;
  std::optional<ProvingSolver> prover_;
};

}  // namespace

MeasureSettings judged_solving(const Resources& resources, int solver_threads) {
  return {.method = {limits_of(resources, solver_threads), false},
          .ask_reference = AskReference::on_answers,
          .trust_built_in = true,
          .prove = true};
}

void fail_without_answer(const std::string& where, const PreparedSolver& solver, Status status,
                         const std::string& reason) {
  const std::string message = fmt::format("{}: {} for {}: {}", where, name_of(status), solver.label, reason);
  if (is_finding(status)) throw SolverCrashed(message);
  throw CannotFinish(message);
}

std::string bounds_in_words(std::optional<std::int64_t> lower, std::optional<std::int64_t> upper) {
  if (lower && upper) return fmt::format("the answer has at least {} and at most {} moves", *lower, *upper);
  if (upper) return fmt::format("the answer has at most {} moves", *upper);
  return lower ? fmt::format("the answer has at least {} moves", *lower) : "";
}

PreparedSolver requested_solver(const SolveRequest& request, Problem problem, const Catalog& catalog) {
  return prepare_solver(catalog.solvers, problem,
                        request.solver.empty() ? traits_of(problem).fastest_solver : request.solver);
}

void solve_cases(CaseSource& cases, const PreparedSolver& solver, const Resources& resources,
                 const SolveOutput& output) {
  CaseSolver(cases, solver, resources, output).run();
}

std::vector<Solution> solve(std::span<const Instance> instances, const SolveRequest& request, const Caller& caller) {
  std::vector<Solution> solutions;
  if (instances.empty()) return solutions;
  solutions.reserve(instances.size());
  bool is_exact = true;
  const auto take = [&](const SolvedCases& solved) {
    for (const Measurement& each : solved.solves) {
      solutions.push_back({each.status, each.reason, each.status == Status::ok ? *each.answer : Answer(),
                           each.lower_bound, each.upper_bound, is_exact});
    }
    note_progress(std::ssize(solutions), std::ssize(instances));
  };
  call_as_library(caller, !caller.extensions.solvers.empty(), [&](const Catalog& catalog) {
    check_instances(instances);
    const PreparedSolver solver = requested_solver(request, instances.front().problem, catalog);
    is_exact = solver.exact;
    solve_cases(*cases_in({instances}), solver, request.resources, {.take = take, .judged = request.judge});
  });
  return solutions;
}

}  // namespace gridbench
