#include "harness/analysis/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "base/errors.hpp"
#include "harness/analysis/results.hpp"
#include "harness/analysis/sittings.hpp"
#include "problems/definition.hpp"

namespace gridbench::analysis {
namespace {

/// Subsets are many, so each needs stronger evidence.
constexpr double kSubsetConfidence = 0.99;
/// A subset, or a run of one or two instances, may be timed within one brief disturbance, which its spread cannot show.
constexpr double kDisturbanceMargin = 1.1;
/// Stands in for the interval where there are too few instances to have one.
constexpr double kAssumedNoise = 1.1;

/// What is kept of one solver on one instance.
struct KeptSolve : SolveSummary {
  float nanoseconds = 0;
  float reference_loop_ns = 0;
  std::uint32_t answer_digest = 0;
  bool ran = false;
  bool has_every_repeat = false;
  bool is_matched = false;
  bool count_varies = false;
  double count = -1;  ///< Of the metric; or with kTime, of the nodes expanded. Negative where there is none.
};

/// Each run takes its own estimate of the clock's overhead off its times, so a few nanoseconds mean nothing.
float time_ratio(const KeptSolve& was, const KeptSolve& is) {
  constexpr float kClockNoiseNs = 10;
  return (is.nanoseconds - std::clamp(is.nanoseconds - was.nanoseconds, -kClockNoiseNs, kClockNoiseNs)) /
         was.nanoseconds;
}

bool is_same_answer(const KeptSolve& was, const KeptSolve& is) {
  // Where cells have values, two right answers may each be 10^-5 from the best.
  constexpr float kCostTolerance = 2.1e-5F;
  return was.answer_digest == is.answer_digest && std::abs(is.cost - was.cost) <= kCostTolerance * std::abs(was.cost);
}

/// Of instances that a solver solved in both runs.
struct PairedRatios {
  RatioSample metric;
  RatioSample reference_loop;
  PairedSums counts;
};

struct MatchedSolver {
  std::vector<KeptSolve> old_solves;  ///< By the place of the instance.
  /// For a case that the old run has several times: how many of those this solver has no more use for.
  std::unordered_map<std::uint64_t, std::ptrdiff_t> copies_passed;
  SolverChanges found;
  /// By workload, then by the power of 4 that its cells reach.
  std::map<std::pair<Workload, int>, PairedRatios> groups;
  bool counts_vary = false;
  bool is_in_new_run = false;
};

/// Keyed by the path from the whole through family and density to size, so a set comes after those that hold it.
std::map<std::vector<std::string>, PairedRatios> subsets_of(const MatchedSolver& solver) {
  std::map<std::vector<std::string>, PairedRatios> subsets;
  for (const auto& [key, group] : solver.groups) {
    const auto& [workload, size_class] = key;
    const std::int64_t fewest_cells = std::int64_t{1} << (2 * size_class);
    const std::string size =
        fmt::format("{} at {} to {} cells", workload_text(workload), fewest_cells, 4 * fewest_cells - 1);
    std::vector<std::string> path;
    for (const std::string& name : {std::string(), family_text(workload), workload_text(workload), size}) {
      path.push_back(name);
      PairedRatios& subset = subsets[path];
      subset.metric += group.metric;
      subset.reference_loop += group.reference_loop;
      subset.counts += group.counts;
    }
  }
  return subsets;
}

Change noisy_change(const PairedRatios& ratios, bool is_whole) {
  const Ratio ratio = is_whole ? ratios.metric.estimate() : ratios.metric.estimate(kSubsetConfidence);
  Interval bounds = ratio.interval.value_or(Interval{ratio.value / kAssumedNoise, ratio.value * kAssumedNoise});
  if (!is_whole || !ratio.interval) bounds.low /= kDisturbanceMargin;
  return {.new_over_old = ratio, .bounds = bounds, .reference_loop = ratios.reference_loop.geometric_mean()};
}

/// The geometric mean can miss a rise on the hardest instances, and the total one on all the others.
Change exact_change(const PairedRatios& ratios) {
  const double mean = ratios.metric.geometric_mean();
  const double worst = std::max(mean, ratios.counts.factor());
  return {{ratios.metric.size(), mean, std::nullopt}, Interval{worst, worst}};
}

class RunMatcher {
 public:
  RunMatcher(const Both<Manifest>& manifests, std::string metric) : manifests_(manifests), metric_(std::move(metric)) {}

  bool holds_nothing() const { return places_.empty(); }

  void hold_old(const InstanceRecord& record) {
    const std::size_t place = places_.try_emplace(hash_of_instance(record), places_.size()).first->second;
    cases_.resize(places_.size());
    cases_[place] = record.case_hash;
    for_each_solver(record, [&](const Repeats& repeats) {
      MatchedSolver& solver = solver_of(record, repeats);
      solver.found.remembers[kOld] |= repeats.deciding->is_first_solve;
      std::vector<KeptSolve>& solves = solver.old_solves;
      solves.resize(std::max(solves.size(), place + 1));
      solves[place] = kept_of(record.problem, repeats, kOld);
      ++unmatched_;
    });
  }

