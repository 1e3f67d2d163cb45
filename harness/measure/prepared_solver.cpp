#include "harness/measure/prepared_solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "harness/call_scope.hpp"
#include "harness/external/programs.hpp"
#include "harness/measure/timers/function.hpp"
#include "problems/definition.hpp"
#include "problems/gppc_format.hpp"
#include "solvers/built_in_solvers.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kLongestLabel = 200;

bool is_known(const std::vector<Solver>& known, Problem problem, std::string_view text) {
  return std::ranges::any_of(known, [&](const Solver& solver) {
    return solves(solver, problem) && same_ignoring_case(solver.name, split_at_first(text, ':').first);
  });
}

void add(PreparedSolver solver, Solvers& solvers) {
  if (solvers.size() == kMostSolvers) throw BadInput(fmt::format("that is past the limit of {} solvers", kMostSolvers));
  if (solver.label.size() > kLongestLabel) {
    throw BadInput(fmt::format("the name {} is past the limit of {} bytes", in_quotes(solver.label), kLongestLabel));
  }
  if (std::ranges::count(solvers, solver.label, &PreparedSolver::label) > 0) {
    throw BadInput(fmt::format("two solvers have the name {}", in_quotes(solver.label)));
  }
  solvers.push_back(std::move(solver));
}

/// In the order of kProtocols.
constexpr std::array kProgramKinds{SolverKind::one_shot, SolverKind::persistent, SolverKind::gppc,
                                   SolverKind::function};

/// Throws BadInput if a program of that kind cannot be asked about `problem`.
void check_protocol(const ExternalProgram& program, Problem problem) {
  const auto can_be_asked = [&](Problem asked) {
    if (program.protocol == Protocol::gppc) return is_gppc_problem(asked);
    return traits_of(asked).takes_queries;
  };
  if (program.protocol == Protocol::external || program.protocol == Protocol::python || can_be_asked(problem)) return;
  std::string names;
  for (const Problem other : built_in_problems()) {
    if (can_be_asked(other)) names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(other));
  }
  throw BadInput(fmt::format("{} is given with --{}, which is for {} and not for {}", in_quotes(program.name),
                             name_of(program.protocol), names, name_of(problem)));
}

PreparedSolver solver_for(const ExternalProgram& program, Problem problem) {
  check_protocol(program, problem);
  PreparedSolver solver;
  solver.label = as_utf8(program.name);
  solver.identity = "$ " + program.command;
  solver.command = program.command;
  solver.takes_whole_files = program.protocol == Protocol::external && (program.from_folder || problem == Problem::own);
  solver.kind = kProgramKinds.at(static_cast<std::size_t>(program.protocol));
  solver.problem = problem;
  if (solver.kind == SolverKind::function) give_function(program, solver);
  return solver;
}

/// The one solver that a user's problem comes with.
PreparedSolver reference_solver(Problem problem, std::string_view name) {
  if (!same_ignoring_case(name, "reference") && !same_ignoring_case(name, traits_of(problem).fastest_solver)) {
    throw BadInput(fmt::format(
        "unknown solver {} for {}, which has only `reference`; give programs with --external or --solutions",
        in_quotes(name), name_of(problem)));
  }
  const ExternalProgram program{"reference", std::filesystem::absolute(definition_of(problem).packaging.reference)};
  PreparedSolver solver = solver_for(program, problem);
  solver.spelling = solver.label;
  solver.program = runnable_of_file(program.command);
  return solver;
}

Solvers usual_solvers(const std::vector<Solver>& known, Problem problem) {
  if (problem == Problem::own) return {reference_solver(problem, "reference")};
  Solvers solvers;
  for (const Solver& solver : known) {
    if (solver.exact && !solver.prepare_index && solves(solver, problem))
      solvers.push_back(prepare_solver(known, problem, solver.name));
  }
  return solvers;
}

