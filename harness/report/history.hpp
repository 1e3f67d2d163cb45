// A run's figures for tools that keep a history of them. Each solver has its time, and that time over the baseline's,
// which a change of machine moves far less. Smaller is better in both.
#pragma once

#include <string>
#include <vector>

#include "harness/analysis/standings.hpp"

namespace gridbench::report {

/// For github-action-benchmark's tool `customSmallerIsBetter`.
std::string action_benchmark_json(const std::vector<analysis::Analysis>& analyses);

/// Version 0 of the Bencher Metric Format.
std::string bencher_json(const std::vector<analysis::Analysis>& analyses);

}  // namespace gridbench::report
