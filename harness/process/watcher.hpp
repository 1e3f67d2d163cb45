// The small process that stands between gridbench and one run of an external program.
//
// It forks the program, times it, holds it to its limits, and adopts and ends whatever it leaves behind. It does so
// even if gridbench is killed, since it watches a socket that then closes.
//
// A child's peak memory includes that of the process that forked it, so the watchers are forks of a fresh start of this
// program. That is made only once, since it takes several times as long as a small program does.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>

#include "base/limits.hpp"
#include "harness/process/child.hpp"
#include "harness/process/launch.hpp"

namespace gridbench {

/// A program finds its limits in these variables: memory in MiB, and in KiB how much stack a runtime can safely take.
inline constexpr const char* kMemoryVariable = "GRIDBENCH_MEMORY_MIB";
inline constexpr const char* kStackVariable = "GRIDBENCH_STACK_KIB";

/// Starts it with these standard streams and this thread's CPUs, in `folder` if it is to run as at a contest. The
/// watcher replies with a WatcherReport once nothing of the program is left, and ends the program early if its socket
/// is shut. Throws CannotFinish.
std::shared_ptr<Child> start_watched(const Launch& launch, const std::filesystem::path& folder, const Limits& limits,
                                     const std::array<int, 3>& streams);

/// Ends the process that the watchers come from. Until then, every program gets the current folder and the environment
/// that the first one got.
void end_parent_of_watchers();

}  // namespace gridbench
