#include "harness/run/published_check.hpp"

#include <fmt/core.h>

#include "base/messages.hpp"

namespace gridbench {

std::optional<double> verified_cost(const Instance& instance, const Judgement& judgement) {
  return judgement.best_is_verified ? rules_of(instance.problem).cost(instance, *judgement.best) : std::nullopt;
}

void PublishedCheck::compare(const Plan& plan, const Task& task, const Judgement& judgement) {
  if (!task.from_file || !task.from_file->scenario || !traits_of(task.part->problem).has_moving_ai_rules) return;
  const std::optional<PublishedLength>& published = task.from_file->scenario->published;
  const std::optional<double> cost = verified_cost(task.from_file->instance, judgement);
  if (!published || !cost) return;
  const std::scoped_lock lock(mutex_);
  ++compared_;
  if (!published->contradicts(*cost) || (different_++ > 0 && task.number > first_number_)) return;
  first_number_ = task.number;
  first_ = fmt::format("{}:{} says {}, but {}", plan.inputs[task.part->input].name, task.from_file->line,
                       published->text(), *cost < 0 ? "there is no way" : fmt::format("the cost is {:.8f}", *cost));
}

void PublishedCheck::warn() const {
  if (different_ == 0) return;
  tell_user(
      fmt::format("warning: for {} of {} queries the published length differs from the verifier's, which decides: {}",
                  different_, compared_, first_));
}

}  // namespace gridbench
