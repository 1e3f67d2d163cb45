#include "solvers/indexed/parts/gate_lists.hpp"

#include <limits>
#include <utility>

#include "solvers/indexed/parts/corner_index.hpp"

namespace gridbench::indexed {
namespace {

using Link = GateLists::Link;

/// A way from one corner up to a hub.
struct Ascent {
  Cost cost = 0;
  Node hub = kNoNode;
  Link link;  ///< Its first arc, and the ascent that goes on from there. Unused in a hub's own.
};

/// Keeps the cheapest offer for each hub, and then only those that no other makes needless.
class GateSieve {
 public:
  struct Offer {
    Cost cost = 0;
    Node hub = kNoNode;
    std::uint32_t ascent = 0;  ///< The one that it ends with.
    std::uint32_t source = 0;  ///< The caller's name for the way to that ascent.
  };

  GateSieve(const Hierarchy& hierarchy, const HubTable& table, std::pmr::memory_resource* heap)
      : table_(table), hubs_(hierarchy.hub_count(), heap), offers_(heap), kept_(heap) {}

  void offer(const Offer& offer) {
    Hub& hub = hubs_[offer.hub];
    if (hub.cost == kUnreached) {
      hub.place = offers_.size();
      offers_.push_back(offer);
    } else if (offer.cost < hub.cost) {
      offers_[hub.place] = offer;
    }
    hub.cost = std::min(hub.cost, offer.cost);
  }

  /// Starts afresh.
  std::span<const Offer> sift() {
    // What made a hub needless for one cell mostly does for the next, so that is tried first.
    kept_.clear();
    for (const Offer& offer : offers_) {
      const Hub& hub = hubs_[offer.hub];
      if (hubs_[hub.last_rival].cost + hub.from_rival > offer.cost) kept_.push_back(offer);
    }
    for (const Offer& offer : offers_) hubs_[offer.hub].cost = kUnreached;
    offers_.clear();

    std::ranges::sort(kept_, {}, [](const Offer& offer) { return std::pair(offer.cost, offer.hub); });
    auto end = kept_.begin();
    for (const Offer& offer : kept_) {
      const auto rival = std::find_if(kept_.begin(), end, [&](const Offer& kept) {
        return kept.cost + table_.cost(kept.hub, offer.hub) <= offer.cost;
      });
      if (rival == end) {
        *end++ = offer;
      } else {
        hubs_[offer.hub].last_rival = rival->hub;
        hubs_[offer.hub].from_rival = table_.cost(rival->hub, offer.hub);
      }
    }
    return {kept_.begin(), end};
  }

 private:
  struct Hub {
    Cost cost = kUnreached;   ///< Of its offer, if it has one,
    std::uint32_t place = 0;  ///< and where that is.
    Node last_rival = 0;
    Cost from_rival = kUnreached;
  };

  const HubTable& table_;
  std::pmr::vector<Hub> hubs_;
  std::pmr::vector<Offer> offers_;
  std::pmr::vector<Offer> kept_;
};

/// Works out the gates of the corners, and from those the gates of any tile.
class GateFinder {
 public:
  struct TileGates {
    std::pmr::vector<Gate> gates;  ///< Each names an ascent in place of a link.
    Box surroundings;
  };

  GateFinder(const CornerIndex& index, Context& context)
      : grid_(index.grid),
        metric_(index.metric),
        sights_(index.sights),
        hierarchy_(index.hierarchy),
        context_(context),
        sieve_(index.hierarchy, index.table, context.heap()) {}

  /// Gives up, and returns false, if the corners have more than `most` gates together, or one is too far for a Gate.
  bool find_corners_gates(std::span<const Node> top_down, std::size_t most) {
    for (const Node node : top_down) {
      context_.count_expanded();
      Corner& corner = corners_[node];
      corner.first = ascents_.size();
      if (hierarchy_.is_hub(node)) {
        ascents_.push_back({0, node, {}});
      } else {
        const Spot spot = Spot::of(hierarchy_.cell_of(node));
        corner.surroundings = {spot, spot};
        for (const Arc& arc : hierarchy_.arcs_from(node)) {
          offer_gates_of(arc.head, arc.cost, hierarchy_.id_of(arc), corner.surroundings);
        }
        for (const auto& gate : sieve_.sift()) ascents_.push_back({gate.cost, gate.hub, {gate.source, gate.ascent}});
      }
      corner.end = ascents_.size();
      if (ascents_.size() > most) return false;
    }
    return std::ranges::all_of(ascents_,
                               [](const Ascent& ascent) { return ascent.cost >> (Gate::kCostBits - 1) == 0; });
  }

