#include "harness/analysis/gate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gridbench::analysis {
namespace {

constexpr double kLeastDoubtLimit = 0.10;

/// When the reference loop's time changes by a factor, a solver's changes by that factor to a power in this range. Code
/// that waits on branches hardly feels a busy neighbour, and vector code feels it more than the reference loop does.
constexpr Interval kSensitivity{0.4, 1.25};
constexpr double kMostLoopFactor = 2;

GateVerdict verdict_on_event(Event event) {
  switch (event) {
    case Event::wrong: return GateVerdict::wrong;
    case Event::crash: return GateVerdict::crash;
    case Event::other_answer: return GateVerdict::changed;
    case Event::over_limit:
    case Event::unsupported:
    case Event::rows_lost:
    case Event::solver_lost: return GateVerdict::lost;
    default: return GateVerdict::skipped;
  }
}

/// A subset is news if its verdict is graver than that of the sets around it, or its change is clearly larger.
std::vector<Change> without_repetition(std::vector<Change> changes, double threshold) {
  std::vector<Change> kept;
  std::vector<std::size_t> around;  // For each depth so far, the nearest kept set that holds the next one.
  for (Change& change : changes) {
    around.resize(change.depth);
    if (!around.empty()) {
      const Change& outer = kept[around.back()];
      const bool is_larger = change.bounds && outer.bounds && change.bounds->low > (1 + threshold) * outer.bounds->high;
      if (change.verdict < GateVerdict::unsure || (change.verdict <= outer.verdict && !is_larger)) {
        around.push_back(around.back());
        continue;
      }
    }
    around.push_back(kept.size());
    kept.push_back(std::move(change));
  }
  return kept;
}

void give_verdicts(SolverChanges& solver, const GateSettings& settings) {
  if (const PairedSums& sums = solver.suboptimality; sums.instances > 0) {
    const double factor = sums.factor();
    const Change answers{{sums.instances, factor, std::nullopt}, Interval{factor, factor}, sums.means()};
    solver.answers_are_worse = factor > 1 + settings.threshold_of_answers.value_or(settings.threshold);
    if (solver.answers_are_worse) solver.verdict = GateVerdict::worse;
    if (settings.metric == kSuboptimality) solver.changes = {answers};
  }
  for (Change& change : solver.changes) {
    change.verdict = verdict_on(change, settings);
    if (change.depth == 0 || change.verdict > GateVerdict::same)
      solver.verdict = std::max(solver.verdict, change.verdict);
  }
  solver.changes = without_repetition(std::move(solver.changes), settings.threshold);
  for (const auto& [event, count] : solver.events) {
    const bool is_slowdown = event == Event::over_limit && settings.metric == kTime;
    solver.verdict = std::max(solver.verdict, is_slowdown ? GateVerdict::slower : verdict_on_event(event));
  }
}

}  // namespace

double GateSettings::doubt_limit() const { return std::max(kLeastDoubtLimit, 2 * threshold); }

std::string_view name_of(GateVerdict verdict, std::string_view metric) {
  if (verdict == GateVerdict::faster && metric != kTime) return metric == kSuboptimality ? "better" : "fewer";
  if (verdict == GateVerdict::slower && metric != kTime) return metric == kSuboptimality ? "worse" : "more";
  constexpr auto kNames = std::to_array<std::string_view>(
      {"skipped", "faster", "same", "unsure", "unsure", "slower", "worse", "lost", "changed", "crash", "wrong"});
  return kNames.at(static_cast<std::size_t>(verdict));
}

ExitCode exit_code_of(GateVerdict verdict, const GateSettings& settings) {
  if (verdict >= GateVerdict::slower) return ExitCode::finding;
  const GateVerdict least_refused = settings.strict ? GateVerdict::unsure : GateVerdict::too_unsure;
  return verdict >= least_refused ? ExitCode::could_not_finish : ExitCode::done;
}

Interval Change::drift() const {
  const double factor = std::clamp(reference_loop, 1 / kMostLoopFactor, kMostLoopFactor);
  const auto [low, high] = std::minmax({std::pow(factor, kSensitivity.low), std::pow(factor, kSensitivity.high)});
  return {low, high};
}

