// A results folder in memory, reduced to what the statistics need: four bytes for each instance and solver.
//
// Solvers, groups and instances each have a fixed order, so nothing depends on the order of the rows in runs.csv.
#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "harness/analysis/named_instances.hpp"
#include "harness/analysis/totals.hpp"
#include "harness/analysis/verdicts.hpp"
#include "harness/store/manifest.hpp"

namespace gridbench::analysis {

/// A kind of instance, at any size.
struct Workload {
  std::string family;
  std::string dataset;  ///< Only where the family is unknown.
  std::string params;
  std::optional<double> density;

  static Workload of(const InstanceRecord& record);
  friend auto operator<=>(const Workload&, const Workload&) = default;
};

/// The family with its options, or else the dataset.
std::string family_text(const Workload& workload);
/// The same, with the density.
std::string workload_text(const Workload& workload);

/// One solver's results on a group.
struct SolverResults {
  std::vector<TimeOrStatus> outcomes;  ///< One for each instance of the group.
  std::vector<float> time_scales;      ///< Likewise, each Row::time_scale. Empty if all are 1.
  Totals totals;
  Disturbance disturbance;
  std::map<std::int64_t, SolvedTotals> by_bucket;

  /// The time of a solved instance, for holding against another solver's.
  float paired_ns(std::size_t instance) const {
    return outcomes[instance].nanoseconds() * (time_scales.empty() ? 1.0F : time_scales[instance]);
  }
};

/// The instances of one workload at one size.
struct Group {
  static constexpr std::int64_t kNoBucket = std::numeric_limits<std::int64_t>::min();

  Workload workload;
  int rows = 0;
  int cols = 0;
  /// One of each for each instance, in the order of their buckets and then of their hashes.
  std::vector<std::uint64_t> instance_hashes;
  std::vector<std::int64_t> buckets;
  std::vector<SolverResults> columns;  ///< One for each solver, and the virtual best.

  double cells() const { return static_cast<double>(rows) * cols; }
};

struct SolverFacts {
  std::string label;
  bool exact = true;
  bool disqualified = false;   ///< It gave a wrong answer or crashed, somewhere in this problem.
  bool fell_short = false;     ///< It is judged as a contest would, and left an instance unsolved.
  bool is_persistent = false;  ///< Its index_ns is the time that it took to start, whether or not it built an index.
  bool remembers = false;      ///< It answers a repeated instance from memory, so only first solves were timed.
  std::optional<double> parallel_over_alone;
  bool has_exact_rival = true;  ///< Without one, inexact solvers are ranked among themselves.

  bool competes() const { return exact || !has_exact_rival; }
  bool can_win() const { return competes() && !disqualified && !fell_short; }
};

struct ProblemResults {
  Problem problem{};
  /// The solvers that have rows, in the manifest's order. Last comes the virtual best solver, which takes on each
  /// instance the least time of those that can win.
  std::vector<SolverFacts> solvers;
  std::size_t baseline = 0;
  std::vector<Group> groups;                        ///< By workload, then by size.
  std::vector<NamedInstance> named_instances = {};  ///< In the order of their hashes.
  std::vector<Example> examples = {};

  std::size_t solver_count() const { return solvers.size() - 1; }
  std::size_t virtual_best() const { return solvers.size() - 1; }
};

/// The names of all that any solver counted.
std::set<std::string> counters_in(std::span<const ProblemResults> problems);

struct Results {
  Manifest manifest;
  std::vector<ProblemResults> problems;  ///< Those that have rows.
  std::int64_t instances = 0;
  Total wall_ns;  ///< Of the `ok` rows that have a waited_ns.
  Total waited_ns;
  Verdicts verdicts;  ///< Empty unless the manifest asks for them.
};

struct ReadingOptions {
  std::string baseline = {};              ///< Empty for the manifest's.
  std::set<std::string> wanted_ids = {};  ///< These instances are among the named ones.
  bool has_group_for_each_bucket = false;
};

/// Throws BadInput for damaged files or an unknown baseline.
Results read_results(const std::filesystem::path& folder, const ReadingOptions& options);

}  // namespace gridbench::analysis
