// The figures that a table or a chart can show of a solver, each with its name and its wording; and the series that
// solvers form when an option is varied.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/analysis/standings.hpp"
#include "harness/report/table.hpp"
#include "harness/report/wording.hpp"

namespace gridbench::report {

using Entry = Table::Entry;
using Entries = std::vector<Entry>;

Entry figure_entry(std::optional<double> value, std::string (*text_of)(double));
/// "3/4", which sorts as 0.75.
Entry share_entry(std::int64_t part, std::int64_t whole);

struct Metric {
  std::string name;     ///< For --metric, and in the page's data.
  std::string heading;  ///< Of a column.
  std::string title;    ///< Of an axis or of a whole table.
  std::string unit;     ///< duration, factor, amount, bytes, share or plain.
  /// Its sort key is the figure, where there is one.
  std::function<Entry(const SolverFigures&)> entry_of;
};

/// Those that any run has.
const std::vector<Metric>& usual_metrics();
const Metric& usual_metric(std::string_view name);
/// Those, and one for each counter of the run. A counter whose name is taken has `count_` before it.
std::vector<Metric> metrics_of(std::span<const ProblemResults> problems);

/// A solver as one of those that differ in some varied values alone.
struct SeriesMember {
  std::string series;  ///< Its label without those values: `beam` for `beam:width=64`.
  std::map<std::string, std::string> values;
};

/// One for each solver of the problem. `names` are those that were given to --vary.
std::vector<SeriesMember> series_by(std::span<const std::string> names, const ProblemResults& problem,
                                    const Manifest& manifest);

/// Each name that was varied, with its values in the order in which they were given.
std::map<std::string, std::vector<std::string>> varied_values(const Manifest& manifest);

}  // namespace gridbench::report
