#include "harness/report/history.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"
#include "harness/report/wording.hpp"
#include "harness/store/json.hpp"

namespace gridbench::report {
namespace {

struct HistoryPoint {
  std::string name;
  std::string baseline;
  double nanoseconds = 0;
  std::string kind_of_time;
  Ratio over_baseline;  ///< Of times, so the reciprocal of a speed-up.
};

std::vector<HistoryPoint> history_points(const std::vector<Analysis>& analyses) {
  std::vector<HistoryPoint> points;
  for (const Analysis& analysis : analyses) {
    const Standings& standings = analysis.whole.standings;
    const std::size_t baseline = analysis.results.baseline;
    for (std::size_t solver = 0; solver < analysis.results.solver_count(); ++solver) {
      const SolverFigures& figures = standings.figures[solver];
      // The median of what is left would fall when a solver starts to fail on the hard instances.
      const std::optional<double> time = figures.is_partial() ? figures.par2_ns : figures.median_ns;
      if (!time) continue;
      points.push_back({fmt::format("{}/{}", name_of(analysis.results.problem), analysis.label_of(solver)),
                        analysis.label_of(baseline), *time,
                        fmt::format("{}, with {} of {} solved", figures.is_partial() ? "PAR-2" : "median",
                                    figures.solved(), figures.totals.attempted()),
                        solver == baseline ? figures.speedup : standings.speedups.of(baseline, solver).estimate()});
    }
  }
  if (points.empty()) throw BadInput("no solver of this run has a time");
  return points;
}

}  // namespace

std::string action_benchmark_json(const std::vector<Analysis>& analyses) {
  nlohmann::json entries = nlohmann::json::array();
  for (const HistoryPoint& point : history_points(analyses)) {
    entries.push_back(
        {{"name", point.name}, {"unit", "ns"}, {"value", point.nanoseconds}, {"extra", point.kind_of_time}});
    const Ratio& ratio = point.over_baseline;
    if (ratio.pairs == 0) continue;
    entries.push_back(
        {{"name", fmt::format("{}, ratio to {}", point.name, point.baseline)},
         {"unit", "ratio"},
         {"value", ratio.value},
         {"extra", fmt::format("{} as long, on {}", ratio_text(ratio), counted(ratio.pairs, "instance"))}});
  }
  return json_text(entries);
}

std::string bencher_json(const std::vector<Analysis>& analyses) {
  nlohmann::json benchmarks;
  for (const HistoryPoint& point : history_points(analyses)) {
    benchmarks[point.name]["latency"]["value"] = point.nanoseconds;
    const Ratio& ratio = point.over_baseline;
    if (ratio.pairs == 0) continue;
    nlohmann::json& measure = benchmarks[point.name]["ratio-to-baseline"] = {{"value", ratio.value}};
    if (ratio.interval) measure.update({{"lower_value", ratio.interval->low}, {"upper_value", ratio.interval->high}});
  }
  return json_text(benchmarks);
}

}  // namespace gridbench::report
