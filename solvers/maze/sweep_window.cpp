#include "solvers/maze/sweep_window.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "problems/grid_layout.hpp"
#include "problems/rules.hpp"

namespace gridbench::maze {
namespace {

void prefetch(const void* address) {
  constexpr int kSecondLevelCache = 2;
  __builtin_prefetch(address, 0, kSecondLevelCache);
}

}  // namespace

SweepWindow::SweepWindow(const Instance& instance, int margin, int lanes)
    : grid_(*instance.grid),
      margin_(margin),
      lane_shift_(std::countr_zero(static_cast<unsigned>(lanes))),
      mirrors_rows_(instance.goal.row >= instance.start.row),
      mirrors_columns_(instance.goal.col > instance.start.col) {
  const auto [low_row, high_row] = std::minmax(instance.start.row, instance.goal.row);
  const auto [low_col, high_col] = std::minmax(instance.start.col, instance.goal.col);
  first_row_ = std::max(low_row - margin, 0);
  rows_ = std::min(high_row + margin + 1, grid_.rows()) - first_row_;
  first_word_ = std::max(low_col - margin, 0) / 64;
  words_ = std::min(high_col + margin, grid_.cols() - 1) / 64 + 1 - first_word_;

  const auto point_of = [&](Cell cell) {
    const int x = cell.col - 64 * first_word_;
    const int y = cell.row - first_row_;
    return Point{mirrors_columns_ ? 64 * words_ - 1 - x : x, top_ + (mirrors_rows_ ? rows_ - 1 - y : y)};
  };
  top_ = static_cast<int>(-step_of(point_of(instance.goal)) & (kBlockSteps - 1));
  goal_ = point_of(instance.goal);
  start_ = point_of(instance.start);

  strips_ = (words_ + lanes - 1) / lanes;
  blocks_per_strip_ = (top_ + rows_ + kSkew * (std::min(words_, lanes) - 1) + kBlockSteps - 1) / kBlockSteps;
  strip_steps_ = std::int64_t{blocks_per_strip_} * kBlockSteps + blank_steps();
}

bool SweepWindow::is_whole_grid() const {
  return rows_ == grid_.rows() && static_cast<std::size_t>(words_) == GridLayout::words_per_row(grid_.cols());
}

void SweepWindow::allocate(Context& context) {
  reached_ = context.scratch<std::uint64_t>(plane_words()).data();
  marked_ = context.scratch<std::uint64_t>(plane_words()).data();
  std::memset(reached_, 0, plane_words() * sizeof *reached_);
}

void SweepWindow::copy_free_cells(int strip, int block) const {
  const int width = lanes();
  const int used_lanes = std::min(width, words_ - strip * width);
  const auto row_words = static_cast<std::ptrdiff_t>(GridLayout::words_per_row(grid_.cols()));
  const std::ptrdiff_t down = mirrors_rows_ ? -row_words : row_words;
  const std::ptrdiff_t right = mirrors_columns_ ? -1 : 1;
  const std::uint64_t* corner = grid_.free_bits(mirrors_rows_ ? first_row_ + rows_ - 1 : first_row_).data() +
                                first_word_ + (mirrors_columns_ ? words_ - 1 : 0) + strip * width * right;
  const auto mirrored = [flip = mirrors_columns_](std::uint64_t bits) { return flip ? __builtin_bswap64(bits) : bits; };
  std::uint64_t* const steps = marked_ + index_of(strip, std::int64_t{block} * kBlockSteps);
  const int block_row = block * kBlockSteps - top_;

  // A whole block is copied step by step. The rows of a wide grid fall in few sets of the cache, where they would not
  // last from one lane to the next, and they lie too far apart for the CPU to fetch them ahead by itself.
  const int rows_below = rows_ - block_row - kBlockSteps;
  const auto copy_whole_block = [&]<int Lanes>() {
    const int ahead = std::min(rows_below, 2 * kBlockSteps);
    const std::uint64_t* const reached = reached_ + (steps - marked_);
    for (int step = 0; step < kBlockSteps; ++step) {
      const std::uint64_t* row = corner + (block_row + step) * down;
      prefetch(row + ahead * down + (Lanes - 1) * right);
      prefetch(row + ahead * down);
      prefetch(steps + (step + ahead) * Lanes);
      prefetch(reached + (step + ahead) * Lanes);
      for (int lane = 0; lane < Lanes; ++lane)
        steps[step * Lanes + lane] = mirrored(row[lane * (right - kSkew * down)]);
    }
  };
  if (used_lanes == width && block_row >= kSkew * (width - 1) && rows_below >= 0) {
    if (width == 8) return copy_whole_block.operator()<8>();
    if (width == 4) return copy_whole_block.operator()<4>();
  }

  std::fill_n(steps, kBlockSteps * width, 0);
  for (int lane = 0; lane < used_lanes; ++lane) {
    const int row = block_row - kSkew * lane;
    const int end = std::min(kBlockSteps, rows_ - row);
#pragma GCC unroll 4
    for (int step = std::max(0, -row); step < end; ++step) {
      steps[step * width + lane] = mirrored(corner[(row + step) * down + lane * right]);
    }
  }
}

// A move back along the sweep gets nearer to the goal if it keeps the level. A move with the sweep does if it lowers
// it.
std::string SweepWindow::descend(std::int64_t level, std::int64_t length) const {
  const char along = mirrors_columns_ ? 'R' : 'L';
  const char across = mirrors_rows_ ? 'D' : 'U';
  std::string moves(length, along);
  char* letter = moves.data();
  const char* const end = letter + length;
  const std::ptrdiff_t down = lanes();
  const std::uint64_t* const reached = reached_;
  const std::uint64_t* const marked = marked_;
  std::uint64_t flip = level % 2 == 0 ? 0 : ~std::uint64_t{0};
  const auto same_level = [&](std::ptrdiff_t index) { return reached[index] & (marked[index] ^ flip); };
  const auto other_level = [&](std::ptrdiff_t index) { return reached[index] & ~(marked[index] ^ flip); };

  for (Point at = start_;;) {
    // A row at a time while the path keeps to one word and one level: some moves along it, then one across.
    constexpr std::uint64_t kLastBit = std::uint64_t{1} << 63;
    std::ptrdiff_t index = index_of(at);
    int bit = static_cast<int>(at.x & 63);
    for (;; index -= down, --at.y) {
      const std::uint64_t can_go_along = same_level(index) << 1;
      const std::uint64_t can_turn_back = other_level(index) >> 1 | kLastBit;
      std::uint64_t goes_across = same_level(index - down);
      const std::uint64_t can_go_down = mirrors_rows_ ? goes_across : other_level(index + down);
      if (!mirrors_rows_) goes_across &= ~(can_go_down | can_go_along | can_turn_back | 1);
      const std::uint64_t stops = can_go_down | ~can_go_along | (mirrors_columns_ ? can_turn_back : 0);
      const int stop = std::bit_width((stops & ((std::uint64_t{2} << bit) - 1)) | 1) - 1;
      letter += bit - stop;
      bit = stop;
      if ((goes_across >> bit & 1) == 0) break;
      *letter++ = across;
    }
    at.x = (at.x & ~63) + bit;
    if (letter == end) return moves;

    for (const Move& move : kMazeMoves) {
      const Point next{at.x + (mirrors_columns_ ? -move.right : move.right),
                       at.y + (mirrors_rows_ ? -move.down : move.down)};
      if (next.x < 0 || next.x >= 64 * words_) continue;
      const bool is_detour = next.x + next.y > at.x + at.y;
      if (((is_detour ? other_level(index_of(next)) : same_level(index_of(next))) & bit_of(next)) == 0) continue;
      if (is_detour) flip = ~flip;
      *letter++ = move.letter;
      at = next;
      break;
    }
  }
}

}  // namespace gridbench::maze
