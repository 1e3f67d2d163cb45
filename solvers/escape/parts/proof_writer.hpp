// Writes the proof that a word is the smallest of the shortest, in the format of docs/escape.md.
//
// It works after the search and from the top down, so the proof holds only the claims that it needs. It judges nothing:
// a wrong word or a wrong core gives a proof that the checker refuses.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "solvers/escape/parts/board.hpp"
#include "solvers/proving.hpp"

namespace gridbench::escape {

/// A cell of the inner square, as in Board::place().
using Place = std::uint16_t;

/// Given `members` who cannot get out in `moves_left` commands, moves a subset of whom that is true as well to the
/// front, in their order, and returns its size. The smaller, the shorter the proof. Calls with different values of
/// `thread` come at once.
using CoreFinder = std::function<std::size_t(int thread, std::span<Place> members, int moves_left)>;

struct ProofRequest {
  const Grid& grid;
  const ProofSink& sink;
};

void write_proof(const ProofRequest& request, const Board& board, const Answer& answer, const CoreFinder& find_core,
                 int threads, Context& context);

/// For a search that learns nothing. A core is someone who is too far from the ring, or else the whole set.
void write_plain_proof(const ProofRequest& request, const Board& board, const Answer& answer, Context& context);

/// `core_of(thread, positions, moves_left)` as a CoreFinder, where it takes and gives sets of `moves`.
template <class Moves, class CoreOf>
CoreFinder core_finder(const Board& board, const Moves& moves, Context& context, CoreOf core_of) {
  const std::span<int> bit_of = context.scratch<int>(board.inner_side() * board.inner_side());
  for (int position = 1; position <= board.last_position(); ++position) {
    bit_of[board.place(position)] = moves.place(position);
  }
  return [=](int thread, std::span<Place> members, int moves_left) {
    typename Moves::Set positions;
    for (const Place member : members) positions.insert(bit_of[member]);
    const typename Moves::Set core = core_of(thread, positions, moves_left);
    std::size_t size = 0;
    for (const Place member : members) {
      members[size] = member;
      size += core.contains(bit_of[member]) ? 1 : 0;
    }
    return size;
  };
}

}  // namespace gridbench::escape
