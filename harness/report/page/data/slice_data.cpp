#include "harness/report/page/data/slice_data.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/analysis/findings.hpp"
#include "harness/report/tables.hpp"

namespace gridbench::report {
namespace {

/// A slice has a speed-up for each solver and baseline, so among many solvers only some can be the baseline.
constexpr std::size_t kMostSpeedupsOfSlice = 600;
constexpr std::size_t kMostBucketBands = 48;

struct WorkTable {
  Table (*of)(const Analysis&, const Slice&);
  bool is_open;
};
constexpr std::array<WorkTable, 4> kWorkTables{
    {{index_table, true}, {quality_table, true}, {counter_table, true}, {outcome_table, false}}};

/// The reader can join families, which takes more of each speed-up.
enum class Level { part, family, whole };

Json score_data(const Standings& standings, std::size_t solver) {
  const SolverFigures& figures = standings.figures[solver];
  if (figures.totals.instances() == 0) return Json::array();
  const double lead = standings.speedups.of(solver, standings.figures.size() - 1).geometric_mean();
  return {figures.solved(),
          figures.totals.attempted(),
          short_number(figures.median_ns),
          short_number(figures.p95_ns),
          short_number(figures.par2_ns),
          short_number(figures.totals.solved.wall_ns.mean()),
          short_number(figures.totals.solved.expanded.mean()),
          short_number(figures.growth_exponent),
          short_number(std::log(lead))};
}

Json speedup_data(const Standings& standings, std::size_t solver, std::size_t baseline, Level level) {
  const RatioSample sample = standings.speedups.of(solver, baseline);
  if (sample.size() == 0) return 0;
  const Ratio ratio = sample.estimate();
  Json data{ratio.pairs, short_number(ratio.value),
            short_number(ratio.interval ? ratio.interval->high / ratio.value : 0),
            static_cast<int>(standings.difference(solver, baseline))};
  if (level != Level::family) return data;
  const RatioSample::Spread& spread = sample.spread_within_groups();
  const RatioSample::Moments& lone = sample.lone_ratios();
  data.push_back({short_number(spread.variance), short_number(spread.squares_over_freedom), lone.count,
                  short_number(lone.mean), short_number(lone.squares), short_number(sample.allowance().low),
                  short_number(sample.allowance().high)});
  return data;
}

Json rows_data(const Table& table) {
  Json rows = Json::array();
  for (const Entries& entries : table.rows) {
    Json& row = rows.emplace_back(Json::array({*entries.front().solver}));
    for (const Entry& entry : entries) row.push_back(Json::array({entry.text, short_number(entry.sort_key)}));
  }
  return rows;
}

class StandingsWriter {
 public:
  explicit StandingsWriter(const Analysis& analysis)
      : analysis_(analysis), is_baseline_(analysis.results.solvers.size()) {
    std::vector<std::size_t> order = solvers_in_order(analysis, analysis.whole.standings);
    order.resize(std::clamp<std::size_t>(kMostSpeedupsOfSlice / order.size(), 1, order.size()));
    order.push_back(analysis.results.baseline);
    for (const std::size_t solver : order) is_baseline_[solver] = true;
  }

  Json slice(const Slice& part, Level level) const {
    const Standings& standings = part.standings;
    const std::size_t count = level == Level::part ? analysis_.results.solver_count() : standings.figures.size();
    Json scores = Json::array();
    Json versus = Json::object();
    for (std::size_t baseline = 0; baseline < count; ++baseline) {
      scores.push_back(score_data(standings, baseline));
      if (!is_baseline_[baseline]) continue;
      Json& speedups = versus[std::to_string(baseline)] = Json::array();
      for (std::size_t solver = 0; solver < count; ++solver) {
        const bool is_given_inverted = is_baseline_[solver] && solver > baseline;
        speedups.push_back(is_given_inverted ? Json(0) : speedup_data(standings, solver, baseline, level));
      }
    }
    return {{"size", size_text(part.groups)},   {"cells", short_number(part.typical_cells())},
            {"instances", standings.instances}, {"ranking", standings.ranking},
            {"scores", std::move(scores)},      {"versus", std::move(versus)}};
  }

