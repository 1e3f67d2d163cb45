// Cases and answers as the judges write them.
#pragma once

#include <cstdint>
#include <string>

#include "gridbench/problem.hpp"

namespace gridbench {

/// The size line and the rows.
std::string format_case(const Instance& instance);

/// One answer as `solve` prints it, without the empty line that separates `escape` answers.
std::string format_answer(Problem problem, const Answer& answer);

/// XXH3-64 of format_answer().
std::uint64_t hash_of(Problem problem, const Answer& answer);

}  // namespace gridbench
