// `gridbench compare`: a gate between two results folders.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <string>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "harness/analysis/comparison.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/report/gate_report.hpp"
#include "harness/report/sentences.hpp"
#include "harness/report/wording.hpp"
#include "harness/store/runs_csv.hpp"

namespace gridbench {
namespace {

struct CompareRequest {
  analysis::Both<std::filesystem::path> folders;
  /// Times need room for the machine's drift. Answers do not, and are held to what `ab` holds them to.
  analysis::GateSettings gate{.threshold = 0.10, .threshold_of_answers = 0.02};
};

/// A counter may be named as its column is. Throws BadInput for one that neither run has.
std::string metric_of(const CompareRequest& request) {
  const std::string& metric = request.gate.metric;
  std::vector<std::string> known{std::string(analysis::kTime), std::string(analysis::kSuboptimality),
                                 std::string(analysis::kExpanded)};
  if (std::ranges::count(known, metric) > 0) return metric;
  std::set<std::string> counters;
  for (const std::filesystem::path& folder : request.folders) {
    read_manifest(folder);  // Its refusal of a wrong folder says more than that of a missing file.
    for (const std::string& name : read_runs_header(folder / kRunsFile).counters) counters.insert(name);
  }
  if (counters.contains(metric)) return metric;
  for (const std::string& name : counters) {
    if ("count_" + name == metric) return name;
    known.push_back(in_quotes(name));
  }
  throw BadInput(fmt::format("unknown metric {}; these runs have {}", in_quotes(metric), report::listed(known)));
}

void warn_of_circumstances(const Manifest& before, const Manifest& now, bool compares_times) {
  const auto check = [&](std::string_view subject, auto describe) {
    if (!compares_times || describe(before) == describe(now)) return;
    tell_user(fmt::format("warning: the {} differ: {} against {}. The times may differ for that reason alone.", subject,
                          describe(before), describe(now)));
  };
  check("machines", [](const Manifest& run) { return report::listed(report::machines_of(run)); });
  check("machines' numbers of CPUs",
        [](const Manifest& run) { return run.hosts.empty() ? 0 : run.hosts.front().cpus; });
  check("builds", [](const Manifest& run) { return run.build.type + " with " + run.build.compiler; });
  check("values of --jobs", [](const Manifest& run) { return run.jobs; });
  check("values of --repeat", [](const Manifest& run) { return run.settings.repeat; });
  check("values of --timeout", [](const Manifest& run) { return run.settings.timeout_seconds; });
  check("values of --memory", [](const Manifest& run) { return run.settings.memory_mib; });
  check("values of --pin", [](const Manifest& run) { return run.settings.pin; });
  check("threads for a solve", [](const Manifest& run) { return run.settings.solver_threads; });
  if (!before.finished) tell_user("warning: the old run is unfinished, so only part of the new one is compared.");
  if (!now.finished) tell_user("warning: the new run is unfinished.");
}

ExitCode compare_command(const CompareRequest& request) {
  analysis::GateSettings gate = request.gate;
  gate.metric = metric_of(request);
  if (gate.metric == analysis::kSuboptimality) gate.threshold = gate.threshold_of_answers.value_or(gate.threshold);
  const bool compares_times = gate.metric == analysis::kTime;
  analysis::Comparison comparison = analysis::compare_runs(request.folders, gate.metric);
  warn_of_circumstances(comparison.manifests[analysis::kOld], comparison.manifests[analysis::kNew], compares_times);
  report::GateReport shown{analysis::decide(std::move(comparison.solvers), gate)};
  if (compares_times && !shown.decision.measured_nothing) {
    shown.notes.emplace_back(
        "Runs made at different times cannot show a change of a few percent. gridbench ab can: it times two programs "
        "in turns.");
  }
  print_to_standard_output(report::gate_text(shown));
  return shown.decision.exit_code;
}

}  // namespace

Command declare_compare(const Invocation& /*invocation*/) {
  Command command("compare", "Fail if a run is wrong, different or slower beside an earlier one", R"(Examples:
  gridbench compare results/before results/after
  gridbench compare results/before results/after --threshold 0.25
  gridbench compare results/before results/after --metric expanded

The verdicts and exit codes are those of ab, and so is the default threshold for suboptimality, 2%.
For a change of a few percent in time, use gridbench ab.)");
  auto& request = command.make<CompareRequest>();
  command.text("old", "", "A results folder", request.folders[analysis::kOld]);
  command.text("new", "", "A results folder of the same instances", request.folders[analysis::kNew]);
  add_gate_flags(command, request.gate, "time (the default), suboptimality, expanded, or a counter");
  command.action = [&] { return compare_command(request); };
  return command;
}

}  // namespace gridbench