GateVerdict verdict_on(const Change& change, const GateSettings& settings) {
  if (!change.bounds) return GateVerdict::too_unsure;
  const auto [low, high] = *change.bounds;
  const double allowed = 1 + settings.threshold;
  const Interval drift = change.drift();
  // On a Zen 3, `astar` gained nothing while the reference loop gained a quarter, and its time moved by up to 5%. So
  // failing to gain is only a doubt, until the time itself has risen by half the threshold.
  if (low > allowed * drift.high)
    return low > 1 + settings.threshold / 2 ? GateVerdict::slower : GateVerdict::too_unsure;

  // Drift can keep a solver from failing, but never helps it pass: what a faster machine has surely gained is asked of
  // the solver too, and a slower one earns it nothing.
  const double unchanged = std::min(drift.high, 1.0);
  const double limit = unchanged * (1 + settings.doubt_limit());
  if (change.depth > 0) {
    // The intervals of small subsets are wide, so only a rise that noise cannot explain is held against one.
    const double at_least = change.new_over_old.interval.value_or(*change.bounds).low;
    // Within a family, sets are many and brief, and on a shared machine some always meet a busy moment.
    const double shared_with_loop = change.depth > 1 ? std::max(change.reference_loop, 1.0) : 1;
    if (change.new_over_old.value > limit * shared_with_loop && at_least > unchanged) return GateVerdict::too_unsure;
    return at_least > unchanged * allowed ? GateVerdict::unsure : GateVerdict::same;
  }
  if (high > limit) return GateVerdict::too_unsure;
  if (high * allowed < std::min(drift.low, 1.0)) return GateVerdict::faster;
  const double expected = std::min(change.reference_loop, 1.0);
  return high <= expected * allowed && low * allowed >= expected ? GateVerdict::same : GateVerdict::unsure;
}

PairedSums& PairedSums::operator+=(const PairedSums& other) {
  instances += other.instances;
  for (const std::size_t side : {kOld, kNew}) sums[side] += other.sums[side];
  return *this;
}

Both<double> PairedSums::means() const {
  return {sums[kOld] / static_cast<double>(instances), sums[kNew] / static_cast<double>(instances)};
}

bool is_regression(Event event) { return verdict_on_event(event) != GateVerdict::skipped; }

std::optional<Event> event_between(Status was, Status is) {
  if (is == Status::wrong) return Event::wrong;
  if (is == Status::crash) return Event::crash;
  if (was != Status::ok) return is == Status::ok ? Event::newly_solved : Event::never_solved;
  if (is == Status::ok) return std::nullopt;
  return is == Status::unsupported ? Event::unsupported : Event::over_limit;
}

void SolverChanges::note(Event event, std::string instance, Status status, std::string_view reason) {
  if (status != Status::ok) {
    instance += fmt::format(" ({}{})", event == Event::newly_solved ? "before: " : "",
                            is_finding(status) && !reason.empty() ? reason : gridbench::name_of(status));
  }
  EventCount& count = events[event];
  if (count.instances++ == 0 || instance < count.example) count.example = std::move(instance);
}

void SolverChanges::add_answers(const SolveSummary& was, const SolveSummary& is) {
  if (was.suboptimality > 0 && is.suboptimality > 0) {
    suboptimality.add(was.suboptimality, is.suboptimality);
  } else if (was.cost > 0 && is.cost > 0) {
    // Where the optimum is unknown, the better of the two answers stands in for it.
    const double best = std::min(was.cost, is.cost);
    suboptimality.add(was.cost / best, is.cost / best);
  }
}

bool SolverChanges::has_regression() const {
  return std::ranges::any_of(events, [](const auto& event) { return is_regression(event.first); });
}

Decision decide(std::vector<SolverChanges> solvers, const GateSettings& settings, bool was_interrupted) {
  GateVerdict gravest = GateVerdict::skipped;
  bool solves_more = false;
  for (SolverChanges& solver : solvers) {
    give_verdicts(solver, settings);
    gravest = std::max(gravest, solver.verdict);
    solves_more = solves_more || solver.events.contains(Event::newly_solved);
  }
  // To solve what was not solved before is no slowdown, but it says nothing about a count.
  const bool measured_nothing = gravest == GateVerdict::skipped && !(solves_more && settings.metric == kTime);
  if (measured_nothing || was_interrupted) gravest = std::max(gravest, GateVerdict::too_unsure);
  return {settings, std::move(solvers), measured_nothing, was_interrupted, exit_code_of(gravest, settings)};
}

}  // namespace gridbench::analysis
