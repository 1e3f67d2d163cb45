// What holds for every family in the list, what each family means, and what a seed gives.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "generators/common/repair.hpp"
#include "generators/common/ring.hpp"
#include "generators/common/sampling.hpp"
#include "generators/generator.hpp"
#include "problems/cases/case_label.hpp"
#include "problems/definition.hpp"
#include "problems/escape/positions.hpp"
#include "problems/moves.hpp"
#include "tests/support/fixtures.hpp"

namespace gridbench {
namespace {

using enum Problem::Kind;

Generator generator_for(const Recipe& recipe) {
  return {family_named(built_in_families(), recipe.problem, recipe.family), recipe};
}

Instance instance_from(const Recipe& recipe) { return generator_for(recipe).generate(recipe.seed); }
Grid grid_from(const Recipe& recipe) { return *instance_from(recipe).grid; }

bool is_solvable(Problem problem, const Grid& grid) {
  if (problem == escape) return everyone_can_escape(grid);
  // A field's grid is that of a path from corner to corner.
  return verified_maze_answer(make_instance(problem == field ? Problem(terrain) : problem, grid)).length !=
         Answer::kNoWay;
}

std::vector<Cell> cells_where(const Grid& grid, const std::function<bool(Cell)>& wanted) {
  std::vector<Cell> cells;
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (wanted({row, col})) cells.push_back({row, col});
    }
  }
  return cells;
}

std::vector<Cell> free_cells(const Grid& grid) {
  return cells_where(grid, [&](Cell cell) { return grid.is_free(cell); });
}

/// The cells that are free in `one` alone.
std::vector<Cell> free_only_in(const Grid& one, const Grid& other) {
  return cells_where(one, [&](Cell cell) { return one.is_free(cell) && !other.is_free(cell); });
}

double share_of(const std::vector<Cell>& cells, const Grid& grid) {
  return static_cast<double>(cells.size()) / static_cast<double>(grid.cell_count());
}

double wall_share(const Grid& grid) { return 1 - share_of(free_cells(grid), grid); }

int count_regions(Grid grid) {
  int regions = 0;
  for (const Cell first : free_cells(grid)) {
    if (grid.is_free(first)) ++regions;
    for (std::vector<Cell> stack{first}; !stack.empty();) {
      const Cell cell = stack.back();
      stack.pop_back();
      if (!grid.is_free(cell)) continue;
      grid.set_wall(cell);
      for (const Move& move : kMazeMoves) stack.push_back(move.from(cell));
    }
  }
  return regions;
}

int count_loops(const Grid& grid) {
  int loops = count_regions(grid);
  for (const auto [row, col] : free_cells(grid))
    loops += grid.is_free({row + 1, col}) + grid.is_free({row, col + 1}) - 1;
  return loops;
}

/// Small, even, odd and thin sizes, and sizes round the width of a word.
std::vector<std::pair<int, int>> sizes_for(Problem problem) {
  std::vector<std::pair<int, int>> sizes{{3, 3},   {4, 4},   {5, 5},   {6, 6},  {9, 9},
                                         {10, 10}, {17, 17}, {64, 64}, {66, 66}};
  if (problem != distance) sizes.insert(sizes.end(), {{1, 1}, {2, 2}});
  if (problem == route)
    sizes.insert(sizes.end(), {{1, 2}, {1, 70}, {9, 1}, {2, 9}, {8, 2}, {3, 200}, {130, 4}, {7, 12}});
  return sizes;
}

void for_each_recipe(const std::function<void(const Recipe&)>& check) {
  std::uint64_t seed = 0;
  for (const Family& family : built_in_families()) {
    for (const Problem problem : family.problems) {
      for (const auto& [rows, cols] : sizes_for(problem)) {
        for (const double density : {0.0, 0.05, family.default_density, 0.6, 0.9, 1.0}) {
          const Recipe recipe{problem, family.name, rows, cols, density, ++seed, ""};
          SCOPED_TRACE(format_label({problem, recipe}));
          check(recipe);
        }
      }
    }
  }
}

TEST(EveryFamily, GivesASolvableGridOfTheSizeAskedFor) {
  for_each_recipe([](const Recipe& recipe) {
    const Grid grid = grid_from(recipe);
    EXPECT_EQ(std::pair(grid.rows(), grid.cols()), std::pair(recipe.rows, recipe.cols));
    EXPECT_TRUE(is_solvable(recipe.problem, grid));
    if (recipe.problem == distance) {
      EXPECT_TRUE(std::ranges::none_of(free_cells(grid), [&](Cell cell) { return on_outer_ring(grid, cell); }));
    }
    std::size_t set_bits = 0;
    for (int row = 0; row < grid.rows(); ++row) {
      for (const std::uint64_t word : grid.free_bits(row)) set_bits += std::popcount(word);
    }
    EXPECT_EQ(set_bits, free_cells(grid).size()) << "bits past the last column must be clear";
  });
}

