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

struct DirectTry {
  std::string moves = {};  ///< Empty if it gave up,
  std::int64_t words = 0;  ///< and then how many words of the grid it had come to.
};
/// A path that costs just the octile distance. Gives up if there is none, if memory is short, or past `most_words`.
DirectTry try_without_detour(const Grid& grid, Cell from, Cell to, Context& context,
                             std::int64_t most_words = Grid::kMaxCells);

/// A* with the octile distance. The second gives up once its estimate has risen by more than `most_rise`.
Answer search_cells(const Instance& instance, Context& context);
std::optional<Answer> try_cells(const Instance& instance, Cost most_rise, Context& context);

/// Without a `patience` it never gives up.
std::optional<Answer> try_jumps(const Grid& grid, Cell start, Cell goal, const Patience* patience, Context& context);

/// For one try, less its queues.
std::size_t bytes_for_floods(const Grid& grid);
/// It is exact whatever `ceiling` is, and fastest if the path costs just under that.
Answer search_with_floods(const Instance& instance, Cost ceiling, Context& context);

}  // namespace gridbench::octile
