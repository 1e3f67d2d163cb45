#include "harness/library/calls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <map>
#include <memory>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "harness/call_scope.hpp"
#include "harness/source/problem_choice.hpp"
#include "problems/definition.hpp"
#include "solvers/built_in_solvers.hpp"
#include "solvers/workspace.hpp"

namespace gridbench {
namespace {

void check_instance(const Instance& instance) {
  if (!instance.grid) throw BadInput("the instance has no grid");
  const Grid& grid = *instance.grid;
  const Traits& traits = traits_of(instance.problem);
  const auto is_on_grid = [&](Cell cell) { return grid.contains(cell); };
  if (traits.ends == Ends::none) {
    check_size(instance.problem, grid.rows(), grid.cols());
  } else if (traits.ends == Ends::sources) {
    if (instance.sources.empty()) throw BadInput("the instance has no source");
    if (!std::ranges::all_of(instance.sources, is_on_grid)) throw BadInput("every source must be on the grid");
  } else if (!is_on_grid(instance.start) || !is_on_grid(instance.goal)) {
    throw BadInput("the start and the goal must be on the grid");
  }
  // Its programs would be given another instance than this one.
  if (instance.problem == Problem::own && !fits_case_format(instance))
    throw BadInput("the problem's format has no way to write this instance");
  if (const auto refusal = rules_of(instance.problem).refusal(instance)) throw BadInput(*refusal);
}

}  // namespace

void call_as_library(const Caller& caller, bool needs_workers, const std::function<void(const Catalog&)>& work) try {
  const Catalog catalog(caller.extensions);
  std::stop_source stop;
  const std::stop_callback passing_on(caller.stop, [&] { stop.request_stop(); });
  if (stop.stop_requested()) throw Cancelled();
  const CallScope scope = needs_workers ? CallScope(catalog, stop.get_token()) : CallScope(stop.get_token());
  HeldMessages held;
  std::future<void> done = std::async(std::launch::async, work, std::cref(catalog));
  try {
    for (bool is_over = false; !is_over;) {
      is_over = done.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready;
      for (const std::string& message : held.take()) {
        if (caller.on_message) caller.on_message(message);
      }
      if (caller.on_progress) caller.on_progress({held.done(), held.total()});
    }
  } catch (...) {
    stop.request_stop();
    done.wait();
    throw;
  }
  // Work that is stopped may throw, or may return a part of its results.
  if (stop.stop_requested()) throw Cancelled();
  done.get();
} catch (const Interrupted&) {
  throw Cancelled();
} catch (const JudgingFailed& failure) {
  throw CannotJudge(failure.what(), failure.instance);
}

void check_instances(std::span<const Instance> instances) {
  for (const Instance& instance : instances) {
    try {
      check_instance(instance);
      if (const Problem first = instances.front().problem; instance.problem != first)
        throw BadInput(fmt::format("it is of {}, but the first is of {}", name_of(instance.problem), name_of(first)));
    } catch (const BadInput& fault) {
      throw BadInput(fmt::format("instance {}: {}", &instance - instances.data(), fault.what()));
    }
  }
}

Problem load_problem(const std::string& name_or_path, const Caller& caller) {
  Problem problem;
  call_as_library(caller, false, [&](const Catalog&) {
    forget_problem_files();
    problem = chosen_problem(name_or_path);
  });
  return problem;
}

Answer solve(const Instance& instance) {
  return solve_here(instance, [] {});
}

Answer solve_here(const Instance& instance, std::function<void()> look_for_interruption) {
  check_instance(instance);
  const std::string& name = traits_of(instance.problem).fastest_solver;
  thread_local std::map<Problem, std::pair<SolveFunction, std::int64_t>> fastest;
  auto& [solve_function, max_cells] = fastest[instance.problem];
  if (!solve_function) {
    const Solver& solver = solver_named(built_in_solvers(), instance.problem, name);
    solve_function = solver.prepare(Options(solver.name, solver.options, ""));
    max_cells = solver.max_cells;
  }
  if (instance.grid->cell_count() > max_cells)
    throw BadInput(fmt::format("{} takes at most {} cells", name, max_cells));

  // It is taken out while in use, since the look may run a signal's handler that solves too.
  thread_local std::unique_ptr<Workspace> idle_workspace;
  std::unique_ptr<Workspace> workspace = idle_workspace ? std::move(idle_workspace) : std::make_unique<Workspace>();
  workspace->interrupt_only_by(std::move(look_for_interruption));
  workspace->begin();
  Answer answer = solve_function(instance, *workspace);
  idle_workspace = std::move(workspace);
  return answer;
}

}  // namespace gridbench