TEST(EveryFamily, SaysWhatDensityMeans) {
  for (const Family& family : built_in_families()) EXPECT_NE(family.density_meaning, "") << family.name;
}

TEST(EveryFamily, GivesEachSeedItsOwnGridInAnyOrder) {
  for (const Family& family : built_in_families()) {
    const Generator generator =
        generator_for({family.problems.front(), family.name, 101, 101, family.default_density, 0, ""});
    std::set<std::uint64_t> hashes;
    for (int seed = 0; seed < 50; ++seed) hashes.insert(hash_of(*generator.generate(seed).grid));
    EXPECT_EQ(hashes.size(), 50U) << family.name;
    EXPECT_EQ(*generator.generate(7).grid, grid_from(generator.recipe(7))) << family.name;
  }
}

TEST(Unsolvable, AddsACutOfWhichEveryWallIsNeeded) {
  for_each_recipe([](Recipe recipe) {
    if ((recipe.problem == escape && recipe.rows < 3) || (recipe.problem == field && recipe.rows == 1)) return;
    const Grid whole = grid_from(recipe);
    recipe.params = "unsolvable=1";
    const Instance instance = instance_from(recipe);
    EXPECT_FALSE(is_solvable(recipe.problem, *instance.grid));
    // With costs, diagonal gaps are closed too, which takes more walls than a cut needs.
    if (traits_of(recipe.problem).has_values) return;
    if (instance.goal.row - instance.start.row + instance.goal.col - instance.start.col >= 2) {
      EXPECT_TRUE(instance.grid->is_free(instance.start) && instance.grid->is_free(instance.goal));
    }
    if (recipe.rows > 20) return;
    for (const Cell wall : free_only_in(whole, *instance.grid)) {
      Grid reopened = *instance.grid;
      reopened.set_free(wall);
      if (recipe.problem == escape) {
        // The cut may have walled in others too, so only one pocket need get out.
        EXPECT_LT(count_regions(with_ring(reopened, Grid::Fill::free)),
                  count_regions(with_ring(*instance.grid, Grid::Fill::free)));
      } else {
        EXPECT_TRUE(is_solvable(recipe.problem, reopened));
      }
    }
  });
}

TEST(Unsolvable, CutsInTheMiddleThird) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Grid grid = grid_from({route, "random", 31, 31, 0, seed, "unsolvable=1"});
    for (const Cell wall : free_only_in(Grid(31, 31), grid)) EXPECT_NEAR(wall.row + wall.col, 30, 10);
  }
}

TEST(Unsolvable, TakesItsShareAndLeavesTheOthersAsTheyWere) {
  const Generator plain = generator_for({distance, "random", 10, 10, 0.3, 0, ""});
  const Generator mixed = generator_for({distance, "random", 10, 10, 0.3, 0, "unsolvable=0.25"});
  int unsolvable = 0;
  for (int seed = 0; seed < 2000; ++seed) {
    const Grid grid = *mixed.generate(seed).grid;
    EXPECT_EQ(is_solvable(distance, grid), grid == *plain.generate(seed).grid);
    unsolvable += !is_solvable(distance, grid);
  }
  EXPECT_NEAR(unsolvable, 500, 70);
}

/// Relaxes every cell until nothing changes.
int fewest_walls_on_a_way(const Grid& grid) {
  const std::vector<Cell> cells = free_cells(Grid(grid.rows(), grid.cols()));
  std::vector<int> walls(cells.size(), static_cast<int>(cells.size()));
  walls.front() = !grid.is_free({0, 0});
  const auto walls_to = [&](Cell cell) -> int& { return walls[cell.row * grid.cols() + cell.col]; };
  for (std::vector<int> before; before != walls;) {
    before = walls;
    for (const Cell cell : cells) {
      for (const Move& move : kMazeMoves) {
        if (!grid.contains(move.from(cell))) continue;
        walls_to(cell) = std::min(walls_to(cell), walls_to(move.from(cell)) + !grid.is_free(cell));
      }
    }
  }
  return walls.back();
}

