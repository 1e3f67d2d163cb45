#include "harness/report/tables.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cctype>
#include <cmath>
#include "harness/analysis/findings.hpp"
#include "harness/store/csv.hpp"
#include "problems/definition.hpp"

namespace gridbench::report {
namespace {

Entry size_entry(const Slice& slice) { return {size_text(slice.groups), slice.typical_cells()}; }

/// Empty for 0, so that what did happen stands out.
Entry count_entry(std::int64_t value) { return value == 0 ? Entry{} : Entry{count_text(value), value}; }

Entry solver_entry(const Analysis& analysis, std::size_t solver) {
  return {solver_text(analysis.results.solvers[solver]), std::nullopt, solver};
}

/// "bitset", "tie: bitset, auto", "tie: bitset, 2 more" or "none".
std::string leaders_text(const Analysis& analysis, const Standings& standings) {
  if (standings.leaders.empty()) return "none";
  const std::string& first = analysis.label_of(standings.leaders.front());
  if (standings.leaders.size() == 1) return first;
  if (standings.is_unsure) return first + " (unsure)";
  const std::size_t others = standings.leaders.size() - 1;
  return others == 1 ? fmt::format("tie: {}, {}", first, analysis.label_of(standings.leaders[1]))
                     : fmt::format("tie: {}, {} more", first, others);
}

Entries winner_row(const Analysis& analysis, const Slice& slice) {
  const Standings& standings = slice.standings;
  Entries row{{workload_text(slice.groups.front().workload)}, size_entry(slice), {leaders_text(analysis, standings)}};
  if (standings.leaders.empty()) {
    row.insert(row.end(), {share_entry(0, standings.instances), {}, {}, {}});
    return row;
  }
  const std::size_t first = standings.leaders.front();
  const SolverFigures& figures = standings.figures[first];
  const Entry solved =
      figures.solved() == standings.instances ? Entry{} : share_entry(figures.solved(), standings.instances);
  row.insert(row.end(), {solved, figure_entry(figures.median_ns, duration_text),
                         speedup_entry(standings, first, analysis.results.baseline),
                         pairs_entry(standings, first, analysis.results.baseline)});
  return row;
}

Entries index_row(const Analysis& analysis, const Slice& size, std::size_t solver, std::optional<std::size_t> rival) {
  Entries row{{workload_text(size.workload())}, size_entry(size), solver_entry(analysis, solver)};
  for (const char* metric : {"index-time", "index-size", "mean"})
    row.push_back(usual_metric(metric).entry_of(size.standings.figures[solver]));
  const std::optional<IndexPayoff> payoff = rival ? index_payoff(size, solver, *rival) : std::nullopt;
  // A start is no investment that has to pay.
  if (!payoff || (!payoff->pays_from && analysis.results.solvers[solver].is_persistent)) {
    row.insert(row.end(), {{}, {"", std::nullopt, rival}, {}});
    return row;
  }
  const std::optional<double> from = payoff->pays_from;
  row.insert(row.end(), {from ? Entry{amount_text(*from) + (from == 1 ? " query" : " queries"), from} : Entry{"never"},
                         {analysis.label_of(*rival), std::nullopt, rival},
                         figure_entry(payoff->rival_query_ns, duration_text)});
  return row;
}

Table index_table(const Analysis& analysis, const Slice& slice, bool is_of_starts, std::size_t most_rows,
                  std::size_t fallbacks) {
  Table table{{{"grids", false},
               {"of", false},
               {is_of_starts ? "persistent" : "with an index", false},
               {is_of_starts ? "start" : "build"},
               {is_of_starts ? "memory" : "size"},
               {"mean query"},
               {"pays from"},
               {"against", false},
               {"its query"}}};
  const std::vector<const Slice*> sizes = analysis.sizes_in(slice);
  std::size_t indexes = 0;
  bool has_rival = false;
  for (const Slice* size : sizes) {
    std::vector<std::optional<std::size_t>> rivals;
    for (const std::size_t rival : ranking_without_index(size->standings)) rivals.emplace_back(rival);
    has_rival |= !rivals.empty();
    rivals.resize(std::min(rivals.size(), fallbacks + 1));
    if (rivals.empty() || fallbacks > 0) rivals.emplace_back();
    for (std::size_t solver = 0; solver < analysis.results.solver_count(); ++solver) {
      if (size->standings.figures[solver].totals.index_ns.count == 0) continue;
      if (analysis.results.solvers[solver].is_persistent != is_of_starts || ++indexes > most_rows) continue;
      for (const auto& rival : rivals) table.rows.push_back(index_row(analysis, *size, solver, rival));
    }
  }
  for (Entries& row : table.rows) {
    if (analysis.workloads.size() == 1) row[0] = {};
    if (sizes.size() == analysis.workloads_in(slice).size()) row[1] = {};
  }
  table.title = is_of_starts ? "Starts of persistent programs" : "Indexes";
  table.note = is_of_starts
                   ? "A start lasts until the program is ready for queries on a grid, and no other time includes it."
               : has_rival ? "Build and size are means over the grids, and no other time includes the build. An index "
                             "pays from so many queries on one grid, against the fastest exact solver without one."
                           : "Build and size are means over the grids, and no other time includes the build. To see "
                             "when an index pays, run an exact solver without one beside it.";
  if (indexes > most_rows) table.note += fmt::format(" summary.csv has {} more of these.", indexes - most_rows);
  return table;
}

constexpr std::size_t kLettersInColumn = 10;
/// With more tests than this, nobody reads the grid, and only each program's verdict is left.
constexpr std::size_t kMostTestsInGrid = 200;

void add_test_columns(const Verdicts& verdicts, Table& table) {
  for (std::size_t test = 0; test < verdicts.tests.size(); ++test) {
    table.headings.push_back({verdicts.tests[test], false});
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      const ProgramVerdicts& program = verdicts.programs[row];
      table.rows[row].push_back({program.compiles ? verdict_word(program, program.statuses[test]) : "-"});
    }
  }
}

void add_letter_columns(const Verdicts& verdicts, Table& table) {
  table.note = "Tests: . ok, W wrong, T timeout, M memory, C crash, U unsupported, E compile error.";
  for (std::size_t first = 0; first < verdicts.tests.size(); first += kLettersInColumn) {
    const std::size_t end = std::min(first + kLettersInColumn, verdicts.tests.size());
    table.headings.push_back({fmt::format("{}-{}", first + 1, end)});
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      const ProgramVerdicts& program = verdicts.programs[row];
      std::string& letters = table.rows[row].emplace_back().text;
      for (std::size_t test = first; test < end; ++test) letters += verdict_letter(program, program.statuses[test]);
    }
    for (std::size_t test = first; test < end; ++test)
      table.note += fmt::format("{} {}={}", test == 0 ? "" : ",", test + 1, verdicts.tests[test]);
  }
}

}  // namespace

