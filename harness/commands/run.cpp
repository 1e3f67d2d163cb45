#include "harness/commands/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "harness/measure/clock.hpp"
#include "harness/measure/external_timer.hpp"
#include "harness/report/report.hpp"
#include "harness/run/pipeline.hpp"
#include "harness/store/runs_csv.hpp"
#include "harness/system/identity.hpp"
#include "harness/system/interrupts.hpp"
#include "harness/system/messages.hpp"
#include "problems/errors.hpp"
#include "problems/text.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

PipelineSettings settings_for(const RunRequest& request) {
  const int threads = request.resources.threads();
  if (request.solver_threads > threads) {
    throw BadInput(fmt::format("--solver-threads {} is more than --jobs {}, which caps all threads",
                               request.solver_threads, threads));
  }
  if (request.pin && request.solver_threads > 1)
    throw BadInput("--pin keeps a solve on one CPU, so it needs --solver-threads 1");
  if (threads > usable_cpus()) {
    tell_user(fmt::format("warning: --jobs {} on {} CPUs makes solves wait for each other, which inflates their times",
                          threads, usable_cpus()));
  }
  const int jobs = threads / request.solver_threads;
  const TimingMethod method{.limits = request.resources.limits(request.solver_threads), .alone = jobs == 1};
  return {{.method = method, .repeats = request.repeat}, threads, jobs, request.pin};
}

Manifest manifest_for(const RunRequest& request, const Schedule& schedule, int jobs) {
  Manifest manifest;
  manifest.command = request.command;
  manifest.started = utc_now();
  manifest.jobs = jobs;
  manifest.shard_index = request.shard.index;
  manifest.shard_count = request.shard.count;
  manifest.instances = schedule.instance_count();
  manifest.baseline = request.baseline;
  manifest.build = this_build();
  manifest.settings = {request.repeat,
                       *request.resources.timeout_seconds,
                       request.resources.memory_mib,
                       request.solver_threads,
                       request.pin,
                       request.any_shortest,
                       request.forced_vector_target};
  for (const Input& input : schedule.plan().inputs) manifest.inputs.push_back({input.name, input.hash, input.count});
  manifest.solvers = schedule.solvers();
  if (!request.baseline.empty() && std::ranges::count(manifest.solvers, request.baseline, &SolverRecord::label) == 0) {
    throw BadInput(fmt::format("the baseline {} is not one of this run's solvers", in_quotes(request.baseline)));
  }

  HostRecord& host = manifest.hosts.emplace_back(this_host());
  host.clock_overhead_ns = std::llround(clock_overhead_ns());
  const auto is_external = [](const SolverRecord& solver) { return !solver.command.empty(); };
  if (std::ranges::any_of(manifest.solvers, is_external)) host.empty_program_ns = empty_program_ns();
  return manifest;
}

std::optional<std::string> obstacle_to_resuming(const Manifest& earlier, const Manifest& now) {
  if (earlier.shard_index != now.shard_index || earlier.shard_count != now.shard_count) {
    return fmt::format("the shard differs: {}/{} against {}/{}", earlier.shard_index, earlier.shard_count,
                       now.shard_index, now.shard_count);
  }
  return first_difference(earlier, now);
}

/// Without --out, resuming means the latest unfinished run of the same inputs and shard.
fs::path folder_for(const RunRequest& request, const Manifest& manifest) {
  if (!request.out.empty()) return request.out;
  std::set<fs::path, std::greater<>> candidates;
  if (std::error_code ignored; request.resume) {
    for (const auto& entry : fs::directory_iterator(kDefaultResultsRoot, ignored)) candidates.insert(entry.path());
  }
  for (const fs::path& folder : candidates) {
    if (!fs::exists(folder / kManifestFile)) continue;
    const Manifest earlier = read_manifest(folder);
    if (!earlier.finished && earlier.shard_index == manifest.shard_index &&
        std::ranges::equal(earlier.inputs, manifest.inputs, {}, &InputRecord::name, &InputRecord::name)) {
      return folder;
    }
  }
  return new_results_folder(utc_now("%Y-%m-%d_%H%M%S"));
}

