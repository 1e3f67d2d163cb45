#include "harness/ab/programs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "base/errors.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "harness/measure/timers/worker.hpp"
#include "problems/definition.hpp"

namespace gridbench::ab {
namespace {

using Names = std::vector<std::string>;

/// A running copy of one program, which is asked what it has.
class RunningBuild {
 public:
  explicit RunningBuild(std::string path) : path_(std::move(path)) {
    // A bare name is looked for on the PATH, unless there is such a file here.
    std::error_code ignored;
    const bool is_here = path_.find('/') == std::string::npos && std::filesystem::is_regular_file(path_, ignored);
    if (std::filesystem::is_directory(path_, ignored))
      throw BadInput(
          fmt::format("{}: this is a folder. ab takes two programs, and compare two results folders", path_));
    source_ = std::make_shared<const WorkerSource>(WorkerSource{.program = is_here ? "./" + path_ : path_});
    worker_ = Worker::start(*source_, true);
    if (worker_) return;
    throw BadInput(
        fmt::format("{}: this program is too old for ab, or is not built on gridbench. Build it again on this "
                    "release of gridbench, or use run and compare",
                    path_));
  }

  struct Offer {
    Names all;
    Names usual;
    Names added;
  };

  Offer offer_for(Problem problem) {
    Message request;
    request.put(Request::list).put(name_of(problem));
    Message reply = answered([&] { return worker_->ask(request); });
    return {reply.take_texts(), reply.take_texts(), reply.take_texts()};
  }

  PreparedSolver solver(Problem problem, const std::string& spelling, std::string_view role) {
    PreparedSolver solver = answered([&] { return set_up_worker(*worker_, problem, spelling, {}); });
    solver.label = fmt::format("{} ({})", solver.spelling, role);
    solver.workers = source_;
    return solver;
  }

 private:
  /// A refusal gets the program's name.
  template <class Ask>
  std::invoke_result_t<Ask>::value_type answered(const Ask& ask) const {
    try {
      if (auto reply = ask()) return std::move(*reply);
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("{}: {}", path_, error.what()));
    }
    throw SolverCrashed(fmt::format("{}: this program crashed while it prepared a solver", path_));
  }

  std::string path_;
  std::shared_ptr<const WorkerSource> source_;
  std::shared_ptr<Worker> worker_;
};

/// Whatever the options.
bool has_solver(const Names& spellings, std::string_view spelling) {
  return std::ranges::any_of(spellings, [&](const std::string& each) {
    return same_ignoring_case(split_at_first(each, ':').first, split_at_first(spelling, ':').first);
  });
}

Names named_by_suites(const Plan& plan, Problem problem) {
  Names names;
  for (const Part& part : plan.parts) {
    if (part.problem != problem || !part.solvers) continue;
    names.insert(names.end(), part.solvers->built_in.begin(), part.solvers->built_in.end());
  }
  return names;
}

Names joined(Names first, const Names& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

Lineup line_up(const analysis::Both<std::string>& programs, const Plan& plan, const Names& named) {
  RunningBuild old_program(programs[analysis::kOld]);
  RunningBuild new_program(programs[analysis::kNew]);
  Lineup lineup;
  std::set<std::string> used;
  std::set<Problem> problems;
  for (const Part& part : plan.parts) {
    const Problem problem = part.problem;
    if (!problems.insert(problem).second) continue;
    if (problem == Problem::own)
      throw BadInput(fmt::format("ab compares C++ solvers, and {} has none; use run and compare", name_of(problem)));
    const RunningBuild::Offer was = old_program.offer_for(problem);
    const RunningBuild::Offer is = new_program.offer_for(problem);
    const auto neither_has = [&](const std::string& name) {
      return !has_solver(was.all, name) && !has_solver(is.all, name);
    };
    Names chosen = named.empty() ? named_by_suites(plan, problem) : named;
    std::erase_if(chosen, neither_has);
    Names lost = was.all;
    std::erase_if(lost, [&](const std::string& name) { return has_solver(is.all, name) || has_solver(chosen, name); });
    if (named.empty() && chosen.empty()) {
      chosen = joined(is.added, was.added);
      chosen = joined(chosen.empty() ? joined(is.usual, was.usual) : chosen, std::exchange(lost, {}));
    }
    for (const std::string& name : lost)
      tell_user(fmt::format("the new program has lost {} for {}, which was not asked for", name, name_of(problem)));

    std::set<std::string> taken;
    for (const std::string& spelling : chosen) {
      if (!taken.insert(spelling).second) continue;
      used.insert(spelling);
      if (named.empty() && !has_solver(was.all, spelling)) {
        lineup.unpaired.push_back({problem, spelling});
        lineup.unpaired.back().note(analysis::Event::solver_added);
        continue;
      }
      PreparedSolver old_solver = old_program.solver(problem, spelling, "old");
      try {
        PreparedSolver new_solver = new_program.solver(problem, spelling, "new");
        lineup.pairs.push_back({std::move(old_solver), std::move(new_solver)});
      } catch (const BadInput& refusal) {
        // The old program took the same words, so they are not the user's mistake.
        if (has_solver(is.all, spelling)) tell_user(refusal.what());
        lineup.unpaired.push_back({problem, old_solver.spelling});
        lineup.unpaired.back().note(analysis::Event::solver_lost);
      }
    }
  }
  // Asking for a solver that is for none of the problems gets the refusal, which lists the others.
  for (const std::string& spelling : named) {
    if (!used.contains(spelling)) new_program.solver(plan.parts.front().problem, spelling, "new");
  }
  return lineup;
}

Lineup line_up(const analysis::Both<SolverChoice>& sides, const Plan& plan, const std::vector<Solver>& known) {
  const Problem problem = plan.parts.front().problem;
  if (std::ranges::count(plan.parts, problem, &Part::problem) != std::ssize(plan.parts))
    throw BadInput("a function solves one problem, but these instances are of several; choose one with --problem");
  const auto solver_of = [&](std::size_t side, std::string_view role) {
    PreparedSolver solver = prepare_solvers(known, problem, sides[side]).front();
    solver.spelling = solver.label;
    solver.label += fmt::format(" ({})", role);
    return solver;
  };
  return {{{solver_of(analysis::kOld, "old"), solver_of(analysis::kNew, "new")}}, {}};
}

}  // namespace gridbench::ab
