// Every listed maze solver against the verifier, on every vector target that the CPU has.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "generators/generator.hpp"
#include "problems/definition.hpp"
#include "solvers/built_in_solvers.hpp"
#include "solvers/vector_target.hpp"
#include "solvers/workspace.hpp"
#include "tests/support/fixtures.hpp"

namespace gridbench {
namespace {

constexpr std::array kMazeProblems{Problem::route, Problem::distance};

struct Entrant {
  const Solver* solver;
  SolveFunction solve;
};

const std::vector<Entrant>& entrants_for(Problem problem) {
  static const auto by_problem = [] {
    std::array<std::vector<Entrant>, kMazeProblems.size()> entrants;
    for (const Problem each : kMazeProblems) {
      for (const Solver& solver : built_in_solvers()) {
        if (!solves(solver, each) || !solver.exact || !solver.prepare) continue;
        entrants[static_cast<int>(each.kind())].push_back(
            {&solver, solver.prepare(Options(solver.name, solver.options, ""))});
      }
    }
    return entrants;
  }();
  return by_problem[static_cast<int>(problem.kind())];
}

Instance route_on(Grid grid) { return make_instance(Problem::route, std::move(grid)); }

Instance generated(std::string_view family_name, int rows, int cols, double density, std::uint64_t seed,
                   const std::string& params = "") {
  const Family& family = family_named(built_in_families(), Problem::route, family_name);
  return Generator(family, {Problem::route, family.name, rows, cols, density, 0, params}).generate(seed);
}

Cell any_cell(const Grid& grid, Random& random) { return {random.below(grid.rows()), random.below(grid.cols())}; }

/// On the same grid, between two cells that are free unless the grid has very few such.
Instance any_query(Instance instance, Random& random) {
  for (Cell* end : {&instance.start, &instance.goal}) {
    *end = any_cell(*instance.grid, random);
    for (int tries = 0; tries < 8 && !instance.grid->is_free(*end); ++tries) *end = any_cell(*instance.grid, random);
  }
  return instance;
}

class MazeSolvers : public ::testing::Test {
 protected:
  Answer solve(const Entrant& entrant, const Instance& instance, const Limits& limits = {}) {
    workspace_.begin(limits);
    return entrant.solve(instance, workspace_);
  }

  /// Poses the instance as both problems.
  void check(Instance instance) {
    instance.problem = Problem::route;
    Answer expected = verified_maze_answer(instance);
    for (const Problem problem : kMazeProblems) {
      instance.problem = problem;
      if (problem == Problem::distance) expected.moves.clear();
      for (const Entrant& entrant : entrants_for(problem)) {
        if (instance.grid->cell_count() > entrant.solver->max_cells || HasFailure()) continue;
        const Answer answer = solve(entrant, instance);
        ASSERT_TRUE(answer == expected) << fmt::format(
            "{} for {} from ({}, {}) to ({}, {}) gives\n{}and not\n{}on\n{}", entrant.solver->name, name_of(problem),
            instance.start.row, instance.start.col, instance.goal.row, instance.goal.col,
            format_answer(instance, answer), format_answer(instance, expected), format_case(route_on(*instance.grid)));
      }
    }
  }

