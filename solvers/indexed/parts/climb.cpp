#include "solvers/indexed/parts/climb.hpp"

#include <algorithm>

namespace gridbench::indexed {

inline void Climb::reach(const Visit& visit, Cell cell, Cost bound) {
  const Cost least_total = visit.cost + metric_.estimate(cell, target_);
  if (least_total >= bound) return;
  if (Visit* const known = visits_.find(visit.node)) {
    if (known->cost <= visit.cost) return;
    *known = visit;
  } else {
    visits_.add(visit);
    __builtin_prefetch(hierarchy_.arcs_from(visit.node).data());
  }
  open_.push({least_total, visit.node});
  std::push_heap(open_.begin(), open_.end());
}

Climb::Climb(const Hierarchy& hierarchy, const Sights& sights, const Metric& metric, Cell from, Cell target, Cost bound,
             Context& context)
    : hierarchy_(hierarchy),
      metric_(metric),
      context_(context),
      target_(target),
      visits_(hierarchy.size(), context),
      open_(kFirstRoom, context) {
  sights.for_each(from, [&](const Sight& sight) {
    reach({metric.estimate(from, sight.spot.cell()), sight.corner, kNoNode, 0}, sight.spot.cell(), bound);
  });
}

const Climb::Visit* Climb::advance(Cost bound) {
  std::pop_heap(open_.begin(), open_.end());
  const auto [least_total, node] = open_.pop();
  const Cost cost = find(node)->cost;
  if (cost + metric_.estimate(hierarchy_.cell_of(node), target_) < least_total) return nullptr;
  context_.count_expanded();
  if (hierarchy_.is_hub(node)) return find(node);

  for (const Arc& arc : hierarchy_.arcs_from(node)) {
    const Visit* const above = find(arc.head);
    if (above != nullptr && above->cost + arc.cost < cost) return nullptr;
  }
  for (const Arc& arc : hierarchy_.arcs_from(node)) {
    reach({cost + arc.cost, arc.head, node, hierarchy_.id_of(arc)}, hierarchy_.cell_of(arc.head), bound);
  }
  return find(node);
}

Climb::Trail Climb::trail_to(Node node) const {
  const std::span<ArcId> arcs = context_.scratch<ArcId>(hierarchy_.height());
  std::size_t first = arcs.size();
  const Visit* visit = find(node);
  for (; visit->parent != kNoNode; visit = find(visit->parent)) arcs[--first] = visit->arc;
  return {hierarchy_.cell_of(visit->node), arcs.subspan(first)};
}

}  // namespace gridbench::indexed
