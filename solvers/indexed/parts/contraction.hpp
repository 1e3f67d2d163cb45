// A contraction hierarchy (Geisberger and others) on a graph of corners.
//
// Corners are taken out one at a time, least important first. Where a shortest path led through the one taken out, a
// shortcut joins its neighbours. So between any two corners a shortest path climbs to ever later corners, and then only
// descends. The last corners are the hubs.
#pragma once

#include <algorithm>

#include "solvers/indexed/parts/sights.hpp"

namespace gridbench::indexed {

struct Arc {
  Cost cost = 0;
  Node head = kNoNode;
  Node middle = kNoNode;  ///< The corner that a shortcut passes, which is joined to each of its ends.
};

using ArcLists = std::pmr::vector<std::pmr::vector<Arc>>;

/// Which of several shortest paths the hierarchy keeps.
enum class Keep {
  any,       ///< Every arc must have a twin that goes the other way.
  smallest,  ///< By the order of each corner's arcs. Paths between two corners must differ in cost by 0, or 2 or more.
};

/// The corners have new numbers here: first the hubs, and then the others, both still in Z-order.
struct Contraction {
  /// Throws TooLarge.
  Contraction(const CornerMap& map, ArcLists graph, Keep keep, Node max_hubs, Context& context);

  Node hub_count = 0;
  std::pmr::vector<Node> new_numbers;  ///< By the old ones.
  std::pmr::vector<Spot> corners;
  std::pmr::vector<Node> top_down;  ///< The last to be taken out comes first.
  ArcLists up;                      ///< From each corner to those that were left.
  ArcLists down;                    ///< To each corner from those, which stand as the heads. Empty for Keep::any.

  /// Appends the moves of an arc that passes `middle`, if any.
  void append_moves(Node from, Node middle, Node to, const Metric& metric, std::pmr::vector<char>& moves) const;
};

using ArcId = std::uint32_t;

/// The arcs that lead up a contraction hierarchy, as queries read them.
class Hierarchy {
 public:
  /// `arcs` is the contraction's `up`, or its `down` for climbs that go against the arcs.
  Hierarchy(const Contraction& contraction, const ArcLists& arcs, Context& context);

  Node size() const { return corners_.size() - 1; }
  Node hub_count() const { return hub_count_; }
  bool is_hub(Node node) const { return node < hub_count_; }
  Cell cell_of(Node node) const { return corners_[node].spot.cell(); }

  /// The most arcs that a climb can have.
  std::uint32_t height() const { return height_; }

  ArcId first_arc(Node node) const { return corners_[node].first_arc; }
  ArcId arc_count() const { return arcs_.size(); }
  ArcId id_of(const Arc& arc) const { return &arc - arcs_.data(); }
  std::span<const Arc> arcs_from(Node node) const {
    return {arcs_.data() + first_arc(node), arcs_.data() + first_arc(node + 1)};
  }

  std::size_t bytes() const { return bytes_of(corners_, arcs_); }

 private:
  struct Corner {
    Spot spot;
    ArcId first_arc = 0;
  };

  Node hub_count_;
  std::uint32_t height_ = 0;
  std::pmr::vector<Corner> corners_;  ///< And one more, where the arcs end.
  std::pmr::vector<Arc> arcs_;
};

}  // namespace gridbench::indexed
