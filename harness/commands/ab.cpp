// `gridbench ab`: times the solvers of two programs in turns, and says whether the new one's are slower.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/interrupts.hpp"
#include "base/text.hpp"
#include "harness/ab/programs.hpp"
#include "harness/catalog.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/identity.hpp"
#include "harness/measure/clock.hpp"
#include "harness/report/gate_report.hpp"
#include "harness/resources.hpp"
#include "harness/store/results_folder.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kAbMarkdownFile = "ab.md";
constexpr std::string_view kAbCsvFile = "ab.csv";

struct AbRequest {
  analysis::Both<std::string> programs;
  std::vector<std::string> inputs;
  std::optional<Problem> problem;
  MapOptions maps;
  std::vector<std::string> solvers;
  SolverChoice functions;
  bool inexact = false;
  analysis::GateSettings gate{.threshold = 0.02};
  std::optional<double> seconds;
  Resources resources{.timeout_seconds = 10};
  bool any_shortest = false;
  bool markdown = false;
  std::filesystem::path out;
};

/// Of all that may be in the folder already, only what an earlier `ab` wrote is ours to replace.
void prepare_ab_folder(const std::filesystem::path& out) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 30;
  const auto refuse_unless = [&](std::string_view name, std::string_view mark) {
    if (std::error_code ignored; !std::filesystem::exists(out / name, ignored)) return;
    if (read_bytes(out / name, kMostBytes).find(mark) != std::string::npos) return;
    throw BadInput(fmt::format("{}: ab did not write this file, and would replace it; give --out another folder",
                               (out / name).string()));
  };
  if (std::error_code ignored; std::filesystem::exists(out / kManifestFile, ignored))
    throw BadInput(fmt::format("{}: this folder holds a run; give --out another", out.string()));
  refuse_unless(kAbCsvFile, "problem,solver,verdict,old_ns,");
  refuse_unless(kAbMarkdownFile, "with a threshold of");
  refuse_unless(kPageFile, "<title>gridbench ab</title>");
  make_folder(out);
}

/// Returns a note for each, which says where it is.
std::vector<std::string> save_failures(const std::vector<SavedCase>& failures, const std::filesystem::path& out) {
  if (failures.empty()) return {};
  const std::filesystem::path folder =
      (out.empty() ? new_results_folder(utc_now("ab-%Y-%m-%d_%H%M%S")) : out) / kFailuresFolder;
  make_folder(folder);
  std::vector<std::string> notes;
  for (const SavedCase& failure : failures) {
    write_saved_case(folder, failure);
    notes.push_back(
        fmt::format("The case that {} failed is {}.*", failure.solver, (folder / stem_of(failure)).string()));
  }
  return notes;
}

/// With --python there are no programs, so the words in their place are inputs.
void sort_out_arguments(AbRequest& request) {
  const std::vector<ExternalProgram>& functions = request.functions.external;
  if (functions.empty()) {
    if (request.inexact) throw BadInput("--inexact is for --python; a C++ solver says itself whether it is exact");
    if (request.inputs.empty()) throw BadInput("ab takes two programs and then an input; see gridbench ab --help");
    return;
  }
  if (functions.size() != 2 || !request.solvers.empty())
    throw BadInput("ab takes --python twice, for the old function and then the new one, and no --solvers beside it");
  for (const std::size_t side : {analysis::kNew, analysis::kOld}) {
    const std::string input = std::exchange(request.programs[side], functions[side].command);
    if (!input.empty()) request.inputs.insert(request.inputs.begin(), input);
  }
  if (request.inputs.empty()) throw BadInput("ab needs an input; see gridbench ab --help");
}

ab::Lineup lineup_for(const AbRequest& request, const Plan& plan, const Catalog& catalog) {
  if (request.functions.empty()) return ab::line_up(request.programs, plan, request.solvers);
  analysis::Both<SolverChoice> sides;
  for (const std::size_t side : {analysis::kOld, analysis::kNew}) {
    sides[side].external = {request.functions.external[side]};
    if (request.inexact) sides[side].inexact = {sides[side].external.front().name};
  }
  return ab::line_up(sides, plan, catalog.solvers);
}

