// Reads a results folder instance by instance, however many sittings its rows come from.
//
// Times from different days do not pair fairly, so a sitting that adds a solver to an instance times the baseline
// again. How the baseline's time has changed gives the new rows their Row::time_scale. A scaled time over the
// baseline's first time is then the ratio within that sitting, and solvers of different sittings are compared through
// the baseline.
#pragma once

#include <filesystem>
#include <functional>

#include "harness/store/manifest.hpp"
#include "harness/store/record.hpp"

namespace gridbench::analysis {

/// `visit` gets each instance once, with each solver's rows of its first sitting, and any later row that is not `ok`.
/// The rows of all but the folder's first sitting are held in memory. Throws BadInput.
void read_study(const std::filesystem::path& folder, const Manifest& manifest,
                const std::function<void(const InstanceRecord&)>& visit);

}  // namespace gridbench::analysis
