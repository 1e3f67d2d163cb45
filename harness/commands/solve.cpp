// `gridbench solve`: answers only, in input order.
#include <fmt/core.h>
#include <oneapi/tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <deque>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "harness/catalog.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/measure/measurer.hpp"
#include "harness/measure/reference.hpp"
#include "harness/measure/shared_indexes.hpp"
#include "harness/resources.hpp"
#include "harness/run/batch_flow.hpp"
#include "problems/cases/case_file.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

struct SolveRequest {
  CaseFile file;
  std::string solver = "auto";
  std::optional<std::filesystem::path> proof;
  Resources resources;
};

/// From this side on, an `escape` board is worth all the threads. Smaller ones are solved side by side.
constexpr int kSideForAllThreads = 13;

struct CaseBatch {
  std::int64_t first_number = 1;
  std::vector<Case> cases;
  std::vector<std::shared_ptr<SharedIndexes>> indexes;  ///< For each case.
  std::string answers;
  std::string proofs;
  std::vector<std::string> notes;
  /// Ends the command once the answers before it are printed.
  std::exception_ptr failure;
};

std::string bounds_in_words(const Bounds& bounds) {
  if (bounds.lower && bounds.upper)
    return fmt::format("the answer has at least {} and at most {} moves", *bounds.lower, *bounds.upper);
  if (bounds.upper) return fmt::format("the answer has at most {} moves", *bounds.upper);
  return bounds.lower ? fmt::format("the answer has at least {} moves", *bounds.lower) : "";
}

class SolveCommand {
 public:
  SolveCommand(const SolveRequest& request, const Catalog& catalog)
      : request_(request),
        problem_(*request.file.problem),
        solvers_{prepare_solver(catalog.solvers, problem_, request.solver)},
        threads_(request.resources.threads()),
        cases_(request.file.open()),
        measurers_(settings_for(1)) {
    if (request.proof) {
      prover_.emplace(solver_);
      proof_file_.emplace(*request.proof);
    }
  }

  void run() {
    const BatchFlow<CaseBatch> flow{.read = [&] { return read_batch(); },
                                    .work =
                                        [&](CaseBatch& batch) {
                                          if (!takes_all_threads(batch)) solve(batch, 1);
                                        },
                                    .deliver =
                                        [&](CaseBatch& batch) {
                                          if (takes_all_threads(batch)) solve(batch, threads_);
                                          print(batch);
                                        }};
    try {
      with_threads(threads_, [&] { flow.run(threads_ == 1 ? 1 : 4 * threads_); });
    } catch (const std::exception&) {
      // The answers that are printed keep their proofs.
      if (proof_file_ && ended_after_answers_) proof_file_->commit();
      throw;
    }
    if (proof_file_) proof_file_->commit();
    if (const auto warning = cases_->warning()) tell_user("warning: " + *warning);
  }

