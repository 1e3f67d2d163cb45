#include "harness/analysis/standings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gridbench::analysis {
namespace {

std::size_t pairs_among(std::size_t solvers) { return solvers * (solvers - 1) / 2; }

void add_group(const Group& group, std::size_t solver, std::size_t other, RatioSample& sample) {
  const std::vector<TimeOrStatus>& own = group.columns[solver].outcomes;
  const std::vector<TimeOrStatus>& others = group.columns[other].outcomes;
  const std::int64_t size_before = sample.size();
  for (std::size_t instance = 0; instance < own.size(); ++instance) {
    // A scenario's author fixed how many queries each bucket has.
    if (instance > 0 && group.buckets[instance] != group.buckets[instance - 1]) sample.end_group();
    if (!own[instance].solved() || !others[instance].solved()) continue;
    sample.add(double{group.columns[other].paired_ns(instance)} / group.columns[solver].paired_ns(instance));
  }
  sample.end_group();
  const Disturbance& own_disturbance = group.columns[solver].disturbance;
  const Disturbance& others_disturbance = group.columns[other].disturbance;
  sample.allow_for(sample.size() - size_before, others_disturbance.beyond(own_disturbance),
                   own_disturbance.beyond(others_disturbance));
}

/// Over a narrower range of cells, a fitted exponent is mostly noise.
constexpr double kLeastGrowthInCells = 1.5;

std::optional<double> growth_exponent_on(std::span<const Group> groups, std::size_t solver) {
  if (groups.size() < 2) return std::nullopt;
  SharedSlope fit;
  const Workload* workload = &groups.front().workload;
  for (const Group& group : groups) {
    if (group.workload != *std::exchange(workload, &group.workload)) fit.start_next_line();
    const SolverResults& column = group.columns[solver];
    const auto solved = static_cast<double>(column.totals.count(Status::ok));
    if (solved == 0 || column.totals.count(Status::ok) != column.totals.attempted()) continue;
    double sum_of_logs = 0;
    for (const TimeOrStatus outcome : column.outcomes) {
      if (outcome.solved()) sum_of_logs += std::log(double{outcome.nanoseconds()});
    }
    fit.add(std::log(group.cells()), sum_of_logs / solved, solved);
  }
  return fit.slope(std::log(kLeastGrowthInCells));
}

SolverFigures figures_on(std::span<const Group> groups, std::size_t solver, double timeout_seconds) {
  SolverFigures figures;
  std::vector<float> times;
  double total_ns = 0;
  for (const Group& group : groups) {
    figures.totals += group.columns[solver].totals;
    for (const TimeOrStatus outcome : group.columns[solver].outcomes) {
      if (outcome.solved()) total_ns += times.emplace_back(outcome.nanoseconds());
    }
  }
  const auto unsolved = static_cast<double>(figures.totals.attempted() - figures.solved());
  if (figures.totals.attempted() > 0 && (unsolved == 0 || timeout_seconds > 0)) {
    figures.par2_ns = (total_ns + unsolved * 2e9 * timeout_seconds) / static_cast<double>(figures.totals.attempted());
  }
  if (times.empty()) return figures;
  figures.median_ns = quantile(times, 0.5);
  figures.p95_ns = quantile(times, 0.95);
  figures.growth_exponent = growth_exponent_on(groups, solver);
  return figures;
}

/// Solvers are ranked by their distance from the virtual best, which has solved whatever any of them has. For two
/// that solved the same instances, that is the order which pairing them directly gives.
std::vector<std::size_t> ranking_in(const Standings& standings, const ProblemResults& problem) {
  const std::vector<SolverFigures>& figures = standings.figures;
  std::vector<std::size_t> ranking;
  std::vector<std::pair<std::int64_t, double>> merits(problem.solver_count());
  for (std::size_t solver = 0; solver < problem.solver_count(); ++solver) {
    if (!problem.solvers[solver].can_win() || figures[solver].solved() == 0) continue;
    ranking.push_back(solver);
    merits[solver] = {figures[solver].solved(), standings.speedups.of(solver, problem.virtual_best()).geometric_mean()};
  }
  std::ranges::stable_sort(ranking, std::greater(), [&](std::size_t solver) { return merits[solver]; });
  return ranking;
}

using Groups = std::span<const Group>;

/// The longest runs of groups with one key.
template <class Key>
std::vector<Groups> split_by(Groups groups, Key key) {
  std::vector<Groups> runs;
  for (auto first = groups.begin(); first != groups.end();) {
    const auto end = std::find_if(first, groups.end(), [&](const Group& group) { return key(group) != key(*first); });
    runs.emplace_back(first, end);
    first = end;
  }
  return runs;
}

std::vector<Groups> sizes_of(Groups workload) {
  constexpr std::size_t kMostSizes = WorkloadAnalysis::kMostSizes;
  if (workload.size() <= kMostSizes) return split_by(workload, [](const Group& group) { return &group; });
  const double fewest_cells = workload.front().cells();
  const double band_width = std::log((workload.back().cells() + 1) / fewest_cells) / kMostSizes;
  return split_by(workload,
                  [&](const Group& group) { return std::floor(std::log(group.cells() / fewest_cells) / band_width); });
}

/// The slice that `parts` make up. They are neighbours, in order.
Slice joined(std::span<const Slice* const> parts, const ProblemResults& problem, const SettingsRecord& settings) {
  if (parts.size() == 1) return *parts.front();
  const Groups groups(parts.front()->groups.data(), &parts.back()->groups.back() + 1);
  Speedups speedups;
  for (const Slice* part : parts) speedups += part->standings.speedups;
  return {groups, standings_on(groups, std::move(speedups), problem, settings)};
}

std::vector<const Slice*> pointers_to(const std::vector<Slice>& slices) {
  std::vector<const Slice*> pointers;
  pointers.reserve(slices.size());
  for (const Slice& slice : slices) pointers.push_back(&slice);
  return pointers;
}

Analysis analyse_problem(const ProblemResults& problem, const SettingsRecord& settings) {
  Analysis analysis{problem, {}, {}, {}};
  for (const Groups groups :
       split_by(problem.groups, [](const Group& group) -> const Workload& { return group.workload; })) {
    WorkloadAnalysis& workload = analysis.workloads.emplace_back();
    for (const Groups size : sizes_of(groups)) {
      workload.sizes.push_back({size, standings_on(size, Speedups(size), problem, settings)});
    }
    workload.whole = joined(pointers_to(workload.sizes), problem, settings);
  }
  std::vector<const Slice*> family;
  for (const WorkloadAnalysis& workload : analysis.workloads) {
    family.push_back(&workload.whole);
    const bool goes_on = &workload != &analysis.workloads.back() &&
                         family_text((&workload + 1)->workload()) == family_text(workload.workload());
    if (!goes_on) analysis.families.push_back(joined(std::exchange(family, {}), problem, settings));
  }
  analysis.whole = joined(pointers_to(analysis.families), problem, settings);
  return analysis;
}

void decide_parts(std::vector<Analysis>& analyses) {
  std::vector<Slice*> parts;
  std::vector<double> p_values;
  for (Analysis& analysis : analyses) {
    const auto enter = [&](Slice& slice, bool repeats_another) {
      if (slice.groups.size() == analysis.whole.groups.size()) return;
      parts.push_back(&slice);
      if (!repeats_another) slice.standings.speedups.append_p_values(analysis.results.solver_count(), p_values);
    };
    for (Slice& family : analysis.families) enter(family, analysis.workloads_in(family).size() == 1);
    for (WorkloadAnalysis& workload : analysis.workloads) {
      enter(workload.whole, workload.sizes.size() == 1);
      for (Slice& size : workload.sizes) enter(size, false);
    }
  }
  const double risk = risk_for_each(std::move(p_values));
  for (Slice* part : parts) part->standings.decide_with(risk);
}

}  // namespace

