#include "harness/cli/flags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <limits>

#include "harness/external/languages.hpp"
#include "harness/external/programs.hpp"
#include "harness/source/problem_choice.hpp"
#include "problems/definition.hpp"
#include "solvers/vector_target.hpp"

namespace gridbench {
namespace {

std::string problem_help() {
  std::string names;
  for (const Problem problem : built_in_problems()) names += traits_of(problem).name + ", ";
  return names + "or the path of your own problem's file";
}

void add_program(Command& command, Protocol protocol, Text help, SolverChoice& choice) {
  const char* placeholder = protocol == Protocol::python ? "NAME=FILE.py:FUNCTION" : "NAME=COMMAND";
  command.values("--" + std::string(name_of(protocol)), placeholder, help,
                 [protocol, &choice](Text given) { choice.external.push_back(external_from(given, protocol)); });
}

}  // namespace

void add_problem(Command& command, Problem& target) {
  command.value("problem", "", problem_help(), [&target](Text given) { target = chosen_problem(given); });
}

void add_problem(Command& command, std::optional<Problem>& target) {
  command.value("problem", "", problem_help(), [&target](Text given) { target = chosen_problem(given); });
}

void add_problem_option(Command& command, std::optional<Problem>& target) {
  command.value("--problem", "P", problem_help(), [&target](Text given) { target = chosen_problem(given); });
}

void add_map(Command& command, MapOptions& target) {
  command.text("--map", "FILE", "The map of a Moving AI scenario (default: the file beside it)", target.file);
  command.text("--costs", "COSTS", "What a map's letters cost: a file, or a list such as '.=1,S=3,T=0'", target.costs);
}

void add_any_shortest(Command& command, bool& target) {
  command.flag("--any-shortest", "Accept any shortest answer, not only the smallest", target);
}

void add_functions(Command& command, Text help, SolverChoice& choice) {
  add_program(command, Protocol::python, help, choice);
}

void add_external(Command& command, SolverChoice& choice) {
  add_program(command, Protocol::external, "A shell command or a source file that reads one case and prints its answer",
              choice);
  add_program(command, Protocol::persistent, "One that reads a grid once, and then answers queries on it", choice);
  add_program(command, Protocol::gppc, "An entry built with the start kit of the Grid-based Path Planning Competition",
              choice);
  add_functions(command, "A Python function that takes a case of NumPy arrays, and returns its answer", choice);
  add_languages(command);
}

void add_solutions(Command& command, SolverChoice& choice) {
  command.flag("--one-case", "Give a program each case alone, where the contest's files hold several", choice.one_case);
  command.values(
      "--solutions", "DIR", "Every source file under DIR, named by its path from there; or one file",
      [&choice](Text given) { std::ranges::move(solutions_under(given), std::back_inserter(choice.external)); });
}

void add_languages(Command& command) {
  const auto add = [&](Step step, Text help) {
    const auto change = [step](Text given) { change_command(step, given); };
    command.values(flag_for(step), "LANGUAGE=COMMAND", help, change).comes_first = true;
  };
  add(Step::compile, "How to compile source files, as in 'cpp=clang++ -O2 -o {program} {source}'");
  add(Step::run, "How to run them, as in 'python=pypy3 {source}'");
}

void add_solvers(Command& command, SolverChoice& choice) {
  command.values(
      "--solvers", "A,B",
      "Built-in solvers, with options as in beam:width=512 (default: the exact ones without an index)",
      [&choice](Text given) { std::ranges::move(solvers_from(given), std::back_inserter(choice.built_in)); });
  add_solutions(command, choice);
  add_external(command, choice);
}

void add_vector_target(Command& command, std::string* forced) {
  Flag& flag = command.value("--vector-target", "NAME",
                             "Force the solvers' vector code (`gridbench list` has the names)", [forced](Text given) {
                               force_vector_target(given);
                               if (forced != nullptr) *forced = current_vector_target();
                             });
  flag.environment_variable = "GRIDBENCH_VECTOR_TARGET";
}

void add_resources(Command& command, Resources& target) {
  command.value("--jobs", "N", "The most threads, a solver's own included (default: the usable CPUs)",
                [&target](Text given) {
                  target.jobs = number_between("--jobs", given, 1, kMostThreads);
                  limit_compilers(target.jobs);
                });
  add_limits(command, target);
}

void add_limits(Command& command, Resources& target) {
  const std::string timeout = target.timeout_seconds ? fmt::format("{}", *target.timeout_seconds) : "none";
  command.number("--timeout", "SECONDS", "For one solve (default " + timeout + ")", target.timeout_seconds,
                 kLeastSeconds, kMostSeconds);
  command.number_with_default("--memory", "MIB", "For one solve, and for an index", target.memory_mib, std::int64_t{1},
                              kMostMebibytes);
  command.number_with_default("--index-timeout", "SECONDS", "For building a solver's index of one grid",
                              target.index_timeout_seconds, kLeastSeconds, kMostSeconds);
}

void add_cpu_timeout(Command& command, Resources& target) {
  const auto set = [&target](Text given) {
    // A --timeout is set after this.
    target.cpu_timeout_seconds = number_between("--cpu-timeout", given, kLeastSeconds, kMostSeconds);
    if (target.timeout_seconds)
      target.timeout_seconds = std::max(*target.timeout_seconds, kWallPerCpu * *target.cpu_timeout_seconds);
  };
  command.value("--cpu-timeout", "SECONDS", "CPU time for one solve by an external program (default none)", set)
      .comes_first = true;
}

void add_gate_flags(Command& command, analysis::GateSettings& target, Text metrics) {
  command.value("--threshold", "FRACTION",
                fmt::format("The change that does not matter, as 0.05 or 5% (default {:g})", target.threshold),
                [&target](Text given) { target.threshold_of_answers = target.threshold = threshold_from(given); });
  command.text("--metric", "NAME", "What to compare: " + metrics, target.metric);
  command.flag("--strict", "Exit 3 if any solver is unsure", target.strict);
}

void add_seed(Command& command, std::uint64_t& target, Text help) {
  command.number_with_default("--seed", "S", help, target, std::uint64_t{0}, std::numeric_limits<std::uint64_t>::max());
}

void add_seconds(Command& command, double& target, Text help) {
  command.number_with_default("--seconds", "S", help, target, kLeastSeconds, kMostSeconds);
}

void add_max_size(Command& command, std::optional<int>& target) {
  command.number("--max-size", "N", "The largest side (default: the contest's, or the max_size of a problem's file)",
                 target, 1, 16384);
}

void add_solvable(Command& command, bool& target) {
  command.flag("--solvable", "Only grids that have a way through them", target);
}

void add_plain(Command& command, bool& target) {
  command.flag("--plain", "Leave out the comments, so that a contest solution can read the file", target);
}

}  // namespace gridbench
