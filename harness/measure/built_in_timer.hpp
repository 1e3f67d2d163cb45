// Times one repeat of one built-in solver on a batch of instances.
//
// Every solve is timed by itself. One that is too short for the clock is timed again in further passes over the
// batch, and its time is the mean. So between two solves of an instance come the rest of the batch and the decoys,
// and never a timed region that holds another instance's work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "harness/measure/decoys.hpp"
#include "harness/measure/trial.hpp"

namespace gridbench {

struct TimingMethod {
  Limits limits;
  /// Without it there are no decoys and no further passes, for callers that want answers and not times.
  bool careful = true;
  /// Whether no other solve runs meanwhile, so that the process's CPU time is this solve's.
  bool alone = false;
};

class BuiltInTimer {
 public:
  explicit BuiltInTimer(TimingMethod method) : method_(method) {}

  /// Adds an attempt to `attempts[place]` of each trial. After `give_up_ns` by now_ns(), it may leave some without.
  void time_repeat(std::span<Trial* const> trials, const Contestant& contestant, std::size_t place,
                   std::int64_t give_up_ns, bool use_decoys);

  Workspace& workspace() { return workspace_; }

 private:
  struct Measurement;
  class CpuShare;

  void solve(Measurement& measurement, const Contestant& contestant, CpuShare& cpu);

  TimingMethod method_;
  Workspace workspace_;
  Decoys decoys_;
};

}  // namespace gridbench
