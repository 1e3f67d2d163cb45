#include "harness/measure/lineup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/system/utf8.hpp"
#include "problems/errors.hpp"
#include "problems/text.hpp"
#include "solvers/built_in_solvers.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kLongestLabel = 200;

bool is_known(const std::vector<Solver>& solvers, Problem problem, std::string_view text) {
  return std::ranges::any_of(solvers, [&](const Solver& solver) {
    return solves(solver, problem) && same_ignoring_case(solver.name, split_at_first(text, ':').first);
  });
}

void add(Contestant contestant, Lineup& lineup) {
  if (lineup.size() == kMostContestants)
    throw BadInput(fmt::format("that is past the limit of {} solvers", kMostContestants));
  if (contestant.label.size() > kLongestLabel) {
    throw BadInput(
        fmt::format("the name {} is past the limit of {} bytes", in_quotes(contestant.label), kLongestLabel));
  }
  if (std::ranges::count(lineup, contestant.label, &Contestant::label) > 0) {
    throw BadInput(fmt::format("two solvers have the name {}", in_quotes(contestant.label)));
  }
  lineup.push_back(std::move(contestant));
}

Lineup chosen_lineup(const std::vector<Solver>& solvers, Problem problem, const SolverChoice& choice,
                     const std::vector<Problem>& problems_in_run) {
  Lineup lineup;
  for (const std::string& text : choice.built_in) {
    const auto solves_it = [&](Problem other) { return is_known(solvers, other, text); };
    if (!solves_it(problem) && std::ranges::any_of(problems_in_run, solves_it)) continue;
    Contestant contestant = built_in_contestant(solvers, problem, text);
    if (const auto twins = std::ranges::count(lineup, contestant.spelling, &Contestant::spelling); twins > 0) {
      contestant.label += fmt::format("#{}", twins + 1);
    }
    add(std::move(contestant), lineup);
  }
  for (const ExternalProgram& program : choice.external) {
    if (trimmed(program.name).empty() || trimmed(program.command).empty()) {
      throw BadInput("an external solver needs a name and a command, as in mine=./a.out");
    }
    Contestant contestant;
    contestant.label = as_utf8(program.name);
    contestant.identity = "$ " + program.command;
    contestant.command = program.command;
    add(std::move(contestant), lineup);
  }
  return lineup;
}

}  // namespace

Contestant built_in_contestant(const std::vector<Solver>& solvers, Problem problem, std::string_view text) {
  const auto [name, settings] = split_at_first(text, ':');
  const Solver& solver = solver_named(solvers, problem, name);
  const std::string label = settings.empty() ? solver.name : as_utf8(fmt::format("{}:{}", solver.name, settings));
  return {label,
          label,
          solver.name,
          solver.exact,
          solver.parallel,
          solver.max_cells,
          solver.prepare(Options(solver.name, solver.options, settings)),
          {}};
}

Lineup make_lineup(const std::vector<Solver>& solvers, Problem problem, const SolverChoice& choice,
                   const std::vector<Problem>& problems_in_run) {
  if (choice.empty()) {
    Lineup lineup;
    for (const Solver& solver : solvers) {
      if (solver.exact && solves(solver, problem)) lineup.push_back(built_in_contestant(solvers, problem, solver.name));
    }
    return lineup;
  }
  try {
    return chosen_lineup(solvers, problem, choice, problems_in_run);
  } catch (const BadInput& error) {
    if (choice.origin.empty()) throw;
    throw BadInput(choice.origin + ": " + error.what());
  }
}

}  // namespace gridbench
