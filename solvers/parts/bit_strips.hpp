// A grid's bits, laid out so that one vector holds the same 64 places of several neighbouring lines.
//
// A strip is a word of every line. The lines are the rows and, in a transposed copy, the columns. A tile of 64 by 64
// cells is copied when a search first reads its rows, and transposed when it first reads its columns. Walls lie around
// the grid.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "gridbench/solver.hpp"

namespace gridbench {

class BitStrips {
 public:
  static constexpr int kSide = 64;
  enum class Lines { rows, rows_and_columns };

  static std::size_t bytes_for(const Grid& grid, Lines lines);

  BitStrips(const Grid& grid, Lines lines, Context& context);

  /// The word of `line` that holds `place`, each of which may lie up to 64 outside the grid. Those of the next lines
  /// follow it, and the next strip lies pitch() words on. `count` lines, at most 64, may be read in both strips.
  template <bool Columns>
  const std::uint64_t* words_at(int line, int count, int place) {
    const std::ptrdiff_t first = (place >> 6) * pitches_[Columns] + line;
    const std::uint8_t* const states = states_[Columns];
    if ((states[first >> 6] & states[(first + count - 1) >> 6] & kNextIsFilled) == 0) [[unlikely]]
      fill_with_next(Columns, line >> 6, (line + count - 1) >> 6, place >> 6);
    return origins_[Columns] + first;
  }
  template <bool Columns>
  std::ptrdiff_t pitch() const {
    return pitches_[Columns];
  }

 private:
  // The bits of a tile's state. The second is set once the tile of the next strip is filled as well.
  static constexpr std::uint8_t kIsFilled = 1;
  static constexpr std::uint8_t kNextIsFilled = 2;

  // A band is 64 lines, so a tile is a band of a strip.
  void fill_with_next(bool columns, int first_band, int last_band, int strip);
  void fill(bool columns, int band, int strip);

  const Grid& grid_;
  // Each for the rows, and for the columns.
  std::array<std::ptrdiff_t, 2> pitches_;
  std::array<std::uint64_t*, 2> origins_{};
  std::array<std::uint8_t*, 2> states_{};  ///< One for every 64 words.
};

}  // namespace gridbench
