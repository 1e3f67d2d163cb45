// `gridbench solve`: answers only, in input order.
#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/messages.hpp"
#include "base/outputs.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/library/calls.hpp"
#include "harness/measure/reference.hpp"

namespace gridbench {
namespace {

struct SolveFlags : SolveRequest {
  CaseFile file;
  std::optional<std::filesystem::path> proof;
};

/// Throws SolverCrashed or CannotFinish if the last of the cases has no answer.
void print_answers(const SolvedCases& solved, const PreparedSolver& solver, const CaseFile& file) {
  print_to_standard_output(solved.text);
  for (std::size_t index = 0; index < solved.solves.size(); ++index) {
    const Measurement& solve = solved.solves[index];
    if (solve.status == Status::ok && (solver.exact || solve.answer->length <= 0)) continue;
    const std::string where =
        fmt::format("{}:{}: case {}", file.name(), solved.cases[index].line, solved.first_number + index);
    if (solve.status == Status::ok) {
      tell_user(fmt::format("{}: {} moves from the inexact solver {}; the lower bound is {}", where,
                            solve.answer->length, solver.label, solve.lower_bound.value_or(0)));
      continue;
    }
    const std::string bounds = bounds_in_words(solve.lower_bound, solve.upper_bound);
    const std::string message = fmt::format("{}: {} for {}: {}{}{}", where, name_of(solve.status), solver.label,
                                            solve.reason, bounds.empty() ? "" : "; ", bounds);
    if (solve.status == Status::crash) throw SolverCrashed(message);
    throw CannotFinish(message);
  }
}

void check_proof_flag(const std::filesystem::path& proof, Problem problem) {
  require_proofs(problem);
  std::error_code ignored;
  if (proof.empty() || proof == "-" || proof == "/dev/stdout" ||
      std::filesystem::equivalent(proof, "/dev/stdout", ignored)) {
    throw BadInput("--proof needs a file of its own, since the answers go to standard output");
  }
  refuse_other_format(proof);
}

ExitCode solve_command(const SolveFlags& request, const Catalog& catalog) {
  // Bad usage is refused before anything waits for standard input.
  const PreparedSolver solver = requested_solver(request, *request.file.problem, catalog);
  if (request.proof) check_proof_flag(*request.proof, solver.problem);
  const std::unique_ptr<CaseSource> cases = request.file.open();
  bool has_answers = false;
  const auto print = [&](const SolvedCases& solved) {
    has_answers = has_answers || (!solved.solves.empty() && solved.solves.front().status == Status::ok);
    print_answers(solved, solver, request.file);
  };
  SolveOutput output{.take = print, .as_text = true};
  std::optional<Output> proofs;
  if (request.proof) {
    proofs.emplace(*request.proof);
    output.proofs = [&](std::string_view piece) { proofs->write(piece); };
  }
  try {
    solve_cases(*cases, solver, request.resources, output);
  } catch (const std::exception&) {
    // The answers that are printed keep their proofs.
    if (proofs && has_answers) proofs->commit();
    throw;
  }
  if (proofs) proofs->commit();
  if (const auto warning = cases->warning()) tell_user("warning: " + *warning);
  return ExitCode::done;
}

}  // namespace

Command declare_solve(const Invocation& invocation) {
  Command command("solve", "Print the answers to a file of cases", R"(Examples:
  printf '2 2\n00\n00\n' | gridbench solve route
  gridbench solve distance maze512-1-0.map.scen
  gridbench solve escape boards.txt --solver beam:width=512 --timeout 60
  gridbench solve escape boards.txt --proof boards.proof > answers.txt)");
  auto& request = command.make<SolveFlags>();
  add_problem(command, request.file.problem);
  command.text("file", "", "A contest's file or a .scen (default: standard input)", request.file.path).required = false;
  command.text("--solver", "NAME", "With options as in beam:width=512 (default: the problem's fastest)",
               request.solver);
  command.text("--proof", "FILE", "Also write a proof of each answer there, for check --proof", request.proof);
  add_map(command, request.file.maps);
  add_resources(command, request.resources);
  add_vector_target(command);
  add_languages(command);
  command.action = [&] { return solve_command(request, invocation.catalog); };
  return command;
}

}  // namespace gridbench
