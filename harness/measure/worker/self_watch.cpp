#include "harness/measure/worker/self_watch.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "harness/process/process_table.hpp"

namespace gridbench {
namespace {

/// Code, stacks, warm-up grids and answers. An eighth of the limit is added for what the allocator wastes.
constexpr std::int64_t kAllowanceBytes = 16 * kMebibyte;

/// No shorter call can touch as much memory as the allowance.
constexpr std::int64_t kShortestHungryCallNs = 50'000;

std::int64_t peak_resident_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * 1024;
}

std::int64_t allocated_bytes() {
#if __GLIBC_PREREQ(2, 33)
  const auto totals = mallinfo2();
#else
  const auto totals = mallinfo();
#endif
  return static_cast<std::int64_t>(totals.uordblks) + static_cast<std::int64_t>(totals.hblkhd);
}

}  // namespace

std::shared_ptr<Activity> map_activity(int descriptor) {
  void* page = mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  if (page == MAP_FAILED) throw CannotFinish("no memory can be shared with a solver's process");
  return {static_cast<Activity*>(page), [](Activity* activity) { munmap(activity, sizeof(Activity)); }};
}

void SelfWatch::start(std::shared_ptr<Activity> activity, std::size_t memory_limit) {
  activity_ = std::move(activity);
  most_growth_ = static_cast<std::int64_t>(memory_limit + memory_limit / 8) + kAllowanceBytes;
  count_from_here();
}

void SelfWatch::count_from_here() {
  earlier_peak_ = peak_resident_bytes();
  const std::int64_t resident_bytes = resident_bytes_of(getpid());
  activity_->most_resident_bytes = (resident_bytes > 0 ? resident_bytes : earlier_peak_) + most_growth_;
}

void SelfWatch::hold_grids(std::int64_t bytes) {
  if (bytes == grid_bytes_) return;
  activity_->most_resident_bytes += bytes - std::exchange(grid_bytes_, bytes);
  // The message that brought them is no solver's doing.
  earlier_peak_ = peak_resident_bytes();
}

void SelfWatch::begin(Call call, std::size_t place) {
  if (call == Call::build) {
    count_from_here();
    allocated_before_build_ = allocated_bytes();
  }
  activity_->call.store(call, std::memory_order_relaxed);
  activity_->place.store(place, std::memory_order_relaxed);
  activity_->steps.store(activity_->steps.load(std::memory_order_relaxed) + 1, std::memory_order_release);
}

void SelfWatch::end(std::int64_t elapsed_ns) {
  if (elapsed_ns >= kShortestHungryCallNs &&
      peak_resident_bytes() > std::max(activity_->most_resident_bytes.load(), earlier_peak_)) {
    activity_->is_past_memory = true;
    _exit(0);
  }
  if (activity_->call.load(std::memory_order_relaxed) == Call::build) {
    // In whole pages, which evens out the few bytes that depend on what the allocator had at hand.
    constexpr std::int64_t kPage = 4096;
    bytes_kept_ = std::max<std::int64_t>(allocated_bytes() - allocated_before_build_ + kPage / 2, 0) / kPage * kPage;
    count_from_here();
  }
  activity_->steps.store(activity_->steps.load(std::memory_order_relaxed) + 1, std::memory_order_release);
}

}  // namespace gridbench
