// Takes every instance through every solver, judged and timed, into a results folder.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/scratch_folder.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "harness/analysis/sittings.hpp"
#include "harness/analysis/verdicts.hpp"
#include "harness/identity.hpp"
#include "harness/library/answer_files.hpp"
#include "harness/library/calls.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/kernel_counters.hpp"
#include "harness/measure/timers/programs.hpp"
#include "harness/report/report.hpp"
#include "harness/resources.hpp"
#include "harness/run/extension.hpp"
#include "harness/run/pipeline.hpp"
#include "harness/run/resume.hpp"
#include "harness/run/schedule.hpp"
#include "harness/source/plan.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

/// A folder of tests is there for its verdicts, which one run gives.
int repeats_for(const RunRequest& request, const Plan& plan) {
  return in_range("repeat", request.repeat.value_or(plan.has_tests ? 1 : 3), 1, kMostRepeats);
}

std::vector<std::string> counters_for(const RunRequest& request) {
  std::vector<std::string> counters;
  for (const std::string& names : request.counters)
    std::ranges::move(kernel_counters_named(names), std::back_inserter(counters));
  return counters;
}

/// What the suites say of one setting. Throws BadInput if they disagree.
template <class Value>
std::optional<Value> said_by_suites(const Plan& plan, std::optional<Value> Study::*setting, std::string_view key) {
  const Study* first = nullptr;
  for (const Study& study : plan.studies) {
    if (!(study.*setting)) continue;
    if (first == nullptr) first = &study;
    if (first->*setting == study.*setting) continue;
    throw BadInput(fmt::format("{0} has {1} = {2}, but {3} has {4}; choose one with --{1}", first->suite, key,
                               *(first->*setting), study.suite, *(study.*setting)));
  }
  return first != nullptr ? first->*setting : std::nullopt;
}

/// `request` with the suites' repeats and limits, where it has none of its own.
RunRequest with_limits_of_suites(RunRequest request, const TypedCommand& typed, const Plan& plan) {
  const auto was_typed = [&](const char* flag) { return !values_of_flag(typed.words, flag).empty(); };
  Resources& resources = request.resources;
  if (!request.repeat) {
    if (const auto repeat = said_by_suites(plan, &Study::repeat, "repeat")) request.repeat = static_cast<int>(*repeat);
  }
  if (!was_typed("--timeout") && (resources.timeout_seconds == kUsualTimeoutSeconds || was_typed("--cpu-timeout"))) {
    if (const auto seconds = said_by_suites(plan, &Study::timeout_seconds, "timeout"))
      resources.timeout_seconds = std::max(*seconds, kWallPerCpu * resources.cpu_timeout_seconds.value_or(0));
  }
  if (!was_typed("--memory") && resources.memory_mib == Resources().memory_mib)
    resources.memory_mib = said_by_suites(plan, &Study::memory_mib, "memory").value_or(resources.memory_mib);
  return request;
}

Schedule schedule_for(const RunRequest& request, const Catalog& catalog) {
  if (!request.resources.timeout_seconds) throw BadInput("a run needs a timeout, since a solver may never end");
  if (request.extend && request.out.empty()) throw BadInput("--extend needs --out, with the folder to add to");
  in_range("shard_count", request.shard_count, 1, kMostShards);
  in_range("shard_index", request.shard_index, 0, request.shard_count - 1);
  std::vector<Variation> variations;
  for (const std::string& text : request.vary) add_variation(text, variations);
  return {make_plan(request.inputs, request.problem, request.maps, catalog.families,
                    {request.instances, request.origins}, grouping_for(request.solvers)),
          {request.shard_index, request.shard_count},
          catalog.solvers,
          request.solvers,
          variations};
}

PipelineSettings settings_for(const RunRequest& request, const Plan& plan) {
  const int threads = threads_of(request.resources);
  if (in_range("solver_threads", request.solver_threads, 1, kMostThreads) > threads) {
    throw BadInput(fmt::format("--solver-threads {} is more than --jobs {}, which caps all threads",
                               request.solver_threads, threads));
  }
  if (request.pin && request.solver_threads > 1)
    throw BadInput("--pin keeps a solve on one CPU, so it needs --solver-threads 1");
  if (threads > usable_cpus()) {
    tell_user(fmt::format("warning: --jobs {} on {} CPUs makes solves wait for each other, which inflates their times",
                          threads, usable_cpus()));
  }
  const auto has_reference = [](const Part& part) { return part.problem == Problem::own; };
  if (request.prove && std::ranges::any_of(plan.parts, has_reference)) {
    tell_user("warning: --prove does nothing for a problem of your own, whose reference decides");
  }
  int jobs = threads / request.solver_threads;
  if (plan.jobs && !request.resources.jobs) jobs = static_cast<int>(std::min<std::int64_t>(jobs, *plan.jobs));
  const TimingMethod method{.limits = limits_of(request.resources, request.solver_threads),
                            .alone = jobs == 1,
                            .kernel_counters = available_kernel_counters(counters_for(request))};
  return {{.method = method,
           .repeats = repeats_for(request, plan),
           .shares_programs = jobs == threads && !request.pin,
           .prove = request.prove},
          threads,
          jobs,
          request.pin};
}

