// `gridbench run`: every instance through every solver, judged and timed, into a results folder.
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
#include "base/text.hpp"
#include "harness/catalog.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/identity.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/kernel_counters.hpp"
#include "harness/measure/timers/programs.hpp"
#include "harness/report/report.hpp"
#include "harness/resources.hpp"
#include "harness/run/pipeline.hpp"
#include "harness/run/resume.hpp"
#include "harness/run/schedule.hpp"
#include "harness/source/plan.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

struct RunRequest {
  std::vector<std::string> inputs;
  std::optional<Problem> problem;
  std::optional<std::filesystem::path> map;
  SolverChoice solvers;
  std::vector<Variation> variations;
  std::vector<std::string> counters;  ///< The kernel's.
  std::string baseline;
  Resources resources{.timeout_seconds = 10};
  std::optional<int> repeat;
  int solver_threads = 1;
  bool pin = false;
  bool any_shortest = false;
  bool prove = false;
  Shard shard;
  bool resume = false;
  bool any_build = false;
  std::filesystem::path out;
  std::string forced_vector_target;
  std::string command;  ///< As the user typed it, for the manifest.
};

namespace fs = std::filesystem;

/// A folder of tests is there for its verdicts, which one run gives.
int repeats_for(const RunRequest& request, const Plan& plan) { return request.repeat.value_or(plan.has_tests ? 1 : 3); }

PipelineSettings settings_for(const RunRequest& request, const Plan& plan) {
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
  const auto has_reference = [](const Part& part) { return part.problem == Problem::own; };
  if (request.prove && std::ranges::any_of(plan.parts, has_reference)) {
    tell_user("warning: --prove does nothing for a problem of your own, whose reference decides");
  }
  int jobs = threads / request.solver_threads;
  if (plan.jobs && !request.resources.jobs) jobs = static_cast<int>(std::min<std::int64_t>(jobs, *plan.jobs));
  const TimingMethod method{.limits = request.resources.limits(request.solver_threads),
                            .alone = jobs == 1,
                            .kernel_counters = available_kernel_counters(request.counters)};
  return {{.method = method,
           .repeats = repeats_for(request, plan),
           .shares_programs = jobs == threads && !request.pin,
           .prove = request.prove},
          threads,
          jobs,
          request.pin};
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
  manifest.lists_verdicts =
      schedule.plan().has_tests || std::ranges::any_of(request.solvers.external, &ExternalProgram::from_folder);
  manifest.build = this_build();
  manifest.settings = {repeats_for(request, schedule.plan()),
                       *request.resources.timeout_seconds,
                       request.resources.memory_mib,
                       request.solver_threads,
                       request.pin,
                       request.any_shortest,
                       request.forced_vector_target};
  manifest.settings.cpu_timeout_seconds = request.resources.cpu_timeout_seconds.value_or(0);
  manifest.settings.index_timeout_seconds = request.resources.index_timeout_seconds;
  manifest.settings.counters = request.counters;
  manifest.settings.prove = request.prove;
  for (const Input& input : schedule.plan().inputs) manifest.inputs.push_back({input.name, input.hash, input.count});
  manifest.solvers = schedule.solvers();
  manifest.varied = schedule.varied_solvers();
  for (const Part& part : schedule.plan().parts) {
    const Traits& traits = traits_of(part.problem);
    if (!traits.file.empty()) manifest.own_problems[traits.name] = traits.fingerprint;
  }
  manifest.lineups_hash = schedule.lineups_hash();
  if (!request.baseline.empty() && std::ranges::count(manifest.solvers, request.baseline, &SolverRecord::label) == 0) {
    throw BadInput(fmt::format("the baseline {} is not one of this run's solvers", in_quotes(request.baseline)));
  }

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

void report_unless_interrupted(const fs::path& folder) {
  const bool takes_long = takes_long_to_report(folder);
  if (takes_long && interrupted()) {
    return tell_user("to see the results so far: " + shell_command({"gridbench", "report", folder.string()}));
  }
  const ExpendableWork reporting(takes_long);
  print_to_standard_output(write_reports(folder));
}

ExitCode run_command(const RunRequest& request, const Catalog& catalog) {
  const Schedule schedule(make_plan(request.inputs, request.problem, request.map, catalog.families), request.shard,
                          catalog.solvers, request.solvers, request.variations);
  const PipelineSettings settings = settings_for(request, schedule.plan());
  const Manifest wanted = manifest_for(request, schedule, settings.jobs);

  stop_gently_on_signals("; the same command with --resume finishes the run");
  ResultsFolder folder(folder_for(request, wanted));
  Manifest manifest = claim(folder, wanted, request.resume, request.any_build);
  // Rows need a manifest before them, but an earlier one stays as it is until its rows have proved fit to go on with.
  if (!folder.holds_results()) write_manifest(folder.path(), manifest);
  const EarlierRows earlier = open_rows(folder, schedule, settings.measure.method.kernel_counters);
  write_manifest(folder.path(), manifest);
  Tally tally = earlier.tally;
  tell_user(fmt::format("{} instance{}{} into {}", manifest.instances, manifest.instances == 1 ? "" : "s",
                        tally.instances > 0 ? fmt::format(", of which {} are done,", tally.instances) : "",
                        folder.path().string()));

  Recorder recorder(schedule, manifest.settings, settings.jobs, wanted.hosts.front().name, folder);
  const std::int64_t start_ns = now_ns();
  const PipelineResult result = run_pipeline(schedule, settings, earlier.done, recorder);
  tally.add(result.tally);

  folder.sync();
  recorder.write_slowest();
  manifest.finished = tally.instances == manifest.instances;
  manifest.elapsed_seconds += seconds_since(start_ns);
  if (!result.distortions.empty()) manifest.distortions = result.distortions;
  write_manifest(folder.path(), manifest);
  recorder.warn_of_published_lengths();
  report_unless_interrupted(folder.path());
  if (tally.missing_proofs > 0) {
    tell_user(fmt::format("warning: no proof for {}, whose rows are checked as without --prove; {}",
                          counted(tally.missing_proofs, "instance"), tally.why_no_proof));
  }
  if (!manifest.finished) {
    throw CannotFinish(fmt::format("interrupted after {} of {} instances; the same command with --resume finishes {}",
                                   tally.instances, manifest.instances, folder.path().string()));
  }
  if (tally.instances > 0 && tally.supported_rows == 0) {
    throw CannotFinish("nothing was measured, since no solver supports these instances; " + tally.why_unsupported);
  }
  tell_user(fmt::format("done in {}; the report is {}", rounded_duration(seconds_since(start_ns)),
                        (folder.path() / kPageFile).string()));
  return tally.findings > 0 || schedule.crashed_in_warm_up() ? ExitCode::finding : ExitCode::done;
}

}  // namespace

