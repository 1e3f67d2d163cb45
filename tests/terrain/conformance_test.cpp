// Every listed solver of `terrain` and `field` against the verifier, on every vector target that the CPU has.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <chrono>
#include <cmath>
#include <functional>

#include "generators/generator.hpp"
#include "problems/definition.hpp"
#include "solvers/built_in_solvers.hpp"
#include "solvers/vector_target.hpp"
#include "solvers/workspace.hpp"

namespace gridbench {
namespace {

constexpr std::array kEveryRule{"moves=4",
                                "charge=mean",
                                "moves=8",
                                "moves=8:cut=1:diagonal=1.4",
                                "moves=8:cut=2:diagonal=1",
                                "moves=8:charge=mean:diagonal=2",
                                "moves=8:cut=1:charge=mean",
                                "moves=8:cut=2:charge=mean:diagonal=1.5",
                                "moves=8:charge=square"};

Grid drawn(std::string_view name, int rows, int cols, double density, const std::string& params = "") {
  const Family& family = family_named(built_in_families(), Problem::terrain, name);
  return *Generator(family, {Problem::terrain, family.name, rows, cols, density, 0, params}).generate(1).grid;
}

Grid with_costs(Grid grid, const std::function<double(Cell)>& cost_of) {
  std::vector<double> costs;
  costs.reserve(grid.cell_count());
  for (int place = 0; place < grid.cell_count(); ++place)
    costs.push_back(cost_of({place / grid.cols(), place % grid.cols()}));
  grid.set_values(std::move(costs));
  return grid;
}

class TerrainSolvers : public ::testing::Test {
 protected:
  Cell any_cell(const Grid& grid) {
    for (int tries = 0;; ++tries) {
      const Cell cell{random_.below(grid.rows()), random_.below(grid.cols())};
      if (grid.is_free(cell) || tries == 3) return cell;
    }
  }

  Answer solve(std::string_view name, const Instance& instance, const Limits& limits = {}) {
    const Solver& solver = solver_named(built_in_solvers(), instance.problem, name);
    workspace_.begin(limits);
    return solver.prepare(Options(solver.name, solver.options, ""))(instance, workspace_);
  }

  void check(const Instance& instance) {
    const Rules& rules = rules_of(instance.problem);
    const Answer best = *rules.verified_answer(instance);
    for (const Solver& solver : built_in_solvers()) {
      if (!solves(solver, instance.problem) || HasFailure()) continue;
      const auto objection = rules.objection(instance, {solve(solver.name, instance)}, &best);
      ASSERT_FALSE(objection) << fmt::format("{} on {}x{} of {}: {}", solver.name, instance.grid->rows(),
                                             instance.grid->cols(), instance.problem.name(), objection->reason);
    }
  }

  /// From corner to corner, between random cells, and a field from a few.
  void check(const Grid& drawn_grid, const std::string& options) {
    const auto grid = std::make_shared<const Grid>(drawn_grid);
    const Problem terrain = Problem::named("terrain:" + options);
    check({terrain, grid, {0, 0}, {grid->rows() - 1, grid->cols() - 1}});
    check({terrain, grid, any_cell(*grid), any_cell(*grid)});
    Instance field{Problem::named("field:" + options), grid};
    for (int sources = random_.chance(0.5) ? 1 : 4; sources > 0; --sources) field.sources.push_back(any_cell(*grid));
    check(field);
  }

  const char* next_rule() { return kEveryRule[rules_used_++ % kEveryRule.size()]; }

