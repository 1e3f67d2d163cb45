// The harness's side of a Context: it sets a solve's limits and reads what the solve used.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/interrupts.hpp"
#include "base/limits.hpp"
#include "gridbench/solver.hpp"

namespace gridbench {

class TimeIsUp : public std::exception {};
class MemoryIsUp : public std::bad_alloc {};

/// What a solver has reported about the answer's length.
struct Bounds {
  std::optional<std::int64_t> lower;
  std::optional<std::int64_t> upper;
};

/// Serves one solve at a time, and keeps its scratch memory for the next.
class Workspace final : public Context, private std::pmr::memory_resource {
 public:
  Workspace() = default;
  ~Workspace() override;

  /// Call before each solve. The timeout starts here.
  void begin(const Limits& limits = {}) {
    reset(limits);
    if (limits.timeout) start_timeout(std::chrono::steady_clock::now());
  }
  /// The two halves of begin(), for a caller that reads the clock anyway.
  void reset(const Limits& limits);
  void start_timeout(std::chrono::steady_clock::time_point now) { start_ = now; }

  /// Maps the scratch memory that the last solve needed, so that page faults stay out of the next one's time.
  /// A large block is left unmapped, since a short query touches little of it.
  void warm_scratch();
  bool scratch_is_mapped() const { return main_block_is_warm_; }
  /// Whether the last solve needed more scratch memory than warm_scratch() had mapped.
  bool outgrew_scratch() const { return !extra_blocks_.empty(); }
  /// Between solves: replaces all scratch memory by one block that would have done for the last, if that may be kept.
  void merge_blocks();
  /// Between solves. What came from heap() stays.
  void free_scratch();

  /// From now on, count() takes these names and no others. Until then it does nothing.
  void offer_counters(std::vector<std::string> names);
  const std::vector<std::int64_t>& counts() const { return counts_; }

  std::size_t heap_bytes() const { return heap_bytes_; }
  std::uint64_t expanded() const { return expanded_; }
  std::size_t peak_bytes() const;
  Bounds bounds() const;

  /// `watcher` is called, on the solver's threads, whenever a bound improves.
  void watch_bounds(std::function<void(const Bounds&)> watcher) { watcher_ = std::move(watcher); }

  /// From now on, check_time() calls `look`, which may throw, and pays no heed to the process's interruptions.
  void interrupt_only_by(std::function<void()> look) { look_for_interruption_ = std::move(look); }

  std::pmr::memory_resource* heap() override { return this; }
  std::size_t bytes_left() const override;
  void check_time() const override;
  int threads() const override { return limits_.threads; }
  void report_lower_bound(std::int64_t length) override;
  void report_upper_bound(std::int64_t length) override;

 private:
  struct Block {
    std::byte* data = nullptr;
    std::size_t size = 0;
  };
  static constexpr std::int64_t kNoLowerBound = -1;
  static constexpr std::int64_t kNoUpperBound = std::numeric_limits<std::int64_t>::max();

  void* more_scratch(std::size_t bytes) override;
  void add_count(std::string_view name, std::int64_t amount) override;
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override;
  bool do_is_equal(const std::pmr::memory_resource& other) const noexcept override { return this == &other; }

  std::size_t scratch_bytes() const;

  Limits limits_;
  std::function<void()> look_for_interruption_;
  std::chrono::steady_clock::time_point start_;

  /// Scratch comes from the main block. What does not fit gets a block of its own, until the next begin() replaces
  /// them all with a larger main block.
  Block main_block_;
  std::vector<Block> extra_blocks_;
  std::atomic<std::size_t> extra_bytes_{0};
  bool main_block_is_warm_ = false;

  std::atomic<std::size_t> heap_bytes_{0};
  std::atomic<std::size_t> peak_with_heap_{0};
  std::atomic<std::int64_t> lower_bound_{kNoLowerBound};
  std::atomic<std::int64_t> upper_bound_{kNoUpperBound};
  std::function<void(const Bounds&)> watcher_;

  std::optional<std::vector<std::string>> counter_names_;
  std::vector<std::int64_t> counts_;
};

}  // namespace gridbench
