#include "solvers/indexed/parts/contraction.hpp"

#include <functional>
#include <queue>

#include "solvers/indexed/parts/witness_search.hpp"

namespace gridbench::indexed {
namespace {

/// Takes the corners out, and leaves each with the arcs that it had then.
class Contractor {
 public:
  Contractor(ArcLists& out, ArcLists& in, Keep keep, Context& context)
      : out_(out), in_(in), one_way_(keep == Keep::smallest), context_(context), witnesses_(out, in, keep, context) {}

  /// Returns the order.
  std::pmr::vector<Node> run() {
    using Queued = std::pair<float, Node>;
    std::priority_queue<Queued, std::pmr::vector<Queued>, std::greater<>> queue(context_.heap());
    for (Node node = 0; node < out_.size(); ++node) queue.emplace(importance(node), node);
    std::pmr::vector<Node> order(context_.heap());
    // A corner's importance is worked out again only when its turn comes.
    while (!queue.empty()) {
      const auto [earlier, node] = queue.top();
      queue.pop();
      if (const float now = importance(node); now > earlier && !queue.empty() && now > queue.top().first) {
        queue.emplace(now, node);
      } else {
        take_out(node);
        order.push_back(node);
      }
    }
    return order;
  }

 private:
  /// Ten times the effort spares 7% to 30% of the arcs on open ground, and doubles the time.
  static constexpr std::size_t kEffort = 500;
  /// Of a corner's arcs, how many are tried to judge its importance.
  static constexpr std::size_t kSample = 10;

  /// Grows with the shortcuts that would take the place of its arcs, by count and by cost, and with its level. The
  /// weights gave the fewest gates on cities and random grids.
  float importance(Node node) {
    const std::size_t entries = in_[node].size();
    if (entries == 0 || out_[node].empty()) return levels_[node];
    const std::size_t sampled = std::min(entries, kSample);
    double added = 0;
    double added_cost = 0;
    for (std::size_t turn = 0; turn < sampled; ++turn) {
      for (const Arc& arc : witnesses_.shortcuts(in_[node][turn * entries / sampled], node, out_[node], 0)) {
        added += 1;
        added_cost += arc.cost;
      }
    }
    double removed_cost = 0;
    for (const Arc& arc : in_[node]) removed_cost += arc.cost;
    for (const Arc& arc : out_[node]) removed_cost += arc.cost;
    return levels_[node] +
           (4 * added / (entries + out_[node].size()) + 2 * added_cost / removed_cost) * entries / sampled;
  }

  void take_out(Node node) {
    const std::span<const Arc> exits = out_[node];
    for (const Arc& exit : exits) {
      if (one_way_) remove(in_[exit.head], node);
      levels_[exit.head] = std::max(levels_[exit.head], levels_[node] + 1);
    }
    for (std::size_t place = 0; place < in_[node].size(); ++place) {
      const Arc entry = in_[node][place];
      levels_[entry.head] = std::max(levels_[entry.head], levels_[node] + 1);
      // Where arcs have twins, each pair of neighbours is tried once.
      const auto shortcuts = witnesses_.shortcuts(entry, node, exits.subspan(one_way_ ? 0 : place + 1), kEffort);
      std::pmr::vector<Arc>& arcs = out_[entry.head];
      for (const Arc& shortcut : shortcuts) {
        if (remove(arcs, shortcut.head)) remove(in_[shortcut.head], entry.head);
        in_[shortcut.head].push_back({shortcut.cost, entry.head, node});
      }
      // The shortcuts take the place of the arc that they begin with, which keeps the arcs in order.
      arcs.insert(arcs.erase(std::ranges::find(arcs, node, &Arc::head)), shortcuts.begin(), shortcuts.end());
    }
    out_[node].shrink_to_fit();
    in_[node].shrink_to_fit();
  }

  static bool remove(std::pmr::vector<Arc>& arcs, Node head) {
    const auto found = std::ranges::find(arcs, head, &Arc::head);
    if (found == arcs.end()) return false;
    arcs.erase(found);
    return true;
  }

