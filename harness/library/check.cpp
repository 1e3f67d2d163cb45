// Judges answers that are already there.
#include <fmt/core.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include <atomic>

#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "harness/judge/judge.hpp"
#include "harness/library/calls.hpp"
#include "harness/measure/measurer.hpp"
#include "harness/resources.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

/// `measured` has one measurement, of `author`.
CheckedAnswer checked_answer_in(const MeasuredCase& measured, const Solvers& author, bool any_shortest) {
  const Judgement judgement = judge(measured, author, any_shortest);
  const Verdict& verdict = judgement.verdicts.front().front();
  const Rules& rules = rules_of(measured.instance.problem);
  CheckedAnswer checked{verdict.status, verdict.checked, verdict.reason};
  const bool is_valid =
      verdict.status == Status::ok || verdict.fault == Fault::not_shortest || verdict.fault == Fault::not_smallest;
  if (is_valid) checked.cost = rules.cost(measured.instance, *verdict.answer);
  if (judgement.best) checked.best_cost = rules.cost(measured.instance, *judgement.best);
  checked.suboptimality = verdict.suboptimality;
  if (verdict.status == Status::ok && verdict.checked == Checked::replay && author.front().exact) {
    checked.status = Status::timeout;
    checked.reason = "no solver has confirmed it or found a better one";
  }
  return checked;
}

}  // namespace

std::vector<CheckedAnswer> check_answers(std::span<const Instance> instances,
                                         const std::function<Measurement(std::size_t)>& answer_to,
                                         const CheckRequest& request, TextInput* proofs) {
  if (!request.exact && !instances.empty()) require_scoring(instances.front().problem);
  Solvers author(1);
  author.front().exact = request.exact;
  const auto case_at = [&](std::size_t index) {
    MeasuredCase measured(instances[index], 1);
    measured.measurements.front().push_back(answer_to(index));
    return measured;
  };
  std::vector<CheckedAnswer> checked(instances.size());
  if (proofs != nullptr) {
    for (std::size_t index = 0; index < instances.size(); ++index) {
      const Instance& instance = instances[index];
      const Measurement shown = Measurement::of_read(rules_of(instance.problem).proven_answer(instance, *proofs));
      MeasuredCase measured = case_at(index);
      measured.proof = {shown.answer};
      checked[index] = checked_answer_in(measured, author, false);
      if (!shown.answer && checked[index].status != Status::wrong)
        checked[index] = {Status::unsupported, Checked::replay, shown.reason};
    }
    return checked;
  }

  tbb::enumerable_thread_specific<Measurer> measurers(
      MeasureSettings{.method = {limits_of(request.resources)}, .ask_reference = AskReference::on_answers});
  std::atomic<std::int64_t> done = 0;
  with_threads(threads_of(request.resources), [&] {
    tbb::parallel_for(std::size_t{0}, instances.size(), [&](std::size_t index) {
      if (interrupted()) throw Interrupted();
      MeasuredCase measured = case_at(index);
      measurers.local().measure(measured, author);
      checked[index] = checked_answer_in(measured, author, request.any_shortest);
      note_progress(++done, std::ssize(instances));
    });
  });
  return checked;
}

std::vector<CheckedAnswer> check(std::span<const Instance> instances, std::span<const Answer> answers,
                                 const CheckRequest& request, const Caller& caller) {
  if (answers.size() != instances.size())
    throw BadInput(fmt::format("there are {} answers for {} instances", answers.size(), instances.size()));
  const auto answer_to = [&](std::size_t index) { return Measurement::of_read({answers[index], {}}); };
  std::vector<CheckedAnswer> checked;
  call_as_library(caller, false, [&](const Catalog&) {
    check_instances(instances);
    checked = check_answers(instances, answer_to, request);
  });
  return checked;
}

}  // namespace gridbench
