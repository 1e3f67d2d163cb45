#include "harness/run/progress.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/messages.hpp"
#include "harness/measure/clock.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

/// A guess at an instance's cost, in maze cells. It only has to be in proportion within one run.
double work_of(const Part& part) {
  constexpr double kWorkOfAnyInstance = 500;
  const double cells = part.mean_cells;
  return kWorkOfAnyInstance + (traits_of(part.problem).exponential ? cells * cells * cells / 4 : cells);
}

}  // namespace

Progress::Progress(const Schedule& schedule)
    : total_(schedule.instance_count()), start_ns_(now_ns()), next_line_seconds_(standard_error_is_terminal() ? 0 : 2) {
  for (const Part& part : schedule.plan().parts) work_left_ += work_of(part) * schedule.shard().share_of(part);
  show_status(fmt::format("0 of {} instances", total_));
}

Progress::~Progress() { show_status(""); }

void Progress::skip(const Part& part) {
  const std::scoped_lock lock(mutex_);
  ++done_;
  work_left_ -= work_of(part);
}

void Progress::advance(const Part& part, std::int64_t instances, std::int64_t findings) {
  const std::scoped_lock lock(mutex_);
  done_ += instances;
  findings_ += findings;
  work_done_ += work_of(part) * instances;
  work_left_ -= work_of(part) * instances;
  const double seconds = seconds_since(start_ns_);
  if (seconds < next_line_seconds_) return;
  const std::string line = fmt::format("{} of {} instances, about {} left{}", done_, total_,
                                       rounded_duration(seconds * std::max(work_left_, 0.0) / work_done_),
                                       findings_ > 0 ? fmt::format(", {} wrong or crashed", findings_) : "");
  if (standard_error_is_terminal()) {
    show_status(line);
    next_line_seconds_ = seconds + 0.1;
  } else {
    tell_user(line);
    next_line_seconds_ = seconds + std::clamp(seconds / 4, 2.0, 300.0);
  }
}

}  // namespace gridbench
