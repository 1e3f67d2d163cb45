// The index of the solver `indexed` for `octile` and `distance`, and its queries.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string_view>
#include <vector>

#include "solvers/indexed/parts/gate_lists.hpp"

namespace gridbench::indexed {

/// More make a grid TooLarge.
inline constexpr std::size_t kMaxStoredMoves = 600'000'000;

/// The `octile` moves of each arc, written out, so that a query only copies them.
class ArcMoves {
 public:
  /// Leaves out the arcs of hubs that the table never takes. Throws TooLarge.
  ArcMoves(const Contraction& contraction, const Hierarchy& hierarchy, const HubTable& table, const Metric& metric,
           Context& context);

  /// From the arc's tail to its head. A MoveWriter's block may be read after them.
  std::string_view of(ArcId arc) const { return {text_.data() + first_[arc], first_[arc + 1] - first_[arc]}; }

  std::size_t bytes() const { return bytes_of(first_, text_); }

 private:
  std::pmr::vector<std::uint32_t> first_;
  std::pmr::vector<char> text_;
};

struct IndexSettings {
  Node hubs = 0;
  std::size_t bytes = 0;       ///< The gates get what the rest of the index leaves of this,
  std::size_t most_bytes = 0;  ///< or of this if even their smallest form does not fit.
};

struct CornerIndex {
  /// Throws TooLarge.
  CornerIndex(const CornerMap& map, Problem problem, const IndexSettings& settings, Context& context);

  const Grid& grid;
  Metric metric;
  Sights sights;
  Hierarchy hierarchy;
  HubTable table;
  std::optional<ArcMoves> moves;   ///< For `octile`.
  std::optional<GateLists> gates;  ///< Without them, each query climbs to its gates.
  std::optional<GateLines> lines;  ///< For `distance`, where there is room.

 private:
  CornerIndex(const CornerMap& map, Problem problem, Sights&& old_sights, const Contraction& contraction,
              const IndexSettings& settings, Context& context);
};

// The start and the goal are two different free cells.
Answer cheapest_path(const CornerIndex& index, Cell start, Cell goal, Context& context);
Answer shortest_distance(const CornerIndex& index, Cell start, Cell goal, Context& context);

}  // namespace gridbench::indexed
