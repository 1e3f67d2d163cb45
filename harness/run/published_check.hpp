// Holds the lengths that scenarios publish against the verifier's. The verifier decides, so this only warns.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>

#include "harness/judge/judge.hpp"
#include "harness/source/task_stream.hpp"

namespace gridbench {

/// The cost of the right answer, where a verifier gave one.
std::optional<double> verified_cost(const Instance& instance, const Judgement& judgement);

class PublishedCheck {
 public:
  /// Scenarios allow diagonal moves, so this passes over a problem that only counts moves. For any thread.
  void compare(const Plan& plan, const Task& task, const Judgement& judgement);

  /// Once for all that differed, if any did.
  void warn() const;

 private:
  std::mutex mutex_;
  std::int64_t compared_ = 0;
  std::int64_t different_ = 0;
  std::int64_t first_number_ = 0;
  std::string first_;
};

}  // namespace gridbench