TEST(Repair, OpensTheFewestWallsAndAddsNone) {
  Random random(1);
  for (int trial = 0; trial < 1500; ++trial) {
    const int rows = 1 + random.below(20);
    const int cols = 1 + random.below(trial % 10 == 0 ? 140 : 20);
    const Grid drawn = scattered_walls(rows, cols, random.fraction(), random);
    Grid repaired = drawn;
    join_corners(repaired, random);
    ASSERT_TRUE(is_solvable(route, repaired)) << trial;
    ASSERT_EQ(std::ssize(free_only_in(repaired, drawn)), fewest_walls_on_a_way(drawn)) << trial;
    ASSERT_TRUE(free_only_in(drawn, repaired).empty()) << trial;
  }
}

TEST(Repair, FavoursNeitherSideOfTheDiagonal) {
  for (const auto& [rows, cols] : {std::pair(21, 21), std::pair(21, 101)}) {
    double mean_row = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
      const std::vector<Cell> tunnel = free_cells(grid_from({route, "random", rows, cols, 1, seed, ""}));
      const Cell midway = tunnel[tunnel.size() / 2];
      mean_row += midway.row / 200.0;
    }
    EXPECT_NEAR(mean_row, 10, 0.6) << cols;
  }
}

TEST(RandomFamily, KeepsItsDensityThroughRepair) {
  for (const double density : {0.1, 0.3, 0.6, 0.8}) {
    EXPECT_NEAR(wall_share(grid_from({route, "random", 500, 500, density, 1, ""})), density, 0.006);
    double escape_walls = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      escape_walls += wall_share(grid_from({escape, "random", 12, 12, density, seed, ""})) / 100;
    }
    EXPECT_NEAR(escape_walls, density, 0.02);
  }
}

TEST(RandomFamily, GivesUnrelatedGridsForNeighbouringRecipes) {
  const Grid grid = grid_from({route, "random", 100, 100, 0.5, 1, ""});
  for (const Recipe& neighbour : std::vector<Recipe>{{route, "random", 100, 100, 0.5, 2, ""},
                                                     {route, "random", 101, 100, 0.5, 1, ""},
                                                     {route, "random", 100, 101, 0.5, 1, ""},
                                                     {route, "random", 100, 100, 0.501, 1, ""},
                                                     {route, "caves", 100, 100, 0.5, 1, "steps=0"},
                                                     {escape, "random", 100, 100, 0.5, 1, ""}}) {
    EXPECT_NEAR(share_of(free_only_in(grid, grid_from(neighbour)), grid), 0.25, 0.02);
  }
}

TEST(PerfectFamily, IsATreeWithEveryAlgorithm) {
  for_each_recipe([](Recipe recipe) {
    if (recipe.family != "perfect" || (recipe.problem == escape && recipe.rows < 3)) return;
    for (const char* params : {"", "algorithm=kruskal", "algorithm=wilson"}) {
      recipe.params = params;
      const Grid maze = grid_from(recipe);
      EXPECT_EQ(count_regions(maze), 1) << params;
      EXPECT_EQ(count_loops(maze), 0) << params;
    }
  });
}

TEST(PerfectFamily, HasCorridorsOfTheWidthAskedForBetweenThinWalls) {
  for (const int width : {2, 3, 8}) {
    for (int side = 1; side < 40; ++side) {
      const Grid maze = grid_from({route, "perfect", side, 45, 0, 1, fmt::format("width={}", width)});
      const auto is_wall_line = [&](int line, int lines) { return line % (width + 1) == width && line + 1 < lines; };
      int squares = 0;
      for (int row = 0; row < maze.rows(); ++row) {
        for (int col = 0; col < maze.cols(); ++col) {
          const int wall_lines = int{is_wall_line(row, maze.rows())} + int{is_wall_line(col, maze.cols())};
          EXPECT_TRUE(wall_lines == 1 || maze.is_free({row, col}) == (wall_lines == 0));
          squares += int{maze.is_free({row, col}) && maze.is_free({row + 1, col}) && maze.is_free({row, col + 1}) &&
                         maze.is_free({row + 1, col + 1})};
        }
      }
      EXPECT_EQ(count_regions(maze), 1);
      EXPECT_EQ(count_loops(maze), squares) << "no loop goes round a wall";
    }
  }
}

