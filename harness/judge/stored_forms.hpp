// A judged trial in the forms that are stored.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/judge/judge.hpp"
#include "harness/store/exhibits.hpp"

namespace gridbench {

/// `jobs` and `threads` say how the trial was measured.
std::vector<Row> rows_of(const Trial& trial, const Lineup& lineup, const Judgement& judgement, int jobs, int threads);

/// The last attempt of the contestant at `place`, which is the one that failed, if any did.
Exhibit exhibit_of(const Trial& trial, const Lineup& lineup, const Judgement& judgement, std::size_t place);

/// The median wall time of those attempts that have one; 0 if none has.
std::int64_t median_wall_ns(const std::vector<Attempt>& attempts);

}  // namespace gridbench
