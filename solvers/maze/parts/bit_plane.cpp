#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/maze/parts/bit_plane.cpp"
#include "solvers/maze/parts/bit_plane.hpp"

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>

#include "solvers/parts/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridbench::maze::HWY_NAMESPACE {

using namespace gridbench::HWY_NAMESPACE;

namespace {

constexpr int kMaxLanes = 8;
using Words = hn::CappedTag<std::uint64_t, kMaxLanes>;
using Vector = hn::Vec<Words>;

/// Passes go down a band of this many lines, a vector's width at a time, so that the band stays in the cache.
constexpr int kBandLines = 64;

std::ptrdiff_t used_words(const BitPlane& plane) { return (plane.length() + 63) / 64; }

/// A vector's width of the lines from `top` to before `bottom`.
struct Strip {
  const BitPlane plane;
  int top;
  int bottom;
  std::ptrdiff_t word;
  /// The words beside the strip. A line ends in a wall, so it can wrap round and need not wait for the next one's
  /// store.
  std::ptrdiff_t left_word = word == 0 ? plane.stride() - 1 : -1;
  std::ptrdiff_t right_word = static_cast<std::ptrdiff_t>(word + hn::Lanes(Words())) % plane.stride() - word;

  std::uint64_t* at(int line) const { return plane.line(line) + word; }

  /// Set where the cell to the left of one of `cells` is free.
  HWY_INLINE Vector left_of(Vector cells, int line) const {
    const Vector before = previous_lanes(Words(), hn::Set(Words(), at(line)[left_word]), cells);
    return hn::Or(hn::Add(cells, cells), hn::ShiftRight<63>(before));
  }
  HWY_INLINE Vector right_of(Vector cells, int line) const {
    const Vector after = next_lanes(Words(), cells, hn::Set(Words(), at(line)[right_word]));
    return hn::Or(hn::ShiftRight<1>(cells), hn::ShiftLeft<63>(after));
  }
};

template <class Visit>
HWY_INLINE void for_each_strip(const BitPlane& plane, const Visit& visit) {
  for (int top = 0; top < plane.lines(); top += kBandLines) {
    for (std::ptrdiff_t word = 0; word < used_words(plane); word += hn::Lanes(Words())) {
      visit(Strip{plane, top, std::min(top + kBandLines, plane.lines()), word});
    }
  }
}

HWY_INLINE std::int64_t sum_of(Vector counts) {
  return static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(Words(), counts)));
}

/// One pass, downwards if `step` is 1 and upwards if it is -1. A dead end that points that way goes as a whole.
/// Only a `Careful` pass spares the cells in `kept`, and returns how many words lost a cell.
template <bool Careful>
std::int64_t fill_strip(const Strip& whole, int step, const std::array<Cell, 2>& kept) {
  const Words tag;
  const Strip strip = whole;
  const auto only = [&](Cell cell, int line) HWY_ATTR {
    const auto in_lane = hn::Eq(hn::Iota(tag, strip.word), hn::Set(tag, cell.col / 64));
    return hn::IfThenElseZero(in_lane, hn::Set(tag, std::uint64_t{cell.row == line} << (cell.col % 64)));
  };
  int line = step > 0 ? strip.top : strip.bottom - 1;
  Vector changed = hn::Zero(tag);
  Vector behind = hn::Load(tag, strip.at(line - step));
  Vector cells = hn::Load(tag, strip.at(line));
#pragma GCC unroll 2
  for (int left_to_do = strip.bottom - strip.top; left_to_do > 0; --left_to_do, line += step) {
    const Vector ahead = hn::Load(tag, strip.at(line + step));
    const Vector left = strip.left_of(cells, line);
    const Vector right = strip.right_of(cells, line);
    const Vector two_of_three = choose_bits(hn::Xor(left, right), ahead, left);
    behind = hn::And(cells, hn::OrAnd(two_of_three, behind, hn::Or3(left, right, ahead)));
    if constexpr (Careful) {
      if (HWY_UNLIKELY(line == kept[0].row || line == kept[1].row))
        behind = hn::Or3(behind, only(kept[0], line), only(kept[1], line));
      changed = hn::Sub(changed, hn::VecFromMask(tag, hn::Ne(behind, cells)));
    }
    hn::Store(behind, tag, strip.at(line));
    cells = ahead;
  }
  return sum_of(changed);
}

