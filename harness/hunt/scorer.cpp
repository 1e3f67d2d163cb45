#include "harness/hunt/scorer.hpp"

#include <algorithm>

#include "harness/judge/stored_forms.hpp"
#include "harness/measure/measurer.hpp"
#include "problems/verifier.hpp"

namespace gridbench {
namespace {

constexpr int kConfirmingRepeats = 3;

bool is_solvable(const Instance& instance) {
  if (instance.problem == Problem::escape) return everyone_can_escape(*instance.grid);
  return verified_maze_answer(instance).length != Answer::kNoWay;
}

Score score_once(const Instance& instance, const Lineup& solver, Goal goal, bool judge_it, Measurer& measurer) {
  Trial trial(instance, 1, "hunted");
  measurer.measure(trial, solver);
  const Attempt& attempt = trial.attempts.front().front();
  if (judge_it || is_finding(attempt.status)) {
    const Judgement judgement = judge(trial, solver, true);
    if (is_finding(judgement.verdicts.front().back().status))
      return {std::nullopt, false, exhibit_of(trial, solver, judgement, 0)};
  }
  const bool is_past_limit = attempt.status == Status::timeout || attempt.status == Status::memory;
  const bool counts = is_past_limit ? goal != Goal::length && is_solvable(instance)
                                    : attempt.status == Status::ok && attempt.answer->length != Answer::kNoWay;
  if (!counts) return {};
  const std::int64_t value = goal == Goal::length     ? attempt.answer->length
                             : goal == Goal::expanded ? *attempt.expanded
                                                      : *attempt.wall_ns;
  return {static_cast<double>(value), is_past_limit, std::nullopt};
}

}  // namespace

Score score_of(const Instance& instance, const Lineup& solver, Goal goal, bool confirm, Measurer& measurer) {
  const bool is_external = solver.front().is_external();
  if (is_external && !is_solvable(instance)) return {};
  Score score = score_once(instance, solver, goal, confirm || is_external, measurer);
  for (int repeat = 1;
       confirm && goal == Goal::time && repeat < kConfirmingRepeats && score.value && !score.is_past_limit; ++repeat) {
    Score again = score_once(instance, solver, goal, false, measurer);
    if (again.value < score.value) score = std::move(again);
  }
  return score;
}

}  // namespace gridbench
