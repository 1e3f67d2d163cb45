// The searches that `auto` chooses from. The start and the goal must be two different free cells.
//
// Those that return an optional give up, and return nothing, where another search would be faster.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "gridbench/solver.hpp"
#include "solvers/octile/parts/costs.hpp"
#include "solvers/octile/parts/patience.hpp"

namespace gridbench::octile {

/// Turns the letters D, L, R and U of `route` into digits.
inline void spell_with_keypad(std::string& moves) {
  for (char& move : moves) move = static_cast<char>('2' + 2 * (int{move > 'D'} + int{move > 'L'} + int{move > 'R'}));
}

/// What `auto` does.
Answer search_fastest(const Instance& instance, Context& context);

/// A path that costs just the octile distance. Gives up at once unless the ends are near.
std::optional<Answer> try_without_detour(const Instance& instance);

/// A* with the octile distance. The second gives up once its estimate has risen by more than `most_rise`.
Answer search_cells(const Instance& instance, Context& context);
std::optional<Answer> try_cells(const Instance& instance, Cost most_rise, Context& context);

/// Without a `patience` it never gives up.
std::optional<Answer> try_jumps(const Instance& instance, const Patience* patience, Context& context);

/// For one try, less its queues.
std::size_t bytes_for_floods(const Grid& grid);
/// It is exact whatever `ceiling` is, and fastest if the path costs just under that.
Answer search_with_floods(const Instance& instance, Cost ceiling, Context& context);

}  // namespace gridbench::octile