Speedups::Speedups(std::span<const Group> groups) {
  const std::size_t solvers = groups.front().columns.size();
  samples_.reserve(pairs_among(solvers));
  for (std::size_t solver = 1; solver < solvers; ++solver) {
    for (std::size_t other = 0; other < solver; ++other) {
      RatioSample& sample = samples_.emplace_back();
      for (const Group& group : groups) add_group(group, solver, other, sample);
    }
  }
}

Speedups& Speedups::operator+=(const Speedups& more) {
  samples_.resize(more.samples_.size());
  for (std::size_t pair = 0; pair < samples_.size(); ++pair) samples_[pair] += more.samples_[pair];
  return *this;
}

RatioSample Speedups::of(std::size_t solver, std::size_t other) const {
  if (solver == other) return {};
  return solver > other ? samples_[pairs_among(solver) + other] : samples_[pairs_among(other) + solver].inverted();
}

void Speedups::append_p_values(std::size_t solvers, std::vector<double>& p_values) const {
  for (const RatioSample& sample : std::span(samples_).first(pairs_among(solvers))) {
    if (const auto p_value = sample.p_value()) p_values.push_back(*p_value);
  }
}

bool Standings::is_led_by(std::size_t solver) const { return std::ranges::find(leaders, solver) != leaders.end(); }

