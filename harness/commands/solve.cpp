// `gridbench solve`: answers in input order, as text or in a dataset with their cases.
#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/messages.hpp"
#include "base/outputs.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/library/calls.hpp"
#include "harness/measure/reference.hpp"
#include "problems/arrays/dataset_file.hpp"

namespace gridbench {
namespace {

struct SolveFlags : SolveRequest {
  CaseFile file;
  std::optional<std::filesystem::path> proof;
  std::filesystem::path out;  ///< Empty for standard output.
};

/// Tells of inexact answers. Throws SolverCrashed or CannotFinish at the first case that has no answer.
void check_solves(const SolvedCases& solved, const PreparedSolver& solver, const CaseFile& file) {
  for (std::size_t index = 0; index < solved.solves.size(); ++index) {
    const Measurement& solve = solved.solves[index];
    if (solve.status == Status::ok && (solver.exact || solve.answer->length <= 0)) continue;
    const std::int64_t line = solved.cases[index].line;
    const std::string where = fmt::format("{}{}: case {}", file.name(), line > 0 ? fmt::format(":{}", line) : "",
                                          solved.first_number + index);
    if (solve.status == Status::ok) {
      tell_user(fmt::format("{}: {} moves from the inexact solver {}; the lower bound is {}", where,
                            solve.answer->length, solver.label, solve.lower_bound.value_or(0)));
      continue;
    }
    const std::string bounds = bounds_in_words(solve.lower_bound, solve.upper_bound);
    fail_without_answer(where, solver, solve.status, solve.reason + (bounds.empty() ? "" : "; ") + bounds);
  }
}

void write_solved_dataset(const SolveFlags& request, const PreparedSolver& solver) {
  if (request.proof) throw BadInput("--proof goes with answers as text, so it excludes -o NAME.npz");
  const std::unique_ptr<CaseSource> cases = request.file.open();
  DatasetWriter writer(request.out, solver.problem);
  const auto take = [&](const SolvedCases& solved) {
    check_solves(solved, solver, request.file);
    Dataset part;
    for (std::size_t index = 0; index < solved.solves.size(); ++index) {
      add_case(solved.cases[index], part);
      part.answers.push_back(*solved.solves[index].answer);
    }
    if (!solver.exact) judge_before_saving(part, solved.first_number - 1, request.resources.timeout_seconds);
    writer.add(part);
  };
  solve_cases(*cases, solver, request.resources, {.take = take, .judged = solver.exact});
  writer.commit();
  if (const auto warning = cases->warning()) tell_user("warning: " + *warning);
}

void check_proof_flag(const std::filesystem::path& proof, const std::filesystem::path& out, Problem problem) {
  require_proofs(problem);
  std::error_code ignored;
  if (proof.empty() || proof == "-" || proof == "/dev/stdout" ||
      std::filesystem::equivalent(proof, "/dev/stdout", ignored)) {
    throw BadInput("--proof needs a file of its own, since the answers go to standard output");
  }
  if (!out.empty() &&
      std::filesystem::weakly_canonical(proof, ignored) == std::filesystem::weakly_canonical(out, ignored))
    throw BadInput("--proof needs a file of its own, and not that of the answers");
  refuse_other_format(proof);
}

void write_answers(const SolveFlags& request, const PreparedSolver& solver) {
  if (request.proof) check_proof_flag(*request.proof, request.out, solver.problem);
  refuse_other_format(request.out);
  const std::unique_ptr<CaseSource> cases = request.file.open();
  Output answers(request.out);
  bool has_answers = false;
  const auto print = [&](const SolvedCases& solved) {
    has_answers = has_answers || (!solved.solves.empty() && solved.solves.front().status == Status::ok);
    answers.write(solved.text);
    check_solves(solved, solver, request.file);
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
    if (proofs && has_answers && CaseFile{request.out}.is_standard_input()) proofs->commit();
    throw;
  }
  if (proofs) proofs->commit();
  answers.commit();
  if (const auto warning = cases->warning()) tell_user("warning: " + *warning);
}

ExitCode solve_command(const SolveFlags& request, const Catalog& catalog) {
  // Bad usage is refused before anything waits for standard input.
  const PreparedSolver solver = requested_solver(request, *request.file.problem, catalog);
  has_npz_ending(request.out) ? write_solved_dataset(request, solver) : write_answers(request, solver);
  return ExitCode::done;
}

}  // namespace

Command declare_solve(const Invocation& invocation) {
  Command command("solve", "Print the answers to a file of cases", R"(Examples:
  printf '2 2\n00\n00\n' | gridbench solve route
  gridbench solve terrain:moves=8 fields.npz -o solved.npz
  gridbench solve distance maze512-1-0.map.scen
  gridbench solve escape boards.txt --solver beam:width=512 --timeout 60
  gridbench solve escape boards.txt --proof boards.proof > answers.txt)");
  auto& request = command.make<SolveFlags>();
  add_problem(command, request.file.problem);
  command.text("file", "", "A contest's file, a .scen or a .npz (default: standard input)", request.file.path)
      .required = false;
  command.text("--solver", "NAME", "With options as in beam:width=512 (default: the problem's fastest)",
               request.solver);
  command.text("--proof", "FILE", "Also write a proof of each answer there, for check --proof", request.proof);
  command.text("-o,--out", "FILE",
               "For the answers; a .npz gets the cases too, and judged answers (default: standard output)",
               request.out);
  add_map(command, request.file.maps);
  add_resources(command, request.resources);
  add_vector_target(command);
  add_languages(command);
  command.action = [&] { return solve_command(request, invocation.catalog); };
  return command;
}

}  // namespace gridbench
