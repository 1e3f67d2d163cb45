// Arrays as answers. The other way is in gridbench/arrays.hpp.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "gridbench/arrays.hpp"
#include "problems/rules.hpp"

namespace gridbench {

inline constexpr std::array<std::string_view, 6> kAnswerKeys{"cost",  "path",     "path_offsets",
                                                             "field", "commands", "commands_offsets"};

/// The inverse of answer_array(), for any type of number. What is wrong with the array is the answer's fault.
ReadAnswer answer_in(const Instance& instance, const std::optional<ArrayView>& array);

/// The key of the array that the problem's answers cannot do without.
std::string_view answer_key(Problem problem);

/// The inverse of answer_arrays(). Throws BadInput unless the arrays can be cut into one answer for each instance.
/// There is at least one instance. A `cost` that is not that of its path is a fault.
std::vector<ReadAnswer> answers_in(std::span<const Instance> instances, const ArrayViews& arrays);

}  // namespace gridbench
