// Takes a results folder over for a run: a new one, or one whose run is to be finished.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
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
  Tally tally;  ///< Its instances are those of `done`.
  Sitting sitting;
  /// After an extension: the plan's number for each instance that the folder has under another id.
  std::map<std::string, std::int64_t> numbers;
};

/// Prepares the folder for more rows, with those columns of counters. Throws BadInput if the rows that it has are not
/// of this run.
EarlierRows open_rows(ResultsFolder& folder, const Schedule& schedule, const Manifest& manifest,
                      const std::vector<std::string>& counters);

/// Notes that `now` goes on with the folder of `earlier`: its machine, its build and its baseline.
void carry_on(Manifest& earlier, const Manifest& now);

}  // namespace gridbench
