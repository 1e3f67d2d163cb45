// The best exact solver for each board.
#include "solvers/escape/position_set.hpp"

namespace gridbench::escape {

Solver idastar_solver();
Solver idastar_pairs_solver();

Solver auto_solver() {
  const auto with_defaults = [](const Solver& solver) { return solver.prepare({solver.name, solver.options, ""}); };
  const auto solve = [small = with_defaults(idastar_pairs_solver()), large = with_defaults(idastar_solver())](
                         const Instance& instance, Context& context) {
    return (instance.grid->rows() <= kMaxBitsetSide ? small : large)(instance, context);
  };
  return {.name = "auto",
          .summary = "the fastest exact method for the board",
          .problems = {Problem::escape},
          .prepare = without_options(solve)};
}

}  // namespace gridbench::escape
