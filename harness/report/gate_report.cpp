#include "harness/report/gate_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "harness/report/page/assets.hpp"
#include "harness/report/page/markup.hpp"
#include "harness/report/table.hpp"
#include "harness/report/wording.hpp"
#include "harness/store/csv.hpp"
#include "problems/definition.hpp"

namespace gridbench::report {
namespace {

std::string change_text(double factor) { return fmt::format("{:+.2f}%", 100 * (factor - 1)); }

std::string full_name_of(const SolverChanges& solver) {
  return fmt::format("{}: {}", gridbench::name_of(solver.problem), on_one_line(solver.solver));
}

/// On all instances. Null if nothing was measured.
const Change* whole_change_of(const SolverChanges& solver) {
  return solver.changes.empty() || solver.changes.front().new_over_old.pairs == 0 ? nullptr : solver.changes.data();
}

std::string mean_text(double mean, std::string_view metric) {
  if (metric == kSuboptimality) return fmt::format("{:.4f}", mean);
  return metric == kTime ? duration_text(mean) : amount_text(mean);
}

std::string means_text(const Both<double>& means, std::string_view metric) {
  return fmt::format("from a mean of {} to {}", mean_text(means[kOld], metric), mean_text(means[kNew], metric));
}

/// `change` may be null.
std::vector<Table::Entry> gate_row(const SolverChanges& solver, const Change* change, std::string_view metric) {
  const bool is_whole = change == nullptr || change->depth == 0;
  const bool has_means = change != nullptr && change->means;
  const bool is_timed = change != nullptr && metric == kTime;
  const Ratio ratio = change != nullptr ? change->new_over_old : Ratio();
  std::string instances =
      solver.race || change != nullptr ? count_text(solver.race ? solver.race->instances : ratio.pairs) : "";
  if (solver.race && solver.race->instances < solver.race->of_instances)
    instances += "/" + count_text(solver.race->of_instances);
  return {{std::string(gridbench::name_of(solver.problem))},
          {on_one_line(solver.solver)},
          {is_whole ? "" : on_one_line(change->subset)},
          {has_means ? mean_text((*change->means)[kOld], metric) : ""},
          {has_means ? mean_text((*change->means)[kNew], metric) : ""},
          {change != nullptr ? change_text(ratio.value) : ""},
          {ratio.interval ? change_text(ratio.interval->low) + " to " + change_text(ratio.interval->high) : ""},
          {is_timed && !solver.race ? change_text(change->drift().high) : ""},
          {std::string(name_of(is_whole ? solver.verdict : change->verdict, metric))},
          {instances},
          {is_timed && solver.race ? count_text(ratio.pairs) : ""}};
}

Table gate_table(const Decision& decision) {
  Table table{{{"problem", false},
               {"solver", false},
               {"on", false},
               {"old"},
               {"new"},
               {"change"},
               {"interval"},
               {"machine"},
               {"verdict", false},
               {"instances"},
               {"launches"}}};
  for (const SolverChanges& solver : decision.solvers) {
    table.rows.push_back(gate_row(solver, whole_change_of(solver), decision.settings.metric));
    for (const Change& change : solver.changes) {
      if (change.depth > 0) table.rows.push_back(gate_row(solver, &change, decision.settings.metric));
    }
  }
  table.drop_empty_columns();
  return table;
}

std::string event_text(Event event, const EventCount& count) {
  const std::string instances = counted(count.instances, "instance");
  const std::string example = (count.instances == 1 ? ": " : ", such as ") + count.example;
  switch (event) {
    case Event::wrong: return "gave a wrong answer on " + instances + example;
    case Event::crash: return "crashed on " + instances + example;
    case Event::other_answer: return "has a changed answer on " + instances + example;
    case Event::over_limit:
    case Event::unsupported: return "no longer solves " + instances + example;
    case Event::rows_lost: return "has rows missing for " + instances + example;
    case Event::solver_lost: return "is lost: only the old one has this solver";
    case Event::newly_solved: return "now solves " + instances + example;
    case Event::never_solved: return "is left out on " + instances + " that neither solves" + example;
    case Event::rows_added: return "has new rows for " + instances + example;
    case Event::solver_added: break;
  }
  return "is new, so it is not compared";
}

/// What follows the table.
class GateRemarks {
 public:
  explicit GateRemarks(const GateReport& report) : settings_(report.decision.settings) {
    for (const SolverChanges& solver : report.decision.solvers) add_solver(solver);
    notes_.insert(notes_.end(), report.notes.begin(), report.notes.end());
    for (const std::string& note : notes_) lines.emplace_back("note: ", on_one_line(note));
    for (const std::string& regression : regressions_) lines.emplace_back("regression: ", on_one_line(regression));
    lines.emplace_back("", closing_words(report.decision));
  }

