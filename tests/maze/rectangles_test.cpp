// The search over rectangles by itself, also on grids that `auto` would give to another search.
#include <gtest/gtest.h>

#include <vector>

#include "gridbench/family.hpp"
#include "problems/definition.hpp"
#include "solvers/maze/parts/bands.hpp"
#include "solvers/maze/parts/searches.hpp"
#include "solvers/vector_target.hpp"
#include "solvers/workspace.hpp"
#include "tests/support/fixtures.hpp"

namespace gridbench::maze {
namespace {

/// Random walls, with rows and columns that repeat at random. Half of the grids get stray walls, which cut the
/// bands into shafts.
Grid blocky_grid(int rows, int cols, Random& random) {
  const double density = 0.45 * random.fraction();
  const double repeats = random.fraction();
  std::vector<bool> repeats_column;
  while (std::ssize(repeats_column) < cols) repeats_column.push_back(!repeats_column.empty() && random.chance(repeats));
  Grid grid(rows, cols);
  for (int row = 0; row < rows; ++row) {
    const bool repeats_row = row > 0 && random.chance(repeats);
    for (int col = 0; col < cols; ++col) {
      const Cell model = repeats_row ? Cell{row - 1, col} : Cell{row, col - 1};
      if (repeats_row || repeats_column[col] ? !grid.is_free(model) : random.chance(density)) grid.set_wall({row, col});
    }
  }
  for (int flips = random.below(2) * random.below(rows); flips > 0; --flips)
    grid.set_wall({random.below(rows), random.below(cols)});
  return grid;
}

TEST(Rectangles, GiveTheSmallestPathRoundLoopsOnEveryTarget) {
  constexpr int kRounds = 4000;
  Workspace workspace;
  Random random(1);
  for (const std::string& target : available_vector_targets()) {
    force_vector_target(target);
    int answered = 0;
    for (int round = 0; round < kRounds; ++round) {
      const int rows = 2 + random.below(30);
      const int cols = 1 + random.below(round % 4 == 0 ? 140 : 20);
      Grid grid = blocky_grid(rows, cols, random);
      const Cell start{random.below(rows), random.below(cols)};
      const Cell goal{(start.row + 1 + random.below(rows - 1)) % rows, random.below(cols)};
      grid.set_free(start);
      grid.set_free(goal);
      const Instance instance{Problem::route, std::make_shared<const Grid>(std::move(grid)), start, goal};
      workspace.begin();
      const std::optional<Answer> answer = try_rectangles(instance, find_bands(*instance.grid, workspace), workspace);
      if (!answer) continue;
      ++answered;
      ASSERT_TRUE(*answer == verified_maze_answer(instance)) << target << ", round " << round;
    }
    EXPECT_GT(answered, kRounds * 9 / 10);
  }
  force_vector_target(available_vector_targets().front());
}

TEST(Bands, JoinEqualRowsAndCountLoopsLessRegions) {
  const Instance ring = testing::instance_of(Problem::route, "5 4\n0000\n0110\n0110\n0000\n0000\n");
  Workspace workspace;
  workspace.begin();
  const Bands bands = find_bands(*ring.grid, workspace);
  EXPECT_EQ(std::vector(bands.tops.begin(), bands.tops.end()), (std::vector{0, 1, 3, 5}));
  EXPECT_EQ(bands.rectangles, 4);
  EXPECT_EQ(bands.loops(), 0);
}

}  // namespace
}  // namespace gridbench::maze
