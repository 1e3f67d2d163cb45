// Makes mazes, solves and checks them, and then tests a solver of its own, all without a file or a command line.
#include <cstdlib>
#include <gridbench/library.hpp>
#include <iostream>

using namespace gridbench;

/// Right only where no wall is in the way.
Answer as_the_crow_flies(const Instance& instance, Context& /*context*/) {
  return Answer::of_length(std::abs(instance.goal.row - instance.start.row) +
                           std::abs(instance.goal.col - instance.start.col));
}

int main() {
  const std::vector<Instance> mazes =
      generate({.problem = Problem::distance, .family = "perfect", .rows = 21, .cols = 21, .count = 10}).instances;

  std::vector<Answer> answers;
  for (const Solution& solution : solve(mazes)) answers.push_back(solution.answer);
  answers.back().length += 2;
  const std::vector<CheckedAnswer> checked = check(mazes, answers);
  std::cout << "first: " << name_of(checked.front().status) << ", last: " << name_of(checked.back().status) << '\n';

  const Solver crow{"crow", "ignores walls", {Problem::distance}, without_options(as_the_crow_flies)};
  const Caller caller{.extensions = {.solvers = {crow}}};
  const RunResult results = run({.instances = mazes, .solvers = {{"bfs", "crow"}}, .repeat = 1}, caller);
  std::cout << results.findings << " of " << results.rows.size() << " solves are wrong\n";

  for (const StressFailure& failure : stress({.problem = Problem::distance, .solvers = {{"crow"}}}, caller).failures) {
    const Grid& grid = *failure.instance.grid;
    std::cout << failure.solver << " fails on " << grid.rows() << 'x' << grid.cols() << ": " << failure.reason << '\n';
  }
}
