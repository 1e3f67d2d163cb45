#include "harness/run/schedule.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <map>
#include <utility>

#include "harness/system/messages.hpp"
#include "harness/system/utf8.hpp"
#include "problems/errors.hpp"
#include "problems/rules.hpp"
#include "problems/text.hpp"

namespace gridbench {

Schedule::Schedule(Plan plan, Shard shard, const std::vector<Solver>& solvers, const SolverChoice& choice)
    : plan_(std::move(plan)), shard_(shard) {
  const auto choice_for = [&](const Part& part) {
    return choice.empty() && part.group ? part.group->solvers.get() : &choice;
  };
  std::map<const SolverChoice*, std::vector<Problem>> problems_by_choice;
  for (const Part& part : plan_.parts) {
    std::vector<Problem>& problems = problems_by_choice[choice_for(part)];
    if (std::ranges::count(problems, part.problem) == 0) problems.push_back(part.problem);
  }

  std::map<std::pair<const SolverChoice*, Problem>, std::shared_ptr<const Lineup>> lineups;
  for (Part& part : std::exchange(plan_.parts, {})) {
    const SolverChoice& chosen = *choice_for(part);
    const std::vector<Problem>& problems = problems_by_choice[&chosen];
    if (!chosen.external.empty() && problems.size() > 1) {
      throw BadInput(fmt::format(
          "{}{}an external solver reads one problem, but these instances are of {}; choose one with --problem",
          chosen.origin, chosen.origin.empty() ? "" : ": ", problems.size()));
    }
    std::shared_ptr<const Lineup>& lineup = lineups[{&chosen, part.problem}];
    if (!lineup) {
      std::vector<Problem> allowed = problems;
      if (&chosen != &choice)
        allowed.insert(allowed.end(), plan_.problems_left_out.begin(), plan_.problems_left_out.end());
      lineup = std::make_shared<const Lineup>(make_lineup(solvers, part.problem, chosen, allowed));
      record_solvers(part.problem, *lineup);
      if (lineup->empty())
        tell_user(
            fmt::format("none of these solvers is for {0}, so the {0} instances are left out", name_of(part.problem)));
    }
    if (lineup->empty()) continue;
    lineups_.push_back(lineup);
    plan_.parts.push_back(std::move(part));
  }
  if (plan_.parts.empty()) throw BadInput("no instance has a solver");
}

void Schedule::record_solvers(Problem problem, const Lineup& lineup) {
  for (const Contestant& contestant : lineup) {
    const auto known = std::ranges::find_if(solvers_, [&](const SolverRecord& solver) {
      return solver.problem == problem && solver.label == contestant.label;
    });
    const std::string command = as_utf8(contestant.command);
    if (known == solvers_.end()) {
      solvers_.push_back({problem, contestant.label, contestant.exact, command});
    } else if (known->command != command) {
      throw BadInput(fmt::format("two solvers have the name {}", in_quotes(contestant.label)));
    }
  }
}

std::string Schedule::lineups_hash() const {
  std::uint64_t hash = 0;
  for (const Part& part : plan_.parts) {
    for (const Contestant& contestant : lineup_of(part)) {
      hash = XXH3_64bits_withSeed(contestant.label.data(), contestant.label.size(), hash + part.first_number);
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
