// Shows what the branch predictor does to the time of a repeated solve, and what is left of that in `run`.
//
// The true time of an instance is taken as that of its first solve, by a solver that is warm from other instances.
#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <vector>

#include "harness/judge/stored_forms.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/measurer.hpp"
#include "harness/measure/single_solve.hpp"
#include "harness/source/recipes.hpp"
#include "problems/definition.hpp"
#include "solvers/built_in_solvers.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kInstances = 200;

void print_row(Problem problem, int side, std::string_view solver) {
  const Generator generator = make_generator(built_in_families(), problem, "random", {side, side}, {});
  const Solvers solvers{prepare_solver(built_in_solvers(), problem, solver)};
  std::vector<MeasuredCase> cases;
  cases.reserve(2 * kInstances);
  for (std::size_t seed = 0; seed < 2 * kInstances; ++seed) cases.emplace_back(generator.generate(seed), 1);

  Workspace workspace;
  const auto time_of = [&](const MeasuredCase& measured) {
    workspace.warm_scratch();
    const SingleSolve solve = solve_once(solvers.front(), measured.instance, {}, workspace);
    return static_cast<double>(solve.end_ns - solve.start_ns) - clock_overhead_ns();
  };
  for (; cases.size() > kInstances; cases.pop_back()) time_of(cases.back());
  std::vector<double> first_times(kInstances);
  std::ranges::transform(cases, first_times.begin(), time_of);

  const auto median_ratio = [&](const auto& time_again) {
    std::vector<double> ratios(kInstances);
    for (std::size_t index = 0; index < kInstances; ++index)
      ratios[index] = time_again(cases[index]) / first_times[index];
    std::ranges::sort(ratios);
    return ratios[kInstances / 2];
  };
  const double in_a_loop = median_ratio([&](const MeasuredCase& measured) {
    for (int repeat = 0; repeat < 50; ++repeat) time_of(measured);
    return time_of(measured);
  });
  Measurer measurer({.method = {}, .repeats = 3});
  const double alone = median_ratio([&](MeasuredCase measured) {
    measurer.measure(measured, solvers);
    return median_wall_ns(measured.measurements.front());
  });
  measurer.measure(cases, solvers, [](std::span<MeasuredCase>) {});
  const double in_a_batch =
      median_ratio([](const MeasuredCase& measured) { return median_wall_ns(measured.measurements.front()); });
  fmt::print("| `{0}`, `{1}` {2}×{2} | {3:.2f} | {4:.2f} | {5:.2f} |\n", solver, name_of(problem), side, in_a_loop,
             alone, in_a_batch);
}

}  // namespace
}  // namespace gridbench

int main() {
  using gridbench::Problem;
  fmt::print("| Solver and grid | In a loop | In `run`, by itself | In `run`, in a batch |\n|---|---|---|---|\n");
  gridbench::print_row(Problem::distance, 10, "bfs");
  gridbench::print_row(Problem::route, 32, "bfs");
  gridbench::print_row(Problem::route, 100, "bfs");
  gridbench::print_row(Problem::escape, 6, "idastar");
}
