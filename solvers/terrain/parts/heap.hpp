// A binary heap in a solve's scratch memory.
#pragma once

#include <cstddef>

#include "solvers/parts/scratch_vector.hpp"

namespace gridbench::terrain {

/// The least entry comes first.
template <class Entry>
class Heap {
 public:
  explicit Heap(Context& context) : entries_(64, context) {}

  bool empty() const { return entries_.empty(); }
  const Entry& top() const { return entries_[0]; }
  const ScratchVector<Entry>& entries() const { return entries_; }
  void clear() { entries_.clear(); }

  void push(const Entry& entry) {
    entries_.push(entry);
    rise(entries_.size() - 1, entry);
  }

  /// The gap sinks to the bottom, which takes no branch that is hard to predict. The last entry rises from there.
  Entry pop() {
    const Entry least = entries_[0];
    const Entry last = entries_.pop();
    const std::size_t size = entries_.size();
    std::size_t gap = 0;
    for (std::size_t child = 1; child < size; child = 2 * gap + 1) {
      child +=
          static_cast<std::size_t>(entries_[child + 1] < entries_[child]) & static_cast<std::size_t>(child + 1 < size);
      entries_[gap] = entries_[child];
      gap = child;
    }
    rise(gap, last);
    return least;
  }

 private:
  void rise(std::size_t gap, const Entry& entry) {
    for (; gap > 0 && entry < entries_[(gap - 1) / 2]; gap = (gap - 1) / 2) entries_[gap] = entries_[(gap - 1) / 2];
    entries_[gap] = entry;
  }

  ScratchVector<Entry> entries_;
};

}  // namespace gridbench::terrain
