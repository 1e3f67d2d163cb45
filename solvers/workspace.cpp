#include "solvers/workspace.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

namespace gridbench {
namespace {

// Under AddressSanitizer every scratch() is a block of its own, filled with rubbish. An overrun is then caught, and
// so is a solver that relies on what an earlier solve left behind.
#ifdef GRIDBENCH_SANITIZE
constexpr bool kReuseScratch = false;
#else
constexpr bool kReuseScratch = true;
#endif

constexpr std::size_t kHugePage = 2 * kMebibyte;
constexpr std::size_t kMostBytesToWarm = 32 * kMebibyte;

std::align_val_t alignment_for(std::size_t bytes, std::size_t wanted) {
  return std::align_val_t{bytes >= 2 * kHugePage ? kHugePage : wanted};
}

/// Large tables are read at random, and huge pages spare them most address translations.
void* allocate_memory(std::size_t bytes, std::size_t alignment) {
  void* memory = ::operator new(bytes, alignment_for(bytes, alignment));
  if (bytes >= 2 * kHugePage) madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void free_memory(void* memory, std::size_t bytes, std::size_t alignment) {
  ::operator delete(memory, alignment_for(bytes, alignment));
}

/// Whether `value` replaced a worse one.
template <class T, class Better>
bool improve(std::atomic<T>& best, T value, Better better) {
  T seen = best.load(std::memory_order_relaxed);
  while (better(value, seen)) {
    if (best.compare_exchange_weak(seen, value, std::memory_order_relaxed)) return true;
  }
  return false;
}

}  // namespace

Workspace::~Workspace() { free_scratch(); }

void Workspace::reset(const Limits& limits) {
  limits_ = limits;
  if (outgrew_scratch() || main_block_.size > limits.memory_bytes) merge_blocks();
  scratch_next_.store(main_block_.data, std::memory_order_relaxed);
  scratch_end_ = main_block_.data + main_block_.size;
  expanded_ = 0;
  std::ranges::fill(counts_, 0);
  next_time_check_ = kNodesBetweenTimeChecks;
  peak_with_heap_.store(0, std::memory_order_relaxed);
  lower_bound_.store(kNoLowerBound, std::memory_order_relaxed);
  upper_bound_.store(kNoUpperBound, std::memory_order_relaxed);
}

void Workspace::free_scratch() {
  for (const Block& block : extra_blocks_) free_memory(block.data, block.size, kAlignment);
  extra_blocks_.clear();
  extra_bytes_ = 0;
  free_memory(main_block_.data, main_block_.size, kAlignment);
  main_block_ = {};
  scratch_next_ = scratch_end_ = nullptr;
  main_block_is_warm_ = false;
}

void Workspace::merge_blocks() {
  const std::size_t needed = scratch_bytes();
  free_scratch();
  // What is kept lies beside the next solve's heap, so it stays a small part of the limit.
  const std::size_t size = needed + needed / 8 + kAlignment;
  if (kReuseScratch && size <= limits_.memory_bytes / 4) {
    main_block_ = {static_cast<std::byte*>(allocate_memory(size, kAlignment)), size};
    scratch_next_ = scratch_end_ = main_block_.data;
  }
}

void Workspace::warm_scratch() {
  if (outgrew_scratch()) merge_blocks();
  if (main_block_.size > kMostBytesToWarm) return;
  if (!main_block_is_warm_ && main_block_.size > 0) std::memset(main_block_.data, 0, main_block_.size);
  main_block_is_warm_ = true;
}

void* Workspace::more_scratch(std::size_t bytes) {
  const std::size_t padded = (bytes + kAlignment - 1) & ~(kAlignment - 1);
  if (padded > bytes_left()) throw MemoryIsUp();
  extra_blocks_.reserve(extra_blocks_.size() + 1);
  extra_blocks_.push_back({static_cast<std::byte*>(allocate_memory(bytes, kAlignment)), bytes});
  extra_bytes_ += padded;
  std::byte* const next = scratch_next_;
  scratch_end_ = next + std::min(static_cast<std::size_t>(scratch_end_ - next), bytes_left());
  if (!kReuseScratch) std::memset(extra_blocks_.back().data, 0xA5, bytes);
  return extra_blocks_.back().data;
}

void* Workspace::do_allocate(std::size_t bytes, std::size_t alignment) {
  if (bytes > limits_.memory_bytes) throw MemoryIsUp();
  const std::size_t total = heap_bytes_.fetch_add(bytes, std::memory_order_relaxed) + bytes + scratch_bytes();
  try {
    if (total > limits_.memory_bytes) throw MemoryIsUp();
    improve(peak_with_heap_, total, std::greater{});
    return allocate_memory(bytes, alignment);
  } catch (const std::bad_alloc&) {
    heap_bytes_.fetch_sub(bytes, std::memory_order_relaxed);
    throw;
  }
}

void Workspace::do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) {
  const std::size_t total = heap_bytes_.fetch_sub(bytes, std::memory_order_relaxed) + scratch_bytes();
  improve(peak_with_heap_, total, std::greater{});
  free_memory(memory, bytes, alignment);
}

std::size_t Workspace::scratch_bytes() const {
  return static_cast<std::size_t>(scratch_next_.load(std::memory_order_relaxed) - main_block_.data) +
         extra_bytes_.load(std::memory_order_relaxed);
}

std::size_t Workspace::bytes_left() const {
  const std::size_t used = scratch_bytes() + heap_bytes_.load(std::memory_order_relaxed);
  return limits_.memory_bytes - std::min(used, limits_.memory_bytes);
}

std::size_t Workspace::peak_bytes() const {
  return std::max(scratch_bytes(), peak_with_heap_.load(std::memory_order_relaxed));
}

void Workspace::check_time() const {
  if (look_for_interruption_) {
    look_for_interruption_();
  } else if (interrupted()) {
    throw Interrupted();
  }
  if (limits_.timeout && std::chrono::steady_clock::now() - start_ >= *limits_.timeout) throw TimeIsUp();
}

Bounds Workspace::bounds() const {
  Bounds bounds;
  if (const auto lower = lower_bound_.load(std::memory_order_relaxed); lower != kNoLowerBound) bounds.lower = lower;
  if (const auto upper = upper_bound_.load(std::memory_order_relaxed); upper != kNoUpperBound) bounds.upper = upper;
  return bounds;
}

void Workspace::offer_counters(std::vector<std::string> names) {
  counts_.assign(names.size(), 0);
  counter_names_ = std::move(names);
}

void Workspace::add_count(std::string_view name, std::int64_t amount) {
  if (!counter_names_) return;
  const auto found = std::ranges::find(*counter_names_, name);
  if (found == counter_names_->end()) throw std::logic_error("Solver::counters lacks " + std::string(name));
  counts_[found - counter_names_->begin()] += amount;
}

void Workspace::report_lower_bound(std::int64_t length) {
  if (improve(lower_bound_, length, std::greater{}) && watcher_) watcher_(bounds());
}

void Workspace::report_upper_bound(std::int64_t length) {
  if (improve(upper_bound_, length, std::less{}) && watcher_) watcher_(bounds());
}

}  // namespace gridbench
