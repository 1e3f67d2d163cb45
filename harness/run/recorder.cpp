#include "harness/run/recorder.hpp"

#include <fmt/core.h>

#include <utility>

#include "harness/judge/stored_forms.hpp"
#include "harness/store/runs_csv.hpp"
#include "harness/system/messages.hpp"

namespace gridbench {

Recorder::Recorder(const Schedule& schedule, SettingsRecord settings, int jobs, std::string host, ResultsFolder& folder)
    : schedule_(schedule),
      settings_(std::move(settings)),
      jobs_(jobs),
      host_(std::move(host)),
      folder_(folder),
      showcase_(folder.path()) {}

std::int64_t Recorder::record(std::span<const Task> tasks, std::span<const Trial> trials) {
  std::string rows;
  std::int64_t findings = 0;
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    const Lineup& lineup = schedule_.lineup_of(*tasks[index].part);
    const Judgement judgement = judge(trials[index], lineup, settings_.any_shortest);
    // A failure's files come before its rows, since the rows say that the instance is done.
    findings += keep_failures(trials[index], lineup, judgement);
    keep_if_slow(tasks[index], trials[index], judgement);
    append_rows(record_of(tasks[index], trials[index], judgement), rows);
  }
  folder_.append(rows);
  return findings;
}

InstanceRecord Recorder::record_of(const Task& task, const Trial& trial, const Judgement& judgement) const {
  InstanceRecord record;
  record.problem = trial.instance.problem;
  record.dataset = schedule_.plan().inputs[task.part->input].name;
  record.instance = trial.id;
  record.rows = trial.instance.grid->rows();
  record.cols = trial.instance.grid->cols();
  if (std::optional<Recipe> recipe = task.recipe()) {
    record.family = std::move(recipe->family);
    record.density = recipe->density;
    record.seed = recipe->seed;
    record.params = std::move(recipe->params);
  }
  record.host = host_;
  record.runs = rows_of(trial, schedule_.lineup_of(*task.part), judgement, jobs_, settings_.solver_threads);
  return record;
}

std::int64_t Recorder::keep_failures(const Trial& trial, const Lineup& lineup, const Judgement& judgement) {
  std::int64_t findings = 0;
  for (std::size_t place = 0; place < lineup.size(); ++place) {
    const Verdict& verdict = judgement.verdicts[place].back();
    if (!is_finding(verdict.status)) continue;
    ++findings;
    const Exhibit exhibit = exhibit_of(trial, lineup, judgement, place);
    if (!showcase_.add_failure(exhibit)) continue;
    tell_user(fmt::format("{} {} on instance {}: {}; see {}.*", exhibit.solver,
                          verdict.status == Status::wrong ? "is wrong" : "crashed", trial.id, verdict.reason,
                          (folder_.path() / kFailuresFolder / stem_of(exhibit)).string()));
  }
  return findings;
}

void Recorder::keep_if_slow(const Task& task, const Trial& trial, const Judgement& judgement) {
  std::size_t slowest_place = 0;
  std::int64_t slowest_ns = 0;
  for (std::size_t place = 0; place < trial.attempts.size(); ++place) {
    const std::int64_t wall_ns = median_wall_ns(trial.attempts[place]);
    if (is_finding(judgement.verdicts[place].back().status) || wall_ns <= slowest_ns) continue;
    slowest_place = place;
    slowest_ns = wall_ns;
  }
  if (!showcase_.would_be_among_slowest(trial.instance, slowest_ns)) return;
  Exhibit exhibit = exhibit_of(trial, schedule_.lineup_of(*task.part), judgement, slowest_place);
  exhibit.recipe = task.recipe();
  showcase_.add_slow(std::move(exhibit));
}

}  // namespace gridbench
