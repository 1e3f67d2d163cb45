// A timer that solves nothing, so that what follows from times can be tested with made-up ones.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include "harness/measure/timer.hpp"

namespace gridbench {

class MadeUpTimer final : public SolverTimer {
 public:
  /// Gives the time of each solve. Like a process, each timer has its own copy of whatever this holds.
  using Nanoseconds = std::function<std::int64_t(const Instance&)>;

  explicit MadeUpTimer(Nanoseconds time_of) : time_of_(std::move(time_of)) {}

  Turn time(Instances instances, TurnRules) override {
    Turn turn;
    for (const Instance* instance : instances) {
      Measurement& measurement = turn.emplace_back().emplace();
      measurement.answer = std::make_shared<const Answer>();
      measurement.wall_ns = time_of_(*instance);
    }
    return turn;
  }

  std::unique_ptr<SolverTimer> sharing_indexes() override { return std::make_unique<MadeUpTimer>(time_of_); }

 private:
  Nanoseconds time_of_;
};

}  // namespace gridbench
