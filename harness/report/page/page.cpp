// Fills in report.html.
#include "harness/report/page/page.hpp"

#include "harness/report/page/assets.hpp"
#include "harness/report/page/data/page_data.hpp"
#include "harness/report/page/markup.hpp"
#include "harness/report/sentences.hpp"
#include "harness/report/summary.hpp"
#include "harness/report/tables.hpp"
#include "problems/rules.hpp"

namespace gridbench::report {
namespace {

using mustache::data;
using mustache::list;
using mustache::object;

/// Mustache takes an empty string for true.
data unless_empty(const std::string& text) { return text.empty() ? data(false) : data(text); }

list facts_view(const std::vector<std::pair<std::string, std::string>>& facts) {
  list view;
  for (const auto& [name, value] : facts) view.emplace_back(object{{"name", name}, {"value", value}});
  return view;
}

data gallery_view(const Gallery& gallery, bool has_cards) {
  return has_cards || !gallery.damage.empty() ? data("damage", unless_empty(gallery.damage)) : data(false);
}

}  // namespace

std::string report_page(const Results& results, const std::vector<Analysis>& analyses, const Galleries& galleries,
                        const std::vector<std::string>& warnings) {
  const PageData numbers = page_data(results, analyses, galleries);
  list problems;
  for (const Analysis& analysis : analyses) {
    const std::size_t left_out = numbers.workloads_left_out[problems.size()];
    // The script replaces the table, which is here for a reader who has none.
    problems.emplace_back(object{{"name", std::string(name_of(analysis.results.problem))},
                                 {"verdict", verdict_on(analysis)},
                                 {"left_out", left_out == 0 ? data(false) : data(std::to_string(left_out))},
                                 {"solver_table", table_html(solver_table(analysis))}});
  }
  return rendered_page(kPageTemplate, {{"started", results.manifest.started},
                                       {"machine", listed(machines_of(results.manifest))},
                                       {"command", results.manifest.command},
                                       {"no_results", std::string(kNoResults)},
                                       {"warnings", list_of(warnings)},
                                       {"problems", problems},
                                       {"has_verdicts", !results.verdicts.programs.empty()},
                                       {"failures", gallery_view(galleries.failures, numbers.has_failures)},
                                       {"slowest", gallery_view(galleries.slowest, numbers.has_slowest)},
                                       {"facts", facts_view(facts_of(results.manifest))},
                                       {"notes", list_of(notes_on(results))},
                                       {"page_data", numbers.json},
                                       {"chart_library", std::string(kChartLibrary)},
                                       {"script", std::string(kPageScript)}});
}

}  // namespace gridbench::report
