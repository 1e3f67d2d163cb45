#include "harness/analysis/totals.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "harness/store/runs_csv.hpp"

namespace gridbench::analysis {
namespace {

int gravity_of(Status status) { return is_finding(status) ? 2 : status == Status::ok ? 0 : 1; }

}  // namespace

TimeOrStatus Repeats::typical() const {
  if (deciding->status != Status::ok) return TimeOrStatus::ended_with(deciding->status);
  const auto time_at = [&](std::size_t rank) { return static_cast<double>(*ok_rows[rank]->wall_ns); };
  return TimeOrStatus::solved_in((time_at((ok_rows.size() - 1) / 2) + time_at(ok_rows.size() / 2)) / 2);
}

TimeOrStatus Repeats::undisturbed() const {
  if (deciding->status != Status::ok) return TimeOrStatus::ended_with(deciding->status);
  std::vector<std::int64_t> net_times;
  net_times.reserve(ok_rows.size());
  for (const Row* row : ok_rows) net_times.push_back(*row->wall_ns - row->waited_ns.value_or(0));
  // A wait is an estimate, so the least net time would be the one from which too much was taken.
  std::ranges::sort(net_times);
  return TimeOrStatus::solved_in(
      static_cast<double>(std::min(*ok_rows.front()->wall_ns, net_times[net_times.size() / 2])));
}

float Repeats::reference_loop_ns() const {
  std::optional<std::int64_t> least;
  for (const Row* row : ok_rows) {
    if (row->reference_loop_ns && (!least || row->reference_loop_ns < least)) least = row->reference_loop_ns;
  }
  return static_cast<float>(least.value_or(0));
}

std::optional<Interval> Repeats::counted(std::string_view name) const {
  std::optional<Interval> range;
  const auto include = [&](double count) {
    range = range ? Interval{std::min(range->low, count), std::max(range->high, count)} : Interval{count, count};
  };
  for (const Row* row : ok_rows) {
    if (name == kExpanded && row->expanded) {
      include(static_cast<double>(*row->expanded));
    } else if (const auto counter = row->counters.find(name); counter != row->counters.end()) {
      include(counter->second);
    }
  }
  return range;
}

void for_each_solver(const InstanceRecord& record, const std::function<void(const Repeats&)>& visit) {
  thread_local std::vector<const Row*> rows;
  thread_local std::vector<const Row*> ok_rows;
  rows.clear();
  for (const Row& row : record.runs) rows.push_back(&row);
  for (auto first = rows.begin(); first != rows.end();) {
    const Row* deciding = *first;
    ok_rows.clear();
    // Rows of one solver usually follow each other, but need not.
    for (auto next = first; next != rows.end(); ++next) {
      const Row& row = **next;
      if (row.solver != deciding->solver) continue;
      std::rotate(first++, next, next + 1);
      if (gravity_of(row.status) > gravity_of(deciding->status)) deciding = &row;
      if (row.status != Status::ok) continue;
      if (!row.wall_ns) {
        throw BadInput(
            fmt::format("{}: a row of instance {} is ok, but has no wall_ns", kRunsFile, in_quotes(record.instance)));
      }
      ok_rows.push_back(&row);
    }
    std::ranges::sort(ok_rows, {}, [](const Row* row) { return *row->wall_ns; });
    visit({deciding, ok_rows});
  }
}

std::uint64_t hash_of_instance(const InstanceRecord& record) {
  return XXH3_64bits_withSeed(record.instance.data(), record.instance.size(),
                              XXH3_64bits(record.problem.name().data(), record.problem.name().size()));
}

void Total::add(double value) {
  constexpr double kSteps = 1 << 24;
  const double kept = std::rint(value * kSteps) / kSteps;
  *this += {1, kept, kept};
}

void Total::add_known(std::optional<double> value) {
  if (value && *value >= 0) add(*value);
}

Total& Total::operator+=(const Total& other) {
  count += other.count;
  sum += other.sum;
  most = std::max(most, other.most);
  return *this;
}

std::optional<double> Total::mean() const {
  return count == 0 ? std::nullopt : std::optional(sum / static_cast<double>(count));
}

std::optional<double> Total::largest() const { return count == 0 ? std::nullopt : std::optional(most); }

void SolvedTotals::add(const Repeats& repeats) {
  wall_ns.add(repeats.typical().nanoseconds());
  expanded.add_known(repeats.deciding->expanded);
  suboptimality.add_known(repeats.deciding->suboptimality);
}

SolvedTotals& SolvedTotals::operator+=(const SolvedTotals& other) {
  wall_ns += other.wall_ns;
  expanded += other.expanded;
  suboptimality += other.suboptimality;
  return *this;
}

void Totals::add(const Repeats& repeats) {
  const Row& row = *repeats.deciding;
  ++by_status.at(static_cast<std::size_t>(row.status));
  lower_bound.add_known(row.lower_bound);
  peak_bytes.add_known(row.peak_bytes);
  if (row.status != Status::ok) return;
  ++by_check.at(static_cast<std::size_t>(row.checked));
  solved.add(repeats);
  if (row.suboptimality || row.excess) {
    optimal.add((row.suboptimality ? row.suboptimality == 1 : row.excess == 0) ? 1 : 0);
    if (row.checked == Checked::replay) ++scored;
  }
  length.add_known(row.length);
  cost.add_known(row.cost);
  excess.add_known(row.excess);
  for (const auto& [name, value] : row.counters) counters[name].add(repeats.counted(name)->low);
}

Totals& Totals::operator+=(const Totals& other) {
  std::ranges::transform(by_status, other.by_status, by_status.begin(), std::plus());
  std::ranges::transform(by_check, other.by_check, by_check.begin(), std::plus());
  scored += other.scored;
  solved += other.solved;
  for (const auto total : {&Totals::optimal, &Totals::length, &Totals::cost, &Totals::excess, &Totals::lower_bound,
                           &Totals::peak_bytes, &Totals::index_ns, &Totals::index_bytes}) {
    this->*total += other.*total;
  }
  for (const auto& [name, total] : other.counters) counters[name] += total;
  return *this;
}

std::int64_t Totals::instances() const { return std::reduce(by_status.begin(), by_status.end()); }

void Disturbance::add(const Repeats& repeats) {
  const std::span<const Row* const> rows = repeats.ok_rows;
  if (const Row& middle = *rows[rows.size() / 2]; middle.reference_loop_ns > 0) {
    log_reference_loop_.add(std::log(static_cast<double>(*middle.reference_loop_ns) * middle.reference_loop_scale));
  }
  if (rows.size() < 2) return;
  log_times_by_repeat_.resize(std::max(log_times_by_repeat_.size(), rows.size()));
  const double median = repeats.typical().nanoseconds();
  for (const Row* row : rows) {
    if (static_cast<std::size_t>(row->repeat) >= rows.size()) continue;
    // A solve that lost its CPU can take a hundred times as long, and says nothing about its neighbours.
    log_times_by_repeat_[row->repeat].add(std::log(std::clamp(static_cast<double>(*row->wall_ns) / median, 0.5, 2.0)));
  }
}

double Disturbance::beyond(const Disturbance& other) const {
  double shown = 0;
  if (log_reference_loop_.count > 0 && other.log_reference_loop_.count > 0) {
    shown = std::max(shown, *log_reference_loop_.mean() - *other.log_reference_loop_.mean());
  }
  if (log_times_by_repeat_.empty()) return shown;
  std::vector<double> turns;
  turns.reserve(log_times_by_repeat_.size());
  for (const Total& turn : log_times_by_repeat_) turns.push_back(turn.mean().value_or(0));
  std::ranges::sort(turns);
  // The rank of a median is uncertain by half the root of the count. Of up to 8 repeats, that reaches the quickest two.
  const auto count = static_cast<double>(turns.size());
  const auto quicker = static_cast<std::size_t>(std::max(count - 1 - std::sqrt(count), 0.0) / 2);
  return std::max(shown, std::midpoint(turns[(turns.size() - 1) / 2], turns[turns.size() / 2]) - turns[quicker]);
}

}  // namespace gridbench::analysis