using Squares = std::uint64_t[64][kMaxLanes];

/// In each lane's square of bits, swaps the blocks of `Side` that lie off the diagonal of a block twice that size.
template <int Side>
HWY_INLINE void swap_blocks(Vector& upper, Vector& lower) {
  const Vector low_blocks = hn::Set(Words(), ~std::uint64_t{0} / ((std::uint64_t{1} << Side) + 1));
  const Vector changes = hn::And(hn::Xor(hn::ShiftRight<Side>(upper), lower), low_blocks);
  upper = hn::Xor(upper, hn::ShiftLeft<Side>(changes));
  lower = hn::Xor(lower, changes);
}

/// The same for twice `Side`, and then for `Side`, in the first `lines`.
template <int Side>
HWY_INLINE void swap_blocks_twice(Squares& squares, int lines) {
  const Words tag;
  for (int first = 0; first < lines; first += 4 * Side) {
    GRIDBENCH_UNROLL(1)
    for (int line = first; line < first + Side; ++line) {
      Vector one = hn::Load(tag, squares[line]);
      Vector two = hn::Load(tag, squares[line + Side]);
      Vector three = hn::Load(tag, squares[line + 2 * Side]);
      Vector four = hn::Load(tag, squares[line + 3 * Side]);
      swap_blocks<2 * Side>(one, three);
      swap_blocks<2 * Side>(two, four);
      swap_blocks<Side>(one, two);
      swap_blocks<Side>(three, four);
      hn::Store(one, tag, squares[line]);
      hn::Store(two, tag, squares[line + Side]);
      hn::Store(three, tag, squares[line + 2 * Side]);
      hn::Store(four, tag, squares[line + 3 * Side]);
    }
  }
}

}  // namespace

BitPlane::Census take_census(const BitPlane& plane) {
  BitPlane::Census census{};
  for_each_strip(plane, [&](const Strip& strip) HWY_ATTR {
    const Words tag;
    Vector junctions = hn::Zero(tag);
    Vector turns = hn::Zero(tag);
    for (int line = strip.top; line < strip.bottom; ++line) {
      const Vector cells = hn::Load(tag, strip.at(line));
      const Vector up = hn::And(cells, hn::Load(tag, strip.at(line - 1)));
      const Vector down = hn::Load(tag, strip.at(line + 1));
      const Vector left = hn::And(cells, strip.left_of(cells, line));
      const Vector right = strip.right_of(cells, line);
      const Vector three_ways =
          hn::OrAnd(hn::And(hn::And(up, down), hn::Or(left, right)), hn::And(left, right), hn::Or(up, down));
      junctions = hn::Add(junctions, hn::PopulationCount(three_ways));
      turns = hn::Add(turns, hn::PopulationCount(hn::And(cells, hn::And(hn::Or(up, down), hn::Or(left, right)))));
    }
    census.junctions += sum_of(junctions);
    census.turns += sum_of(turns);
  });
  return census;
}

/// Returns how many words lost a cell in the last of kPassesAtOnce passes.
std::int64_t fill_some(const BitPlane& plane, const std::array<Cell, 2>& kept) {
  std::int64_t changed_words = 0;
  for_each_strip(plane, [&](const Strip& strip) HWY_ATTR {
    const auto is_in_band = [&](Cell cell) { return cell.row >= strip.top && cell.row < strip.bottom; };
    const auto pass = is_in_band(kept[0]) || is_in_band(kept[1]) ? fill_strip<true> : fill_strip<false>;
    for (int number = 1; number < BitPlane::kPassesAtOnce; ++number) pass(strip, number % 2 == 0 ? 1 : -1, kept);
    changed_words += fill_strip<true>(strip, 1, kept);
  });
  return changed_words;
}

