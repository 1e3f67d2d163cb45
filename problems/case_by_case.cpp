#include "problems/case_by_case.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "problems/definition.hpp"
#include "problems/tokens.hpp"

namespace gridbench {
namespace {

class CaseByCase final : public Rules {
 public:
  explicit CaseByCase(std::unique_ptr<const Rules> single) : single_(std::move(single)) {}

  void impose_guarantees(Grid& grid, Cell start, Cell goal) const override {
    single_->impose_guarantees(grid, start, goal);
  }

  ReadAnswer proven_answer(const Instance& instance, TextInput& proofs) const override {
    return single_->proven_answer(instance, proofs);
  }

  std::optional<std::string> refusal(const Instance& instance) const override {
    std::optional<std::string> cause = single_->refusal(instance);
    for (const Instance& later : instance.later_cases) cause = cause ? cause : single_->refusal(later);
    return cause;
  }

  bool is_solvable(const Instance& instance) const override {
    return single_->is_solvable(instance) && std::ranges::all_of(instance.later_cases, [&](const Instance& later) {
             return single_->is_solvable(later);
           });
  }

  std::optional<Answer> verified_answer(const Instance& instance) const override {
    if (instance.later_cases.empty()) return single_->verified_answer(instance);
    const std::vector<Instance> cases = cases_of(instance);
    std::vector<Answer> answers;
    for (const Instance& each : cases) {
      std::optional<Answer> answer = single_->verified_answer(each);
      if (!answer) return std::nullopt;
      answers.push_back(std::move(*answer));
    }
    return answer_to_file(cases, answers);
  }

  /// A false "no way" is a fault here, so that the best of the valid answers has none.
  std::optional<std::string> replay_fault(const Instance& instance, const Answer& answer) const override {
    if (instance.later_cases.empty()) return single_->replay_fault(instance, answer);
    const std::optional<Objection> found = objection(instance, {answer}, nullptr);
    return found ? std::optional(found->reason) : std::nullopt;
  }

  Answer best_shown(const Instance& instance, const Answer& valid, const Answer* best) const override {
    if (instance.later_cases.empty()) return single_->best_shown(instance, valid, best);
    const std::vector<Instance> cases = cases_of(instance);
    std::vector<Answer> answers = valid_answers(cases, valid);
    const std::vector<Answer> bests = best != nullptr ? valid_answers(cases, *best) : std::vector<Answer>();
    for (std::size_t place = 0; place < cases.size(); ++place) {
      if (answers[place].is_no_way()) continue;
      answers[place] = single_->best_shown(cases[place], answers[place], best != nullptr ? &bests[place] : nullptr);
    }
    return answer_to_file(cases, answers);
  }

  std::optional<Objection> objection(const Instance& instance, const Claim& claim, const Answer* best) const override {
    if (instance.later_cases.empty()) return single_->objection(instance, claim, best);
    const std::vector<Instance> cases = cases_of(instance);
    const std::vector<ReadAnswer> given = answers_to_cases(cases, claim.answer);
    const std::vector<Answer> bests = best != nullptr ? valid_answers(cases, *best) : std::vector<Answer>();
    for (std::size_t place = 0; place < cases.size(); ++place) {
      const std::optional<Answer> known = best != nullptr ? bests[place] : single_->verified_answer(cases[place]);
      std::optional<Objection> found = Objection{Fault::unreadable, given[place].fault};
      if (given[place].fault.empty()) {
        found = single_->objection(cases[place], {*given[place].answer, {}, claim.exact, claim.any_shortest},
                                   known ? &*known : nullptr);
      }
      if (found)
        return Objection{found->fault, fmt::format("in case {} of {}, {}", place + 1, cases.size(), found->reason)};
    }
    return std::nullopt;
  }

  bool counts_as(const Instance& instance, const Answer& answer, const Answer& other,
                 bool any_shortest) const override {
    if (instance.later_cases.empty()) return single_->counts_as(instance, answer, other, any_shortest);
    const std::vector<Instance> cases = cases_of(instance);
    const std::vector<Answer> answers = valid_answers(cases, answer);
    const std::vector<Answer> others = valid_answers(cases, other);
    for (std::size_t place = 0; place < cases.size(); ++place) {
      if (!single_->counts_as(cases[place], answers[place], others[place], any_shortest)) return false;
    }
    return true;
  }

  /// The sum over the cases that have a way.
  std::optional<double> cost(const Instance& instance, const Answer& answer) const override {
    if (instance.later_cases.empty()) return single_->cost(instance, answer);
    const std::vector<Instance> cases = cases_of(instance);
    double sum = 0;
    std::size_t place = 0;
    for (const ReadAnswer& read : answers_to_cases(cases, answer)) {
      const std::optional<double> one = read.answer ? single_->cost(cases[place++], *read.answer) : std::nullopt;
      if (!one) return std::nullopt;
      sum += std::max(*one, 0.0);
    }
    return sum;
  }

  double magnitude(const Instance& instance, const Answer& answer) const override {
    return instance.later_cases.empty() ? single_->magnitude(instance, answer) : cost(instance, answer).value_or(0);
  }

 private:
  static std::vector<Answer> valid_answers(const std::vector<Instance>& cases, const Answer& valid) {
    std::vector<Answer> answers;
    for (ReadAnswer& read : answers_to_cases(cases, valid)) answers.push_back(std::move(read.answer.value()));
    return answers;
  }

  std::unique_ptr<const Rules> single_;
};

}  // namespace

std::unique_ptr<const Rules> case_by_case(std::unique_ptr<const Rules> rules) {
  return std::make_unique<CaseByCase>(std::move(rules));
}

Answer answer_to_file(const std::vector<Instance>& cases, const std::vector<Answer>& answers) {
  std::string text;
  for (std::size_t place = 0; place < cases.size(); ++place) {
    if (place > 0) text += definition_of(cases[place].problem).answers.between;
    text += format_answer(cases[place], answers[place]);
  }
  return Answer::of_text(std::move(text));
}

std::vector<ReadAnswer> answers_to_cases(const std::vector<Instance>& cases, const Answer& to_file) {
  const std::string text = to_file.text.value_or("");
  const std::vector<std::string_view> pieces = split_answers(cases, text);
  std::vector<ReadAnswer> answers;
  answers.reserve(cases.size());
  for (std::size_t place = 0; place < cases.size(); ++place)
    answers.push_back(read_answer(cases[place], pieces[place]));
  if (answers.back().fault.empty()) answers.back() = with_nothing_after(answers.back(), pieces.back());
  return answers;
}

}  // namespace gridbench
