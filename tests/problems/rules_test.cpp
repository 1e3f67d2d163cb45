// What the rules of `octile` and `distance` decide.
#include "problems/definition.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "gridbench/family.hpp"
#include "problems/octile/cost.hpp"
#include "problems/octile/verifier.hpp"
#include "tests/support/fixtures.hpp"

namespace gridbench {
namespace {

constexpr double kUnreached = 1e9;

/// Tries every move from every cell, as often as there are cells.
double cost_by_relaxing(const Instance& instance) {
  const Grid& grid = *instance.grid;
  std::vector<double> costs(grid.cell_count(), kUnreached);
  const auto at = [&](Cell cell) -> double& { return costs[cell.row * grid.cols() + cell.col]; };
  if (grid.is_free(instance.start)) at(instance.start) = 0;
  for (int step = 0; step < grid.cell_count() * grid.cell_count(); ++step) {
    const Cell from{step / grid.cols() % grid.rows(), step % grid.cols()};
    for (int near = 0; near < 9; ++near) {
      const Cell to{from.row + near / 3 - 1, from.col + near % 3 - 1};
      if (!grid.is_free(to) || !grid.is_free({from.row, to.col}) || !grid.is_free({to.row, from.col})) continue;
      at(to) = std::min(at(to), at(from) + std::hypot(to.row - from.row, to.col - from.col));
    }
  }
  return at(instance.goal);
}

TEST(OctileVerifier, FindsTheLeastCostWithAValidPath) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    Grid grid(1 + random.below(9), 1 + random.below(9));
    const auto any_cell = [&] { return Cell{random.below(grid.rows()), random.below(grid.cols())}; };
    for (int walls = random.below(static_cast<int>(grid.cell_count())) / 2; walls > 0; --walls)
      grid.set_wall(any_cell());
    const Instance instance{Problem::octile, std::make_shared<const Grid>(grid), any_cell(), any_cell()};
    SCOPED_TRACE(format_case(instance));
    const Answer answer = verified_octile_path(instance);
    EXPECT_EQ(replay_fault(instance, answer), std::nullopt);
    EXPECT_NEAR(answer.length < 0 ? kUnreached : OctileCost::of(answer.moves).value(), cost_by_relaxing(instance),
                1e-9);
  }
}

TEST(OctileCost, OrdersCostsThatADoubleCannotTellApart) {
  // Successive fractions of Pell numbers lie on alternate sides of the square root of 2.
  std::int32_t straight = 1;
  std::int32_t diagonal = 1;
  for (bool is_below = true; straight < Grid::kMaxCells; is_below = !is_below) {
    EXPECT_EQ((OctileCost{straight, 0} < OctileCost{0, diagonal}), is_below) << straight;
    EXPECT_EQ((OctileCost{straight + 5, 7} > OctileCost{5, diagonal + 7}), !is_below) << straight;
    straight += 2 * diagonal;
    diagonal = straight - diagonal;
  }
}

TEST(Distance, HoldsAnInexactLengthToWhatAPathCouldHave) {
  const Instance maze = testing::instance_of(Problem::distance, "5 11111 10001 10001 10001 11111");
  const Rules& rules = rules_of(Problem::distance);
  const Answer best = rules.verified_answer(maze).value();
  const auto reason_against = [&](std::int64_t length) {
    const Answer answer = Answer::of_length(length);
    return rules.objection(maze, {.answer = answer, .exact = false}, &best).value_or(Objection{}).reason;
  };
  for (const int length : {4, 6, 8}) EXPECT_EQ(reason_against(length), "");
  EXPECT_EQ(reason_against(2), "it gives the length 2, but the shortest path has 4 moves");
  EXPECT_EQ(reason_against(5), "it gives the length 5, but every path has an even number of moves");
  EXPECT_EQ(reason_against(10), "it gives the length 10, but only 9 cells can be reached");
  EXPECT_EQ(reason_against(999'999'999), "it gives the length 999999999, but only 9 cells can be reached");
}

}  // namespace
}  // namespace gridbench
