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
#include "harness/cli/command.hpp"
#include "harness/report/text/comparison_text.hpp"
#include "harness/store/runs_csv.hpp"

namespace gridbench {
namespace {

struct CompareRequest {
  std::filesystem::path old_folder;
  std::filesystem::path new_folder;
  double threshold = 0.10;
  std::string metric = "time";
};

/// A counter may be named as its column is. Throws BadInput for one that neither run has.
std::string metric_of(const CompareRequest& request) {
  if (request.metric == analysis::kTime || request.metric == analysis::kExpanded) return request.metric;
  std::set<std::string> counters;
  for (const std::filesystem::path& folder : {request.old_folder, request.new_folder}) {
    read_manifest(folder);  // Its refusal of a wrong folder says more than that of a missing file.
    for (const std::string& name : read_runs_header(folder / kRunsFile).counters) counters.insert(name);
  }
  if (counters.contains(request.metric)) return request.metric;
  std::vector<std::string> known{"time", "expanded"};
  for (const std::string& name : counters) {
    if ("count_" + name == request.metric) return name;
    known.push_back(in_quotes(name));
  }
  throw BadInput(
      fmt::format("unknown metric {}; these runs have {}", in_quotes(request.metric), report::listed(known)));
}

ExitCode compare_command(const CompareRequest& request) {
  const std::string metric = metric_of(request);
  const analysis::Comparison comparison =
      analysis::compare_runs(analysis::pair_runs(request.old_folder, request.new_folder, metric), request.threshold);
  for (const std::string& warning : report::comparison_warnings(comparison.pairing)) tell_user("warning: " + warning);
  print_to_standard_output(report::comparison_text(comparison));
  if (comparison.gate == analysis::Gate::nothing_measured) return ExitCode::could_not_finish;
  return comparison.gate == analysis::Gate::passed ? ExitCode::done : ExitCode::finding;
}

}  // namespace

Command declare_compare(const Invocation& /*invocation*/) {
  Command command("compare", "Fail if a run is wrong, different or slower beside an earlier one", R"(Examples:
  gridbench compare results/before results/after
  gridbench compare results/before results/after --threshold 0.25
  gridbench compare results/before results/after --metric expanded

For a change of a few percent in time, use gridbench ab.)");
  auto& request = command.make<CompareRequest>();
  command.text("old", "", "A results folder", request.old_folder);
  command.text("new", "", "A results folder of the same instances", request.new_folder);
  command.value("--threshold", "FRACTION", "The increase to allow, as 0.25 or 25% (default 0.1)",
                [&](Text given) { request.threshold = threshold_from(given); });
  command.text("--metric", "NAME", "What to compare: time (the default), expanded, or a counter", request.metric);
  command.action = [&] { return compare_command(request); };
  return command;
}

}  // namespace gridbench
