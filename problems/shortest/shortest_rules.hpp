// What the problems share whose answer is a shortest sequence of moves.
#pragma once

#include <span>

#include "problems/moves.hpp"
#include "problems/rules.hpp"

namespace gridbench {

/// As it stands: the fewest moves, and of those the smallest sequence of letters.
class ShortestRules : public Rules {
 public:
  explicit ShortestRules(std::span<const Move> allowed) : moves(allowed) {}

  std::optional<std::string> replay_fault(const Instance& instance, const Answer& answer) const override;
  std::optional<Objection> objection(const Instance& instance, const Claim& claim, const Answer* best) const final;
  bool counts_as(const Instance& instance, const Answer& answer, const Answer& other, bool any_shortest) const override;
  std::optional<double> cost(const Instance& /*instance*/, const Answer& answer) const override {
    return static_cast<double>(answer.length);
  }

 protected:
  /// Every letter is one of `moves`.
  virtual std::optional<std::string> moves_fault(const Instance& instance, const std::string& letters) const = 0;

  /// The reason against "no way", when there is one. `best` may be null.
  virtual std::string why_there_is_a_way(const Answer* best) const = 0;
  /// The reason against any other answer, when there is none.
  virtual std::string why_there_is_no_way(const Answer& answer) const = 0;

  /// What is wrong with an answer that has passed its replay, beside the best one.
  virtual std::optional<Objection> shortfall(const Instance& instance, const Claim& claim, const Answer& best) const;
  /// What to add to the reason against a path.
  virtual std::string hint_on(const Instance& /*instance*/, const Answer& /*answer*/, Fault /*fault*/) const {
    return {};
  }
  /// How to spell a move in a reason.
  virtual std::string word_for(char letter) const { return {letter}; }
  /// Names the first difference between two sequences of the same length.
  virtual std::string smaller_in_words(const std::string& given, const std::string& smaller) const;

  const std::span<const Move> moves;
};

}  // namespace gridbench
