#include "harness/microbenchmarks/instance_pool.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/judge/judge.hpp"
#include "harness/measure/measurer.hpp"
#include "harness/measure/single_solve.hpp"
#include "problems/definition.hpp"
#include "solvers/built_in_solvers.hpp"

namespace gridbench {

InstancePool::InstancePool(const PoolSize& size, const Family& family, std::chrono::nanoseconds timeout)
    : size_(size),
      generator_(family, {size.problem, family.name, size.side, size.side, family.default_density, 0, ""}),
      limits_{.timeout = timeout} {
  generate(0);
}

void InstancePool::generate(std::int64_t first_seed) {
  first_seed_ = first_seed;
  unused_seed_ = std::max(unused_seed_, first_seed + size());
  instances_.clear();
  grid_hashes_.clear();
  for (int place = 0; place < size(); ++place)
    grid_hashes_.push_back(hash_of(*instances_.emplace_back(generator_.generate(first_seed + place)).grid));
  if (const auto& witnesses = traits_of(size_.problem).witnesses; !witnesses.empty())
    solve_within_limits(prepare_solver(built_in_solvers(), size_.problem, witnesses.front()), references_);
}

TryOut InstancePool::try_out(const PreparedSolver& solver) {
  auto [tried, is_new] = tried_.try_emplace(solver.label);
  if (is_new) {
    tried->second.remembers = remembers(solver);
    tried->second.failure = solve_within_limits(solver, last_answers_);
    if (auto fault = end_passes(solver)) tried->second.failure = std::move(fault);
  }
  last_answers_.resize(instances_.size());
  return tried->second;
}

/// As `run` would find on the first few instances.
bool InstancePool::remembers(const PreparedSolver& solver) const {
  constexpr std::size_t kEnough = 4;
  Measurer measurer({.method = {limits_}, .repeats = 2, .ask_reference = AskReference::never});
  for (std::size_t place = 0; place < std::min(kEnough, instances_.size()); ++place) {
    MeasuredCase measured(instances_[place], 1);
    measurer.measure(measured, {solver});
    if (solver.history->remembers || measured.measurements.front().back().status != Status::ok) break;
  }
  return solver.history->remembers;
}

std::optional<WhyUntimed> InstancePool::end_passes(const PreparedSolver& solver) {
  std::optional<WhyUntimed> fault = fault_in_last_pass(solver);
  if (fault || first_seed_ != 0) generate(0);
  return fault;
}

void InstancePool::solve_all(const SolveFunction& solve) {
  for (std::size_t place = 0; place < instances_.size(); ++place) {
    workspace_.begin();
    last_answers_[place] = solve(instances_[place], workspace_);
  }
}

std::optional<WhyUntimed> InstancePool::fault_in_last_pass(const PreparedSolver& solver) const {
  for (std::size_t place = 0; place < instances_.size(); ++place) {
    if (hash_of(*instances_[place].grid) != grid_hashes_[place])
      return WhyUntimed{fmt::format("it wrote to the grid of seed {}", first_seed_ + place), true};
  }
  const Solvers solvers{solver};
  for (std::size_t place = 0; place < last_answers_.size(); ++place) {
    MeasuredCase measured(instances_[place], 1);
    measured.measurements.front().emplace_back().answer = std::make_shared<const Answer>(last_answers_[place]);
    if (place < references_.size()) {
      measured.references.push_back(
          {std::make_shared<const Answer>(references_[place]), traits_of(size_.problem).witnesses.front()});
    }
    const Verdict verdict = judge(measured, solvers, false).verdicts.front().front();
    if (verdict.status != Status::ok)
      return WhyUntimed{fmt::format("wrong answer at seed {}: {}", first_seed_ + place, verdict.reason), true};
  }
  return std::nullopt;
}

/// Stops at the first failure, and leaves the answers before it.
std::optional<WhyUntimed> InstancePool::solve_within_limits(const PreparedSolver& solver,
                                                            std::vector<Answer>& answers) {
  answers.clear();
  for (const Instance& instance : instances_) {
    SingleSolve solve = solve_once(solver, instance, limits_, workspace_);
    if (solve.status != Status::ok) {
      return WhyUntimed{fmt::format("{} at seed {}: {}", name_of(solve.status), answers.size(), solve.reason),
                        is_finding(solve.status)};
    }
    answers.push_back(std::move(solve.answer));
    workspace_.warm_scratch();
  }
  return std::nullopt;
}

}  // namespace gridbench
