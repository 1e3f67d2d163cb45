// The fastest solver: a table between a few thousand hubs, and for each cell the few hubs that its paths start with.
//
// The build goes from the corners at which paths bend (parts/corner_graph.hpp), to a hierarchy on them
// (contraction.hpp), to a table between its top corners (hub_table.hpp), to each cell's gates (gate_lists.hpp). A query
// reads two short lists and a few entries of the table, and copies stored moves (crossing.cpp). `route` needs
// one particular shortest path, and has a second hierarchy for that (route_index.hpp).
#include <algorithm>
#include <cmath>
#include <string>

#include "solvers/built_in_solvers.hpp"
#include "solvers/indexed/parts/answering.hpp"
#include "solvers/indexed/parts/route_index.hpp"

namespace gridbench::indexed {
namespace {

constexpr double kMegabyte = 1e6;
constexpr double kUsualCells = 1 << 20;

/// A small grid needs no large table, and a large one may take more room for its gates.
IndexSettings settings_for(Problem problem, const CornerMap& map, Node most_hubs, double megabytes) {
  constexpr double kHubsASide = 5;
  // With more hubs than this share of the corners, a cell has more gates, and the table is farther from the CPU. With
  // fewer, too many queries climb. On nine maps of 231 to 4,824 corners, `octile` was the quickest near these.
  constexpr double kShareOfCorners = 0.25;
  constexpr double kFewHubs = 128;
  const auto cells = static_cast<double>(map.grid().cell_count());
  double hubs = std::min<double>(most_hubs, kHubsASide * std::sqrt(cells));
  if (problem == Problem::octile) hubs = std::min(hubs, std::max(kShareOfCorners * map.corners().size(), kFewHubs));
  // `route` has a second table, a whole square, and a second hierarchy. They get the rest of the room.
  if (problem == Problem::route) hubs *= 0.7;
  const double bytes = megabytes * kMegabyte * (problem == Problem::route ? 0.3 : 1);
  return {.hubs = static_cast<Node>(hubs),
          .bytes = static_cast<std::size_t>(bytes),
          .most_bytes = static_cast<std::size_t>(bytes * std::clamp(cells / kUsualCells, 1.0, 4.0))};
}

SolveFunction without_index(Problem problem) {
  const Solver& solver = solver_named(built_in_solvers(), problem, "auto");
  return solver.prepare(Options(solver.name, solver.options, ""));
}

/// Whether the grid has many corners and yet its paths make few detours, as among scattered walls. Countless paths then
/// tie, so the hierarchy of `route` grows dense, while the sweep of `auto` is at its fastest. On random grids the two
/// are level at about 30% of walls, where detours add 0.4 times the corners' share of the cells to a path.
bool is_better_swept(const CornerMap& map, const CornerIndex& lengths, Context& context) {
  constexpr std::size_t kFewCorners = 4096;
  constexpr std::size_t kSample = 64;
  const std::span<const Spot> corners = map.corners();
  if (corners.size() <= kFewCorners) return false;
  double direct = 0;
  double walked = 0;
  for (std::size_t turn = 0; turn < kSample; ++turn) {
    const Cell from = corners[scattered_place(2 * turn, corners.size())].cell();
    const Cell to = corners[scattered_place(2 * turn + 1, corners.size())].cell();
    const Cost length = from == to ? 0 : shortest_distance(lengths, from, to, context).length;
    if (length == Answer::kNoWay) continue;
    direct += lengths.metric.estimate(from, to);
    walked += length;
  }
  return walked - direct < direct * 0.4 * corners.size() / map.grid().cell_count();
}

/// Throws TooLarge.
SolveFunction build(Problem problem, const Grid& grid, Node most_hubs, double megabytes, Context& context) {
  const CornerMap map(grid, context);
  auto index = std::make_shared<CornerIndex>(map, problem, settings_for(problem, map, most_hubs, megabytes), context);
  if (problem == Problem::octile) return answering(std::move(index), cheapest_path);
  if (problem == Problem::distance) return answering(std::move(index), shortest_distance);
  if (is_better_swept(map, *index, context)) return without_index(problem);
  return answering(std::make_shared<RouteIndex>(map, std::move(index), context), smallest_route);
}

IndexFunction prepare(const Options& options) {
  const auto most_hubs = static_cast<Node>(options.integer("hubs", 0, HubTable::kMaxHubs));
  const double megabytes = options.number("megabytes", 0, 10'000);
  return [most_hubs, megabytes](Problem problem, const Grid& grid, Context& context) {
    try {
      return build(problem, grid, most_hubs, megabytes, context);
    } catch (const TooLarge&) {
      return without_index(problem);
    }
  };
}

}  // namespace

Solver indexed_solver() {
  return {.name = "indexed",
          .summary = "a table between hubs, with stored moves; the fastest for many queries on one grid",
          .problems = {Problem::route, Problem::distance, Problem::octile},
          .options = {{"hubs", "2560", "the most corners that the table holds"},
                      {"megabytes", "92", "the size up to which the index stores each cell's nearest hubs"}},
          .prepare_index = prepare};
}

}  // namespace gridbench::indexed
