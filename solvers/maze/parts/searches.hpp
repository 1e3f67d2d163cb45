// The searches that `auto` chooses from. The start and the goal must be two different free cells.
//
// Those that return an optional give up, and return nothing, where another search would be faster.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include "gridbench/solver.hpp"

namespace gridbench::maze {

struct Bands;
struct Blocks;
class Tiles;

/// What `auto` does.
Answer search_fastest(const Instance& instance, Context& context);

Answer search_queue(const Instance& instance, Context& context);

/// What fits two words. At 10 by 10 this search was 2.6 times as fast as the wavefront over tiles.
inline bool fits_registers(const Grid& grid) { return grid.rows() <= 16 && grid.cols() <= 16; }
Answer search_registers(const Instance& instance, Context& context);

/// The wavefront gives up after `visits` steps of one tile.
struct WaveBudget {
  std::int64_t visits = std::numeric_limits<std::int64_t>::max();
};
std::size_t bytes_for_tiles(const Grid& grid);
std::optional<Answer> try_tiles(const Instance& instance, WaveBudget budget, Context& context);
/// The wavefront alone, from the goal. Returns the start's distance or Answer::kNoWay, and leaves the others in
/// `tiles`.
std::optional<std::int64_t> spread_wave(const Instance& instance, Tiles& tiles, WaveBudget budget, Context& context);

/// Gives up when the rest of the sweep looks dearer than `rival_steps` steps of one vector.
std::optional<Answer> try_sweep(const Instance& instance, std::int64_t rival_steps, Context& context);

/// Goes from cell to cell if `blocks` is null. Gives up on a grid with more than `most_junctions`.
std::optional<Answer> try_corridors(const Instance& instance, const Blocks* blocks, std::int64_t most_junctions,
                                    Context& context);

/// Gives up where loops give the rectangles many labels.
std::optional<Answer> try_rectangles(const Instance& instance, const Bands& bands, Context& context);

}  // namespace gridbench::maze
