// The one way to measure, which `run`, `check`, `stress` and `hunt` share. Each thread has a Measurer of its own.
#pragma once

#include <oneapi/tbb/task_arena.h>

#include <cstddef>
#include <functional>
#include <set>
#include <span>
#include <string>

#include "harness/measure/built_in_timer.hpp"
#include "harness/measure/lineup.hpp"
#include "harness/measure/trial.hpp"

namespace gridbench {

/// When `auto` also solves an `escape` board, for the judge.
enum class Consult {
  never,
  beside_programs,  ///< If the lineup has an external program, and there is an answer or a finding.
  on_answers,
  always,
};

struct MeasureSettings {
  TimingMethod method;
  int repeats = 1;
  Consult consult = Consult::beside_programs;
  /// The labels of solvers that have brought the process down on a decoy.
  std::set<std::string, std::less<>> without_decoys = {};
};

class Measurer {
 public:
  explicit Measurer(MeasureSettings settings);

  /// Gives each trial the attempts that it lacks. `finished` gets each trial once: usually the whole batch together,
  /// but one at a time if the batch proves slow.
  void measure(std::span<Trial> batch, const Lineup& lineup, const std::function<void(std::span<Trial>)>& finished);

  void measure(Trial& trial, const Lineup& lineup) {
    measure({&trial, 1}, lineup, [](std::span<Trial>) {});
  }

 private:
  bool take_turns(std::span<Trial> batch, const Lineup& lineup, std::int64_t give_up_ns);
  void consult_auto(Trial& trial, const Lineup& lineup);

  MeasureSettings settings_;
  BuiltInTimer timer_;
  /// Inside it, a solver's own parallel loops get its threads and no more, and take on no other instance's work.
  tbb::task_arena arena_;
  std::size_t turn_ = 0;
};

}  // namespace gridbench
