#include "harness/report/page/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "harness/analysis/findings.hpp"
#include "harness/report/sentences.hpp"
#include "harness/report/tables.hpp"
#include "problems/definition.hpp"

namespace gridbench::report {
namespace {

/// A row has the `solver` that it is of. If it is `against` a second one, the row to show when that is hidden is its
/// `otherwise`.
Json table_data(const Table& table, bool is_open) {
  Json headings = Json::array();
  for (const Table::Heading& heading : table.headings)
    headings.push_back({{"text", heading.text}, {"numeric", heading.numeric}});
  Json rows = Json::array();
  for (const auto& entries : std::views::reverse(table.rows)) {
    Json row;
    for (const Entry& entry : entries) {
      row["cells"].push_back(entry_data(entry));
      if (entry.solver) row[row.contains("solver") ? "against" : "solver"] = *entry.solver;
    }
    if (row.contains("against")) {
      row["otherwise"] = std::move(rows.back());
      rows.erase(rows.size() - 1);
    }
    rows.push_back(std::move(row));
  }
  std::reverse(rows.begin(), rows.end());
  return {{"title", table.title},
          {"note", table.note},
          {"headings", std::move(headings)},
          {"rows", std::move(rows)},
          {"isOpen", is_open}};
}

Json speedup_data(const Standings& standings, std::size_t solver, std::size_t baseline) {
  const Entry entry = speedup_entry(standings, solver, baseline);
  const auto [factor, interval] = split_at_first(entry.text, '[');
  Json data = entry_data({std::string(trimmed(factor)), entry.sort_key});
  const Ratio ratio = standings.speedups.of(solver, baseline).estimate();
  if (ratio.interval) {
    data.update({{"detail", "[" + std::string(interval)},
                 {"low", short_number(ratio.interval->low)},
                 {"high", short_number(ratio.interval->high)}});
  }
  if (const Entry pairs = pairs_entry(standings, solver, baseline); pairs.sort_key) data["pairs"] = entry_data(pairs);
  if (solver != baseline && ratio.pairs < standings.figures[solver].totals.attempted()) data["isPartial"] = true;
  return data;
}

Json curve_data(std::size_t solver, const std::vector<CurveStep>& curve, std::string (*text_of)(double)) {
  Json steps = Json::array();
  for (const auto& [value, share] : curve)
    steps.push_back({{"value", short_number(value)}, {"text", text_of(value)}, {"share", short_number(share)}});
  return {{"solver", solver}, {"steps", std::move(steps)}};
}

/// The page offers as many as there is room for: the run's own, and then the best solvers.
std::vector<std::size_t> baselines_within(const Analysis& analysis, std::size_t most_bytes) {
  // About what they take as text.
  constexpr double kBytesOfRow = 420;
  constexpr double kBytesOfSpeedup = 110;
  const std::size_t slices =
      analysis.sizes_in(analysis.whole).size() + analysis.workloads.size() + 3 * analysis.families.size() + 1;
  const double bytes_for_row =
      static_cast<double>(most_bytes) / static_cast<double>(slices * analysis.results.solver_count());
  std::vector<std::size_t> baselines = solvers_in_order(analysis, analysis.whole.standings);
  std::erase(baselines, analysis.results.baseline);
  baselines.insert(baselines.begin(), analysis.results.baseline);
  baselines.resize(static_cast<std::size_t>(
      std::clamp<double>((bytes_for_row - kBytesOfRow) / kBytesOfSpeedup, 1, std::ssize(baselines))));
  return baselines;
}

class StandingsWriter {
 public:
  StandingsWriter(const Analysis& analysis, const Manifest& manifest, std::vector<std::size_t> baselines)
      : analysis_(analysis),
        problem_(analysis.results),
        baselines_(std::move(baselines)),
        metrics_(metrics_of({&problem_, 1})) {
    std::erase_if(metrics_, [](const Metric& metric) { return metric.name == "speedup"; });
    metrics_of_sizes_ = metrics_;
    const auto has_index = [](const SolverFigures& figures) { return figures.totals.index_ns.count > 0; };
    // Only the charts of varied values and of indexes show more than the tables do.
    if (manifest.varied.empty() && std::ranges::none_of(analysis.whole.standings.figures, has_index))
      std::erase_if(metrics_of_sizes_,
                    [](const Metric& metric) { return std::ranges::count(kSolverColumns, metric.name) == 0; });
  }

  /// Of the whole or of a family.
  Json view(const Slice& slice) const {
    const bool is_whole = &slice == &analysis_.whole;
    const Standings& standings = slice.standings;
    Json data{{"slice", slice_data(slice, metrics_)},
              {"tables", tables_data(slice)},
              {"buckets", buckets_data(slice, is_whole || analysis_.families.size() <= 6 ? 48 : 12)},
              {"instances", {{"text", counted(standings.instances, "instance")}, {"value", standings.instances}}}};
    if (!is_whole && !standings.leaders.empty()) data["lead"] = lead_on(analysis_, slice);
    add_curves(slice, std::clamp<std::size_t>((is_whole ? 500 : 100) / problem_.solver_count(), 8, 100), data);
    if (!std::ranges::all_of(problem_.solvers, &SolverFacts::exact)) {
      for (const char* metric : {"time", "expanded"})
        data["tradeOffs"][metric] = trade_offs_data(standings, usual_metric(metric));
    }
    if (standings.ranking.size() > 1)
      data["slice"]["rows"].push_back(row_data(standings, problem_.virtual_best(), metrics_));
    return data;
  }

