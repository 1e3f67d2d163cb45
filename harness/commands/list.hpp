// `gridbench list`: the problems, solvers and families, with what each supports.
#pragma once

#include "harness/catalog.hpp"
#include "harness/exit_code.hpp"

namespace gridbench {

ExitCode list_command(const Catalog& catalog);

}  // namespace gridbench