TEST(PerfectFamily, FillsItsShareOfTheFreeCells) {
  EXPECT_EQ(free_cells(grid_from({route, "perfect", 101, 101, 0, 1, ""})).size(), 2U * 51 * 51 - 1);
  EXPECT_EQ(free_cells(grid_from({route, "perfect", 101, 101, 0.5, 1, "algorithm=kruskal"})).size(), 51U * 51);
  const Instance bare = instance_from({route, "perfect", 101, 101, 1, 1, ""});
  EXPECT_EQ(std::ssize(free_cells(*bare.grid)), verified_maze_answer(bare).length + 1);
}

TEST(PerfectFamily, WilsonGivesEveryTreeEquallyOften) {
  constexpr std::size_t kTreesOfTwoByThreeNodes = 15;
  const Generator generator = generator_for({route, "perfect", 3, 5, 0, 0, "algorithm=wilson"});
  std::multiset<std::uint64_t> trees;
  for (std::size_t seed = 0; seed < 1000 * kTreesOfTwoByThreeNodes; ++seed) {
    trees.insert(hash_of(*generator.generate(seed).grid));
  }
  for (const std::uint64_t tree : std::set(trees.begin(), trees.end())) EXPECT_NEAR(trees.count(tree), 1000, 110);
}

TEST(BraidedFamily, OpensItsShareOfTheInnerWalls) {
  constexpr int kInnerWalls = 100 * 100;
  EXPECT_NEAR(count_loops(grid_from({route, "braided", 201, 201, 0.1, 1, ""})), 0.1 * kInnerWalls, 100);
  EXPECT_EQ(count_loops(grid_from({route, "braided", 201, 201, 1, 1, ""})), kInnerWalls);
}

TEST(RoomsFamily, JoinsAllRoomsAndLeavesOutItsShareOfTheOtherDoors) {
  constexpr int kSide = 30 * 8 - 1;
  constexpr int kFloor = 30 * 30 * 7 * 7;
  constexpr int kNeededDoors = 30 * 30 - 1;
  constexpr int kOtherDoors = 29 * 29;
  for (const double density : {0.0, 0.4, 1.0}) {
    const Grid grid = grid_from({route, "rooms", kSide, kSide, density, 1, ""});
    EXPECT_EQ(count_regions(grid), 1);
    EXPECT_NEAR(free_cells(grid).size(), kFloor + kNeededDoors + (1 - density) * kOtherDoors, density == 0.4 ? 45 : 0);
  }
}

TEST(CavesFamily, FollowsTheMajorityRule) {
  const Family& caves = family_named(built_in_families(), route, "caves");
  for (const int cols : {1, 9, 63, 64, 65, 128}) {
    const auto after = [&](const char* steps) {
      Random random(cols);
      return caves.prepare(Options(caves.name, caves.options, steps))({route, 12, cols, 0.45}, random);
    };
    const Grid noise = after("steps=0");
    const auto stays_free = [&](Cell cell) {
      int free = 0;
      for (int place = 0; place < 9; ++place) {
        free += noise.is_free(
            {std::clamp(cell.row + place / 3 - 1, 0, 11), std::clamp(cell.col + place % 3 - 1, 0, cols - 1)});
      }
      return free >= 5;
    };
    EXPECT_TRUE(free_cells(after("steps=1")) == cells_where(noise, stays_free)) << cols;
  }
}

TEST(SpiralFamily, MakesThePathWindThroughNearlyAllOfIt) {
  for (int rows = 1; rows <= 24; ++rows) {
    for (int cols = 1; cols <= 24; ++cols) {
      const Instance spiral = instance_from({route, "spiral", rows, cols, 0, 1, ""});
      const std::int64_t length = verified_maze_answer(spiral).length;
      const int longest_dead_ends = 2 * std::max(rows, cols);
      EXPECT_EQ(count_loops(*spiral.grid), 0) << rows << "x" << cols;
      EXPECT_EQ(count_regions(*spiral.grid), 1) << rows << "x" << cols;
      EXPECT_GE(length, std::ssize(free_cells(*spiral.grid)) - longest_dead_ends) << rows << "x" << cols;
      EXPECT_GE(length, (rows - 1) * (cols - 1) / 2 - longest_dead_ends) << rows << "x" << cols;
    }
  }
}

TEST(Generator, RecordsParamsInOneForm) {
  const auto recorded = [](const char* params) {
    return generator_for({route, "Perfect", 5, 5, 0, 0, params}).recipe(9);
  };
  EXPECT_EQ(recorded("unsolvable=0.50:Algorithm=WILSON"),
            (Recipe{route, "perfect", 5, 5, 0, 9, "algorithm=wilson:unsolvable=0.5"}));
  EXPECT_EQ(recorded(":algorithm=DFS:unsolvable=-0.0").params, "");
  EXPECT_EQ(grid_from({route, "perfect", 21, 21, -0.0, 1, ""}), grid_from({route, "perfect", 21, 21, 0, 1, ""}));
}