  ArcLists& out_;
  ArcLists& in_;
  bool one_way_;
  Context& context_;
  WitnessSearch witnesses_;
  /// The longest chain of arcs that leads up to each corner.
  std::pmr::vector<std::uint32_t> levels_{out_.size(), 0, context_.heap()};
};

ArcLists reversed(const ArcLists& arcs) {
  ArcLists backwards(arcs.size(), arcs.get_allocator());
  for (Node tail = 0; tail < arcs.size(); ++tail) {
    for (const Arc& arc : arcs[tail]) backwards[arc.head].push_back({arc.cost, tail});
  }
  return backwards;
}

ArcLists renumbered(ArcLists arcs, std::span<const Node> new_numbers) {
  ArcLists result(arcs.size(), arcs.get_allocator());
  for (Node node = 0; node < arcs.size(); ++node) {
    for (Arc& arc : arcs[node]) {
      arc.head = new_numbers[arc.head];
      if (arc.middle != kNoNode) arc.middle = new_numbers[arc.middle];
    }
    result[new_numbers[node]] = std::move(arcs[node]);
  }
  return result;
}

}  // namespace

Contraction::Contraction(const CornerMap& map, ArcLists graph, Keep keep, Node max_hubs, Context& context)
    : hub_count(std::min<Node>(max_hubs, graph.size())),
      new_numbers(graph.size(), context.heap()),
      corners(context.heap()),
      top_down(context.heap()),
      up(std::move(graph)),
      down(keep == Keep::smallest ? reversed(up) : ArcLists(context.heap())) {
  top_down = Contractor(up, keep == Keep::smallest ? down : up, keep, context).run();
  std::ranges::reverse(top_down);

  std::pmr::vector<Node> old_numbers(top_down, context.heap());
  std::sort(old_numbers.begin(), old_numbers.begin() + hub_count);
  std::sort(old_numbers.begin() + hub_count, old_numbers.end());
  for (const Node old : old_numbers) {
    new_numbers[old] = corners.size();
    corners.push_back(map.corners()[old]);
  }
  for (Node& node : top_down) node = new_numbers[node];
  up = renumbered(std::move(up), new_numbers);
  down = renumbered(std::move(down), new_numbers);
}

void Contraction::append_moves(Node from, Node middle, Node to, const Metric& metric,
                               std::pmr::vector<char>& moves) const {
  if (middle == kNoNode) {
    const PlainWay way = metric.plain_way(corners[from].cell(), corners[to].cell());
    moves.resize(moves.size() + way.length());
    metric.write(way, moves.data() + moves.size() - way.length());
    return;
  }
  const Arc& first_half = *std::ranges::find((down.empty() ? up : down)[middle], from, &Arc::head);
  const Arc& second_half = *std::ranges::find(up[middle], to, &Arc::head);
  append_moves(from, first_half.middle, middle, metric, moves);
  append_moves(middle, second_half.middle, to, metric, moves);
}

Hierarchy::Hierarchy(const Contraction& contraction, const ArcLists& arcs, Context& context)
    : hub_count_(contraction.hub_count), corners_(context.heap()), arcs_(context.heap()) {
  std::size_t arc_total = 0;
  std::pmr::vector<std::uint32_t> heights(arcs.size(), 0, context.heap());
  for (const Node node : contraction.top_down) {
    for (const Arc& arc : arcs[node]) heights[node] = std::max(heights[node], heights[arc.head] + 1);
    height_ = std::max(height_, heights[node]);
    arc_total += arcs[node].size();
  }
  corners_.reserve(arcs.size() + 1);
  arcs_.reserve(arc_total);
  for (Node node = 0; node < arcs.size(); ++node) {
    corners_.push_back({contraction.corners[node], arc_count()});
    arcs_.insert(arcs_.end(), arcs[node].begin(), arcs[node].end());
  }
  corners_.push_back({{}, arc_count()});
}

}  // namespace gridbench::indexed
