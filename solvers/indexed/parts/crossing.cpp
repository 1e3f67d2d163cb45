// `octile` and `distance` on the index: the plain way if it is free, or else the cheapest of the ways from gate to
// gate and, for ends that lie close together, of those on which two climbs meet below the hubs.
#include <string>

#include "solvers/indexed/parts/climb.hpp"
#include "solvers/indexed/parts/corner_index.hpp"
#include "solvers/indexed/parts/move_writer.hpp"

namespace gridbench::indexed {
namespace {

/// One end's part of a way: up to the corner `top`, by a stored gate or by a climb.
struct Half {
  Cost cost = 0;
  Node top = kNoNode;
  const Gate* gate = nullptr;  ///< Null for a climb.
  Cost least_total = 0;        ///< No way that has this half costs less. Worked out only where it is needed.
};

/// The cheapest way between two cells that is not the plain way. In each pair, the start's comes first.
class Crossing {
 public:
  Crossing(const CornerIndex& index, Cell start, Cell goal, Context& context)
      : index_(index), context_(context), ends_{start, goal} {
    if (index.gates) {
      const GateLists::Tile& start_tile = index.gates->tile_of(start);
      const GateLists::Tile& goal_tile = index.gates->tile_of(goal);
      join_gates(stored_gates(0, start_tile), stored_gates(1, goal_tile));
      if (!start_tile.surroundings.overlaps(goal_tile.surroundings)) return;
      if (cost_ == index.metric.estimate(start, goal)) return;
    }
    climb();
  }

  /// kUnreached if there is no way.
  Cost cost() const { return cost_; }

  std::string moves() const;

 private:
  Cost estimate(Node from, Cell to) const { return index_.metric.estimate(index_.hierarchy.cell_of(from), to); }

  std::span<Half> stored_gates(int side, const GateLists::Tile& tile) const {
    const std::span<const Gate> gates = index_.gates->gates_of(tile);
    const std::span<Half> halves = context_.scratch<Half>(gates.size());
    const CellSet bit = index_.gates->bit_of(ends_[side]);
    std::size_t count = 0;
    const Metric metric = index_.metric;
    const Cell end = ends_[side];
    for (const Gate& gate : gates) {
      halves[count] = {metric.estimate(end, gate.corner.cell()) + gate.cost, gate.hub, &gate};
      count += (gate.cells & bit) != 0;
    }
    context_.count_expanded(count);
    return halves.first(count);
  }

  /// Where there are many gates, the most promising of each end go first, and their cost rules out most others.
  void join_gates(std::span<Half> firsts, std::span<Half> seconds) {
    constexpr std::size_t kFewPairs = 48;
    if (firsts.size() * seconds.size() > kFewPairs) {
      const auto hopeless = [&](const Half& half) { return half.least_total >= cost_; };
      for (const int side : {0, 1}) {
        const std::span<Half> halves = side == 0 ? firsts : seconds;
        for (Half& half : halves) half.least_total = half.cost + estimate(half.top, ends_[1 - side]);
        std::swap(halves[0], *std::ranges::min_element(halves, {}, &Half::least_total));
      }
      join_all(firsts.first(1), seconds);
      join_all(firsts, seconds.first(1));
      firsts = {firsts.begin() + 1, std::remove_if(firsts.begin() + 1, firsts.end(), hopeless)};
      seconds = {seconds.begin() + 1, std::remove_if(seconds.begin() + 1, seconds.end(), hopeless)};
    }
    join_all(firsts, seconds);
  }

  /// No branch depends on the table, so that all its reads are under way at once.
  void join_all(std::span<const Half> firsts, std::span<const Half> seconds) {
    Cost least = cost_;
    std::uint64_t best = 0;  // The places of both halves.
    for (std::uint64_t first = 0; first < firsts.size(); ++first) {
      for (std::uint64_t second = 0; second < seconds.size(); ++second) {
        const Cost between = index_.table.cost(firsts[first].top, seconds[second].top);
        const Cost cost = firsts[first].cost + between + seconds[second].cost;
        // Of a plain choice the compiler would make a branch.
        best ^= (best ^ (first << 32 | second)) & -std::uint64_t{cost < least};
        least = std::min(least, cost);
      }
    }
    if (least == cost_) return;
    cost_ = least;
    halves_[0] = firsts[best >> 32];
    halves_[1] = seconds[best & 0xffffffff];
  }

  void consider(const Half& first, Cost between, const Half& second) {
    if (first.cost + between + second.cost >= cost_) return;
    cost_ = first.cost + between + second.cost;
    halves_[0] = first;
    halves_[1] = second;
  }

