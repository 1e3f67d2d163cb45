// What one solver did on one instance, and the counts and sums of that, which do not depend on the order of the rows.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>
#include "harness/analysis/statistics.hpp"
#include "harness/store/record.hpp"

namespace gridbench::analysis {

inline constexpr std::string_view kExpanded = "expanded";

/// A time or a status in one float, since a report holds one of these for every instance and solver.
class TimeOrStatus {
 public:
  /// The solver did not run.
  TimeOrStatus() = default;
  /// A time of 0 counts as 1 ns, so that it has a logarithm.
  static TimeOrStatus solved_in(double nanoseconds) {
    return TimeOrStatus(std::max(static_cast<float>(nanoseconds), 1.0F));
  }
  static TimeOrStatus ended_with(Status status) { return TimeOrStatus(-static_cast<float>(status)); }

  bool ran() const { return value_ != 0; }
  bool solved() const { return value_ > 0; }
  /// Whether the solver ran and supports the instance.
  bool attempted() const { return ran() && status() != Status::unsupported; }
  Status status() const { return solved() ? Status::ok : static_cast<Status>(static_cast<int>(-value_)); }
  float nanoseconds() const { return value_; }

 private:
  explicit TimeOrStatus(float value) : value_(value) {}
  float value_ = 0;
};

/// One solver's rows of one instance.
struct Repeats {
  /// The row that speaks for them all: a finding if there is one, or else one that is not `ok`, or else the first.
  const Row* deciding = nullptr;
  std::span<const Row* const> ok_rows;  ///< The quickest first.

  /// With the median time.
  TimeOrStatus typical() const;
  /// With the least time, not counting any wait for a CPU: other work on the machine only ever adds to a time.
  TimeOrStatus undisturbed() const;
  /// The least of the reference loop's times; 0 if there is none.
  float reference_loop_ns() const;
  /// The least and the most, over the `ok` rows, of a counter or of kExpanded. Empty if no row has it.
  std::optional<Interval> counted(std::string_view name) const;
};

/// Calls `visit` once for each solver of the instance. Throws BadInput for an `ok` row that has no time.
void for_each_solver(const InstanceRecord& record, const std::function<void(const Repeats&)>& visit);

std::uint64_t hash_of_instance(const InstanceRecord& record);

struct Total {
  std::int64_t count = 0;
  double sum = 0;
  double most = 0;

  /// Rounds it to 24 binary places, so that sums are exact in any order.
  void add(double value);
  /// Passes over what is unknown, or negative as the length of "no way" is.
  void add_known(std::optional<double> value);
  Total& operator+=(const Total& other);
  std::optional<double> mean() const;
  std::optional<double> largest() const;
};

/// What a solver's `ok` solves took, and how good their answers were.
struct SolvedTotals {
  Total wall_ns;
  Total expanded;
  Total suboptimality;

  void add(const Repeats& repeats);
  SolvedTotals& operator+=(const SolvedTotals& other);
};

/// What is counted about one solver, by instance.
struct Totals {
  std::array<std::int64_t, kStatusNames.size()> by_status{};
  std::array<std::int64_t, kCheckedNames.size()> by_check{};
  /// Of the answers that were only replayed, those whose distance from the optimum is known.
  std::int64_t scored = 0;
  SolvedTotals solved;
  Total optimal;  ///< 1 or 0, for each answer whose distance from the optimum is known.
  Total length;   ///< Of the answers that have a way, as is the cost.
  Total cost;
  Total excess;
  Total lower_bound;
  Total peak_bytes;
  Total index_ns;  ///< Once for each index, as is index_bytes.
  Total index_bytes;
  std::map<std::string, Total> counters;

  void add(const Repeats& repeats);
  Totals& operator+=(const Totals& other);
  std::int64_t count(Status status) const { return by_status.at(static_cast<std::size_t>(status)); }
  std::int64_t count(Checked checked) const { return by_check.at(static_cast<std::size_t>(checked)); }
  std::int64_t instances() const;
  std::int64_t attempted() const { return instances() - count(Status::unsupported); }
};

/// A solver takes its turn on several instances at once, so a busy moment slows them all alike, and their spread does
/// not show it. Two things do: a quicker repeat of the same instances, and the reference loop.
class Disturbance {
 public:
  /// Of a solved instance.
  void add(const Repeats& repeats);
  /// The logarithm of the factor by which the machine may have lengthened these times more than the other's.
  double beyond(const Disturbance& other) const;

 private:
  std::vector<Total> log_times_by_repeat_;  ///< Of each time over its instance's median.
  Total log_reference_loop_;
};

}  // namespace gridbench::analysis
