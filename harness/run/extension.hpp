// --extend: finds what a results folder lacks of a schedule, which a new sitting then adds to its rows.
//
// What is lacking follows from runs.csv alone, so the same command also finishes an extension that was cut short.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/run/resume.hpp"

namespace gridbench {

struct Extension {
  Manifest manifest;  ///< The folder's own, with what this sitting adds.
  EarlierRows earlier;
};

/// `wanted` describes `schedule`, which gets the folder's baseline if it lacks that. Changes no file. Throws BadInput
/// and Interrupted.
Extension plan_extension(const std::filesystem::path& folder, const Manifest& wanted, const std::vector<Solver>& known,
                         Schedule& schedule);

/// Why `now` is not the last sitting of `earlier` once more, if it is not.
std::optional<std::string> obstacle_to_resuming_extension(const Manifest& earlier, const Manifest& now, bool any_build);

}  // namespace gridbench
