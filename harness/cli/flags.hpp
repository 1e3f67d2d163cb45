// The flags that several commands share.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "gridbench/problem.hpp"
#include "gridbench/settings.hpp"
#include "harness/analysis/gate.hpp"
#include "harness/cli/command.hpp"
#include "harness/resources.hpp"

namespace gridbench {

// The flags that say what the problem is, and which answers are right.

/// As the next argument.
void add_problem(Command& command, Problem& target);
void add_problem(Command& command, std::optional<Problem>& target);
/// As --problem.
void add_problem_option(Command& command, std::optional<Problem>& target);
void add_map(Command& command, MapOptions& target);
void add_any_shortest(Command& command, bool& target);

// The flags that choose solvers.

/// --python.
void add_functions(Command& command, Text help, SolverChoice& choice);

/// --external, --persistent, --gppc, add_functions() and add_languages().
void add_external(Command& command, SolverChoice& choice);

void add_solutions(Command& command, SolverChoice& choice);

/// --compile and --run-with, which take effect at once.
void add_languages(Command& command);

/// --solvers, --solutions and add_external().
void add_solvers(Command& command, SolverChoice& choice);

/// --vector-target, which takes effect at once. If it is given, its full name is put in `forced`.
void add_vector_target(Command& command, std::string* forced = nullptr);

// The flags that limit threads, time and memory.

/// --jobs, --timeout, --memory and --index-timeout.
void add_resources(Command& command, Resources& target);
/// The same without --jobs.
void add_limits(Command& command, Resources& target);

void add_cpu_timeout(Command& command, Resources& target);

/// --threshold, --metric and --strict. The target's threshold so far is the default.
void add_gate_flags(Command& command, analysis::GateSettings& target, Text metrics);

// The flags of the commands that make instances of their own.

void add_seed(Command& command, std::uint64_t& target, Text help = "Another seed tries other instances");
void add_seconds(Command& command, double& target, Text help = "How long to search");
void add_max_size(Command& command, std::optional<int>& target);
void add_solvable(Command& command, bool& target);
void add_plain(Command& command, bool& target);

}  // namespace gridbench