void transpose(const BitPlane& from, const BitPlane& to) {
  static_assert(kBandLines == 64);
  for_each_strip(from, [&](const Strip& strip) HWY_ATTR {
    const Words tag;
    alignas(64) Squares squares;
    for (int line = 0; line < 64; ++line) {
      hn::Store(hn::Load(tag, strip.at(std::min(strip.top + line, strip.bottom))), tag, squares[line]);
    }
    // After the first swaps each bit stays in its quarter of the lines, and a short plane needs only some of those.
    const int lines = std::min(to.lines(), 64);
    swap_blocks_twice<16>(squares, 64);
    swap_blocks_twice<4>(squares, lines);
    swap_blocks_twice<1>(squares, lines);
    const BitPlane target = to;
    std::uint64_t* word = target.line(strip.word * 64) + strip.top / 64;
    std::ptrdiff_t lines_left = target.lines() - strip.word * 64;
    for (std::size_t lane = 0; lane < hn::Lanes(tag); ++lane, lines_left -= 64) {
      const std::ptrdiff_t count = std::min<std::ptrdiff_t>(lines_left, 64);
      GRIDBENCH_UNROLL(4)
      for (std::ptrdiff_t line = 0; line < count; ++line, word += target.stride()) *word = squares[line][lane];
    }
  });
}

}  // namespace gridbench::maze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench::maze {

HWY_EXPORT(take_census);
HWY_EXPORT(fill_some);
HWY_EXPORT(transpose);

BitPlane::BitPlane(int lines, int length, Context& context)
    : lines_(lines), length_(length), stride_(stride_for(length)) {
  const auto words = context.scratch<std::uint64_t>(bytes_for(lines, length) / sizeof(std::uint64_t));
  std::ranges::fill(words, 0);
  words_ = words.data() + kBorderLines * stride_;
}

BitPlane::BitPlane(const Grid& grid, Context& context) : BitPlane(grid.rows(), grid.cols(), context) {
  for (int row = 0; row < lines_; ++row) std::ranges::copy(grid.free_bits(row), line(row));
}

BitPlane BitPlane::columns_of(const Grid& grid, const Blocks& blocks, Context& context) {
  const BitPlane bands(blocks.rows.count(), grid.cols(), context);
  for (int row = 0; row < bands.lines_; ++row)
    std::ranges::copy(grid.free_bits(blocks.rows.firsts[row]), bands.line(row));
  BitPlane columns = bands.transposed(context);
  columns.lines_ = blocks.cols.count();
  for (int col = 0; col < columns.lines_; ++col)
    std::memmove(columns.line(col), columns.line(blocks.cols.firsts[col]), columns.stride_ * sizeof(std::uint64_t));
  std::fill_n(columns.line(columns.lines_), columns.stride_, 0);
  return columns;
}

BitPlane::Census BitPlane::census() const { return HWY_DYNAMIC_DISPATCH(take_census)(*this); }

void BitPlane::fill_dead_ends(const std::array<Cell, 2>& kept, Context& context) {
  // A pass over this many words costs about what it saves by shortening one dead end. On perfect mazes of 500 by
  // 500, 3 and 48 both took 1.1 to 1.35 times as long with AVX-512. Padding counts, since a pass goes by vectors.
  constexpr int kWordsPerDeadEnd = 12;
  const std::int64_t words = lines_ * stride_;
  for (std::int64_t changed = words; changed * kWordsPerDeadEnd >= words;) {
    context.count_expanded(kPassesAtOnce * words / 8);
    changed = HWY_DYNAMIC_DISPATCH(fill_some)(*this, kept);
  }
}

BitPlane BitPlane::transposed(Context& context) const {
  const BitPlane columns(length_, lines_, context);
  HWY_DYNAMIC_DISPATCH(transpose)(*this, columns);
  return columns;
}

}  // namespace gridbench::maze
#endif
