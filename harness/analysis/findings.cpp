#include "harness/analysis/findings.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace gridbench::analysis {
namespace {

/// The sample that is timed alone is small, and two solvers' factors differ by this much by chance.
constexpr double kNoiseInDistortion = 1.1;

std::optional<DistortedLead> distorted_lead_among(const Slice& slice, std::size_t places,
                                                  const std::vector<SolverFacts>& solvers) {
  const std::vector<std::size_t>& ranking = slice.standings.ranking;
  for (std::size_t place = 0; place < std::min(places, ranking.size()); ++place) {
    const std::size_t ahead = ranking[place];
    for (const std::size_t behind : std::span(ranking).subspan(place + 1)) {
      if (!solvers[ahead].parallel_over_alone || !solvers[behind].parallel_over_alone) continue;
      const double gift = *solvers[behind].parallel_over_alone / *solvers[ahead].parallel_over_alone;
      const double lead = slice.standings.speedups.of(ahead, behind).geometric_mean();
      if (gift < kNoiseInDistortion || lead > gift) continue;
      if (slice.standings.difference(ahead, behind) == Difference::faster) return {{&slice, ahead, behind, lead}};
    }
  }
  return std::nullopt;
}

/// `values` are those of the solved ones among so many instances.
std::vector<CurveStep> curve_of(std::vector<float> values, std::int64_t instances, std::size_t most_steps) {
  std::ranges::sort(values);
  std::vector<CurveStep> steps;
  for (std::size_t step = 0; step < most_steps && !values.empty(); ++step) {
    const float value = values[step * (values.size() - 1) / (most_steps - 1)];
    if (!steps.empty() && steps.back().value == value) continue;
    const auto within = std::ranges::upper_bound(values, value) - values.begin();
    steps.push_back({value, static_cast<double>(within) / static_cast<double>(instances)});
  }
  return steps;
}

}  // namespace

std::vector<Margin> margins_in(const Standings& standings, std::size_t baseline) {
  std::vector<Margin> margins;
  if (standings.leaders.empty()) return margins;
  const auto add = [&](std::size_t other, bool is_runner_up) {
    const Ratio speedup = standings.speedups.of(standings.leaders.front(), other).estimate();
    if (speedup.pairs > 0) margins.push_back({other, speedup, is_runner_up});
  };
  if (!standings.is_led_by(baseline)) add(baseline, false);
  const auto next = std::ranges::find_if(standings.ranking, [&](auto solver) { return !standings.is_led_by(solver); });
  if (next == standings.ranking.end()) {
    if (standings.ranking.size() > 1) add(standings.ranking[1], false);
  } else if (*next != baseline) {
    add(*next, true);
  }
  return margins;
}

std::vector<const Slice*> exceptions_in(const Analysis& analysis) {
  const Standings& overall = analysis.whole.standings;
  std::vector<const Slice*> exceptions;
  for (const WorkloadAnalysis& workload : analysis.workloads) {
    for (const Slice& size : workload.sizes) {
      const std::vector<std::size_t>& leaders = size.standings.leaders;
      const bool breaks_tie = overall.leaders.size() > 1 && leaders.size() == 1 && size.standings.ranking.size() > 1;
      const bool is_upset =
          !leaders.empty() && std::ranges::none_of(leaders, [&](auto solver) { return overall.is_led_by(solver); });
      if (breaks_tie || is_upset) exceptions.push_back(&size);
    }
  }
  return exceptions;
}

std::optional<DistortedLead> distorted_lead_in(const Analysis& analysis) {
  const std::vector<SolverFacts>& solvers = analysis.results.solvers;
  if (const auto lead = distorted_lead_among(analysis.whole, solvers.size(), solvers)) return lead;
  for (const WorkloadAnalysis& workload : analysis.workloads) {
    if (const auto lead = distorted_lead_among(workload.whole, 1, solvers)) return lead;
  }
  return std::nullopt;
}

std::vector<std::size_t> ranking_without_index(const Standings& standings) {
  std::vector<std::size_t> solvers = standings.ranking;
  std::erase_if(solvers, [&](std::size_t solver) { return standings.figures[solver].totals.index_ns.count > 0; });
  std::ranges::stable_sort(solvers, {}, [&](std::size_t solver) {
    const SolverFigures& figures = standings.figures[solver];
    return std::pair(-figures.solved(), figures.totals.solved.wall_ns.sum);
  });
  return solvers;
}

