#include "harness/store/merging.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "base/errors.hpp"
#include "harness/store/case_keeper.hpp"
#include "harness/store/manifest.hpp"
#include "harness/store/results_folder.hpp"
#include "harness/store/runs_csv.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

struct ShardFolder {
  fs::path path;
  Manifest manifest;

  std::string name() const {
    return fmt::format("shard {}/{} ({})", manifest.shard_index, manifest.shard_count, path.string());
  }
};

using ShardsByIndex = std::map<int, ShardFolder>;

void check_none_is_missing(const ShardsByIndex& shards) {
  constexpr std::size_t kMostNamed = 20;
  const int count = shards.begin()->second.manifest.shard_count;
  std::vector<int> missing;
  for (int index = 0; index < count && missing.size() < kMostNamed; ++index) {
    if (!shards.contains(index)) missing.push_back(index);
  }
  if (missing.empty()) return;
  const std::size_t absent = count - shards.size();
  throw BadInput(absent == 1 ? fmt::format("shard {}/{} is missing", missing.front(), count)
                             : fmt::format("shards {}{} of {} are missing", fmt::join(missing, ","),
                                           absent > kMostNamed ? ",..." : "", count));
}

ShardsByIndex read_shards(const std::vector<fs::path>& paths, bool any_build) {
  ShardsByIndex shards;
  for (const fs::path& path : paths) {
    ShardFolder shard{path, read_manifest(path)};
    if (!shard.manifest.extensions.empty())
      throw BadInput(path.string() + ": this folder was extended, so it is a whole study and no shard");
    if (!shards.empty()) {
      const ShardFolder& other = shards.begin()->second;
      const auto difference = other.manifest.shard_count != shard.manifest.shard_count
                                  ? std::optional<std::string>("the number of shards differs")
                                  : first_difference(other.manifest, shard.manifest, any_build);
      if (difference)
        throw BadInput(fmt::format("{} and {} are not of one run: {}", other.name(), shard.name(), *difference));
    }
    if (const auto earlier = shards.find(shard.manifest.shard_index); earlier != shards.end()) {
      throw BadInput(fmt::format("{} is given twice: also as {}", earlier->second.name(), path.string()));
    }
    if (!shard.manifest.finished) throw BadInput(shard.name() + " is unfinished; run it again with --resume");
    shards.emplace(shard.manifest.shard_index, std::move(shard));
  }
  check_none_is_missing(shards);
  return shards;
}

/// Returns how many wrong answers and crashes the shard holds.
std::int64_t copy_shard(const ShardFolder& shard, const RunsWriter& writer, AtomicFile& merged) {
  std::int64_t instances = 0;
  std::int64_t findings = 0;
  copy_rows(shard.path / kRunsFile, writer, merged, [&](const InstanceRecord& record) {
    require_known_solvers(record, shard.manifest, shard.path);
    ++instances;
    findings += std::ranges::count_if(record.runs, is_finding, &Row::status);
  });
  if (instances != shard.manifest.instances) {
    throw BadInput(
        fmt::format("{} is unfinished or damaged: its runs.csv has {} instances, not {}; run it again with --resume",
                    shard.name(), instances, shard.manifest.instances));
  }
  return findings;
}

void add_distortion(std::vector<DistortionRecord>& pooled, const DistortionRecord& added) {
  const auto known = std::ranges::find_if(pooled, [&](const DistortionRecord& record) {
    return record.problem == added.problem && record.solver == added.solver;
  });
  if (known == pooled.end()) return pooled.push_back(added);
  known->instances += added.instances;
  known->parallel_over_alone *=
      std::pow(added.parallel_over_alone / known->parallel_over_alone, 1.0 * added.instances / known->instances);
}

/// The command stays that of shard 0, which says what was run.
Manifest merged_manifest(const ShardsByIndex& shards) {
  Manifest merged = shards.begin()->second.manifest;
  merged.shard_count = 1;
  for (const auto& [index, shard] : shards) {
    if (index == 0) continue;
    merged.started = std::min(merged.started, shard.manifest.started);
    merged.elapsed_seconds += shard.manifest.elapsed_seconds;
    merged.instances += shard.manifest.instances;
    merged.jobs = std::max(merged.jobs, shard.manifest.jobs);
    add_builds(merged, shard.manifest);
    for (const HostRecord& host : shard.manifest.hosts) add_host(merged, host);
    for (const DistortionRecord& distortion : shard.manifest.distortions)
      add_distortion(merged.distortions, distortion);
  }
  return merged;
}

/// If `out` has all the rows of this very merge: how many wrong answers and crashes they hold.
std::optional<std::int64_t> findings_of_same_merge(const fs::path& out, const Manifest& merged) try {
  if (!is_same_manifest(read_manifest(out), merged)) return std::nullopt;
  std::int64_t instances = 0;
  std::int64_t findings = 0;
  read_runs(out / kRunsFile, [&](const InstanceRecord& record) {
    ++instances;
    findings += std::ranges::count_if(record.runs, is_finding, &Row::status);
  });
  return instances == merged.instances ? std::optional(findings) : std::nullopt;
} catch (const BadInput&) {
  return std::nullopt;
}

}  // namespace

std::int64_t merge_shards(const std::vector<fs::path>& paths, const fs::path& out, bool any_build) {
  const ShardsByIndex shards = read_shards(paths, any_build);
  const Manifest merged = merged_manifest(shards);
  const ResultsFolder folder(out);
  // runs.csv appears last and whole, so a merge that was cut short either starts afresh or lacks only its reports.
  if (folder.holds_results()) {
    if (const auto findings = findings_of_same_merge(out, merged)) return *findings;
    throw BadInput(out.string() + ": this folder holds earlier results, or files of their names; choose another --out");
  }

  std::vector<std::string> counters;
  for (const auto& [index, shard] : shards) {
    std::ranges::move(read_runs_header(shard.path / kRunsFile).counters, std::back_inserter(counters));
  }
  const RunsWriter writer(counters, merged.varied);
  AtomicFile rows(out / kRunsFile);
  rows.write(writer.header());
  std::int64_t findings = 0;
  for (const auto& [index, shard] : shards) findings += copy_shard(shard, writer, rows);

  CaseKeeper keeper(out);
  for (const auto& [index, shard] : shards) {
    for (const std::string_view name : {kFailuresFolder, kUnsolvedFolder, kSlowestFolder}) {
      for (SavedCase& saved : read_saved_cases(shard.path / name)) keeper.add(std::move(saved));
    }
  }
  keeper.write_slowest();
  write_manifest(out, merged);
  rows.commit();
  return findings;
}

}  // namespace gridbench
