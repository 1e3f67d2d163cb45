// Answers that are a cost and then a digit of the keypad for each move, as in `octile` and `terrain`.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "problems/shortest/path_rules.hpp"

namespace gridbench {

/// How far, as a share of it, a printed cost may be from that of its moves.
inline constexpr double kPrintedCostTolerance = 1e-4;

class KeypadRules : public PathRules {
 public:
  KeypadRules() : PathRules(kKeypadMoves) {}

 private:
  std::string why_there_is_no_way(const Answer& answer) const override;
  std::string stopping_short_in_words(Cell end, std::size_t moves_made) const override;
};

/// With 8 decimals, or with 9 digits and an exponent where those would say too little.
std::string cost_text(double cost);
std::string misstated_cost_in_words(double stated, const Answer& path, double cost);

/// `cost_fault` says what is wrong with the cost that a path is given with. It returns nothing for a right one.
ReadAnswer read_keypad_answer(std::string_view text,
                              const std::function<std::string(const Answer& path, double stated)>& cost_fault);

/// For a ProblemDefinition. They ask the problem's Rules for a path's cost.
std::string write_keypad_answer(const Instance& instance, const Answer& answer);
std::vector<std::string_view> split_keypad_answers(const std::vector<Instance>& instances, std::string_view text);
Illustration illustrate_keypad_path(const Instance& instance, const Answer* answer, std::size_t most_frames);

}  // namespace gridbench
