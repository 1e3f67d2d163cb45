#include "problems/shortest/keypad_answers.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "problems/definition.hpp"
#include "problems/tokens.hpp"

namespace gridbench {

std::string KeypadRules::why_there_is_no_way(const Answer& /*answer*/) const {
  return "it gives a path, but there is none";
}

std::string KeypadRules::stopping_short_in_words(Cell end, std::size_t moves_made) const {
  const std::string words = PathRules::stopping_short_in_words(end, moves_made);
  return moves_made == 0 ? words : fmt::format("after move {}, {}", moves_made, words);
}

std::string cost_text(double cost) {
  return cost > 0 && cost < 0.1 ? fmt::format("{:.8e}", cost) : fmt::format("{:.8f}", cost);
}

std::string misstated_cost_in_words(double stated, const Answer& path, double cost) {
  return fmt::format("it states the cost {:.16g}, but after move {}, its last, the path has cost {}", stated,
                     path.moves.size(), cost_text(cost));
}

ReadAnswer read_keypad_answer(std::string_view text,
                              const std::function<std::string(const Answer& path, double stated)>& cost_fault) {
  const std::string_view token = take_token(text);
  if (token == "-1") return with_nothing_after({Answer::no_way(), {}}, text);
  const auto stated = parse_number<double>(token);
  if (!stated || !std::isfinite(*stated) || *stated < 0) return unexpected_token("a cost or -1", token);
  const std::string_view digits = take_token(text);
  if (digits.empty() && *stated > 0) return unexpected_token("keypad digits after the cost", digits);

  ReadAnswer read{Answer::of_moves(std::string(digits)), {}};
  read.fault = cost_fault(*read.answer, *stated);
  return with_nothing_after(std::move(read), text);
}

std::string write_keypad_answer(const Instance& instance, const Answer& answer) {
  if (answer.length == Answer::kNoWay) return "-1\n";
  return fmt::format("{}\n{}\n", cost_text(*rules_of(instance.problem).cost(instance, answer)), answer.moves);
}

/// A path is a number too, but has no point, sign or zero. Only a cost above zero has a path after it.
std::vector<std::string_view> split_keypad_answers(const std::vector<Instance>& instances, std::string_view text) {
  return split_at_tokens(instances.size(), text, [](std::string_view so_far, std::string_view rest) {
    const std::string_view token = peek_token(rest);
    const bool path_is_due = parse_number<double>(trimmed(so_far, kWhiteSpace)) > 0;
    const bool may_be_path = token.find_first_of(".-") == std::string_view::npos && token != "0";
    return parse_number<double>(token) && !(path_is_due && may_be_path);
  });
}

Illustration illustrate_keypad_path(const Instance& instance, const Answer* answer, std::size_t /*most_frames*/) {
  Illustration drawn = illustrate_trail(instance, answer, kKeypadMoves);
  if (answer != nullptr && !answer->is_no_way()) {
    const double cost = *rules_of(instance.problem).cost(instance, *answer);
    drawn.answer_in_words = fmt::format("cost {} in {}", cost_text(cost), drawn.answer_in_words);
  }
  return drawn;
}

}  // namespace gridbench
