// A problem's standings for the page: over everything, and for as many families as there is room for.
#pragma once

#include <cstddef>

#include "harness/analysis/standings.hpp"
#include "harness/report/page/data/json.hpp"
#include "harness/report/wording.hpp"

namespace gridbench::report {

/// Adds `whole`, `tables`, `buckets`, `indexes` and `families` to `problem`, with about `most_bytes` of families.
/// Returns how many workloads had no room.
std::size_t add_standings(const Analysis& analysis, std::size_t most_bytes, Json& problem);

}  // namespace gridbench::report
