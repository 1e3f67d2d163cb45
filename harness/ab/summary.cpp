#include "harness/ab/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "harness/report/page/changes_page.hpp"
#include "harness/report/table.hpp"
#include "harness/report/wording.hpp"
#include "harness/store/csv.hpp"
#include "problems/definition.hpp"

namespace gridbench::ab {
namespace {

std::string change_text(double ratio) { return fmt::format("{:+.2f}%", 100 * (ratio - 1)); }

std::string_view verdict_of(const RaceResult& race) {
  return race.failures.empty() ? name_of(race.conclusion.change) : gridbench::name_of(race.failures.back().status);
}

bool has_times(const RaceResult& race) { return race.conclusion.ratio.pairs > 0 && race.failures.empty(); }

report::Table table_of(const Outcome& outcome) {
  report::Table table{{{"problem", false},
                       {"solver", false},
                       {"old"},
                       {"new"},
                       {"change"},
                       {"interval"},
                       {"verdict", false},
                       {"instances"},
                       {"launches"}}};
  for (const RaceResult& race : outcome.races) {
    const analysis::Ratio& ratio = race.conclusion.ratio;
    const bool timed = has_times(race);
    table.rows.push_back(
        {{std::string(gridbench::name_of(race.problem))},
         {report::on_one_line(race.solver)},
         {timed ? report::duration_text(race.mean_ns[kOld]) : ""},
         {timed ? report::duration_text(race.mean_ns[kNew]) : ""},
         {timed ? change_text(ratio.value) : ""},
         {timed && ratio.interval ? change_text(ratio.interval->low) + " to " + change_text(ratio.interval->high) : ""},
         {std::string(verdict_of(race))},
         {count_text(race.instances) + (race.instances < race.of_instances ? "/" + count_text(race.of_instances) : "")},
         {timed ? count_text(ratio.pairs) : ""}});
  }
  table.drop_empty_columns();
  return table;
}

std::string heading_of(const Outcome& outcome) {
  return fmt::format("The time of {} (new) beside that of {} (old), with a threshold of {:.4g}%, in {:.1f} s:",
                     report::on_one_line(outcome.programs[kNew]), report::on_one_line(outcome.programs[kOld]),
                     100 * outcome.threshold, outcome.seconds);
}

std::vector<std::string> remarks_on(const Outcome& outcome) {
  std::vector<std::string> remarks;
  for (const RaceResult& race : outcome.races) {
    const auto remark = [&](const std::string& text) {
      remarks.push_back(
          report::on_one_line(fmt::format("{}, {}: {}.", gridbench::name_of(race.problem), race.solver, text)));
    };
    for (const SavedCase& failure : race.failures) {
      remark(fmt::format("{} {} on instance {}: {}; see {}.*", failure.solver,
                         failure.status == Status::wrong ? "is wrong" : "crashed", failure.instance_id, failure.reason,
                         (outcome.failures_folder / stem_of(failure)).string()));
    }
    if (race.collapse) remark(*race.collapse);
    for (const auto& [reason, count] : race.left_out)
      remark(fmt::format("left out {} for {}", counted(count, "instance"), reason));
    if (race.conclusion.change != Change::unsure || !has_times(race)) continue;
    if (const std::optional<double> slowdown = race.conclusion.visible_slowdown) {
      remark(fmt::format(
          "this run could have seen a slowdown of {:.1f}% or more. Four times the --seconds halves the interval",
          100 * *slowdown));
    } else {
      remark(
          "too few launches for an interval, so no change could have been seen. Give it more --seconds, or quicker "
          "instances");
    }
  }
  return remarks;
}

}  // namespace

std::string terminal_summary(const Outcome& outcome) {
  std::string text = report::terminal_paragraph(heading_of(outcome)) + "\n" + report::terminal_table(table_of(outcome));
  const std::vector<std::string> remarks = remarks_on(outcome);
  if (!remarks.empty()) text += "\n";
  for (const std::string& remark : remarks) text += report::terminal_paragraph(remark, "- ");
  return text;
}

std::string markdown_summary(const Outcome& outcome) {
  std::string text = report::markdown_text(heading_of(outcome)) + "\n\n" + report::markdown_table(table_of(outcome));
  const std::vector<std::string> remarks = remarks_on(outcome);
  if (!remarks.empty()) text += "\n";
  for (const std::string& remark : remarks) text += "- " + report::markdown_text(remark) + "\n";
  return text;
}

std::string page_summary(const Outcome& outcome) {
  std::vector<report::ShownChange> changes;
  for (const RaceResult& race : outcome.races) {
    report::ShownChange& change = changes.emplace_back();
    change.name = fmt::format("{}, {}", gridbench::name_of(race.problem), race.solver);
    change.words = verdict_of(race);
    if (!has_times(race)) continue;
    change.new_over_old = race.conclusion.ratio;
    change.words += ", " + change_text(race.conclusion.ratio.value);
  }
  return report::changes_page(heading_of(outcome), changes, outcome.threshold, table_of(outcome), remarks_on(outcome));
}

std::string csv_summary(const Outcome& outcome) {
  std::string text =
      "problem,solver,verdict,old_ns,new_ns,ratio,ratio_low,ratio_high,visible_slowdown,instances,launches";
  text += kCsvLineEnd;
  for (const RaceResult& race : outcome.races) {
    const analysis::Ratio& ratio = race.conclusion.ratio;
    const bool timed = has_times(race);
    text +=
        fmt::format("{},{},{},", csv_text(gridbench::name_of(race.problem)), csv_text(race.solver), verdict_of(race));
    text += timed ? fmt::format("{:.0f},{:.0f},{:.5f},", race.mean_ns[kOld], race.mean_ns[kNew], ratio.value) : ",,,";
    text += timed && ratio.interval ? fmt::format("{:.5f},{:.5f},{:.5f},", ratio.interval->low, ratio.interval->high,
                                                  *race.conclusion.visible_slowdown)
                                    : ",,,";
    text += fmt::format("{},{}{}", race.instances, ratio.pairs, kCsvLineEnd);
  }
  return text;
}

}  // namespace gridbench::ab
