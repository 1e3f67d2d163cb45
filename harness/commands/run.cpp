// `gridbench run`: every instance through every solver, judged and timed, into a results folder.
#include "base/files.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/library/calls.hpp"
#include "harness/source/plan.hpp"

namespace gridbench {

Command declare_run(const Invocation& invocation) {
  Command command("run", "Judge and time solvers on many instances", R"(Examples:
  gridbench run quick
  gridbench run my-suite.toml --solvers bfs,bidirectional --out results/mine
  gridbench run maze512-1-0.map.scen --problem route --solvers bfs,bitset,auto
  gridbench run tests.txt --problem route --external 'cpp=./a.out' --external 'py=python3 sol.py'
  gridbench run quick --problem escape --solvers 'beam:width={w}' --vary w=16,64,256
  gridbench run tests --problem route --solutions class --cpu-timeout 1
  gridbench run 8room_000.map.scen --problem octile --solvers auto --persistent py=astar.py --gppc jps2=jps2/run
  gridbench run my-suite.toml --external 'net=python3 net.py' --inexact net --extend --out results/mine
  gridbench run standard --shard 0/4 --resume --out shards/0)");
  auto& request = command.make<RunRequest>();
  auto& typed = command.make<TypedCommand>();
  typed.words = invocation.words;
  command.values(
      "input", "",
      "A suite (.toml or a bundled name), a generated file, a contest's file, a .scen, a .npz, or a folder of .scen "
      "or .in files",
      [&](Text given) { request.inputs.push_back(given); });
  add_problem_option(command, request.problem);
  add_solvers(command, request.solvers);
  command.values("--inexact", "NAME", "Accept any valid answer of this solver, and score it against the best",
                 [&](Text given) { request.solvers.inexact.push_back(given); });
  command.values("--vary", "NAME=V1,V2", "Repeat each solver or command that holds {NAME}, once for each value",
                 [&](Text given) { request.vary.push_back(given); });
  command.text("--baseline", "NAME", "The solver that speed-ups are over (default: the first)", request.baseline);
  command.number("--repeat", "R", "Measurements of each solver on each instance (default 3, or 1 on a folder of tests)",
                 request.repeat, 1, kMostRepeats);
  add_map(command, request.maps);
  add_resources(command, request.resources);
  add_cpu_timeout(command, request.resources);
  command.number_with_default("--solver-threads", "N", "Threads for each solve, out of --jobs", request.solver_threads,
                              1, kMostThreads);
  command.values("--counters", "A,B", "What the kernel is to count too, such as instructions,cycles,page-faults",
                 [&](Text given) { request.counters.push_back(given); });
  command.flag("--pin", "Keep each measurement on one CPU", request.pin);
  add_vector_target(command, &typed.forced_vector_target);
  add_any_shortest(command, request.any_shortest);
  command.flag("--prove", "Judge against answers with a checked proof, where there is no verifier; this is not timed",
               request.prove);
  command.value("--shard", "I/N", "Only every Nth instance, from number I on; I counts from 0", [&](Text given) {
    const Shard shard = shard_from(given);
    request.shard_index = shard.index;
    request.shard_count = shard.count;
  });
  command.flag("--resume", "Finish the run in the folder, or start it", request.resume);
  command.flag("--extend", "Measure only the solvers and instances that the folder of --out lacks", request.extend);
  command.flag("--any-build", "Let --resume finish a run that another build of gridbench began", request.any_build);
  command.text("--label", "TEXT", "Your own words for this run, for its manifest and its page", request.label);
  command.text("--out", "DIR", "Default: a new dated folder under results/", request.out);
  command.action = [&] {
    const std::int64_t findings = run_into_folder(request, invocation.catalog, typed, print_to_standard_output);
    return findings > 0 ? ExitCode::finding : ExitCode::done;
  };
  command.folder = &request.out;
  return command;
}

}  // namespace gridbench
