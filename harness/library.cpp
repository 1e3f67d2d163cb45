#include <fmt/core.h>

#include <map>

#include "base/errors.hpp"
#include "gridbench/gridbench.hpp"
#include "problems/definition.hpp"
#include "solvers/built_in_solvers.hpp"
#include "solvers/workspace.hpp"

namespace gridbench {

Answer solve(const Instance& instance) {
  if (!instance.grid) throw BadInput("the instance has no grid");
  const Grid& grid = *instance.grid;
  if (traits_of(instance.problem).ends == Ends::none) {
    check_size(instance.problem, grid.rows(), grid.cols());
  } else if (!grid.contains(instance.start) || !grid.contains(instance.goal)) {
    throw BadInput("the start and the goal must be on the grid");
  }

  thread_local std::map<Problem, std::pair<SolveFunction, std::int64_t>> fastest;
  auto& [solve_function, max_cells] = fastest[instance.problem];
  if (!solve_function) {
    const Solver& solver =
        solver_named(built_in_solvers(), instance.problem, traits_of(instance.problem).fastest_solver);
    solve_function = solver.prepare(Options(solver.name, solver.options, ""));
    max_cells = solver.max_cells;
  }
  if (grid.cell_count() > max_cells) throw BadInput(fmt::format("auto takes at most {} cells", max_cells));

  thread_local Workspace workspace;
  workspace.begin();
  return solve_function(instance, workspace);
}

}  // namespace gridbench
