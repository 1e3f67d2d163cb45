// A* up the hierarchy from one cell, towards another. It ends at the hubs.
#pragma once

#include "solvers/indexed/parts/contraction.hpp"
#include "solvers/indexed/parts/node_map.hpp"

namespace gridbench::indexed {

/// Each `bound` leaves out the corners through which no way to the target could cost less than it.
class Climb {
 public:
  struct Visit {
    Cost cost;
    Node node;
    Node parent;  ///< kNoNode for a corner that sees the cell.
    ArcId arc;    ///< From the parent.
  };

  struct Trail {
    Cell corner;                  ///< It sees the cell.
    std::span<const ArcId> arcs;  ///< From there upwards.
  };

  Climb(const Hierarchy& hierarchy, const Sights& sights, const Metric& metric, Cell from, Cell target, Cost bound,
        Context& context);

  /// No way through a corner that is still to come costs less. kUnreached if there is none.
  Cost least_total() const { return open_.empty() ? kUnreached : open_[0].least_total; }

  /// Goes on from the next corner and returns it, or null if it proves to be reached more cheaply another way.
  const Visit* advance(Cost bound);

  /// Null if the climb has not come there.
  const Visit* find(Node node) const { return visits_.find(node); }
  /// The climb must have come there.
  Trail trail_to(Node node) const;

 private:
  static constexpr std::size_t kFirstRoom = 256;

  struct Open {
    Cost least_total;
    Node node;
    bool operator<(const Open& other) const { return least_total > other.least_total; }
  };

  void reach(const Visit& visit, Cell cell, Cost bound);

  const Hierarchy& hierarchy_;
  Metric metric_;
  Context& context_;
  Cell target_;
  NodeMap<Visit> visits_;
  ScratchVector<Open> open_;
};

}  // namespace gridbench::indexed
