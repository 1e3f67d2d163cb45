// Every solver with an index against the verifiers, with settings that reach each way in which `indexed` answers.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "generators/generator.hpp"
#include "problems/definition.hpp"
#include "solvers/built_in_solvers.hpp"
#include "solvers/workspace.hpp"

namespace gridbench {
namespace {

constexpr Problem kProblems[] = {Problem::route, Problem::distance, Problem::octile};

struct Choice {
  const char* name;
  const char* settings;
};

constexpr Choice kChoices[] = {{"indexed", ""},          {"indexed", "hubs=0"},
                               {"indexed", "hubs=12"},   {"indexed", "hubs=12:megabytes=0"},
                               {"landmarks", "count=3"}, {"jps-plus", ""}};

bool offered(const Choice& choice, Problem problem) {
  return problem == Problem::octile || std::string_view(choice.name) != "jps-plus";
}

/// An index, with the memory that it lives in.
class Built {
 public:
  Built(const Choice& choice, Problem problem, const Grid& grid, const Limits& limits = {}) {
    const Solver& solver = solver_named(built_in_solvers(), problem, choice.name);
    const IndexFunction build = solver.prepare_index(Options(solver.name, solver.options, choice.settings));
    home_.begin(limits);
    solve_ = build(problem, grid, home_);
    home_.begin(limits);  // The build's scratch memory ends here.
  }

  Answer solve(const Instance& instance, Workspace& workspace) const {
    workspace.begin();
    return solve_(instance, workspace);
  }
  std::size_t bytes() const { return Limits().memory_bytes - home_.bytes_left(); }

 private:
  Workspace home_;
  SolveFunction solve_;
};

using Query = std::pair<Cell, Cell>;

Grid drawn(std::string_view family_name, int rows, int cols, double density, std::uint64_t seed) {
  const Family& family = family_named(built_in_families(), Problem::route, family_name);
  return *Generator(family, {Problem::route, family.name, rows, cols, density, 0, ""}).generate(seed).grid;
}

class IndexedSolvers : public ::testing::Test {
 protected:
  /// Nothing repairs it, so it may fall into many regions.
  Grid scattered(int rows, int cols, int percent, int largest_block = 1) {
    Grid grid(rows, cols);
    for (int block = 0; block < rows * cols * percent / 100 / largest_block; ++block) {
      const Cell corner = any_cell(grid);
      const Cell far{corner.row + random_.below(largest_block), corner.col + random_.below(largest_block)};
      for (int row = corner.row; row <= std::min(far.row, rows - 1); ++row) {
        for (int col = corner.col; col <= std::min(far.col, cols - 1); ++col) grid.set_wall({row, col});
      }
    }
    return grid;
  }

  Cell any_cell(const Grid& grid) { return {random_.below(grid.rows()), random_.below(grid.cols())}; }

  /// From corner to corner, and between cells that are mostly free.
  std::vector<Query> some_queries(const Grid& grid, std::size_t count) {
    std::vector<Query> queries{{{0, 0}, {grid.rows() - 1, grid.cols() - 1}}};
    while (queries.size() < count) {
      const Query query{any_cell(grid), any_cell(grid)};
      if ((grid.is_free(query.first) && grid.is_free(query.second)) || random_.below(8) == 0) queries.push_back(query);
    }
    return queries;
  }

  void check(const Grid& grid, const std::vector<Query>& queries, std::span<const Choice> choices = kChoices) {
    const auto shared = std::make_shared<Grid>(grid);
    for (const Problem problem : kProblems) {
      const Rules& rules = rules_of(problem);
      std::vector<std::pair<Instance, Answer>> cases;
      for (const auto& [start, goal] : queries) {
        const Instance instance{problem, shared, start, goal};
        cases.emplace_back(instance, *rules.verified_answer(instance));
      }
      for (const Choice& choice : choices) {
        if (!offered(choice, problem) || HasFailure()) continue;
        const Built built(choice, problem, *shared);
        for (const auto& [instance, best] : cases) {
          const Answer answer = built.solve(instance, workspace_);
          const std::optional<Objection> objection = rules.objection(instance, {answer}, &best);
          ASSERT_FALSE(objection) << fmt::format(
              "{}:{} for {} from ({}, {}) to ({}, {}): {}\n{}", choice.name, choice.settings, name_of(problem),
              instance.start.row, instance.start.col, instance.goal.row, instance.goal.col, objection->reason,
              grid.cell_count() < 5000 ? format_case(instance) : "");
        }
      }
    }
  }