Entry speedup_entry(const Standings& standings, std::size_t solver, std::size_t baseline) {
  if (solver == baseline) return {"baseline", 1};
  const Ratio speedup = standings.speedups.of(solver, baseline).estimate();
  if (speedup.pairs == 0) return {};
  return {(standings.difference(solver, baseline) == Difference::tie ? "tie " : "") + ratio_text(speedup),
          speedup.value};
}

Entry pairs_entry(const Standings& standings, std::size_t solver, std::size_t baseline) {
  const std::int64_t pairs = standings.speedups.of(solver, baseline).size();
  return solver == baseline || pairs == standings.instances ? Entry{} : Entry{count_text(pairs), pairs};
}

std::vector<std::size_t> solvers_in_order(const Analysis& analysis, const Standings& standings) {
  std::vector<std::size_t> order = standings.ranking;
  for (std::size_t solver = 0; solver < analysis.results.solver_count(); ++solver) {
    const bool is_ranked = std::ranges::find(order, solver) != order.end();
    if (!is_ranked && standings.figures[solver].totals.instances() > 0) order.push_back(solver);
  }
  return order;
}

Table solver_table(const Analysis& analysis) {
  const Standings& standings = analysis.whole.standings;
  const std::size_t baseline = analysis.results.baseline;
  std::vector<std::size_t> solvers = solvers_in_order(analysis, standings);
  if (standings.ranking.size() > 1) solvers.push_back(analysis.results.virtual_best());
  Table table{.headings = {{"solver", false}},
              .title = "The solvers, with speed-ups over " + analysis.label_of(baseline)};
  for (const std::size_t solver : solvers) table.rows.push_back({solver_entry(analysis, solver)});
  const auto add_column = [&](const std::string& heading, const auto& entry_of) {
    table.headings.push_back({heading});
    for (std::size_t row = 0; row < solvers.size(); ++row) table.rows[row].push_back(entry_of(solvers[row]));
  };
  for (const std::string_view name : kSolverColumns) {
    if (name == "expanded") {
      add_column(kSpeedupHeading, [&](std::size_t solver) { return speedup_entry(standings, solver, baseline); });
      add_column("pairs", [&](std::size_t solver) { return pairs_entry(standings, solver, baseline); });
    }
    const Metric& metric = usual_metric(name);
    add_column(metric.heading, [&](std::size_t solver) { return metric.entry_of(standings.figures[solver]); });
  }
  return table;
}

