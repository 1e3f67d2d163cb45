// Every listed solver of `octile` against the verifier, on every vector target that the CPU has.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <chrono>
#include <optional>

#include "generators/generator.hpp"
#include "problems/octile/cost.hpp"
#include "problems/octile/verifier.hpp"
#include "solvers/built_in_solvers.hpp"
#include "solvers/octile/parts/plain_way.hpp"
#include "solvers/octile/parts/searches.hpp"
#include "solvers/vector_target.hpp"
#include "solvers/workspace.hpp"

namespace gridbench {
namespace {

/// Empty unless the answer is a legal path from the start to the goal.
std::optional<OctileCost> replayed_cost(const Instance& instance, const Answer& answer) {
  const Grid& grid = *instance.grid;
  Cell cell = instance.start;
  for (const char digit : answer.moves) {
    if (digit < '1' || digit > '9' || digit == '5') return std::nullopt;
    const Cell next{cell.row + 1 - (digit - '1') / 3, cell.col + (digit - '1') % 3 - 1};
    if (!grid.is_free(next) || !grid.is_free({cell.row, next.col}) || !grid.is_free({next.row, cell.col}))
      return std::nullopt;
    cell = next;
  }
  if (cell != instance.goal || answer.length != std::ssize(answer.moves)) return std::nullopt;
  return OctileCost::of(answer.moves);
}

struct Prepared {
  std::string name;
  bool is_exact;
  SolveFunction solve;
};

Prepared prepared(const Solver& solver, std::string_view settings = "") {
  return {solver.name, solver.exact, solver.prepare(Options(solver.name, solver.options, settings))};
}

Prepared named(std::string_view name, std::string_view settings = "") {
  return prepared(solver_named(built_in_solvers(), Problem::octile, name), settings);
}

const std::vector<Prepared>& octile_solvers() {
  static const auto solvers = [] {
    std::vector<Prepared> all;
    for (const Solver& solver : built_in_solvers()) {
      if (solves(solver, Problem::octile) && solver.prepare) all.push_back(prepared(solver));
    }
    return all;
  }();
  return solvers;
}

Instance across(Grid grid) {
  const Cell goal{grid.rows() - 1, grid.cols() - 1};
  return {Problem::octile, std::make_shared<Grid>(std::move(grid)), {0, 0}, goal};
}

Grid drawn(std::string_view family_name, int rows, int cols, double density, std::uint64_t seed) {
  const Family& family = family_named(built_in_families(), Problem::route, family_name);
  return *Generator(family, {Problem::route, family.name, rows, cols, density, 0, ""}).generate(seed).grid;
}

std::string described(const Instance& instance) {
  const Grid& grid = *instance.grid;
  std::string text = fmt::format("{} {} {} {} {} {}\n", grid.rows(), grid.cols(), instance.start.row,
                                 instance.start.col, instance.goal.row, instance.goal.col);
  for (int row = 0; row < grid.rows() && grid.cell_count() < 10000; ++row) {
    for (int col = 0; col < grid.cols(); ++col) text += grid.is_free({row, col}) ? '0' : '1';
    text += '\n';
  }
  return text;
}

class OctileSolvers : public ::testing::Test {
 protected:
  Cell any_cell(const Grid& grid) { return {random_.below(grid.rows()), random_.below(grid.cols())}; }

  /// On the same grid, between two cells that are free unless the grid has very few such.
  Instance any_query(Instance instance) {
    for (Cell* end : {&instance.start, &instance.goal}) {
      *end = any_cell(*instance.grid);
      for (int tries = 0; tries < 8 && !instance.grid->is_free(*end); ++tries) *end = any_cell(*instance.grid);
    }
    return instance;
  }

  Answer solve(const Prepared& solver, const Instance& instance, const Limits& limits = {}) {
    workspace_.begin(limits);
    return solver.solve(instance, workspace_);
  }