  /// Each is a lead and a text.
  std::vector<std::pair<std::string, std::string>> lines;

 private:
  void add_solver(const SolverChanges& solver) {
    const std::string name = full_name_of(solver);
    for (const auto& [event, count] : solver.events)
      (is_regression(event) ? regressions_ : notes_).push_back(fmt::format("{} {}.", name, event_text(event, count)));
    if (solver.events.empty() && solver.changes.empty())
      notes_.push_back(
          fmt::format("{} has no figure of {} on both sides, so it is not compared.", name, settings_.metric));
    for (const Change& change : solver.changes) add_change(solver, change);
    if (solver.answers_are_worse || (solver.suboptimality.factor() != 1 && settings_.metric != kSuboptimality)) {
      (solver.answers_are_worse ? regressions_ : notes_)
          .push_back(fmt::format("{}'s suboptimality went {}, which is {}.", name,
                                 means_text(solver.suboptimality.means(), kSuboptimality),
                                 change_text(solver.suboptimality.factor())));
    }
    for (const std::size_t side : {kOld, kNew}) {
      if (!solver.remembers[side] || settings_.metric != kTime) continue;
      notes_.push_back(fmt::format("{} ({}) is timed by first solves, since it remembers answers.", name,
                                   side == kOld ? "old" : "new"));
    }
    if (solver.expanded.factor() != 1) {
      notes_.push_back(fmt::format("{}'s nodes expanded went {}; --metric expanded judges that.", name,
                                   means_text(solver.expanded.means(), kExpanded)));
    }
  }

  void add_change(const SolverChanges& solver, const Change& change) {
    const std::string name = full_name_of(solver);
    const std::string where = change.depth == 0 ? "" : " on " + change.subset;
    const std::string factor = factor_text(change.new_over_old.value);
    const bool is_time = settings_.metric == kTime;
    if (change.verdict == GateVerdict::slower) {
      if (is_time) {
        const std::string drift =
            ", where the machine's own speed explains at most " + factor_text(change.drift().high);
        regressions_.push_back(
            fmt::format("{} is slower{}: it takes {} as long{}.", name, where, factor, solver.race ? "" : drift));
      } else if (settings_.metric != kSuboptimality) {
        regressions_.push_back(fmt::format("{}'s {} rose{} {}, and by {} as a geometric mean.", name, settings_.metric,
                                           where, means_text(*change.means, settings_.metric), factor));
      }
    } else if (change.verdict >= GateVerdict::unsure && solver.race) {
      const std::optional<double> slowdown = solver.race->visible_slowdown;
      notes_.push_back(name + (slowdown ? fmt::format(" is unsure: this run could have seen a slowdown of {:.1f}% or "
                                                      "more. Four times the --seconds halves the interval.",
                                                      100 * *slowdown)
                                        : " had too few launches for an interval, so no change could have been seen. "
                                          "Give it more --seconds, or quicker instances."));
    } else if (change.verdict == GateVerdict::too_unsure ||
               (change.verdict == GateVerdict::unsure && change.new_over_old.value > 1 + settings_.threshold)) {
      notes_.push_back(fmt::format(
          "{} is unsure{}: its {} changed by {}, and may have by {}{}. Noise or drift can hide a slowdown: make both "
          "runs again, with more instances or a higher --repeat.",
          name, where, settings_.metric, factor, factor_text(change.bounds->high),
          is_time ? ", while the reference loop's changed by " + factor_text(change.reference_loop) : ""));
    }
  }

  std::string closing_words(const Decision& decision) const {
    const auto past = [&](double share) {
      return settings_.metric == kTime
                 ? fmt::format("more than {:g}% slower", 100 * share)
                 : fmt::format("more than {:g}% higher in {}", 100 * share, on_one_line(settings_.metric));
    };
    if (decision.exit_code == ExitCode::finding)
      return fmt::format("Failed: {}.", counted(std::ssize(regressions_), "regression"));
    if (decision.was_interrupted) return "Could not tell: it was interrupted.";
    if (decision.measured_nothing) return "Nothing was measured, so there is nothing to compare.";
    if (std::ranges::count(decision.solvers, GateVerdict::too_unsure, &SolverChanges::verdict) > 0)
      return fmt::format("Could not tell: a solver may be {}.", past(settings_.doubt_limit()));
    if (decision.exit_code != ExitCode::done)
      return "Could not tell: a solver is unsure, which --strict does not accept.";
    return fmt::format("Passed: nothing is wrong or lost, and no solver is shown to be {}.", past(settings_.threshold));
  }