std::optional<IndexPayoff> index_payoff(const Slice& slice, std::size_t solver, std::size_t rival) {
  const std::optional<double> build_ns = slice.standings.figures[solver].totals.index_ns.mean();
  if (!build_ns) return std::nullopt;
  Total rival_ns;
  Total saved_ns;
  for (const Group& group : slice.groups) {
    for (std::size_t instance = 0; instance < group.instance_hashes.size(); ++instance) {
      const TimeOrStatus own = group.columns[solver].outcomes[instance];
      const TimeOrStatus others = group.columns[rival].outcomes[instance];
      if (!own.solved() || !others.solved()) continue;
      // At the pace of the sitting that built the index.
      const double others_ns = double{group.columns[rival].paired_ns(instance)} *
                               (own.nanoseconds() / group.columns[solver].paired_ns(instance));
      rival_ns.add(others_ns);
      saved_ns.add(others_ns - own.nanoseconds());
    }
  }
  if (rival_ns.count == 0) return std::nullopt;
  IndexPayoff payoff{*rival_ns.mean(), std::nullopt};
  if (saved_ns.sum > 0) payoff.pays_from = std::max(std::ceil(*build_ns / *saved_ns.mean()), 1.0);
  return payoff;
}

std::vector<BucketBand> bucket_bands(std::span<const Group> groups, std::size_t solvers, std::size_t most) {
  std::map<std::int64_t, std::int64_t> queries;
  for (const Group& group : groups) {
    for (const std::int64_t bucket : group.buckets) {
      if (bucket != Group::kNoBucket) ++queries[bucket];
    }
  }
  std::vector<BucketBand> bands;
  if (queries.empty()) return bands;
  const std::size_t width = (queries.size() - 1) / most + 1;
  std::map<std::int64_t, std::size_t> band_of;
  for (const auto& [bucket, count] : queries) {
    if (band_of.size() % width == 0) bands.push_back({bucket, bucket, 0, std::vector<SolvedTotals>(solvers)});
    bands.back().last = bucket;
    bands.back().queries += count;
    band_of[bucket] = bands.size() - 1;
  }
  for (const Group& group : groups) {
    for (std::size_t solver = 0; solver < solvers; ++solver) {
      for (const auto& [bucket, solved] : group.columns[solver].by_bucket) {
        bands[band_of.at(bucket)].solved[solver] += solved;
      }
    }
  }
  return bands;
}

std::vector<CurveStep> time_curve(const Slice& slice, std::size_t solver, std::size_t most_steps) {
  std::vector<float> times;
  for (const Group& group : slice.groups) {
    for (const TimeOrStatus outcome : group.columns[solver].outcomes) {
      if (outcome.solved()) times.push_back(outcome.nanoseconds());
    }
  }
  return curve_of(std::move(times), slice.standings.instances, most_steps);
}

std::vector<CurveStep> profile_curve(const Slice& slice, std::size_t solver, std::size_t most_steps) {
  std::vector<float> factors;
  for (const Group& group : slice.groups) {
    const std::vector<TimeOrStatus>& own = group.columns[solver].outcomes;
    const std::vector<TimeOrStatus>& best = group.columns.back().outcomes;
    for (std::size_t instance = 0; instance < own.size(); ++instance) {
      if (own[instance].solved())
        factors.push_back(group.columns[solver].paired_ns(instance) / best[instance].nanoseconds());
    }
  }
  return curve_of(std::move(factors), slice.standings.instances, most_steps);
}

std::vector<TradeOff> trade_offs(const Standings& standings, const ProblemResults& problem,
                                 const std::vector<std::optional<double>>& expenses) {
  std::vector<TradeOff> points;
  std::int64_t most_solved = 0;
  for (std::size_t solver = 0; solver < problem.solver_count(); ++solver) {
    if (!expenses[solver] || !standings.figures[solver].suboptimality) continue;
    points.push_back({solver});
    if (!problem.solvers[solver].disqualified) most_solved = std::max(most_solved, standings.figures[solver].solved());
  }
  for (TradeOff& point : points) {
    point.is_comparable =
        !problem.solvers[point.solver].disqualified && standings.figures[point.solver].solved() == most_solved;
  }
  const auto place_of = [&](const TradeOff& point) {
    return std::pair(*expenses[point.solver], *standings.figures[point.solver].suboptimality);
  };
  for (TradeOff& point : points) {
    for (const TradeOff& other : points) {
      const auto own = place_of(point);
      const auto others = place_of(other);
      if (point.is_comparable && other.is_comparable && others != own && others.first <= own.first &&
          others.second <= own.second)
        point.beaten_by.push_back(other.solver);
    }
  }
  return points;
}

}  // namespace gridbench::analysis