  /// An inexact solver may cost up to `factor` times the optimum.
  void check(const Instance& instance, const std::vector<Prepared>& solvers = octile_solvers(), double factor = 1.5) {
    if (HasFailure()) return;
    const std::optional<OctileCost> best = replayed_cost(instance, verified_octile_path(instance));
    for (const Prepared& solver : solvers) {
      const Answer answer = solve(solver, instance);
      if (!best) {
        ASSERT_TRUE(answer == Answer::no_way()) << solver.name << " on\n" << described(instance);
        continue;
      }
      const std::optional<OctileCost> cost = replayed_cost(instance, answer);
      ASSERT_TRUE(cost && (solver.is_exact ? *cost == *best : cost->value() <= factor * best->value()))
          << fmt::format("{} gives '{}', and the best has {} straight and {} diagonal moves, on\n{}", solver.name,
                         answer.moves, best->straight, best->diagonal, described(instance));
    }
  }

  void check_queries(Grid grid, int count) {
    const Instance instance = across(std::move(grid));
    check(instance);
    for (int query = 0; query < count; ++query) check(any_query(instance));
  }

  Workspace workspace_;
  Random random_{1};
};

class OctileSolversOnTarget : public OctileSolvers, public ::testing::WithParamInterface<std::string> {
  void SetUp() override { force_vector_target(GetParam()); }
  void TearDown() override { force_vector_target(available_vector_targets().front()); }
};

INSTANTIATE_TEST_SUITE_P(Every, OctileSolversOnTarget, ::testing::ValuesIn(available_vector_targets()),
                         [](const auto& target) { return target.param; });

TEST_P(OctileSolversOnTarget, AgreeOnEveryFamilyAroundTheEdgesOfWordsAndTiles) {
  for (const Family& family : built_in_families()) {
    if (!draws_for(family, Problem::route)) continue;
    for (const int edge : {8, 32, 64, 128}) {
      for (int side = edge - 1; side <= edge + 1; ++side) {
        const int other_side = 1 + random_.below(70);
        const double density = family.default_density * 1.5 * random_.fraction();
        check_queries(drawn(family.name, other_side, side, density, random_.bits()), 1);
        check_queries(drawn(family.name, side, other_side, density, random_.bits()), 1);
      }
    }
  }
}

TEST_P(OctileSolversOnTarget, AgreeOnOpenGroundWithLongWalls) {
  for (int round = 0; round < 8; ++round) {
    Grid grid = drawn("random", 100 + random_.below(120), 100 + random_.below(120), 0.002 * (round % 4), round);
    for (int wall = 0; wall < 3 * round; ++wall) {
      Cell cell = any_cell(grid);
      const Cell step{wall % 4 == 0 ? 0 : 1, wall % 4 == 0 ? 1 : wall % 4 - 2};
      for (int length = random_.below(150); length > 0 && grid.contains(cell); --length) {
        grid.set_wall(cell);
        cell = {cell.row + step.row, cell.col + step.col};
      }
    }
    check_queries(std::move(grid), 2);
  }
}

TEST_P(OctileSolversOnTarget, AgreeOnMazesWithAFewCellsFlipped) {
  for (int round = 0; round < 30; ++round) {
    Grid grid = drawn(round % 3 == 0 ? "spiral" : "perfect", 40 + round, 90, 0, round);
    for (int flips = random_.below(12); flips > 0; --flips) grid.set_free(any_cell(grid));
    if (round % 2 == 0) grid.set_wall(any_cell(grid));
    check_queries(std::move(grid), 1);
  }
}

TEST_P(OctileSolversOnTarget, FindADetourFarLongerThanTheEndsAreApart) {
  Grid grid(200, 130);
  for (int row = 0; row < 199; ++row) grid.set_wall({row, 64});
  for (const bool is_cut_off : {false, true}) {
    if (is_cut_off) grid.set_wall({199, 64});
    check({Problem::octile, std::make_shared<Grid>(grid), {0, 63}, {0, 65}});
  }
}

TEST_F(OctileSolvers, AgreeOnEveryQueryOfEveryGridOfThreeByThree) {
  for (unsigned walls = 0; walls < 1U << 9; ++walls) {
    Grid grid(3, 3);
    for (int cell = 0; cell < 9; ++cell) {
      if ((walls >> cell & 1) != 0) grid.set_wall({cell / 3, cell % 3});
    }
    const auto shared = std::make_shared<Grid>(grid);
    for (int ends = 0; ends < 81; ++ends)
      check({Problem::octile, shared, {ends / 27, ends / 9 % 3}, {ends / 3 % 3, ends % 3}});
  }
}

TEST_F(OctileSolvers, AgreeOnSmallGridsWithoutRepair) {
  for (int round = 0; round < 4000; ++round) {
    Grid grid(1 + random_.below(24), 1 + random_.below(24));
    for (int walls = random_.below(static_cast<int>(grid.cell_count())); walls > 0; walls -= 2)
      grid.set_wall(any_cell(grid));
    check(any_query(across(std::move(grid))));
  }
}

TEST_F(OctileSolvers, APlainWayIsFreeJustIfItsMovesAreLegal) {
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 300; ++round) {
    Grid grid(1 + random_.below(round % 2 == 0 ? 4 : 100), 62 + random_.below(140));
    for (int walls = 1 + grid.rows() / 2; walls > 0; --walls) grid.set_wall(any_cell(grid));
    const Instance whole = across(std::move(grid));
    for (int query = 0; query < 20; ++query) {
      const Instance instance = any_query(whole);
      const auto plain = octile::PlainWay::between(instance.start, instance.goal);
      for (const octile::PlainWay& way : {plain, octile::PlainWay{plain.second, plain.first}}) {
        const bool is_legal = replayed_cost(instance, Answer::of_moves(way.moves())).has_value();
        ASSERT_EQ(way.is_free(*instance.grid, instance.start), is_legal) << described(instance);
        ++outcomes[int{is_legal}];
      }
    }
  }
  EXPECT_GT(std::min(outcomes[0], outcomes[1]), 2000);
}

// Any other search would cover for a path that the pass misses, so it is asked by itself.
TEST_F(OctileSolvers, OnePassFindsAPathWithoutDetourWheneverThereIsOne) {
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 40; ++round) {
    const int rows = 1 + random_.below(round % 2 == 0 ? 20 : 200);
    const Instance whole = across(drawn("random", rows, 63 + random_.below(140), 0.02 * (round % 7), round));
    for (int query = 0; query < 6; ++query) {
      Instance instance = any_query(whole);
      if (instance.start == instance.goal) continue;
      const OctileCost direct = OctileCost::of(octile::PlainWay::between(instance.start, instance.goal).moves());
      const bool has_one = replayed_cost(instance, verified_octile_path(instance)) == direct;
      ++outcomes[int{has_one}];
      for (int turn = 0; turn < 2; ++turn, std::swap(instance.start, instance.goal)) {
        workspace_.begin();
        const auto found = octile::try_without_detour(*instance.grid, instance.start, instance.goal, workspace_);
        ASSERT_EQ(found.moves.empty(), !has_one) << described(instance);
        ASSERT_TRUE(!has_one || replayed_cost(instance, Answer::of_moves(found.moves)) == direct);
      }
    }
  }
  EXPECT_GT(std::min(outcomes[0], outcomes[1]), 40);
}

