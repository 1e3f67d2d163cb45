#include "solvers/terrain/parts/bucket_search.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace gridbench::terrain {
namespace {

constexpr std::int64_t kNoBucket = std::numeric_limits<std::int64_t>::max();
/// Totals from here on have no bucket's number that a double can hold, and are taken from the heap one by one.
constexpr double kBucketsWithNumbers = 0x1p52;

std::size_t ring_size_for(double buckets_per_move, const Grid& grid) {
  const double most = std::min<double>(grid.cell_count(), 4096);
  return std::bit_ceil(static_cast<std::size_t>(std::max(std::min(buckets_per_move + 2, most), 64.0)));
}

}  // namespace

template <class Label>
BucketSearch<Label>::BucketSearch(Labels<Label>& labels, Context& context)
    : labels_(labels),
      context_(context),
      buckets_per_unit_(1.0 / labels.prices().least_straight),
      ring_(context.scratch<Node*>(ring_size_for(labels.prices().highest * buckets_per_unit_, labels.grid()))),
      filled_(context.scratch<std::uint64_t>(ring_.size() / 64)),
      beyond_(context) {
  std::ranges::fill(ring_, nullptr);
  std::ranges::fill(filled_, 0);
  for (const Cell source : labels.sources()) {
    if (labels.grid().is_free(source)) add(source);
  }
}

template <class Label>
bool BucketSearch<Label>::run(std::int64_t cells) {
  return labels_.prices().rules.moves == 4 ? run_with<4>(cells) : run_with<8>(cells);
}

template <class Label>
template <int Moves>
bool BucketSearch<Label>::run_with(std::int64_t cells) {
  const Expander<Label, Moves> expander(labels_);
  const std::size_t last_slot = ring_.size() - 1;
  const double units_per_bucket = labels_.prices().least_straight;
  Node** const ring = ring_.data();
  std::uint64_t* const filled = filled_.data();
  Node* spare = spare_nodes_;
  double end_of_ring = 0;

  const auto put_in_ring = [&](const Waiting& waiting) __attribute__((always_inline)) {
    const std::size_t slot = bucket_of(waiting.total) & last_slot;
    if (spare == nullptr) [[unlikely]]
      spare = more_nodes();
    Node* const node = std::exchange(spare, spare->next);
    *node = {waiting, ring[slot]};
    ring[slot] = node;
    filled[slot / 64] |= std::uint64_t{1} << slot % 64;
  };
  const auto lowered = [&](Cell cell, Label label) __attribute__((always_inline)) {
    const Waiting waiting{labels_.total_of(label), cell};
    if (waiting.total < end_of_ring) [[likely]] {
      put_in_ring(waiting);
    } else {
      beyond_.push(waiting);
    }
  };

  while (cells > 0) {
    std::int64_t bucket = next_filled_bucket();
    bool has_number = true;
    if (!beyond_.empty()) [[unlikely]] {
      has_number = beyond_.top().total * buckets_per_unit_ < kBucketsWithNumbers;
      if (has_number) bucket = std::min(bucket, bucket_of(beyond_.top().total));
    } else if (bucket == kNoBucket) {
      return true;
    }
    Node* node = nullptr;
    double least_total = 0;
    if (bucket != kNoBucket) [[likely]] {
      bucket_ = bucket;
      least_total = static_cast<double>(bucket) * units_per_bucket;
      end_of_ring = least_total + static_cast<double>(last_slot - 1) * units_per_bucket;
      while (!beyond_.empty() && beyond_.top().total < end_of_ring) put_in_ring(beyond_.pop());
      const std::size_t slot = bucket & last_slot;
      node = std::exchange(ring[slot], nullptr);
      filled[slot / 64] &= ~(std::uint64_t{1} << slot % 64);
    } else {
      if (spare == nullptr) spare = more_nodes();
      node = std::exchange(spare, spare->next);
      *node = {beyond_.pop(), nullptr};
      least_total = node->waiting.total;
      end_of_ring = 0;
    }
    if (least_total > labels_.total_of_goal()) return true;
    if (least_total >= labels_.end_of_lap()) labels_.next_lap();

    std::int64_t expanded = 0;
    while (node != nullptr) {
      const auto [total, cell] = node->waiting;
      Node* const next = std::exchange(node->next, spare);
      spare = std::exchange(node, next);
      if (total != labels_.total_of(*labels_.at(cell))) continue;
      ++expanded;
      expander.expand(cell, lowered);
    }
    context_.count_expanded(expanded);
    cells -= expanded;
  }
  spare_nodes_ = spare;
  return false;
}

template <class Label>
std::int64_t BucketSearch<Label>::next_filled_bucket() const {
  const std::int64_t end = bucket_ + std::ssize(ring_);
  for (std::int64_t bucket = bucket_; bucket < end; bucket = (bucket | 63) + 1) {
    const std::size_t slot = bucket & (ring_.size() - 1);
    if (const std::uint64_t bits = filled_[slot / 64] >> slot % 64; bits != 0) return bucket + std::countr_zero(bits);
  }
  return kNoBucket;
}

template <class Label>
[[gnu::noinline]] auto BucketSearch<Label>::more_nodes() -> Node* {
  const std::span<Node> nodes = context_.scratch<Node>(32);
  for (Node& node : nodes) node.next = &node + 1;
  nodes.back().next = nullptr;
  return nodes.data();
}

template <class Label>
std::span<const Waiting> BucketSearch<Label>::waiting_cells() {
  for (std::size_t word = 0; word < filled_.size(); ++word) {
    for (; filled_[word] != 0; filled_[word] &= filled_[word] - 1) {
      for (Node*& node = ring_[64 * word + std::countr_zero(filled_[word])]; node != nullptr;) {
        beyond_.push(node->waiting);
        Node* const next = std::exchange(node->next, spare_nodes_);
        spare_nodes_ = std::exchange(node, next);
      }
    }
  }
  return {beyond_.entries().begin(), beyond_.entries().end()};
}

template class BucketSearch<Units>;
template class BucketSearch<double>;

}  // namespace gridbench::terrain
