// A worker's account of itself: which call it is in, and how much memory that may take.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "harness/measure/timers/in_process.hpp"

namespace gridbench {

/// What a worker is doing, for whoever watches it or finds it dead.
struct Activity {
  /// Grows at the start and at the end of each call of the solver, so it is odd during one.
  std::atomic<std::uint64_t> steps{0};
  /// Of the latest call.
  std::atomic<Call> call{Call::solve};
  std::atomic<std::uint64_t> place{0};
  /// With more resident memory than this, the solver is past its limit. 0 until that is known.
  std::atomic<std::int64_t> most_resident_bytes{0};
  /// Set by a worker that ends itself for that reason.
  std::atomic<bool> is_past_memory{false};
};

/// Maps the Activity that a descriptor holds. Throws CannotFinish.
std::shared_ptr<Activity> map_activity(int descriptor);

/// Memory from a Context is counted to the byte. What a solver takes in any other way shows only as resident memory,
/// so a worker is past the limit once it has grown by that and an allowance, beyond its grids and indexes.
class SelfWatch final : public CallWatcher {
 public:
  /// For a new process, or for new limits.
  void start(std::shared_ptr<Activity> activity, std::size_t memory_limit);

  /// The worker's grids now take this much.
  void hold_grids(std::int64_t bytes);

  void begin(Call call, std::size_t place) override;
  /// Ends the process if the call has passed the limit, however briefly.
  void end(std::int64_t elapsed_ns) override;
  std::int64_t bytes_kept_by_build() const override { return bytes_kept_; }

 private:
  void count_from_here();

  std::shared_ptr<Activity> activity_;
  std::int64_t most_growth_ = 0;
  std::int64_t grid_bytes_ = 0;
  std::int64_t earlier_peak_ = 0;
  std::int64_t allocated_before_build_ = 0;
  std::int64_t bytes_kept_ = 0;
};

}  // namespace gridbench
