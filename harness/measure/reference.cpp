#include "harness/measure/reference.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <exception>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/text.hpp"
#include "base/text_input.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/single_solve.hpp"
#include "solvers/built_in_solvers.hpp"

namespace gridbench {
namespace {

/// Solving with a proof takes up to about twice as long, and what is solved just in time should still get one.
constexpr int kTimeoutsPerProof = 3;

/// Limits that are meant to test the solvers are not to weaken the judge.
Limits judges_limits(Limits limits) {
  limits.memory_bytes = std::max(limits.memory_bytes, Limits{}.memory_bytes);
  if (limits.timeout) limits.timeout = std::max<std::chrono::nanoseconds>(*limits.timeout, std::chrono::seconds(1));
  return limits;
}

bool needs_reference(const MeasuredCase& measured, const Solvers& solvers, AskReference when) {
  const std::vector<std::string>& witnesses = traits_of(measured.instance.problem).witnesses;
  if (witnesses.empty() || when == AskReference::never) return false;
  bool has_answer = false;
  bool has_finding = false;
  for (std::size_t place = 0; place < solvers.size(); ++place) {
    const bool answered = measured.measurements[place].front().answer != nullptr;
    if (answered && solvers[place].spelling == witnesses.front()) return false;
    has_answer = has_answer || answered;
    has_finding = has_finding || is_finding(measured.measurements[place].back().status);
  }
  if (when == AskReference::beside_programs)
    return (has_answer || has_finding) && std::ranges::any_of(solvers, &PreparedSolver::is_external);
  return has_answer || when == AskReference::always;
}

void add_proof(MeasuredCase& measured, Limits limits, Workspace& workspace) {
  const Instance& instance = measured.instance;
  const auto is_to_be_judged = [](const std::vector<Measurement>& repeats) {
    return repeats.front().answer != nullptr || is_finding(repeats.back().status);
  };
  if (std::ranges::none_of(measured.measurements, is_to_be_judged)) return;
  if (rules_of(instance.problem).verified_answer(instance)) return;
  if (limits.timeout) *limits.timeout *= kTimeoutsPerProof;
  const ProvingSolver solver(
      prepare_solver(built_in_solvers(), instance.problem, traits_of(instance.problem).fastest_solver));
  measured.proof = solver.prove(instance, limits, workspace);
}

}  // namespace

void add_reference(MeasuredCase& measured, const Solvers& solvers, const MeasureSettings& settings,
                   Workspace& workspace) {
  const Instance& instance = measured.instance;
  const Traits& traits = traits_of(instance.problem);
  const Limits limits = judges_limits(settings.method.limits);
  if (settings.prove && traits.has_proofs) add_proof(measured, limits, workspace);
  if ((measured.proof && measured.proof->answer) || !needs_reference(measured, solvers, settings.ask_reference)) return;
  const PreparedSolver reference = prepare_solver(built_in_solvers(), instance.problem, traits.witnesses.front());
  // Isolation keeps a solver that waits for its own tasks from starting another batch in this workspace.
  SingleSolve solve = tbb::this_task_arena::isolate([&] { return solve_once(reference, instance, limits, workspace); });
  if (solve.status == Status::ok) measured.reference = std::make_shared<const Answer>(std::move(solve.answer));
}

void require_proofs(Problem problem) {
  const Traits& traits = traits_of(problem);
  if (traits.has_proofs) return;
  throw BadInput(fmt::format("--proof is not for {}, whose answers are judged by {}", traits.name,
                             problem == Problem::own ? "its reference" : "a verifier that needs none"));
}

ProvingSolver::ProvingSolver(PreparedSolver solver) : solver_(std::move(solver)) {
  require_proofs(solver_.problem);
  const auto [name, settings] = split_at_first(solver_.spelling, ':');
  const std::string& prover = traits_of(solver_.problem).fastest_solver;
  if (name != prover || solver_.is_added) {
    throw BadInput(
        fmt::format("the solver {} writes no proof; only the built-in {} does", in_quotes(solver_.label), prover));
  }
  prove_ = prepare_proving(solver_.problem, settings);
}

Measurement ProvingSolver::solve(const Instance& instance, const Limits& limits, Workspace& workspace,
                                 const ProofSink& sink) const {
  bool has_begun = false;
  std::exception_ptr failed_write;
  const ProofSink watched_sink = [&](std::string_view piece) {
    has_begun = true;
    try {
      sink(piece);
    } catch (const CannotFinish&) {
      failed_write = std::current_exception();
      throw;
    }
  };
  const SolveFunction proving = [&](const Instance& same, Context& context) {
    return prove_(same, context, watched_sink);
  };
  // Isolation keeps a solver that waits for its own tasks from starting another batch in this workspace.
  SingleSolve solve =
      tbb::this_task_arena::isolate([&] { return solve_once(solver_, proving, instance, limits, workspace); });
  if (failed_write) std::rethrow_exception(failed_write);

  Measurement measurement = Measurement::ended(solve.status, std::move(solve.reason));
  if (solve.status == Status::ok) {
    measurement.answer = std::make_shared<const Answer>(std::move(solve.answer));
  } else if (has_begun && solve.status != Status::crash) {
    measurement.reason = fmt::format("it found the answer, but the proof needs more {}",
                                     solve.status == Status::timeout ? "time" : "memory");
  }
  measurement.lower_bound = workspace.bounds().lower;
  measurement.upper_bound = workspace.bounds().upper;
  return measurement;
}

Proof ProvingSolver::prove(const Instance& instance, const Limits& limits, Workspace& workspace) const {
  const std::int64_t start_ns = now_ns();
  std::string text;
  const Measurement solved = solve(instance, limits, workspace, [&](std::string_view piece) {
    if (text.size() + piece.size() > limits.memory_bytes / 2) throw MemoryIsUp();
    text += piece;
  });
  if (solved.status != Status::ok) {
    return {nullptr, solved.reason, solved.status == Status::crash, now_ns() - start_ns};
  }
  const ExpendableWork checking(text.size() > kMebibyte);
  TextInput input = TextInput::of_text("proof", std::exchange(text, {}));
  const Measurement shown = Measurement::of_read(rules_of(instance.problem).proven_answer(instance, input));
  return {shown.answer, shown.reason, !shown.answer, now_ns() - start_ns};
}

}  // namespace gridbench
