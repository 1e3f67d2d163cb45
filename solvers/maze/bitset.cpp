// A breadth-first wavefront from the goal, over tiles of 8 by 8 cells that are a word each.
//
// Only tiles on the frontier are visited. Neighbours' distances differ by one, so bit 1 of each distance is enough to
// walk down from the start.
#include <algorithm>

#include "problems/rules.hpp"
#include "solvers/maze/maze_solver.hpp"
#include "solvers/maze/searches.hpp"

namespace gridbench::maze {
namespace {

constexpr std::uint64_t kLeftColumn = 0x0101010101010101;
constexpr std::uint64_t kRightColumn = kLeftColumn << 7;

struct Tile {
  std::uint64_t unseen;
  std::uint64_t distance_bit;
  std::uint64_t frontier[2];
};

}  // namespace

Answer search_tiles(const Instance& instance, Context& context) {
  const Grid& grid = *instance.grid;
  const int stride = (grid.cols() + 7) / 8 + 1;
  const auto tiles = context.scratch<Tile>(static_cast<std::size_t>((grid.rows() + 7) / 8 + 2) * stride);
  const auto tile_of = [&](Cell cell) { return (cell.row / 8 + 1) * stride + cell.col / 8; };
  const auto bit_of = [](Cell cell) { return std::uint64_t{1} << (cell.row % 8 * 8 + cell.col % 8); };
  std::ranges::fill(tiles, Tile{});
  for (int row = 0; row < grid.rows(); ++row) {
    const auto words = grid.free_bits(row);
    for (int col = 0; col < grid.cols(); col += 8) {
      tiles[tile_of({row, col})].unseen |= (words[col / 64] >> (col % 64) & 0xff) << (row % 8 * 8);
    }
  }

  int* active = context.scratch<int>(tiles.size() + 1).data();
  int* next = context.scratch<int>(tiles.size() + 1).data();
  int next_count = 0;
  std::int64_t length = 0;
  const auto reach = [&](int index, std::uint64_t cells) {
    Tile& tile = tiles[index];
    cells &= tile.unseen;
    tile.unseen ^= cells;
    tile.distance_bit |= (length & 2) != 0 ? cells : 0;
    next[next_count] = index;
    next_count += static_cast<int>(tile.frontier[length & 1] == 0) & static_cast<int>(cells != 0);
    tile.frontier[length & 1] |= cells;
  };
  reach(tile_of(instance.goal), bit_of(instance.goal));
  while ((tiles[tile_of(instance.start)].unseen & bit_of(instance.start)) != 0) {
    if (next_count == 0) return Answer::no_way();
    context.count_expanded(next_count);
    std::swap(active, next);
    ++length;
    for (const int index : std::span(active, std::exchange(next_count, 0))) {
      const std::uint64_t cells = std::exchange(tiles[index].frontier[~length & 1], 0);
      reach(index, cells << 8 | cells >> 8 | (cells & ~kRightColumn) << 1 | (cells & ~kLeftColumn) >> 1);
      reach(index - 1, (cells & kLeftColumn) << 7);
      reach(index + 1, (cells & kRightColumn) >> 7);
      reach(index - stride, cells << 56);
      reach(index + stride, cells >> 56);
    }
  }
  if (instance.problem == Problem::distance) return Answer::of_length(length);

  std::string moves(length, ' ');
  Cell at = instance.start;
  for (char& letter : moves) {
    --length;
    const Move& move = *std::ranges::find_if(kMazeMoves, [&](const Move& tried) {
      const Cell cell = tried.from(at);
      if (!grid.is_free(cell)) return false;
      const Tile& tile = tiles[tile_of(cell)];
      return (~tile.unseen & ((length & 2) != 0 ? tile.distance_bit : ~tile.distance_bit) & bit_of(cell)) != 0;
    });
    letter = move.letter;
    at = move.from(at);
  }
  return Answer::of_moves(std::move(moves));
}

Solver bitset_solver() { return maze_solver<search_tiles>("bitset", "bit-parallel wavefront over tiles"); }

}  // namespace gridbench::maze
