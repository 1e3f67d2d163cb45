#include "harness/judge/stored_forms.hpp"

#include <algorithm>

#include "problems/judge_format.hpp"

namespace gridbench {

std::vector<Row> rows_of(const Trial& trial, const Lineup& lineup, const Judgement& judgement, int jobs, int threads) {
  std::vector<Row> rows;
  rows.reserve(lineup.size() * judgement.verdicts.front().size());
  for (std::size_t place = 0; place < lineup.size(); ++place) {
    const std::vector<Verdict>& verdicts = judgement.verdicts[place];
    for (std::size_t repeat = 0; repeat < verdicts.size(); ++repeat) {
      const Verdict& verdict = verdicts[repeat];
      const Attempt& attempt = trial.attempts[place][repeat];
      Row row;
      row.solver = lineup[place].label;
      row.repeat = static_cast<int>(repeat);
      row.jobs = jobs;
      row.threads = lineup[place].parallel ? threads : 1;
      row.status = verdict.status;
      row.checked = verdict.checked;
      if (verdict.answer) {
        const bool is_hashed = repeat > 0 && verdict.answer == verdicts[repeat - 1].answer;
        row.length = verdict.answer->length;
        row.answer_hash = is_hashed ? rows.back().answer_hash : hash_of(trial.instance.problem, *verdict.answer);
      }
      row.wall_ns = attempt.wall_ns;
      row.cpu_ns = attempt.cpu_ns;
      row.yardstick_ns = attempt.yardstick_ns;
      row.waited_ns = attempt.waited_ns;
      row.peak_bytes = attempt.peak_bytes;
      row.expanded = attempt.expanded;
      if (!lineup[place].exact || !verdict.answer) row.lower_bound = attempt.lower_bound;
      row.excess = verdict.excess;
      row.reason = verdict.reason;
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

Exhibit exhibit_of(const Trial& trial, const Lineup& lineup, const Judgement& judgement, std::size_t place) {
  const Verdict& verdict = judgement.verdicts[place].back();
  const Attempt& attempt = trial.attempts[place][judgement.verdicts[place].size() - 1];
  Exhibit exhibit;
  exhibit.instance_id = trial.id;
  exhibit.solver = lineup[place].label;
  exhibit.status = verdict.status;
  exhibit.reason = verdict.reason;
  exhibit.wall_ns = median_wall_ns(trial.attempts[place]);
  exhibit.instance = trial.instance;
  if (judgement.best) exhibit.expected = *judgement.best;
  if (verdict.answer) exhibit.actual = *verdict.answer;
  if (attempt.text) {
    exhibit.output = attempt.text->output;
    exhibit.standard_error = attempt.text->error_tail;
  }
  return exhibit;
}

std::int64_t median_wall_ns(const std::vector<Attempt>& attempts) {
  std::vector<std::int64_t> times;
  times.reserve(attempts.size());
  for (const Attempt& attempt : attempts) {
    if (attempt.wall_ns) times.push_back(*attempt.wall_ns);
  }
  std::ranges::sort(times);
  return times.empty() ? 0 : (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

}  // namespace gridbench
