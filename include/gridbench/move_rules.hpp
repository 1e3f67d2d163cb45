// Which moves a problem allows, and what each costs.
#pragma once

#include <numbers>

#include "gridbench/problem.hpp"

namespace gridbench {

/// The options of `terrain` and `field`. A cell's cost is its Grid::value().
struct MoveRules {
  /// What a move's length is multiplied by.
  enum class Charge {
    entered,  ///< The cost of the cell entered.
    mean,     ///< The mean of that and of the cell left.
    square,   ///< Likewise, but on a diagonal the mean of all four cells.
  };

  int moves = 4;                          ///< Or 8.
  double diagonal = std::numbers::sqrt2;  ///< The length of a diagonal move. A straight one has length 1.
  int cut = 0;                            ///< How many of the two cells beside a diagonal move may be walls.
  Charge charge = Charge::entered;

  /// `from` is a free cell, and `to` one of the eight places round it, on the grid or not.
  bool allows(const Grid& grid, Cell from, Cell to) const {
    if (!grid.is_free(to)) return false;
    if (from.row == to.row || from.col == to.col) return true;
    const int walls = int{!grid.is_free({from.row, to.col})} + int{!grid.is_free({to.row, from.col})};
    return moves == 8 && walls <= cut;
  }

  /// Of a move that is allowed.
  double cost(const Grid& grid, Cell from, Cell to) const {
    const bool is_diagonal = from.row != to.row && from.col != to.col;
    const double length = is_diagonal ? diagonal : 1;
    if (charge == Charge::entered) return length * grid.value(to);
    const double ends = grid.value(from) + grid.value(to);
    if (charge == Charge::mean || !is_diagonal) return length * (ends / 2);
    return length * ((ends + (grid.value({from.row, to.col}) + grid.value({to.row, from.col}))) / 4);
  }

  friend bool operator==(const MoveRules&, const MoveRules&) = default;
};

/// For `terrain` and `field` with any options, and for `route`, `distance` and `octile`.
/// Throws std::invalid_argument for any other problem.
MoveRules move_rules(Problem problem);

/// The letter in Answer::moves for the move from a cell to one of the eight round it.
inline char keypad_digit(Cell from, Cell to) {
  return static_cast<char>('5' - 3 * (to.row - from.row) + (to.col - from.col));
}

}  // namespace gridbench
