// What a package says of its inputs: to a judge, and to a reader.
#pragma once

#include <string>

#include "harness/stress/domain.hpp"

namespace gridbench {

/// A Python program that accepts exactly the inputs that are written in the problem's format and keep to its ranges.
std::string format_validator(const Domain& domain);

/// A package needs a statement. This one, in LaTeX, says what is known, for the setter to go on from.
std::string statement_of(const Domain& domain);

}  // namespace gridbench
