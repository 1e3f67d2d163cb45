#include "harness/run/distortion.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gridbench/family.hpp"
#include "harness/judge/stored_forms.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kMostKept = 48;
constexpr std::int64_t kMostCells = std::int64_t{1} << 23;

/// The sample may take the first share of the run's time, or the second if that is what one instance needs.
constexpr double kUsualShare = 0.015;
constexpr double kLargestShare = 0.1;
constexpr double kLeastSeconds = 0.03;

}  // namespace

void DistortionSample::offer(std::int64_t number, const Trial& trial, const Lineup& lineup) {
  if (trial.instance.grid->cell_count() > kMostCells) return;
  const std::uint64_t lot = Random(number).bits();
  const std::scoped_lock lock(mutex_);
  if (kept_by_lot_.size() == kMostKept && lot > kept_by_lot_.rbegin()->first) return;
  Kept kept{trial.instance, trial.id, &lineup, {}, 0};
  for (const std::vector<Attempt>& attempts : trial.attempts) {
    kept.parallel_ns.push_back(attempts.back().status == Status::ok ? median_wall_ns(attempts) : 0);
    kept.seconds_to_repeat += 1e-9 * kept.parallel_ns.back() * attempts.size();
  }
  kept_by_lot_.emplace(lot, std::move(kept));
  if (kept_by_lot_.size() > kMostKept) kept_by_lot_.erase(std::prev(kept_by_lot_.end()));
}

std::vector<DistortionRecord> DistortionSample::time_alone(Measurer& measurer, double run_seconds) const {
  std::map<const Lineup*, std::vector<const Kept*>> chosen;
  double seconds = 0;
  for (const auto& [lot, kept] : kept_by_lot_) {
    const double share = chosen.contains(kept.lineup) ? kUsualShare : kLargestShare;
    if (seconds + kept.seconds_to_repeat > std::max(share * run_seconds, kLeastSeconds)) continue;
    seconds += kept.seconds_to_repeat;
    chosen[kept.lineup].push_back(&kept);
  }

  std::map<std::pair<Problem, std::string>, std::vector<double>> log_ratios;
  for (const auto& [lineup, sample] : chosen) {
    std::vector<Trial> trials;
    for (const Kept* kept : sample) {
      Trial& trial = trials.emplace_back(kept->instance, lineup->size(), kept->id);
      for (std::size_t place = 0; place < lineup->size(); ++place) {
        if (kept->parallel_ns[place] == 0) trial.attempts[place].push_back(Attempt::ended(Status::unsupported, {}));
      }
    }
    measurer.measure(trials, *lineup, [](std::span<Trial>) {});
    for (std::size_t index = 0; index < trials.size(); ++index) {
      for (std::size_t place = 0; place < lineup->size(); ++place) {
        const std::vector<Attempt>& attempts = trials[index].attempts[place];
        if (attempts.back().status != Status::ok) continue;
        log_ratios[{trials[index].instance.problem, (*lineup)[place].label}].push_back(
            std::log(1.0 * sample[index]->parallel_ns[place] / median_wall_ns(attempts)));
      }
    }
  }

  std::vector<DistortionRecord> records;
  for (const auto& [solver, logs] : log_ratios) {
    const double mean = std::accumulate(logs.begin(), logs.end(), 0.0) / logs.size();
    records.push_back({solver.first, solver.second, static_cast<int>(logs.size()), std::exp(mean)});
  }
  return records;
}

}  // namespace gridbench
