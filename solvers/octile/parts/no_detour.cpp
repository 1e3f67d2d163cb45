// A path that costs just the octile distance makes only two kinds of move: one diagonal and one straight. So a single
// pass over the parallelogram between the ends finds it, if there is one, a word of cells at a time.
//
// The pass reads the grid as it lies, and ends as soon as no cell is left to go on from. A search with a queue would
// have to see all the same cells before it took any detour, so a pass that fails adds little.
#include <algorithm>
#include <string>

#include "problems/grid_layout.hpp"
#include "solvers/octile/parts/searches.hpp"
#include "solvers/octile/parts/steps.hpp"

namespace gridbench::octile {
namespace {

std::uint64_t mirrored(std::uint64_t bits) {
  bits = __builtin_bswap64(bits);
  bits = (bits >> 4 & 0x0f0f0f0f0f0f0f0f) | (bits & 0x0f0f0f0f0f0f0f0f) << 4;
  bits = (bits >> 2 & 0x3333333333333333) | (bits & 0x3333333333333333) << 2;
  return (bits >> 1 & 0x5555555555555555) | (bits & 0x5555555555555555) << 1;
}

/// Goes through one strip of 64 columns after another. Rows and columns are counted towards the second end: rows from
/// the first end, and columns from the edge of its strip.
class Parallelogram {
 public:
  Parallelogram(const Grid& grid, Cell from, Cell to)
      : diagonal_{to.row < from.row ? -1 : 1, to.col < from.col ? -1 : 1},
        rows_(std::abs(to.row - from.row)),
        first_col_(to.col < from.col ? 63 - from.col % 64 : from.col % 64),
        last_col_(first_col_ + std::abs(to.col - from.col)),
        straights_(std::abs(rows_ - (last_col_ - first_col_))),
        is_steep_(rows_ >= last_col_ - first_col_),
        strip_rows_(std::min(rows_, straights_ + 64) + 1),
        words_(&grid.free_bits(from.row)[from.col / 64]),
        pitch_(diagonal_.rows * static_cast<std::ptrdiff_t>(GridLayout::words_per_row(grid.cols()))) {}

  std::int64_t words_read() const { return words_read_; }
  /// What cross() takes.
  std::size_t bytes() const { return word_count() * sizeof(std::uint64_t) + rows_; }

  bool cross(std::int64_t most_words, Context& context) {
    by_diagonal_ = context.scratch<std::uint64_t>(word_count()).data();
    entries_ = context.scratch<std::uint8_t>(rows_ + 1).data();
    std::fill_n(entries_, rows_ + 1, 0);
    for (int strip = 0;; ++strip) {
      const std::uint64_t on_last_row = diagonal_.cols > 0 ? sweep<1>(strip) : sweep<-1>(strip);
      if (strip == last_col_ / 64) return (on_last_row >> last_col_ % 64 & 1) != 0;
      first_entry_ = std::max(first_entry_, top_of(strip + 1));
      while (first_entry_ <= last_entry_ && entries_[first_entry_] == 0) ++first_entry_;
      if (first_entry_ > last_entry_ || words_read_ > most_words) return false;
      while (entries_[last_entry_] == 0) --last_entry_;
    }
  }

  /// After cross() has succeeded.
  std::string moves() const {
    const Step straight = is_steep_ ? Step{1, 0} : Step{0, 1};
    const char diagonal = diagonal_.digit();
    std::string moves(std::max(rows_, last_col_ - first_col_),
                      Step{diagonal_.rows * straight.rows, diagonal_.cols * straight.cols}.digit());
    char* digit = moves.data() + moves.size();
    for (int row = rows_, col = last_col_; row > 0 && col > first_col_;) {
      const int edge = std::max(col / 64 * 64, first_col_ + 1);
      const std::uint64_t* const by_diagonal = by_diagonal_ + start_of(col / 64);
      while (row > 0 && col >= edge) {
        --digit;
        if ((by_diagonal[row] >> (col & 63) & 1) != 0) {
          *digit = diagonal;
          --row;
          --col;
        } else {
          row -= straight.rows;
          col -= straight.cols;
        }
      }
    }
    return moves;
  }

