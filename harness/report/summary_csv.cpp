#include "harness/report/summary_csv.hpp"

#include <fmt/core.h>
#include <set>
#include "base/files.hpp"
#include "harness/analysis/findings.hpp"
#include "harness/store/csv.hpp"
#include "problems/definition.hpp"

namespace gridbench::report {
namespace {

/// Takes each column as a name with its value, and keeps one or the other, so that header and rows cannot differ.
class Line {
 public:
  enum class Keep { names, values };
  explicit Line(Keep keep) : keep_(keep) {}

  void text(std::string_view name, std::string_view value) { field(name, csv_text(value)); }
  void count(std::string_view name, std::int64_t value) { field(name, std::to_string(value)); }
  void number(std::string_view name, std::optional<double> value) {
    field(name, value ? fmt::format("{:.6g}", *value) : "");
  }
  void exact_number(std::string_view name, std::optional<double> value) {
    field(name, value ? fmt::format("{}", *value) : "");
  }
  void whole_number(std::string_view name, std::optional<double> value) {
    field(name, value ? fmt::format("{:.0f}", *value) : "");
  }

  std::string ended() const { return fields_.substr(1).append(kCsvLineEnd); }

 private:
  void field(std::string_view name, std::string_view value) {
    fields_.append(",").append(keep_ == Keep::names ? name : value);
  }

