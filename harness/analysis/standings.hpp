// How the solvers did and who won: over everything, by family, by workload, and at each of a workload's sizes.
#pragma once

#include <optional>
#include <span>
#include <vector>
#include "harness/analysis/results.hpp"
#include "harness/analysis/statistics.hpp"

namespace gridbench::analysis {

class Speedups {
 public:
  Speedups() = default;
  /// `groups` must not be empty.
  explicit Speedups(std::span<const Group> groups);

  /// Adds other groups of the same problem.
  Speedups& operator+=(const Speedups& more);

  /// How many times as fast as `other` the solver is, on the instances that both solved. Empty for itself.
  RatioSample of(std::size_t solver, std::size_t other) const;

  /// One for each pair among the first `solvers` that has an interval.
  void append_p_values(std::size_t solvers, std::vector<double>& p_values) const;

 private:
  /// Each solver against those before it.
  std::vector<RatioSample> samples_;
};

struct SolverFigures {
  Totals totals;
  std::optional<double> median_ns;  ///< Over the solved instances, as is p95_ns.
  std::optional<double> p95_ns;
  /// The mean time over the attempted instances, where an unsolved one counts as twice the timeout.
  std::optional<double> par2_ns;
  Ratio speedup;  ///< Over the baseline, on the instances that both solved.
  /// Time grows as cells to this power. Sizes where the solver left an instance unsolved are not fitted, since only
  /// their quickest instances have times.
  std::optional<double> growth_exponent;
  /// The mean of its answers' costs over the optimum. That of an exact solver which never failed is 1.
  std::optional<double> suboptimality;

  std::int64_t solved() const { return totals.count(Status::ok); }
  /// Whether its figures leave out instances that it attempted.
  bool is_partial() const { return solved() < totals.attempted(); }
};

/// The winner has solved the most instances of all that can win, and is the fastest of those that solved as many.
struct Standings {
  std::int64_t instances = 0;
  std::vector<SolverFigures> figures;  ///< One for each solver, and the virtual best.
  Speedups speedups;
  /// Those that can win and solved something, the best first.
  std::vector<std::size_t> ranking;
  /// The first of the ranking, and all who solved as many and are not shown to be slower. Several make a tie.
  std::vector<std::size_t> leaders;
  /// Whether a leader shares too few instances with the first to be compared with it.
  bool is_unsure = false;
  /// Taken with each claim that one solver is faster than another.
  double risk = kUsualRisk;

  Difference difference(std::size_t solver, std::size_t other) const {
    return speedups.of(solver, other).difference(risk);
  }
  /// Those after that place of the ranking who solved as many and are not shown to be slower. So with the solver at
  /// that place, they would lead if those before it had not run.
  std::vector<std::size_t> level_with(std::size_t place) const;
  bool is_led_by(std::size_t solver) const;
  /// Sets the risk, and finds the leaders anew.
  void decide_with(double risk_of_each_claim);
};

/// `groups` are neighbours among the problem's, and `speedups` are theirs.
Standings standings_on(std::span<const Group> groups, Speedups speedups, const ProblemResults& problem,
                       const SettingsRecord& settings);

/// Neighbouring groups, with the standings over them.
struct Slice {
  std::span<const Group> groups;
  Standings standings;

  /// The geometric mean over the instances.
  double typical_cells() const;
  const Workload& workload() const { return groups.front().workload; }
};

struct WorkloadAnalysis {
  static constexpr std::size_t kMostSizes = 12;

  Slice whole;
  /// One for each size. Beyond kMostSizes, one for each band of sizes; the bands are equally wide on a log scale.
  std::vector<Slice> sizes;

  const Workload& workload() const { return whole.workload(); }
};

struct Analysis {
  const ProblemResults& results;
  Slice whole;
  std::vector<Slice> families;
  std::vector<WorkloadAnalysis> workloads;

  const std::string& label_of(std::size_t solver) const { return results.solvers[solver].label; }
  /// `slice` is the whole or a family, here and below.
  std::span<const WorkloadAnalysis> workloads_in(const Slice& slice) const;
  /// Each size of each workload.
  std::vector<const Slice*> sizes_in(const Slice& slice) const;
};

/// One for each problem. They refer to `results`.
///
/// A run has many parts, and among enough of them one solver always seems to lead another. So the claims about parts
/// share one risk, over all the run's problems.
std::vector<Analysis> analyse(const Results& results);

/// The standings on one of the groups of `size`, which shares that slice's risk with the others.
Standings standings_within(const Slice& size, const Group& group, const Analysis& analysis,
                           const SettingsRecord& settings);

}  // namespace gridbench::analysis