  /// Between hold_old() and match_new().
  void sort_by_case() {
    for (std::size_t place = 0; place < cases_.size(); ++place) {
      if (cases_[place]) by_case_.push_back(place);
    }
    std::ranges::stable_sort(by_case_, {}, [&](std::size_t place) { return *cases_[place]; });
  }

  void match_new(const InstanceRecord& record) {
    const int size_class = (std::bit_width(std::uint64_t{1} * record.rows * record.cols) - 1) / 2;
    const std::pair group(Workload::of(record), size_class);
    for_each_solver(record, [&](const Repeats& repeats) {
      const Row& row = *repeats.deciding;
      MatchedSolver& solver = solver_of(record, repeats);
      solver.is_in_new_run = true;
      solver.found.remembers[kNew] |= row.is_first_solve;
      const KeptSolve is = kept_of(record.problem, repeats, kNew);
      const auto note = [&](Event event, Status status = Status::ok) {
        solver.found.note(event, name_of_instance(record), status, row.reason);
      };
      KeptSolve* was = partner_for(record, solver);
      if (was == nullptr) {
        const Event added = solver.old_solves.empty() ? Event::solver_added : Event::rows_added;
        note(is_finding(is.status) ? *event_between(Status::ok, is.status) : added, is.status);
        return;
      }
      if (!std::exchange(was->is_matched, true)) --unmatched_;
      if (const std::optional<Event> event = event_between(was->status, is.status)) {
        note(*event, is.status == Status::ok ? was->status : is.status);
        return;
      }
      const bool must_agree = is_exact(record.problem, row.solver, kOld) && is_exact(record.problem, row.solver, kNew);
      if (must_agree && !is_same_answer(*was, is)) note(Event::other_answer);
      if (was->has_every_repeat && !is.has_every_repeat) note(Event::rows_lost);
      add_pair(*was, is, group, solver);
    });
  }

  bool has_unmatched() const { return unmatched_ > 0; }

  void note_if_unmatched(const InstanceRecord& old_record) {
    for_each_solver(old_record, [&](const Repeats& repeats) {
      MatchedSolver& solver = solver_of(old_record, repeats);
      const KeptSolve* was = old_solve(old_record, solver);
      if (was == nullptr || was->is_matched) return;
      solver.found.note(solver.is_in_new_run ? Event::rows_lost : Event::solver_lost, name_of_instance(old_record));
    });
  }

  std::vector<SolverChanges> finish() {
    const bool is_kernels = std::ranges::count(manifests_[kNew].settings.counters, metric_) > 0;
    std::vector<SolverChanges> all;
    for (auto& [name, solver] : solvers_) {
      SolverChanges& found = all.emplace_back(std::move(solver.found));
      std::tie(found.problem, found.solver) = name;
      const bool has_noise = metric_ == kTime || is_kernels || solver.counts_vary;
      for (const auto& [path, ratios] : subsets_of(solver)) {
        const bool is_whole = path.size() == 1;
        if (!is_whole && ratios.metric.size() < RatioSample::kFewestForInterval) continue;
        Change& change = found.changes.emplace_back(has_noise ? noisy_change(ratios, is_whole) : exact_change(ratios));
        change.subset = path.back();
        change.depth = path.size() - 1;
        if (metric_ != kTime) change.means = ratios.counts.means();
      }
    }
    return all;
  }

 private:
  static std::string name_of_instance(const InstanceRecord& record) {
    return fmt::format("{} of {}", record.instance, record.dataset);
  }

  MatchedSolver& solver_of(const InstanceRecord& record, const Repeats& repeats) {
    return solvers_[{record.problem, repeats.deciding->solver}];
  }

  static KeptSolve* solve_at(std::size_t place, MatchedSolver& solver) {
    return place < solver.old_solves.size() && solver.old_solves[place].ran ? &solver.old_solves[place] : nullptr;
  }

  /// By the instance's id. A suite's id stays the same when a user's family draws another grid, so the case must fit.
  KeptSolve* old_solve(const InstanceRecord& record, MatchedSolver& solver) {
    const auto found = places_.find(hash_of_instance(record));
    if (found == places_.end()) return nullptr;
    const std::optional<std::uint64_t>& old_case = cases_[found->second];
    return old_case && record.case_hash && old_case != record.case_hash ? nullptr : solve_at(found->second, solver);
  }

  /// A run may have a case several times, and each copy gets a partner of its own: the one with its id, or else the
  /// first that is left. Older folders have only ids.
  KeptSolve* partner_for(const InstanceRecord& record, MatchedSolver& solver) {
    KeptSolve* same_id = old_solve(record, solver);
    if (!record.case_hash || (same_id != nullptr && !same_id->is_matched)) return same_id;
    const auto copies =
        std::ranges::equal_range(by_case_, *record.case_hash, {}, [&](std::size_t place) { return *cases_[place]; });
    std::ptrdiff_t none_passed = 0;
    std::ptrdiff_t& passed = copies.size() > 1 ? solver.copies_passed[*record.case_hash] : none_passed;
    for (; passed < std::ssize(copies); ++passed) {
      KeptSolve* solve = solve_at(copies[passed], solver);
      if (solve != nullptr && !solve->is_matched) return solve;
    }
    return nullptr;
  }

