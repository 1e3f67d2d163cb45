#include "harness/microbenchmarks/instance_pool.hpp"

#include <fmt/core.h>

#include "generators/generator.hpp"
#include "harness/judge/judge.hpp"
#include "harness/measure/single_solve.hpp"
#include "solvers/built_in_solvers.hpp"

namespace gridbench {

InstancePool::InstancePool(const PoolSize& size, const Family& family, std::chrono::nanoseconds timeout)
    : limits_{.timeout = timeout} {
  const Generator generator(family, {size.problem, family.name, size.side, size.side, family.default_density, 0, ""});
  for (int seed = 0; seed < size.instances; ++seed) instances_.push_back(generator.generate(seed));
  if (const auto& witnesses = traits_of(size.problem).witnesses; !witnesses.empty())
    solve_within_limits(prepare_solver(built_in_solvers(), size.problem, witnesses.front()), references_);
}

std::optional<Failure> InstancePool::try_out(const PreparedSolver& solver) {
  auto [tried, is_new] = tried_.try_emplace(solver.label);
  if (is_new) {
    tried->second = solve_within_limits(solver, last_answers_);
    if (auto wrong = check_last_answers(solver)) tried->second = std::move(wrong);
  }
  last_answers_.resize(instances_.size());
  return tried->second;
}

void InstancePool::solve_all(const SolveFunction& solve) {
  for (std::size_t seed = 0; seed < instances_.size(); ++seed) {
    workspace_.begin();
    last_answers_[seed] = solve(instances_[seed], workspace_);
  }
}

std::optional<Failure> InstancePool::check_last_answers(const PreparedSolver& solver) const {
  const Solvers solvers{solver};
  for (std::size_t seed = 0; seed < last_answers_.size(); ++seed) {
    MeasuredCase measured(instances_[seed], 1);
    measured.measurements.front().emplace_back().answer = std::make_shared<const Answer>(last_answers_[seed]);
    if (seed < references_.size()) measured.reference = std::make_shared<const Answer>(references_[seed]);
    const Verdict verdict = judge(measured, solvers, false).verdicts.front().front();
    if (verdict.status != Status::ok)
      return Failure{fmt::format("wrong answer at seed {}: {}", seed, verdict.reason), true};
  }
  return std::nullopt;
}

/// Stops at the first failure, and leaves the answers before it.
std::optional<Failure> InstancePool::solve_within_limits(const PreparedSolver& solver, std::vector<Answer>& answers) {
  answers.clear();
  for (const Instance& instance : instances_) {
    SingleSolve solve = solve_once(solver, instance, limits_, workspace_);
    if (solve.status != Status::ok) {
      return Failure{fmt::format("{} at seed {}: {}", name_of(solve.status), answers.size(), solve.reason),
                     is_finding(solve.status)};
    }
    answers.push_back(std::move(solve.answer));
    workspace_.warm_scratch();
  }
  return std::nullopt;
}

}  // namespace gridbench
