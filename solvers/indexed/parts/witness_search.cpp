#include "solvers/indexed/parts/witness_search.hpp"

#include <functional>

namespace gridbench::indexed {
namespace {

/// About a minute's work.
constexpr std::uint64_t kMostArcsRead = 30'000'000'000;

}  // namespace

std::span<const Arc> WitnessSearch::shortcuts(const Arc& entry, Node middle, std::span<const Arc> exits,
                                              std::size_t effort) {
  const Node source = entry.head;
  needed_.clear();
  for (const Arc& exit : exits) {
    if (exit.head != source) needed_.push_back({entry.cost + exit.cost, exit.head, middle});
  }
  if (needed_.empty()) return {};

  // A witness that begins with a later arc is not the smaller path, so it has to be shorter.
  Cost handicap = 0;
  for (const Arc& arc : out_[source]) {
    reached_[arc.head] = arc.cost + handicap;
    if (keep_ == Keep::smallest && arc.head == middle) handicap = 1;
  }
  reached_[middle] = kUnreached;
  drop_witnessed();
  if (effort > 0 && !needed_.empty()) search_on(source, middle, effort);
  for (const Arc& arc : out_[source]) reached_[arc.head] = kUnreached;

  context_.count_expanded(exits.size());
  arcs_read_ += out_[source].size() + exits.size();
  if (arcs_read_ > kMostArcsRead) throw TooLarge();
  return needed_;
}

/// Looks one arc beyond what has been reached.
void WitnessSearch::drop_witnessed() {
  std::erase_if(needed_, [&](const Arc& shortcut) {
    if (reached_[shortcut.head] <= shortcut.cost) return true;
    arcs_read_ += in_[shortcut.head].size();
    return std::ranges::any_of(in_[shortcut.head],
                               [&](const Arc& arc) { return reached_[arc.head] + arc.cost <= shortcut.cost; });
  });
}

/// Dijkstra's algorithm, from the source's neighbours. The source itself stays unreached: a cost there would let its
/// arcs count as witnesses without their handicap.
void WitnessSearch::search_on(Node source, Node middle, std::size_t effort) {
  const Cost bound = std::ranges::max(needed_, {}, &Arc::cost).cost;
  open_.clear();
  for (const Arc& arc : out_[source]) {
    if (reached_[arc.head] < bound) open_.emplace_back(reached_[arc.head], arc.head);
  }
  std::ranges::make_heap(open_, std::greater{});
  touched_.clear();
  for (const std::uint64_t end = arcs_read_ + effort; arcs_read_ < end && !open_.empty();) {
    std::ranges::pop_heap(open_, std::greater{});
    const auto [cost, node] = open_.back();
    open_.pop_back();
    if (cost > reached_[node]) continue;
    arcs_read_ += out_[node].size();
    for (const Arc& arc : out_[node]) {
      const Cost further = cost + arc.cost;
      if (further > bound || further >= reached_[arc.head] || arc.head == middle || arc.head == source) continue;
      reached_[arc.head] = further;
      touched_.push_back(arc.head);
      open_.emplace_back(further, arc.head);
      std::ranges::push_heap(open_, std::greater{});
    }
  }
  drop_witnessed();
  for (const Node node : touched_) reached_[node] = kUnreached;
}

}  // namespace gridbench::indexed
