// `gridbench stress`: looks for an instance that a solver fails on, and shrinks it.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/outputs.hpp"
#include "base/text.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/identity.hpp"
#include "harness/library/answer_files.hpp"
#include "harness/library/calls.hpp"
#include "harness/report/drawing/drawing.hpp"
#include "harness/source/plan.hpp"
#include "harness/source/suite.hpp"
#include "harness/store/rerun.hpp"
#include "harness/store/results_folder.hpp"
#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

struct StressFlags : StressRequest {
  std::filesystem::path out;
  std::vector<std::string> included;
  TypedCommand typed;
};

namespace fs = std::filesystem;

/// Made when the first file is due.
class OutputFolder {
 public:
  explicit OutputFolder(fs::path chosen) : path_(std::move(chosen)) {}

  /// With `own_folder`, a solver's files go into a folder of its name.
  fs::path for_solver(const std::string& label, bool own_folder) {
    if (path_.empty()) path_ = new_results_folder(utc_now("stress-%Y-%m-%d_%H%M%S"));
    if (!own_folder) return path_;
    const fs::path folder = path_ / names_.for_text(label);
    make_folder(folder);
    return folder;
  }

 private:
  fs::path path_;
  FileNames names_;
};

std::string reproducing_command(const StressFlags& request, const Failure& failure, const std::string& file) {
  const Traits& traits = traits_of(request.problem);
  Manifest manifest;
  manifest.arguments = request.typed.words;
  if (!traits.file.empty()) manifest.problem_files[traits.name] = traits.file;
  manifest.settings.memory_mib = request.resources.memory_mib;
  manifest.settings.any_shortest = request.any_shortest;
  manifest.settings.vector_target = request.typed.forced_vector_target;
  if (failure.smallest.status == Status::timeout) {
    manifest.settings.timeout_seconds = *request.resources.timeout_seconds;
    manifest.settings.cpu_timeout_seconds = request.resources.cpu_timeout_seconds.value_or(0);
  }
  const Rerun rerun(manifest, request.problem);
  const auto asking_for = [&](const PreparedSolver& solver) {
    return rerun.asking_for({request.problem, solver.label, solver.exact, solver.spelling.empty() ? solver.command : "",
                             "", solver.is_external() ? std::string(name_of(solver.protocol())) : ""});
  };
  std::string command = rerun.running(file) + asking_for(failure.solver());
  // `run` asks the problem's witnesses by itself, but one of those is only wrong beside another solver.
  if (std::ranges::count(traits.witnesses, failure.solver().identity) == 0) return command;
  for (const PreparedSolver& other : failure.solvers) {
    if (other.identity != failure.solver().identity) command += asking_for(other);
  }
  return command;
}

std::string first_lines(std::string_view text) {
  constexpr std::size_t kMostBytes = 400;
  const std::string_view shown = trimmed(text.substr(0, kMostBytes), "\r\n");
  return (shown.empty() ? "(nothing)" : printable(shown)) + (text.size() > kMostBytes ? "...\n" : "\n");
}

std::string answer_on_grid(const Instance& instance, const std::optional<Answer>& answer, const std::string& text) {
  const bool has_moves = answer && rules_of(instance.problem).cost(instance, *answer);
  return has_moves ? draw_as_text(instance, answer) : first_lines(text);
}

/// A drawing has no place for symbols, parameters or a second case, so such an input is shown as it is written.
std::string input_and_answers(const SavedCase& failure, const std::optional<std::string>& expected,
                              const std::string& actual) {
  const Instance& instance = failure.instance;
  const std::string gave = fmt::format("\n{} gave:\n", printable(failure.solver));
  if (instance.later_cases.empty() && input_format_of(instance.problem).is_bare()) {
    return (expected ? "\nExpected:\n" : "\nNo solver found an answer to this:\n") +
           draw_as_text(instance, failure.expected) + gave + answer_on_grid(instance, failure.actual, actual);
  }
  return "\nInput:\n" + first_lines(format_case(instance)) +
         (expected ? "\nExpected:\n" + first_lines(*expected) : "\nNo solver found an answer to this.\n") + gave +
         first_lines(actual);
}

