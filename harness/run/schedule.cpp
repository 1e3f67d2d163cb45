#include "harness/run/schedule.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/errors.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "problems/definition.hpp"

namespace gridbench {

Schedule::Schedule(Plan plan, Shard shard, const std::vector<Solver>& known, const SolverChoice& choice,
                   const std::vector<Variation>& variations)
    : plan_(std::move(plan)), shard_(shard) {
  const auto choice_for = [&](const Part& part) {
    return choice.empty() && part.solvers ? part.solvers.get() : &choice;
  };
  std::map<const SolverChoice*, std::vector<Problem>> problems_by_choice;
  for (const Part& part : plan_.parts) {
    std::vector<Problem>& problems = problems_by_choice[choice_for(part)];
    if (std::ranges::count(problems, part.problem) == 0) problems.push_back(part.problem);
  }

  std::map<std::pair<const SolverChoice*, Problem>, std::shared_ptr<const Solvers>> prepared;
  for (Part& part : std::exchange(plan_.parts, {})) {
    const SolverChoice& chosen = *choice_for(part);
    const std::vector<Problem>& problems = problems_by_choice[&chosen];
    if (!chosen.external.empty() && problems.size() > 1) {
      throw BadInput(fmt::format(
          "{}{}an external solver reads one problem, but these instances are of {}; choose one with --problem",
          chosen.origin, chosen.origin.empty() ? "" : ": ", problems.size()));
    }
    std::shared_ptr<const Solvers>& solvers = prepared[{&chosen, part.problem}];
    if (!solvers) {
      std::vector<Problem> allowed = problems;
      if (&chosen != &choice)
        allowed.insert(allowed.end(), plan_.problems_left_out.begin(), plan_.problems_left_out.end());
      std::vector<VariedRecord> records;
      solvers = std::make_shared<const Solvers>(
          prepare_solvers(known, part.problem, varied(chosen, variations, records), allowed));
      record_solvers(part.problem, *solvers, records);
      if (solvers->empty())
        tell_user(
            fmt::format("none of these solvers is for {0}, so the {0} instances are left out", name_of(part.problem)));
    }
    if (solvers->empty()) continue;
    solvers_by_part_.push_back(solvers);
    plan_.parts.push_back(std::move(part));
  }
  if (plan_.parts.empty()) throw BadInput("no instance has a solver");
  for (const Variation& variation : variations) {
    if (std::ranges::count(varied_, variation.name, &VariedRecord::name) > 0) continue;
    throw BadInput(fmt::format("--vary {0} changes nothing, since no solver or command holds {{{0}}}", variation.name));
  }
}

bool Schedule::has_index_on(const Part& part) const {
  return std::ranges::any_of(solvers_of(part), &PreparedSolver::has_index);
}

void Schedule::record_solvers(Problem problem, const Solvers& solvers, const std::vector<VariedRecord>& varied) {
  for (const PreparedSolver& solver : solvers) {
    counters_.insert(counters_.end(), solver.counters.begin(), solver.counters.end());
    for (VariedRecord record : varied) {
      // A built-in solver's label has its name in the usual case.
      const auto [name, options] = split_at_first(record.solver, ':');
      const auto [its_name, its_options] = split_at_first(solver.label, ':');
      if (options != its_options || (solver.is_external() ? name != its_name : !same_ignoring_case(name, its_name)))
        continue;
      record.solver = solver.label;
      if (std::ranges::count(varied_, record) == 0) varied_.push_back(std::move(record));
    }
    const auto recorded = std::ranges::find_if(solvers_, [&](const SolverRecord& record) {
      return record.problem == problem && record.label == solver.label;
    });
    const std::string command = as_utf8(solver.command);
    if (recorded == solvers_.end()) {
      solvers_.push_back({problem, solver.label, solver.exact, command, solver.program.fingerprint});
      if (solver.protocol != Protocol::external) solvers_.back().protocol = name_of(solver.protocol);
    } else if (recorded->command != command) {
      throw BadInput(fmt::format("two solvers have the name {}", in_quotes(solver.label)));
    }
  }
}

std::string Schedule::lineups_hash() const {
  std::uint64_t hash = 0;
  for (const Part& part : plan_.parts) {
    for (const PreparedSolver& solver : solvers_of(part)) {
      hash = XXH3_64bits_withSeed(solver.label.data(), solver.label.size(), hash + part.first_number);
    }
  }
  return fmt::format("{:016x}", hash);
}

std::int64_t Schedule::instance_count() const {
  std::int64_t count = 0;
  for (const Part& part : plan_.parts) count += shard_.share_of(part);
  return count;
}

}  // namespace gridbench
