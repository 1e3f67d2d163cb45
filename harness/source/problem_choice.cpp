#include "harness/source/problem_choice.hpp"

#include <fmt/core.h>
#include <sys/wait.h>
#include <xxhash.h>

#include <algorithm>
#include <csignal>
#include <map>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "harness/external/fingerprint.hpp"
#include "harness/external/programs.hpp"
#include "harness/process/ending.hpp"
#include "harness/process/program.hpp"
#include "problems/custom/own_problem.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

/// Limits that are meant to test the solutions are not to weaken the judge.
constexpr Limits kProblemProgramLimits{.timeout = std::chrono::seconds(60), .memory_bytes = 4096 * kMebibyte};

ProgramReply reply_of(ProgramRun run) {
  ProgramReply reply;
  if (run.report.end == End::by_itself && WIFEXITED(run.report.wait_status) && !run.output_was_cut) {
    reply.exit_code = WEXITSTATUS(run.report.wait_status);
  }
  const std::optional<BadEnding> ending = bad_ending_of(run, kProblemProgramLimits);
  reply.ending = ending ? ending->reason : "it exited with code 0";
  const bool has_aborted = run.report.end == End::by_itself && signal_in(run.report.wait_status) == SIGABRT;
  reply.broke_down = (!reply.exit_code && !has_aborted) || run.complaints.has_bug;
  // An exception on a thread of its own leaves the exit code as if all had gone well.
  if (run.complaints.thread_died && reply.exit_code) {
    reply.exit_code.reset();
    if (!ending) reply.ending = dead_thread_in(run);
  }
  reply.says_partly_correct = run.complaints.partly_correct;
  reply.output = std::move(run.output);
  reply.error_tail = std::move(run.error_tail);
  return reply;
}

CallProgram prepared_program(std::string_view role, const std::filesystem::path& path, Fingerprint& fingerprint) {
  if (path.empty()) return {};
  const Runnable program = runnable_of_file(path);
  if (!program.compiles()) {
    throw CannotFinish(
        fmt::format("the {} {} does not compile:\n{}", role, path.string(), printable(program.compile_error)));
  }
  program.is_compiled ? fingerprint.add(program.fingerprint) : fingerprint.add_file(path);
  return [launch = Launch(program)](const std::vector<std::string>& arguments, std::string_view input) {
    Launch call = launch;
    if (!arguments.empty()) call.command += " " + shell_command(arguments);
    return reply_of(run_program(call, input, kProblemProgramLimits, kMostOutputBytes + input.size()));
  };
}

std::map<std::filesystem::path, Problem>& loaded_problems() {
  static std::map<std::filesystem::path, Problem> loaded;
  return loaded;
}

Problem problem_in_file(const std::filesystem::path& path) {
  std::map<std::filesystem::path, Problem>& loaded = loaded_problems();
  const std::string text = read_file(path, kMebibyte);
  const std::filesystem::path key = std::filesystem::weakly_canonical(path);
  if (const auto known = loaded.find(key); known != loaded.end()) return known->second;

  ProblemFile file = parse_problem_file(path, text);
  for (const auto& [other_path, other] : loaded) {
    if (!same_ignoring_case(name_of(other), file.name)) continue;
    throw BadInput(fmt::format("{} and {} both define a problem named {}", traits_of(other).file, path.string(),
                               in_quotes(file.name)));
  }
  Fingerprint fingerprint;
  ProblemPrograms programs{prepared_program("reference", file.programs.reference, fingerprint),
                           prepared_program("checker", file.programs.checker, fingerprint),
                           prepared_program("validator", file.programs.validator, fingerprint),
                           prepared_program("generator", file.generator, fingerprint)};
  fingerprint.add(text);
  programs.fingerprint = XXH3_64bits(fingerprint.text().data(), fingerprint.text().size());
  return loaded[key] = register_problem(own_definition(std::move(file), std::move(programs)));
}

}  // namespace

void forget_problem_files() { loaded_problems().clear(); }

Problem chosen_problem(const std::string& text, const std::filesystem::path& folder) {
  std::error_code ignored;
  const std::filesystem::path path = folder / text;
  if (!text.empty() && std::filesystem::is_regular_file(path / "problem.toml", ignored)) {
    return problem_in_file(path / "problem.toml");
  }
  const auto is_named = [&](Problem problem) { return same_ignoring_case(name_of(problem), text); };
  if (std::ranges::any_of(built_in_problems(), is_named)) return Problem::named(text);
  // Any other file is more likely the input, with the problem left out before it.
  const bool is_toml = same_ignoring_case(path.extension().string(), ".toml");
  const bool has_no_ending = !path.has_extension() && std::filesystem::is_regular_file(path, ignored);
  return is_toml || has_no_ending ? problem_in_file(path) : problem_named(text);
}

}  // namespace gridbench
