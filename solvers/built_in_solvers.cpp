#include "solvers/built_in_solvers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "problems/definition.hpp"
#include "solvers/proving.hpp"

namespace gridbench {

#define GRIDBENCH_SOLVER(describe) Solver describe();
namespace maze {
#include "solvers/maze/list.inc"
}
namespace octile {
#include "solvers/octile/list.inc"
}
namespace terrain {
#include "solvers/terrain/list.inc"
}
namespace indexed {
#include "solvers/indexed/list.inc"
}
namespace escape {
#include "solvers/escape/list.inc"
ProveFunction prepare_proving_auto(const Options& options);
}  // namespace escape
#undef GRIDBENCH_SOLVER

const std::vector<Solver>& built_in_solvers() {
  static const std::vector<Solver> solvers{
#define GRIDBENCH_SOLVER(describe) maze::describe(),
#include "solvers/maze/list.inc"
#undef GRIDBENCH_SOLVER
#define GRIDBENCH_SOLVER(describe) escape::describe(),
#include "solvers/escape/list.inc"
#undef GRIDBENCH_SOLVER
#define GRIDBENCH_SOLVER(describe) octile::describe(),
#include "solvers/octile/list.inc"
#undef GRIDBENCH_SOLVER
#define GRIDBENCH_SOLVER(describe) indexed::describe(),
#include "solvers/indexed/list.inc"
#undef GRIDBENCH_SOLVER
#define GRIDBENCH_SOLVER(describe) terrain::describe(),
#include "solvers/terrain/list.inc"
#undef GRIDBENCH_SOLVER
  };
  return solvers;
}

bool solves(const Solver& solver, Problem problem) { return is_listed(problem, solver.problems); }

const Solver& solver_named(const std::vector<Solver>& solvers, Problem problem, std::string_view name) {
  std::vector<std::string_view> others;
  for (const Solver& solver : solvers) {
    if (!solves(solver, problem)) continue;
    if (same_ignoring_case(solver.name, name)) return solver;
    others.emplace_back(solver.name);
  }
  const bool exists = std::ranges::any_of(solvers, [&](auto& each) { return same_ignoring_case(each.name, name); });
  throw BadInput(fmt::format("unknown solver {} for {}{}; its solvers are {}", in_quotes(name), name_of(problem),
                             exists ? ", since it is for another problem" : "", fmt::join(others, ", ")));
}

ProveFunction prepare_proving(Problem problem, std::string_view settings) {
  if (problem != Problem::escape) throw BadInput(fmt::format("{} has no proofs", name_of(problem)));
  const Solver& solver = solver_named(built_in_solvers(), problem, "auto");
  return escape::prepare_proving_auto({solver.name, solver.options, settings});
}

}  // namespace gridbench
