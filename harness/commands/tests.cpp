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
#include "harness/external/solutions.hpp"
#include "harness/report/table.hpp"
#include "harness/resources.hpp"
#include "harness/testset/included.hpp"
#include "harness/testset/test_set.hpp"
#include "harness/testset/variety.hpp"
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
  bool any_shortest = false;
  std::vector<std::string> included;
  Resources resources{.timeout_seconds = 4};
};

/// The reference is a right solution too, and a package needs one.
void add_reference(Solvers& solutions, Problem problem) {
  const std::filesystem::path reference = definition_of(problem).packaging.reference;
  const auto is_reference = [&](const PreparedSolver& solution) {
    std::error_code ignored;
    return std::filesystem::equivalent(sources_of(solution.command).front(), reference, ignored);
  };
  if (reference.empty() || std::ranges::any_of(solutions, is_reference)) return;
  PreparedSolver solution = prepare_solver({}, problem, "reference");
  solution.label = "accepted/reference" + reference.extension().string();
  while (std::ranges::count(solutions, solution.label, &PreparedSolver::label) > 0)
    solution.label.insert(solution.label.find('/') + 1, "the-");
  solutions.push_back(std::move(solution));
}

/// A package records what the solutions did for good, so other work on the machine must not make one look slow.
Limits by_cpu_time(Limits limits) {
  if (limits.cpu_timeout) return limits;
  limits.cpu_timeout = limits.timeout;
  *limits.timeout *= kWallPerCpu;
  return limits;
}

std::string size_text(const ProblemTest& test) {
  if (!test.instance.later_cases.empty()) return counted(std::ssize(test.instance.later_cases) + 1, "case");
  return fmt::format("{}x{}", test.instance.grid->rows(), test.instance.grid->cols());
}