TEST(Generator, RefusesWhatItCannotMake) {
  for (const Recipe& recipe : std::vector<Recipe>{{route, "random", 0, 5, 0.3, 0, ""},
                                                  {distance, "random", 2, 2, 0.3, 0, ""},
                                                  {route, "random", 5, 5, 1.5, 0, ""},
                                                  {route, "random", 5, 5, std::nan(""), 0, ""},
                                                  {route, "random", 5, 5, 0.3, 0, "unsolvable=2"},
                                                  {route, "random", 5, 5, 0.3, 0, "algorithm=dfs"},
                                                  {route, "perfect", 5, 5, 0, 0, "algorithm=prim"},
                                                  {route, "braided", 5, 5, 0, 0, "width=0"},
                                                  {route, "rooms", 5, 5, 0, 0, "room=1"},
                                                  {escape, "caves", 5, 5, 0.3, 0, ""},
                                                  {escape, "random", 2, 2, 0.3, 0, "unsolvable=0.1"}}) {
    EXPECT_THROW(generator_for(recipe), BadInput) << format_label({recipe.problem, recipe});
  }
}

TEST(Generator, HoldsAUsersFamilyToItsSizeAndKeepsItsOptionsAsWritten) {
  const Family tiny{"tiny",
                    "",
                    {route},
                    without_options([](const GridRequest&, Random&) { return Grid(2, 2, Grid::Fill::walls); }),
                    {{"title", "none", ""}}};
  const Generator fitting(tiny, {route, "tiny", 2, 2, 0, 0, "title=A1"});
  EXPECT_TRUE(is_solvable(route, *fitting.generate(0).grid));
  EXPECT_EQ(fitting.recipe(0).params, "title=A1");
  EXPECT_THROW(Generator(tiny, {route, "tiny", 3, 3, 0, 0, ""}).generate(0), BadInput);
  EXPECT_THROW(Generator(tiny, {route, "tiny", 2, 2, 0, 0, "title=A 1"}), BadInput);
  EXPECT_THROW(Generator(tiny, {escape, "tiny", 2, 2, 0, 0, ""}), BadInput);
}

// What a seed gives never changes. If this fails, undo the change, or offer it as a new option or family.
TEST(Generator, GivesThePinnedGrids) {
  struct Pin {
    const char* family;
    const char* params;
    std::uint64_t digest;
    bool is_octile = false;
  };
  const std::vector<Pin> pins{
      {"random", "", 0x8061d38fc2464fc1},
      {"random", "unsolvable=0.5", 0xf58b210a76cd75e},
      {"perfect", "", 0x5f35ae7aab357ad9},
      {"perfect", "algorithm=kruskal", 0x9a5c12055cb95263},
      {"perfect", "algorithm=wilson", 0x8a7ac9a6e55bde67},
      {"perfect", "width=2", 0xf3229d7d052ff988},
      {"braided", "width=3", 0x93aee27ba44d26f},
      {"braided", "", 0x24aff68939055c93},
      {"braided", "algorithm=wilson", 0xb17e4161e7e3b74a},
      {"rooms", "", 0x9e6dff4a9714bdde},
      {"rooms", "room=3", 0x3b6555869ea3f27d},
      {"caves", "", 0x284da8c042c0a5b5},
      {"caves", "steps=1", 0xf70187e7f5d94ce4},
      {"spiral", "", 0x2a96c98932f400b4},
      {"random", "", 0xd0c1017cca10cbee, true},
      {"rooms", "", 0x9604bac6d603cb76, true},
  };
  for (const Pin& pin : pins) {
    std::uint64_t digest = 0;
    for_each_recipe([&](Recipe recipe) {
      if (recipe.family != pin.family || (recipe.problem == escape && recipe.rows < 3)) return;
      if ((recipe.problem == Problem::octile) != pin.is_octile || traits_of(recipe.problem).has_values) return;
      recipe.params = pin.params;
      recipe.seed = digest;
      digest = Random(digest).bits() ^ hash_of(grid_from(recipe));
    });
    EXPECT_EQ(digest, pin.digest) << pin.family << " " << pin.params << " gives 0x" << std::hex << digest;
  }
}

}  // namespace
}  // namespace gridbench
