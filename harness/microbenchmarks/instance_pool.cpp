#include "harness/microbenchmarks/instance_pool.hpp"

#include <fmt/core.h>

#include <exception>

#include "generators/generator.hpp"
#include "problems/replay.hpp"
#include "problems/verifier.hpp"
#include "solvers/built_in_solvers.hpp"

namespace gridbench {

InstancePool::InstancePool(const PoolSize& size, const Family& family, std::chrono::nanoseconds timeout)
    : limits_{.timeout = timeout} {
  const Generator generator(family, {size.problem, family.name, size.side, size.side, family.default_density, 0, ""});
  for (int seed = 0; seed < size.instances; ++seed) instances_.push_back(generator.generate(seed));
  if (size.problem == Problem::escape) {
    const Solver& reference = solver_named(built_in_solvers(), size.problem, "auto");
    solve_within_limits(reference.prepare(Options(reference.name, reference.options, "")), best_answers_);
  } else {
    for (const Instance& instance : instances_) best_answers_.push_back(verified_maze_answer(instance));
  }
}

std::optional<Failure> InstancePool::try_out(const Solver& solver, const SolveFunction& solve) {
  auto [tried, is_new] = tried_.try_emplace(&solver);
  if (is_new) {
    tried->second = solve_within_limits(solve, last_answers_);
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

std::optional<Failure> InstancePool::check_last_answers(const Solver& solver) const {
  for (std::size_t seed = 0; seed < last_answers_.size(); ++seed) {
    if (const auto fault = fault_in_answer(seed, solver.exact)) {
      return Failure{fmt::format("wrong answer at seed {}: {}", seed, *fault), true};
    }
  }
  return std::nullopt;
}

/// Stops at the first failure, and leaves the answers before it.
std::optional<Failure> InstancePool::solve_within_limits(const SolveFunction& solve, std::vector<Answer>& answers) {
  answers.clear();
  try {
    for (const Instance& instance : instances_) {
      workspace_.begin(limits_);
      Answer answer = solve(instance, workspace_);
      workspace_.check_time();
      answers.push_back(std::move(answer));
      workspace_.warm_scratch();
    }
  } catch (const TimeIsUp&) {
    return Failure{fmt::format("timeout at seed {}", answers.size())};
  } catch (const std::bad_alloc&) {
    return Failure{fmt::format("out of memory at seed {}", answers.size())};
  } catch (const std::exception& error) {
    return Failure{fmt::format("crash at seed {}: {}", answers.size(), error.what()), true};
  }
  return std::nullopt;
}

std::optional<std::string> InstancePool::fault_in_answer(std::size_t seed, bool exact) const {
  const Answer& answer = last_answers_[seed];
  if (answer.length == Answer::kNoWay) return "it says that there is no way, but there is one";
  if (auto fault = replay_fault(instances_[seed], answer)) return fault;
  if (seed >= best_answers_.size()) return std::nullopt;
  const Answer& best = best_answers_[seed];
  if (answer.length < best.length || (exact && answer.length > best.length)) {
    return fmt::format("its length is {}, but the reference's is {}", answer.length, best.length);
  }
  if (exact && answer != best) return "it breaks a tie in another way than the reference";
  return std::nullopt;
}

}  // namespace gridbench