  /// Climbs from both ends until neither can find a cheaper way. Hubs are joined here only if no gates are stored.
  void climb() {
    const auto climb_from = [&](int side) {
      return Climb(index_.hierarchy, index_.sights, index_.metric, ends_[side], ends_[1 - side], cost_, context_);
    };
    Climb climbs[2] = {climb_from(0), climb_from(1)};
    constexpr std::size_t kFirstRoom = 64;
    ScratchVector<Half> hubs[2] = {{kFirstRoom, context_}, {kFirstRoom, context_}};
    while (std::min(climbs[0].least_total(), climbs[1].least_total()) < cost_) {
      const int side = climbs[1].least_total() < climbs[0].least_total() ? 1 : 0;
      const Climb::Visit* const visit = climbs[side].advance(cost_);
      if (visit == nullptr) continue;
      const Half half{visit->cost, visit->node};
      const auto meet = [&](Cost between, const Half& other) {
        side == 0 ? consider(half, between, other) : consider(other, between, half);
      };
      if (!index_.hierarchy.is_hub(half.top)) {
        if (const Climb::Visit* other = climbs[1 - side].find(half.top)) meet(0, {other->cost, half.top});
      } else if (!index_.gates) {
        for (const Half& other : hubs[1 - side]) {
          if (half.cost + estimate(other.top, index_.hierarchy.cell_of(half.top)) + other.cost >= cost_) continue;
          meet(index_.table.cost(half.top, other.top), other);
        }
        hubs[side].push(half);
      }
    }
    if (!index_.moves || cost_ == kUnreached || halves_[0].gate != nullptr) return;
    for (const int side : {0, 1}) trails_[side] = climbs[side].trail_to(halves_[side].top);
  }

  /// Writes the moves from one end up to the top of its half.
  void write_half(int side, MoveWriter& out) const {
    const Half& half = halves_[side];
    if (half.gate != nullptr) {
      out.add(PlainWay::between(ends_[side], half.gate->corner.cell()));
      index_.gates->for_each_arc(*half.gate, [&](ArcId arc) { out.add(index_.moves->of(arc)); });
      return;
    }
    out.add(PlainWay::between(ends_[side], trails_[side].corner));
    for (const ArcId arc : trails_[side].arcs) out.add(index_.moves->of(arc));
  }

  const CornerIndex& index_;
  Context& context_;
  Cell ends_[2];
  Half halves_[2];
  Climb::Trail trails_[2];  ///< Of halves that are climbs.
  Cost cost_ = kUnreached;
};

/// Each end's moves are written upwards, until the two meet at one hub.
std::string Crossing::moves() const {
  const std::size_t most_moves = cost_ / octile::kStraight;
  MoveWriter writers[2] = {{most_moves, context_}, {most_moves, context_}};
  Node tops[2] = {halves_[0].top, halves_[1].top};
  if (tops[0] != tops[1]) __builtin_prefetch(&index_.table.hop(tops[0], tops[1]));
  for (const int side : {0, 1}) write_half(side, writers[side]);
  while (tops[0] != tops[1]) {
    const HubTable::Hop hop = index_.table.hop(tops[0], tops[1]);
    const int side = (tops[1] > tops[0]) == (hop.from_larger != 0);
    const ArcId arc = index_.hierarchy.first_arc(std::exchange(tops[side], hop.head)) + hop.arc;
    __builtin_prefetch(&index_.table.hop(tops[0], tops[1]));
    writers[side].add(index_.moves->of(arc));
  }
  writers[0].add_way_back(writers[1]);
  return std::string(writers[0].moves());
}

/// Also sets the reading of the ends' gates going, which the check then hides.
bool plain_way_is_free(const CornerIndex& index, Cell start, Cell goal) {
  if (index.gates) {
    for (const Cell end : {start, goal}) index.gates->prefetch(end);
  }
  return index.metric.plain_way(start, goal).is_free(index.grid, start);
}

Cost distance_between(const CornerIndex& index, Cell start, Cell goal, Context& context) {
  const PlainWay way = index.metric.plain_way(start, goal);
  if (index.lines) {
    if (const std::optional<Cost> cost = index.lines->between(start, goal, index.table, context)) {
      return way.is_free(index.grid, start) ? way.length() : *cost;
    }
  }
  return plain_way_is_free(index, start, goal) ? way.length() : Crossing(index, start, goal, context).cost();
}

}  // namespace

Answer cheapest_path(const CornerIndex& index, Cell start, Cell goal, Context& context) {
  if (plain_way_is_free(index, start, goal)) return Answer::of_moves(PlainWay::between(start, goal).moves());
  const Crossing crossing(index, start, goal, context);
  return crossing.cost() == kUnreached ? Answer::no_way() : Answer::of_moves(crossing.moves());
}

Answer shortest_distance(const CornerIndex& index, Cell start, Cell goal, Context& context) {
  const Cost cost = distance_between(index, start, goal, context);
  return cost == kUnreached ? Answer::no_way() : Answer::of_length(cost);
}

}  // namespace gridbench::indexed
