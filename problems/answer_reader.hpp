// Reads answers as a program prints them. White space is free, as with a judge; every token must be right.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridbench/problem.hpp"

namespace gridbench {

/// An answer, or why the text is not one.
struct ReadAnswer {
  std::optional<Answer> answer;
  std::string fault;
};

/// All of `text` as one answer.
ReadAnswer read_answer(Problem problem, std::string_view text);

/// Cuts the answers to `instances`, which are of one problem, apart, so that a bad one does not spoil the next.
/// There is a piece for each instance, which is empty if the text ends early, and then one for all that is left.
std::vector<std::string_view> split_answers(const std::vector<Instance>& instances, std::string_view text);

}  // namespace gridbench
