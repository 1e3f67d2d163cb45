// The bounds and searches that the solvers of `escape` are made of. Each takes a solvable board.
#pragma once

#include <optional>
#include <string>

#include "solvers/escape/parts/board.hpp"

namespace gridbench::escape {

// Lengths that no answer can be shorter than.

/// The farthest cell's distance, or how long the crowd takes to thin out if that is more. Takes linear time.
int quick_lower_bound(const Board& board);

/// The moves that the hardest pair needs, or fewer if memory runs short. Takes quadratic time, and reports as it goes.
int pair_lower_bound(const Board& board, Context& context);

// Valid words for a board of any size. Their lengths are reported as upper bounds.

/// Walks one person out along a shortest path, and repeats with whoever is left.
std::string greedy_word(const Board& board, Context& context);

/// Replaces `word`, which must be valid, if a beam search finds a shorter one. The beam is narrower than `width` if
/// memory requires it.
void shorten_by_beam(const Board& board, int width, std::string& word, Context& context);

// Exact searches, by iterative deepening from a proven `lower_bound`. All but the baseline's need someone inside.

/// The baseline's, for a board of any size. `lower_bound` must be at least the farthest distance.
Answer search_matrices(const Board& board, int lower_bound, Context& context);

inline constexpr int kMaxSmallSide = 10;

/// For boards whose inner square fits one word, where building large tables would cost more than the search. It raises
/// `lower_bound` as lengths fail, and gives up on a board that turns out to be hard.
std::optional<Answer> search_small_board(const Board& board, int& lower_bound, bool use_pairs, Context& context);

struct ProofRequest;

/// What the exact search may use. No setting changes the answer.
struct ExactSettings {
  bool crowd = true;
  bool pairs = true;
  bool triples = true;
  bool learn = true;
  bool shrink = true;
  /// Whether tables and threads wait until the search has cost about as much as they will.
  bool lazy = true;
  /// Where the answer's proof is to go, if one is wanted.
  const ProofRequest* proof = nullptr;
};

/// With tuple bounds and learned failures, on one thread or several. For a side of at most kMaxBitsetSide.
Answer search_shifted_sets(const Board& board, int lower_bound, ExactSettings settings, Context& context);

/// The same for at most NumberedMoves::kMaxPositions positions.
Answer search_numbered_sets(const Board& board, int lower_bound, ExactSettings settings, Context& context);

}  // namespace gridbench::escape
