// The list of commands, and what is done around every one of them.
#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/outputs.hpp"
#include "harness/cli/command.hpp"
#include "harness/identity.hpp"
#include "harness/store/results_folder.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

/// Keeps an input on which the problem's own program has failed, and says where.
std::string keep_unjudged(const Instance& instance, const std::filesystem::path* named_folder) try {
  const std::filesystem::path folder = named_folder != nullptr && !named_folder->empty()
                                           ? *named_folder
                                           : new_results_folder(utc_now("unjudged-%Y-%m-%d_%H%M%S"));
  return fmt::format("which is kept in {}.in",
                     write_under_free_name(folder / "unjudged", {{".in", format_case(instance)}}).string());
} catch (const CannotFinish& cause) {
  return fmt::format("which could not be kept: {}", cause.what());
}

}  // namespace

ExitCode run_command_line(int argc, char** argv, const Catalog& catalog) {
  const Command program(
      "gridbench", "Generates grids, solves them with many solvers in parallel, checks every answer, and times it.",
      R"(Examples:
  gridbench run quick              compare the built-in solvers
  gridbench solve route mazes.txt  answer a contest's file
  gridbench stress --help          the options and examples of one command

Exit codes: 0 done; 1 a wrong answer, a crash or a regression; 2 bad usage or input; 3 could not finish.)");

  Invocation invocation{{argv, argv + argc}, catalog};
  if (invocation.words.empty()) invocation.words.push_back(program.name);
  const std::vector<Command> commands = {
      declare_list(invocation),      //
      declare_solve(invocation),     //
      declare_generate(invocation),  //
      declare_import(invocation),    //
      declare_run(invocation),       //
      declare_check(invocation),     //
      declare_stress(invocation),    //
      declare_hunt(invocation),      //
      declare_tests(invocation),     //
      declare_show(invocation),      //
      declare_report(invocation),    //
      declare_compare(invocation),   //
      declare_ab(invocation),        //
      declare_merge(invocation),     //
  };
  const Command* chosen = parse_command_line({invocation.words.begin() + 1, invocation.words.end()}, program,
                                             std::string(program_version()), commands);
  try {
    return chosen != nullptr ? chosen->action() : ExitCode::done;
  } catch (const JudgingFailed& failure) {
    throw CannotFinish(fmt::format("{}, {}", failure.what(), keep_unjudged(failure.instance, chosen->folder)));
  }
}

}  // namespace gridbench
