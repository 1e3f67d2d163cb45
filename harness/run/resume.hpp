// Takes a results folder over for a run: a new one, or one whose run is to be finished.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/run/batcher.hpp"
#include "harness/run/recorder.hpp"
#include "harness/run/schedule.hpp"
#include "harness/store/results_folder.hpp"

namespace gridbench {

/// The folder under results/ that --resume means when --out names none.
std::optional<std::filesystem::path> folder_to_resume(const Manifest& wanted, bool any_build);

/// The manifest to go on with: `manifest` itself, or the folder's own brought up to date. Throws BadInput.
Manifest claim(const ResultsFolder& folder, Manifest manifest, bool resume, bool any_build);

struct EarlierRows {
  NumberRanges done;
  Tally tally;
};

/// Prepares the folder for more rows, with columns for the kernel's `counters` and the solvers' own. Throws BadInput if
/// those that it has are not of this run.
EarlierRows open_rows(ResultsFolder& folder, const Schedule& schedule, std::vector<std::string> counters);

}  // namespace gridbench