  /// With no workloads yet. The only family has no view but the whole's.
  Json family(const Slice& slice) const {
    Json data{{"name", family_text(slice.workload())}, {"workloads", Json::array()}, {"sweeps", sweeps_data(slice)}};
    if (analysis_.families.size() > 1) data["view"] = view(slice);
    return data;
  }

  /// With one size, that is its `whole` too.
  Json workload(const WorkloadAnalysis& analysed) const {
    Json data{{"name", workload_text(analysed.workload())}, {"density", nullptr}};
    if (const std::optional<double>& density = analysed.workload().density) data["density"] = *density;
    for (const Slice& size : analysed.sizes) data["sizes"].push_back(slice_data(size, metrics_of_sizes_));
    if (analysed.sizes.size() > 1) data["whole"] = slice_data(analysed.whole, metrics_of_sizes_);
    return data;
  }

 private:
  /// Its `figures` by metric, and its speed-up `over` each baseline. A solver that can win has the list of those
  /// further down that are `level` with it. So among any solvers, the first such row says who wins or ties.
  Json row_data(const Standings& standings, std::size_t solver, const std::vector<Metric>& metrics) const {
    Json row{{"solver", solver}};
    for (const Metric& metric : metrics) {
      if (const Entry entry = metric.entry_of(standings.figures[solver]); !entry.text.empty())
        row["figures"][metric.name] = entry_data(entry);
    }
    for (const std::size_t baseline : baselines_)
      row["over"][std::to_string(baseline)] = speedup_data(standings, solver, baseline);
    if (standings.figures[solver].is_partial()) row["isPartial"] = true;
    const std::size_t place = std::ranges::find(standings.ranking, solver) - standings.ranking.begin();
    if (place == standings.ranking.size()) return row;
    for (const std::size_t other : (row["level"] = standings.level_with(place)).get<std::vector<std::size_t>>()) {
      if (standings.difference(solver, other) == Difference::unsure) row["unsure"].push_back(other);
    }
    return row;
  }

  /// The best solver first.
  Json slice_data(const Slice& slice, const std::vector<Metric>& metrics) const {
    Json rows = Json::array();
    for (const std::size_t solver : solvers_in_order(analysis_, slice.standings))
      rows.push_back(row_data(slice.standings, solver, metrics));
    return {
        {"size", size_text(slice.groups)}, {"cells", short_number(slice.typical_cells())}, {"rows", std::move(rows)}};
  }

  Json tables_data(const Slice& slice) const {
    constexpr std::size_t kMostIndexes = 60;
    constexpr std::size_t kMostFallbacks = 7;
    Json tables = Json::array();
    const auto add = [&](const Table& table, bool is_open) {
      if (!table.rows.empty()) tables.push_back(table_data(table, is_open));
    };
    for (const Table& table : index_tables(analysis_, slice, kMostIndexes, kMostFallbacks)) add(table, true);
    add(quality_table(analysis_, slice), true);
    add(counter_table(analysis_, slice), true);
    add(outcome_table(analysis_, slice), false);
    return tables;
  }

  Json buckets_data(const Slice& slice, std::size_t most_bands) const {
    Json bands = Json::array();
    for (const BucketBand& band : bucket_bands(slice.groups, problem_.solver_count(), most_bands)) {
      Json rows = Json::array();
      for (std::size_t solver = 0; solver < problem_.solver_count(); ++solver) {
        const SolvedTotals& solved = band.solved[solver];
        if (solved.wall_ns.count == 0) continue;
        Json& row = rows.emplace_back(Json{{"solver", solver}});
        if (solved.wall_ns.count < band.queries) row["isPartial"] = true;
        for (const auto& [name, entry] :
             {std::pair("mean", figure_entry(solved.wall_ns.mean(), duration_text)),
              std::pair("expanded", figure_entry(solved.expanded.mean(), amount_text)),
              std::pair("suboptimality", figure_entry(solved.suboptimality.mean(), suboptimality_text))}) {
          if (entry.sort_key) row["figures"][name] = entry_data(entry);
        }
      }
      const double middle = (static_cast<double>(band.first) + static_cast<double>(band.last)) / 2;
      bands.push_back(
          {{"name", buckets_text(band.first, band.last)}, {"middle", short_number(middle)}, {"rows", std::move(rows)}});
    }
    return bands;
  }

