// What follows from a problem's standings: margins, exceptions, leads in doubt, when an index pays, and what charts
// show.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>
#include "harness/analysis/results.hpp"
#include "harness/analysis/standings.hpp"

namespace gridbench::analysis {

/// How many times as fast as `other` the first of the leaders is.
struct Margin {
  std::size_t other = 0;
  Ratio speedup;
  bool is_of_runner_up = false;  ///< Only where that is not the baseline.
};

/// Over the baseline unless that leads, and over the best solver that does not lead. Where all lead, over the second.
std::vector<Margin> margins_in(const Standings& standings, std::size_t baseline);

/// The sizes where every overall leader is beaten, or where one solver alone breaks an overall tie.
std::vector<const Slice*> exceptions_in(const Analysis& analysis);

/// A solver that is shown to be faster than another, but by no more than running in parallel gave it.
struct DistortedLead {
  const Slice* where = nullptr;
  std::size_t ahead = 0;
  std::size_t behind = 0;
  double speedup = 1;
};

/// Every place counts in the overall ranking; within a workload, only the first.
std::optional<DistortedLead> distorted_lead_in(const Analysis& analysis);

/// The solvers that can win and built no index. Those that solved the most come first, and of those the quickest in
/// all.
std::vector<std::size_t> ranking_without_index(const Standings& standings);

/// How an index does against a solver without one, on the queries that both solved.
struct IndexPayoff {
  double rival_query_ns = 0;
  /// The fewest queries on one grid for which building and querying is quicker. Empty if there is no such number.
  std::optional<double> pays_from;
};

/// Empty if the solver built no index there, or the two solved nothing in common.
std::optional<IndexPayoff> index_payoff(const Slice& slice, std::size_t solver, std::size_t rival);

struct BucketBand {
  std::int64_t first = 0;
  std::int64_t last = 0;
  std::int64_t queries = 0;
  std::vector<SolvedTotals> solved;  ///< One for each solver.
};

/// At most `most` bands, each of equally many of the buckets that have queries. Empty if no instance has a bucket.
std::vector<BucketBand> bucket_bands(std::span<const Group> groups, std::size_t solvers, std::size_t most);

/// So large a share of the instances have at most that value.
struct CurveStep {
  double value = 0;
  double share = 0;
};

/// Of the solver's times. `most_steps` is at least 2. The last step is exactly the share that it solved.
std::vector<CurveStep> time_curve(const Slice& slice, std::size_t solver, std::size_t most_steps);
/// Of its times over those of the virtual best: a performance profile. The solver must be one that can win.
std::vector<CurveStep> profile_curve(const Slice& slice, std::size_t solver, std::size_t most_steps);

/// A solver's place between what its answers take and how good they are.
struct TradeOff {
  std::size_t solver = 0;
  /// Whether it never failed, and solved as many as any such solver. Only those are compared with each other.
  bool is_comparable = false;
  std::vector<std::size_t> beaten_by = {};  ///< Those that are better in one respect, and no worse in the other.
};

/// One for each solver that has a suboptimality and a value among `expenses`, such as a time.
std::vector<TradeOff> trade_offs(const Standings& standings, const ProblemResults& problem,
                                 const std::vector<std::optional<double>>& expenses);

}  // namespace gridbench::analysis
