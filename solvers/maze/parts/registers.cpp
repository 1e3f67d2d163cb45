// A breadth-first wavefront in one machine word, or in two, for the smallest grids.
//
// Coloured like a chessboard, a wavefront is all of one colour, and that colour's cells fit a word. As in a tile, two
// rows share their bits.
#include <array>

#include "problems/grid_layout.hpp"
#include "solvers/maze/parts/searches.hpp"

namespace gridbench::maze {
namespace {

int colour_of(Cell cell) { return (cell.row + cell.col) & 1; }

/// The cells of one colour, in `Pairs` pairs of rows with `PairBits` bits each, of which `Cols` may be free.
template <class Bits, int Pairs, int PairBits, int Cols>
struct ColourBits {
  using Word = Bits;
  static constexpr int kPairs = Pairs;
  static constexpr int kPairBits = PairBits;
  static_assert(GridLayout::kSpareWords >= 2 * kPairs, "a shorter grid is read on into its spare words");

  Word free;
  Word in_upper_row;

  static bool fits(const Grid& grid) { return grid.rows() <= 2 * kPairs && grid.cols() <= Cols; }
  static Word bit_of(Cell cell) { return Word{1} << ((cell.row >> 1) * kPairBits + cell.col); }

  /// Where no wall ends a row, these keep a move from wrapping round.
  static constexpr Word kFirstColumn = Cols < kPairBits ? 0 : ~Word{0} / ((Word{1} << kPairBits) - 1);
  static Word left_of(Word cells) { return (cells & ~kFirstColumn) >> 1; }
  static Word right_of(Word cells) { return cells << 1 & ~kFirstColumn; }

  /// The free ones beside `cells`, which have the other colour.
  Word beside(Word cells) const {
    return ((cells | right_of(cells) | left_of(cells)) & free) | (cells << kPairBits & (free & in_upper_row)) |
           (cells >> kPairBits & (free & ~in_upper_row));
  }
};

using InOneWord = ColourBits<std::uint64_t, 5, 12, 11>;
using InTwoWords = ColourBits<__uint128_t, 8, 16, 16>;

/// `colour`, and then the other.
template <class Colour>
inline std::array<Colour, 2> colours_from(const Grid& grid, int colour) {
  using Word = typename Colour::Word;
  const std::uint64_t* rows = GridLayout::words(grid);
  Word upper = 0;
  Word lower = 0;
  for (int pair = 0; pair < Colour::kPairs; ++pair) {
    upper |= Word{rows[2 * pair]} << (pair * Colour::kPairBits);
    lower |= Word{rows[2 * pair + 1]} << (pair * Colour::kPairBits);
  }
  const Word in_upper_row = ~Word{0} / 3 << colour;
  const Word swapped = (upper ^ lower) & in_upper_row;
  return {{{lower ^ swapped, in_upper_row}, {upper ^ swapped, ~in_upper_row}}};
}

/// Both ends spread at once, which a CPU does in the time of one. Waves that have met go on overlapping.
template <class Colour>
Answer distance_of(const Instance& instance) {
  using Word = typename Colour::Word;
  const auto [own, other] = colours_from<Colour>(*instance.grid, colour_of(instance.goal));
  std::int64_t length = colour_of(instance.start) ^ colour_of(instance.goal);
  Word from_start = length == 0 ? Colour::bit_of(instance.start) : own.beside(Colour::bit_of(instance.start));
  Word from_goal = Colour::bit_of(instance.goal);
  while ((from_start & from_goal) == 0) {
    const Word before = from_start | from_goal;
    from_start = other.beside(from_start);
    from_goal = other.beside(from_goal);
    length += (from_start & from_goal) == 0 ? 4 : 2;
    from_start = own.beside(from_start);
    from_goal = own.beside(from_goal);
    if ((from_start | from_goal) == before && (from_start & from_goal) == 0) return Answer::no_way();
  }
  return Answer::of_length(length);
}

template <class Colour>
Answer route_of(const Instance& instance) {
  using Word = typename Colour::Word;
  const std::array colours = colours_from<Colour>(*instance.grid, colour_of(instance.goal));
  const int start_colour = colour_of(instance.start) ^ colour_of(instance.goal);
  Word at = Colour::bit_of(instance.start);

  // Entry n holds the cells that a walk of exactly n moves from the goal can end on.
  std::array<Word, 2 * Colour::kPairs * Colour::kPairBits> within;
  within[0] = Colour::bit_of(instance.goal);
  within[1] = colours[1].beside(within[0]);
  int length = start_colour;
  for (Word cells = within[length]; (cells & at) == 0; length += 2) {
    within[length + 1] = colours[1 - start_colour].beside(cells);
    cells = within[length + 2] = colours[start_colour].beside(within[length + 1]);
    if (cells == within[length]) return Answer::no_way();
  }

  std::string moves(length, ' ');
  for (char& letter : moves) {
    const bool is_upper = (at & colours[length % 2].in_upper_row) != 0;
    const Word nearer = within[--length];
    const auto try_move = [&](char name, Word next) {
      if ((nearer & next) == 0) return false;
      letter = name;
      at = next;
      return true;
    };
    if (try_move('D', is_upper ? at : at << Colour::kPairBits) || try_move('L', Colour::left_of(at)) ||
        try_move('R', Colour::right_of(at)))
      continue;
    try_move('U', is_upper ? at >> Colour::kPairBits : at);
  }
  return Answer::of_moves(std::move(moves));
}

/// Not inlined, so that one word does not pay for the registers that two need.
template <class Colour>
[[gnu::noinline]] Answer answer_in(const Instance& instance) {
  return instance.problem == Problem::distance ? distance_of<Colour>(instance) : route_of<Colour>(instance);
}

}  // namespace

Answer search_registers(const Instance& instance, Context& context) {
  context.count_expanded();
  return InOneWord::fits(*instance.grid) ? answer_in<InOneWord>(instance) : answer_in<InTwoWords>(instance);
}

}  // namespace gridbench::maze