  Json workload(const WorkloadAnalysis& analysed) const {
    Json data{{"name", workload_text(analysed.workload())}, {"density", nullptr}, {"sizes", Json::array()}};
    if (const std::optional<double>& density = analysed.workload().density) data["density"] = *density;
    for (const Slice& size : analysed.sizes) data["sizes"].push_back(slice(size, Level::part));
    if (analysed.sizes.size() > 1) data["whole"] = slice(analysed.whole, Level::part);
    return data;
  }

  void add_queries(const Slice& part, std::size_t most_bands, Json& data) const {
    Json& buckets = data["buckets"] = Json::array();
    for (const BucketBand& band : bucket_bands(part.groups, analysis_.results.solver_count(), most_bands)) {
      Json efforts = Json::array();
      for (const SolvedTotals& solved : band.solved) {
        efforts.push_back({solved.wall_ns.count, short_number(solved.wall_ns.mean()),
                           short_number(solved.expanded.mean()), short_number(solved.suboptimality.mean())});
      }
      buckets.push_back({band.first, band.last, band.queries, std::move(efforts)});
    }
    Json& indexes = data["indexes"] = Json::array();
    for (const IndexPayoff& payoff : index_payoffs(part, analysis_.results)) {
      indexes.push_back({{"solver", payoff.solver},
                         {"build", short_number(payoff.build_ns)},
                         {"bytes", short_number(payoff.bytes)},
                         {"paysFrom", short_number(payoff.pays_from)}});
    }
  }

  /// Without its workloads.
  Json family(const Slice& part) const {
    Json data{{"name", family_text(part.workload())}, {"slice", slice(part, Level::family)}, {"tables", Json::array()}};
    for (const WorkTable& table : kWorkTables) data["tables"].push_back(rows_data(table.of(analysis_, part)));
    const std::size_t many_families = 12;
    add_queries(part, analysis_.families.size() > many_families ? kMostBucketBands / 4 : kMostBucketBands, data);
    return data;
  }

 private:
  const Analysis& analysis_;
  std::vector<bool> is_baseline_;
};

Json work_tables_data(const Analysis& analysis) {
  Json tables = Json::array();
  for (const WorkTable& kind : kWorkTables) {
    const Table table = kind.of(analysis, analysis.whole);
    Json headings = Json::array();
    for (const Table::Heading& heading : table.headings)
      headings.push_back(Json::array({heading.text, heading.numeric}));
    tables.push_back({{"title", table.title},
                      {"note", table.note},
                      {"headings", std::move(headings)},
                      {"rows", rows_data(table)},
                      {"isOpen", kind.is_open}});
  }
  return tables;
}

}  // namespace

std::size_t add_standings(const Analysis& analysis, std::size_t most_bytes, Json& problem) {
  const StandingsWriter writer(analysis);
  problem["whole"] = writer.slice(analysis.whole, Level::whole);
  problem["tables"] = work_tables_data(analysis);
  writer.add_queries(analysis.whole, kMostBucketBands, problem);

  // Each family gets a workload before any gets a second, so that one with many densities does not crowd out the rest.
  struct Unwritten {
    const WorkloadAnalysis* next;
    const Slice* family;
  };
  Json& families = problem["families"] = Json::array();
  std::vector<Unwritten> unwritten;
  std::size_t bytes = 0;
  std::size_t left_out = analysis.workloads.size();
  const auto is_in = [](const WorkloadAnalysis& workload, const Slice& family) {
    return workload.whole.groups.data() <= &family.groups.back();
  };
  const WorkloadAnalysis* const end = analysis.workloads.data() + analysis.workloads.size();
  const auto write_next = [&](std::size_t family) {
    Unwritten& rest = unwritten[family];
    if (rest.next == end || !is_in(*rest.next, *rest.family)) return false;
    bytes += script_text(families[family]["workloads"].emplace_back(writer.workload(*rest.next++))).size();
    --left_out;
    return true;
  };
  const WorkloadAnalysis* first = analysis.workloads.data();
  for (const Slice& family : analysis.families) {
    if (bytes > most_bytes) break;
    bytes += script_text(families.emplace_back(writer.family(family))).size();
    unwritten.push_back({first, &family});
    write_next(unwritten.size() - 1);
    while (first != end && is_in(*first, family)) ++first;
  }
  for (bool goes_on = true; goes_on;) {
    goes_on = false;
    for (std::size_t family = 0; family < unwritten.size() && bytes <= most_bytes; ++family)
      goes_on |= write_next(family);
  }
  return left_out;
}

}  // namespace gridbench::report