  bool is_exact(Problem problem, const std::string& label, std::size_t side) const {
    return manifests_[side].find_solver(problem, label)->exact;
  }

  KeptSolve kept_of(Problem problem, const Repeats& repeats, std::size_t side) const {
    const Row& row = *repeats.deciding;
    KeptSolve kept;
    kept.ran = true;
    kept.status = row.status;
    if (row.status != Status::ok) return kept;
    kept.cost = static_cast<float>(row.cost.value_or(static_cast<double>(row.length.value_or(0))));
    kept.suboptimality = static_cast<float>(row.suboptimality.value_or(is_exact(problem, row.solver, side) ? 1 : 0));
    kept.nanoseconds = repeats.undisturbed().nanoseconds();
    kept.reference_loop_ns = repeats.reference_loop_ns();
    kept.answer_digest = digest_of(traits_of(problem), row);
    kept.has_every_repeat = std::ssize(repeats.ok_rows) >= manifests_[side].settings.repeat;
    if (const auto counted = repeats.counted(metric_ == kTime ? kExpanded : metric_)) {
      kept.count = counted->low;
      kept.count_varies = counted->high > counted->low;
    }
    return kept;
  }

  /// The same for all right answers to one instance.
  std::uint32_t digest_of(const Traits& traits, const Row& row) const {
    if (traits.has_values && !traits.has_one_answer) return 0;
    const bool ties_are_free =
        !traits.has_one_answer || manifests_[kOld].settings.any_shortest || manifests_[kNew].settings.any_shortest;
    const std::uint64_t cost =
        traits.cost_is_length ? row.length.value_or(0) : std::llround(1e8 * row.cost.value_or(0));
    const std::uint64_t digest = cost ^ (ties_are_free ? 0 : row.answer_hash.value_or(0));
    return static_cast<std::uint32_t>(digest + (digest >> 32));
  }

  void add_pair(const KeptSolve& was, const KeptSolve& is, const std::pair<Workload, int>& group,
                MatchedSolver& solver) const {
    solver.found.add_answers(was, is);
    const bool has_counts = was.count >= 0 && is.count >= 0;
    if (metric_ == kTime) {
      // Another kind of build slows the reference loop with the solvers, and that is not the machine's doing.
      const BuildRecord& old_build = manifests_[kOld].build;
      const BuildRecord& new_build = manifests_[kNew].build;
      const bool shows_drift = was.reference_loop_ns > 0 && is.reference_loop_ns > 0 &&
                               old_build.type == new_build.type && old_build.compiler == new_build.compiler;
      PairedRatios& ratios = solver.groups[group];
      ratios.metric.add(time_ratio(was, is));
      ratios.reference_loop.add(shows_drift ? is.reference_loop_ns / was.reference_loop_ns : 1);
      if (has_counts) solver.found.expanded.add(was.count, is.count);
    } else if (has_counts) {
      PairedRatios& ratios = solver.groups[group];
      // A count of 0 has no ratio. The totals show such a change.
      ratios.metric.add(was.count > 0 && is.count > 0 ? is.count / was.count : 1);
      ratios.counts.add(was.count, is.count);
      solver.counts_vary = solver.counts_vary || was.count_varies || is.count_varies;
    }
  }

  const Both<Manifest>& manifests_;
  std::string metric_;
  std::unordered_map<std::uint64_t, std::size_t> places_;  ///< Of the old run's instances, by their ids.
  std::vector<std::optional<std::uint64_t>> cases_;        ///< By place.
  std::vector<std::size_t> by_case_;                       ///< The places that have a case, in the order of those.
  std::map<std::pair<Problem, std::string>, MatchedSolver> solvers_;
  std::int64_t unmatched_ = 0;
};

}  // namespace

Comparison compare_runs(const Both<std::filesystem::path>& folders, const std::string& metric) {
  Comparison comparison{{read_manifest(folders[kOld]), read_manifest(folders[kNew])}, {}};
  RunMatcher matcher(comparison.manifests, metric);
  const auto read = [&](std::size_t side, const auto& visit) {
    read_study(folders[side], comparison.manifests[side], visit);
  };
  read(kOld, [&](const InstanceRecord& record) { matcher.hold_old(record); });
  if (matcher.holds_nothing())
    throw BadInput(fmt::format("{}: this run has no rows to compare with", folders[kOld].string()));
  matcher.sort_by_case();
  read(kNew, [&](const InstanceRecord& record) { matcher.match_new(record); });
  // The names of the old instances were not kept, so naming a missing one takes a second reading.
  if (matcher.has_unmatched()) read(kOld, [&](const InstanceRecord& record) { matcher.note_if_unmatched(record); });
  comparison.solvers = matcher.finish();
  return comparison;
}

}  // namespace gridbench::analysis