  std::size_t ascent_count() const { return ascents_.size(); }

  const TileGates& gates_of(const Tiling& tiling, std::size_t tile) {
    context_.count_expanded();
    tile_.gates.clear();
    tile_.surroundings = {};
    const Cell top_left = tiling.top_left(tile);
    for (int row = top_left.row; row < top_left.row + tiling.side(); ++row) {
      for (int col = top_left.col; col < top_left.col + tiling.side(); ++col) {
        if (grid_.is_free({row, col})) add_gates_of({row, col}, tiling.bit_of({row, col}));
      }
    }
    return tile_;
  }

  /// Copies an ascent into `links`, as far as it is not there yet, and returns its first link.
  std::uint32_t link(std::uint32_t ascent, std::pmr::vector<Link>& links) {
    if (ascent < hierarchy_.hub_count()) return Link::kEnd;
    link_of_.resize(ascents_.size(), Link::kEnd);
    if (link_of_[ascent] == Link::kEnd) {
      const std::uint32_t next = link(ascents_[ascent].link.next, links);
      link_of_[ascent] = links.size();
      links.push_back({ascents_[ascent].link.arc, next});
    }
    return link_of_[ascent];
  }

 private:
  struct Corner {
    std::uint32_t first = 0;  ///< Of its ascents.
    std::uint32_t end = 0;
    Box surroundings;
  };

  void offer_gates_of(Node node, Cost cost, std::uint32_t source, Box& surroundings) {
    const Corner& corner = corners_[node];
    surroundings.add(corner.surroundings);
    for (std::uint32_t ascent = corner.first; ascent < corner.end; ++ascent) {
      sieve_.offer({cost + ascents_[ascent].cost, ascents_[ascent].hub, ascent, source});
    }
  }

  void add_gates_of(Cell cell, CellSet bit) {
    sights_.for_each(cell, [&](const Sight& sight) {
      offer_gates_of(sight.corner, metric_.estimate(cell, sight.spot.cell()), sight.corner, tile_.surroundings);
    });
    for (const auto& gate : sieve_.sift()) {
      const std::size_t place = std::ranges::find(tile_.gates, gate.ascent, &Gate::first_link) - tile_.gates.begin();
      if (place == tile_.gates.size()) {
        tile_.gates.push_back(
            {ascents_[gate.ascent].cost, gate.hub, 0, Spot::of(hierarchy_.cell_of(gate.source)), gate.ascent});
      }
      tile_.gates[place].cells |= bit;
    }
  }

