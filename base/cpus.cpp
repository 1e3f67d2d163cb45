#include "base/cpus.hpp"

#include <fcntl.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <map>
#include <mutex>
#include <string>
#include <tuple>
#include <utility>

#include "base/files.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> lines_in(const fs::path& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

bool lists_cpu(std::string_view controllers) { return std::ranges::count(split(controllers, ","), "cpu") > 0; }

/// No limit is "max" in version 2, and -1 in version 1.
std::optional<double> quota_of_group(const fs::path& folder) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

/// The lines of /proc/self/cgroup are NUMBER:CONTROLLERS:GROUP, with no controllers in version 2.
fs::path own_group(const fs::path& root, bool in_version_2) {
  for (const std::string& line : lines_in(root / "proc/self/cgroup")) {
    const auto [controllers, group] = split_at_first(split_at_first(line, ':').second, ':');
    if (in_version_2 ? controllers.empty() : lists_cpu(controllers)) return group;
  }
  return {};
}

fs::path folder_of_cpu(int cpu, const fs::path& root = "/") {
  return root / "sys/devices/system/cpu" / ("cpu" + std::to_string(cpu));
}

/// A core goes by the first of its hyperthreads.
int core_of(int cpu, const fs::path& root) {
  int first = 0;
  return std::ifstream(folder_of_cpu(cpu, root) / "topology/thread_siblings_list") >> first ? first : cpu;
}

/// Deals the process's CPUs to its threads. Other runs see which are taken by a lock on the CPU's folder in /sys, which
/// every user can open and which ends with the process.
class CpuDealer {
 public:
  CpuDealer() {
    sched_getaffinity(0, sizeof allowed_, &allowed_);
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
      if (CPU_ISSET(cpu, &allowed_) != 0) undealt_.push_back(cpu);
    }
    // Runs in different containers cannot see each other's locks, but the kernel has put them on different CPUs.
    undealt_ = cpus_by_core(undealt_, sched_getcpu());
  }

  const cpu_set_t& allowed() const { return allowed_; }

  int cpu_of(int thread) {
    const std::scoped_lock lock(mutex_);
    const auto [place, is_new] = cpu_by_thread_.try_emplace(thread);
    if (is_new) place->second = deal();
    return place->second;
  }

 private:
  int deal() {
    if (undealt_.empty()) return dealt_.empty() ? 0 : dealt_[dealt_again_++ % dealt_.size()];
    auto chosen = std::ranges::find_if(undealt_, [&](int cpu) { return claim(cpu); });
    if (chosen == undealt_.end()) {
      chosen = undealt_.begin();
      if (!std::exchange(has_warned_, true)) {
        tell_user("warning: another run is pinned to the same CPUs, which inflates the times of both");
      }
    }
    dealt_.push_back(*chosen);
    undealt_.erase(chosen);
    return dealt_.back();
  }

  bool claim(int cpu) {
    Descriptor folder(open(folder_of_cpu(cpu).c_str(), O_RDONLY | O_CLOEXEC));
    if (flock(folder.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
    locks_.push_back(std::move(folder));
    return true;
  }

  cpu_set_t allowed_{};
  std::mutex mutex_;
  std::vector<int> undealt_;
  std::vector<int> dealt_;
  std::size_t dealt_again_ = 0;
  std::map<int, int> cpu_by_thread_;
  std::vector<Descriptor> locks_;
  bool has_warned_ = false;
};

}  // namespace

std::optional<double> cpu_quota(const fs::path& root) {
  std::optional<double> least;
  const auto heed = [&](const fs::path& folder) {
    if (const auto quota = quota_of_group(folder)) least = std::min(*quota, least.value_or(*quota));
  };
  // A mount's fourth word is the group at its top, and its fifth is its folder. It ends with type, source and options.
  for (const std::string& mount : lines_in(root / "proc/self/mountinfo")) {
    const std::vector<std::string_view> words = split(mount, " ");
    if (words.size() < 10) continue;
    const std::string_view type = words[words.size() - 3];
    if (type != "cgroup2" && !(type == "cgroup" && lists_cpu(words.back()))) continue;
    fs::path folder = root / fs::path(words[4]).relative_path();
    heed(folder);
    for (const fs::path& step : own_group(root, type == "cgroup2").lexically_relative(words[3])) {
      if (step == "..") break;
      heed(folder /= step);
    }
  }
  return least;
}

int usable_cpus() {
  static const std::optional<double> quota = cpu_quota();
  const int cpus = tbb::info::default_concurrency();
  return quota ? static_cast<int>(std::clamp<double>(*quota, 1, cpus)) : cpus;
}

std::vector<int> cpus_by_core(const std::vector<int>& cpus, int first, const fs::path& root) {
  const int first_core = core_of(first, root);
  std::map<int, int> threads_by_core;
  std::map<std::tuple<int, bool, int>, int> ranked;
  for (const int cpu : cpus) {
    const int core = core_of(cpu, root);
    ranked[{threads_by_core[core]++, core < first_core, core}] = cpu;
  }
  std::vector<int> order;
  order.reserve(ranked.size());
  for (const auto& [rank, cpu] : ranked) order.push_back(cpu);
  return order;
}

CpuPin::CpuPin(bool wanted) {
  if (!wanted) return;
  // The first pin sees the whole affinity. A thread that a pinned one starts would see a single CPU.
  static CpuDealer dealer;
  before_ = &dealer.allowed();
  const int cpu = dealer.cpu_of(std::max(tbb::this_task_arena::current_thread_index(), 0));
  cpu_set_t only{};
  CPU_SET(cpu, &only);
  sched_setaffinity(0, sizeof only, &only);
}

CpuPin::~CpuPin() {
  if (before_ != nullptr) sched_setaffinity(0, sizeof *before_, before_);
}

}  // namespace gridbench