Solvers chosen_solvers(const std::vector<Solver>& known, Problem problem, const SolverChoice& choice,
                       const std::vector<Problem>& problems_in_run) {
  Solvers solvers;
  for (const std::string_view given : choice.built_in) {
    const bool is_renamed = given.find('=') < given.find(':');
    const std::string_view text = is_renamed ? split_at_first(given, '=').second : given;
    const auto solves_it = [&](Problem other) { return is_known(known, other, text); };
    if (!solves_it(problem) && std::ranges::any_of(problems_in_run, solves_it)) continue;
    PreparedSolver solver = prepare_solver(known, problem, text);
    const auto is_namesake = [&](const PreparedSolver& other) {
      return split_at_first(other.label, '#').first == solver.label;
    };
    if (is_renamed) {
      solver.label = as_utf8(std::string(split_at_first(given, '=').first));
    } else if (const auto namesakes = std::ranges::count_if(solvers, is_namesake); namesakes > 0) {
      solver.label += fmt::format("#{}", namesakes + 1);
    }
    add(std::move(solver), solvers);
  }
  for (const ExternalProgram& program : choice.external) {
    if (trimmed(program.name).empty() || trimmed(program.command).empty()) {
      throw BadInput("an external solver needs a name and a command, as in mine=./a.out");
    }
    add(solver_for(program, problem), solvers);
  }
  std::vector<ExternalProgram> programs = choice.external;
  std::erase_if(programs, [](const ExternalProgram& program) { return program.protocol == Protocol::python; });
  std::size_t place = solvers.size() - choice.external.size();
  for (Runnable& program : make_runnable(programs)) {
    while (solvers[place].function) ++place;
    PreparedSolver& solver = solvers[place++];
    solver.has_index = solver.kind != SolverKind::one_shot && program.compiles();
    solver.program = std::move(program);
  }
  return solvers;
}

}  // namespace

Protocol PreparedSolver::protocol() const {
  const auto place = static_cast<std::size_t>(std::ranges::find(kProgramKinds, kind) - kProgramKinds.begin());
  return place < kProtocols.size() ? kProtocols[place] : Protocol::external;
}

PreparedSolver prepare_solver(const std::vector<Solver>& known, Problem problem, std::string_view text) {
  if (problem == Problem::own) return reference_solver(problem, text);
  const auto [name, settings] = split_at_first(text, ':');
  const Solver& solver = solver_named(known, problem, name);
  PreparedSolver prepared;
  prepared.kind = SolverKind::in_process;
  prepared.label = settings.empty() ? solver.name : as_utf8(fmt::format("{}:{}", solver.name, settings));
  prepared.spelling = prepared.label;
  prepared.identity = solver.variant_of.empty() ? solver.name : solver.variant_of;
  prepared.exact = solver.exact;
  prepared.parallel = solver.parallel;
  prepared.max_cells = solver.max_cells;
  prepared.problem = problem;
  prepared.counters = solver.counters;
  prepared.has_index = static_cast<bool>(solver.prepare_index);
  const Options options(solver.name, solver.options, settings);
  if (prepared.has_index) {
    prepared.build_index = solver.prepare_index(options);
  } else {
    prepared.solve = solver.prepare(options);
  }
  give_workers(solver, prepared);
  return prepared;
}

bool stands_for(std::string_view name, std::string_view label) {
  return label.starts_with(name) &&
         (label.size() == name.size() || label[name.size()] == ':' || label[name.size()] == '#');
}

void require_scoring(Problem problem) {
  if (problem != Problem::own) return;
  throw BadInput(fmt::format(
      "no solver of {} can be inexact: its reference or its checker says which answers are right", name_of(problem)));
}

Solvers prepare_solvers(const std::vector<Solver>& known, Problem problem, const SolverChoice& choice,
                        const std::vector<Problem>& problems_in_run) {
  Solvers solvers;
  try {
    solvers = choice.empty() ? usual_solvers(known, problem) : chosen_solvers(known, problem, choice, problems_in_run);
  } catch (const BadInput& error) {
    if (choice.origin.empty()) throw;
    throw BadInput(choice.origin + ": " + error.what());
  }
  for (PreparedSolver& solver : solvers) {
    if (choice.one_case) solver.takes_whole_files = false;
    if (std::ranges::none_of(choice.inexact, [&](const std::string& name) { return stands_for(name, solver.label); }))
      continue;
    require_scoring(problem);
    solver.exact = false;
  }
  return solvers;
}

}  // namespace gridbench