std::string which_test_breaks_which(const TestSet& set) {
  std::size_t width = 0;
  std::size_t size_width = std::string_view("1000x1000").size();
  for (const ProblemTest& test : set.tests) {
    width = std::max(width, set.path_of(test).size());
    size_width = std::max(size_width, size_text(test).size());
  }
  std::string text;
  for (const ProblemTest& test : set.tests) {
    std::vector<std::string> broken;
    for (std::size_t solution = 0; solution < set.solutions.size(); ++solution) {
      if (test.breaks(solution)) broken.push_back(printable(set.solutions[solution].label));
    }
    const std::string lead = fmt::format("  {:<{}}  {:>{}}  ", set.path_of(test), width, size_text(test), size_width);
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

/// What the folders promise, and the tests do not bear out.
struct Promises {
  std::string broken;
  std::string unchecked;
};

/// Takes out those that cannot run. Returns a line for each of them that promises nothing.
std::string leave_out(Solvers& solutions, Promises& promises) {
  std::string left_out;
  std::erase_if(solutions, [&](const PreparedSolver& solution) {
    const Runnable& program = solution.program;
    if (program.compiles()) return false;
    const bool is_unknown = program.is_of_unknown_language;
    (!claim_on(solution) ? left_out
     : is_unknown        ? promises.unchecked
                         : promises.broken) +=
        fmt::format("  {}: {}{}\n", printable(solution.label), is_unknown ? "" : kDoesNotCompile,
                    printable(is_unknown ? program.compile_error : first_error_in(program.compile_error)));
    return true;
  });
  return left_out;
}

void hold_to_promises(const TestSet& set, const Grading& grading, Promises& promises) {
  for (std::size_t solution = 0; solution < set.solutions.size(); ++solution) {
    const Grade& grade = grading.grades[solution];
    const std::string label = printable(set.solutions[solution].label);
    const bool is_slow = grade.category == Category::time_limit_exceeded;
    if (!grade.is_as_claimed()) {
      promises.broken += fmt::format("  {} is {}{}\n", label, name_of(grade.category),
                                     is_slow && grade.was_stopped ? "; --timeout gives it more time" : "");
    } else if (grade.claim && is_slow && !grading.time_limit) {
      promises.unchecked += fmt::format("  {}: there is no time limit to hold it to; try a longer --timeout\n", label);
    }
  }
}

ExitCode tests_command(const TestsRequest& request, const Catalog& catalog) {
  check_package_folder(request.out);
  TestSetSettings settings{domain_of(request.problem, request.max_size, true, request.solvable_only),
                           by_cpu_time(limits_of(request.resources)),
                           request.seconds,
                           request.seed,
                           threads_of(request.resources),
                           request.any_shortest};
  settings.domain.cases = cases_for(request.problem, request.solutions);
  IncludedTests included = included_tests(request.included, settings.domain,
                                          {.any_shortest = request.any_shortest, .resources = request.resources});
  if (!included.wrong_answers.empty()) {
    for (const std::string& fault : included.wrong_answers) tell_user(fault);
    tell_user("no tests are written, since the reference may be the one that is wrong");
    return ExitCode::finding;
  }
  settings.included = std::move(included.tests);
  Solvers solutions = prepare_solvers({}, request.problem, request.solutions);
  add_reference(solutions, request.problem);
  Promises promises;
  const std::string left_out = leave_out(solutions, promises);

  stop_gently_on_signals();
  TestSet set = build_test_set(std::move(solutions), catalog.families, settings);
  const Grading grading =
      grade(set, request.resources.cpu_timeout_seconds.value_or(*request.resources.timeout_seconds));
  write_package(request.out, set, grading, settings);
  hold_to_promises(set, grading, promises);

  std::string text = fmt::format("Wrote {} to {}, and dropped {} that added nothing.\n\n",
                                 counted(std::ssize(set.tests), "test"), request.out.string(), set.dropped);
  text += which_test_breaks_which(set) + how_each_fared(set, grading);
  if (!left_out.empty()) text += "\nLeft out:\n" + left_out;
  if (!set.refused.empty()) {
    text += fmt::format("\nThe problem refuses these large tests: {}.\n", fmt::join(set.refused, ", "));
  }
  text += "\n" + report::terminal_paragraph(variety_in_words(set.tests));
  text += "\n" + report::terminal_paragraph(time_limit_text(grading));
  if (!promises.unchecked.empty()) text += "\nNot checked against its folder:\n" + promises.unchecked;
  if (!promises.broken.empty()) text += "\nNot as its folder says:\n" + promises.broken;
  print_to_standard_output(text);
  if (!promises.broken.empty()) return ExitCode::finding;
  return promises.unchecked.empty() ? ExitCode::done : ExitCode::could_not_finish;
}

}  // namespace

Command declare_tests(const Invocation& invocation) {
  Command command("tests", "Build the tests that break a folder's wrong and slow solutions", R"(Examples:
  gridbench tests labyrinth.toml --solutions submissions --out labyrinth
  gridbench tests route --solutions class --out week3 --seconds 300 --solvable --any-shortest
  gridbench tests labyrinth.toml --solutions submissions --include by_hand --out labyrinth)");
  auto& request = command.make<TestsRequest>();
  add_problem(command, request.problem);
  add_solutions(command, request.solutions);
  command.flags.back().required = true;
  add_languages(command);
  command
      .text("--out", "DIR", "A new folder for the problem package; its name is lower-case letters and digits",
            request.out)
      .required = true;
  add_seconds(command, request.seconds,
              "How long to search, on top of compiling and of running each solution on each test");
  command.values("--include", "DIR", "Keep the .in files in this folder as tests; those in sample/ as samples",
                 [&](Text given) { request.included.emplace_back(given); });
  add_seed(command, request.seed);
  add_max_size(command, request.max_size);
  add_solvable(command, request.solvable_only);
  add_any_shortest(command, request.any_shortest);
  add_resources(command, request.resources);
  add_cpu_timeout(command, request.resources);
  command.action = [&] { return tests_command(request, invocation.catalog); };
  return command;
}

}  // namespace gridbench
