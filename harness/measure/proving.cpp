#include "harness/measure/proving.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/task_arena.h>

#include <exception>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/text.hpp"
#include "base/text_input.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/single_solve.hpp"

namespace gridbench {

void require_proofs(Problem problem) {
  const Traits& traits = traits_of(problem);
  if (traits.has_proofs) return;
  throw BadInput(fmt::format("--proof is not for {}, whose answers are judged by {}", traits.name,
                             problem == Problem::own ? "its reference" : "a verifier that needs none"));
}

ProvingSolver::ProvingSolver(PreparedSolver solver) : solver_(std::move(solver)) {
  require_proofs(solver_.problem);
  const auto [name, settings] = split_at_first(solver_.spelling, ':');
  if (name != "auto" || solver_.is_added) {
    throw BadInput(fmt::format("the solver {} writes no proof; only the built-in auto does", in_quotes(solver_.label)));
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
