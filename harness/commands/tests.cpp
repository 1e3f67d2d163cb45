// `gridbench tests`: builds the tests that tell a folder's right solutions from its wrong and slow ones.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "gridbench/settings.hpp"
#include "harness/catalog.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/external/programs.hpp"
#include "harness/report/table.hpp"
#include "harness/resources.hpp"
#include "harness/testset/test_set.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

struct TestsRequest {
  Problem problem{};
  SolverChoice solutions;  ///< Source files only.
  std::filesystem::path out;
  double seconds = 60;
  std::uint64_t seed = 1;
  std::optional<int> max_size;
  bool solvable_only = false;
  Resources resources{.timeout_seconds = 4};
};

/// The reference is a right solution too, and a package needs one.
SolverChoice with_reference(SolverChoice choice, Problem problem) {
  const std::filesystem::path reference = definition_of(problem).packaging.reference;
  const auto is_reference = [&](const ExternalProgram& program) {
    std::error_code ignored;
    return std::filesystem::equivalent(program.command, reference, ignored);
  };
  if (!reference.empty() && std::ranges::none_of(choice.external, is_reference)) {
    choice.external.push_back({"accepted/reference" + reference.extension().string(), reference.string()});
  }
  return choice;
}

/// A package records what the solutions did for good, so other work on the machine must not make one look slow.
Limits by_cpu_time(Limits limits) {
  if (limits.cpu_timeout) return limits;
  limits.cpu_timeout = limits.timeout;
  *limits.timeout *= kWallPerCpu;
  return limits;
}

std::string size_text(const ProblemTest& test) {
  return fmt::format("{}x{}", test.instance.grid->rows(), test.instance.grid->cols());
}

std::string which_test_breaks_which(const TestSet& set) {
  std::string text;
  for (const ProblemTest& test : set.tests) {
    std::vector<std::string> broken;
    for (std::size_t solution = 0; solution < set.solutions.size(); ++solution) {
      if (test.breaks(solution)) broken.push_back(printable(set.solutions[solution].label));
    }
    const std::string lead = fmt::format("  {:<28} {:>9}  ", set.path_of(test), size_text(test));
    text += broken.empty() ? std::string(trimmed(lead, " ")).insert(0, "  ") + "\n"
                           : report::terminal_paragraph(fmt::format("breaks {}", fmt::join(broken, ", ")), lead);
  }
  return text;
}

std::string how_each_fared(const TestSet& set, const Grading& grading) {
  std::string broken;
  std::string unbroken;
  for (std::size_t solution = 0; solution < set.solutions.size(); ++solution) {
    const Grade& grade = grading.grades[solution];
    const std::string label = printable(set.solutions[solution].label);
    const double seconds = static_cast<double>(set.most_cpu_ns(solution)) * 1e-9;
    if (grade.test == nullptr) {
      unbroken += fmt::format("  {}: at most {:.3f} s, and no failure in a search of {}\n", label, seconds,
                              counted(set.searched[solution], "instance"));
      continue;
    }
    const std::string& reason = grade.test->results[solution]->reason;
    broken += fmt::format("  {}: {} on {} ({}): {}\n", label, name_of(grade.category), set.path_of(*grade.test),
                          size_text(*grade.test), reason.empty() ? fmt::format("it takes {:.3f} s", seconds) : reason);
  }
  return (broken.empty() ? "" : "\nBroken:\n" + broken) + (unbroken.empty() ? "" : "\nNothing broke:\n" + unbroken);
}

std::string time_limit_text(const Grading& grading) {
  if (std::ranges::count(grading.grades, Category::accepted, &Grade::category) == 0) {
    return "No solution is right, so there is no time limit to give.";
  }
  std::string times = fmt::format("The slowest right solution takes {:.3f} s of CPU time", grading.slowest_right);
  if (grading.fastest_slow) {
    times += fmt::format(", and the fastest slow one {}{:.3f} s", grading.fastest_slow_was_stopped ? "more than " : "",
                         *grading.fastest_slow);
  }
  if (!grading.time_limit) return "No time limit parts the right solutions from the slow ones. " + times + ".";
  const bool is_whole = *grading.time_limit == std::floor(*grading.time_limit);
  return fmt::format("Time limit: {:g} s. {}.{}", *grading.time_limit, times,
                     is_whole ? "" : " A judge that takes only whole seconds needs larger grids to part them.");
}

ExitCode tests_command(const TestsRequest& request, const Catalog& catalog) {
  check_package_folder(request.out);
  const Domain domain = domain_of(request.problem, request.max_size, true, request.solvable_only);
  Solvers solutions = prepare_solvers({}, request.problem, with_reference(request.solutions, request.problem));
  std::string left_out;
  std::string surprises;
  std::erase_if(solutions, [&](const PreparedSolver& solution) {
    if (solution.program.compiles()) return false;
    (claimed_category(solution.label) ? surprises : left_out) +=
        fmt::format("  {}: {}{}\n", printable(solution.label), kDoesNotCompile,
                    printable(first_error_in(solution.program.compile_error)));
    return true;
  });

  stop_gently_on_signals();
  const Limits limits = by_cpu_time(limits_of(request.resources));
  const TestSet set = build_test_set(std::move(solutions), catalog.families,
                                     {domain, limits, request.seconds, request.seed, threads_of(request.resources)});
  const Grading grading =
      grade(set, request.resources.cpu_timeout_seconds.value_or(*request.resources.timeout_seconds));
  write_package(request.out, set, grading, domain, limits);

  for (std::size_t solution = 0; solution < set.solutions.size(); ++solution) {
    const Grade& grade = grading.grades[solution];
    if (grade.is_as_claimed()) continue;
    surprises += fmt::format("  {} is {}{}\n", printable(set.solutions[solution].label), name_of(grade.category),
                             grade.category == Category::time_limit_exceeded ? "; --timeout gives it more time" : "");
  }
  std::string text = fmt::format("Wrote {} to {}, and dropped {} that added nothing.\n\n",
                                 counted(std::ssize(set.tests), "test"), request.out.string(), set.dropped);
  text += which_test_breaks_which(set) + how_each_fared(set, grading);
  if (!left_out.empty()) text += "\nLeft out:\n" + left_out;
  if (!set.refused.empty()) {
    text += fmt::format("\nThe problem refuses the full-size grids of: {}.\n", fmt::join(set.refused, ", "));
  }
  text += "\n" + report::terminal_paragraph(time_limit_text(grading));
  if (!surprises.empty()) text += "\nNot as its folder says:\n" + surprises;
  print_to_standard_output(text);
  return surprises.empty() ? ExitCode::done : ExitCode::finding;
}

}  // namespace

Command declare_tests(const Invocation& invocation) {
  Command command("tests", "Build the tests that break a folder's wrong and slow solutions", R"(Examples:
  gridbench tests labyrinth.toml --solutions submissions --out labyrinth
  gridbench tests route --solutions class --out week3 --seconds 300 --solvable)");
  auto& request = command.make<TestsRequest>();
  add_problem(command, request.problem);
  add_solutions(command, request.solutions);
  command.flags.back().required = true;
  add_languages(command);
  command
      .text("--out", "DIR", "A new folder for the problem package; its name is lower-case letters and digits",
            request.out)
      .required = true;
  add_seconds(command, request.seconds, "How long to work, unless running the tests alone takes longer");
  add_seed(command, request.seed);
  add_max_size(command, request.max_size);
  add_solvable(command, request.solvable_only);
  add_resources(command, request.resources);
  add_cpu_timeout(command, request.resources);
  command.action = [&] { return tests_command(request, invocation.catalog); };
  return command;
}

}  // namespace gridbench
