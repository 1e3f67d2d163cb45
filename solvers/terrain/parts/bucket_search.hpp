// Dijkstra's search with a ring of buckets in place of a heap (Dial, 1969).
//
// A bucket is as wide as the cheapest move. No cell in it can then lower another's label, so it needs no order.
// Cells that lie beyond the ring wait in a heap.
#pragma once

#include <cstdint>
#include <span>

#include "solvers/terrain/parts/expand.hpp"
#include "solvers/terrain/parts/heap.hpp"

namespace gridbench::terrain {

template <class Label>
class BucketSearch {
 public:
  /// The sources wait to be expanded.
  BucketSearch(Labels<Label>& labels, Context& context);

  /// Returns whether the labels are ready for the answer. If not, it has expanded at least `cells`.
  bool run(std::int64_t cells = std::numeric_limits<std::int64_t>::max());

  /// For taking turns with another search. Between runs a cell that is reached may be added, and all may be taken.
  void add(Cell cell) { beyond_.push({labels_.total_of(*labels_.at(cell)), cell}); }
  std::span<const Waiting> waiting_cells();
  void clear() { beyond_.clear(); }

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

  Labels<Label>& labels_;
  Context& context_;
  double buckets_per_unit_;
  std::span<Node*> ring_;
  std::span<std::uint64_t> filled_;  ///< A bit for each bucket of the ring.
  std::int64_t bucket_ = 0;          ///< The first that the ring covers.
  Heap<Waiting> beyond_;
  Node* spare_nodes_ = nullptr;
};

extern template class BucketSearch<Units>;
extern template class BucketSearch<double>;

}  // namespace gridbench::terrain
