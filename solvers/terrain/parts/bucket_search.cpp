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
  restart_at(0);
  for (const Cell source : labels.sources()) {
    if (labels.grid().is_free(source)) add(source);
  }
}

template <class Label>
bool BucketSearch<Label>::run(std::int64_t cells) {
  return labels_.prices().rules.moves == 4 ? run_with<4>(cells) : run_with<8>(cells);
}

template <class Label>
inline void BucketSearch<Label>::put(const Waiting& waiting) {
  if (waiting.total >= end_of_ring_) [[unlikely]]
    return beyond_.push(waiting);
  const std::size_t slot = bucket_of(waiting.total) & (ring_.size() - 1);
  Node* const node = spare_nodes_ != nullptr ? spare_nodes_ : more_nodes();
  spare_nodes_ = node->next;
  *node = {waiting, std::exchange(ring_[slot], node)};
  filled_[slot / 64] |= std::uint64_t{1} << slot % 64;
  ++in_ring_;
}

/// It ends two buckets early, for the rounding in bucket_of().
template <class Label>
inline void BucketSearch<Label>::move_ring_to(std::int64_t bucket) {
  bucket_ = bucket;
  end_of_ring_ = static_cast<double>(bucket + std::ssize(ring_) - 2) * labels_.prices().least_straight;
}

template <class Label>
template <int Moves>
bool BucketSearch<Label>::run_with(std::int64_t cells) {
  constexpr int kCellsPerList = 32;
  const Expander<Label, Moves> expander(labels_);
  while (cells > 0) {
    if (waiting_count() == 0) return true;
    std::int64_t bucket = next_filled_bucket();
    if (!beyond_.empty() && beyond_.top().total * buckets_per_unit_ < kBucketsWithNumbers) {
      bucket = std::min(bucket, bucket_of(beyond_.top().total));
    }
    Node* node = nullptr;
    double least_total = 0;
    if (bucket != kNoBucket) [[likely]] {
      move_ring_to(bucket);
      while (!beyond_.empty() && beyond_.top().total < end_of_ring_) put(beyond_.pop());
      least_total = static_cast<double>(bucket) * labels_.prices().least_straight;
      const std::size_t slot = bucket & (ring_.size() - 1);
      node = std::exchange(ring_[slot], nullptr);
      filled_[slot / 64] &= ~(std::uint64_t{1} << slot % 64);
    } else {
      node = spare_nodes_ != nullptr ? spare_nodes_ : more_nodes();
      spare_nodes_ = node->next;
      *node = {beyond_.pop(), nullptr};
      ++in_ring_;
      least_total = node->waiting.total;
      end_of_ring_ = 0;
    }
    if (least_total > labels_.total_of_goal()) return true;
    if (least_total >= labels_.end_of_lap()) labels_.next_lap();
    if (node != nullptr) last_expanded_ = node->waiting.cell;

    std::int64_t expanded = 0;
    while (node != nullptr) {
      Lowered<Label> list[kCellsPerList + Moves];
      Lowered<Label>* end = list;
      do {
        const auto [total, cell] = node->waiting;
        Node* const next = std::exchange(node->next, spare_nodes_);
        spare_nodes_ = std::exchange(node, next);
        --in_ring_;
        if (total != labels_.total_of(*labels_.at(cell))) continue;
        ++expanded;
        end = expander.expand(cell, end);
      } while (node != nullptr && end < list + kCellsPerList);
      for (const auto& [label, cell] : std::span(list, end)) {
        expander.fetch_around(cell);
        put({labels_.total_of(label), cell});
      }
    }
    context_.count_expanded(expanded);
    cells -= expanded;
  }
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
void BucketSearch<Label>::take_all(const std::function<void(const Waiting&)>& take) {
  for (Node*& node : ring_) {
    while (node != nullptr) {
      take(node->waiting);
      Node* const next = std::exchange(node->next, spare_nodes_);
      spare_nodes_ = std::exchange(node, next);
    }
  }
  for (const Waiting& waiting : beyond_.entries()) take(waiting);
  std::ranges::fill(filled_, 0);
  in_ring_ = 0;
  beyond_.clear();
}

template <class Label>
void BucketSearch<Label>::restart_at(double total) {
  end_of_ring_ = 0;
  if (total * buckets_per_unit_ < kBucketsWithNumbers) move_ring_to(bucket_of(total));
}

template <class Label>
void BucketSearch<Label>::add(Cell cell) {
  put({labels_.total_of(*labels_.at(cell)), cell});
}

template class BucketSearch<Units>;
template class BucketSearch<double>;

}  // namespace gridbench::terrain