void require_baseline(const Manifest& manifest) {
  if (manifest.baseline.empty() || std::ranges::count(manifest.solvers, manifest.baseline, &SolverRecord::label) > 0)
    return;
  throw BadInput(fmt::format("the baseline {} is not one of this run's solvers", in_quotes(manifest.baseline)));
}

Manifest manifest_for(const RunRequest& request, const TypedCommand& typed, const Schedule& schedule, int jobs) {
  Manifest manifest;
  manifest.arguments = typed.words;
  manifest.started = utc_now();
  manifest.label = as_utf8(request.label);
  manifest.git_commit = this_git_commit();
  manifest.jobs = jobs;
  manifest.shard_index = request.shard_index;
  manifest.shard_count = request.shard_count;
  manifest.instances = schedule.instance_count();
  manifest.baseline = request.baseline;
  manifest.lists_verdicts =
      schedule.plan().has_tests || std::ranges::any_of(request.solvers.external, &ExternalProgram::from_folder);
  manifest.build = this_build();
  manifest.settings = {repeats_for(request, schedule.plan()),
                       *request.resources.timeout_seconds,
                       request.resources.memory_mib,
                       request.solver_threads,
                       request.pin,
                       request.any_shortest,
                       typed.forced_vector_target};
  manifest.settings.cpu_timeout_seconds = request.resources.cpu_timeout_seconds.value_or(0);
  manifest.settings.index_timeout_seconds = request.resources.index_timeout_seconds;
  manifest.settings.counters = counters_for(request);
  manifest.settings.prove = request.prove;
  for (const Input& input : schedule.plan().inputs) {
    const MapOptions maps = input.file && input.file->file().is_scenario() ? request.maps : MapOptions();
    manifest.inputs.push_back(
        {input.name, input.hash, input.count, input.path, maps.file.value_or(""), maps.costs.value_or("")});
  }
  manifest.solvers = schedule.solvers();
  manifest.varied = schedule.varied_solvers();
  for (const Part& part : schedule.plan().parts) {
    const Traits& traits = traits_of(part.problem);
    if (traits.file.empty()) continue;
    manifest.own_problems[traits.name] = traits.fingerprint;
    manifest.problem_files[traits.name] = traits.file;
  }
  manifest.lineups_hash = schedule.lineups_hash();
  if (!request.extend) require_baseline(manifest);

  HostRecord& host = manifest.hosts.emplace_back(this_host());
  host.clock_overhead_ns = std::llround(clock_overhead_ns());
  const auto is_external = [](const SolverRecord& solver) { return !solver.command.empty(); };
  if (std::ranges::any_of(manifest.solvers, is_external)) host.empty_program_ns = empty_program_ns();
  if (std::ranges::count(manifest.solvers, name_of(Protocol::persistent), &SolverRecord::protocol) > 0)
    host.round_trip_ns = round_trip_ns();
  return manifest;
}

fs::path folder_for(const RunRequest& request, const Manifest& wanted) {
  if (!request.out.empty()) return request.out;
  const std::optional<fs::path> earlier = request.resume ? folder_to_resume(wanted, request.any_build) : std::nullopt;
  return earlier ? *earlier : new_results_folder(utc_now("%Y-%m-%d_%H%M%S"));
}

/// Leaves the folder ready for rows, with the manifest that they belong to. Returns both that and what is there
/// already.
Extension take_over(ResultsFolder& folder, const RunRequest& request, const Manifest& wanted, const Catalog& catalog,
                    std::vector<std::string> counters, Schedule& schedule) {
  const bool extends = request.extend && folder.holds_results();
  Extension taken;
  if (!extends) taken.manifest = claim(folder, wanted, request.resume, request.any_build);
  const bool has_sittings = extends || !taken.manifest.extensions.empty();
  if (has_sittings) taken = plan_extension(folder.path(), wanted, catalog.solvers, schedule);
  require_baseline(taken.manifest);
  counters.insert(counters.end(), schedule.counters().begin(), schedule.counters().end());
  // Rows need a manifest before them, but an earlier one stays as it is until its rows have proved fit to go on with.
  if (!folder.holds_results()) write_manifest(folder.path(), taken.manifest);
  if (has_sittings) {
    folder.open_rows([](const InstanceRecord&) {}, counters, taken.manifest.varied);
  } else {
    taken.earlier = open_rows(folder, schedule, taken.manifest, counters);
  }
  write_manifest(folder.path(), taken.manifest);
  return taken;
}

void report_unless_interrupted(const fs::path& folder, const std::function<void(const std::string&)>& on_summary) {
  const bool takes_long = takes_long_to_report(folder);
  if (takes_long && interrupted()) {
    return tell_user("to see the results so far: " + shell_command({"gridbench", "report", folder.string()}));
  }
  const ExpendableWork reporting(takes_long);
  on_summary(write_reports(folder));
}

