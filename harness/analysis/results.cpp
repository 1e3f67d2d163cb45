#include "harness/analysis/results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "gridbench/settings.hpp"
#include "harness/analysis/sittings.hpp"
#include "harness/store/runs_csv.hpp"
#include "problems/definition.hpp"

namespace gridbench::analysis {
namespace {

template <class Value>
void reorder(std::vector<Value>& values, const std::vector<std::uint32_t>& order) {
  std::vector<Value> reordered;
  reordered.reserve(order.size());
  for (const std::uint32_t index : order) reordered.push_back(std::move(values[index]));
  values = std::move(reordered);
}

template <class Key>
std::vector<std::uint32_t> order_by(std::size_t size, Key key) {
  std::vector<std::uint32_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, key);
  return order;
}

void sort_instances(Group& group) {
  std::vector<std::uint64_t>& hashes = group.instance_hashes;
  const auto order =
      order_by(hashes.size(), [&](std::uint32_t index) { return std::pair(group.buckets[index], hashes[index]); });
  reorder(hashes, order);
  reorder(group.buckets, order);
  if (std::ranges::adjacent_find(hashes) != hashes.end()) {
    throw BadInput(fmt::format("{}: an instance has rows in two places; sort the rows by instance", kRunsFile));
  }
  for (SolverResults& column : group.columns) {
    column.outcomes.resize(hashes.size());
    reorder(column.outcomes, order);
    if (column.time_scales.empty()) continue;
    column.time_scales.resize(hashes.size(), 1);
    reorder(column.time_scales, order);
  }
}

SolverResults virtual_best_of(const Group& group, const std::vector<SolverFacts>& solvers) {
  SolverResults best;
  best.outcomes.resize(group.instance_hashes.size());
  for (std::size_t solver = 0; solver < solvers.size(); ++solver) {
    if (!solvers[solver].can_win()) continue;
    for (std::size_t instance = 0; instance < best.outcomes.size(); ++instance) {
      const SolverResults& column = group.columns[solver];
      TimeOrStatus offered = column.outcomes[instance];
      if (offered.solved()) offered = TimeOrStatus::solved_in(column.paired_ns(instance));
      TimeOrStatus& held = best.outcomes[instance];
      if (!offered.attempted()) continue;
      if (!held.solved() || (offered.solved() && offered.nanoseconds() < held.nanoseconds())) held = offered;
    }
  }
  for (const TimeOrStatus outcome : best.outcomes) {
    if (outcome.ran()) ++best.totals.by_status.at(static_cast<std::size_t>(outcome.status()));
  }
  return best;
}

/// The named solver, or else the first that has times to compare with: by preference one that never failed.
std::size_t baseline_of(const ProblemResults& problem, const std::string& named) {
  const auto merit_of = [&](std::size_t solver) {
    const bool has_times = std::ranges::any_of(
        problem.groups, [&](const Group& group) { return group.columns[solver].totals.count(Status::ok) > 0; });
    const SolverFacts& facts = problem.solvers[solver];
    return std::tuple(facts.label == named, has_times, !facts.disqualified, !facts.fell_short);
  };
  std::size_t baseline = 0;
  for (std::size_t solver = 1; solver < problem.solver_count(); ++solver) {
    if (merit_of(solver) > merit_of(baseline)) baseline = solver;
  }
  return baseline;
}

std::vector<NamedInstance> placed_among(const std::vector<Group>& groups,
                                        std::map<std::uint64_t, NamedInstance> named) {
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (std::size_t place = 0; place < groups[group].instance_hashes.size(); ++place) {
      const auto found = named.find(groups[group].instance_hashes[place]);
      if (found != named.end()) std::tie(found->second.group, found->second.place) = std::pair(group, place);
    }
  }
  std::vector<NamedInstance> instances;
  instances.reserve(named.size());
  for (auto& [hash, instance] : named) instances.push_back(std::move(instance));
  return instances;
}

/// Gathers one problem's instances as they come.
class ProblemCollector {
 public:
  void add(const InstanceRecord& record, const ReadingOptions& options, bool is_test) {
    Workload workload = Workload::of(record);
    // Each test is a file, and one instance makes no family.
    if (is_test && workload.dataset.ends_with(".in")) workload.dataset = "tests";
    const std::uint64_t hash = hash_of_instance(record);
    Group& group = groups_[{workload, std::int64_t{record.rows} * record.cols, record.rows,
                            options.has_group_for_each_bucket ? record.bucket : std::nullopt}];
    group.rows = record.rows;
    group.cols = record.cols;
    group.instance_hashes.push_back(hash);
    group.buckets.push_back(record.bucket.value_or(Group::kNoBucket));
    namer_.consider(record, hash, family_text(workload), options.wanted_ids.contains(record.instance));
    for_each_solver(record, [&](const Repeats& repeats) {
      const Row& row = *repeats.deciding;
      const std::size_t solver = index_of(row.solver);
      solvers_[solver].disqualified |= is_finding(row.status);
      solvers_[solver].remembers |= std::ranges::any_of(repeats.ok_rows, &Row::is_first_solve);
      if (group.columns.size() <= solver) group.columns.resize(solver + 1);
      SolverResults& column = group.columns[solver];
      column.outcomes.resize(group.instance_hashes.size());
      column.outcomes.back() = repeats.typical();
      if (row.time_scale != 1) {
        column.time_scales.resize(group.instance_hashes.size(), 1);
        column.time_scales.back() = row.time_scale;
      }
      column.totals.add(repeats);
      namer_.consider_as_example(record, hash, repeats);
      // Every query of a grid repeats the figures of its index.
      if (row.index_ns && ((record.map.empty() && !record.bucket) ||
                           indexes_met_.emplace(&group, solver, record.map, *row.index_ns).second)) {
        column.totals.index_ns.add_known(row.index_ns);
        column.totals.index_bytes.add_known(row.index_bytes);
      }
      solvers_[solver].fell_short |= row.status != Status::ok;
      if (row.status != Status::ok) return;
      column.disturbance.add(repeats);
      if (record.bucket) column.by_bucket[*record.bucket].add(repeats);
    });
  }

