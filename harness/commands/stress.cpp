// `gridbench stress`: looks for an instance that a solver fails on, and shrinks it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "base/errors.hpp"
#include "base/file_names.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "base/threads.hpp"
#include "harness/catalog.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/external/languages.hpp"
#include "harness/identity.hpp"
#include "harness/report/drawing/drawing.hpp"
#include "harness/resources.hpp"
#include "harness/source/solver_choice.hpp"
#include "harness/store/results_folder.hpp"
#include "harness/stress/search.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

struct StressRequest {
  Problem problem{};
  SolverChoice solvers;
  double seconds = 10;
  std::uint64_t seed = 1;
  std::optional<int> max_size;  ///< The contest's, unless this is given.
  bool keep_guarantees = true;
  bool solvable_only = false;
  bool any_shortest = false;
  Resources resources{.timeout_seconds = 2};
  std::filesystem::path out;
  /// How the user called gridbench, for the command that reproduces a failure.
  std::string program;
  std::string forced_vector_target;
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

fs::path write_failing_case(const fs::path& folder, const Instance& instance) {
  replace_file(folder / "failure.in", format_case(instance));
  // These would be an earlier failure's.
  for (const char* name : {"failure.expected", "failure.actual"}) fs::remove(folder / name);
  return folder / "failure.in";
}

/// The start of a command that solves as this one does.
std::vector<std::string> command_words(const StressRequest& request, std::vector<std::string> words) {
  words.insert(words.begin(), request.program);
  if (!request.forced_vector_target.empty())
    words.insert(words.end(), {"--vector-target", request.forced_vector_target});
  return words;
}

std::string reproducing_command(const StressRequest& request, const Failure& failure, const fs::path& file) {
  const PreparedSolver& failing = failure.solver();
  const Status status = failure.smallest.status;
  const Traits& traits = traits_of(request.problem);
  std::vector<std::string> words =
      command_words(request, {"run", file.string(), "--problem", traits.file.empty() ? traits.name : traits.file});
  // For the problem's own programs. The flags for a source file have these already.
  if (!failing.program.is_compiled) std::ranges::move(changed_commands_as_flags(), std::back_inserter(words));
  if (failing.is_external()) {
    std::ranges::move(flags_for_program(failing), std::back_inserter(words));
  } else {
    // Without a verifier, an answer is only wrong beside a better one.
    std::string spellings = failing.spelling;
    for (const PreparedSolver& other : failure.solvers) {
      if (failing.identity == "auto" && other.identity != "auto" && !other.is_external())
        spellings += "," + other.spelling;
    }
    if (!traits.witnesses.empty() && failing.spelling != "auto") spellings += ",auto";
    words.insert(words.end(), {"--solvers", spellings});
  }
  if (request.any_shortest) words.emplace_back("--any-shortest");
  if (status == Status::timeout)
    words.insert(words.end(), {"--timeout", fmt::format("{}", *request.resources.timeout_seconds)});
  if (status == Status::timeout && request.resources.cpu_timeout_seconds)
    words.insert(words.end(), {"--cpu-timeout", fmt::format("{}", *request.resources.cpu_timeout_seconds)});
  if (status == Status::memory) words.insert(words.end(), {"--memory", std::to_string(request.resources.memory_mib)});
  return shell_command(words);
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

/// The files, and words for the user.
std::string failure_report(const StressRequest& request, const Failure& found_failure, const fs::path& folder) {
  const SavedCase& failure = found_failure.smallest;
  const Instance& instance = failure.instance;
  std::string text =
      fmt::format("{} fails ({}): {}\n", printable(failure.solver), name_of(failure.status), failure.reason);
  if (found_failure.solver().is_external() && !found_failure.solver().program.compiles()) return text;

  const std::string actual = actual_text(failure).value_or("");
  const fs::path file = write_failing_case(folder, instance);
  // An empty file can be an answer.
  if (failure.expected) replace_file(folder / "failure.expected", format_answer(failure.instance, *failure.expected));
  replace_file(folder / "failure.actual", actual);

  const Grid& found = *found_failure.found.instance.grid;
  text += fmt::format("Found on instance {} at {}x{}, and shrunk to {}x{}{}.\n", failure.instance_id, found.rows(),
                      found.cols(), instance.grid->rows(), instance.grid->cols(),
                      found_failure.shrinking_was_cut_short ? " when the time for that was up" : "");
  if (!is_finding(failure.status) && !is_tiny(found_failure.found.instance))
    text += "The reference is quick on this input.\n";
  if (!rules_of(request.problem).is_solvable(instance)) {
    text +=
        "This failure needs an unsolvable grid: none was found on a solvable one. If your contest promises that there "
        "is a way, --solvable searches only among those.\n";
  }
  text += failure.expected ? "\nExpected:\n" : "\nNo solver found an answer to this:\n";
  text += draw_as_text(instance, failure.expected);
  text += fmt::format("\n{} gave:\n{}", printable(failure.solver), answer_on_grid(instance, failure.actual, actual));
  if (!failure.standard_error.empty())
    text += "\nIts standard error ends:\n" + printable(trimmed(failure.standard_error, "\r\n")) + "\n";
  return text + fmt::format("\nWrote failure.in{} and failure.actual to {}. To reproduce:\n  {}\n",
                            failure.expected ? ", failure.expected" : "", folder.string(),
                            reproducing_command(request, found_failure, file));
}

/// What there is to say of the solvers that did not fail.
std::string remarks_on_the_rest(const StressRequest& request, StressResult result, OutputFolder& out) {
  constexpr std::int64_t kFewInstances = 300;
  for (const Failure& failure : result.failures) {
    for (auto* counts : {&result.past_limits, &result.unsupported, &result.tried})
      counts->erase(failure.solver().label);
  }
  std::string text;
  for (const auto& [solver, count] : result.past_limits) {
    text += fmt::format("{} exceeded the limit of {} s or {} MiB on {} of them, which were not judged.\n",
                        printable(solver), *request.resources.timeout_seconds, request.resources.memory_mib, count);
    if (const auto slow = result.slow_cases.find(solver); slow != result.slow_cases.end()) {
      const fs::path file = out.for_solver(solver, result.tried.size() + result.failures.size() > 1) / "slow.in";
      replace_file(file, format_case(slow->second.instance));
      text += fmt::format("The smallest on which the reference is quick is in {}.\n", file.string());
    }
  }
  for (const auto& [solver, count] : result.unsupported)
    text += fmt::format("{} does not support {} of them.\n", printable(solver), count);
  if (result.unproven > 0)
    text += fmt::format("On {} of them an answer is valid but unproven, since no other exact solver finished.\n",
                        result.unproven);
  for (const auto& [solver, count] : result.tried) {
    if (count < kFewInstances) {
      text += fmt::format("{} had time for only {}, which can miss a rare fault; --seconds gives it more.\n",
                          printable(solver), count);
    } else if (count < result.instances) {
      text += fmt::format("{} had time for {} of them.\n", printable(solver), count);
    }
  }
  return text;
}

void report_failures(const StressRequest& request, const Domain& domain, const StressSettings& settings,
                     StressResult& result, OutputFolder& out) {
  Referee referee(settings.limits, settings.any_shortest);
  for (Failure& failure : result.failures) {
    // Every step of shrinking a timeout costs a timeout.
    const double seconds = failure.found.status == Status::timeout ? *request.resources.timeout_seconds
                                                                   : std::max(request.seconds / 2, 5.0);
    with_threads(settings.threads, [&] { shrink_failure(failure, domain, referee, settings.threads, seconds); });
    const fs::path folder = out.for_solver(failure.solver().label, settings.each_solver);
    print_to_standard_output(failure_report(request, failure, folder) + (settings.each_solver ? "\n" : ""));
  }
  if (!settings.each_solver) return;
  const std::size_t others = result.tried.size() - result.failures.size();
  std::string text = fmt::format("{} of {} solutions fail.", result.failures.size(), result.tried.size());
  if (others > 0) text += fmt::format(" No failure of the others in {} instances.", result.instances);
  print_to_standard_output(text + "\n" + remarks_on_the_rest(request, result, out));
}

void report_success(const StressRequest& request, const StressResult& result, OutputFolder& out) {
  std::string text = fmt::format("No failure in {} instances.\n", result.instances);
  text += remarks_on_the_rest(request, result, out);
  if (!request.out.empty() && fs::exists(request.out / "failure.in"))
    text += fmt::format("The failure in {} is from an earlier search.\n", request.out.string());
  print_to_standard_output(text);
}

ExitCode stress_command(const StressRequest& request, const Catalog& catalog) {
  const Domain domain = domain_of(request.problem, request.max_size, request.keep_guarantees, request.solvable_only);
  const Solvers solvers = prepare_solvers(catalog.solvers, request.problem, request.solvers);
  if (!request.out.empty()) make_folder(request.out);

  stop_gently_on_signals();
  const StressSettings settings{request.resources.limits(), request.seconds, request.resources.threads(),
                                request.any_shortest,
                                std::ranges::any_of(request.solvers.external, &ExternalProgram::from_folder)};
  OutputFolder out(request.out);
  StressResult result = find_failures(Probes(domain, catalog.families, request.seed), solvers, settings);
  if (!result.failures.empty()) {
    report_failures(request, domain, settings, result, out);
    return ExitCode::finding;
  }
  report_success(request, result, out);
  if (interrupted()) throw CannotFinish("interrupted");
  return ExitCode::done;
}

}  // namespace

Command declare_stress(const Invocation& invocation) {
  Command command("stress", "Find a small instance that a solver fails on", R"(Examples:
  gridbench stress route --external 'mine=./a.out'
  gridbench stress escape --external 'mine=python3 sol.py' --seconds 60 --out found
  gridbench stress labyrinth.toml --solutions class --solvable
  gridbench stress distance --solvers jps,sweep --max-size 300 --no-guarantees)");
  auto& request = command.make<StressRequest>();
  request.program = invocation.words.front();
  add_problem(command, request.problem);
  add_solvers(command, request.solvers);
  add_seconds(command, request.seconds);
  add_seed(command, request.seed);
  add_max_size(command, request.max_size);
  command.flag("--no-guarantees", "Also try input that the contest promises not to give", request.keep_guarantees,
               false);
  add_solvable(command, request.solvable_only);
  add_any_shortest(command, request.any_shortest);
  add_resources(command, request.resources);
  add_cpu_timeout(command, request.resources);
  add_vector_target(command, &request.forced_vector_target);
  command.text("--out", "DIR", "For the failure's files (default: a new dated folder under results/)", request.out);
  command.action = [&] { return stress_command(request, invocation.catalog); };
  return command;
}

}  // namespace gridbench
