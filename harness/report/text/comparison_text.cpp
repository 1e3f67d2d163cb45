#include "harness/report/text/comparison_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/report/sentences.hpp"
#include "harness/report/table.hpp"
#include "harness/report/wording.hpp"
#include "problems/definition.hpp"

namespace gridbench::report {
namespace {

constexpr std::array<std::string_view, kChangeKinds> kChangeWords{
    "gave a wrong answer on", "crashed on", "has a changed answer on", "no longer solves",
    "has rows missing for",   "now solves", "has new rows for"};

constexpr std::array<std::string_view, 4> kTimeTrendWords{"faster", "ok", "unsure", "SLOWER"};
constexpr std::array<std::string_view, 4> kCountTrendWords{"fewer", "ok", "unsure", "MORE"};

Table table_of(const Comparison& comparison) {
  const bool is_time = comparison.pairing.metric == kTime;
  const auto& trend_words = is_time ? kTimeTrendWords : kCountTrendWords;
  Table table{{{"problem", false},
               {"solver", false},
               {"part", false},
               {"pairs"},
               {"old mean"},
               {"new mean"},
               {"new ÷ old"},
               {"machine"},
               {"", false}}};
  for (const MetricChange& change : comparison.changes) {
    table.rows.push_back({{std::string(name_of(change.problem))},
                          {change.solver},
                          {change.part},
                          {count_text(change.new_over_old.pairs)},
                          {is_time ? "" : amount_text(*change.counts.before.mean())},
                          {is_time ? "" : amount_text(*change.counts.now.mean())},
                          {ratio_text(change.new_over_old)},
                          {is_time ? factor_text(change.drift) : ""},
                          {std::string(trend_words.at(static_cast<std::size_t>(change.trend)))}});
  }
  table.drop_empty_columns();
  return table;
}

struct Remarks {
  std::vector<std::string> regressions;
  std::vector<std::string> notes;
};

void remark_on_outcomes(const Comparison& comparison, Remarks& remarks) {
  for (const auto& [problem, solvers] : comparison.pairing.solvers) {
    for (const auto& [label, solver] : solvers) {
      const std::string name = fmt::format("{}: {}", name_of(problem), label);
      bool has_remark = false;
      for (std::size_t kind = 0; kind < kChangeKinds; ++kind) {
        const ChangeCount& count = solver.changes.at(kind);
        if (count.instances == 0) continue;
        has_remark = true;
        (is_regression(static_cast<Change>(kind)) ? remarks.regressions : remarks.notes)
            .push_back(fmt::format("{} {} {}{} {}.", name, kChangeWords.at(kind), counted(count.instances, "instance"),
                                   count.instances == 1 ? ":" : ", such as", count.example));
      }
      const std::pair subject(problem, label);
      const auto is_its = [&](const MetricChange& change) {
        return std::pair(change.problem, change.solver) == subject;
      };
      if (has_remark || std::ranges::any_of(comparison.changes, is_its)) continue;
      remarks.notes.push_back(solver.groups.empty()
                                  ? name + " solved no instance in either run, so it is not compared."
                                  : fmt::format("{} has no count of {} in both runs, so it is not compared.", name,
                                                comparison.pairing.metric));
    }
  }
}

std::string counts_text(const PairedCounts& counts) {
  return fmt::format("from a mean of {} to {}", amount_text(*counts.before.mean()), amount_text(*counts.now.mean()));
}

void remark_on_change(const MetricChange& change, const std::string& metric, Remarks& remarks) {
  const std::string name = fmt::format("{}: {}", name_of(change.problem), change.solver);
  const std::string where = change.part.empty() ? "" : " on " + change.part;
  if (metric != kTime) {
    if (change.trend != Trend::worse) return;
    remarks.regressions.push_back(fmt::format("{}'s {} rose{} {}, and by {} as a geometric mean.", name, metric, where,
                                              counts_text(change.counts), factor_text(change.new_over_old.value)));
    return;
  }
  const std::string times = fmt::format("takes {} as long, where the machine's own speed explains at most {}",
                                        factor_text(change.new_over_old.value), factor_text(change.drift));
  if (change.trend == Trend::worse)
    remarks.regressions.push_back(fmt::format("{} is slower{}: it {}.", name, where, times));
  if (change.is_excused) {
    remarks.notes.push_back(fmt::format(
        "{} {}. That much drift can hide a slowdown: make both runs again, with a higher --repeat.", name, times));
  }
  if (change.part.empty() && change.counts.before.sum != change.counts.now.sum) {
    remarks.notes.push_back(
        fmt::format("{}'s nodes expanded went {}; --metric expanded judges that.", name, counts_text(change.counts)));
  }
}

std::string closing_words(const Comparison& comparison) {
  const std::string& metric = comparison.pairing.metric;
  if (comparison.gate == Gate::failed) return fmt::format("Failed: {}.", counted(comparison.regressions, "regression"));
  if (comparison.gate == Gate::nothing_measured) {
    return fmt::format("Nothing was measured, so there is nothing to compare: no instance {} in both runs.",
                       metric == kTime ? "was solved" : "has a count of " + metric);
  }
  if (comparison.changes.empty()) return "Passed: only the new run solved anything, so no times are compared.";
  return metric == kTime
             ? fmt::format("Passed: no exact answer changed, and no solver is shown to be more than {:g}% slower.",
                           100 * comparison.threshold)
             : fmt::format("Passed: no exact answer changed, and no solver's {} is shown to be up by more than {:g}%.",
                           metric, 100 * comparison.threshold);
}

}  // namespace

std::vector<std::string> comparison_warnings(const Pairing& pairing) {
  const Manifest& before = pairing.old_manifest;
  const Manifest& now = pairing.new_manifest;
  std::vector<std::string> warnings;
  const auto check = [&](std::string_view subject, auto describe) {
    if (pairing.metric != kTime || describe(before) == describe(now)) return;
    warnings.push_back(fmt::format("the {} differ: {} against {}. The times may differ for that reason alone.", subject,
                                   describe(before), describe(now)));
  };
  check("machines", [](const Manifest& run) { return listed(machines_of(run)); });
  check("machines' numbers of CPUs",
        [](const Manifest& run) { return run.hosts.empty() ? 0 : run.hosts.front().cpus; });
  check("builds", [](const Manifest& run) { return run.build.type + " with " + run.build.compiler; });
  check("values of --jobs", [](const Manifest& run) { return run.jobs; });
  check("values of --repeat", [](const Manifest& run) { return run.settings.repeat; });
  check("values of --timeout", [](const Manifest& run) { return run.settings.timeout_seconds; });
  check("values of --memory", [](const Manifest& run) { return run.settings.memory_mib; });
  check("values of --pin", [](const Manifest& run) { return run.settings.pin; });
  check("threads for a solve", [](const Manifest& run) { return run.settings.solver_threads; });
  if (!before.finished) warnings.emplace_back("the old run is unfinished, so only part of the new one is compared.");
  if (!now.finished) warnings.emplace_back("the new run is unfinished.");
  return warnings;
}

std::string comparison_text(const Comparison& comparison) {
  Remarks remarks;
  remark_on_outcomes(comparison, remarks);
  for (const MetricChange& change : comparison.changes) remark_on_change(change, comparison.pairing.metric, remarks);
  if (comparison.pairing.metric == kTime && !comparison.changes.empty()) {
    remarks.notes.emplace_back(
        "Runs made at different times cannot show a change of a few percent. gridbench ab can: it times two programs "
        "in turns.");
  }
  std::string text = comparison.changes.empty() ? "" : terminal_table(table_of(comparison)) + '\n';
  for (const std::string& note : remarks.notes) text += terminal_paragraph(note, "note: ");
  for (const std::string& regression : remarks.regressions) text += terminal_paragraph(regression, "regression: ");
  return text + terminal_paragraph(closing_words(comparison));
}

}  // namespace gridbench::report
