// Values in a grid, and problems as values.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "tests/support/fixtures.hpp"

namespace gridbench::testing {
namespace {

constexpr double kInfinite = std::numeric_limits<double>::infinity();

Grid row_of_values(std::vector<double> values) {
  Grid grid(1, static_cast<int>(values.size()));
  grid.set_values(std::move(values));
  return grid;
}

TEST(GridValues, CountInEveryPlace) {
  for (int count = 1; count < 20; ++count) {
    for (int place = 0; place < count; ++place) {
      std::vector<double> values(count, 2);
      values[place] = 0.5;
      Grid grid(1, count);
      grid.set_values(values);
      EXPECT_EQ(grid.value_bounds().least, 0.5);
      EXPECT_EQ(grid.value_bounds().greatest, count > 1 ? 2 : 0.5);
      EXPECT_FALSE(grid.value_bounds().whole);
      values[place] = std::numeric_limits<double>::quiet_NaN();
      EXPECT_THROW(grid.set_values(values), std::invalid_argument);
    }
  }
}

TEST(GridValues, HaveBoundsThatLeaveWallsOut) {
  Grid grid(1, 4);
  grid.set_wall({0, 0});
  grid.set_values({0.5, 3, kInfinite, 7});
  EXPECT_FALSE(grid.is_free({0, 2}));
  EXPECT_EQ(grid.value_bounds().least, 3);
  EXPECT_EQ(grid.value_bounds().greatest, 7);
  EXPECT_TRUE(grid.value_bounds().whole);
  EXPECT_TRUE(std::ranges::all_of(grid.values(), [](double value) { return value >= 3 && value <= 7; }));
  grid.set_value({0, 1}, 0.25);
  EXPECT_EQ(grid.value_bounds().least, 0.25);
  EXPECT_FALSE(grid.value_bounds().whole);
}

TEST(GridValues, AreWholeOrNotAtAnySizeAndSign) {
  for (const double value : {-0.5, -3.0, 0x1p51 + 0.5, 0x1p52 + 1, -0x1p52 - 1, 0x1p53 + 2, 1e100}) {
    for (const double last : {2.0, kInfinite}) {
      Grid grid(1, 3);
      grid.set_values({2, value, last});
      EXPECT_EQ(grid.value_bounds().whole, value == std::floor(value)) << value;
      EXPECT_EQ(grid.value_bounds().greatest, std::max(value, 2.0));
    }
  }
}

TEST(GridValues, AreRefusedUnlessThereIsANumberForEachCell) {
  EXPECT_THROW(Grid(2, 2).set_values({1, 2, 3}), std::invalid_argument);
  EXPECT_THROW(row_of_values({1, std::nan("")}), std::invalid_argument);
  EXPECT_THROW(Grid(1, 1).set_value({0, 0}, -kInfinite), std::invalid_argument);
}

TEST(GridValues, CountInEqualityAndHashesOnlyOnFreeCells) {
  Grid plain(1, 3);
  plain.set_wall({0, 1});
  Grid hidden = plain;
  hidden.set_value({0, 1}, 5);
  for (const Grid& same : {hidden, row_of_values({1, kInfinite, 1})}) {
    EXPECT_TRUE(same == plain);
    EXPECT_EQ(hash_of(same), hash_of(plain));
  }
  const Grid other = row_of_values({1, kInfinite, 2});
  EXPECT_FALSE(other == plain);
  EXPECT_NE(hash_of(other), hash_of(plain));
}

TEST(Problems, HaveOneValueForEachSetOfOptions) {
  const Problem diagonal = Problem::named("Terrain:charge=mean:moves=8");
  EXPECT_EQ(diagonal, Problem::named("terrain:moves=8:charge=mean"));
  EXPECT_EQ(Problem::named(diagonal.name()), diagonal);
  EXPECT_TRUE(diagonal == Problem::terrain);
  EXPECT_NE(diagonal, Problem(Problem::terrain));
  EXPECT_EQ(Problem::named("terrain:moves=4"), Problem(Problem::terrain));
  EXPECT_THROW(Problem::named("route:moves=8"), std::invalid_argument);
}

TEST(Problems, ThatOnlyResultsNameAskForTheirFile) {
  const Problem problem = recorded_problem("long-gone");
  EXPECT_TRUE(problem == Problem::own);
  EXPECT_EQ(recorded_problem("long-gone"), problem);
  EXPECT_THROW(rules_of(problem), std::invalid_argument);
}

}  // namespace
}  // namespace gridbench::testing