 private:
  /// Enough work to be worth handing to a thread.
  std::optional<CaseBatch> read_batch() {
    constexpr std::int64_t kCellsInBatch = 1 << 17;
    CaseBatch batch;
    batch.first_number = cases_read_ + 1;
    try {
      for (std::int64_t work = 0; work < kCellsInBatch && !input_is_over_;) {
        std::optional<Case> next = held_over_ ? std::exchange(held_over_, std::nullopt) : cases_->next();
        input_is_over_ = !next;
        if (!next) break;
        const std::int64_t cells = next->instance.grid->cell_count();
        work += !traits_of(problem_).exponential ? cells + 64 : is_large(*next) ? kCellsInBatch : cells * cells + 64;
        if (is_large(*next) && !batch.cases.empty()) {
          held_over_ = std::move(next);
        } else {
          batch.indexes.push_back(indexes_for(*next));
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
  std::shared_ptr<SharedIndexes> indexes_for(const Case& next) {
    constexpr std::size_t kMostKept = 4;
    if (!solver_.has_index || !next.scenario) return nullptr;
    for (const auto& [grid, indexes] : latest_indexes_) {
      if (grid == next.instance.grid) return indexes;
    }
    if (latest_indexes_.size() == kMostKept) latest_indexes_.pop_front();
    return latest_indexes_.emplace_back(next.instance.grid, std::make_shared<SharedIndexes>()).second;
  }

  MeasureSettings settings_for(int threads) const {
    return {.method = {request_.resources.limits(threads), false},
            .ask_reference = AskReference::never,
            .trust_built_in = true};
  }

  void solve(CaseBatch& batch, int threads) {
    MeasureSettings settings = settings_for(threads);
    if (batch.cases.size() == 1 && is_large(batch.cases.front())) {
      settings.watch_bounds = [number = batch.first_number](const Bounds& bounds) {
        show_status(fmt::format("case {}: {}", number, bounds_in_words(bounds)));
      };
    }
    try {
      if (prover_) return prove(batch, settings);
      if (!settings.watch_bounds) return solve(batch, measurers_.local());
      Measurer measurer(settings);
      solve(batch, measurer);
    } catch (const std::runtime_error&) {
      batch.failure = std::current_exception();
    }
  }

  /// A large case is solved when its turn to print has come, so its proof, which is long, goes straight to the file.
  void prove(CaseBatch& batch, const MeasureSettings& settings) {
    const ProofSink to_file = [&](std::string_view piece) { proof_file_->write(piece); };
    const ProofSink to_batch = [&](std::string_view piece) { batch.proofs += piece; };
    Workspace workspace;
    workspace.watch_bounds(settings.watch_bounds);
    for (std::ptrdiff_t index = 0; index < std::ssize(batch.cases); ++index) {
      add_answer(prover_->solve(batch.cases[index].instance, settings.method.limits, workspace,
                                takes_all_threads(batch) ? to_file : to_batch),
                 index, batch);
    }
  }

  void solve(CaseBatch& batch, Measurer& measurer) const {
    std::vector<MeasuredCase> cases;
    cases.reserve(batch.cases.size());
    for (std::size_t index = 0; index < batch.cases.size(); ++index) {
      const std::string id = std::to_string(batch.first_number + static_cast<std::int64_t>(index));
      cases.emplace_back(batch.cases[index].instance, 1, id).indexes = std::move(batch.indexes[index]);
    }
    measurer.measure(cases, solvers_, [&](std::span<MeasuredCase> finished) {
      for (const MeasuredCase& measured : finished) {
        add_answer(measured.measurements.front().front(), &measured - cases.data(), batch);
      }
    });
  }

  /// Throws SolverCrashed or CannotFinish if there is none.
  void add_answer(const Measurement& solve, std::ptrdiff_t index, CaseBatch& batch) const {
    const auto where = [&] {
      return fmt::format("{}:{}: case {}", request_.file.name(), batch.cases[index].line, batch.first_number + index);
    };
    if (solve.status != Status::ok) {
      const std::string bounds = bounds_in_words({solve.lower_bound, solve.upper_bound});
      const std::string message = fmt::format("{}: {} for {}: {}{}{}", where(), name_of(solve.status), solver_.label,
                                              solve.reason, bounds.empty() ? "" : "; ", bounds);
      if (solve.status == Status::crash) throw SolverCrashed(message);
      throw CannotFinish(message);
    }
    if (batch.first_number + index > 1) batch.answers += definition_of(problem_).answers.between;
    batch.answers += format_answer(batch.cases[index].instance, *solve.answer);
    if (!solver_.exact && solve.answer->length > 0) {
      batch.notes.push_back(fmt::format("{}: {} moves from the inexact solver {}; the lower bound is {}", where(),
                                        solve.answer->length, solver_.label, solve.lower_bound.value_or(0)));
    }
  }

  void print(const CaseBatch& batch) {
    show_status("");
    if (proof_file_) proof_file_->write(batch.proofs);
    print_to_standard_output(batch.answers);
    for (const std::string& note : batch.notes) tell_user(note);
    ended_after_answers_ = batch.failure && (batch.first_number > 1 || !batch.answers.empty());
    if (batch.failure) std::rethrow_exception(batch.failure);
  }

  const SolveRequest& request_;
  Problem problem_;
  const Solvers solvers_;
  const PreparedSolver& solver_ = solvers_.front();
  int threads_;
  std::unique_ptr<CaseSource> cases_;
  std::optional<Case> held_over_;
  std::int64_t cases_read_ = 0;
  bool input_is_over_ = false;
  std::deque<std::pair<std::shared_ptr<const Grid>, std::shared_ptr<SharedIndexes>>> latest_indexes_;
  tbb::enumerable_thread_specific<Measurer> measurers_;
  std::optional<ProvingSolver> prover_;
  std::optional<AtomicFile> proof_file_;
  bool ended_after_answers_ = false;
};

/// The proofs must take the place of neither the cases nor the answers.
void check_proof_path(const std::filesystem::path& proof, const CaseFile& cases) {
  std::error_code ignored;
  if (proof.empty() || proof == "-" || proof == "/dev/stdout" ||
      std::filesystem::equivalent(proof, "/dev/stdout", ignored)) {
    throw BadInput("--proof needs a file of its own, since the answers go to standard output");
  }
  if (std::filesystem::equivalent(proof, cases.is_standard_input() ? "/dev/stdin" : cases.path, ignored)) {
    throw BadInput(fmt::format("--proof would replace the cases in {}; choose another file", proof.string()));
  }
}

ExitCode solve_command(const SolveRequest& request, const Catalog& catalog) {
  if (request.proof) check_proof_path(*request.proof, request.file);
  SolveCommand(request, catalog).run();
  return ExitCode::done;
}

}  // namespace

Command declare_solve(const Invocation& invocation) {
  Command command("solve", "Print the answers to a file of cases", R"(Examples:
  printf '2 2\n00\n00\n' | gridbench solve route
  gridbench solve distance maze512-1-0.map.scen
  gridbench solve escape boards.txt --solver beam:width=512 --timeout 60
  gridbench solve escape boards.txt --proof boards.proof > answers.txt)");
  auto& request = command.make<SolveRequest>();
  add_problem(command, request.file.problem);
  command.text("file", "", "A contest's file or a .scen (default: standard input)", request.file.path).required = false;
  command.text("--solver", "NAME", "With options as in beam:width=512 (default auto)", request.solver);
  command.text("--proof", "FILE", "Also write a proof of each answer there, for check --proof", request.proof);
  add_map(command, request.file.map);
  add_resources(command, request.resources);
  add_vector_target(command);
  add_languages(command);
  command.action = [&] { return solve_command(request, invocation.catalog); };
  return command;
}

}  // namespace gridbench
