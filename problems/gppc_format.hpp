// The texts that an entry of the Grid-based Path Planning Competition reads and writes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "problems/definition.hpp"

namespace gridbench {

inline bool is_gppc_problem(Problem problem) { return traits_of(problem).has_moving_ai_rules; }

/// The plainest scenario for these starts and goals. It gives no lengths away.
std::string gppc_scenario(const Grid& grid, std::string_view map_name, std::span<const std::pair<Cell, Cell>> queries);

/// Finds the line that answers a query, among whatever else the entry printed, and drops `output` up to its end.
std::optional<std::string_view> take_gppc_line(std::string_view& output, Cell start, Cell goal);

/// The moves between the line's points. It is at fault unless they set out from the start, follow straight and
/// diagonal lines on the grid, and cost what the line says. Walls and the goal are left to the judge.
ReadAnswer read_gppc_line(const Instance& instance, std::string_view line);

}  // namespace gridbench
