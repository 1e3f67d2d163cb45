#include "harness/measure/reference.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <exception>
#include <set>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/text.hpp"
#include "base/text_input.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/single_solve.hpp"
#include "harness/measure/whole_files.hpp"
#include "problems/definition.hpp"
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

bool is_wanted(const MeasuredCase& measured, AskReference when) {
  const auto calls_for_it = [&](const std::vector<Measurement>& repeats) {
    return repeats.front().answer ||
           (when == AskReference::on_answers_and_findings && is_finding(repeats.back().status));
  };
  return when == AskReference::always ||
         (when != AskReference::never && std::ranges::any_of(measured.measurements, calls_for_it));
}

/// Asks the problem's witnesses in turn, until an exact one has answered and no exact answer stands alone. A later
/// one cannot confirm an answer, but may still beat it.
void ask_witnesses(MeasuredCase& measured, const Solvers& solvers, const Limits& solvers_limits, Workspace& workspace) {
  const Limits limits = judges_limits(solvers_limits);
  std::set<std::string> exact_identities;
  for (std::size_t place = 0; place < solvers.size(); ++place) {
    if (solvers[place].exact && measured.measurements[place].front().answer)
      exact_identities.insert(solvers[place].identity);
  }
  const bool has_exact_answer = !exact_identities.empty();
  for (const std::string& name : traits_of(measured.instance.problem).witnesses) {
    const PreparedSolver witness = prepare_solver(built_in_solvers(), measured.instance.problem, name);
    const auto is_witness = [&](const PreparedSolver& solver) { return solver.spelling == name && !solver.is_added; };
    const std::size_t place = std::ranges::find_if(solvers, is_witness) - solvers.begin();
    const Measurement* timed = place < solvers.size() ? &measured.measurements[place].front() : nullptr;
    bool has_answered = timed != nullptr && timed->answer;
    const bool had_its_time =
        timed != nullptr && timed->status == Status::timeout && limits.timeout == solvers_limits.timeout;
    if (!has_answered && !had_its_time) {
      const Measurement solved = measure_case_by_case(measured.instance, [&](const Instance& one) {
        // Isolation keeps a solver that waits for its own tasks from starting another batch in this workspace.
        SingleSolve solve = tbb::this_task_arena::isolate([&] { return solve_once(witness, one, limits, workspace); });
        Measurement measurement = Measurement::ended(solve.status, {});
        if (solve.status == Status::ok) measurement.answer = std::make_shared<const Answer>(std::move(solve.answer));
        measurement.wall_ns = solve.end_ns - solve.start_ns;
        return measurement;
      });
      has_answered = solved.status == Status::ok;
      measured.references.push_back({solved.answer, witness.identity, witness.exact, solved.wall_ns.value_or(0)});
    }
    if (!has_answered || !witness.exact) continue;
    exact_identities.insert(witness.identity);
    if (!has_exact_answer || exact_identities.size() > 1) return;
  }
}

void add_proof(MeasuredCase& measured, Limits limits, Workspace& workspace) {
  const Instance& instance = measured.instance;
  if (!is_wanted(measured, AskReference::on_answers_and_findings)) return;
  if (rules_of(instance.problem).verified_answer(instance)) return;
  if (limits.timeout) *limits.timeout *= kTimeoutsPerProof;
  const ProvingSolver solver(
      prepare_solver(built_in_solvers(), instance.problem, traits_of(instance.problem).fastest_solver));
  const Measurement proven = measure_case_by_case(instance, [&](const Instance& one) {
    const Proof& proof = measured.proof.emplace(solver.prove(one, limits, workspace));
    Measurement measurement = Measurement::ended(proof.answer ? Status::ok : Status::unsupported, proof.why_not);
    measurement.answer = proof.answer;
    measurement.wall_ns = proof.wall_ns;
    return measurement;
  });
  measured.proof = {proven.answer, proven.reason, measured.proof->is_faulty, proven.wall_ns.value_or(0)};
}

}  // namespace

void add_reference(MeasuredCase& measured, const Solvers& solvers, const MeasureSettings& settings,
                   Workspace& workspace) {
  const Traits& traits = traits_of(measured.instance.problem);
  if (settings.prove && traits.has_proofs) add_proof(measured, judges_limits(settings.method.limits), workspace);
  if (traits.witnesses.empty() || (measured.proof && measured.proof->answer)) return;
  if (is_wanted(measured, settings.ask_reference)) ask_witnesses(measured, solvers, settings.method.limits, workspace);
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
