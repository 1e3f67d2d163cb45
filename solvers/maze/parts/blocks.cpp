#include "solvers/maze/parts/blocks.hpp"

#include <bit>
#include <cstdlib>
#include <cstring>

namespace gridbench::maze {
namespace {

/// Calls `visit(word, cells, left)` for each word of a row, where `left` has the cell to the left of each of `cells`.
template <class Visit>
void with_left_neighbours(const std::uint64_t* row, std::size_t words, const Visit& visit) {
  visit(0, row[0], row[0] << 1);
  for (std::size_t word = 1; word < words; ++word) visit(word, row[word], row[word] << 1 | row[word - 1] >> 63);
}

}  // namespace

std::optional<Blocks> find_blocks(const Grid& grid, Cuts rows, std::int64_t most_squares, Context& context) {
  const std::size_t words = grid.free_bits(0).size();
  const auto row_of = [&](int part) { return grid.free_bits(rows.firsts[part]).data(); };

  // A bit for each column that differs from the one to its left.
  std::uint64_t* const differs = context.scratch<std::uint64_t>(words).data();
  std::fill_n(differs, words, 0);
  for (int part = 0; part < rows.count(); ++part) {
    with_left_neighbours(row_of(part), words, [&](std::size_t word, std::uint64_t cells, std::uint64_t left) {
      differs[word] |= cells ^ left;
    });
  }

  for (int part = 1; part < rows.count(); ++part) {
    const std::uint64_t* const above = row_of(part - 1);
    const std::uint64_t* const row = row_of(part);
    std::uint64_t carry = 0;
    for (std::size_t word = 0; word < words; ++word) {
      const std::uint64_t both = above[word] & row[word];
      const std::uint64_t squares = both & (both << 1 | carry) & differs[word];
      carry = both >> 63;
      if (squares == 0) continue;
      most_squares -= std::popcount(squares);
      if (most_squares < 0) return std::nullopt;
    }
  }

  const std::span<int> lefts = context.scratch<int>(grid.cols() + 1);
  std::size_t count = 0;
  differs[0] |= 1;
  differs[words - 1] &= ~std::uint64_t{0} >> (64 * words - grid.cols());
  for (std::size_t word = 0; word < words; ++word) {
    for (std::uint64_t bits = differs[word]; bits != 0; bits &= bits - 1)
      lefts[count++] = static_cast<int>(64 * word) + std::countr_zero(bits);
  }
  lefts[count++] = grid.cols();
  return Blocks{rows, {lefts.first(count)}};
}

WayThroughBlocks::WayThroughBlocks(const Blocks& blocks, Cell start, std::size_t most_turns, Context& context)
    : blocks_(blocks), start_(start), legs_(context.scratch<Leg>(most_turns + kSpareLegs).data()), last_(legs_ + 1) {
  const Cell block = blocks.block_of(start);
  legs_[0] = {block.row, start.row};
  legs_[1] = {block.col, start.col};
}

// D comes before L and R, and those come before U. So a leg downwards, and a horizontal one before a leg upwards, goes
// on through its last block, as far as the next leg in line with it would have gone anyway.
std::string WayThroughBlocks::moves_to(Cell goal, int length) {
  Cell at = start_;
  const Cell goal_block = block();
  for (Leg* leg = last_; leg <= last_ + 4; ++leg)
    *leg = (leg - legs_) % 2 == 0 ? Leg{goal_block.row, goal.row} : Leg{goal_block.col, goal.col};

  constexpr int kLettersAtOnce = 32;
  std::string moves(length + kLettersAtOnce, ' ');
  char* letters = moves.data();
  const auto write = [&](int steps, char back, char forward) {
    const char letter = steps < 0 ? back : forward;
    const int count = std::abs(steps);
    std::memset(letters, letter, kLettersAtOnce);
    if (count > kLettersAtOnce) std::memset(letters, letter, count);
    letters += count;
  };
  const Blocks blocks = blocks_;
  for (const Leg *leg = legs_, *const end = last_ + 2; leg < end; leg += 2) {
    const int row = std::max(leg[0].line, blocks.rows.nearest_in(leg[0].part, leg[2].line));
    const int col = blocks.cols.nearest_in(leg[1].part, leg[leg[2].line < row ? 3 : 1].line);
    write(row - at.row, 'U', 'D');
    write(col - at.col, 'L', 'R');
    at = {row, col};
  }
  moves.resize(length);
  return moves;
}

}  // namespace gridbench::maze
