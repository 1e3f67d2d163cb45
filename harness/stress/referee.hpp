// Measures and judges one instance at a time, for searches that want verdicts and not fine timings.
#pragma once

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <cstdint>
#include <string>

#include "harness/judge/judge.hpp"
#include "harness/judge/stored_forms.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/measurer.hpp"

namespace gridbench {

struct JudgedCase {
  MeasuredCase measured;
  Judgement judgement;
  /// What the verifier or the reference took, with the rest of the judging.
  std::int64_t judging_ns = 0;

  const Verdict& verdict(std::size_t place) const { return judgement.verdicts[place].back(); }
  SavedCase saved(const Solvers& solvers, std::size_t place) const {
    return saved_case_of(measured, solvers, judgement, place);
  }
};

/// For any thread.
class Referee {
 public:
  Referee(const Limits& limits, bool any_shortest)
      : measurers_(MeasureSettings{.method = {limits, false}, .ask_reference = AskReference::always}),
        any_shortest_(any_shortest) {}

  JudgedCase judged(const Instance& instance, const Solvers& solvers, std::string id) {
    MeasuredCase measured(instance, solvers.size(), std::move(id));
    measurers_.local().measure(measured, solvers);
    const std::int64_t start_ns = now_ns();
    Judgement judgement = judge(measured, solvers, any_shortest_);
    return {std::move(measured), std::move(judgement), now_ns() - start_ns};
  }

 private:
  tbb::enumerable_thread_specific<Measurer> measurers_;
  bool any_shortest_;
};

}  // namespace gridbench