  ProblemResults finish(Problem problem, const Manifest& manifest, const std::string& baseline) {
    const std::vector<std::uint32_t> solver_order = describe_solvers(problem, manifest);
    reorder(solvers_, solver_order);
    const bool has_exact = std::ranges::any_of(solvers_, &SolverFacts::exact);
    for (SolverFacts& solver : solvers_) solver.has_exact_rival = has_exact;
    ProblemResults results{problem, solvers_, 0, {}};
    results.solvers.emplace_back().label = "virtual best";
    for (auto& [key, group] : groups_) {
      group.workload = std::get<Workload>(key);
      group.columns.resize(solvers_.size());
      reorder(group.columns, solver_order);
      sort_instances(group);
      group.columns.push_back(virtual_best_of(group, solvers_));
      results.groups.push_back(std::move(group));
    }
    results.baseline = baseline_of(results, baseline);
    results.named_instances = placed_among(results.groups, namer_.instances());
    results.examples = namer_.examples();
    return results;
  }

 private:
  std::size_t index_of(const std::string& label) {
    const std::size_t index = std::ranges::find(solvers_, label, &SolverFacts::label) - solvers_.begin();
    if (index == solvers_.size()) solvers_.emplace_back().label = label;
    return index;
  }

  /// Adds what the manifest knows. Returns the solvers in its order.
  std::vector<std::uint32_t> describe_solvers(Problem problem, const Manifest& manifest) {
    std::vector<std::ptrdiff_t> places;
    for (SolverFacts& solver : solvers_) {
      const SolverRecord& record = *manifest.find_solver(problem, solver.label);
      places.push_back(&record - manifest.solvers.data());
      solver.fell_short = solver.fell_short && (!record.command.empty() || manifest.lists_verdicts);
      solver.exact = record.exact;
      solver.is_persistent = record.protocol == name_of(Protocol::persistent);
      for (const DistortionRecord& distortion : manifest.distortions) {
        if (distortion.problem != problem || distortion.solver != solver.label) continue;
        if (distortion.parallel_over_alone > 0) solver.parallel_over_alone = distortion.parallel_over_alone;
      }
    }
    return order_by(solvers_.size(), [&](std::uint32_t index) { return places[index]; });
  }

  std::vector<SolverFacts> solvers_;
  std::map<std::tuple<Workload, std::int64_t, int, std::optional<std::int64_t>>, Group> groups_;
  std::set<std::tuple<const Group*, std::size_t, std::string, std::int64_t>> indexes_met_;
  InstanceNamer namer_;
};

void check_baseline(const Results& results, const std::string& baseline) {
  std::set<std::string> known;
  for (const SolverRecord& solver : results.manifest.solvers) known.insert(solver.label);
  if (known.contains(baseline)) return;
  std::string names;
  for (const std::string& label : known) names += (names.empty() ? "" : ", ") + in_quotes(label);
  throw BadInput(fmt::format("unknown baseline {}; this run has {}", in_quotes(baseline), names));
}

}  // namespace

Workload Workload::of(const InstanceRecord& record) {
  return {record.family, record.family.empty() ? record.dataset : "", record.params, record.density};
}

std::string family_text(const Workload& workload) {
  const std::string& name = workload.family.empty() ? workload.dataset : workload.family;
  return workload.params.empty() ? name : name + ":" + workload.params;
}

std::string workload_text(const Workload& workload) {
  return workload.density ? fmt::format("{} {}", family_text(workload), *workload.density) : family_text(workload);
}

std::set<std::string> counters_in(std::span<const ProblemResults> problems) {
  std::set<std::string> counters;
  for (const ProblemResults& problem : problems) {
    for (const Group& group : problem.groups) {
      for (const SolverResults& column : group.columns) {
        for (const auto& [name, total] : column.totals.counters) counters.insert(name);
      }
    }
  }
  return counters;
}

Results read_results(const std::filesystem::path& folder, const ReadingOptions& options) {
  const std::string& baseline = options.baseline;
  Results results;
  results.manifest = read_manifest(folder);
  std::map<Problem, ProblemCollector> collectors;
  VerdictCollector verdicts(results.manifest);
  // A run that was stopped at once may have no rows file yet.
  if (std::error_code ignored; results.manifest.finished || std::filesystem::exists(folder / kRunsFile, ignored)) {
    read_study(folder, results.manifest, [&](const InstanceRecord& record) {
      collectors[record.problem].add(record, options, results.manifest.lists_verdicts);
      if (results.manifest.lists_verdicts) verdicts.add(record);
      ++results.instances;
      for (const Row& row : record.runs) {
        if (row.status != Status::ok || !row.waited_ns) continue;
        results.wall_ns.add_known(row.wall_ns);
        results.waited_ns.add_known(row.waited_ns);
      }
    });
  }
  results.verdicts = verdicts.finish();
  if (!baseline.empty()) results.manifest.baseline = baseline;
  for (auto& [problem, collector] : collectors) {
    results.problems.push_back(collector.finish(problem, results.manifest, results.manifest.baseline));
  }
  if (!baseline.empty()) check_baseline(results, baseline);
  return results;
}

}  // namespace gridbench::analysis
