#include "harness/run/extension.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/errors.hpp"
#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "harness/analysis/results.hpp"
#include "harness/store/rerun.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

bool repeats_last_sitting(const Manifest& earlier, const Manifest& now) {
  return earlier.lineups_hash == now.lineups_hash && std::ranges::all_of(now.inputs, [&](const InputRecord& input) {
           return std::ranges::count(earlier.inputs, input.hash, &InputRecord::hash) > 0;
         });
}

/// For each problem that has rows: the solver to time again, through which the sittings are compared.
std::map<Problem, std::string> baselines_of(const fs::path& folder, const Manifest& earlier, const std::string& named) {
  const bool is_held = std::ranges::count(earlier.solvers, named, &SolverRecord::label) > 0;
  const analysis::Results results = analysis::read_results(folder, {.baseline = is_held ? named : ""});
  std::map<Problem, std::string> baselines;
  for (const analysis::ProblemResults& problem : results.problems)
    baselines[problem.problem] = problem.solvers[problem.baseline].label;
  return baselines;
}

/// A folder may be someone else's, so no command is taken from its manifest.
PreparedSolver baseline_from(const SolverRecord& record, const Manifest& earlier, const std::vector<Solver>& known) {
  if (!record.command.empty() && !(record.problem == Problem::own && record.label == "reference")) {
    throw BadInput(fmt::format("the baseline {} is timed again beside new solvers, so add{}", in_quotes(record.label),
                               Rerun(earlier, record.problem).asking_for(record)));
  }
  PreparedSolver solver = prepare_solver(
      known, record.problem, record.renamed.empty() ? split_at_first(record.label, '#').first : record.renamed);
  solver.label = record.label;
  solver.exact = record.exact;
  return solver;
}

