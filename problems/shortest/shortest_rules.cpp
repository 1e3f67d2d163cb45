#include "problems/shortest/shortest_rules.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/text.hpp"

namespace gridbench {

std::optional<std::string> ShortestRules::replay_fault(const Instance& instance, const Answer& answer) const {
  if (answer.length < Answer::kNoWay) return fmt::format("{} is not a length", answer.length);
  if (answer.length == Answer::kNoWay) return std::nullopt;
  if (std::cmp_not_equal(answer.length, answer.moves.size())) {
    return fmt::format("the length is given as {}, but the path has {} moves", answer.length, answer.moves.size());
  }
  for (std::size_t step = 0; step < answer.moves.size(); ++step) {
    if (move_lettered(moves, answer.moves[step]) == nullptr) {
      return fmt::format("move {} is {}, which is not a move", step + 1, in_quotes(answer.moves.substr(step, 1)));
    }
  }
  return moves_fault(instance, answer.moves);
}

std::optional<Objection> ShortestRules::objection(const Instance& instance, const Claim& claim,
                                                  const Answer* best) const {
  const bool says_no_way = claim.answer.length == Answer::kNoWay;
  if (best != nullptr && best->length == Answer::kNoWay) {
    if (says_no_way) return std::nullopt;
    return Objection{Fault::missed_no_way,
                     why_there_is_no_way(claim.answer) + hint_on(instance, claim.answer, Fault::invalid)};
  }
  if (says_no_way) return Objection{Fault::false_no_way, why_there_is_a_way(best)};
  if (auto fault = replay_fault(instance, claim.answer)) {
    return Objection{Fault::invalid, *fault + hint_on(instance, claim.answer, Fault::invalid)};
  }
  if (best == nullptr) return std::nullopt;
  if (claim.lower_bound && static_cast<double>(*claim.lower_bound) > cost(instance, *best)) {
    return Objection{Fault::false_bound, fmt::format("it claims that {} moves are needed, but {} are enough",
                                                     *claim.lower_bound, best->length)};
  }
  std::optional<Objection> objection = shortfall(instance, claim, *best);
  if (objection) objection->reason += hint_on(instance, claim.answer, objection->fault);
  return objection;
}

std::optional<Objection> ShortestRules::shortfall(const Instance& instance, const Claim& claim,
                                                  const Answer& best) const {
  const Answer& answer = claim.answer;
  if (answer.length < best.length) {
    return Objection{Fault::invalid, fmt::format("it gives the length {}, but the shortest path has {} moves",
                                                 answer.length, best.length)};
  }
  if (!claim.exact || counts_as(instance, answer, best, claim.any_shortest)) return std::nullopt;
  if (answer.length > best.length) {
    return Objection{Fault::not_shortest,
                     fmt::format("it takes {} moves, but {} are enough", answer.length, best.length)};
  }
  return Objection{Fault::not_smallest,
                   smaller_in_words(answer.moves, best.moves) + "; --any-shortest accepts any tie-break"};
}

bool ShortestRules::counts_as(const Instance& /*instance*/, const Answer& answer, const Answer& other,
                              bool any_shortest) const {
  return answer.length == other.length && (any_shortest || answer.length <= 0 || answer.moves == other.moves);
}

std::string ShortestRules::smaller_in_words(const std::string& given, const std::string& smaller) const {
  const auto [theirs, ours] = std::ranges::mismatch(given, smaller);
  return fmt::format("shortest, but a smaller answer has {} in place of {} as move {}", word_for(*ours),
                     word_for(*theirs), ours - smaller.begin() + 1);
}

}  // namespace gridbench
