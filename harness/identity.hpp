// What a manifest says about this program, this machine and this moment.
#pragma once

#include <string>

#include "harness/store/manifest.hpp"

namespace gridbench {

std::string_view program_version();

BuildRecord this_build();

/// Without the figures that have to be measured.
HostRecord this_host();

/// The commit that the current folder is at, with "-dirty" if a tracked file has changes. Empty where git cannot tell.
std::string this_git_commit();

/// The time in UTC, in a format of strftime().
std::string utc_now(const char* format = "%Y-%m-%dT%H:%M:%SZ");

}  // namespace gridbench
