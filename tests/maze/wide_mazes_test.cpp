// The searches over rectangles and over blocks by themselves, also on grids that `auto` would give to another search.
#include <gtest/gtest.h>

#include <vector>

#include "generators/generator.hpp"
#include "gridbench/family.hpp"
#include "problems/definition.hpp"
#include "solvers/maze/parts/bands.hpp"
#include "solvers/maze/parts/blocks.hpp"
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

/// A maze with loops, whose corridors and walls are stretched. In half of them all corridors are equally wide, so that
/// many ways tie.
Grid stretched_maze(int rows, int cols, Random& random) {
  const Family& family = family_named(built_in_families(), Problem::route, "braided");
  const double density = random.fraction() * random.fraction();
  const auto thin = Generator(family, {Problem::route, family.name, rows / 2 | 1, cols / 2 | 1, density, 0, ""})
                        .generate(random.bits());
  const int width = 1 + random.below(4);
  const int unevenness = random.below(2) == 0 ? 1 : random.chance(0.1) ? 40 : 3;
  const auto lines_for = [&](int thin_lines) {
    std::vector<int> lines;
    for (int line = 0; line < thin_lines; ++line)
      lines.insert(lines.end(), (line % 2 == 0 ? width : 1) + random.below(unevenness), line);
    return lines;
  };
  const std::vector<int> thin_rows = lines_for(thin.grid->rows());
  const std::vector<int> thin_cols = lines_for(thin.grid->cols());
  Grid grid(static_cast<int>(thin_rows.size()), static_cast<int>(thin_cols.size()));
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (!thin.grid->is_free({thin_rows[row], thin_cols[col]})) grid.set_wall({row, col});
    }
  }
  return grid;
}

std::optional<Blocks> blocks_of(const Grid& grid, std::int64_t most_squares, Context& context) {
  return find_blocks(grid, {find_bands(grid, context).tops}, most_squares, context);
}

using Search = std::optional<Answer> (*)(const Instance&, Context&);

std::optional<Answer> by_rectangles(const Instance& instance, Context& context) {
  return try_rectangles(instance, find_bands(*instance.grid, context), context);
}

std::optional<Answer> by_blocks(const Instance& instance, Context& context) {
  const Blocks blocks = *blocks_of(*instance.grid, Grid::kMaxCells, context);
  return try_corridors(instance, &blocks, Grid::kMaxCells, context);
}

/// Between random ends, on every target. The search may give up, but seldom.
void expect_smallest_paths(Search search, Grid (*draw)(int, int, Random&), int rounds) {
  Workspace workspace;
  Random random(1);
  for (const std::string& target : available_vector_targets()) {
    force_vector_target(target);
    int answered = 0;
    for (int round = 0; round < rounds; ++round) {
      const int rows = 6 + random.below(26);
      Grid grid = draw(rows, 1 + random.below(round % 8 == 0 ? 140 : 20), random);
      const Cell start{random.below(grid.rows()), random.below(grid.cols())};
      const Cell goal{(start.row + 1 + random.below(grid.rows() - 1)) % grid.rows(), random.below(grid.cols())};
      grid.set_free(start);
      grid.set_free(goal);
      const Instance instance{Problem::route, std::make_shared<const Grid>(std::move(grid)), start, goal};
      workspace.begin();
      const std::optional<Answer> answer = search(instance, workspace);
      if (!answer) continue;
      ++answered;
      ASSERT_TRUE(*answer == verified_maze_answer(instance)) << target << ", round " << round;
    }
    EXPECT_GT(answered, rounds * 9 / 10);
  }
  force_vector_target(available_vector_targets().front());
}

TEST(Rectangles, GiveTheSmallestPathRoundLoops) { expect_smallest_paths(by_rectangles, blocky_grid, 4000); }

TEST(Blocks, GiveTheSmallestPathOnAnyGrid) { expect_smallest_paths(by_blocks, blocky_grid, 1500); }

TEST(Blocks, GiveTheSmallestPathInMazesOfAnyWidths) { expect_smallest_paths(by_blocks, stretched_maze, 1000); }

// Ways round a pillar tie, and which is the smallest depends on how the junction before it is entered.
TEST(Blocks, GiveTheSmallestPathBetweenAnyTwoCellsRoundPillars) {
  Instance instance = testing::instance_of(Problem::route,
                                           "12 9\n"
                                           "000000000\n000000000\n001111100\n000000000\n000000000\n111000111\n"
                                           "000000000\n000000000\n001000100\n000000000\n000000000\n111000111\n");
  Workspace workspace;
  const int cells = static_cast<int>(instance.grid->cell_count());
  for (int pair = 0; pair < cells * cells; ++pair) {
    instance.start = {pair / cells / 9, pair / cells % 9};
    instance.goal = {pair % cells / 9, pair % cells % 9};
    if (instance.start == instance.goal || !instance.grid->is_free(instance.start) ||
        !instance.grid->is_free(instance.goal))
      continue;
    workspace.begin();
    ASSERT_TRUE(by_blocks(instance, workspace) == verified_maze_answer(instance)) << "pair " << pair;
  }
}

TEST(Blocks, JoinEqualColumnsAndCountFreeSquares) {
  const Instance hall = testing::instance_of(Problem::route, "4 6\n001110\n001110\n000000\n000001\n");
  Workspace workspace;
  workspace.begin();
  EXPECT_FALSE(blocks_of(*hall.grid, 0, workspace));
  const std::optional<Blocks> blocks = blocks_of(*hall.grid, 1, workspace);
  ASSERT_TRUE(blocks);
  EXPECT_EQ(std::vector(blocks->cols.firsts.begin(), blocks->cols.firsts.end()), (std::vector{0, 2, 5, 6}));
  EXPECT_EQ(blocks->block_of({2, 4}), (Cell{1, 1}));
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
