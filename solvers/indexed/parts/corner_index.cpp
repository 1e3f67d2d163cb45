#include "solvers/indexed/parts/corner_index.hpp"

#include "solvers/indexed/parts/corner_graph.hpp"
#include "solvers/indexed/parts/move_writer.hpp"

namespace gridbench::indexed {

ArcMoves::ArcMoves(const Contraction& contraction, const Hierarchy& hierarchy, const HubTable& table,
                   const Metric& metric, Context& context)
    : first_(context.heap()), text_(context.heap()) {
  first_.reserve(hierarchy.arc_count() + 1);
  first_.push_back(0);
  for (Node node = 0; node < hierarchy.size(); ++node) {
    if (node % 16 == 0) context.check_time();
    for (const Arc& arc : hierarchy.arcs_from(node)) {
      if (!hierarchy.is_hub(node) || table.takes(hierarchy.id_of(arc))) {
        contraction.append_moves(node, arc.middle, arc.head, metric, text_);
      }
      if (text_.size() > kMaxStoredMoves) throw TooLarge();
      first_.push_back(text_.size());
    }
  }
  text_.resize(text_.size() + MoveWriter::kBlock);
  text_.shrink_to_fit();
}

// Braces fix the order: the sights are the quicker to find that a grid is too large.
CornerIndex::CornerIndex(const CornerMap& map, Problem problem, const IndexSettings& settings, Context& context)
    : CornerIndex{map,
                  problem,
                  corner_sights(map, Metric(problem), context),
                  Contraction(map, corner_edges(map, Metric(problem), context), Keep::any, settings.hubs, context),
                  settings,
                  context} {}

CornerIndex::CornerIndex(const CornerMap& map, Problem problem, Sights&& old_sights, const Contraction& contraction,
                         const IndexSettings& settings, Context& context)
    : grid(map.grid()),
      metric(problem),
      sights(std::move(old_sights)),
      hierarchy(contraction, contraction.up, context),
      table(hierarchy, contraction.top_down, metric.has_diagonals(), context) {
  sights.renumber(contraction.new_numbers);
  if (metric.has_diagonals()) moves.emplace(contraction, hierarchy, table, metric, context);
  const std::size_t used = sights.bytes() + hierarchy.bytes() + table.bytes() + (moves ? moves->bytes() : 0);
  if (used >= settings.most_bytes) return;
  gates = GateLists::within(settings.bytes - std::min(used, settings.bytes), settings.most_bytes - used, *this,
                            contraction.top_down, context);
  if (gates && !moves && used + gates->bytes() + GateLines::bytes_for(grid) <= settings.bytes) {
    lines.emplace(grid, metric, *gates, context);
  }
}

}  // namespace gridbench::indexed
