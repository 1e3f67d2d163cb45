// `gridbench merge`: the shards of one run into one results folder.
#include <fmt/core.h>

#include <filesystem>
#include <vector>

#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "harness/analysis/verdicts.hpp"
#include "harness/cli/command.hpp"
#include "harness/report/report.hpp"
#include "harness/store/merging.hpp"
#include "harness/store/results_folder.hpp"

namespace gridbench {
namespace {

struct MergeRequest {
  std::vector<std::filesystem::path> shards;
  std::filesystem::path out;
  bool any_build = false;
};

ExitCode merge_command(const MergeRequest& request) {
  stop_gently_on_signals("; the same command finishes the merge");
  const ExpendableWork merging;
  const std::int64_t findings = merge_shards(request.shards, request.out, request.any_build);
  print_to_standard_output(write_reports(request.out));
  tell_user(
      fmt::format("merged {} shards; the report is {}", request.shards.size(), (request.out / kPageFile).string()));
  if (findings > 0) return ExitCode::finding;
  analysis::require_all_judged(request.out);
  return ExitCode::done;
}

}  // namespace

Command declare_merge(const Invocation& /*invocation*/) {
  Command command("merge", "Join the shards of a run", R"(Examples:
  gridbench merge shards/* --out results/all)");
  auto& request = command.make<MergeRequest>();
  command.values("dir", "", "The results folders of all the shards",
                 [&](Text given) { request.shards.emplace_back(given); });
  command.text("--out", "DIR", "The merged folder", request.out).required = true;
  command.flag("--any-build", "Also join shards that different builds of gridbench measured", request.any_build);
  command.action = [&] { return merge_command(request); };
  return command;
}

}  // namespace gridbench
