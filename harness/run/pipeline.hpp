// Takes every instance of a schedule through every solver: source, measure, judge, store.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/measure/measurer.hpp"
#include "harness/run/batcher.hpp"
#include "harness/run/recorder.hpp"
#include "harness/run/schedule.hpp"

namespace gridbench {

struct PipelineSettings {
  MeasureSettings measure;
  int threads = 1;  ///< All of them, the solvers' own included.
  int jobs = 1;     ///< Measurements at once.
  bool pin = false;
};

struct PipelineResult {
  Tally tally;
  std::vector<DistortionRecord> distortions;
};

/// `done` holds the places within the shard of the instances to leave out. An interruption ends it early.
PipelineResult run_pipeline(const Schedule& schedule, const PipelineSettings& settings, const NumberRanges& done,
                            Recorder& recorder);

}  // namespace gridbench