/// The files, and words for the user.
std::string failure_report(const StressFlags& request, const Failure& found_failure, const fs::path& folder) {
  const SavedCase& failure = found_failure.smallest;
  const Instance& instance = failure.instance;
  std::string text =
      fmt::format("{} fails ({}): {}\n", printable(failure.solver), name_of(failure.status), failure.reason);
  if (found_failure.solver().is_external() && !found_failure.solver().program.compiles()) return text;

  const std::string actual = actual_text(failure).value_or("");
  // An empty file can be an answer.
  const auto expected = failure.expected ? std::optional(format_answer(instance, *failure.expected)) : std::nullopt;
  const fs::path stem = write_under_free_name(
      folder / "failure", {{".in", format_case(instance)}, {".expected", expected}, {".actual", actual}});

  text += fmt::format("Found on instance {} at {}, and shrunk to {}{}.\n", failure.instance_id,
                      size_in_words(found_failure.found.instance), size_in_words(instance),
                      found_failure.shrinking_was_cut_short ? " when the time for that was up" : "");
  if (!is_finding(failure.status) && !is_tiny(found_failure.found.instance))
    text += "The reference is quick on this input.\n";
  // A user's problem may have other moves than those by which a grid is called solvable.
  if (request.problem != Problem::own && !rules_of(request.problem).is_solvable(instance)) {
    text +=
        "This failure needs an unsolvable grid: none was found on a solvable one. If your contest promises that there "
        "is a way, --solvable searches only among those.\n";
  }
  if (!instance.later_cases.empty() && !found_failure.shrinking_was_cut_short &&
      traits_of(request.problem).cases_in_file.least == 1)
    text += "It needs more than one case in a file. Does it read them all, and start afresh for each?\n";
  text += input_and_answers(failure, expected, actual);
  if (!failure.standard_error.empty())
    text += "\nIts standard error ends:\n" + printable(trimmed(failure.standard_error, "\r\n")) + "\n";
  const std::string name = stem.filename();
  return text + fmt::format("\nWrote {0}.in{1} and {0}.actual to {2}. To reproduce:\n  {3}\n", name,
                            expected ? ", " + name + ".expected" : "", folder.string(),
                            reproducing_command(request, found_failure, stem.string() + ".in"));
}

/// What there is to say of the solvers that did not fail.
std::string remarks_on_the_rest(const StressFlags& request, const SearchResult& result, OutputFolder& out) {
  constexpr std::int64_t kFewInstances = 300;
  std::string text;
  for (const auto& [label, counts] : result.by_solver) {
    const std::string solver = printable(label);
    if (std::ranges::count(result.failures, label, [](const Failure& failure) { return failure.solver().label; }) > 0)
      continue;
    if (counts.past_limits > 0) {
      text += fmt::format("{} exceeded the limit of {} s or {} MiB on {} of them, which were not judged.\n", solver,
                          *request.resources.timeout_seconds, request.resources.memory_mib, counts.past_limits);
    }
    if (const auto slow = result.slow_cases.find(label); slow != result.slow_cases.end()) {
      const fs::path stem = write_under_free_name(out.for_solver(label, result.by_solver.size() > 1) / "slow",
                                                  {{".in", format_case(slow->second.instance)}});
      text += fmt::format("The smallest on which the reference is quick is in {}.in.\n", stem.string());
    }
    if (counts.unsupported > 0) text += fmt::format("{} does not support {} of them.\n", solver, counts.unsupported);
    if (counts.tried < std::min(kFewInstances, request.count.value_or(kFewInstances))) {
      text += fmt::format("{} had time for only {}, which can miss a rare fault; --seconds gives it more.\n", solver,
                          counts.tried);
    } else if (counts.tried < result.instances) {
      text += fmt::format("{} had time for {} of them.\n", solver, counts.tried);
    }
  }
  if (result.unproven > 0)
    text += fmt::format("On {} of them an answer is valid but unproven, since no other exact solver finished.\n",
                        result.unproven);
  return text;
}

void report_failures(const StressFlags& request, const SearchResult& result, OutputFolder& out) {
  for (const Failure& failure : result.failures) {
    const fs::path folder = out.for_solver(failure.solver().label, request.each_solver);
    print_to_standard_output(failure_report(request, failure, folder) + (request.each_solver ? "\n" : ""));
  }
  if (!request.each_solver) return;
  std::string text = fmt::format("{} of {} solutions fail.", result.failures.size(), result.by_solver.size());
  if (result.failures.size() < result.by_solver.size())
    text += fmt::format(" No failure of the others in {} instances.", result.instances);
  print_to_standard_output(text + "\n" + remarks_on_the_rest(request, result, out));
}

