// The moves that answers are made of.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "gridbench/grid.hpp"

namespace gridbench {

struct Move {
  char letter;
  std::string_view name;
  int down;
  int right;

  Cell from(Cell cell) const { return {cell.row + down, cell.col + right}; }
  bool is_diagonal() const { return down != 0 && right != 0; }
};

/// In the order that breaks ties, which is also the order of their letters.
inline constexpr std::array<Move, 4> kMazeMoves{
    {{'D', "down", 1, 0}, {'L', "left", 0, -1}, {'R', "right", 0, 1}, {'U', "up", -1, 0}}};

/// The digits lie round the 5 of a numeric keypad as the moves lie round a cell.
inline constexpr std::array<Move, 8> kKeypadMoves{{{'1', "down and left", 1, -1},
                                                   {'2', "down", 1, 0},
                                                   {'3', "down and right", 1, 1},
                                                   {'4', "left", 0, -1},
                                                   {'6', "right", 0, 1},
                                                   {'7', "up and left", -1, -1},
                                                   {'8', "up", -1, 0},
                                                   {'9', "up and right", -1, 1}}};

/// Null if no move has that letter.
inline const Move* move_lettered(std::span<const Move> moves, char letter) {
  const auto move = std::ranges::find(moves, letter, &Move::letter);
  return move == moves.end() ? nullptr : &*move;
}

}  // namespace gridbench
