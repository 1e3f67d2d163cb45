// The eight moves, and which of them a search has to try.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "gridbench/grid.hpp"
#include "solvers/octile/parts/costs.hpp"

namespace gridbench::octile {

struct Step {
  int rows;
  int cols;

  constexpr bool is_diagonal() const { return rows != 0 && cols != 0; }
  constexpr Cost cost() const { return is_diagonal() ? kDiagonal : kStraight; }
  constexpr char digit() const { return static_cast<char>('5' + cols - 3 * rows); }
  constexpr Cell from(Cell cell) const { return {cell.row + rows, cell.col + cols}; }
};

/// A move is an index in here. The straight ones come first.
constexpr std::array<Step, 8> kSteps{{{1, 0}, {0, -1}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, -1}, {-1, 1}}};
constexpr int kFirstDiagonal = 4;
/// In place of the move that reached the cell where a search begins.
constexpr int kNoMove = 8;

inline Step step_towards(Cell from, Cell to) {
  const auto sign = [](int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); };
  return {sign(to.row - from.row), sign(to.col - from.col)};
}

/// Makes a path's digits those of the way back.
inline void turn_round(std::string& moves) {
  std::ranges::reverse(moves);
  for (char& digit : moves) digit = static_cast<char>(2 * '5' - digit);
}

/// By the move that reached a cell and the set of its free neighbours: the set of moves to try. Those are the legal
/// ones, less those to a cell that the cell before could move to, since that offer was cheaper.
extern const std::array<std::array<std::uint8_t, 256>, kNoMove + 1> kMovesToTry;

}  // namespace gridbench::octile