std::vector<std::size_t> Standings::level_with(std::size_t place) const {
  const std::size_t first = ranking[place];
  std::vector<std::size_t> level;
  for (const std::size_t solver : std::span(ranking).subspan(place + 1)) {
    if (figures[solver].solved() < figures[first].solved()) break;
    if (difference(first, solver) != Difference::faster) level.push_back(solver);
  }
  return level;
}

void Standings::decide_with(double risk_of_each_claim) {
  risk = risk_of_each_claim;
  if (ranking.empty()) return;
  leaders = level_with(0);
  is_unsure = std::ranges::any_of(
      leaders, [&](auto solver) { return difference(ranking.front(), solver) == Difference::unsure; });
  leaders.insert(leaders.begin(), ranking.front());
}

Standings standings_on(std::span<const Group> groups, Speedups speedups, const ProblemResults& problem,
                       const SettingsRecord& settings) {
  Standings standings;
  standings.speedups = std::move(speedups);
  for (const Group& group : groups) standings.instances += std::ssize(group.instance_hashes);
  for (std::size_t solver = 0; solver < problem.solvers.size(); ++solver) {
    SolverFigures& figures = standings.figures.emplace_back(figures_on(groups, solver, settings.timeout_seconds));
    figures.speedup = solver == problem.baseline ? Ratio{figures.solved(), 1, std::nullopt}
                                                 : standings.speedups.of(solver, problem.baseline).estimate();
    const SolverFacts& facts = problem.solvers[solver];
    const bool is_optimal = facts.exact && !facts.disqualified && figures.solved() > 0;
    figures.suboptimality = is_optimal ? 1 : figures.totals.solved.suboptimality.mean();
  }
  standings.ranking = ranking_in(standings, problem);
  standings.decide_with(kUsualRisk);
  return standings;
}

double Slice::typical_cells() const {
  if (groups.size() == 1) return groups.front().cells();
  double sum_of_logs = 0;
  for (const Group& group : groups) sum_of_logs += std::log(group.cells()) * std::ssize(group.instance_hashes);
  return std::exp(sum_of_logs / static_cast<double>(standings.instances));
}

std::span<const WorkloadAnalysis> Analysis::workloads_in(const Slice& slice) const {
  const auto first_group = [](const WorkloadAnalysis& workload) { return workload.whole.groups.data(); };
  return {std::ranges::lower_bound(workloads, &slice.groups.front(), {}, first_group),
          std::ranges::upper_bound(workloads, &slice.groups.back(), {}, first_group)};
}

std::vector<const Slice*> Analysis::sizes_in(const Slice& slice) const {
  std::vector<const Slice*> sizes;
  for (const WorkloadAnalysis& workload : workloads_in(slice)) {
    for (const Slice& size : workload.sizes) sizes.push_back(&size);
  }
  return sizes;
}

std::vector<Analysis> analyse(const Results& results) {
  std::vector<Analysis> analyses;
  analyses.reserve(results.problems.size());
  for (const ProblemResults& problem : results.problems) {
    analyses.push_back(analyse_problem(problem, results.manifest.settings));
  }
  decide_parts(analyses);
  return analyses;
}

Standings standings_within(const Slice& size, const Group& group, const Analysis& analysis,
                           const SettingsRecord& settings) {
  if (size.groups.size() == 1) return size.standings;
  const Groups alone(&group, 1);
  Standings standings = standings_on(alone, Speedups(alone), analysis.results, settings);
  standings.decide_with(size.standings.risk / static_cast<double>(size.groups.size()));
  return standings;
}

}  // namespace gridbench::analysis
