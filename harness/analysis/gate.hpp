// The one gate of `ab` and `compare`. Each of them gathers what changed for every solver, and the verdicts and the exit
// code are decided here, from that alone.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.hpp"
#include "gridbench/problem.hpp"
#include "gridbench/status.hpp"
#include "harness/analysis/statistics.hpp"

namespace gridbench::analysis {

/// The old one's, then the new one's.
template <class T>
using Both = std::array<T, 2>;
inline constexpr std::size_t kOld = 0;
inline constexpr std::size_t kNew = 1;

inline constexpr std::string_view kTime = "time";
inline constexpr std::string_view kSuboptimality = "suboptimality";

struct GateSettings {
  double threshold = 0;  ///< The change that does not matter, as a fraction.
  bool strict = false;
  std::string metric{kTime};
  std::optional<double> threshold_of_answers = {};  ///< For the mean suboptimality, if it has its own.

  /// The most increase that may remain possible in a pass.
  double doubt_limit() const;
};

/// The gravest last. Users read `too_unsure` as `unsure`, with another exit code.
enum class GateVerdict { skipped, faster, same, unsure, too_unsure, slower, worse, lost, changed, crash, wrong };

/// A count or a suboptimality has other words for `faster` and `slower`.
std::string_view name_of(GateVerdict verdict, std::string_view metric);

ExitCode exit_code_of(GateVerdict verdict, const GateSettings& settings);

/// How one solver's metric changed, on all of its instances or on a subset such as a family.
struct Change {
  Ratio new_over_old;
  /// The factors that noise leaves possible; empty if any is. The two are equal for a metric without noise.
  std::optional<Interval> bounds = {};
  std::optional<Both<double>> means = {};
  double reference_loop = 1;  ///< The factor by which its time changed meanwhile.
  std::string subset = {};
  std::size_t depth = 0;  ///< How many sets hold this one. 0 for all instances.
  GateVerdict verdict = GateVerdict::skipped;

  /// What the machine's change of speed can have multiplied the solver's time by.
  Interval drift() const;
};

GateVerdict verdict_on(const Change& change, const GateSettings& settings);

/// Of a figure that both sides have for the same instances.
struct PairedSums {
  std::int64_t instances = 0;
  Both<double> sums{};

  void add(double was, double is) { *this += {1, {was, is}}; }
  PairedSums& operator+=(const PairedSums& other);
  Both<double> means() const;
  /// The new sum over the old.
  double factor() const { return sums[kNew] == sums[kOld] ? 1 : sums[kNew] / sums[kOld]; }
};

/// What can differ apart from the metric.
enum class Event {
  wrong,
  crash,
  other_answer,
  over_limit,
  unsupported,
  rows_lost,
  solver_lost,
  newly_solved,
  never_solved,
  rows_added,
  solver_added,
};

bool is_regression(Event event);

struct EventCount {
  std::int64_t instances = 0;
  std::string example;  ///< The first instance by name, with the cause.
};

/// What the gate needs of one side's solve of one instance. `compare` holds one for each row, hence the floats.
struct SolveSummary {
  Status status = Status::ok;
  float cost = 0;           ///< Not above 0 where there is none.
  float suboptimality = 0;  ///< 1 for an exact solver, and 0 where it is unknown.
};

/// Empty if both are `ok`.
std::optional<Event> event_between(Status was, Status is);

/// How far `ab` got with a solver.
struct RaceExtent {
  std::int64_t instances = 0;
  std::int64_t of_instances = 0;  ///< That the inputs have.
  /// The slowdown, as a fraction, that so many launches call `slower` nine times in ten. Empty without an interval.
  std::optional<double> visible_slowdown = {};
};

/// All that is known of one solver, old beside new.
struct SolverChanges {
  Problem problem{};
  std::string solver;
  std::map<Event, EventCount> events = {};
  /// On all instances, then on subsets, each after those that hold it. Empty if there was nothing to measure.
  std::vector<Change> changes = {};
  PairedSums suboptimality = {};
  PairedSums expanded = {};
  Both<bool> remembers{};  ///< It remembers answers, and is timed by first solves.
  std::optional<RaceExtent> race = {};

  // decide() sets these, and each change's verdict.
  GateVerdict verdict = GateVerdict::skipped;
  bool answers_are_worse = false;

  /// A `status` other than `ok` is that of the side that failed, the new one if both did.
  void note(Event event, std::string instance = {}, Status status = Status::ok, std::string_view reason = {});
  /// Of an instance that both sides solved.
  void add_answers(const SolveSummary& was, const SolveSummary& is);
  bool has_regression() const;
};

struct Decision {
  GateSettings settings;
  /// With their verdicts, and with only those subsets that say more than the sets around them.
  std::vector<SolverChanges> solvers;
  bool measured_nothing = false;
  bool was_interrupted = false;
  ExitCode exit_code = ExitCode::done;
};

/// What `was_interrupted` can fail, but not pass.
Decision decide(std::vector<SolverChanges> solvers, const GateSettings& settings, bool was_interrupted = false);

}  // namespace gridbench::analysis