  const GateSettings& settings_;
  std::vector<std::string> notes_;
  std::vector<std::string> regressions_;
};

/// How far the page's axis goes to each side, as a logarithm. A wild interval runs off it rather than flatten the
/// others.
double reach_of_axis(const Decision& decision) {
  double points = std::max(std::log1p(decision.settings.threshold), 0.005);
  double ends = points;
  for (const SolverChanges& solver : decision.solvers) {
    const Change* change = whole_change_of(solver);
    if (change == nullptr) continue;
    points = std::max(points, std::abs(std::log(change->new_over_old.value)));
    if (change->bounds) ends = std::max({ends, -std::log(change->bounds->low), std::log(change->bounds->high)});
  }
  return 1.15 * std::clamp(ends, points, 5 * points);
}

}  // namespace

std::string gate_text(const GateReport& report) {
  std::string text = report.heading.empty() ? "" : terminal_paragraph(on_one_line(report.heading)) + '\n';
  if (!report.decision.solvers.empty()) text += terminal_table(gate_table(report.decision)) + '\n';
  for (const auto& [lead, line] : GateRemarks(report).lines) text += terminal_paragraph(line, lead);
  return text;
}

std::string gate_markdown(const GateReport& report) {
  std::string text = markdown_text(on_one_line(report.heading)) + '\n';
  if (!report.decision.solvers.empty()) text += '\n' + markdown_table(gate_table(report.decision));
  for (const auto& [lead, line] : GateRemarks(report).lines) text += '\n' + markdown_text(lead + line) + '\n';
  return text;
}

std::string gate_page(const GateReport& report) {
  const GateSettings& settings = report.decision.settings;
  const double reach = reach_of_axis(report.decision);
  const auto place_of = [&](double factor) {
    return fmt::format("{:.2f}%", 50 + 50 * std::clamp(std::log(factor) / reach, -1.0, 1.0));
  };
  mustache::list rows;
  for (const SolverChanges& solver : report.decision.solvers) {
    mustache::object row{{"name", fmt::format("{}, {}", gridbench::name_of(solver.problem), solver.solver)}};
    std::string words(name_of(solver.verdict, settings.metric));
    if (const Change* change = whole_change_of(solver)) {
      const double value = change->new_over_old.value;
      const auto [low, high] = change->bounds.value_or(Interval{value, value});
      row.emplace("bar",
                  mustache::object{{"value", place_of(value)}, {"low", place_of(low)}, {"high", place_of(high)}});
      words += ", " + change_text(value);
    }
    row.emplace("words", words);
    rows.emplace_back(row);
  }
  std::vector<std::string> remarks;
  for (const auto& [lead, line] : GateRemarks(report).lines) remarks.push_back(lead + line);
  const auto end_of_axis = [&](double side, GateVerdict verdict) {
    return fmt::format("{:+.1f}%, {}", 100 * std::expm1(side * reach), name_of(verdict, settings.metric));
  };
  return rendered_page(kChangesTemplate,
                       {{"heading", on_one_line(report.heading)},
                        {"metric", settings.metric},
                        {"changes", rows},
                        {"allowed_from", place_of(1 / (1 + settings.threshold))},
                        {"allowed_width", fmt::format("{:.2f}%", 100 * std::log1p(settings.threshold) / reach)},
                        {"least", end_of_axis(-1, GateVerdict::faster)},
                        {"most", end_of_axis(1, GateVerdict::slower)},
                        {"table", table_html(gate_table(report.decision))},
                        {"remarks", list_of(remarks)}});
}

std::string gate_csv(const Decision& decision) {
  std::string text =
      "problem,solver,verdict,old_ns,new_ns,ratio,ratio_low,ratio_high,visible_slowdown,instances,launches,"
      "old_suboptimality,new_suboptimality";
  text += kCsvLineEnd;
  for (const SolverChanges& solver : decision.solvers) {
    const Change* change = whole_change_of(solver);
    const Ratio ratio = change != nullptr ? change->new_over_old : Ratio();
    const RaceExtent race = solver.race.value_or(RaceExtent());
    const bool is_timed = change != nullptr && change->means && decision.settings.metric == kTime;
    const Both<double> answers = solver.suboptimality.instances > 0 ? solver.suboptimality.means() : Both<double>();
    const auto field = [](bool is_known, double value) { return is_known ? fmt::format("{:.5f}", value) : ""; };
    const auto [low, high] = ratio.interval.value_or(Interval());
    text += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{}{}", csv_text(gridbench::name_of(solver.problem)),
                        csv_text(solver.solver), name_of(solver.verdict, decision.settings.metric),
                        is_timed ? fmt::format("{:.0f},{:.0f}", (*change->means)[kOld], (*change->means)[kNew]) : ",",
                        field(change != nullptr, ratio.value), field(low > 0, low), field(high > 0, high),
                        field(high > 0, race.visible_slowdown.value_or(0)), race.instances, is_timed ? ratio.pairs : 0,
                        field(answers[kOld] > 0, answers[kOld]), field(answers[kNew] > 0, answers[kNew]), kCsvLineEnd);
  }
  return text;
}

}  // namespace gridbench::report
