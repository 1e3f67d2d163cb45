// The exact search that suits the board: the first of these that can hold it.
//
//   small     the inner square in one word and no large table; hands a hard board on
//   shifted   learned failures on sets with a bit for each cell
//   numbered  the same with a bit for each free cell, for a larger board with few of them
//   matrix    the baseline's search, started from a better lower bound
#include <algorithm>
#include <string>
#include <utility>

#include "solvers/escape/parts/proof_writer.hpp"
#include "solvers/escape/parts/searches.hpp"
#include "solvers/escape/parts/set_moves.hpp"

namespace gridbench::escape {
namespace {

enum class Engine { small, shifted, numbered, matrix };

/// The search will seldom end on such a board, so it first gives the user the best bounds that come cheaply.
Answer search_large_board(const Board& board, int lower_bound, ExactSettings settings, Context& context) {
  constexpr int kBeamWidth = 128;
  std::string word = greedy_word(board, context);
  if (std::ssize(word) > lower_bound) shorten_by_beam(board, kBeamWidth, word, context);
  if (std::ssize(word) > lower_bound && settings.pairs) {
    lower_bound = std::max(lower_bound, pair_lower_bound(board, context));
  }
  return search_matrices(board, lower_bound, context);
}

Answer solve(const Grid& grid, Engine first, ExactSettings settings, Context& context) {
  const Board board(grid, context);
  const auto with_plain_proof = [&](Answer answer) {
    if (settings.proof != nullptr) write_plain_proof(*settings.proof, board, answer, context);
    return answer;
  };
  if (!board.solvable()) return with_plain_proof(Answer::no_way());
  if (board.last_position() == 0) return with_plain_proof(Answer::of_moves(""));
  int lower_bound = board.farthest_distance();
  if (first == Engine::small && grid.rows() <= kMaxSmallSide) {
    if (auto answer = search_small_board(board, lower_bound, settings.pairs, context)) return *std::move(answer);
  }
  if (settings.crowd) lower_bound = std::max(lower_bound, quick_lower_bound(board));
  context.report_lower_bound(lower_bound);
  if (first == Engine::matrix || board.last_position() > NumberedMoves::kMaxPositions) {
    return with_plain_proof(search_large_board(board, lower_bound, settings, context));
  }
  const bool shifted = first <= Engine::shifted && grid.rows() <= kMaxBitsetSide;
  return (shifted ? search_shifted_sets : search_numbered_sets)(board, lower_bound, settings, context);
}

SolveFunction solve_with(Engine first, ExactSettings settings) {
  return [=](const Instance& instance, Context& context) { return solve(*instance.grid, first, settings, context); };
}

Engine engine_in(const Options& options) {
  return static_cast<Engine>(options.choice("engine", {"small", "shifted", "numbered", "matrix"}));
}

ExactSettings settings_in(const Options& options) {
  return {.crowd = options.flag("crowd"),
          .pairs = options.flag("pairs"),
          .triples = options.flag("triples"),
          .learn = options.flag("learn"),
          .shrink = options.flag("shrink"),
          .lazy = options.flag("lazy")};
}

SolveFunction prepare(const Options& options) { return solve_with(engine_in(options), settings_in(options)); }

}  // namespace

/// The small engine learns nothing that a proof could be made of, so it is passed over.
ProveFunction prepare_proving_auto(const Options& options) {
  return [first = std::max(engine_in(options), Engine::shifted), chosen = settings_in(options)](
             const Instance& instance, Context& context, const ProofSink& sink) {
    const ProofRequest request{*instance.grid, sink};
    ExactSettings settings = chosen;
    settings.proof = &request;
    return solve(*instance.grid, first, settings, context);
  };
}

Solver idastar_triples_solver() {
  return {.name = "idastar-triples",
          .summary = "IDA* on bitsets, with triple distances: auto without its learned failures",
          .problems = {Problem::escape},
          .prepare = without_options(solve_with(Engine::shifted, {.learn = false})),
          .max_cells = kMaxBitsetSide * kMaxBitsetSide,
          .parallel = true,
          .variant_of = "auto"};
}

Solver auto_solver() {
  return {.name = "auto",
          .summary = "IDA* with triple distances and learned failures, or a lighter search where that is faster",
          .problems = {Problem::escape},
          .prepare = prepare,
          .options = {{"crowd", "on", "skip lengths too short for so many people to merge or leave"},
                      {"pairs", "on", "cut a set with a pair that cannot get out in time"},
                      {"triples", "on", "cut a set with a triple that cannot get out in time"},
                      {"learn", "on", "cut a set that holds one that has failed before"},
                      {"shrink", "on", "try to drop members from a failed set before it is stored"},
                      {"lazy", "on", "put off triples and threads until the search has cost as much"},
                      {"engine", "small", "the first engine to consider: small, shifted, numbered or matrix"}},
          .parallel = true};
}

}  // namespace gridbench::escape