/// The manifest to go on with: `manifest` itself, or the folder's own brought up to date.
Manifest claim(const ResultsFolder& folder, Manifest manifest, bool resume) {
  if (!resume || !fs::exists(folder.path() / kManifestFile)) {
    if (folder.holds_results()) {
      throw BadInput(fmt::format("{}: this folder holds earlier results; choose another --out{}",
                                 folder.path().string(), resume ? "" : ", or add --resume to finish that run"));
    }
    CrashLog::remove_from(folder.path());
    return manifest;
  }
  Manifest earlier = read_manifest(folder.path());
  if (const auto obstacle = obstacle_to_resuming(earlier, manifest)) {
    throw BadInput(fmt::format("{}: this run cannot be resumed, since {}", folder.path().string(), *obstacle));
  }
  add_host(earlier, manifest.hosts.front());
  earlier.jobs = std::max(earlier.jobs, manifest.jobs);
  earlier.finished = false;
  if (!manifest.baseline.empty()) earlier.baseline = manifest.baseline;
  return earlier;
}

struct EarlierRows {
  NumberRanges done;
  std::int64_t instances = 0;
  std::int64_t findings = 0;
};

EarlierRows open_rows(ResultsFolder& folder, const Schedule& schedule) {
  EarlierRows earlier;
  folder.open_rows([&](const InstanceRecord& record) {
    const auto number = schedule.plan().number_of(record.instance);
    const Shard shard = schedule.shard();
    if (!number || *number % shard.count != shard.index || !earlier.done.insert(*number / shard.count)) {
      throw BadInput(fmt::format("{}: instance {} is there twice, or is not of this run",
                                 (folder.path() / kRunsFile).string(), in_quotes(record.instance)));
    }
    ++earlier.instances;
    earlier.findings += std::ranges::count_if(record.runs, is_finding, &Row::status);
  });
  return earlier;
}

}  // namespace

ExitCode run_command(const RunRequest& request, const Catalog& catalog) {
  PipelineSettings settings = settings_for(request);
  const Schedule schedule(make_plan(request.inputs, request.problem, request.map, catalog.families), request.shard,
                          catalog.solvers, request.solvers);
  const Manifest wanted = manifest_for(request, schedule, settings.jobs);

  stop_gently_on_signals();
  ResultsFolder folder(folder_for(request, wanted));
  Manifest manifest = claim(folder, wanted, request.resume);
  write_manifest(folder.path(), manifest);
  const EarlierRows earlier = open_rows(folder, schedule);
  tell_user(fmt::format("{} instances{} into {}", manifest.instances,
                        earlier.instances > 0 ? fmt::format(", of which {} are done,", earlier.instances) : "",
                        folder.path().string()));

  const CrashLog crashes(folder.path());
  settings.measure.without_decoys = crashes.solvers_that_crashed_on_decoys();
  Recorder recorder(schedule, manifest.settings, settings.jobs, wanted.hosts.front().name, folder);
  const std::int64_t start_ns = now_ns();
  PipelineResult result;
  {
    const CrashGuard guard(
        [&](const SolveInProgress& solve, std::string_view cause) {
          crashes.write(solve, cause);
          write_last_words({"gridbench: the same command with --resume records the crash and goes on\n"});
        },
        settings.jobs == 1);
    result = run_pipeline(schedule, settings, earlier.done, crashes, recorder);
  }

  folder.sync();
  recorder.write_slowest();
  manifest.finished = earlier.instances + result.instances == manifest.instances;
  manifest.elapsed_seconds += seconds_since(start_ns);
  if (!result.distortions.empty()) manifest.distortions = result.distortions;
  write_manifest(folder.path(), manifest);
  print_to_standard_output(write_reports(folder.path()));
  if (!manifest.finished) {
    throw CannotFinish(fmt::format("interrupted after {} of {} instances; the same command with --resume finishes {}",
                                   earlier.instances + result.instances, manifest.instances, folder.path().string()));
  }
  tell_user(fmt::format("done in {}; the report is {}", rounded_duration(seconds_since(start_ns)),
                        (folder.path() / "report.html").string()));
  return earlier.findings + result.findings > 0 ? ExitCode::finding : ExitCode::done;
}

}  // namespace gridbench