  Workspace workspace_;
  Random random_{1};
};

class MazeSolversOnTarget : public MazeSolvers, public ::testing::WithParamInterface<std::string> {
  void SetUp() override { force_vector_target(GetParam()); }
  void TearDown() override { force_vector_target(available_vector_targets().front()); }
};

INSTANTIATE_TEST_SUITE_P(Every, MazeSolversOnTarget, ::testing::ValuesIn(available_vector_targets()),
                         [](const auto& target) { return target.param; });

TEST_P(MazeSolversOnTarget, ReproduceTheReferenceAnswers) {
  for (const Problem problem : kMazeProblems) {
    const std::string name(name_of(problem));
    for (const Entrant& entrant : entrants_for(problem)) {
      std::string printed;
      for (const Instance& instance : testing::cases_in(problem, name + ".in")) {
        const bool is_supported = instance.grid->cell_count() <= entrant.solver->max_cells;
        printed += format_answer(instance, is_supported ? solve(entrant, instance) : verified_maze_answer(instance));
      }
      EXPECT_EQ(printed, testing::text_of(testing::case_path(name + ".out"))) << entrant.solver->name;
    }
  }
}

TEST_P(MazeSolversOnTarget, AgreeOnEveryFamilyAroundTheEdgesOfWordsTilesAndVectors) {
  for (const Family& family : built_in_families()) {
    if (!draws_for(family, Problem::route)) continue;
    for (const int edge : {8, 12, 16, 32, 64, 128, 256, 512}) {
      for (int side = edge - 1; side <= edge + 1; ++side) {
        const int other_side = 1 + random_.below(70);
        const double density = family.default_density * 1.5 * random_.fraction();
        for (const Instance& instance : {generated(family.name, other_side, side, density, random_.bits()),
                                         generated(family.name, side, other_side, density, random_.bits())}) {
          check(instance);
          for (int query = 0; query < 2; ++query) check(any_query(instance, random_));
        }
      }
    }
  }
}

TEST_P(MazeSolversOnTarget, AgreeOnGridsThatSpanSeveralVectors) {
  for (const auto& [family, density] :
       {std::pair{"random", 0.33}, {"random", 0.39}, {"braided", 0.004}, {"caves", 0.5}}) {
    const Instance instance = generated(family, 150, 1100, density, random_.bits());
    check(instance);
    for (int query = 0; query < 3; ++query) check(any_query(instance, random_));
  }
}

TEST_P(MazeSolversOnTarget, AgreeWhereManyShortestPathsLeadRoundLongWalls) {
  for (int round = 0; round < 12; ++round) {
    Grid grid = *generated("random", 100 + random_.below(60), 60 + random_.below(600), 0.1 * (round % 4), round).grid;
    for (int wall = 0; wall < 24; ++wall) {
      Cell cell = any_cell(grid, random_);
      for (int length = random_.below(200); length > 0 && grid.contains(cell); --length) {
        grid.set_wall(cell);
        ++(wall % 2 == 0 ? cell.row : cell.col);
      }
    }
    const Instance instance = route_on(std::move(grid));
    for (int query = 0; query < 3; ++query) check(any_query(instance, random_));
  }
}

TEST_P(MazeSolversOnTarget, AgreeOnMazesWithAFewCellsFlipped) {
  for (int round = 0; round < 60; ++round) {
    Grid grid = *generated(round % 3 == 0 ? "spiral" : "perfect", 40 + round, 90, 0, round).grid;
    for (int flips = random_.below(12); flips > 0; --flips) grid.set_free(any_cell(grid, random_));
    if (round % 2 == 0) grid.set_wall(any_cell(grid, random_));
    const Instance instance = route_on(std::move(grid));
    check(instance);
    check(any_query(instance, random_));
  }
}

TEST_P(MazeSolversOnTarget, AgreeOnMazesWithWideCorridors) {
  for (int round = 0; round < 24; ++round) {
    const std::string params = fmt::format("width={}", 2 + round % 8);
    Grid grid = *generated("braided", 70 + round, 140 - round, 0.02 * (round % 3), round, params).grid;
    for (int flips = round % 5; flips > 0; --flips) grid.set_wall(any_cell(grid, random_));
    const Instance instance = route_on(std::move(grid));
    check(instance);
    check(any_query(instance, random_));
  }
}

TEST_P(MazeSolversOnTarget, AgreeOnAWideMazeWhoseBlocksSpanSeveralVectors) {
  for (const auto& [rows, cols] : {std::pair{40, 900}, {900, 40}}) {
    const Instance instance = generated("braided", rows, cols, 0.01, random_.bits(), "width=2");
    check(instance);
    check(any_query(instance, random_));
  }
}

TEST_P(MazeSolversOnTarget, AgreeOnSmallSerpentines) {
  for (int side = 11; side < 40; side += 3) {
    Grid upright(side + 2, side);
    Grid flat(side, side + 2);
    for (int wall = 1; wall < side - 1; wall += 2) {
      for (int along = wall / 2 % 2; along < side + 1 + wall / 2 % 2; ++along) {
        upright.set_wall({along, wall});
        flat.set_wall({wall, along});
      }
    }
    for (const Instance& instance : {route_on(upright), route_on(flat)}) {
      check(instance);
      check(any_query(instance, random_));
    }
  }
}

// What `hunt --against bfs` has found: grids on which `auto` tries several searches, or once prepared for a long way.
TEST_P(MazeSolversOnTarget, AgreeOnTheFindsOfHunt) {
  const std::vector<Instance> finds = testing::cases_in(Problem::route, "route-hunted.in");
  ASSERT_EQ(finds.size(), 7U);
  for (const Instance& instance : finds) check(instance);
}

TEST_P(MazeSolversOnTarget, FindADetourFarLongerThanTheEndsAreApart) {
  Grid grid(300, 200);
  for (int row = 0; row < 299; ++row) grid.set_wall({row, 100});
  for (const bool is_cut_off : {false, true}) {
    if (is_cut_off) grid.set_wall({299, 100});
    check({Problem::route, std::make_shared<Grid>(grid), {0, 99}, {0, 101}});
  }
}

TEST_F(MazeSolvers, AgreeOnEveryGridUpToFourByFour) {
  for (int rows = 1; rows <= 4; ++rows) {
    for (int cols = 1; cols <= 4; ++cols) {
      for (unsigned walls = 0; walls < 1U << (rows * cols); ++walls) {
        Grid grid(rows, cols);
        for (int cell = 0; cell < rows * cols; ++cell) {
          if ((walls >> cell & 1) != 0) grid.set_wall({cell / cols, cell % cols});
        }
        const Instance instance = route_on(std::move(grid));
        check(instance);
        if (walls % 8 == 0) check(any_query(instance, random_));
      }
    }
  }
}

TEST_F(MazeSolvers, AgreeOnSmallGridsWithoutRepair) {
  for (int round = 0; round < 10000; ++round) {
    Grid grid(1 + random_.below(18), 1 + random_.below(18));
    for (int walls = random_.below(static_cast<int>(grid.cell_count())); walls > 0; walls -= 2)
      grid.set_wall(any_cell(grid, random_));
    check(any_query(route_on(std::move(grid)), random_));
  }
}

TEST_F(MazeSolvers, AgreeBetweenNearEndsWhoseWayWindsFarOut) {
  for (int round = 0; round < 60; ++round) {
    Instance instance = generated(round % 2 == 0 ? "perfect" : "spiral", 130 + round, 197 - round, 0, round);
    instance = any_query(instance, random_);
    instance.goal = {std::max(instance.start.row - 2, 0), std::max(instance.start.col - 2, 0)};
    check(instance);
  }
}

TEST_F(MazeSolvers, AgreeOnLongNarrowGrids) {
  for (const int width : {1, 2, 3, 6}) {
    for (const Instance& instance :
         {generated("random", width, 20000, 0.1, 1), generated("random", 20000, width, 0.1, 1)}) {
      check(instance);
      check(any_query(instance, random_));
    }
  }
}

TEST_F(MazeSolvers, StopAtTheTimeoutAndKeepWithinTheMemoryLimit) {
  const Instance large = generated("perfect", 401, 401, 0, 1);
  Grid walled_off(64, 64);
  for (int col = 0; col < 64; ++col) walled_off.set_wall({62, col});
  for (const Problem problem : kMazeProblems) {
    for (const Entrant& entrant : entrants_for(problem)) {
      Instance instance = large.grid->cell_count() <= entrant.solver->max_cells ? large : route_on(walled_off);
      instance.problem = problem;
      EXPECT_THROW(solve(entrant, instance, {.timeout = std::chrono::nanoseconds{0}}), TimeIsUp)
          << entrant.solver->name;
      EXPECT_THROW(solve(entrant, instance, {.memory_bytes = 4096}), MemoryIsUp) << entrant.solver->name;
    }
  }
}

TEST_F(MazeSolvers, AutoNeedsUnderAByteACellOnALargeGrid) {
  const auto& entrants = entrants_for(Problem::route);
  const Entrant& chooser = *std::ranges::find(entrants, "auto", [](const Entrant& each) { return each.solver->name; });
  for (const auto& [family, density] : {std::pair{"random", 0.39}, {"perfect", 0}, {"braided", 0.1}}) {
    const Instance instance = generated(family, 1000, 1000, density, 1);
    const Answer expected = verified_maze_answer(instance);
    EXPECT_TRUE(solve(chooser, instance) == expected) << family;
    EXPECT_LE(workspace_.peak_bytes(), instance.grid->cell_count()) << family;
    EXPECT_TRUE(solve(chooser, instance, {.memory_bytes = 400000}) == expected) << family;
  }
  const Instance wide = generated("perfect", 1000, 1000, 0, 1, "width=2");
  EXPECT_TRUE(solve(chooser, wide) == verified_maze_answer(wide));
  EXPECT_LE(workspace_.peak_bytes(), wide.grid->cell_count());
}

}  // namespace
}  // namespace gridbench