  Keep keep_;
  std::string fields_;
};

/// All that one row tells of.
struct Subject {
  Problem problem{};
  Workload workload;
  int rows = 0;
  int cols = 0;
  SolverFacts solver;
  SolverFigures figures;
  std::string baseline;
  std::string_view against_baseline;
  std::string_view place;
  std::optional<double> growth_exponent;
  SolverFigures virtual_best;
  std::optional<double> index_pays_from;
};

std::optional<double> value_of(const Ratio& ratio) {
  return ratio.pairs > 0 ? std::optional(ratio.value) : std::nullopt;
}

std::string line_for(const Subject& subject, const std::set<std::string>& counters, Line::Keep keep) {
  const SolverFigures& figures = subject.figures;
  const Totals& totals = figures.totals;
  const std::optional<Interval>& interval = figures.speedup.interval;
  Line line(keep);
  line.text("problem", name_of(subject.problem));
  line.text("dataset", subject.workload.dataset);
  line.text("family", subject.workload.family);
  line.text("params", subject.workload.params);
  line.count("rows", subject.rows);
  line.count("cols", subject.cols);
  line.exact_number("density", subject.workload.density);
  line.text("solver", subject.solver.label);
  line.count("exact", subject.solver.exact ? 1 : 0);
  line.count("instances", totals.instances());
  for (std::size_t status = 0; status < kStatusNames.size(); ++status) {
    line.count(kStatusNames.at(status), totals.by_status.at(status));
  }
  for (const Checked checked : {Checked::proof, Checked::agreement, Checked::replay}) {
    line.count(name_of(checked), totals.count(checked));
  }
  line.whole_number("median_ns", figures.median_ns);
  line.whole_number("p95_ns", figures.p95_ns);
  line.whole_number("par2_ns", figures.par2_ns);
  line.text("baseline", subject.baseline);
  line.count("pairs", figures.speedup.pairs);
  line.number("speedup", value_of(figures.speedup));
  line.number("speedup_low", interval ? std::optional(interval->low) : std::nullopt);
  line.number("speedup_high", interval ? std::optional(interval->high) : std::nullopt);
  line.text("against_baseline", subject.against_baseline);
  line.text("place", subject.place);
  line.number("growth_exponent", subject.growth_exponent);
  line.count("virtual_best_ok", subject.virtual_best.solved());
  line.whole_number("virtual_best_median_ns", subject.virtual_best.median_ns);
  line.number("virtual_best_speedup", value_of(subject.virtual_best.speedup));
  line.number("parallel_over_alone", subject.solver.parallel_over_alone);
  line.number("mean_length", totals.length.mean());
  line.number("mean_lower_bound", totals.lower_bound.mean());
  line.number("mean_excess", totals.excess.mean());
  line.whole_number("max_excess", totals.excess.largest());
  line.whole_number("mean_expanded", totals.solved.expanded.mean());
  line.whole_number("max_peak_bytes", totals.peak_bytes.largest());
  line.count(name_of(Checked::reference), totals.count(Checked::reference));
  line.whole_number("mean_ns", totals.solved.wall_ns.mean());
  line.number("mean_cost", totals.cost.mean());
  line.number("mean_suboptimality", totals.solved.suboptimality.mean());
  line.number("max_suboptimality", totals.solved.suboptimality.largest());
  line.whole_number("index_ns", totals.index_ns.mean());
  line.whole_number("index_bytes", totals.index_bytes.mean());
  line.whole_number("index_pays_from", subject.index_pays_from);
  for (const std::string& name : counters) {
    const auto total = totals.counters.find(name);
    line.exact_number(csv_text("mean_count_" + name),
                      total == totals.counters.end() ? std::nullopt : total->second.mean());
  }
  return line.ended();
}

std::string_view against_baseline(const ProblemResults& problem, const Standings& standings, std::size_t solver) {
  if (solver == problem.baseline) return "baseline";
  if (problem.solvers[solver].disqualified) return "failed";
  return name_of(standings.difference(solver, problem.baseline));
}

std::string_view place_of(const ProblemResults& problem, const Standings& standings, std::size_t solver) {
  if (problem.solvers[solver].disqualified) return "failed";
  if (!problem.solvers[solver].competes()) return "inexact";
  if (!standings.is_led_by(solver)) return "behind";
  if (standings.leaders.size() == 1) return "winner";
  return standings.is_unsure ? "unsure" : "tie";
}

std::string lines_for(const ProblemResults& problem, const WorkloadAnalysis& workload, const Slice& alone,
                      const std::set<std::string>& counters) {
  const Group& group = alone.groups.front();
  const Standings& standings = alone.standings;
  const std::vector<std::size_t> rivals = ranking_without_index(standings);
  std::string lines;
  for (std::size_t solver = 0; solver < problem.solver_count(); ++solver) {
    const SolverFigures& figures = standings.figures[solver];
    if (figures.totals.instances() == 0) continue;
    const auto payoff = rivals.empty() ? std::nullopt : index_payoff(alone, solver, rivals.front());
    lines += line_for({.problem = problem.problem,
                       .workload = group.workload,
                       .rows = group.rows,
                       .cols = group.cols,
                       .solver = problem.solvers[solver],
                       .figures = figures,
                       .baseline = problem.solvers[problem.baseline].label,
                       .against_baseline = against_baseline(problem, standings, solver),
                       .place = place_of(problem, standings, solver),
                       .growth_exponent = workload.whole.standings.figures[solver].growth_exponent,
                       .virtual_best = standings.figures[problem.virtual_best()],
                       .index_pays_from = payoff ? payoff->pays_from : std::nullopt},
                      counters, Line::Keep::values);
  }
  return lines;
}

}  // namespace

void write_summary_csv(const std::filesystem::path& path, const Results& results,
                       const std::vector<Analysis>& analyses) {
  const std::set<std::string> counters = counters_in(results.problems);
  AtomicFile file(path);
  file.write(line_for({}, counters, Line::Keep::names));
  for (const Analysis& analysis : analyses) {
    for (const WorkloadAnalysis& workload : analysis.workloads) {
      for (const Slice& size : workload.sizes) {
        for (const Group& group : size.groups) {
          const Slice alone{{&group, 1}, standings_within(size, group, analysis, results.manifest.settings)};
          file.write(lines_for(analysis.results, workload, alone, counters));
        }
      }
    }
  }
  file.commit();
}

}  // namespace gridbench::report
