// The baseline: iterative deepening with a byte matrix a node, bounded by the farthest cell's distance to the ring.
//
// The bound never overestimates and commands are tried in dictionary order,
// so the first word found is both the shortest and the smallest.
#include <algorithm>
#include <memory_resource>
#include <string>
#include <vector>

#include "solvers/escape/parts/searches.hpp"

namespace gridbench::escape {
namespace {

class MatrixSearch {
 public:
  MatrixSearch(const Board& board, Context& context)
      : context_(context),
        places_(board.inner_side() * board.inner_side()),
        steps_(context.scratch<Step>(kCommands * places_)),
        matrices_(places_ + 1, 0, context.heap()) {
    for (int position = 1; position <= board.last_position(); ++position) {
      matrices_[board.place(position)] = 1;
      for (Command command = 0; command < kCommands; ++command) {
        const Position next = board.after(position, command);
        steps_[command * places_ + board.place(position)] = {next == kOut ? places_ : board.place(next),
                                                             board.distance(next)};
      }
    }
  }

  Answer solve(int lower_bound) {
    for (int length = lower_bound;; ++length) {
      context_.report_lower_bound(length);
      word_.resize(length);
      matrices_.resize(static_cast<std::size_t>(length + 1) * (places_ + 1));
      if (search(matrices_.data(), length)) return Answer::of_moves(word_);
    }
  }

 private:
  /// A node of a larger board takes so long that count_expanded() alone would notice a timeout late.
  static constexpr int kManyPlaces = 1024;

  /// Where a command leads from one place, and how far that is from the ring.
  struct Step {
    int place;
    int distance;
  };

  /// Each matrix is followed by one byte for those who are out, and then by its child.
  bool search(std::uint8_t* occupied, int moves_left) {
    if (moves_left == 0) return true;
    context_.count_expanded();
    const int places = places_;
    if (places > kManyPlaces) context_.check_time();
    std::uint8_t* const child = occupied + places + 1;
    for (Command command = 0; command < kCommands; ++command) {
      const Step* const steps = &steps_[command * places];
      std::fill_n(child, places, 0);
      int farthest = 0;
      for (int place = 0; place < places; ++place) {
        if (occupied[place] == 0) continue;
        child[steps[place].place] = 1;
        farthest = std::max(farthest, steps[place].distance);
      }
      if (farthest < moves_left && search(child, moves_left - 1)) {
        word_[word_.size() - moves_left] = letter_of(command);
        return true;
      }
    }
    return false;
  }

  Context& context_;
  int places_;
  std::span<Step> steps_;
  std::pmr::vector<std::uint8_t> matrices_;
  std::string word_;
};

Answer solve(const Instance& instance, Context& context) {
  const Board board(*instance.grid, context);
  return board.solvable() ? search_matrices(board, board.farthest_distance(), context) : Answer::no_way();
}

}  // namespace

Answer search_matrices(const Board& board, int lower_bound, Context& context) {
  return MatrixSearch(board, context).solve(lower_bound);
}

Solver idastar_solver() {
  return {.name = "idastar",
          .summary = "IDA* on byte matrices, bounded by the farthest cell (the baseline)",
          .problems = {Problem::escape},
          .prepare = without_options(solve)};
}

}  // namespace gridbench::escape
