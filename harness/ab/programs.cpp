#include "harness/ab/programs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/errors.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "harness/measure/worker/worker_timer.hpp"
#include "problems/definition.hpp"

namespace gridbench::ab {
namespace {

using Names = std::vector<std::string>;

/// A running copy of one program, which is asked what it has.
class Program {
 public:
  explicit Program(std::string path) : path_(std::move(path)) {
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

bool offers(const Names& names, std::string_view spelling) {
  const std::string_view name = split_at_first(spelling, ':').first;
  return std::ranges::any_of(names, [&](const std::string& each) { return same_ignoring_case(each, name); });
}

Names offered_by_both(Names names, const Names& others) {
  std::erase_if(names, [&](const std::string& name) { return !offers(others, name); });
  return names;
}

Names named_by_suites(const Plan& plan, Problem problem) {
  Names names;
  for (const Part& part : plan.parts) {
    if (part.problem != problem || !part.solvers) continue;
    names.insert(names.end(), part.solvers->built_in.begin(), part.solvers->built_in.end());
  }
  return names;
}

}  // namespace

std::vector<SolverPair> solver_pairs(const Both<std::string>& programs, const Plan& plan, const Names& named) {
  Program old_program(programs[kOld]);
  Program new_program(programs[kNew]);
  std::vector<SolverPair> pairs;
  std::set<std::string> used;
  std::set<Problem> problems;
  for (const Part& part : plan.parts) {
    const Problem problem = part.problem;
    if (!problems.insert(problem).second) continue;
    if (problem == Problem::own)
      throw BadInput(fmt::format("ab compares C++ solvers, and {} has none; use run and compare", name_of(problem)));
    const Program::Offer was = old_program.offer_for(problem);
    const Program::Offer is = new_program.offer_for(problem);
    Names spellings = named;
    if (named.empty()) spellings = offered_by_both(offered_by_both(named_by_suites(plan, problem), was.all), is.all);
    if (spellings.empty()) spellings = offered_by_both(is.added, was.added);
    if (spellings.empty() && is.added.empty()) spellings = offered_by_both(is.usual, was.usual);
    for (const std::string& name : named.empty() ? is.added : Names()) {
      if (!offers(was.all, name)) tell_user(fmt::format("only the new program has {} for {}", name, name_of(problem)));
    }
    std::set<std::string> taken;
    for (const std::string& spelling : spellings) {
      if ((!offers(was.all, spelling) && !offers(is.all, spelling)) || !taken.insert(spelling).second) continue;
      pairs.push_back({old_program.solver(problem, spelling, "old"), new_program.solver(problem, spelling, "new")});
      used.insert(spelling);
    }
  }
  // Asking for a solver that is for none of the problems gets the refusal, which lists the others.
  for (const std::string& spelling : named) {
    if (!used.contains(spelling)) new_program.solver(plan.parts.front().problem, spelling, "new");
  }
  return pairs;
}

}  // namespace gridbench::ab
