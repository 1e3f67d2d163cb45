// One metric by two things that a study varies.
#pragma once

#include <string>

#include "harness/analysis/results.hpp"
#include "harness/report/table.hpp"

namespace gridbench::report {

struct MetricTableRequest {
  /// Each is solver, family, size, density, bucket or a varied name.
  std::string rows;
  std::string columns;
  std::string metric;
  bool has_ascii_sizes = false;  ///< As 10x10, which is how a command takes them.
};

/// Instances that differ in other respects are pooled, but never solvers or problems: those get columns of their own,
/// before the figures. A table by bucket needs results that have a group for each. Throws BadInput.
Table metric_table(analysis::Results results, const MetricTableRequest& request);

}  // namespace gridbench::report
