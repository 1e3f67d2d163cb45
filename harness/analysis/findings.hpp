// What follows from a problem's standings: margins, exceptions, leads in doubt, when an index pays, and bucket means.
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
std::vector<Margin> margins_in(const Analysis& analysis);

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

struct IndexPayoff {
  std::size_t solver = 0;
  double build_ns = 0;  ///< The mean over the grids, as is the size.
  std::optional<double> bytes;
  std::optional<double> query_ns;  ///< The mean over the queries that it solved.
  /// Of the solvers without an index that can win: the one that solved the most, in the least time.
  std::optional<std::size_t> rival;
  std::optional<double> rival_query_ns;
  /// The fewest queries on one grid for which building and querying is quicker than the rival, going by the queries
  /// that both solved. Empty if there is no such number.
  std::optional<double> pays_from;
};

/// One for each solver that built an index there.
std::vector<IndexPayoff> index_payoffs(const Slice& slice, const ProblemResults& problem);

struct BucketBand {
  std::int64_t first = 0;
  std::int64_t last = 0;
  std::int64_t queries = 0;
  std::vector<SolvedTotals> solved;  ///< One for each solver.
};

/// At most `most` bands, each of equally many of the buckets that have queries. Empty if no instance has a bucket.
std::vector<BucketBand> bucket_bands(std::span<const Group> groups, std::size_t solvers, std::size_t most);

}  // namespace gridbench::analysis
