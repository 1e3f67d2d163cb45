// Dijkstra's search with a ring of buckets in place of a heap.
//
// A bucket is as wide as the cheapest move. No cell in it can then lower another's label, so it needs no order.
// Cells that lie beyond the ring wait in a heap.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>

#include "solvers/terrain/parts/expand.hpp"
#include "solvers/terrain/parts/heap.hpp"

namespace gridbench::terrain {

template <class Label>
class BucketSearch {
 public:
  static constexpr std::int64_t kAllCells = std::numeric_limits<std::int64_t>::max();

  /// The sources wait to be expanded.
  BucketSearch(Labels<Label>& labels, Context& context);

  /// Returns whether the labels are ready for the answer. If not, it has expanded at least `cells`.
  bool run(std::int64_t cells = kAllCells);

  // For taking turns with another search, between runs.

  /// With the stale entries.
  std::int64_t waiting_count() const { return in_ring_ + std::ssize(beyond_.entries()); }
  Cell last_expanded() const { return last_expanded_; }
  /// Calls `take` for each entry, and forgets it.
  void take_all(const std::function<void(const Waiting&)>& take);
  /// While nothing waits. No cell that is added afterwards may have a lower total.
  void restart_at(double total);
  /// The cell must be reached.
  void add(Cell cell);

 private:
  struct Node {
    Waiting waiting;
    Node* next;
  };

  template <int Moves>
  bool run_with(std::int64_t cells);
  std::int64_t bucket_of(double total) const { return static_cast<std::int64_t>(total * buckets_per_unit_); }
  std::int64_t next_filled_bucket() const;
  Node* more_nodes();
  void move_ring_to(std::int64_t bucket);
  void put(const Waiting& waiting);

  Labels<Label>& labels_;
  Context& context_;
  double buckets_per_unit_;
  std::span<Node*> ring_;
  std::span<std::uint64_t> filled_;  ///< A bit for each bucket of the ring.
  std::int64_t bucket_ = 0;          ///< The first that the ring covers.
  double end_of_ring_ = 0;
  std::int64_t in_ring_ = 0;
  Heap<Waiting> beyond_;
  Node* spare_nodes_ = nullptr;
  Cell last_expanded_;
};

extern template class BucketSearch<Units>;
extern template class BucketSearch<double>;

}  // namespace gridbench::terrain
