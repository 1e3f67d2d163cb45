// Whether a program's output is right, in a user's problem.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "problems/custom/own_problem.hpp"

namespace gridbench {

/// Names the first token in which the output differs from the answer, if any does.
std::optional<std::string> token_difference(std::string_view output, std::string_view answer);

struct CheckerWord {
  enum class Kind { right, wrong, broken };
  Kind kind = Kind::right;
  std::string reason;
};

CheckerWord ask_checker(const CallProgram& checker, CheckerKind kind, std::string_view input, std::string_view output,
                        std::string_view answer);

}  // namespace gridbench