TEST_F(OctileSolvers, AutoJumpsFromTheEndThatIsHemmedIn) {
  // One end lies in a pocket that opens away from the other.
  Grid grid = drawn("random", 300, 300, 0.005, 1);
  for (int place = 200; place < 260; ++place) {
    grid.set_wall({place, 200});
    grid.set_wall({200, place});
  }
  const Instance inwards{Problem::octile, std::make_shared<Grid>(std::move(grid)), {0, 0}, {202, 203}};
  Instance outwards = inwards;
  std::swap(outwards.start, outwards.goal);
  const auto expanded = [&](std::string_view name, const Instance& instance) {
    check(instance, {named(name)});
    return workspace_.expanded();
  };
  EXPECT_EQ(expanded("auto", inwards), expanded("jps", outwards));
  EXPECT_EQ(expanded("auto", outwards), expanded("jps", outwards));
  EXPECT_LT(2 * expanded("jps", outwards), expanded("jps", inwards));
}

TEST_F(OctileSolvers, AgreeOnLongNarrowGrids) {
  for (const int width : {1, 2, 3, 6}) {
    check_queries(drawn("random", width, 5000, 0.1, 1), 1);
    check_queries(drawn("random", 5000, width, 0.1, 1), 1);
  }
}

TEST_F(OctileSolvers, AgreeWhereTheCheapestPathLeavesTheLikelyEllipse) {
  // Between the ends lies a way that winds ever more, and far out an open one that stays as long.
  for (const int reach : {4, 12, 28}) {
    Grid grid(260, 120);
    for (int col = 4; col < 116; col += 4) {
      for (int row = 0; row < 250; ++row) {
        if (row != (col % 8 == 0 ? 0 : reach)) grid.set_wall({row, col});
      }
    }
    check({Problem::octile, std::make_shared<Grid>(grid), {2, 0}, {2, 119}});
  }
}

