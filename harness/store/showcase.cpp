#include "harness/store/showcase.hpp"

#include <algorithm>
#include <functional>

namespace gridbench {

Showcase::Showcase(std::filesystem::path results_folder) : folder_(std::move(results_folder)) {
  for (const Exhibit& exhibit : read_exhibits(folder_ / kFailuresFolder)) {
    failure_stems_[{exhibit.instance.problem, exhibit.solver}].insert(stem_of(exhibit));
  }
  for (Exhibit& exhibit : read_exhibits(folder_ / kSlowestFolder)) {
    written_slowest_.insert(stem_of(exhibit));
    add_slow(std::move(exhibit));
  }
}

bool Showcase::add_failure(const Exhibit& exhibit) {
  const std::scoped_lock lock(mutex_);
  std::set<std::string>& stems = failure_stems_[{exhibit.instance.problem, exhibit.solver}];
  if (stems.size() >= kFailuresPerSolver) return false;
  write_exhibit(folder_ / kFailuresFolder, exhibit);
  stems.insert(stem_of(exhibit));
  return stems.size() == 1;
}

bool Showcase::would_be_among_slowest(const Instance& instance, std::int64_t wall_ns) const {
  return instance.grid->cell_count() <= kMostCellsInSlowest &&
         wall_ns > time_to_beat_[static_cast<std::size_t>(instance.problem)].load(std::memory_order_relaxed);
}

void Showcase::add_slow(Exhibit exhibit) {
  const auto problem = static_cast<std::size_t>(exhibit.instance.problem);
  const std::scoped_lock lock(mutex_);
  std::vector<Exhibit>& slowest = slowest_[problem];
  std::erase_if(slowest, [&](const Exhibit& other) { return other.instance_id == exhibit.instance_id; });
  slowest.insert(std::ranges::upper_bound(slowest, exhibit.wall_ns, std::greater{}, &Exhibit::wall_ns),
                 std::move(exhibit));
  if (slowest.size() > kSlowestPerProblem) slowest.pop_back();
  if (slowest.size() == kSlowestPerProblem) time_to_beat_[problem] = slowest.back().wall_ns;
}

void Showcase::write_slowest() {
  const std::scoped_lock lock(mutex_);
  std::set<std::string> stems;
  for (const std::vector<Exhibit>& slowest : slowest_) {
    for (const Exhibit& exhibit : slowest) {
      write_exhibit(folder_ / kSlowestFolder, exhibit);
      stems.insert(stem_of(exhibit));
    }
  }
  for (const std::string& stem : std::exchange(written_slowest_, stems)) {
    if (!stems.contains(stem)) remove_exhibit(folder_ / kSlowestFolder, stem);
  }
}

}  // namespace gridbench
