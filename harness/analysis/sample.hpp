// A sample of a problem's instances that is small enough for a page, and stands for them all.
#pragma once

#include <vector>

#include "harness/analysis/standings.hpp"

namespace gridbench::analysis {

struct SampledInstance {
  const NamedInstance* instance = nullptr;
  std::size_t family = 0;  ///< Among the analysis's.
  /// How many of its family's instances it stands for. A notable one stands for itself.
  double weight = 1;
};

/// All the notable instances, and random ones up to `most` in all, but at least half that many. By group.
std::vector<SampledInstance> sample_of(const Analysis& analysis, std::size_t most);

}  // namespace gridbench::analysis
