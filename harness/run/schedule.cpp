#include "harness/run/schedule.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "base/errors.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "harness/measure/prepared_solver.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

using Setting = std::pair<std::string, std::string>;
using Settings = std::vector<Setting>;

bool holds_placeholder(std::string_view text, const std::string& name) {
  return text.find("{" + name + "}") != std::string_view::npos;
}

/// In one pass, so that a value is never taken for a placeholder. The one of `left_open` stays.
std::string filled_in(std::string_view text, const Settings& settings, std::string_view left_open = {}) {
  std::string filled;
  while (!text.empty()) {
    const auto setting = std::ranges::find_if(settings, [&](const Setting& each) {
      return each.first != left_open && text.starts_with("{" + each.first + "}");
    });
    filled += setting == settings.end() ? text.substr(0, 1) : setting->second;
    text.remove_prefix(setting == settings.end() ? 1 : setting->first.size() + 2);
  }
  return filled;
}

/// Of the variations that `label` holds; the first of them changes slowest.
std::vector<Settings> combinations_for(const std::string& label, const std::vector<Variation>& variations,
                                       std::vector<VariedRecord>& records) {
  std::vector<Settings> combinations(1);
  for (const Variation& variation : variations) {
    if (!holds_placeholder(label, variation.name)) continue;
    if (combinations.size() * variation.values.size() > kMostSolvers)
      throw BadInput(fmt::format("with --vary, {} is past the limit of {} solvers", in_quotes(label), kMostSolvers));
    for (const Settings& earlier : std::exchange(combinations, {})) {
      for (const std::string& value : variation.values)
        combinations.emplace_back(earlier).emplace_back(variation.name, value);
    }
  }
  for (const Settings& settings : combinations) {
    for (const auto& [name, value] : settings) {
      records.push_back(
          {as_utf8(filled_in(label, settings)), as_utf8(filled_in(label, settings, name)), name, as_utf8(value)});
    }
  }
  return combinations;
}

/// `choice` with every combination of values. What each new solver stands for is added to `records`, under the label
/// as it is spelled here. Throws BadInput if there are too many.
SolverChoice varied(SolverChoice choice, const std::vector<Variation>& variations, std::vector<VariedRecord>& records) {
  for (const std::string& text : std::exchange(choice.built_in, {})) {
    for (const Settings& settings : combinations_for(text, variations, records))
      choice.built_in.push_back(filled_in(text, settings));
  }
  for (ExternalProgram& program : std::exchange(choice.external, {})) {
    for (const Variation& variation : variations) {
      if (holds_placeholder(program.command, variation.name) && !holds_placeholder(program.name, variation.name))
        program.name += fmt::format(":{0}={{{0}}}", variation.name);
    }
    for (const Settings& settings : combinations_for(program.name, variations, records)) {
      ExternalProgram& one = choice.external.emplace_back(program);
      one.name = filled_in(program.name, settings);
      one.command = filled_in(program.command, settings);
    }
  }
  return choice;
}

/// `name` with every combination of the values that it holds.
std::vector<std::string> names_for(const std::string& name, const std::vector<Variation>& variations) {
  std::vector<VariedRecord> unused;
  const std::vector<Settings> combinations = combinations_for(name, variations, unused);
  std::vector<std::string> names;
  names.reserve(combinations.size());
  for (const Settings& settings : combinations) names.push_back(filled_in(name, settings));
  return names;
}

/// What the flags ask for, with what the suites add to that. Throws BadInput if two suites disagree.
Study with_suites(const Study& flags, const std::vector<Study>& studies) {
  Study all = flags;
  for (const Study& study : studies) {
    all.inexact.insert(all.inexact.end(), study.inexact.begin(), study.inexact.end());
    for (const Variation& variation : study.vary) {
      if (std::ranges::count(flags.vary, variation.name, &Variation::name) > 0) continue;
      const auto known = std::ranges::find(all.vary, variation.name, &Variation::name);
      if (known == all.vary.end()) {
        all.vary.push_back(variation);
      } else if (known->values != variation.values) {
        throw BadInput(fmt::format("{}: an earlier suite gives {} other values; choose them with --vary", study.suite,
                                   variation.name));
      }
    }
  }
  for (const std::string& name : std::exchange(all.inexact, {}))
    std::ranges::move(names_for(name, all.vary), std::back_inserter(all.inexact));
  return all;
}

}  // namespace

Schedule::Schedule(Plan plan, Shard shard, const std::vector<Solver>& known, const SolverChoice& choice,
                   const std::vector<Variation>& variations)
    : plan_(std::move(plan)), shard_(shard) {
  const Study flags{.suite = "", .vary = variations, .inexact = choice.inexact};
  const Study all = with_suites(flags, plan_.studies);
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
      SolverChoice spelled = varied(chosen, all.vary, records);
      spelled.inexact = all.inexact;
      solvers = std::make_shared<const Solvers>(prepare_solvers(known, part.problem, spelled, allowed));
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
  require_effect(flags, all.vary, "--");
  // A suite's keys may be meant for solvers that the flags have replaced or left out.
  if (!choice.empty() || !plan_.problems_left_out.empty()) return;
  for (const Study& study : plan_.studies) require_effect(study, all.vary, study.suite + ": ");
}

void Schedule::require_effect(const Study& asked, const std::vector<Variation>& variations,
                              const std::string& prefix) const {
  for (const Variation& variation : asked.vary) {
    if (std::ranges::count(varied_, variation.name, &VariedRecord::name) > 0) continue;
    throw BadInput(
        fmt::format("{0}vary {1} changes nothing, since no solver or command holds {{{1}}}", prefix, variation.name));
  }
  for (const std::string& name : asked.inexact) {
    const std::vector<std::string> names = names_for(name, variations);
    if (std::ranges::find_first_of(names, solvers_, stands_for, {}, &SolverRecord::label) == names.end())
      throw BadInput(fmt::format("{}inexact {} names none of the solvers", prefix, in_quotes(name)));
  }
}

void Schedule::add_solver(const PreparedSolver& solver) {
  std::map<std::shared_ptr<const Solvers>, std::shared_ptr<const Solvers>> longer;
  for (std::size_t part = 0; part < plan_.parts.size(); ++part) {
    if (plan_.parts[part].problem != solver.problem) continue;
    std::shared_ptr<const Solvers>& lineup = longer[solvers_by_part_[part]];
    if (!lineup) {
      Solvers joined = *solvers_by_part_[part];
      joined.insert(joined.begin(), solver);
      lineup = std::make_shared<const Solvers>(std::move(joined));
    }
    solvers_by_part_[part] = lineup;
  }
  record_solvers(solver.problem, {solver}, {});
}

std::vector<const PreparedSolver*> Schedule::prepared_solvers() const {
  std::set<const PreparedSolver*> all;
  for (const std::shared_ptr<const Solvers>& solvers : solvers_by_part_) {
    for (const PreparedSolver& solver : *solvers) all.insert(&solver);
  }
  return {all.begin(), all.end()};
}

bool Schedule::crashed_in_warm_up() const {
  return std::ranges::any_of(prepared_solvers(),
                             [](auto* solver) { return solver->history->crashed_in_warm_up.load(); });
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
      if (solver.protocol() != Protocol::external) solvers_.back().protocol = name_of(solver.protocol());
      if (!solver.is_external() && split_at_first(solver.label, '#').first != solver.spelling)
        solvers_.back().renamed = solver.spelling;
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
