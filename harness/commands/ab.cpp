// `gridbench ab`: times the solvers of two programs in turns, and says whether the new one's are slower.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "harness/ab/summary.hpp"
#include "harness/catalog.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/identity.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/worker/worker_timer.hpp"
#include "harness/resources.hpp"
#include "harness/store/results_folder.hpp"

namespace gridbench {
namespace {

struct AbRequest {
  std::array<std::string, 2> programs;  ///< The old one, then the new.
  std::vector<std::string> inputs;
  std::optional<Problem> problem;
  std::optional<std::filesystem::path> map;
  std::vector<std::string> solvers;
  double threshold = 0.02;
  double seconds = 10;
  Resources resources{.timeout_seconds = 10};
  bool any_shortest = false;
  bool strict = false;
  bool markdown = false;
  std::filesystem::path out;
};

/// Many launches see past the layout of any one, but each costs some milliseconds to start.
constexpr double kFewestLaunches = 18;
constexpr std::int64_t kShortestLaunchNs = 40'000'000;

/// The races that are still open share the time equally. Each gets one launch, however short the time.
void run_races(std::list<ab::Race>& races, double seconds) {
  const double budget_ns = seconds * 1e9;
  const std::int64_t deadline_ns = now_ns() + static_cast<std::int64_t>(budget_ns);
  const auto fitting_ns = static_cast<std::int64_t>(budget_ns / (kFewestLaunches * static_cast<double>(races.size())));
  const ab::LaunchLength length{kShortestLaunchNs, std::max(fitting_ns, kShortestLaunchNs)};
  for (;;) {
    ab::Race& next = *std::ranges::min_element(
        races, {}, [](const ab::Race& race) { return std::pair(race.is_over(), race.spent_ns()); });
    // A launch that is cut very short would be much noisier than the others.
    if (next.is_over() || (next.spent_ns() > 0 && now_ns() + kShortestLaunchNs / 2 >= deadline_ns)) return;
    show_status(fmt::format("{} of {} solvers decided, at most {} left",
                            std::ranges::count_if(races, &ab::Race::is_over), races.size(),
                            rounded_duration(std::max(-seconds_since(deadline_ns), 0.0))));
    next.launch(length, deadline_ns);
  }
}

void write_outcome(const AbRequest& request, ab::Outcome& outcome) {
  for (const ab::RaceResult& race : outcome.races) {
    for (const SavedCase& failure : race.failures) {
      if (outcome.failures_folder.empty()) {
        outcome.failures_folder =
            (request.out.empty() ? new_results_folder(utc_now("ab-%Y-%m-%d_%H%M%S")) : request.out) / kFailuresFolder;
        make_folder(outcome.failures_folder);
      }
      write_saved_case(outcome.failures_folder, failure);
    }
  }
  show_status("");
  print_to_standard_output(request.markdown ? ab::markdown_summary(outcome) : ab::terminal_summary(outcome));
  if (request.out.empty()) return;
  replace_file(request.out / "ab.md", ab::markdown_summary(outcome));
  replace_file(request.out / kPageFile, ab::page_summary(outcome));
  replace_file(request.out / "ab.csv", ab::csv_summary(outcome));
}

ExitCode exit_code_of(const std::vector<ab::RaceResult>& races, bool strict) {
  const auto any = [&](const auto& holds) { return std::ranges::any_of(races, holds); };
  if (any_crash_in_warm_up() ||
      any([](const auto& race) { return !race.failures.empty() || race.conclusion.change == ab::Change::slower; }))
    return ExitCode::finding;
  if (interrupted()) throw Interrupted();
  if (!any([](const auto& race) { return race.conclusion.ratio.pairs > 0; }))
    throw CannotFinish("nothing was measured, since the two programs have solved no instance in common");
  if (strict && any([](const auto& race) { return race.conclusion.change == ab::Change::unsure; }))
    throw CannotFinish("a solver is unsure, which --strict does not accept");
  return ExitCode::done;
}

ExitCode ab_command(const AbRequest& request, const Catalog& catalog) {
  const Plan plan = make_plan(request.inputs, request.problem, request.map, catalog.families);
  const std::vector<ab::SolverPair> pairs = ab::solver_pairs(request.programs, plan, request.solvers);
  if (pairs.empty())
    throw CannotFinish(
        "nothing was measured, since the two programs have no solver to compare; name some with --solvers");
  if (!request.out.empty()) make_folder(request.out);

  const ab::RaceSettings settings{request.resources.limits(), request.any_shortest, request.threshold,
                                  ab::kRiskOfAb / static_cast<double>(pairs.size())};
  std::map<Problem, ab::InstanceSample> samples;
  std::list<ab::Race> races;
  for (const ab::SolverPair& pair : pairs) {
    const Problem problem = pair[ab::kNew].problem;
    races.emplace_back(pair, samples.try_emplace(problem, plan, problem).first->second, settings);
  }

  stop_gently_on_signals();
  const std::int64_t start_ns = now_ns();
  stopping_others_on_failure([&] { run_races(races, request.seconds); });
  ab::Outcome outcome{request.programs, request.threshold, seconds_since(start_ns), {}};
  for (const ab::Race& race : races) outcome.races.push_back(race.result());
  write_outcome(request, outcome);
  return exit_code_of(outcome.races, request.strict);
}

}  // namespace

Command declare_ab(const Invocation& invocation) {
  Command command("ab", "Time two builds in turns, and fail if the new one is wrong or slower", R"(Examples:
  gridbench ab base/build/mine build/mine quick
  gridbench ab old/gridbench build/gridbench 8room_000.map.scen --problem octile --solvers auto --threshold 0.01
  gridbench ab base/build/mine build/mine my-suite.toml --seconds 60 --strict --markdown

Each solver is faster, slower, same or unsure. Exit 1 on a wrong answer, a crash or a solver that is slower.)");
  auto& request = command.make<AbRequest>();
  command.text("old", "", "A program that is gridbench, or is built on it", request.programs[0]);
  command.text("new", "", "The same after a change", request.programs[1]);
  command.values("input", "", "A suite (.toml or a bundled name), a generated file, a contest's file or a .scen",
                 [&](Text given) { request.inputs.push_back(given); });
  add_problem_option(command, request.problem);
  command.values("--solvers", "A,B",
                 "With options as in beam:width=512 (default: the programs' own, or else as in run)",
                 [&](Text given) { std::ranges::move(solvers_from(given), std::back_inserter(request.solvers)); });
  command.value("--threshold", "FRACTION", "The change that does not matter, as 0.01 or 1% (default 0.02)",
                [&](Text given) { request.threshold = threshold_from(given); });
  add_seconds(command, request.seconds, "The most time for all solvers together");
  command.flag("--strict", "Exit 3 if a solver is unsure", request.strict);
  add_map(command, request.map);
  add_limits(command, request.resources);
  add_vector_target(command);
  add_any_shortest(command, request.any_shortest);
  command.flag("--markdown", "Print Markdown, for a pull request", request.markdown);
  command.text("--out", "DIR", "Also write ab.md, ab.csv and report.html there, and any failure's files", request.out);
  command.action = [&] { return ab_command(request, invocation.catalog); };
  return command;
}

}  // namespace gridbench
