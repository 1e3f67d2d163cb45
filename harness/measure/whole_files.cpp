#include "harness/measure/whole_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "problems/case_by_case.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

void add_figures(const Measurement& one, Measurement& sum) {
  for (const auto figure : {&Figures::wall_ns, &Figures::cpu_ns, &Figures::waited_ns, &Figures::expanded}) {
    if (one.*figure) sum.*figure = (sum.*figure).value_or(0) + *(one.*figure);
  }
  for (const auto& [name, count] : one.counters) sum.counters[name] += count;
  sum.peak_bytes = std::max(sum.peak_bytes, one.peak_bytes);
  sum.reference_loop_ns = one.reference_loop_ns;
}

class CaseByCaseTimer final : public SolverTimer {
 public:
  explicit CaseByCaseTimer(std::unique_ptr<SolverTimer> timer) : timer_(std::move(timer)) {}

  Turn build_indexes(Instances instances) override { return timer_->build_indexes(instances); }

  Turn time(Instances instances, TurnRules rules) override {
    if (std::ranges::all_of(instances, [](const Instance* each) { return each->later_cases.empty(); }))
      return timer_->time(instances, rules);
    rules.give_up_ns = kNever;
    const auto measure = [&](const Instance& one) {
      const Instance* const only = &one;
      return timer_->time({&only, 1}, rules).front().value();
    };
    Turn turn;
    for (const Instance* file : instances) turn.emplace_back(measure_case_by_case(*file, measure));
    return turn;
  }

  std::unique_ptr<SolverTimer> sharing_indexes() override { return case_by_case_timer(timer_->sharing_indexes()); }

 private:
  std::unique_ptr<SolverTimer> timer_;
};

}  // namespace

Measurement measure_case_by_case(const Instance& file, const std::function<Measurement(const Instance&)>& measure) {
  if (file.later_cases.empty()) return measure(file);
  const std::vector<Instance> cases = cases_of(file);
  Measurement sum;
  std::vector<Answer> answers;
  for (const Instance& each : cases) {
    const Measurement one = measure(each);
    add_figures(one, sum);
    if (one.status == Status::ok) {
      answers.push_back(*one.answer);
      continue;
    }
    sum.status = one.status;
    sum.reason = fmt::format("in case {} of {}, {}", answers.size() + 1, cases.size(), one.reason);
    sum.fatal_cause = one.fatal_cause;
    sum.text = one.text;
    return sum;
  }
  sum.answer = std::make_shared<const Answer>(answer_to_file(cases, answers));
  return sum;
}

std::unique_ptr<SolverTimer> case_by_case_timer(std::unique_ptr<SolverTimer> timer) {
  return std::make_unique<CaseByCaseTimer>(std::move(timer));
}

}  // namespace gridbench
