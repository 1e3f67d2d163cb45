#include "harness/hunt/scorer.hpp"

#include <algorithm>

#include "harness/judge/stored_forms.hpp"
#include "harness/measure/measurer.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

constexpr int kConfirmingRepeats = 3;

bool is_solvable(const Instance& instance) { return rules_of(instance.problem).is_solvable(instance); }

/// Of the solver at `place` alone.
Score score_in(const MeasuredCase& measured, std::size_t place, Goal goal) {
  const Measurement& measurement = measured.measurements[place].front();
  const bool is_past_limit = measurement.status == Status::timeout || measurement.status == Status::memory;
  const bool counts = is_past_limit ? place == 0 && goal != Goal::length && is_solvable(measured.instance)
                                    : measurement.status == Status::ok && !measurement.answer->is_no_way();
  if (!counts) return {};
  if (goal == Goal::length)
    return {rules_of(measured.instance.problem).magnitude(measured.instance, *measurement.answer), false, std::nullopt};
  const std::int64_t value = (goal == Goal::expanded ? measurement.expanded : measurement.wall_ns).value_or(0);
  return {static_cast<double>(value), is_past_limit, std::nullopt};
}

std::optional<SavedCase> failure_in(const MeasuredCase& measured, const Solvers& solvers, bool judge_it) {
  const auto has_finding = [](const std::vector<Measurement>& repeats) { return is_finding(repeats.front().status); };
  if (!judge_it && std::ranges::none_of(measured.measurements, has_finding)) return std::nullopt;
  const Judgement judgement = judge(measured, solvers, true);
  for (std::size_t place = 0; place < solvers.size(); ++place) {
    if (is_finding(judgement.verdicts[place].back().status)) return saved_case_of(measured, solvers, judgement, place);
  }
  return std::nullopt;
}

}  // namespace

Score score_of(const Instance& instance, const Solvers& solvers, Goal goal, bool confirm, Measurer& measurer) {
  const bool is_external = solvers.front().is_external();
  if (is_external && !is_solvable(instance)) return {};
  std::vector<Score> least(solvers.size());
  const int repeats = confirm && goal == Goal::time ? kConfirmingRepeats : 1;
  for (int repeat = 0; repeat < repeats && !least.front().is_past_limit; ++repeat) {
    MeasuredCase measured(instance, solvers.size(), "hunted");
    measurer.measure(measured, solvers);
    if (auto failure = failure_in(measured, solvers, repeat == 0 && (confirm || is_external)))
      return {std::nullopt, false, std::move(failure)};
    for (std::size_t place = 0; place < solvers.size(); ++place) {
      Score score = score_in(measured, place, goal);
      if (!score.value) return {};
      if (repeat == 0 || score.value < least[place].value) least[place] = std::move(score);
    }
  }
  Score score = std::move(least.front());
  if (solvers.size() > 1) score.value = score.value.value_or(0) / std::max(least.back().value.value_or(0), 1.0);
  return score;
}

}  // namespace gridbench
