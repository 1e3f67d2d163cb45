// `escape` answers as text: a command to a line, and an empty line between two answers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "problems/rules.hpp"

namespace gridbench {

std::string write_escape_answer(const Instance& instance, const Answer& answer);
ReadAnswer read_escape_answer(const Instance& instance, std::string_view text);
std::vector<std::string_view> split_escape_answers(const std::vector<Instance>& instances, std::string_view text);

}  // namespace gridbench