TEST_F(OctileSolvers, AgreeWhereOnlyAFarRoomAllowsDiagonalMoves) {
  // Corridors run along the top and round the rest of the edge. The way round is shorter only by the room's diagonal.
  for (const int depth : {6, 10, 14}) {
    Grid grid(70, 200, Grid::Fill::walls);
    const auto dig = [&](int top, int bottom, int left, int right) {
      for (int row = top; row <= bottom; ++row) {
        for (int col = left; col <= right; ++col) grid.set_free({row, col});
      }
    };
    dig(0, 69, 0, 0);
    dig(0, 69, 199, 199);
    dig(0, 0, 0, 199);
    dig(69, 69, 0, 199);
    dig(69 - 2 * depth, 69, 0, 2 * depth);
    check({Problem::octile, std::make_shared<Grid>(grid), {30, 0}, {30, 199}});
  }
}

TEST_F(OctileSolvers, AutoTakesALeanerSearchWhenMemoryIsShort) {
  // In turn: no room for the floods, none for their second try, and little for the labels of the jumps.
  for (const auto& [density, bytes_a_cell] : {std::pair{0.3, 3U}, {0.3, 5U}, {0.05, 5U}}) {
    const Instance instance = across(drawn("random", 500, 500, density, 1));
    const Answer answer = solve(named("auto"), instance, {.memory_bytes = bytes_a_cell * 500 * 500});
    EXPECT_EQ(replayed_cost(instance, answer), OctileCost::of(verified_octile_path(instance).moves)) << density;
  }
}

TEST_F(OctileSolvers, WeightedKeepsWithinItsWeight) {
  const Instance instance = across(drawn("random", 60, 60, 0.3, 1));
  for (const double weight : {1.0, 1.1, 3.0}) {
    const Prepared weighted = named("weighted", fmt::format("w={}", weight));
    for (int query = 0; query < 50; ++query) check(any_query(instance), {weighted}, weight);
  }
  EXPECT_THROW(named("weighted", "w=0.9"), std::invalid_argument);
}

TEST_F(OctileSolvers, StayNearTheEndsOfAShortQueryOnOpenGround) {
  Grid grid(2048, 2048);
  for (int row = 1000; row < 1005; ++row) grid.set_wall({row, 1001});
  const Instance instance{Problem::octile, std::make_shared<Grid>(std::move(grid)), {1002, 1000}, {1002, 1002}};
  for (const Prepared& solver : octile_solvers()) {
    EXPECT_EQ(replayed_cost(instance, solve(solver, instance)), (OctileCost{8, 0})) << solver.name;
    EXPECT_LT(workspace_.expanded(), 250) << solver.name;
  }
}

TEST_F(OctileSolvers, StopAtTheTimeoutAndKeepWithinTheMemoryLimit) {
  const Instance large = across(drawn("perfect", 401, 401, 0, 1));
  for (const Prepared& solver : octile_solvers()) {
    EXPECT_THROW(solve(solver, large, {.timeout = std::chrono::nanoseconds{0}}), TimeIsUp) << solver.name;
    EXPECT_THROW(solve(solver, large, {.memory_bytes = 4096}), MemoryIsUp) << solver.name;
  }
}

}  // namespace
}  // namespace gridbench
