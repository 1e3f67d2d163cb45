// What the problems share whose answer leads from a start to a goal.
#pragma once

#include "problems/definition.hpp"
#include "problems/shortest/shortest_rules.hpp"

namespace gridbench {

/// A move needs the cell that it enters free, and a diagonal one what the problem's MoveRules ask for.
class PathRules : public ShortestRules {
 public:
  using ShortestRules::ShortestRules;

  /// By straight moves. Diagonal ones reach no other cell, unless they may pass between two walls.
  bool is_solvable(const Instance& instance) const override;
  /// The smallest of the shortest 4-connected paths.
  std::optional<Answer> verified_answer(const Instance& instance) const override;

 protected:
  std::optional<std::string> moves_fault(const Instance& instance, const std::string& letters) const override;
  std::string why_there_is_a_way(const Answer* best) const override;
  std::string why_there_is_no_way(const Answer& answer) const override;
  virtual std::string stopping_short_in_words(Cell end, std::size_t moves_made) const;
};

/// The ends, and the trail of an answer made of `moves`, which may be null.
Illustration illustrate_trail(const Instance& instance, const Answer* answer, std::span<const Move> moves);
/// ProblemDefinition::illustrate for kMazeMoves.
Illustration illustrate_maze_path(const Instance& instance, const Answer* answer, std::size_t most_frames);

}  // namespace gridbench
