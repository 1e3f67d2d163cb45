#include "solvers/maze/parts/texture.hpp"

#include <gtest/gtest.h>

#include "generators/generator.hpp"
#include "solvers/maze/parts/glance.hpp"

namespace gridbench::maze {
namespace {

Texture texture_of(std::string_view family_name, int side, double density) {
  const Family& family = family_named(built_in_families(), Problem::route, family_name);
  const Generator generator(family, {Problem::route, family.name, side, side, density, 0, ""});
  return sample_texture(*generator.generate(1).grid);
}

TEST(Texture, CountsACornerForEachRegionAndEachLoop) {
  Grid islands(17, 40, Grid::Fill::walls);
  Grid pillars(17, 40, Grid::Fill::free);
  for (const Cell cell : {Cell{2, 3}, Cell{5, 30}, Cell{5, 31}, Cell{14, 9}}) {
    islands.set_free(cell);
    pillars.set_wall(cell);
  }
  EXPECT_EQ(sample_texture(islands).outer_corners, 3);
  EXPECT_EQ(sample_texture(islands).inner_corners, 0);
  EXPECT_EQ(sample_texture(pillars).outer_corners, 0);
  EXPECT_EQ(sample_texture(pillars).inner_corners, 3);
}

TEST(Texture, TellsLoopsAndIslandsFromAPerfectMaze) {
  for (const int side : {150, 700}) {
    EXPECT_TRUE(texture_of("braided", side, 0.1).has_more_loops_than_regions());
    EXPECT_TRUE(texture_of("random", side, 0.45).has_more_regions_than_loops());
    EXPECT_FALSE(texture_of("random", side, 0.35).has_more_regions_than_loops());
    EXPECT_FALSE(texture_of("perfect", side, 0).has_more_loops_than_regions());
    EXPECT_FALSE(texture_of("perfect", side, 0).has_more_regions_than_loops());
  }
}

TEST(Glance, CountsNoPaddingAsWalls) {
  for (const int cols : {4, 20, 40, 65, 100, 129}) {
    EXPECT_FALSE(looks_crowded(Grid(50, cols, Grid::Fill::free))) << cols;
    EXPECT_TRUE(looks_crowded(Grid(50, cols, Grid::Fill::walls))) << cols;
  }
}

TEST(Glance, TellsASpiralFromAMazeThatForks) {
  for (const int side : {20, 33, 100}) {
    for (const std::string name : {"spiral", "perfect", "rooms"}) {
      const Family& family = family_named(built_in_families(), Problem::route, name);
      const Generator generator(family, {Problem::route, name, side + 10, side, family.default_density, 0, ""});
      EXPECT_EQ(looks_unbranched(*generator.generate(1).grid), name == "spiral") << name << " " << side;
    }
  }
}

TEST(Glance, SeesBandsInWideMazesOfAnySize) {
  const Family& family = family_named(built_in_families(), Problem::route, "perfect");
  for (int side = 40; side < 70; ++side) {
    for (const int width : {1, 2, 3, 8}) {
      const Generator generator(family,
                                {Problem::route, family.name, side, side, 0, 0, "width=" + std::to_string(width)});
      EXPECT_EQ(looks_banded(*generator.generate(1).grid), width > 1) << side << " " << width;
    }
  }
}

}  // namespace
}  // namespace gridbench::maze
