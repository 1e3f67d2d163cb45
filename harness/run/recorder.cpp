#include "harness/run/recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "harness/judge/stored_forms.hpp"
#include "problems/definition.hpp"
#include "problems/maps/scenario.hpp"

namespace gridbench {
namespace {

/// A verifier does not look at the time, and takes seconds on the largest grids.
Judgement judge_expendably(const MeasuredCase& measured, const Solvers& solvers, bool any_shortest) {
  constexpr std::int64_t kMostCellsOfQuickVerdict = 1 << 20;
  const ExpendableWork judging(measured.instance.grid->cell_count() > kMostCellsOfQuickVerdict);
  return judge(measured, solvers, any_shortest);
}

/// The cost of the right answer, where a verifier gave one.
std::optional<double> verified_cost(const Instance& instance, const Judgement& judgement) {
  return judgement.best_is_verified ? rules_of(instance.problem).cost(instance, *judgement.best) : std::nullopt;
}

}  // namespace

void PublishedCheck::compare(const Plan& plan, const Task& task, const Judgement& judgement) {
  if (!task.from_file || !task.from_file->scenario || !traits_of(task.part->problem).has_moving_ai_rules) return;
  const std::optional<PublishedLength>& published = task.from_file->scenario->published;
  const std::optional<double> cost = verified_cost(task.from_file->instance, judgement);
  if (!published || !cost) return;
  const std::scoped_lock lock(mutex_);
  ++compared_;
  if (!published->contradicts(*cost) || (different_++ > 0 && task.number > first_number_)) return;
  first_number_ = task.number;
  first_ = fmt::format("{}:{} says {}, but {}", plan.inputs[task.part->input].name, task.from_file->line,
                       published->text(), *cost < 0 ? "there is no way" : fmt::format("the cost is {:.8f}", *cost));
}

void PublishedCheck::warn() const {
  if (different_ == 0) return;
  tell_user(
      fmt::format("warning: for {} of {} queries the published length differs from the verifier's, which decides: {}",
                  different_, compared_, first_));
}

Recorder::Recorder(const Schedule& schedule, const Manifest& manifest, int jobs, std::string host,
                   const Sitting& sitting, ResultsFolder& folder)
    : schedule_(schedule),
      settings_(manifest.settings),
      lists_verdicts_(manifest.lists_verdicts),
      jobs_(jobs),
      host_(std::move(host)),
      sitting_(sitting),
      folder_(folder),
      keeper_(folder.path()) {}

MeasuredCase Recorder::case_to_measure(const Task& task) const {
  const HeldInstance* held = sitting_.find(task);
  MeasuredCase measured(
      task.instance(), schedule_.solvers_of(*task.part).size(),
      held != nullptr ? held->id : schedule_.plan().inputs[task.part->input].instance_id(task.number));
  for (std::size_t place = 0; held != nullptr && place < held->is_left_out.size(); ++place) {
    if (held->is_left_out[place]) measured.measurements[place].push_back(Measurement::ended(Status::unsupported, {}));
  }
  return measured;
}

Tally Recorder::record(std::span<const Task> tasks, std::span<const MeasuredCase> cases) {
  std::string rows;
  Tally tally;
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    const Solvers& solvers = schedule_.solvers_of(*tasks[index].part);
    const Judgement judgement = judge_expendably(cases[index], solvers, settings_.any_shortest);
    published_.compare(schedule_.plan(), tasks[index], judgement);
    // A failure's files come before its rows, since the rows say that the instance is done.
    keep_cases(tasks[index], cases[index], solvers, judgement);
    const InstanceRecord record = record_of(tasks[index], cases[index], judgement);
    tally.add(record);
    if (const std::optional<Proof>& proof = cases[index].proof; proof && !proof->answer) {
      tally.add_missing_proof(fmt::format("instance {}: {}", record.instance, proof->why_not));
      tally.findings += proof->is_faulty ? 1 : 0;
      if (proof->is_faulty)
        tell_user(fmt::format("{}'s proof is wrong on instance {}: {}", traits_of(record.problem).fastest_solver,
                              record.instance, proof->why_not));
    }
    folder_.writer().append_rows(record, rows);
  }
  keeper_.write_slowest_if_cheap();
  folder_.append(rows);
  return tally;
}

InstanceRecord Recorder::record_of(const Task& task, const MeasuredCase& measured, const Judgement& judgement) const {
  InstanceRecord record;
  record.problem = measured.instance.problem;
  record.dataset = schedule_.plan().inputs[task.part->input].name;
  record.instance = measured.id;
  record.rows = measured.instance.grid->rows();
  record.cols = measured.instance.grid->cols();
  if (std::optional<Recipe> recipe = task.recipe()) {
    record.family = std::move(recipe->family);
    record.density = recipe->density;
    record.seed = recipe->seed;
    record.params = std::move(recipe->params);
  }
  if (const Ends ends = traits_of(record.problem).ends; ends != Ends::none && ends != Ends::sources) {
    record.start = measured.instance.start;
    record.goal = measured.instance.goal;
  }
  if (task.from_file && task.from_file->scenario) {
    record.map = task.from_file->scenario->map;
    record.bucket = task.from_file->scenario->bucket;
    record.published = task.from_file->scenario->published;
  }
  if (const auto cost = verified_cost(measured.instance, judgement); cost && task.part->queried_group) {
    record.bucket = bucket_of(*cost);
  }
  record.host = host_;
  record.case_hash = task.case_hash(measured.instance);
  record.sitting = sitting_.number;
  const Solvers& solvers = schedule_.solvers_of(*task.part);
  record.runs = rows_of(measured, solvers, judgement, jobs_, settings_.solver_threads);
  if (const HeldInstance* held = sitting_.find(task)) {
    record.dataset = held->dataset;
    std::erase_if(record.runs, [&](const Row& row) -> bool {
      return held->is_left_out[std::ranges::find(solvers, row.solver, &PreparedSolver::label) - solvers.begin()];
    });
  }
  return record;
}

void Recorder::keep_cases(const Task& task, const MeasuredCase& measured, const Solvers& solvers,
                          const Judgement& judgement) {
  for (std::size_t place = 0; place < solvers.size(); ++place) {
    const Verdict& verdict = judgement.verdicts[place].back();
    const std::string& label = solvers[place].label;
    if (!keeper_.would_keep(measured.instance, label, verdict.status, median_wall_ns(measured.measurements[place])))
      continue;
    SavedCase saved = saved_case_of(measured, solvers, judgement, place);
    saved.recipe = task.recipe();
    // The compiler's message has been shown already, and a class's failures would bury its grades.
    if (!keeper_.add(saved) || lists_verdicts_ || !solvers[place].program.compiles()) continue;
    tell_user(fmt::format("{} {} on instance {}: {}; see {}.*", label,
                          verdict.status == Status::wrong ? "is wrong" : "crashed", measured.id, verdict.reason,
                          (folder_.path() / kFailuresFolder / stem_of(saved)).string()));
  }
}

}  // namespace gridbench
