// Times a C++ solver in a worker. If the worker dies or has to be killed, the call that it was in gets the blame, and
// a new worker does the rest.
#pragma once

#include <optional>
#include <string_view>

#include "harness/measure/timer.hpp"
#include "harness/measure/worker/worker.hpp"

namespace gridbench {

/// Sets `worker` up for a solver, and returns that solver's facts. Empty if the worker is gone. Throws BadInput.
std::optional<PreparedSolver> set_up_worker(Worker& worker, Problem problem, std::string_view spelling,
                                            const TimingMethod& method);

}  // namespace gridbench
