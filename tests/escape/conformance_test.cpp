// What every solver in the list must do, and what `auto` and `beam` promise on large boards and at the limits.
#include <gtest/gtest.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "problems/definition.hpp"
#include "tests/escape/boards.hpp"
#include "tests/support/fixtures.hpp"

namespace gridbench::testing {
namespace {

using namespace std::chrono_literals;

std::string answers_to(const std::string& file, std::string_view solver, const Limits& limits = {}) {
  std::string text;
  std::string separator;
  for (const Instance& board : cases_in(Problem::escape, file + ".in")) {
    text += std::exchange(separator, "\n") + format_answer(board, solve(solver, board, limits));
  }
  return text;
}

std::string known_answers_to(const std::string& file) { return text_of(case_path(file + ".out")); }

std::vector<std::string> solver_names(bool exact) {
  std::vector<std::string> names;
  for (const Solver& solver : built_in_solvers()) {
    if (solves(solver, Problem::escape) && solver.exact == exact) names.push_back(solver.name);
  }
  return names;
}

std::string test_name(const ::testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::ranges::replace(name, '-', '_');
  return name;
}

Instance hard_board() { return generated("random", 21, 0.25, 1); }

class ExactSolver : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Listed, ExactSolver, ::testing::ValuesIn(solver_names(true)), test_name);

TEST_P(ExactSolver, GivesTheKnownAnswersUpToTheJudgesSize) {
  for (const std::string file : {"escape-small", "escape-8", "escape-8-hard"}) {
    EXPECT_EQ(answers_to(file, GetParam()), known_answers_to(file)) << file;
  }
}

TEST_P(ExactSolver, AgreesWithTheBaselineOnEveryBoardUpToFourByFour) {
  const SolveFunction solver = escape_solver(GetParam());
  const SolveFunction baseline = escape_solver("idastar");
  Workspace workspace;
  for (int side = 1; side <= 4; ++side) {
    for (int walls = 0; walls < 1 << (side * side); ++walls) {
      // No corner is next to an inner cell, so those of the largest boards stay free.
      if (side == 4 && (walls & 0x9009) != 0) continue;
      Grid grid(side, side);
      for (int cell = 0; cell < side * side; ++cell) {
        if ((walls >> cell & 1) != 0) grid.set_wall({cell / side, cell % side});
      }
      const Instance board = make_instance(Problem::escape, grid);
      const Answer answer = solve(solver, board, workspace);
      ASSERT_EQ(replay_fault(board, answer), std::nullopt) << format_case(board);
      ASSERT_EQ(answer, solve(baseline, board, workspace)) << format_case(board);
    }
  }
}

TEST_P(ExactSolver, StopsAtTheTimeoutWithALowerBound) {
  Workspace workspace;
  EXPECT_THROW(solve(escape_solver(GetParam()), hard_board(), workspace, {.timeout = 20ms}), TimeIsUp);
  EXPECT_GT(workspace.bounds().lower.value_or(0), 0);
}

TEST(IdastarPairs, GivesTheKnownAnswersAtTwelveByTwelve) {
  EXPECT_EQ(answers_to("escape-12", "idastar-pairs"), known_answers_to("escape-12"));
}

TEST(Auto, GivesTheKnownAnswersOnOneThreadAndOnSeveral) {
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 3);
  EXPECT_EQ(answers_to("escape-12", "auto"), known_answers_to("escape-12"));
  EXPECT_EQ(answers_to("escape-14", "auto", {.threads = 3}), known_answers_to("escape-14"));
}

TEST(Auto, GoesOnWhenItsTablesAreFull) {
  const Instance board = generated("random", 13, 0.25, 3);
  Workspace workspace;
  const Answer expected = solve(escape_solver("auto"), board, workspace);
  ASSERT_GT(workspace.peak_bytes(), kMebibyte);
  for (const std::size_t bytes : {kMebibyte / 2, kMebibyte}) {
    EXPECT_EQ(solve(escape_solver("auto"), board, workspace, {.memory_bytes = bytes}), expected);
    EXPECT_LE(workspace.peak_bytes(), bytes);
  }
}

