#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/parts/bit_strips.cpp"
#include "solvers/parts/bit_strips.hpp"

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>

#include "problems/grid_layout.hpp"
#include "solvers/parts/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridbench::HWY_NAMESPACE {
namespace {

/// Swaps the blocks of `Side` by `Side` bits that lie off the diagonal of a block twice that size.
template <int Side>
HWY_INLINE void swap_blocks(const std::uint64_t* from, std::uint64_t* to) {
  const hn::CappedTag<std::uint64_t, 8> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const auto low_blocks = hn::Set(tag, ~std::uint64_t{0} / ((std::uint64_t{1} << Side) + 1));
  if (Side >= lanes) {
    GRIDBENCH_UNROLL(4)
    for (std::size_t pair = 0; pair < BitStrips::kSide / 2; pair += lanes) {
      const std::size_t line = pair / Side * 2 * Side + pair % Side;
      const auto upper = hn::Load(tag, from + line);
      const auto lower = hn::Load(tag, from + line + Side);
      const auto differing = hn::And(hn::Xor(hn::ShiftRight<Side>(upper), lower), low_blocks);
      hn::Store(hn::Xor(upper, hn::ShiftLeft<Side>(differing)), tag, to + line);
      hn::Store(hn::Xor(lower, differing), tag, to + line + Side);
    }
  } else {
    const auto partners = hn::IndicesFromVec(tag, hn::Xor(hn::Iota(tag, 0), hn::Set(tag, Side)));
    const auto is_lower = hn::TestBit(hn::Iota(tag, 0), hn::Set(tag, Side));
    const auto kept = hn::Xor(low_blocks, hn::VecFromMask(tag, is_lower));
    GRIDBENCH_UNROLL(8)
    for (std::size_t line = 0; line < BitStrips::kSide; line += lanes) {
      const auto own = hn::Load(tag, from + line);
      const auto other = hn::TableLookupLanes(own, partners);
      const auto moved = hn::IfThenElse(is_lower, hn::ShiftRight<Side>(other), hn::ShiftLeft<Side>(other));
      hn::Store(choose_bits(kept, own, moved), tag, to + line);
    }
  }
  if constexpr (Side > 1) swap_blocks<Side / 2>(to, to);
}

}  // namespace

void transpose_tile(const std::uint64_t* rows, std::uint64_t* columns) { swap_blocks<32>(rows, columns); }

}  // namespace gridbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench {
namespace {

/// One tile of walls lies before the grid. After it, a window that begins on the grid's last cell or on the wall beyond
/// reaches into one more.
std::ptrdiff_t tiles_along(int cells) { return cells / BitStrips::kSide + 3; }

}  // namespace

HWY_EXPORT(transpose_tile);

std::size_t BitStrips::bytes_for(const Grid& grid, Lines lines) {
  constexpr std::size_t kTileBytes = kSide * sizeof(std::uint64_t) + 1;
  return tiles_along(grid.rows()) * tiles_along(grid.cols()) * kTileBytes * (lines == Lines::rows ? 1 : 2);
}

BitStrips::BitStrips(const Grid& grid, Lines lines, Context& context)
    : grid_(grid), pitches_{tiles_along(grid.rows()) * kSide, tiles_along(grid.cols()) * kSide} {
  const std::size_t tiles = tiles_along(grid.rows()) * tiles_along(grid.cols());
  for (int copy = 0; copy < (lines == Lines::rows ? 1 : 2); ++copy) {
    const std::ptrdiff_t origin = pitches_[copy] + kSide;
    origins_[copy] = context.scratch<std::uint64_t>(tiles * kSide).data() + origin;
    const auto states = context.scratch<std::uint8_t>(tiles);
    std::ranges::fill(states, 0);
    states_[copy] = states.data() + origin / kSide;
  }
}

void BitStrips::fill_with_next(bool columns, int first_band, int last_band, int strip) {
  const std::ptrdiff_t bands = pitches_[int{columns}] / kSide;
  for (int band = first_band; band <= last_band; ++band) {
    std::uint8_t* const state = states_[int{columns}] + strip * bands + band;
    if (state[0] == 0) fill(columns, band, strip);
    if (state[bands] == 0) fill(columns, band, strip + 1);
    state[0] |= kNextIsFilled;
  }
}

void BitStrips::fill(bool columns, int band, int strip) {
  const std::ptrdiff_t first = strip * pitches_[int{columns}] + band * kSide;
  std::uint64_t* const words = origins_[int{columns}] + first;
  states_[int{columns}][first / kSide] = kIsFilled;
  // Stores wait for their lines of memory one after another. So all are asked for at once.
  for (int word = 0; word < kSide; word += 8) __builtin_prefetch(words + word, 1);
  const Cell corner = columns ? Cell{strip * kSide, band * kSide} : Cell{band * kSide, strip * kSide};
  const int count = grid_.contains(corner) ? std::min(kSide, grid_.rows() - corner.row) : 0;
  if (count == 0) {
    std::fill_n(words, kSide, 0);
  } else if (columns) {
    const std::ptrdiff_t rows = band * pitches_[0] + corner.row;
    if (states_[0][rows / kSide] == 0) fill(false, strip, band);
    HWY_DYNAMIC_DISPATCH(transpose_tile)(origins_[0] + rows, words);
  } else {
    const std::size_t row_words = GridLayout::words_per_row(grid_.cols());
    const std::uint64_t* const source = &grid_.free_bits(corner.row)[strip];
#pragma GCC unroll 8
    for (int row = 0; row < count; ++row) words[row] = source[row * row_words];
    if (count < kSide) std::fill(words + count, words + kSide, 0);
  }
}

}  // namespace gridbench
#endif