Command declare_run(const Invocation& invocation) {
  Command command("run", "Judge and time solvers on many instances", R"(Examples:
  gridbench run quick
  gridbench run my-suite.toml --solvers bfs,bidirectional --out results/mine
  gridbench run maze512-1-0.map.scen --problem route --solvers bfs,bitset,auto
  gridbench run tests.txt --problem route --external 'cpp=./a.out' --external 'py=python3 sol.py'
  gridbench run quick --problem escape --solvers 'beam:width={w}' --vary w=16,64,256
  gridbench run tests --problem route --solutions class --cpu-timeout 1
  gridbench run 8room_000.map.scen --problem octile --solvers auto --persistent py=astar.py --gppc jps2=jps2/run
  gridbench run standard --shard 0/4 --resume --out shards/0)");
  auto& request = command.make<RunRequest>();
  request.command = shell_command(invocation.words);
  constexpr int kMostRepeats = 10'000;
  command.values("input", "",
                 "A suite (.toml or a bundled name), a generated file, a contest's file, a .scen, or a folder of .scen "
                 "or .in files",
                 [&](Text given) { request.inputs.push_back(given); });
  add_problem_option(command, request.problem);
  add_solvers(command, request.solvers);
  command.values("--vary", "NAME=V1,V2", "Repeat each solver or command that holds {NAME}, once for each value",
                 [&](Text given) { add_variation(given, request.variations); });
  command.text("--baseline", "NAME", "The solver that speed-ups are over (default: the first)", request.baseline);
  command.number("--repeat", "R", "Measurements of each solver on each instance (default 3, or 1 on a folder of tests)",
                 request.repeat, 1, kMostRepeats);
  add_map(command, request.map);
  add_resources(command, request.resources);
  add_cpu_timeout(command, request.resources);
  command.number_with_default("--solver-threads", "N", "Threads for each solve, out of --jobs", request.solver_threads,
                              1, kMostThreads);
  command.values(
      "--counters", "A,B", "What the kernel is to count too, such as instructions,cycles,page-faults",
      [&](Text given) { std::ranges::move(kernel_counters_named(given), std::back_inserter(request.counters)); });
  command.flag("--pin", "Keep each measurement on one CPU", request.pin);
  add_vector_target(command, &request.forced_vector_target);
  add_any_shortest(command, request.any_shortest);
  command.flag("--prove", "Judge against answers with a checked proof, where there is no verifier; this is not timed",
               request.prove);
  command.value("--shard", "I/N", "Only every Nth instance, from number I on; I counts from 0",
                [&](Text given) { request.shard = shard_from(given); });
  command.flag("--resume", "Finish the run in the folder, or start it", request.resume);
  command.flag("--any-build", "Let --resume finish a run that another build of gridbench began", request.any_build);
  command.text("--out", "DIR", "Default: a new dated folder under results/", request.out);
  command.action = [&] { return run_command(request, invocation.catalog); };
  return command;
}

}  // namespace gridbench