 private:
  // How the strip before can be left, towards a row's first cell.
  static constexpr unsigned kDiagonally = 1;
  static constexpr unsigned kAlongTheRow = 2;

  std::size_t word_count() const { return static_cast<std::size_t>(last_col_ / 64 + 1) * strip_rows_; }
  /// The parallelogram has at most `strip_rows_` rows in a strip, from this one on.
  int top_of(int strip) const { return std::max(64 * strip - first_col_ - (is_steep_ ? 0 : straights_), 0); }
  /// Where the strip's row 0 would lie in `by_diagonal_`.
  std::ptrdiff_t start_of(int strip) const { return std::ptrdiff_t{strip} * strip_rows_ - top_of(strip); }

  /// Replaces the strip's entries by those of the next. Returns the cells that it reaches in the second end's row.
  template <int Right>
  std::uint64_t sweep(int strip) {
    // A store to a byte might change any member, so the loop has its own copies.
    const int bottom = std::min(top_of(strip) + strip_rows_ - 1, rows_);
    const int last_entry = last_entry_;
    const bool is_steep = is_steep_;
    const auto free_in = [words = words_ + Right * strip, pitch = pitch_](int row) {
      return Right > 0 ? words[row * pitch] : mirrored(words[row * pitch]);
    };
    std::uint64_t* const by_diagonal = by_diagonal_ + start_of(strip);
    std::uint8_t* const entries = entries_;

    int row = first_entry_;
    std::uint64_t free_before = row > 0 ? free_in(row - 1) : 0;
    std::uint64_t first_end = strip == 0 ? std::uint64_t{1} << first_col_ : 0;
    std::uint64_t reached = 0;
    for (;; ++row) {
      const std::uint64_t free = free_in(row);
      const std::uint64_t entry = entries[row];
      // All that does not depend on `reached` stands apart, as the next row has to wait for the rest.
      const std::uint64_t open = free_before & free & (2 * free + (entry & kDiagonally));
      const std::uint64_t diagonally = (2 * reached + 1) & open;
      const std::uint64_t below = reached & free;
      by_diagonal[row] = diagonally;
      if (is_steep) {
        reached = diagonally | (below | first_end);
        entries[row] = below >> 63;
      } else {
        // A subtraction's borrow runs along the free cells.
        const std::uint64_t sources = diagonally | ((entry / kAlongTheRow & free) | first_end);
        reached = ((~free - sources) & free) | sources;
        entries[row] = (below >> 63) + (reached >> 63) * kAlongTheRow;
      }
      if (row == bottom || (row >= last_entry && reached == 0)) break;
      free_before = free;
      first_end = 0;
    }
    words_read_ += row - first_entry_ + 1;
    last_entry_ = row;
    return row == rows_ ? reached : 0;
  }

  Step diagonal_;
  int rows_;  ///< Between the ends.
  int first_col_;
  int last_col_;
  int straights_;  ///< How many straight moves the path has.
  bool is_steep_;  ///< Whether they go along the columns.
  int strip_rows_;
  const std::uint64_t* words_;
  std::ptrdiff_t pitch_;

  std::uint64_t* by_diagonal_ = nullptr;  ///< The cells that a diagonal move reaches, strip after strip.
  std::uint8_t* entries_ = nullptr;       ///< For each row. All are 0 after `last_entry_`.
  int first_entry_ = 0;
  int last_entry_ = 0;
  std::int64_t words_read_ = 0;
};

}  // namespace

DirectTry try_without_detour(const Grid& grid, Cell from, Cell to, Context& context, std::int64_t most_words) {
  // Its memory stays taken if it fails.
  constexpr std::size_t kShareOfMemory = 32;
  Parallelogram between(grid, from, to);
  if (between.bytes() > context.bytes_left() / kShareOfMemory || !between.cross(most_words, context))
    return {.words = between.words_read()};
  return {.moves = between.moves()};
}

}  // namespace gridbench::octile
