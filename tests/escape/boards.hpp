// Boards and solves for the tests of `escape`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "generators/generator.hpp"
#include "solvers/built_in_solvers.hpp"
#include "solvers/workspace.hpp"

namespace gridbench::testing {

/// `label` is a name, perhaps with options, as on the command line.
inline SolveFunction escape_solver(std::string_view label) {
  const std::string_view name = label.substr(0, label.find(':'));
  const Solver& solver = solver_named(built_in_solvers(), Problem::escape, name);
  return solver.prepare({solver.name, solver.options, name == label ? "" : label.substr(name.size() + 1)});
}

inline Answer solve(const SolveFunction& solver, const Instance& board, Workspace& workspace,
                    const Limits& limits = {}) {
  workspace.begin(limits);
  return solver(board, workspace);
}

inline Answer solve(std::string_view label, const Instance& board, const Limits& limits = {}) {
  Workspace workspace;
  return solve(escape_solver(label), board, workspace, limits);
}

inline Instance generated(const std::string& family, int side, double density, std::uint64_t seed,
                          const std::string& params = "") {
  const Recipe recipe{Problem::escape, family, side, side, density, 0, params};
  return Generator(family_named(built_in_families(), Problem::escape, family), recipe).generate(seed);
}

/// `count` boards of each family, with a few that are impossible.
inline std::vector<Instance> boards_of_every_family(int side, int count) {
  std::vector<Instance> boards;
  for (const Family& family : built_in_families()) {
    if (!draws_for(family, Problem::escape)) continue;
    for (int seed = 0; seed < count; ++seed) {
      boards.push_back(generated(family.name, side, 0.15 * (seed % 4), seed, side > 4 ? "unsolvable=0.05" : ""));
    }
  }
  return boards;
}

}  // namespace gridbench::testing
