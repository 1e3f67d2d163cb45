// Which of the compiled vector targets the solvers use. By default it is the best that the CPU has.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gridbench {

/// The targets that are compiled in and that this CPU can run, the best first.
std::vector<std::string> available_vector_targets();

/// Call while no solver runs. Throws BadInput if `name` is not available.
void force_vector_target(std::string_view name);

std::string current_vector_target();

}  // namespace gridbench