/// Says which `.ans` files are wrong, and returns how many. Each is left to the shard that has its test's first case.
std::int64_t tell_of_wrong_answer_files(const Plan& plan, const RunRequest& request) {
  std::int64_t wrong = 0;
  for (const Input& input : plan.inputs) {
    if (!input.file || !input.file->is_lasting_file() ||
        input.first_number % request.shard_count != request.shard_index)
      continue;
    const std::optional<std::string> fault = fault_of_stored_answer(
        input.file->file(), {.any_shortest = request.any_shortest, .resources = request.resources});
    if (!fault) continue;
    tell_user(*fault);
    ++wrong;
  }
  if (wrong > 0) tell_user("the verdicts follow the reference, and no .ans file");
  return wrong;
}

std::vector<RunRow> rows_in(const fs::path& folder, const Extension& taken, const Plan& plan) {
  std::vector<RunRow> rows;
  analysis::read_study(folder, taken.manifest, [&](const InstanceRecord& record) {
    const auto held = taken.earlier.numbers.find(record.instance);
    const auto number = held != taken.earlier.numbers.end() ? held->second : plan.number_of(record.instance);
    if (!number) return;
    for (const Row& row : record.runs) {
      rows.push_back({*number, row.solver, row.repeat, row.status, row.checked, row.reason, row.cost, row.suboptimality,
                      row.wall_ns, row.expanded});
    }
  });
  std::ranges::stable_sort(rows, {}, &RunRow::instance);
  return rows;
}

}  // namespace

std::int64_t run_into_folder(const RunRequest& asked, const Catalog& catalog, const TypedCommand& typed,
                             const std::function<void(const std::string&)>& on_summary, std::vector<RunRow>* rows) {
  Schedule schedule = schedule_for(asked, catalog);
  const RunRequest request = with_limits_of_suites(asked, typed, schedule.plan());
  const PipelineSettings settings = settings_for(request, schedule.plan());
  const Manifest wanted = manifest_for(request, typed, schedule, settings.jobs);

  stop_gently_on_signals("; the same command with --resume finishes the run");
  ResultsFolder folder(folder_for(request, wanted));
  Extension taken = take_over(folder, request, wanted, catalog, settings.measure.method.kernel_counters, schedule);
  Manifest& manifest = taken.manifest;
  const EarlierRows& earlier = taken.earlier;
  const std::int64_t instances = schedule.instance_count();
  Tally tally = earlier.tally;
  tell_user(fmt::format("{} instance{}{} into {}", instances, instances == 1 ? "" : "s",
                        tally.instances > 0 ? fmt::format(", of which {} are done,", tally.instances) : "",
                        folder.path().string()));

  Recorder recorder(schedule, manifest, settings.jobs, wanted.hosts.front().name, earlier.sitting, folder);
  const std::int64_t start_ns = now_ns();
  const PipelineResult result = run_pipeline(schedule, settings, earlier.done, recorder);
  tally.add(result.tally);

  folder.sync();
  recorder.write_slowest();
  manifest.finished = tally.instances == instances;
  manifest.elapsed_seconds += seconds_since(start_ns);
  for (const DistortionRecord& distortion : result.distortions) {
    std::erase_if(manifest.distortions, [&](const DistortionRecord& older) {
      return older.problem == distortion.problem && older.solver == distortion.solver;
    });
    manifest.distortions.push_back(distortion);
  }
  write_manifest(folder.path(), manifest);
  recorder.warn_of_published_lengths();
  report_unless_interrupted(folder.path(), on_summary);
  if (tally.missing_proofs > 0) {
    tell_user(fmt::format("warning: no proof for {}, whose rows are checked as without --prove; {}",
                          counted(tally.missing_proofs, "instance"), tally.why_no_proof));
  }
  if (!manifest.finished) {
    throw CannotFinish(fmt::format("interrupted after {} of {} instances; the same command with --resume finishes {}",
                                   tally.instances, instances, folder.path().string()));
  }
  if (tally.instances > 0 && tally.supported_rows == 0) {
    throw CannotFinish("nothing was measured, since no solver supports these instances; " + tally.why_unsupported);
  }
  tally.findings += tell_of_wrong_answer_files(schedule.plan(), request);
  tell_user(fmt::format("done in {}; the report is {}", rounded_duration(seconds_since(start_ns)),
                        (folder.path() / kPageFile).string()));
  if (rows != nullptr) *rows = rows_in(folder.path(), taken, schedule.plan());
  if (schedule.crashed_in_warm_up()) ++tally.findings;
  if (tally.findings == 0) analysis::require_all_judged(folder.path());
  return tally.findings;
}

RunResult run(const RunRequest& request, const Caller& caller) {
  if (request.instances.empty() && request.inputs.empty()) throw BadInput("a run needs instances or inputs");
  RunResult result;
  call_as_library(caller, true, [&](const Catalog& catalog) {
    check_instances(request.instances);
    RunRequest with_folder = request;
    std::optional<ScratchFolder> scratch;
    if (request.out.empty() && !request.extend) with_folder.out = scratch.emplace().path();
    const auto keep_summary = [&](const std::string& summary) { result.summary = summary; };
    result.findings = run_into_folder(with_folder, catalog, {}, keep_summary, &result.rows);
  });
  return result;
}

}  // namespace gridbench