  void check(const Grid& grid, std::size_t query_count) { check(grid, some_queries(grid, query_count)); }

  Random random_{12};
  Workspace workspace_;
};

TEST_F(IndexedSolvers, AnswerEveryQueryOnSmallGrids) {
  for (int round = 0; round < 20; ++round) {
    const Grid grid = scattered(1 + random_.below(7), 1 + random_.below(7), random_.below(40));
    std::vector<Query> queries;
    for (int start = 0; start < grid.cell_count(); ++start) {
      for (int goal = 0; goal < grid.cell_count(); ++goal) {
        queries.push_back({{start / grid.cols(), start % grid.cols()}, {goal / grid.cols(), goal % grid.cols()}});
      }
    }
    check(grid, queries);
  }
}

TEST_F(IndexedSolvers, AreRightOnEveryFamily) {
  for (const Family& family : built_in_families()) {
    if (!draws_for(family, Problem::route)) continue;
    for (const auto& [rows, cols] : {std::pair{17, 23}, {41, 66}}) {
      SCOPED_TRACE(family.name);
      check(drawn(family.name, rows, cols, family.default_density, rows), 40);
    }
  }
}

TEST_F(IndexedSolvers, AreRightAmongScatteredWallsAndBlocks) {
  for (const int percent : {1, 4, 10, 25, 50, 90}) {
    for (const int largest_block : {1, 6})
      check(scattered(20 + random_.below(25), 20 + random_.below(25), percent, largest_block), 60);
  }
}

// Only on grids of this size do long shortcuts tie with each other.
TEST_F(IndexedSolvers, AreRightWhereManyLongPathsTie) {
  const Choice choices[] = {{"indexed", ""}, {"indexed", "hubs=12:megabytes=0"}, {"landmarks", ""}, {"jps-plus", ""}};
  for (const int side : {64, 100}) {
    for (const int percent : {3, 5, 8, 12, 16, 20}) {
      const Grid grid = scattered(side, side, percent);
      check(grid, some_queries(grid, 250), choices);
    }
  }
}

TEST_F(IndexedSolvers, AreRightOnGridsOfOddShapes) {
  for (const auto& [rows, cols] : {std::pair{1, 1}, {1, 130}, {130, 1}, {2, 257}, {257, 3}}) {
    for (const int percent : {0, 3}) check(scattered(rows, cols, percent), 20);
  }
  check(Grid(9, 9, Grid::Fill::walls), 5);
}

TEST_F(IndexedSolvers, AreRightWhereAScanOrASideIsLongerThanTheIndexCanHold) {
  // `jps-plus` holds scans of up to 8,191 cells, and `indexed` sides of up to 65,535.
  for (const int cols : {9000, 66000}) {
    Grid grid(2, cols);
    grid.set_wall({0, 3});
    grid.set_wall({1, cols - 3});
    const Choice choices[] = {{"indexed", ""}, {"jps-plus", ""}};
    check(grid, {{{0, 0}, {1, cols - 1}}, {{1, cols - 1}, {0, 5}}}, choices);
  }
}

TEST_F(IndexedSolvers, AreRightWhereAGateIsFartherThanACacheLineCanSay) {
  const Choice choices[] = {{"indexed", "hubs=1"}};
  const Grid spiral = drawn("spiral", 601, 601, 0, 1);
  check(spiral, {{{0, 0}, {300, 300}}, {{300, 300}, {2, 2}}, {{0, 0}, {600, 600}}}, choices);
}

TEST_F(IndexedSolvers, AreRightOnWideOpenGround) { check(scattered(150, 290, 1, 40), 12); }

TEST_F(IndexedSolvers, IndexedLeavesRoutesToTheSweepOnlyWhereFewMakeDetours) {
  const Choice choices[] = {{"indexed", "hubs=200:megabytes=0"}};
  const Grid open = scattered(140, 140, 10);
  const Grid maze = drawn("braided", 201, 201, 0.3, 1);
  for (const Grid* grid : {&open, &maze}) check(*grid, some_queries(*grid, 10), choices);
  EXPECT_EQ(Built(choices[0], Problem::route, open).bytes(), 0U);
  EXPECT_GT(Built(choices[0], Problem::route, maze).bytes(), 0U);
}

TEST_F(IndexedSolvers, IndexedKeepsToItsSizeWithLargerTiles) {
  const Grid grid = scattered(64, 64, 8, 8);
  std::vector<std::size_t> sizes;
  for (const char* settings :
       {"hubs=30:megabytes=1", "hubs=30:megabytes=0.25", "hubs=30:megabytes=0.12", "hubs=30:megabytes=0"}) {
    const Choice choices[] = {{"indexed", settings}};
    check(grid, some_queries(grid, 40), choices);
    sizes.push_back(Built(choices[0], Problem::distance, grid).bytes());
  }
  EXPECT_TRUE(std::ranges::adjacent_find(sizes, std::less_equal{}) == sizes.end()) << ::testing::PrintToString(sizes);
}

TEST_F(IndexedSolvers, IndexedSharesGatesOnOpenGroundEvenWhereThereIsRoom) {
  const Grid grid = scattered(200, 200, 1, 20);
  EXPECT_LT(Built({"indexed", ""}, Problem::octile, grid).bytes(), 24 * grid.cell_count()) << "one gate a cell";
}

TEST_F(IndexedSolvers, IndexedWritesRunsAndArcsOfEveryLengthAroundItsBlocks) {
  // Three corridors in a row, each as long as the grid is wide.
  const Choice choices[] = {{"indexed", ""}, {"indexed", "hubs=0"}, {"indexed", "hubs=1"}};
  for (const int edge : {64, 128}) {
    for (int cols = edge - 2; cols <= edge + 2; ++cols) {
      Grid grid(5, cols);
      for (int col = 1; col < cols; ++col) {
        grid.set_wall({1, col - 1});
        grid.set_wall({3, col});
      }
      const Cell last{4, cols - 1};
      check(grid, {{{0, 0}, last}, {last, {0, 0}}, {{0, 1}, {2, 1}}, {{2, 1}, last}}, choices);
    }
  }
}

TEST_F(IndexedSolvers, AnswerFromSeveralThreadsAsFromOne) {
  const auto grid = std::make_shared<Grid>(scattered(48, 48, 20));
  const std::vector<Query> queries = some_queries(*grid, 100);
  for (const Problem problem : kProblems) {
    for (const Choice& choice : kChoices) {
      if (!offered(choice, problem)) continue;
      const Built built(choice, problem, *grid);
      const auto answer_all = [&](std::vector<Answer>& answers) {
        Workspace own;
        for (const auto& [start, goal] : queries) answers.push_back(built.solve({problem, grid, start, goal}, own));
      };
      std::vector<Answer> alone;
      answer_all(alone);
      std::vector<std::vector<Answer>> together(4);
      std::vector<std::thread> threads;
      threads.reserve(together.size());
      for (std::vector<Answer>& answers : together) threads.emplace_back(answer_all, std::ref(answers));
      for (std::thread& thread : threads) thread.join();
      for (const std::vector<Answer>& answers : together) EXPECT_TRUE(answers == alone) << choice.name;
    }
  }
}

TEST_F(IndexedSolvers, ABuildEndsAtItsLimits) {
  const Grid grid = scattered(100, 100, 20);
  for (const Choice& choice : kChoices) {
    EXPECT_THROW(Built(choice, Problem::octile, grid, {.timeout = std::chrono::nanoseconds(0)}), TimeIsUp);
    EXPECT_THROW(Built(choice, Problem::octile, grid, {.memory_bytes = 50'000}), MemoryIsUp);
  }
}

}  // namespace
}  // namespace gridbench
