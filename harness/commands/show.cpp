#include "harness/commands/show.hpp"

#include <fmt/core.h>

#include <chrono>

#include "harness/report/drawing.hpp"
#include "harness/store/files.hpp"
#include "problems/errors.hpp"
#include "solvers/built_in_solvers.hpp"
#include "solvers/workspace.hpp"

namespace gridbench {
namespace {

Instance chosen_instance(const ShowRequest& request) {
  if (request.case_number < 1)
    throw BadInput(fmt::format("there is no case {}: cases count from 1", request.case_number));
  const auto source = request.file.open();
  std::int64_t cases = 0;
  while (const auto next = source->next()) {
    if (++cases == request.case_number) return next->instance;
  }
  throw BadInput(fmt::format("{}: there is no case {}: it holds {}", request.file.name(), request.case_number, cases));
}

/// Throws CannotFinish at a limit.
Answer best_answer(const Instance& instance, double timeout_seconds) {
  const Solver& solver = solver_named(built_in_solvers(), instance.problem, "auto");
  if (instance.grid->cell_count() > solver.max_cells) throw CannotFinish("it is too large for the solver auto");
  Workspace workspace;
  workspace.begin(
      {.timeout = std::chrono::round<std::chrono::nanoseconds>(std::chrono::duration<double>(timeout_seconds))});
  try {
    return solver.prepare(Options(solver.name, solver.options, ""))(instance, workspace);
  } catch (const TimeIsUp&) {
    throw CannotFinish(fmt::format("none was found in {} s; --timeout gives more time", timeout_seconds));
  } catch (const MemoryIsUp&) {
    throw CannotFinish("the search ran out of memory");
  }
}

}  // namespace

ExitCode show_command(const ShowRequest& request) {
  const Instance instance = chosen_instance(request);
  std::optional<AtomicFile> svg_file;
  if (!request.svg_file.empty()) svg_file.emplace(request.svg_file);

  std::optional<Answer> answer;
  try {
    answer = best_answer(instance, request.timeout_seconds);
  } catch (const CannotFinish& limit) {
    fmt::print(stderr, "gridbench: {}: case {} is drawn without an answer: {}\n", request.file.name(),
               request.case_number, limit.what());
  }
  if (svg_file) {
    svg_file->write(draw_as_svg(instance, answer));
    svg_file->commit();
  } else {
    print_to_standard_output(draw_as_text(instance, answer));
  }
  return answer ? ExitCode::done : ExitCode::could_not_finish;
}

}  // namespace gridbench