Table winner_table(const Analysis& analysis, std::size_t most_rows) {
  std::vector<const Slice*> slices = analysis.sizes_in(analysis.whole);
  Table table{{{"family, density", false},
               {"size", false},
               {"winner", false},
               {"solved"},
               {"median"},
               {kSpeedupHeading},
               {"pairs"}}};
  table.title = "The winner in each group";
  if (slices.size() > most_rows) {
    slices.clear();
    for (const WorkloadAnalysis& workload : analysis.workloads) slices.push_back(&workload.whole);
    table.note = "summary.csv has each size.";
  }
  if (slices.size() > most_rows) {
    table.note = fmt::format("summary.csv has each size, and {} more of these.", slices.size() - most_rows);
    slices.resize(most_rows);
  }
  for (const Slice* slice : slices) table.rows.push_back(winner_row(analysis, *slice));
  return table;
}

Table outcome_table(const Analysis& analysis, const Slice& slice) {
  Table table{{{"solver", false}}};
  table.title = "Outcomes, checks and memory";
  for (const std::string_view status : kStatusNames) table.headings.push_back({std::string(status)});
  for (const CheckCount& check : checks_in({})) table.headings.push_back({std::string(check.brief)});
  table.headings.insert(table.headings.end(), {{"peak memory"}, {"parallel ÷ alone"}});
  for (const std::size_t solver : solvers_in_order(analysis, analysis.whole.standings)) {
    const Totals& totals = slice.standings.figures[solver].totals;
    if (totals.instances() == 0) continue;
    Entries& row = table.rows.emplace_back(1, solver_entry(analysis, solver));
    for (const std::int64_t instances : totals.by_status) row.push_back(count_entry(instances));
    for (const CheckCount& check : checks_in(totals)) row.push_back(count_entry(check.answers));
    row.insert(row.end(), {figure_entry(totals.peak_bytes.largest(), bytes_text),
                           figure_entry(analysis.results.solvers[solver].parallel_over_alone, rounded)});
  }
  return table;
}

Table quality_table(const Analysis& analysis, const Slice& slice) {
  // Where moves differ in cost, a number of moves says nothing about an answer.
  const bool counts_moves = traits_of(analysis.results.problem).cost_is_length;
  Table table{{{"inexact solver", false},
               {counts_moves ? "mean length" : "mean cost"},
               {"optimal"},
               {"suboptimality"},
               {"worst"}}};
  table.title = "Inexact answers";
  if (counts_moves)
    table.headings.insert(table.headings.end(), {{"mean excess"}, {"most excess"}, {"mean lower bound"}});
  for (std::size_t solver = 0; solver < analysis.results.solver_count(); ++solver) {
    const Totals& totals = slice.standings.figures[solver].totals;
    if (analysis.results.solvers[solver].exact || totals.instances() == 0) continue;
    const Total& optimal = totals.optimal;
    Entries& row = table.rows.emplace_back(
        Entries{{analysis.label_of(solver), std::nullopt, solver},
                figure_entry((counts_moves ? totals.length : totals.cost).mean(), rounded),
                optimal.count == 0 ? Entry{} : share_entry(std::llround(optimal.sum), optimal.count),
                figure_entry(totals.solved.suboptimality.mean(), suboptimality_text),
                figure_entry(totals.solved.suboptimality.largest(), suboptimality_text)});
    if (counts_moves) {
      row.insert(row.end(),
                 {figure_entry(totals.excess.mean(), rounded), figure_entry(totals.excess.largest(), amount_text),
                  figure_entry(totals.lower_bound.mean(), rounded)});
    }
    if (optimal.count == 0) continue;
    table.note = fmt::format("Suboptimality is the mean of an answer's cost over the optimum, where that is known.{}",
                             counts_moves ? " Excess is in moves beyond the optimum." : "");
  }
  return table;
}

Table counter_table(const Analysis& analysis, const Slice& slice) {
  std::map<std::string, Total> names;
  for (const SolverFigures& figures : analysis.whole.standings.figures) {
    names.insert(figures.totals.counters.begin(), figures.totals.counters.end());
  }
  Table table{{{"mean for a solve", false}}};
  table.title = "Counters";
  for (const auto& [name, total] : names) table.headings.push_back({name});
  for (const std::size_t solver : solvers_in_order(analysis, analysis.whole.standings)) {
    std::map<std::string, Total> counters = slice.standings.figures[solver].totals.counters;
    if (counters.empty()) continue;
    Entries& row = table.rows.emplace_back(1, solver_entry(analysis, solver));
    for (const auto& [name, total] : names) row.push_back(figure_entry(counters[name].mean(), amount_text));
  }
  return table;
}

