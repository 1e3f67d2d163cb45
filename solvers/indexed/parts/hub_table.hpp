// The cost between every two hubs, and the first arc of the way.
//
// Of two corners, the one that was taken out first has an arc that starts a shortest path to the other. So the table
// fills from the top of the hierarchy down with no search, and a way unfolds from both ends, an arc at a time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "solvers/indexed/parts/contraction.hpp"

namespace gridbench::indexed {

class HubTable {
 public:
  static constexpr Node kMaxHubs = 1 << 13;

  /// One of two hubs takes its arc number `arc`, to `head`.
  struct Hop {
    std::uint16_t head;
    std::uint16_t arc : 15;
    std::uint16_t from_larger : 1;  ///< Whether that is the hub with the larger number.
  };

  HubTable(const Hierarchy& hierarchy, std::span<const Node> top_down, bool with_hops, Context& context);

  /// kUnreached if there is no way.
  Cost cost(Node one, Node other) const { return costs_[place_of(one, other)]; }
  /// For two different hubs with a way between them.
  const Hop& hop(Node one, Node other) const { return hops_[place_of(one, other)]; }

  /// Whether any hop takes this arc of a hub.
  bool takes(ArcId arc) const { return taken_[arc]; }

  std::size_t bytes() const { return bytes_of(costs_, hops_); }

 private:
  /// Both directions cost the same, so the table is a triangle, with a row for the larger number.
  static std::size_t place_of(Node one, Node other) {
    const auto row = [](std::size_t hub) { return hub * (hub + 1) / 2; };
    return std::max(row(one) + other, row(other) + one);
  }

  std::pmr::vector<Cost> costs_;
  std::pmr::vector<Hop> hops_;
  std::pmr::vector<bool> taken_;
};

}  // namespace gridbench::indexed
