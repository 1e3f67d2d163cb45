#include "harness/run/resume.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "harness/run/extension.hpp"
#include "harness/store/runs_csv.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> obstacle_to_resuming(const Manifest& earlier, const Manifest& now, bool any_build) {
  if (!earlier.extensions.empty()) return obstacle_to_resuming_extension(earlier, now, any_build);
  if (earlier.shard_index != now.shard_index || earlier.shard_count != now.shard_count) {
    return fmt::format("the shard differs: {}/{} against {}/{}", earlier.shard_index, earlier.shard_count,
                       now.shard_index, now.shard_count);
  }
  return first_difference(earlier, now, any_build);
}

/// From worst to best. A run that only looks like the wanted one is chosen so that the user learns what differs.
enum class Likeness { none, unfinished_of_same_names, finished, unfinished };

Likeness likeness_of(const fs::path& folder, const Manifest& wanted, bool any_build) try {
  const Manifest earlier = read_manifest(folder);
  if (!obstacle_to_resuming(earlier, wanted, any_build))
    return earlier.finished ? Likeness::finished : Likeness::unfinished;
  const bool same_names = earlier.shard_index == wanted.shard_index &&
                          std::ranges::equal(earlier.inputs, wanted.inputs, {}, &InputRecord::name, &InputRecord::name);
  return same_names && !earlier.finished ? Likeness::unfinished_of_same_names : Likeness::none;
} catch (const BadInput&) {
  return Likeness::none;
}

}  // namespace

std::optional<fs::path> folder_to_resume(const Manifest& wanted, bool any_build) {
  std::set<std::pair<Likeness, fs::path>> candidates;  // Dated names put the latest last.
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(kDefaultResultsRoot, ignored)) {
    candidates.emplace(likeness_of(entry.path(), wanted, any_build), entry.path());
  }
  if (candidates.empty() || candidates.rbegin()->first == Likeness::none) return std::nullopt;
  return candidates.rbegin()->second;
}

Manifest claim(const ResultsFolder& folder, Manifest manifest, bool resume, bool any_build) {
  if (!resume || !fs::exists(folder.path() / kManifestFile)) {
    if (folder.holds_results()) {
      throw BadInput(fmt::format(
          "{}: this folder holds earlier results, or files of their names; choose another --out{}",
          folder.path().string(), resume ? "" : ", or add --resume to finish that run or --extend to add to it"));
    }
    return manifest;
  }
  Manifest earlier = read_manifest(folder.path());
  if (const auto obstacle = obstacle_to_resuming(earlier, manifest, any_build)) {
    const bool can_extend = earlier.shard_count == 1 && manifest.shard_count == 1 && !first_conflict(earlier, manifest);
    throw BadInput(fmt::format("{}: this run cannot be resumed, since {}{}", folder.path().string(), *obstacle,
                               can_extend ? "; --extend measures what the folder lacks" : ""));
  }
  carry_on(earlier, manifest);
  if (!manifest.label.empty()) earlier.label = manifest.label;
  return earlier;
}

void carry_on(Manifest& earlier, const Manifest& now) {
  add_host(earlier, now.hosts.front());
  add_builds(earlier, now);
  earlier.jobs = std::max(earlier.jobs, now.jobs);
  earlier.finished = false;
  if (!now.baseline.empty()) earlier.baseline = now.baseline;
}

EarlierRows open_rows(ResultsFolder& folder, const Schedule& schedule, const Manifest& manifest,
                      const std::vector<std::string>& counters) {
  EarlierRows earlier;
  std::set<std::string> have_run;
  const auto visit = [&](const InstanceRecord& record) {
    const auto number = schedule.plan().number_of(record.instance);
    const Shard shard = schedule.shard();
    if (!number || *number % shard.count != shard.index || !earlier.done.insert(*number / shard.count)) {
      throw BadInput(fmt::format("{}: instance {} is there twice, or is not of this run",
                                 (folder.path() / kRunsFile).string(), in_quotes(record.instance)));
    }
    require_known_solvers(record, manifest, folder.path());
    for (const Row& row : record.runs) {
      if (row.status != Status::unsupported && row.repeat == 0) have_run.insert(row.solver);
    }
    earlier.tally.add(record);
  };
  folder.open_rows(visit, counters, manifest.varied);
  for (const PreparedSolver* solver : schedule.prepared_solvers()) {
    if (have_run.contains(solver->label)) solver->history->has_started = true;
  }
  return earlier;
}

}  // namespace gridbench
