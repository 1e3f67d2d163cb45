// Runs of equal moves, and the plain way that an open grid would offer between two cells.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "problems/grid_layout.hpp"
#include "solvers/octile/parts/steps.hpp"

namespace gridbench::octile {

/// `count` equal moves.
struct Run {
  Step step{};
  int count = 0;

  Cell from(Cell cell) const { return {cell.row + count * step.rows, cell.col + count * step.cols}; }

  /// The run must lie within the grid, and begin at a free cell.
  bool is_free(const Grid& grid, Cell cell) const {
    // The grid is read as one string of bits. A word that is loaded at any byte holds this many from any bit in it.
    static_assert(std::endian::native == std::endian::little);
    constexpr int kCellsAtOnce = 56;
    const auto cells_at = [bytes = reinterpret_cast<const char*>(GridLayout::words(grid))](std::int64_t place) {
      std::uint64_t word = 0;
      std::memcpy(&word, bytes + (place >> 3), sizeof word);
      return word >> (place & 7);
    };
    const auto pitch = static_cast<std::int64_t>(64 * GridLayout::words_per_row(grid.cols()));
    std::int64_t place = cell.row * pitch + cell.col;
    if (step.rows == 0) {
      if (step.cols < 0) place -= count + 1;
      for (int left = count; left > 0; left -= kCellsAtOnce, place += kCellsAtOnce) {
        if (std::countr_one(cells_at(place + 1)) < std::min(left, kCellsAtOnce)) return false;
      }
      return true;
    }
    // A move needs the same one or two columns of the row that it leaves and of the row that it enters.
    const std::uint64_t needed = step.cols == 0 ? 1 : 3;
    const std::int64_t down = step.rows * pitch;
    place += std::min(step.cols, 0);
    for (int left = count; left > 0; --left, place += down + step.cols) {
      if ((cells_at(place) & cells_at(place + down) & needed) != needed) return false;
    }
    return true;
  }
};

/// A cheapest way where there are no walls, in at most two runs.
struct PlainWay {
  Run first;
  Run second;

  /// With its diagonal moves first.
  static PlainWay between(Cell from, Cell to) {
    const Step step = step_towards(from, to);
    const int rows = std::abs(to.row - from.row);
    const int cols = std::abs(to.col - from.col);
    return {{step, std::min(rows, cols)},
            {{rows > cols ? step.rows : 0, rows > cols ? 0 : step.cols}, std::abs(rows - cols)}};
  }

  int length() const { return first.count + second.count; }
  bool is_free(const Grid& grid, Cell from) const {
    return first.is_free(grid, from) && second.is_free(grid, first.from(from));
  }

  /// Writes its digits, and returns their end.
  char* write(char* digits) const {
    return std::fill_n(std::fill_n(digits, first.count, first.step.digit()), second.count, second.step.digit());
  }
  std::string moves() const {
    std::string moves(length(), second.step.digit());
    std::fill_n(moves.data(), first.count, first.step.digit());
    return moves;
  }
};

}  // namespace gridbench::octile