ExitCode ab_command(AbRequest& request, const Catalog& catalog) {
  sort_out_arguments(request);
  if (request.gate.metric != analysis::kTime && request.gate.metric != analysis::kSuboptimality) {
    throw BadInput(fmt::format("unknown metric {}; ab has time and suboptimality, and compare has counts too",
                               in_quotes(request.gate.metric)));
  }
  const Plan plan = make_plan(request.inputs, request.problem, request.maps, catalog.families);
  const ab::Lineup lineup = lineup_for(request, plan, catalog);
  if (!request.out.empty()) prepare_ab_folder(request.out);

  stop_gently_on_signals();
  const std::int64_t start_ns = now_ns();
  ab::RaceResults results = ab::run_races(
      lineup.pairs, plan, {request.gate, request.seconds, limits_of(request.resources), request.any_shortest});
  results.solvers.insert(results.solvers.end(), lineup.unpaired.begin(), lineup.unpaired.end());
  const report::GateReport shown{
      analysis::decide(std::move(results.solvers), request.gate, interrupted()),
      fmt::format("The {} of {} (new) beside that of {} (old), with a threshold of {:.4g}%, in {:.1f} s:",
                  request.gate.metric, request.programs[analysis::kNew], request.programs[analysis::kOld],
                  100 * request.gate.threshold, seconds_since(start_ns)),
      save_failures(results.failures, request.out)};

  print_to_standard_output(request.markdown ? report::gate_markdown(shown) : report::gate_text(shown));
  if (!request.out.empty()) {
    replace_file(request.out / kAbCsvFile, report::gate_csv(shown.decision));
    replace_file(request.out / kAbMarkdownFile, report::gate_markdown(shown));
    replace_file(request.out / kPageFile, report::gate_page(shown));
  }
  return shown.decision.exit_code;
}

}  // namespace

Command declare_ab(const Invocation& invocation) {
  Command command("ab", "Time two builds in turns, and fail if the new one is wrong or slower", R"(Examples:
  gridbench ab base/build/mine build/mine quick
  gridbench ab old/gridbench build/gridbench 8room_000.map.scen --problem octile --solvers auto --threshold 0.01
  gridbench ab base/build/mine build/mine my-suite.toml --seconds 60 --strict --markdown
  gridbench ab --python old=base/mine.py:solve --python new=mine.py:solve cases.npz

Exit 1 if the new build is wrong, crashes, has lost a solver or an instance, is slower, or gives worse answers.
Exit 3 if a solver may still be more than 10% slower, or twice the threshold if that is more.)");
  auto& request = command.make<AbRequest>();
  command.text("old", "", "A program that is gridbench, or is built on it", request.programs[0]).required = false;
  command.text("new", "", "The same after a change", request.programs[1]).required = false;
  command
      .values("input", "", "A suite (.toml or a bundled name), a generated file, a contest's file, a .scen or a .npz",
              [&](Text given) { request.inputs.push_back(given); })
      .required = false;
  add_problem_option(command, request.problem);
  command.values("--solvers", "A,B",
                 "With options as in beam:width=512 (default: the programs' own, or else as in run)",
                 [&](Text given) { std::ranges::move(solvers_from(given), std::back_inserter(request.solvers)); });
  add_functions(command, "Twice, in place of the programs: the old Python function, then the new one",
                request.functions);
  command.flag("--inexact", "The functions' answers must be valid, but need not be the best", request.inexact);
  add_languages(command);
  add_gate_flags(command, request.gate, "time (the default) or suboptimality");
  command.number("--seconds", "S",
                 fmt::format("The most time for all solvers (default: {:g}, and up to {:g} rather than exit 3)",
                             ab::kUsualSeconds, ab::kLongestSeconds),
                 request.seconds, kLeastSeconds, kMostSeconds);
  add_map(command, request.maps);
  add_limits(command, request.resources);
  add_vector_target(command);
  add_any_shortest(command, request.any_shortest);
  command.flag("--markdown", "Print Markdown, for a pull request", request.markdown);
  command.text("--out", "DIR", "Also write ab.md, ab.csv and report.html there, and any failure's files", request.out);
  command.action = [&] { return ab_command(request, invocation.catalog); };
  return command;
}

}  // namespace gridbench
