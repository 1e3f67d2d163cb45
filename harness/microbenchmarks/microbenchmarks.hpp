// Every solver on every family, under Google Benchmark. A benchmark is named PROBLEM/FAMILY/SIDE/SOLVER.
#pragma once

#include <vector>

#include "base/errors.hpp"
#include "gridbench/family.hpp"
#include "gridbench/solver.hpp"

namespace gridbench {

/// Takes Google Benchmark's flags and --timeout=SECONDS. Call it once in a process.
ExitCode run_microbenchmarks(int argc, char** argv, const std::vector<Solver>& solvers,
                             const std::vector<Family>& families);

}  // namespace gridbench
