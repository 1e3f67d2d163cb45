// Groups a run's tasks into batches: large enough that short solves are timed apart from their own repeats, and small
// enough that the threads share the work evenly and little is lost in an interruption.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "harness/source/task_stream.hpp"

namespace gridbench {

class Batcher {
 public:
  /// Tasks that `is_wanted` refuses are passed over.
  Batcher(const Plan& plan, Shard shard, std::function<bool(const Task&)> is_wanted);

  /// Tasks of one part; empty at the end. For one thread at a time.
  std::vector<Task> next();

  /// Says how long a batch's solves took, which sets the size of the next ones of its part. For any thread.
  void learn(const std::vector<Task>& batch, double solve_ns);

 private:
  std::optional<Task> take();
  std::atomic<double>& cells_per_batch(const Part& part) {
    return cells_per_batch_[static_cast<std::size_t>(&part - plan_.parts.data())];
  }

  const Plan& plan_;
  TaskStream tasks_;
  std::function<bool(const Task&)> is_wanted_;
  std::optional<Task> held_over_;
  std::vector<std::atomic<double>> cells_per_batch_;
};

}  // namespace gridbench
