// How a built-in problem judges a file of several cases. Its answer is a text, with the answer to each case in turn.
#pragma once

#include <memory>
#include <vector>

#include "problems/rules.hpp"

namespace gridbench {

/// Applies `rules`, which know single cases only, to each case of a file.
std::unique_ptr<const Rules> case_by_case(std::unique_ptr<const Rules> rules);

/// `answers` has one for each of `cases`.
Answer answer_to_file(const std::vector<Instance>& cases, const std::vector<Answer>& answers);

/// What the answer to a file says for each of its `cases`. Any text after those is a fault of the last.
std::vector<ReadAnswer> answers_to_cases(const std::vector<Instance>& cases, const Answer& to_file);

}  // namespace gridbench
