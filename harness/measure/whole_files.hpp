// How a solver that knows single cases only is taken through a file of several.
#pragma once

#include <functional>
#include <memory>

#include "harness/measure/timer.hpp"

namespace gridbench {

/// Calls `measure` for each case of `file`, until one is not `ok`. Times and counts add up.
Measurement measure_case_by_case(const Instance& file, const std::function<Measurement(const Instance&)>& measure);

/// A timer that does the same.
std::unique_ptr<SolverTimer> case_by_case_timer(std::unique_ptr<SolverTimer> timer);

}  // namespace gridbench
