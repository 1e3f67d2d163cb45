// A problem's figures for the page: over everything, and for as many families as there is room for.
//
// The reader may hide solvers, and choose one family and a baseline. So the data holds the answer to each such choice,
// and the page has only to pick: see row_data() and table_data().
#pragma once

#include <cstddef>

#include "harness/analysis/standings.hpp"
#include "harness/report/page/json.hpp"

namespace gridbench::report {

/// Its name, its solvers and metrics, and what was varied.
Json problem_data(const analysis::Analysis& analysis, const Manifest& manifest);

/// Adds `baselines`, `whole`, `families` and `workloadsLeftOut` to `problem`, in about `most_bytes`. Returns how many
/// bytes it took.
std::size_t add_standings(const analysis::Analysis& analysis, const Manifest& manifest, std::size_t most_bytes,
                          Json& problem);

}  // namespace gridbench::report
