#include "harness/measure/single_solve.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/task_arena.h>

#include <stdexcept>

#include "base/interrupts.hpp"
#include "base/text.hpp"
#include "harness/measure/clock.hpp"
#include "harness/process/ending.hpp"
#include "problems/definition.hpp"
#include "solvers/built_in_solvers.hpp"

namespace gridbench {

std::string timeout_reason(const Limits& limits) {
  return fmt::format("no answer within {} s",
                     std::chrono::duration<double>(limits.timeout.value_or(std::chrono::seconds(0))).count());
}

std::string memory_reason(const Limits& limits) {
  return fmt::format("it needs more than {} MiB", limits.memory_bytes / kMebibyte);
}

SingleSolve solve_once(const PreparedSolver& solver, const Instance& instance, const Limits& limits,
                       Workspace& workspace) {
  if (!solver.has_index) return solve_once(solver, solver.solve, instance, limits, workspace);
  const std::shared_ptr<const Index> index = build_index(solver, instance, limits);
  if (index->status != Status::ok) return {index->status, index->reason, {}};
  return solve_once(solver, index->solve, instance, limits, workspace);
}

SingleSolve solve_once(const PreparedSolver& solver, const SolveFunction& solve, const Instance& instance,
                       const Limits& limits, Workspace& workspace) {
  if (interrupted()) throw Interrupted();
  if (instance.grid->cell_count() > solver.max_cells) {
    return {Status::unsupported, fmt::format("it takes at most {} cells", solver.max_cells), {}};
  }
  workspace.reset(limits);
  const std::int64_t start = now_ns();
  workspace.start_timeout(std::chrono::steady_clock::time_point(std::chrono::nanoseconds(start)));
  const auto failed = [&](Status status, std::string reason) {
    return SingleSolve{status, std::move(reason), {}, start, now_ns()};
  };
  try {
    Answer answer = solve(instance, workspace);
    const std::int64_t end = now_ns();
    if (limits.timeout && end - start > limits.timeout->count()) return failed(Status::timeout, timeout_reason(limits));
    return {Status::ok, {}, std::move(answer), start, end};
  } catch (const Interrupted&) {
    throw;
  } catch (const TimeIsUp&) {
    return failed(Status::timeout, timeout_reason(limits));
  } catch (const MemoryIsUp&) {
    return failed(Status::memory, memory_reason(limits));
  } catch (const std::bad_alloc&) {
    rule_out_memory_ulimit("the solver " + solver.label, limits);
    return failed(Status::memory, memory_reason(limits));
  } catch (const std::exception& error) {
    rule_out_shortage("the solver " + solver.label, error.what());
    return failed(Status::crash, "it threw an exception: " + in_quotes(error.what()));
  } catch (...) {
    return failed(Status::crash, "it threw an exception");
  }
}

std::function<Answer(const Instance&)> fastest_solver_of(Problem problem) {
  return [solver = prepare_solver(built_in_solvers(), problem, traits_of(problem).fastest_solver)](
             const Instance& instance) {
    thread_local Workspace workspace;
    // Isolation keeps a solver that waits for its own tasks from starting another solve in this workspace.
    SingleSolve solve = tbb::this_task_arena::isolate([&] { return solve_once(solver, instance, {}, workspace); });
    if (solve.status != Status::ok) throw CannotFinish(fmt::format("{} has no answer: {}", solver.label, solve.reason));
    return std::move(solve.answer);
  };
}

Limits limits_of_build(Limits limits) {
  limits.timeout = limits.index_timeout;
  return limits;
}

std::string failed_build_reason(Status status, const std::string& cause, const Limits& limits) {
  if (status == Status::unsupported) return cause;
  if (status != Status::timeout) return "its index was not built: " + cause;
  return fmt::format("its index was not built within {} s",
                     std::chrono::duration<double>(limits.index_timeout).count());
}

std::shared_ptr<Index> build_index(const PreparedSolver& solver, const Instance& instance, const Limits& limits) {
  auto index = std::make_shared<Index>();
  index->grid = instance.grid;
  const SolveFunction build = [&](const Instance& only, Context& context) {
    index->solve = solver.build_index(only.problem, *only.grid, context);
    if (!index->solve) throw std::logic_error("the build returned no function");
    return Answer{};
  };
  const SingleSolve call = solve_once(solver, build, instance, limits_of_build(limits), index->memory);
  index->memory.free_scratch();
  index->status = call.status;
  index->build_ns = call.end_ns - call.start_ns;
  index->bytes = static_cast<std::int64_t>(index->memory.heap_bytes());
  if (call.status != Status::ok) {
    index->solve = nullptr;
    index->reason = failed_build_reason(call.status, call.reason, limits);
  }
  return index;
}

}  // namespace gridbench