TEST(Auto, TimesOutWithBothBoundsAtAnySizeAndLittleMemory) {
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 2);
  for (const int side : {21, 26, 48}) {
    const Instance board = generated("random", side, 0.3, 1);
    Workspace workspace;
    const Limits limits{.timeout = 200ms, .memory_bytes = 10 * kMebibyte, .threads = 2};
    EXPECT_THROW(solve(escape_solver("auto"), board, workspace, limits), TimeIsUp) << side;
    ASSERT_TRUE(workspace.bounds().lower && workspace.bounds().upper) << side;
    EXPECT_LT(workspace.bounds().lower, workspace.bounds().upper);
  }
}

TEST(Auto, AnswersEasyBoardsOfTheLargestSize) {
  const auto answer = [](const Grid& grid) { return solve("auto", make_instance(Problem::escape, grid)); };
  EXPECT_EQ(answer(Grid(128, 128)), Answer::of_moves(std::string(126, 'E')));

  Grid grid(128, 128, Grid::Fill::walls);
  EXPECT_EQ(answer(grid), Answer::of_moves(""));
  for (int row = 1; row < 100; ++row) grid.set_free({row, 64});
  EXPECT_EQ(answer(grid), Answer::no_way());
  grid.set_free({0, 64});
  EXPECT_EQ(answer(grid), Answer::of_moves(std::string(99, 'N')));
  for (int col = 0; col < 40; ++col) grid.set_free({110, col});
  EXPECT_EQ(answer(grid), Answer::of_moves(std::string(99, 'N') + std::string(39, 'W')));
}

class InexactSolver : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Listed, InexactSolver, ::testing::ValuesIn(solver_names(false)), test_name);

TEST_P(InexactSolver, GivesAValidWordAndBoundsThatHoldTheOptimum) {
  Workspace workspace;
  for (const int side : {1, 2, 3, 5, 8}) {
    for (const Instance& board : boards_of_every_family(side, 12)) {
      SCOPED_TRACE(format_case(board));
      const Answer best = solve("auto", board);
      const Answer answer = solve(escape_solver(GetParam()), board, workspace);
      ASSERT_EQ(answer == Answer::no_way(), best == Answer::no_way());
      if (best == Answer::no_way()) continue;
      EXPECT_EQ(replay_fault(board, answer), std::nullopt);
      EXPECT_LE(workspace.bounds().lower.value(), best.length);
      EXPECT_EQ(workspace.bounds().upper, answer.length);
    }
  }
}

TEST(Beam, IsValidAndNoLongerThanGreedyAtTheLargestSizeInLittleMemory) {
  for (const Instance& board : {generated("random", 128, 0.3, 1), generated("rooms", 128, 0.4, 1),
                                generated("perfect", 128, 0, 1, "algorithm=kruskal")}) {
    const Answer answer = solve("beam:width=2", board, {.memory_bytes = 2 * kMebibyte});
    EXPECT_EQ(replay_fault(board, answer), std::nullopt);
    EXPECT_GT(answer.length, 0);
    EXPECT_LE(answer.length, solve("greedy", board).length);
  }
}

TEST(Beam, IsOnAverageWithinHalfAMoveOfTheOptimum) {
  constexpr int kBoards = 10;
  std::int64_t excess = 0;
  for (int seed = 0; seed < kBoards; ++seed) {
    const Instance board = generated("random", 12, 0.3, seed);
    excess += solve("beam", board).length - solve("auto", board).length;
  }
  EXPECT_LE(excess, kBoards / 2);
}

TEST(Beam, GivesTheSameWordAgainAndAShorterOneWhenWider) {
  const Instance board = generated("random", 32, 0.3, 1);
  const Answer answer = solve("beam:width=128", board);
  EXPECT_EQ(solve("beam:width=128", board), answer);
  EXPECT_LT(answer.length, solve("beam:width=1", board).length);
}

TEST(Beam, ProvesWhatTheHardestPairNeeds) {
  const Instance board = instance_of(Problem::escape, "5\n11111\n00111\n11111\n11000\n11111\n");
  Workspace workspace;
  solve(escape_solver("beam:pairs=off"), board, workspace);
  EXPECT_EQ(workspace.bounds().lower, 2);
  solve(escape_solver("beam"), board, workspace);
  EXPECT_EQ(workspace.bounds().lower, 3);
}

TEST(Beam, RefusesAWidthOfZero) { EXPECT_THROW(escape_solver("beam:width=0"), BadInput); }

}  // namespace
}  // namespace gridbench::testing