std::vector<Table> index_tables(const Analysis& analysis, const Slice& slice, std::size_t most_rows,
                                std::size_t fallbacks) {
  return {index_table(analysis, slice, false, most_rows, fallbacks),
          index_table(analysis, slice, true, most_rows, fallbacks)};
}

std::vector<Table> bucket_tables(const Analysis& analysis, std::size_t most_bands) {
  const std::vector<BucketBand> bands =
      bucket_bands(analysis.whole.groups, analysis.results.solver_count(), most_bands);
  std::vector<Table> tables;
  const auto add_table = [&](const std::string& subject, Total SolvedTotals::*total, std::string (*text_of)(double)) {
    Table& table = tables.emplace_back(Table{{{subject + " by bucket", false}}});
    table.title = "The " + subject + " by bucket";
    for (const BucketBand& band : bands) table.headings.push_back({buckets_text(band.first, band.last)});
    for (const std::size_t solver : solvers_in_order(analysis, analysis.whole.standings)) {
      Entries row{solver_entry(analysis, solver)};
      std::int64_t known = 0;
      for (const BucketBand& band : bands) {
        const SolvedTotals& solved = band.solved[solver];
        known += (solved.*total).count;
        Entry& entry = row.emplace_back(figure_entry((solved.*total).mean(), text_of));
        if (entry.text.empty() || solved.wall_ns.count == band.queries) continue;
        entry.text += '*';
        table.note = "A star marks a mean that leaves out queries which were not solved.";
      }
      if (known > 0) table.rows.push_back(std::move(row));
    }
  };
  add_table("mean time", &SolvedTotals::wall_ns, duration_text);
  add_table("mean expanded", &SolvedTotals::expanded, amount_text);
  add_table("suboptimality", &SolvedTotals::suboptimality, suboptimality_text);
  return tables;
}

std::string verdict_word(const ProgramVerdicts& program, std::optional<Status> status) {
  if (!status) return "";
  return std::string(program.compiles ? name_of(*status) : "compile error");
}

char verdict_letter(const ProgramVerdicts& program, std::optional<Status> status) {
  if (!status) return ' ';
  if (!program.compiles) return 'E';
  return status == Status::ok ? '.' : static_cast<char>(std::toupper(name_of(*status).front()));
}

std::string verdict_text(const Verdicts& verdicts, const ProgramVerdicts& program) {
  if (!program.is_of_known_language) return "not judged: unknown language";
  const std::string word = verdict_word(program, program.status());
  return program.compiles && program.first_failure ? word + " on " + verdicts.tests[*program.first_failure] : word;
}

Table verdict_table(const Verdicts& verdicts, std::size_t most_columns) {
  Table table{
      .headings = {{"program", false}, {"passed"}}, .title = "Each program on each test", .keeps_texts_whole = true};
  for (const ProgramVerdicts& program : verdicts.programs)
    table.rows.push_back({{program.solver}, share_entry(program.passed, program.tests)});
  if (verdicts.tests.size() <= std::min(most_columns, kMostTestsInGrid)) {
    add_test_columns(verdicts, table);
  } else if (verdicts.tests.size() <= kMostTestsInGrid) {
    add_letter_columns(verdicts, table);
  }
  table.headings.insert(table.headings.end(), {{"most CPU"}, {"verdict", false}});
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const ProgramVerdicts& program = verdicts.programs[row];
    table.rows[row].insert(table.rows[row].end(),
                           {figure_entry(program.max_cpu_ns, duration_text), {verdict_text(verdicts, program)}});
  }
  return table;
}

std::string verdicts_csv(const Verdicts& verdicts) {
  std::string text = fmt::format("solver,status,passed,tests,first_failure,max_cpu_ns{}", kCsvLineEnd);
  for (const ProgramVerdicts& program : verdicts.programs) {
    text += fmt::format("{},{},{},{},{},{}{}", csv_text(program.solver), name_of(program.status()), program.passed,
                        program.tests, program.first_failure ? csv_text(verdicts.tests[*program.first_failure]) : "",
                        program.max_cpu_ns ? std::to_string(*program.max_cpu_ns) : "", kCsvLineEnd);
  }
  return text;
}

}  // namespace gridbench::report
