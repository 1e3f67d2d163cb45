// summary.csv: a row for each problem, workload, size and solver. It has no rows of totals, so its counts add up.
#pragma once

#include <filesystem>
#include <vector>
#include "harness/analysis/standings.hpp"
#include "harness/report/wording.hpp"

namespace gridbench::report {

void write_summary_csv(const std::filesystem::path& path, const Results& results,
                       const std::vector<Analysis>& analyses);

}  // namespace gridbench::report
