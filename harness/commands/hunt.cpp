// `gridbench hunt`: searches for the solvable instance with the longest answer, or the most work or time.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/outputs.hpp"
#include "base/text.hpp"
#include "gridbench/settings.hpp"
#include "harness/catalog.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/resources.hpp"
#include "harness/stress/hunt.hpp"
#include "problems/cases/case_file.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

struct HuntRequest {
  Problem problem{};
  std::string size;
  std::optional<Goal> goal;
  SolverChoice solver;  ///< One at the most; the problem's fastest if it is empty.
  std::string rival;    ///< The solver of --against, if any.
  double seconds = 10;
  std::uint64_t seed = 1;
  std::filesystem::path start;  ///< A file whose cases of that size are improved on, if it is given.
  MapOptions maps;
  bool plain = false;
  Resources resources{.timeout_seconds = 10};
  std::filesystem::path out;  ///< Empty for standard output.
};

Solvers solvers_for(const HuntRequest& request, Goal goal, const Catalog& catalog, Size size) {
  Solvers solvers = prepare_solvers(
      catalog.solvers, request.problem,
      request.solver.empty() ? SolverChoice{{traits_of(request.problem).fastest_solver}} : request.solver);
  if (solvers.size() != 1) throw BadInput("hunt takes one solver: either --solver or one --external");
  if (solvers.front().is_external() && goal == Goal::expanded) {
    throw BadInput("an external program does not say how much it expanded; use --maximize time");
  }
  if (!request.rival.empty()) {
    solvers.push_back(prepare_solvers(catalog.solvers, request.problem, {{request.rival}, {}, {}}).front());
    if (solvers.back().label == solvers.front().label)
      throw BadInput("--against needs another solver than " + solvers.front().label);
  }
  for (const PreparedSolver& solver : solvers) {
    if (std::int64_t{size.rows} * size.cols > solver.max_cells)
      throw CannotFinish(fmt::format("{} takes at most {} cells", solver.label, solver.max_cells));
  }
  return solvers;
}

std::vector<Instance> read_starts(const HuntRequest& request, Size size) {
  std::vector<Instance> starts;
  if (request.start.empty()) {
    refuse_map_options(request.maps);
    return starts;
  }
  const std::unique_ptr<CaseSource> cases = CaseFile{request.start, request.problem, request.maps}.open();
  while (const std::optional<Case> next = cases->next()) {
    const Grid& grid = *next->instance.grid;
    if (grid.rows() == size.rows && grid.cols() == size.cols && fits_case_format(next->instance))
      starts.push_back(next->instance);
  }
  if (starts.empty())
    throw BadInput(
        fmt::format("{}: this file has no case of size {}x{}", request.start.string(), size.rows, size.cols));
  return starts;
}

std::string in_words(const Score& score, Goal goal, const Solvers& solvers) {
  const std::string& solver = solvers.front().label;
  if (score.failure)
    return fmt::format("{} fails here ({}): {}", score.failure->solver, name_of(score.failure->status),
                       score.failure->reason);
  if (score.is_past_limit) return fmt::format("{} does not finish here: it passes its time or memory limit", solver);
  if (solvers.size() > 1) {
    const std::string_view figure = goal == Goal::expanded ? "nodes" : kGoalNames[static_cast<std::size_t>(goal)];
    return fmt::format("{} has {:.3g} times the {} of {}", solver, *score.value, figure, solvers.back().label);
  }
  if (goal == Goal::length) {
    return fmt::format("the answer of {} has {} {:.10g}", solver,
                       traits_of(solvers.front().problem).has_values ? "cost" : "length", *score.value);
  }
  if (goal == Goal::expanded) return fmt::format("{} expands {:.0f} nodes", solver, *score.value);
  return fmt::format("{} takes {:.4g} ms", solver, *score.value * 1e-6);
}

ExitCode hunt_command(const HuntRequest& request, const Catalog& catalog) {
  const Size size = parse_size(request.problem, request.size);
  const Goal goal = request.goal.value_or(request.rival.empty() ? Goal::length : Goal::time);
  const Solvers solvers = solvers_for(request, goal, catalog, size);
  const HuntSettings settings{request.problem,
                              size,
                              goal,
                              limits_of(request.resources),
                              request.seconds,
                              request.seed,
                              threads_of(request.resources),
                              read_starts(request, size)};
  refuse_other_format(request.out);
  Output file(request.out);
  const auto write = [&](const Instance& instance, std::string note) {
    std::ranges::replace_if(
        note, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
    if (!request.plain) file.write(format_label(label_for(instance, std::nullopt)) + "# Found by hunt: " + note + "\n");
    file.write(format_case(instance));
    file.commit();
  };

  stop_gently_on_signals();
  const HuntResult result = hunt(solvers, catalog.families, settings);
  if (!result.best)
    throw CannotFinish(fmt::format("{}{} finished none of {} instances; try a smaller --size or a longer --timeout",
                                   solvers.front().label, solvers.size() > 1 ? " or " + solvers.back().label : "",
                                   result.instances));
  const std::string note = in_words(result.score, goal, solvers);
  write(*result.best, note);
  tell_user(fmt::format("best of {} instances: {}", result.instances, note));
  return result.score.failure ? ExitCode::finding : ExitCode::done;
}

}  // namespace

Command declare_hunt(const Invocation& invocation) {
  Command command("hunt", "Search for the hardest instance of a size", R"(Examples:
  gridbench hunt escape --size 8 --seconds 60 -o hard.txt
  gridbench hunt route --size 30 --maximize expanded --solver astar
  gridbench hunt route --size 100 --solver auto --against bfs -o worst.txt
  gridbench hunt escape --size 8 --maximize time --external 'mine=./a.out' --plain -o slow.in)");
  auto& request = command.make<HuntRequest>();
  add_problem(command, request.problem);
  command.text("--size", "N|ROWSxCOLS", "Of the whole grid", request.size).required = true;
  command.value(
      "--maximize", "WHAT", "length, expanded or time (default: length, or time with --against)", [&](Text given) {
        const auto* goal =
            std::ranges::find_if(kGoalNames, [&](std::string_view name) { return same_ignoring_case(name, given); });
        if (goal == kGoalNames.end())
          throw BadInput("--maximize takes length, expanded or time, not " + in_quotes(given));
        request.goal = static_cast<Goal>(goal - kGoalNames.begin());
      });
  command.value("--solver", "NAME", "Default: the problem's fastest",
                [&](Text given) { request.solver.built_in.push_back(given); });
  command.text("--against", "NAME", "Maximize the solver's figure divided by this built-in solver's", request.rival);
  add_external(command, request.solver);
  add_seconds(command, request.seconds);
  add_seed(command, request.seed);
  command.text("--from", "FILE", "Improve on this file's cases of that size", request.start);
  add_map(command, request.maps);
  add_plain(command, request.plain);
  add_resources(command, request.resources);
  add_cpu_timeout(command, request.resources);
  add_vector_target(command);
  command.text("-o,--out", "FILE", "Default: standard output", request.out);
  command.action = [&] { return hunt_command(request, invocation.catalog); };
  return command;
}

}  // namespace gridbench