void report_success(const StressFlags& request, const SearchResult& result, OutputFolder& out) {
  std::string text = fmt::format("No failure in {} instances.\n", result.instances);
  const bool has_programs =
      std::ranges::count(request.solvers.external, Protocol::external, &ExternalProgram::protocol) > 0;
  if (has_programs && !request.solvers.one_case &&
      cases_for(request.problem, request.solvers).most < traits_of(request.problem).cases_in_file.most)
    text += "Each case was given alone. The contest's files hold several, and --solutions tries such files too.\n";
  text += remarks_on_the_rest(request, result, out);
  if (!request.out.empty() && fs::exists(request.out / "failure.in"))
    text += fmt::format("The failure in {} is from an earlier search.\n", request.out.string());
  print_to_standard_output(text);
}

/// Empty if an `.ans` file beside one is wrong, which it tells the user.
std::optional<std::vector<Instance>> included_inputs(const StressFlags& request) {
  std::vector<Instance> inputs;
  bool has_wrong_answer = false;
  for (const std::string& path : request.included) {
    const Plan plan = make_plan({path}, request.problem, {}, {}, {}, grouping_for(request.solvers));
    for (const Input& input : plan.inputs) {
      if (!input.file || !input.file->is_lasting_file())
        throw BadInput(
            fmt::format("--include takes a file of cases or a folder of .in files, not {}", in_quotes(path)));
      std::ranges::move(read_all_instances(input.file->file(), request.resources), std::back_inserter(inputs));
      const std::optional<std::string> fault = fault_of_stored_answer(
          input.file->file(), {.any_shortest = request.any_shortest, .resources = request.resources});
      if (fault) tell_user(*fault);
      has_wrong_answer = has_wrong_answer || fault;
    }
  }
  if (has_wrong_answer) return std::nullopt;
  return inputs;
}

ExitCode stress_command(StressFlags request, const Catalog& catalog) {
  request.each_solver = std::ranges::any_of(request.solvers.external, &ExternalProgram::from_folder);
  if (!request.out.empty()) make_folder(request.out);
  std::optional<std::vector<Instance>> included = included_inputs(request);
  if (!included) {
    tell_user("no solver is tried, since the reference may be the one that is wrong");
    return ExitCode::finding;
  }
  const SearchResult result = stress_solvers(request, catalog, std::move(*included));
  OutputFolder out(request.out);
  if (!result.failures.empty()) {
    report_failures(request, result, out);
    return ExitCode::finding;
  }
  report_success(request, result, out);
  if (interrupted()) throw Interrupted();
  for (const auto& [solver, counts] : result.by_solver) {
    if (counts.past_limits + counts.unsupported == counts.tried)
      throw CannotFinish(fmt::format("nothing is known of {}, since it answered none of its instances", solver));
  }
  return ExitCode::done;
}

}  // namespace

Command declare_stress(const Invocation& invocation) {
  Command command("stress", "Find a small instance that a solver fails on", R"(Examples:
  gridbench stress route --external 'mine=./a.out'
  gridbench stress escape --solutions sol.py --seconds 60 --out found
  gridbench stress labyrinth.toml --solutions class --solvable
  gridbench stress monsters.toml --solutions mine.py --include failing.in
  gridbench stress distance --solvers jps,sweep --max-size 300 --no-guarantees)");
  auto& request = command.make<StressFlags>();
  request.typed.words = invocation.words;
  add_problem(command, request.problem);
  add_solvers(command, request.solvers);
  command.values("--inexact", "NAME", "Fail this solver only for an answer that is not valid",
                 [&](Text given) { request.solvers.inexact.push_back(given); });
  command.number("--seconds", "S", "How long to search (default 10, or with --count no limit)", request.seconds,
                 kLeastSeconds, kMostSeconds);
  command.number("--count", "K", "Stop after K instances, which the seed alone decides", request.count, std::int64_t{1},
                 kMostInstances);
  command.values("--include", "FILE|DIR", "Try these inputs first, and shrink one that fails",
                 [&](Text given) { request.included.emplace_back(given); });
  add_seed(command, request.seed);
  add_max_size(command, request.max_size);
  command.flag("--no-guarantees", "Also try input that the contest promises not to give", request.keep_guarantees,
               false);
  add_solvable(command, request.solvable_only);
  add_any_shortest(command, request.any_shortest);
  add_resources(command, request.resources);
  add_cpu_timeout(command, request.resources);
  add_vector_target(command, &request.typed.forced_vector_target);
  command.text("--out", "DIR", "For the failure's files (default: a new dated folder under results/)", request.out);
  command.action = [&] { return stress_command(request, invocation.catalog); };
  command.folder = &request.out;
  return command;
}

}  // namespace gridbench
