// MoveRules as the options after a problem's name, and the other options that a wrong answer may have been made for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridbench/move_rules.hpp"
#include "gridbench/options.hpp"

namespace gridbench {

std::vector<Option> move_options();
/// Throws BadInput for settings that contradict each other.
MoveRules move_rules_from(const Options& options, std::string_view problem);
/// The name with the options that differ from their defaults.
std::string name_with_options(std::string_view problem, const MoveRules& rules);

/// The end of a reason against an answer, such as "; it is right for terrain:moves=8:cut=2". It is empty if no other
/// options explain the answer. With `stated_cost`, they must also give the path that cost.
std::string other_options_for_path(const Instance& instance, const std::string& digits,
                                   std::optional<double> stated_cost = {});
/// Likewise. `wrong_cell` is one whose cost is wrong under the instance's own options.
std::string other_options_for_field(const Instance& instance, const std::vector<double>& field, Cell wrong_cell);

}  // namespace gridbench
