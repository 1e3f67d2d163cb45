// What changed between two stored runs, for the gate. The old run is held, and the new one streams past it.
//
// A machine's speed drifts by more than a useful threshold, and no number of instances averages that out. The other
// solvers are no guide: there may be none, and a change to shared code slows them all. So each row carries the time
// of a fixed piece of work, the reference loop, and each change says how that one changed too.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/analysis/gate.hpp"
#include "harness/store/manifest.hpp"

namespace gridbench::analysis {

struct Comparison {
  Both<Manifest> manifests;
  std::vector<SolverChanges> solvers;
};

/// `metric` is kTime, kSuboptimality, kExpanded or a counter's name. A count is taken to have no noise unless it is the
/// kernel's, or its repeats differ. Throws BadInput if a folder is damaged, or the old one holds no rows.
Comparison compare_runs(const Both<std::filesystem::path>& folders, const std::string& metric);

}  // namespace gridbench::analysis
