// Tells how far a run is: in one line that a terminal rewrites, or in a plain line now and then for a log.
#pragma once

#include <cstdint>
#include <mutex>

#include "harness/run/schedule.hpp"

namespace gridbench {

/// For any thread.
class Progress {
 public:
  explicit Progress(const Schedule& schedule);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// For an instance that an earlier run finished.
  void skip(const Part& part);
  void advance(const Part& part, std::int64_t instances, std::int64_t findings);

 private:
  std::mutex mutex_;
  std::int64_t total_;
  std::int64_t done_ = 0;
  std::int64_t findings_ = 0;
  double work_left_ = 0;
  double work_done_ = 0;
  std::int64_t start_ns_;
  double next_line_seconds_;
};

}  // namespace gridbench