std::uint64_t hash_of_origin(const std::string& family, const std::string& params, double density, std::uint64_t seed) {
  const std::string text = fmt::format("{} {} {}", family, params, density);
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

/// Pairs the instances of a folder with those of a schedule, one to one. Several may be the same case, so a pair by id
/// comes first, then one by case and recipe, and last one by case alone.
class InstancePairing {
 public:
  struct Stored {
    std::string id;
    std::string dataset;
    std::optional<std::uint64_t> case_hash;
    std::uint64_t origin = 0;
    std::set<const SolverRecord*> solvers = {};
    bool is_paired = false;
  };

  struct Wanted {
    const Part* part = nullptr;
    std::int64_t number = 0;
    std::uint64_t case_hash = 0;
    std::uint64_t origin = 0;
    Stored* stored = nullptr;  ///< Null for a new instance.
  };

  InstancePairing(const Manifest& earlier, const Schedule& schedule) : earlier_(earlier), schedule_(schedule) {}

  void hold(const InstanceRecord& record) {
    const auto [entry, is_new] = places_.try_emplace({record.problem, record.instance}, stored_.size());
    if (is_new) {
      stored_.push_back(
          {record.instance, record.dataset, record.case_hash,
           hash_of_origin(record.family, record.params, record.density.value_or(0), record.seed.value_or(0))});
    }
    Stored& stored = stored_[entry->second];
    if (record.case_hash) stored.case_hash = record.case_hash;
    for (const Row& row : record.runs) stored.solvers.insert(earlier_.find_solver(record.problem, row.solver));
  }

  /// Makes every instance of the schedule, to learn its case. Call it once, after hold().
  std::vector<Wanted> pair_up() {
    std::vector<Wanted> all;
    TaskStream tasks(schedule_.plan(), schedule_.shard());
    while (const std::optional<Task> task = tasks.next()) {
      if (interrupted()) throw Interrupted();
      const Recipe recipe = task->recipe().value_or(Recipe{});
      const std::uint64_t origin = recipe.family.empty()
                                       ? hash_of_origin("", "", 0, 0)
                                       : hash_of_origin(recipe.family, recipe.params, recipe.density, recipe.seed);
      all.push_back({task->part, task->number, task->case_hash(task->instance()), origin});
      pair_by_id(all.back());
    }
    pair_by_case(all, true);
    pair_by_case(all, false);
    return all;
  }

  std::int64_t held() const { return std::ssize(stored_); }

  /// Whether an instance is left over that might be any other, since it is from before the column `case`.
  bool has_unknown_case() const {
    return std::ranges::any_of(stored_, [](const Stored& stored) { return !stored.is_paired && !stored.case_hash; });
  }

  bool has_rows(const Stored& stored, const PreparedSolver& solver) const {
    return stored.solvers.contains(earlier_.find_solver(solver.problem, solver.label));
  }

  std::ptrdiff_t solvers_lacking(const Stored& stored, const Part& part) const {
    return std::ranges::count_if(schedule_.solvers_of(part),
                                 [&](const PreparedSolver& solver) { return !has_rows(stored, solver); });
  }

 private:
  void pair_by_id(Wanted& wanted) {
    const std::string id = schedule_.plan().inputs[wanted.part->input].instance_id(wanted.number);
    const auto found = places_.find({wanted.part->problem, id});
    if (found == places_.end()) return;
    wanted.stored = &stored_[found->second];
    wanted.stored->is_paired = true;
    if (wanted.stored->case_hash.value_or(wanted.case_hash) == wanted.case_hash) return;
    throw BadInput(fmt::format("instance {} is another grid than in the folder, since its family has changed", id));
  }

  void pair_by_case(std::vector<Wanted>& all, bool with_origin) {
    // Copies of a case differ only in the tables that they come from, and a suite has few.
    constexpr int kMostCopiesWeighed = 16;
    std::multimap<std::pair<std::uint64_t, std::uint64_t>, Stored*> unpaired;
    for (Stored& stored : stored_) {
      if (!stored.is_paired && stored.case_hash)
        unpaired.emplace(std::pair(*stored.case_hash, with_origin ? stored.origin : 0), &stored);
    }
    for (Wanted& wanted : all) {
      if (wanted.stored != nullptr) continue;
      const std::pair key(wanted.case_hash, with_origin ? wanted.origin : 0);
      auto best = unpaired.lower_bound(key);
      if (best == unpaired.end() || best->first != key) continue;
      auto other = std::next(best);
      for (int copy = 1; copy < kMostCopiesWeighed && other != unpaired.end() && other->first == key; ++copy, ++other) {
        if (solvers_lacking(*other->second, *wanted.part) < solvers_lacking(*best->second, *wanted.part)) best = other;
      }
      wanted.stored = best->second;
      wanted.stored->is_paired = true;
      unpaired.erase(best);
    }
  }

  const Manifest& earlier_;
  const Schedule& schedule_;
  std::vector<Stored> stored_;
  std::map<std::pair<Problem, std::string>, std::size_t> places_;
};

void add_sitting(Manifest& manifest, const Manifest& now) {
  carry_on(manifest, now);
  manifest.extensions.push_back({now.arguments, now.started, now.label, now.git_commit, now.build.program_hash});
  manifest.lineups_hash = now.lineups_hash;
  manifest.lists_verdicts = manifest.lists_verdicts || now.lists_verdicts;
  manifest.own_problems.insert(now.own_problems.begin(), now.own_problems.end());
  for (const auto& [name, file] : now.problem_files) manifest.problem_files[name] = file;
  for (InputRecord& input : manifest.inputs) {
    // A file that has grown no longer has the earlier cases in their places.
    if (std::ranges::count(now.inputs, input.path, &InputRecord::path) > 0) input.path.clear();
  }
  for (const InputRecord& input : now.inputs) {
    const auto same = std::ranges::find(manifest.inputs, input.hash, &InputRecord::hash);
    (same == manifest.inputs.end() ? manifest.inputs.emplace_back() : *same) = input;
  }
  for (const SolverRecord& solver : now.solvers) {
    if (manifest.find_solver(solver.problem, solver.label) == nullptr) manifest.solvers.push_back(solver);
  }
  // A list of values that has grown gives the order.
  const auto is_in = [](const std::vector<VariedRecord>& records) {
    return [&records](const VariedRecord& record) { return std::ranges::count(records, record) > 0; };
  };
  if (std::ranges::all_of(manifest.varied, is_in(now.varied))) manifest.varied.clear();
  for (const VariedRecord& record : now.varied) {
    if (!is_in(manifest.varied)(record)) manifest.varied.push_back(record);
  }
}

std::optional<std::string> obstacle_to_extending(const Manifest& earlier, const Manifest& now) {
  if (earlier.shard_count > 1 || now.shard_count > 1)
    return "new instances would move the others between shards; merge the shards, and extend the whole";
  return first_conflict(earlier, now);
}

}  // namespace