  Workspace workspace_;
  Random random_{1};
  std::size_t rules_used_ = 0;
};

class TerrainSolversOnTarget : public TerrainSolvers, public ::testing::WithParamInterface<std::string> {
  void SetUp() override { force_vector_target(GetParam()); }
  void TearDown() override { force_vector_target(available_vector_targets().front()); }
};

INSTANTIATE_TEST_SUITE_P(Every, TerrainSolversOnTarget, ::testing::ValuesIn(available_vector_targets()),
                         [](const auto& target) { return target.param; });

TEST_P(TerrainSolversOnTarget, AgreeUnderEveryRuleOnWholeFractionalAndWideCosts) {
  for (const char* options : kEveryRule) {
    for (const char* range : {"max=9", "min=0.3:max=7.7", "min=0.000001:max=1"}) {
      for (const double density : {0.0, 0.2}) {
        SCOPED_TRACE(fmt::format("{} at density {}", range, density));
        check(drawn("noise", 64 + random_.below(16), 64 + random_.below(16), density, range), options);
      }
    }
  }
}

TEST_P(TerrainSolversOnTarget, AgreeOnEveryFamilyAndShape) {
  for (const Family& family : built_in_families()) {
    for (const auto& [rows, cols] : {std::pair{1, 1}, {1, 4100}, {5, 3}, {16, 300}, {257, 17}, {64, 64}, {65, 97}}) {
      SCOPED_TRACE(family.name);
      check(drawn(family.name, rows, cols, family.default_density, "max=5"), next_rule());
    }
  }
}

TEST_P(TerrainSolversOnTarget, AgreeWhereAllCostsAreEqual) {
  for (const char* family : {"random", "perfect", "rooms", "caves", "spiral"}) {
    for (const auto& [rows, cols] : {std::pair{4, 9}, {32, 32}, {33, 64}, {95, 65}, {17, 300}}) {
      SCOPED_TRACE(family);
      check(drawn(family, rows, cols, 0.3), "moves=4");
      check(drawn(family, rows, cols, 0.3, "min=2.7:max=2.7"), next_rule());
    }
  }
}

/// A few cheap cells make the units so fine that the others fill a lap within some moves.
TEST_P(TerrainSolversOnTarget, AgreeOverManyLaps) {
  for (const char* family : {"noise", "rooms", "perfect", "caves"}) {
    for (const double dearest : {40.0, 400.0, 1000.0}) {
      SCOPED_TRACE(fmt::format("{} up to {}", family, dearest));
      const auto cost_of = [&](Cell) { return random_.chance(0.02) ? 1.01 : dearest * (1 - random_.fraction() / 2); };
      check(with_costs(drawn(family, 70, 150, 0.2), cost_of), next_rule());
    }
  }
  check(drawn("noise", 40, 700, 0.1, "min=7000000:max=8000000"), "moves=4");
}

/// The windows give up in the maze, and take over again beyond it.
TEST_P(TerrainSolversOnTarget, AgreeWhereOpenGroundAndMazesTakeTurns) {
  const Grid maze = drawn("perfect", 61, 401, 0);
  for (const double wall_cost : {9.0, 900.5, 1e9}) {
    const auto cost_of = [&](Cell cell) {
      return cell.col / 80 % 2 == 1 && !maze.is_free(cell) ? wall_cost : 1 + random_.below(3);
    };
    check(with_costs(Grid(61, 401), cost_of), next_rule());
  }
}

TEST_P(TerrainSolversOnTarget, AgreeWhereCheapMovesVanishInTheSum) {
  for (const auto& [cheap, dear] : {std::pair{1e-100, 1e100}, {1.0, 1e17}, {1.0, 1e15}, {1e-9, 1e9}, {1e-60, 3e-60}}) {
    const auto cost_of = [&, cheap = cheap, dear = dear](Cell cell) {
      return cell.row % 20 == 7 || random_.chance(0.2) ? dear : cheap;
    };
    SCOPED_TRACE(fmt::format("{} and {}", cheap, dear));
    check(with_costs(drawn("random", 90, 100, 0.15), cost_of), next_rule());
  }
}

TEST_F(TerrainSolvers, KeepTheirPrecisionAlongALongMaze) {
  const Grid maze = drawn("spiral", 301, 301, 0);
  check(with_costs(maze, [](Cell cell) { return cell == Cell{} ? 1 : 1.0000038; }), "moves=4");
}

TEST_F(TerrainSolvers, AutoCountsPastSixteenBitsOnPlainGround) {
  const Grid lane(24, 66'000);
  const Answer field = solve("auto", make_instance(Problem::field, lane));
  for (int col = 0; col < lane.cols(); ++col) ASSERT_EQ(field.field[7 * lane.cols() + col], 7 + col);
}

TEST_F(TerrainSolvers, GiveAFieldWithNoSourceOrWithOneOnEveryCell) {
  for (const char* range : {"max=1", "max=9", "max=1000000000"}) {
    Instance instance{Problem::field, std::make_shared<Grid>(drawn("noise", 70, 70, 0.2, range))};
    check(instance);
    for (int place = 0; place < 2 * 70 * 70; ++place) instance.sources.push_back({place / 70 % 70, place % 70});
    check(instance);
  }
}

TEST_F(TerrainSolvers, RefuseACostThatIsNotAboveZeroOrCouldOverflow) {
  for (const double cost : {0.0, -2.0, 1e-200, 1e300}) {
    const auto grid = std::make_shared<Grid>(with_costs(Grid(3, 3), [&](Cell cell) {
      return cell == Cell{1, 2} ? cost : 2;
    }));
    EXPECT_THROW(solve("auto", {Problem::terrain, grid, {0, 0}, {2, 2}}), std::invalid_argument);
    EXPECT_NE(rules_of(Problem::field).refusal({Problem::field, grid})->find("row 1, column 2"), std::string::npos);
  }
}

TEST_F(TerrainSolvers, AutoStaysNearAShortQueryAndNeedsFewBytesACell) {
  const auto grid = std::make_shared<Grid>(drawn("noise", 700, 700, 0, "min=0.5:max=30"));
  solve("auto", {Problem::terrain, grid, {300, 300}, {320, 310}});
  EXPECT_LT(workspace_.expanded(), grid->cell_count() / 20);
  solve("auto", {Problem::terrain, grid, {0, 0}, {699, 699}});
  EXPECT_LT(workspace_.peak_bytes(), 5 * grid->cell_count());
  solve("auto", {Problem::field, grid, {}, {}, {{0, 0}}});
  EXPECT_LT(workspace_.peak_bytes(), 5 * grid->cell_count());
}

TEST_F(TerrainSolvers, StopAtTheTimeoutAndKeepWithinTheMemoryLimit) {
  const Instance large = make_instance(Problem::terrain, drawn("noise", 200, 200, 0));
  for (const char* solver : {"dijkstra", "buckets", "astar", "auto"}) {
    EXPECT_THROW(solve(solver, large, {.timeout = std::chrono::nanoseconds{0}}), TimeIsUp) << solver;
    EXPECT_THROW(solve(solver, large, {.memory_bytes = 4096}), MemoryIsUp) << solver;
  }
}

}  // namespace
}  // namespace gridbench
