// A fixed piece of work whose time says how fast this CPU is just now. `compare` tells drift from slowdowns by it.
//
// Stored runs are compared with later ones, so the work must never change.
#pragma once

#include <cstdint>

namespace gridbench {

/// Takes about ten microseconds, and touches no data that a solver could miss in the cache.
std::int64_t yardstick_ns();

}  // namespace gridbench
