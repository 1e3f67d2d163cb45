// The exit codes of gridbench-micro, with the built-in solvers and with planted faults.
#include "harness/microbenchmarks/microbenchmarks.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "generators/generator.hpp"
#include "problems/definition.hpp"
#include "solvers/built_in_solvers.hpp"
#include "tests/support/fixtures.hpp"

namespace gridbench {
namespace {

/// In a child process, since Google Benchmark runs only once in each.
void expect_exit(ExitCode code, const char* message, const std::vector<Solver>& solvers, const std::string& filter,
                 const std::string& flag = "--timeout=5") {
  std::vector<std::string> words{"gridbench-micro", "--benchmark_min_time=0.001", "--benchmark_filter=" + filter, flag};
  std::vector<char*> arguments(words.size());
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  const int count = static_cast<int>(arguments.size());
  EXPECT_EXIT(std::exit(static_cast<int>(run_microbenchmarks(count, arguments.data(), solvers, built_in_families()))),
              ::testing::ExitedWithCode(static_cast<int>(code)), message);
}

std::vector<Solver> planted(SolveFunction solve) {
  return {{"planted", "", {Problem::route, Problem::distance, Problem::escape}, without_options(std::move(solve))}};
}

TEST(Microbenchmarks, TheBuiltInSolversPass) {
  expect_exit(
      ExitCode::done, "", built_in_solvers(),
      "route/rooms/32/|distance/random/10/|escape/random/6/auto|octile/rooms/32/|(terrain|field)/noise/32/auto");
}

TEST(Microbenchmarks, AWrongLengthIsAFinding) {
  const auto too_long = [](const Instance& instance, Context&) {
    return Answer::of_length(verified_maze_answer(instance).length + 2);
  };
  expect_exit(ExitCode::finding, "wrong answer at seed 0: it takes", planted(too_long), "distance/random/10/");
}

TEST(Microbenchmarks, AnAnswerThatGoesWrongOnlyInTheTimedPassesIsAFinding) {
  const Grid* last = nullptr;
  int solves = 0;
  // In the pool of 8192, the grid of the untimed pass's 8000th solve is first met again in a timed pass.
  const auto tiring = [&](const Instance& instance, Context&) {
    if (last == instance.grid.get()) return Answer::no_way();
    if (++solves == 8000) last = instance.grid.get();
    return verified_maze_answer(instance);
  };
  expect_exit(ExitCode::finding, "says that there is no path", planted(tiring), "distance/random/10/");
}

TEST(Microbenchmarks, ASolverThatWritesToAGridIsAFindingAndSpoilsNoOther) {
  std::vector<Solver> solvers = planted([](const Instance& instance, Context&) {
    Answer answer = verified_maze_answer(instance);
    const_cast<Grid&>(*instance.grid).set_wall(instance.goal);
    return answer;
  });
  solvers.push_back(planted([](const Instance& instance, Context&) {
                      if (!instance.grid->is_free(instance.goal)) std::abort();
                      return verified_maze_answer(instance);
                    }).front());
  solvers.back().name = "other";
  expect_exit(ExitCode::finding, "planted: it wrote to the grid of seed 0", solvers, "route/random/32/");
}

TEST(Microbenchmarks, ASolverThatRemembersIsTimedOnNewInstances) {
  std::map<std::uint64_t, Answer> met;
  std::size_t repeated = 0;
  // It takes its time only while it is being found out, and gives up if a whole pass of 2048 comes again.
  const auto remembering = [&](const Instance& instance, Context&) {
    const auto [known, is_new] = met.try_emplace(hash_of(instance));
    if (is_new && met.size() < 100) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    repeated += is_new ? 0 : 1;
    if (repeated >= 2048) std::abort();
    if (is_new) known->second = verified_maze_answer(instance);
    return known->second;
  };
  expect_exit(ExitCode::done, "planted remembers answers", planted(remembering), "route/random/32/");
}

TEST(Microbenchmarks, AValidEscapeThatIsNotTheShortestIsAFinding) {
  const Solver& best = solver_named(built_in_solvers(), Problem::escape, "auto");
  const SolveFunction solve = best.prepare(Options(best.name, best.options, ""));
  const auto wasteful = [&](const Instance& instance, Context& context) {
    return Answer::of_moves(solve(instance, context).moves + "E");
  };
  expect_exit(ExitCode::finding, "wrong answer at seed 0", planted(wasteful), "escape/random/6/");
}

TEST(Microbenchmarks, AnExceptionIsAFinding) {
  const auto crashing = [](const Instance&, Context&) -> Answer { throw std::logic_error("planted"); };
  expect_exit(ExitCode::finding, "crash at seed 0: .*planted", planted(crashing), "distance/random/10/");
}

TEST(Microbenchmarks, AnEndlessSolverIsSkipped) {
  const auto endless = [](const Instance&, Context& context) -> Answer {
    while (true) context.count_expanded();
  };
  expect_exit(ExitCode::done, "", planted(endless), "distance/random/10/", "--timeout=0.01");
}

TEST(Microbenchmarks, BadUsageIsRefused) {
  expect_exit(ExitCode::bad_input, "benchmark_list_tests", built_in_solvers(), "no such benchmark");
  expect_exit(ExitCode::bad_input, "needs seconds", built_in_solvers(), "distance/random/10/bfs", "--timeout=soon");
  expect_exit(ExitCode::bad_input, "unknown argument", built_in_solvers(), "distance/random/10/bfs", "--fast");
}

}  // namespace
}  // namespace gridbench