  void add_curves(const Slice& slice, std::size_t steps, Json& data) const {
    const std::vector<std::size_t>& ranking = slice.standings.ranking;
    data.update({{"solved", Json::array()}, {"profile", Json::array()}});
    for (std::size_t solver = 0; solver < problem_.solvers.size(); ++solver) {
      if (slice.standings.figures[solver].solved() == 0 || (solver == problem_.virtual_best() && ranking.size() < 2))
        continue;
      data["solved"].push_back(curve_data(solver, time_curve(slice, solver, steps), duration_text));
      if (ranking.size() > 1 && std::ranges::count(ranking, solver) > 0)
        data["profile"].push_back(curve_data(solver, profile_curve(slice, solver, steps), factor_text));
    }
  }

  Json trade_offs_data(const Standings& standings, const Metric& expense) const {
    std::vector<std::optional<double>> expenses;
    expenses.reserve(standings.figures.size());
    for (const SolverFigures& figures : standings.figures) expenses.push_back(expense.entry_of(figures).sort_key);
    Json points = Json::array();
    for (const TradeOff& point : trade_offs(standings, problem_, expenses))
      points.push_back(
          {{"solver", point.solver}, {"isComparable", point.is_comparable}, {"beatenBy", point.beaten_by}});
    return points;
  }

  /// The family's sizes that have several densities, each with what there is to say of each solver against each
  /// baseline.
  Json sweeps_data(const Slice& family) const {
    std::map<std::string, std::vector<const Slice*>> by_size;
    for (const Slice* size : analysis_.sizes_in(family)) {
      if (size->workload().density) by_size[size_text(size->groups)].push_back(size);
    }
    Json sweeps = Json::array();
    for (const auto& [size, densities] : by_size) {
      if (densities.size() < 2 || problem_.solver_count() < 2 || sweeps.size() == WorkloadAnalysis::kMostSizes)
        continue;
      Json& sweep = sweeps.emplace_back(Json{{"size", size}});
      for (const std::size_t baseline : baselines_) {
        for (std::size_t solver = 0; solver < problem_.solver_count(); ++solver) {
          if (solver == baseline) continue;
          sweep["stories"][std::to_string(baseline)].push_back(
              {{"solver", solver}, {"text", density_story(analysis_, densities, solver, baseline)}});
        }
      }
    }
    return sweeps;
  }

  const Analysis& analysis_;
  const ProblemResults& problem_;
  std::vector<std::size_t> baselines_;
  std::vector<Metric> metrics_;
  std::vector<Metric> metrics_of_sizes_;
};

Json varied_data(const ProblemResults& problem, const Manifest& manifest) {
  Json varied = Json::array();
  for (const auto& [name, values] : varied_values(manifest)) {
    Json members = Json::array();
    const std::vector<SeriesMember> series = series_by({&name, 1}, problem, manifest);
    for (std::size_t solver = 0; solver < series.size(); ++solver) {
      if (series[solver].values.empty()) continue;
      members.push_back(
          {{"solver", solver}, {"series", series[solver].series}, {"value", series[solver].values.at(name)}});
    }
    if (!members.empty()) varied.push_back({{"name", name}, {"members", std::move(members)}});
  }
  return varied;
}

}  // namespace

Json problem_data(const Analysis& analysis, const Manifest& manifest) {
  const ProblemResults& problem = analysis.results;
  Json data{{"name", name_of(problem.problem)},  {"timeout", manifest.settings.timeout_seconds * 1e9},
            {"checks", checks_on(analysis)},     {"columns", kSolverColumns},
            {"speedupHeading", kSpeedupHeading}, {"varied", varied_data(problem, manifest)}};
  for (const SolverFacts& solver : problem.solvers) {
    data["solvers"].push_back({{"label", solver.label},
                               {"remark", remark_on(solver)},
                               {"isPersistent", solver.is_persistent},
                               {"isVirtual", &solver == &problem.solvers.back()}});
  }
  for (const Metric& metric : metrics_of({&problem, 1}))
    data["metrics"].push_back(
        {{"name", metric.name}, {"heading", metric.heading}, {"title", metric.title}, {"unit", metric.unit}});
  return data;
}

std::size_t add_standings(const Analysis& analysis, const Manifest& manifest, std::size_t most_bytes, Json& problem) {
  const std::vector<std::size_t> baselines = baselines_within(analysis, most_bytes);
  const StandingsWriter writer(analysis, manifest, baselines);
  problem["baselines"] = baselines;
  std::size_t bytes = script_text(problem["whole"] = writer.view(analysis.whole)).size();

  // Each family gets a workload before any gets a second, so that one with many densities does not crowd out the rest.
  Json& families = problem["families"] = Json::array();
  std::size_t left_out = analysis.workloads.size();
  for (std::size_t round = 0; left_out > 0 && bytes <= most_bytes; ++round) {
    for (std::size_t place = 0; place < analysis.families.size() && bytes <= most_bytes; ++place) {
      const std::span<const WorkloadAnalysis> workloads = analysis.workloads_in(analysis.families[place]);
      if (round >= workloads.size()) continue;
      if (round == 0) bytes += script_text(families.emplace_back(writer.family(analysis.families[place]))).size();
      bytes += script_text(families[place]["workloads"].emplace_back(writer.workload(workloads[round]))).size();
      --left_out;
    }
  }
  problem["workloadsLeftOut"] = left_out;
  return bytes;
}

}  // namespace gridbench::report
