// Connected areas of a grid.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "gridbench/grid.hpp"

namespace gridbench {

/// The smallest rectangle round some cells.
struct Box {
  Cell first;
  Cell last;

  explicit Box(Cell cell) : first(cell), last(cell) {}
  Box(Cell top_left, Cell bottom_right) : first(top_left), last(bottom_right) {}

  int height() const { return last.row - first.row + 1; }
  int width() const { return last.col - first.col + 1; }
  Box widened(int by = 1) const { return {{first.row - by, first.col - by}, {last.row + by, last.col + by}}; }
  /// The number of cells in both.
  std::int64_t overlap(const Box& other) const {
    const Box both({std::max(first.row, other.first.row), std::max(first.col, other.first.col)},
                   {std::min(last.row, other.last.row), std::min(last.col, other.last.col)});
    return std::int64_t{std::max(both.height(), 0)} * std::max(both.width(), 0);
  }
  void add(Cell cell) {
    first = {std::min(first.row, cell.row), std::min(first.col, cell.col)};
    last = {std::max(last.row, cell.row), std::max(last.col, cell.col)};
  }
  void add(const Box& other) {
    add(other.first);
    add(other.last);
  }
};

/// In reading order.
template <class Visit>
void for_each_cell(const Box& box, Visit visit) {
  for (int row = box.first.row; row <= box.last.row; ++row) {
    for (int col = box.first.col; col <= box.last.col; ++col) visit(Cell{row, col});
  }
}
template <class Visit>
void for_each_cell(const Grid& grid, Visit visit) {
  for_each_cell(Box({0, 0}, {grid.rows() - 1, grid.cols() - 1}), visit);
}

enum class Neighbours { four, eight };

/// Walls in `first` and all that it can reach through cells that pass `joins`. `visit` gets each, the nearest first.
template <class Joins, class Visit>
void flood(Grid& grid, Cell first, Neighbours neighbours, Joins joins, Visit visit) {
  constexpr std::array<Cell, 8> kSteps{{{1, 0}, {0, -1}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, -1}, {-1, 1}}};
  grid.set_wall(first);
  for (std::vector<Cell> frontier{first}, next; !frontier.empty(); frontier.swap(next), next.clear()) {
    for (const Cell cell : frontier) {
      visit(cell);
      for (const Cell step : std::span(kSteps).first(neighbours == Neighbours::four ? 4 : 8)) {
        const Cell neighbour{cell.row + step.row, cell.col + step.col};
        if (!grid.is_free(neighbour) || !joins(neighbour)) continue;
        grid.set_wall(neighbour);
        next.push_back(neighbour);
      }
    }
  }
}
template <class Visit>
void flood(Grid& grid, Cell first, Neighbours neighbours, Visit visit) {
  flood(
      grid, first, neighbours, [](Cell) { return true; }, visit);
}

std::int64_t free_cells_of(const Grid& grid);

/// The largest part of a grid in which every free cell can reach every other by straight moves.
class OpenArea {
 public:
  /// Of two parts of one size, it is the one that starts first.
  explicit OpenArea(const Grid& grid);

  std::int64_t size() const { return cells_above_.back(); }
  /// Its cells are numbered in reading order, from 0.
  Cell cell(std::int64_t number) const;

 private:
  Grid members_;
  std::vector<std::int64_t> cells_above_;  ///< For each row, and for the end.
};

}  // namespace gridbench