std::optional<std::string> obstacle_to_resuming_extension(const Manifest& earlier, const Manifest& now,
                                                          bool any_build) {
  if (auto obstacle = obstacle_to_extending(earlier, now)) return obstacle;
  if (!repeats_last_sitting(earlier, now)) return "the inputs or the solvers differ from those of its last --extend";
  if (any_build || earlier.extensions.back().program_hash == now.build.program_hash) return std::nullopt;
  return "the build differs from that of its last --extend";
}

Extension plan_extension(const fs::path& folder, const Manifest& wanted, const std::vector<Solver>& known,
                         Schedule& schedule) {
  const auto refusal = [&](std::string_view cause) {
    return BadInput(fmt::format("{}: this run cannot be extended, since {}", folder.string(), cause));
  };
  const Manifest before = read_manifest(folder);
  if (const auto obstacle = obstacle_to_extending(before, wanted)) throw refusal(*obstacle);
  std::map<Problem, std::string> baselines = baselines_of(folder, before, wanted.baseline);
  for (const auto& [problem, label] : baselines) {
    if (std::ranges::count(wanted.solvers, problem, &SolverRecord::problem) > 0 &&
        wanted.find_solver(problem, label) == nullptr)
      schedule.add_solver(baseline_from(*before.find_solver(problem, label), before, known));
  }

  Extension extension{before, {}};
  EarlierRows& earlier = extension.earlier;
  InstancePairing pairing(before, schedule);
  const auto hold = [&](const InstanceRecord& record) {
    if (interrupted()) throw Interrupted();
    pairing.hold(record);
    earlier.tally.add(record);
  };
  read_runs(folder / kRunsFile, hold, UnendedRow::drop);
  earlier.tally.instances = 0;
  std::int64_t new_instances = 0;
  for (const InstancePairing::Wanted& each : pairing.pair_up()) {
    if (each.stored == nullptr) {
      ++new_instances;
      continue;
    }
    earlier.numbers[each.stored->id] = each.number;
    if (pairing.solvers_lacking(*each.stored, *each.part) == 0) {
      earlier.done.insert(each.number);
      ++earlier.tally.instances;
      continue;
    }
    HeldInstance& held = earlier.sitting.held[each.number] = {each.stored->id, each.stored->dataset, {}};
    const Solvers& solvers = schedule.solvers_of(*each.part);
    held.is_left_out.reserve(solvers.size());
    for (const PreparedSolver& solver : solvers)
      held.is_left_out.push_back(pairing.has_rows(*each.stored, solver) && solver.label != baselines[solver.problem]);
  }
  if (new_instances > 0 && pairing.has_unknown_case()) {
    throw refusal(
        "it is from a release without the column case, and so knows its instances only in the inputs that it had; give "
        "those unchanged, and the new instances in another file");
  }

  const bool gives_up = !before.finished && !repeats_last_sitting(before, wanted);
  if (new_instances == 0 && earlier.sitting.held.empty()) {
    if (gives_up) throw refusal("it lacks none of this, but is unfinished; repeat its last command with --resume");
    if (!wanted.baseline.empty()) extension.manifest.baseline = wanted.baseline;
    return extension;
  }
  if (gives_up) tell_user("warning: the folder's last run is unfinished, and only what this command names is finished");
  add_sitting(extension.manifest, wanted);
  extension.manifest.instances = pairing.held() + new_instances;
  earlier.sitting.number = static_cast<int>(extension.manifest.extensions.size()) + 1;
  return extension;
}

}  // namespace gridbench
