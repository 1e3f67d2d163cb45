// What a few dozen words of a grid suggest about it. A wrong guess costs time, and never the answer.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "gridbench/grid.hpp"

namespace gridbench::maze {

/// One word of two rows, from one of kCount places that are spread over a grid of at least two rows.
struct WordPair {
  static constexpr int kCount = 32;

  WordPair(const Grid& grid, std::int64_t number) {
    const auto row = static_cast<int>(number * (grid.rows() - 1) / kCount);
    const auto word = static_cast<int>((number * 13 % kCount) * grid.cols() / kCount / 64);
    upper = grid.free_bits(row)[word];
    lower = grid.free_bits(row + 1)[word];
    columns = std::min(grid.cols() - 64 * word, 64);
  }

  std::uint64_t upper;
  std::uint64_t lower;
  int columns;  ///< The other bits are padding.
};

/// Whether a third of the cells are walls, or more. Random grids fall apart into islands from about 0.4.
/// Looking closer at every grid took 1.2 times as long at density 0.2, and at none 1.6 to 2.6 times from 0.42 on.
inline bool looks_crowded(const Grid& grid) {
  constexpr int kStep = 8;
  int cells = 0;
  int free_cells = 0;
  for (int number = kStep / 2; number < WordPair::kCount; number += kStep) {
    const WordPair pair(grid, number);
    cells += 2 * pair.columns;
    free_cells += std::popcount(pair.upper) + std::popcount(pair.lower);
  }
  return 3 * free_cells <= 2 * cells;
}

/// Whether there are almost no free squares of 2 by 2 cells.
inline bool looks_like_corridors(const Grid& grid) {
  // Allows for a few stray squares. From 0 to 16 it made no difference on random grids and caves.
  constexpr int kMostWithSquares = 2;
  int with_squares = 0;
  for (int number = 0; number < WordPair::kCount; ++number) {
    const WordPair pair(grid, number);
    const std::uint64_t both = pair.upper & pair.lower;
    with_squares += static_cast<int>((both & both >> 1) != 0);
    if (with_squares > kMostWithSquares) return false;
  }
  return true;
}

/// Whether corridors almost never fork, as in a spiral. It reads on until it has found some forks.
inline bool looks_unbranched(const Grid& grid) {
  // A passage between two corridors makes two.
  constexpr int kMostWithForks = 2;
  const std::uint64_t* const words = grid.free_bits(0).data();
  const std::size_t row_words = grid.free_bits(0).size();
  int with_forks = 0;
  for (std::size_t word = row_words; word < row_words * (grid.rows() - 1); ++word) {
    const std::uint64_t above = words[word - row_words];
    const std::uint64_t cells = words[word];
    const std::uint64_t below = words[word + row_words];
    const std::uint64_t alone = cells & ~(above | below);
    const std::uint64_t forks =
        (cells << 1 & cells >> 1 & (above | below)) | (above & below & (alone << 1 | alone >> 1));
    with_forks += static_cast<int>((cells & forks) != 0);
    if (with_forks > kMostWithForks) return false;
  }
  return true;
}

/// About how many of the rows differ from the one above. Never 0.
inline double share_of_new_rows(const Grid& grid) {
  int differing = 1;
  for (int number = 0; number < WordPair::kCount; ++number) {
    const WordPair pair(grid, number);
    differing += static_cast<int>(pair.upper != pair.lower);
  }
  return differing / (WordPair::kCount + 1.0);
}

/// The first word mostly settles it, without a call.
inline bool repeats_row_above(const Grid& grid, int row) {
  const auto above = grid.free_bits(row - 1);
  const auto cells = grid.free_bits(row);
  return cells[0] == above[0] && std::ranges::equal(cells.subspan(1), above.subspan(1));
}

/// Whether rows often repeat the one above. Of three pairs in a row, one does in any maze whose corridors are wider
/// than a cell and lie in line.
inline bool looks_banded(const Grid& grid) {
  constexpr int kPairs = 3;
  constexpr int kPlaces = 3;
  if (grid.rows() <= kPairs) return false;
  const auto repeats_from = [&](int top) {
    for (int row = top + 1; row <= top + kPairs; ++row) {
      if (repeats_row_above(grid, row)) return true;
    }
    return false;
  };
  int places = 0;
  for (int place = 1; place <= kPlaces; ++place)
    places += static_cast<int>(repeats_from((grid.rows() - kPairs) / (kPlaces + 1) * place));
  return 2 * places > kPlaces;
}

}  // namespace gridbench::maze
