// What the file of a user's problem says that a case holds: pinned ends, kinds of cells, numbers, values and lists.
// This checks a case against it, and mends one. dressing.hpp draws them.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "gridbench/problem.hpp"

namespace gridbench {

/// The cell that a pin means. A negative index counts from the end. It may be off the grid.
inline Cell pinned_cell(Cell pin, int rows, int cols) {
  return {pin.row < 0 ? rows + pin.row : pin.row, pin.col < 0 ? cols + pin.col : pin.col};
}

/// Whether the problem fixes the place of either end.
bool pins_an_end(Problem problem);

/// Whether the cell is an end that a case places, and so of no other kind.
bool is_placed_end(const Instance& instance, Cell cell);

/// What is not as the file says in the instance's first case, if anything is.
std::optional<std::string> fault_in_contents(const Instance& instance);

/// After its grid or its numbers were changed: the nearest case in which all is as the file says, if there is one.
Instance settled(Instance changed);

/// The value of a free cell that a reader would call the plainest.
double plainest_value(Problem problem);

/// Applies `moved` to the values and the numbers in lists that range over the rows or the columns.
void move_places(Problem problem, Parameters& parameters, const std::function<Cell(Cell)>& moved);

}  // namespace gridbench
