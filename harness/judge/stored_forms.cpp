#include "harness/judge/stored_forms.hpp"

#include <algorithm>

#include "problems/definition.hpp"

namespace gridbench {

std::vector<Row> rows_of(const MeasuredCase& measured, const Solvers& solvers, const Judgement& judgement, int jobs,
                         int threads) {
  std::vector<Row> rows;
  rows.reserve(solvers.size() * judgement.verdicts.front().size());
  for (std::size_t place = 0; place < solvers.size(); ++place) {
    const std::vector<Verdict>& verdicts = judgement.verdicts[place];
    for (std::size_t repeat = 0; repeat < verdicts.size(); ++repeat) {
      const Verdict& verdict = verdicts[repeat];
      const Measurement& measurement = measured.measurements[place][repeat];
      Row row;
      row.solver = solvers[place].label;
      row.repeat = static_cast<int>(repeat);
      row.jobs = jobs;
      row.threads = solvers[place].parallel ? threads : 1;
      row.status = verdict.status;
      row.checked = verdict.checked;
      if (verdict.answer) {
        const bool is_hashed = repeat > 0 && verdict.answer == verdicts[repeat - 1].answer;
        row.cost =
            is_hashed ? rows.back().cost : rules_of(measured.instance.problem).cost(measured.instance, *verdict.answer);
        if (verdict.answer->is_path()) row.length = verdict.answer->length;
        row.answer_hash = is_hashed ? rows.back().answer_hash : hash_of(measured.instance, *verdict.answer);
      }
      static_cast<Figures&>(row) = measurement;
      if (solvers[place].exact && verdict.answer) row.lower_bound.reset();
      row.counters = measurement.counters;
      row.excess = verdict.excess;
      row.suboptimality = verdict.suboptimality;
      row.reason = verdict.reason;
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

SavedCase saved_case_of(const MeasuredCase& measured, const Solvers& solvers, const Judgement& judgement,
                        std::size_t place) {
  const Verdict& verdict = judgement.verdicts[place].back();
  const Measurement& measurement = measured.measurements[place][judgement.verdicts[place].size() - 1];
  SavedCase saved;
  saved.instance_id = measured.id;
  saved.solver = solvers[place].label;
  saved.status = verdict.status;
  saved.reason = verdict.reason;
  saved.wall_ns = median_wall_ns(measured.measurements[place]);
  saved.instance = measured.instance;
  if (judgement.best) saved.expected = *judgement.best;
  if (verdict.answer) saved.actual = *verdict.answer;
  if (measurement.text) {
    saved.output = measurement.text->output;
    saved.standard_error = measurement.text->error_tail;
  }
  return saved;
}

std::int64_t median_wall_ns(const std::vector<Measurement>& measurements) {
  std::vector<std::int64_t> times;
  times.reserve(measurements.size());
  for (const Measurement& measurement : measurements) {
    if (measurement.wall_ns) times.push_back(*measurement.wall_ns);
  }
  std::ranges::sort(times);
  return times.empty() ? 0 : (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

}  // namespace gridbench