  const Grid& grid_;
  const Metric& metric_;
  const Sights& sights_;
  const Hierarchy& hierarchy_;
  Context& context_;
  GateSieve sieve_;
  std::pmr::vector<Corner> corners_{hierarchy_.size(), context_.heap()};
  std::pmr::vector<Ascent> ascents_{context_.heap()};  ///< The hubs' own come first.
  std::pmr::vector<std::uint32_t> link_of_{context_.heap()};
  TileGates tile_{std::pmr::vector<Gate>(context_.heap()), {}};
};

/// How many gates all tiles have, judged by a sample of them.
std::size_t forecast_gates(GateFinder& finder, const Tiling& tiling) {
  constexpr std::size_t kSample = 512;
  const std::size_t sampled = std::min(tiling.count(), kSample);
  std::size_t gates = 0;
  for (std::size_t turn = 0; turn < sampled; ++turn) {
    gates += finder.gates_of(tiling, sampled < kSample ? turn : scattered_place(turn, tiling.count())).gates.size();
  }
  return gates * tiling.count() / sampled;
}

/// Where neighbours have much the same gates, larger tiles are quicker too, as more of their lists stay in the caches.
/// On game maps that held while four tiles made into one kept at most this share of their gates.
int quickest_shift(GateFinder& finder, const Grid& grid) {
  constexpr double kMostKept = 0.42;
  std::size_t gates = forecast_gates(finder, Tiling(grid, 0));
  for (int shift = 0; shift < Tiling::kMaxShift; ++shift) {
    const std::size_t before = std::exchange(gates, forecast_gates(finder, Tiling(grid, shift + 1)));
    if (gates > kMostKept * before) return shift;
  }
  return Tiling::kMaxShift;
}

}  // namespace

GateLines::GateLines(const Grid& grid, const Metric& metric, const GateLists& lists, Context& context)
    : cols_(grid.cols()), lines_(grid.cell_count(), context.heap()) {
  for (int row = 0; row < grid.rows(); ++row) {
    context.count_expanded(cols_);
    for (int col = 0; col < grid.cols(); ++col) {
      Line& line = lines_[row * cols_ + col];
      const GateLists::Tile& tile = lists.tile_of({row, col});
      line.surroundings = tile.surroundings;
      for (const Gate& gate : lists.gates_of(tile)) {
        if ((gate.cells & lists.bit_of({row, col})) == 0) continue;
        const Cost moves = metric.estimate({row, col}, gate.corner.cell()) + gate.cost;
        line.is_whole = line.count < line.gates.size() && moves <= std::numeric_limits<std::uint16_t>::max();
        if (!line.is_whole) break;
        line.gates[line.count++] = {static_cast<std::uint16_t>(gate.hub), static_cast<std::uint16_t>(moves)};
      }
    }
  }
}

std::optional<Cost> GateLines::between(Cell start, Cell goal, const HubTable& table, Context& context) const {
  const Line& firsts = line_of(start);
  const Line& seconds = line_of(goal);
  __builtin_prefetch(&seconds);
  if (!firsts.is_whole || !seconds.is_whole || firsts.surroundings.overlaps(seconds.surroundings)) return std::nullopt;
  Cost best = kUnreached;
  for (const ShortGate first : std::span(firsts.gates).first(firsts.count)) {
    for (const ShortGate second : std::span(seconds.gates).first(seconds.count)) {
      best = std::min(best, first.moves + table.cost(first.hub, second.hub) + second.moves);
    }
  }
  context.count_expanded(firsts.count + seconds.count);
  return best;
}

std::optional<GateLists> GateLists::within(std::size_t budget, std::size_t most, const CornerIndex& index,
                                           std::span<const Node> top_down, Context& context) {
  GateFinder finder(index, context);
  if (!finder.find_corners_gates(top_down, most / sizeof(Gate))) return std::nullopt;

  const bool with_links = index.moves.has_value();
  // `distance` mostly reads its lines, so larger tiles would only give it larger surroundings.
  for (int shift = with_links ? quickest_shift(finder, index.grid) : 0; shift <= Tiling::kMaxShift; ++shift) {
    const Tiling tiling(index.grid, shift);
    const std::size_t forecast = forecast_gates(finder, tiling);
    const std::size_t links = with_links ? std::min(forecast, finder.ascent_count()) : 0;
    if (forecast * sizeof(Gate) + links * sizeof(Link) + tiling.count() * sizeof(Tile) >
        (shift < Tiling::kMaxShift ? budget : most))
      continue;

    GateLists lists(tiling, context.heap());
    lists.tiles_.reserve(tiling.count() + 1);
    for (std::size_t tile = 0; tile < tiling.count(); ++tile) {
      const auto& found = finder.gates_of(tiling, tile);
      lists.tiles_.push_back({static_cast<std::uint32_t>(lists.gates_.size()), found.surroundings});
      for (Gate gate : found.gates) {
        gate.first_link = with_links ? finder.link(gate.first_link, lists.links_) : Link::kEnd;
        lists.gates_.push_back(gate);
      }
    }
    lists.tiles_.push_back({static_cast<std::uint32_t>(lists.gates_.size()), {}});
    lists.gates_.shrink_to_fit();
    lists.links_.shrink_to_fit();
    return lists;
  }
  return std::nullopt;
}

}  // namespace gridbench::indexed
