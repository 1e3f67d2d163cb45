// Follows a corridor that is one block wide, a straight run at a time.
//
// A corridor's runs lie by turns in a row and in a column, so with a transposed copy each is one scan for a bit.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "solvers/maze/parts/bit_plane.hpp"
#include "solvers/maze/parts/blocks.hpp"

namespace gridbench::maze {

/// Some moves from block to block in one direction.
class Run {
 public:
  /// A longer run is taken in several pieces.
  static constexpr int kLongest = 27;

  Run() = default;
  Run(int move, std::ptrdiff_t length) : packed_(static_cast<std::uint8_t>(length * 4 + move)) {}
  int move() const { return packed_ % 4; }
  int length() const { return packed_ / 4; }

 private:
  std::uint8_t packed_;
};

struct CorridorWalker {
  struct Arrival {
    Cell block;
    Cell cell;   ///< The nearest of that block.
    int length;  ///< In cells.
    bool is_dead_end;
    Run* runs_end;
  };

  BitPlane rows;
  BitPlane columns;
  std::array<Cell, 2> ends;  ///< A corridor also ends at each of these blocks.
  const Blocks* blocks;      ///< Null if each is one cell.

  /// Sets out from `cell` in `block` by `move`, which must be open, and goes on to the corridor's end. Writes the way
  /// to `runs`.
  Arrival follow(Cell block, Cell cell, int move, Run* runs) const;
};

}  // namespace gridbench::maze
