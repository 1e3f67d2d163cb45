#include "harness/report/slowdown.hpp"

#include <algorithm>

#include "harness/report/wording.hpp"

namespace gridbench::report {
namespace {

constexpr double kMostDrift = 1.2;

using Samples = std::map<std::string, RatioSample>;

double drift_beside(const std::string& solver, const Samples& samples) {
  std::vector<float> others;
  for (const auto& [label, sample] : samples) {
    if (label != solver) others.push_back(static_cast<float>(sample.geometric_mean()));
  }
  return others.empty() ? kMostDrift : std::clamp(quantile(others, 0.5), 1.0, kMostDrift);
}

}  // namespace

std::vector<TimeChange> time_changes(const Pairing& pairing, double threshold) {
  std::vector<TimeChange> changes;
  for (const auto& [problem, solvers] : pairing.solvers) {
    std::map<std::string, Samples> parts;
    for (const auto& [label, solver] : solvers) {
      for (const auto& [workload, sizes] : solver.times) {
        for (const std::string& part : {std::string(), workload_text(workload)}) {
          RatioSample& sample = parts[part][label];
          for (const auto& [size_class, pairs] : sizes) {
            for (const TimePair pair : pairs) sample.add(pair.instance_hash, pair.new_over_old);
          }
        }
      }
    }
    for (const auto& [part, samples] : parts) {
      for (const auto& [label, sample] : samples) {
        TimeChange change{problem, label, part, sample.estimate(), drift_beside(label, samples)};
        const auto& interval = change.new_over_old.interval;
        change.is_slowdown = interval && interval->low / change.drift > 1 + threshold;
        if (part.empty() || change.is_slowdown) changes.push_back(change);
      }
    }
  }
  return changes;
}

}  // namespace gridbench::report
