#include "problems/shortest/path_rules.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "gridbench/move_rules.hpp"
#include "problems/shortest/maze_verifier.hpp"

namespace gridbench {
namespace {

/// The cell that keeps `move` from being made, if any. It is `from` where the problem has no such move.
std::optional<Cell> obstacle_to(const Move& move, const Instance& instance, Cell from) {
  const Grid& grid = *instance.grid;
  const Cell to = move.from(from);
  if (!grid.is_free(to)) return to;
  if (!move.is_diagonal()) return std::nullopt;
  const MoveRules rules = move_rules(instance.problem);
  if (rules.allows(grid, from, to)) return std::nullopt;
  if (rules.moves == 4) return from;
  return grid.is_free({from.row, to.col}) ? Cell{to.row, from.col} : Cell{from.row, to.col};
}

}  // namespace

bool PathRules::is_solvable(const Instance& instance) const { return has_path(instance); }

std::optional<Answer> PathRules::verified_answer(const Instance& instance) const { return verified_path(instance); }

std::optional<std::string> PathRules::moves_fault(const Instance& instance, const std::string& letters) const {
  const Grid& grid = *instance.grid;
  if (!grid.is_free(instance.start)) return "the start is a wall, so there is no path";
  Cell at = instance.start;
  for (std::size_t step = 0; step < letters.size(); ++step) {
    const Move& move = *move_lettered(moves, letters[step]);
    if (const auto obstacle = obstacle_to(move, instance, at)) {
      if (!grid.contains(*obstacle)) return fmt::format("move {} leaves the grid", step + 1);
      if (*obstacle == move.from(at)) return fmt::format("move {} enters a wall", step + 1);
      if (*obstacle == at) return fmt::format("move {} is diagonal", step + 1);
      return fmt::format("move {} cuts the corner of the wall at row {}, column {}", step + 1, obstacle->row,
                         obstacle->col);
    }
    at = move.from(at);
  }
  if (at == instance.goal) return std::nullopt;
  return stopping_short_in_words(at, letters.size());
}

std::string PathRules::stopping_short_in_words(Cell end, std::size_t /*moves_made*/) const {
  return fmt::format("the path ends at row {}, column {}, not at the goal", end.row, end.col);
}

std::string PathRules::why_there_is_a_way(const Answer* best) const {
  return fmt::format("it says that there is no path, but one has {} moves", best->length);
}

std::string PathRules::why_there_is_no_way(const Answer& answer) const {
  return fmt::format("it gives the length {}, but there is no path", answer.length);
}

Illustration illustrate_trail(const Instance& instance, const Answer* answer, std::span<const Move> moves) {
  Illustration illustration;
  illustration.ends = {instance.start, instance.goal};
  if (answer == nullptr) return illustration;
  illustration.answer_in_words = answer->length == Answer::kNoWay ? "no way" : counted(answer->length, "move");
  illustration.trail = {instance.start};
  for (const char letter : answer->moves) {
    const Move* move = move_lettered(moves, letter);
    const Cell at = illustration.trail.back();
    if (const auto obstacle = move == nullptr ? at : obstacle_to(*move, instance, at)) {
      illustration.fault = instance.grid->contains(*obstacle) ? *obstacle : at;
      break;
    }
    illustration.trail.push_back(move->from(at));
  }
  return illustration;
}

Illustration illustrate_maze_path(const Instance& instance, const Answer* answer, std::size_t /*most_frames*/) {
  return illustrate_trail(instance, answer, kMazeMoves);
}

}  // namespace gridbench
