// Every listed maze solver, on every vector target, against the verifier.
#include <gtest/gtest.h>

#include "gridbench/family.hpp"
#include "problems/judge_format.hpp"
#include "problems/verifier.hpp"
#include "solvers/built_in_solvers.hpp"
#include "solvers/workspace.hpp"

namespace gridbench {
namespace {

TEST(MazeSolvers, AgreeWithTheVerifierOnRandomGrids) {
  Random random(1);
  Workspace workspace;
  for (int round = 0; round < 5000; ++round) {
    Grid grid(1 + random.below(40), 1 + random.below(70));
    const auto any_cell = [&] { return Cell{random.below(grid.rows()), random.below(grid.cols())}; };
    for (int walls = random.below(static_cast<int>(grid.cell_count())) / 2; walls > 0; --walls) {
      grid.set_wall(any_cell());
    }
    const Instance instance{round % 2 == 0 ? Problem::route : Problem::distance, std::make_shared<Grid>(grid),
                            any_cell(), any_cell()};
    for (const Solver& solver : built_in_solvers()) {
      if (!solves(solver, instance.problem)) continue;
      workspace.begin();
      const SolveFunction solve = solver.prepare(Options(solver.name, solver.options, ""));
      ASSERT_EQ(solve(instance, workspace), verified_maze_answer(instance)) << solver.name << " " << round;
    }
  }
}

}  // namespace
}  // namespace gridbench
