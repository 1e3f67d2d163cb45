// Fills in report.html. Mustache escapes every value, except those in triple braces, which hold no text of a user's
// that has not been escaped already.
#include "harness/report/page/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mustache.hpp>

#include "harness/report/circumstances.hpp"
#include "harness/report/drawing.hpp"
#include "harness/report/page/assets.hpp"
#include "harness/report/page/chart_data.hpp"
#include "harness/report/summary_text.hpp"
#include "harness/report/tables.hpp"
#include "harness/report/verdict.hpp"
#include "harness/report/wording.hpp"
#include "harness/store/exhibits.hpp"
#include "problems/errors.hpp"
#include "problems/rules.hpp"

namespace gridbench::report {
namespace {

using kainjow::mustache::data;
using kainjow::mustache::list;
using kainjow::mustache::mustache;
using kainjow::mustache::object;

constexpr std::size_t kMostWinners = 300;
constexpr std::size_t kMostExhibits = 60;
constexpr std::size_t kMostBytesOfDrawings = 1'500'000;
constexpr int kMostSideOfDrawing = 200;

/// Mustache takes an empty string for true.
data unless_empty(const std::string& text) { return text.empty() ? data(false) : data(text); }

list list_of(const std::vector<std::string>& texts) { return {texts.begin(), texts.end()}; }

data table_html(const Table& table) {
  if (table.rows.empty()) return {false};
  list headings;
  for (const Table::Heading& heading : table.headings) {
    headings.emplace_back(object{{"text", heading.text}, {"numeric", heading.numeric}});
  }
  list rows;
  for (const auto& row : table.rows) {
    list entries;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::optional<double>& key = row[column].sort_key;
      entries.emplace_back(object{{"text", row[column].text},
                                  {"numeric", table.headings[column].numeric},
                                  {"key", key ? data(fmt::format("{:.7g}", *key)) : data(false)}});
    }
    rows.emplace_back("entries", entries);
  }
  return mustache(std::string(kTableTemplate))
      .render(object{{"headings", headings}, {"rows", rows}, {"note", unless_empty(table.note)}});
}

data problem_view(const Analysis& analysis, std::size_t problems) {
  const auto shown = workloads_on_page(analysis, problems);
  const std::size_t left_out = analysis.workloads.size() - shown.size();
  return object{{"name", std::string(name_of(analysis.results.problem))},
                {"verdict", verdict_on(analysis)},
                {"checks", checks_on(analysis)},
                {"baseline", analysis.label_of(analysis.results.baseline)},
                {"left_out", left_out == 0 ? data(false) : data(std::to_string(left_out))},
                {"solver_table", table_html(solver_table(analysis))},
                {"quality_table", table_html(quality_table(analysis))},
                {"outcome_table", table_html(outcome_table(analysis))},
                {"winner_table", table_html(winner_table(analysis, kMostWinners))},
                {"detail_table", table_html(detail_table(analysis, shown))}};
}

/// Draws exhibits until the page has no room for more, and then only names them.
class Gallery {
 public:
  explicit Gallery(std::filesystem::path results_folder) : results_folder_(std::move(results_folder)) {}

  /// False if the folder holds nothing.
  data view_of(std::string_view folder) {
    std::vector<Exhibit> exhibits;
    try {
      exhibits = read_exhibits(results_folder_ / folder);
    } catch (const BadInput& damage) {
      return {"remark", fmt::format("These cannot be drawn. {}", damage.what())};
    }
    if (exhibits.empty()) return {false};
    std::ranges::stable_sort(
        exhibits, {}, [](const Exhibit& exhibit) { return std::pair(exhibit.instance.problem, -exhibit.wall_ns); });
    list views;
    for (const Exhibit& exhibit : std::span(exhibits).first(std::min(exhibits.size(), kMostExhibits))) {
      views.push_back(view_of(exhibit, folder));
    }
    return object{{"exhibits", views},
                  {"remark", fmt::format("{}/ holds {}.", folder, counted(std::ssize(exhibits), "instance"))}};
  }

 private:
  data view_of(const Exhibit& exhibit, std::string_view folder) {
    list drawings;
    const auto draw = [&](const char* title, const std::optional<Answer>& answer) {
      if (bytes_drawn_ > kMostBytesOfDrawings) return;
      const std::string svg = draw_as_svg(exhibit.instance, answer, kMostSideOfDrawing);
      bytes_drawn_ += svg.size();
      drawings.emplace_back(object{{"title", title}, {"svg", svg}});
    };
    if (exhibit.actual) draw("Its answer", exhibit.actual);
    if (exhibit.expected && exhibit.expected != exhibit.actual) draw("The best answer known", exhibit.expected);
    if (!exhibit.expected && !exhibit.actual) draw("No answer is known", std::nullopt);

    const std::optional<Recipe>& recipe = exhibit.recipe;
    const std::string origin =
        recipe ? fmt::format("{}, seed {}", workload_text({recipe->family, "", recipe->params, recipe->density}),
                             recipe->seed)
               : "";
    return object{{"solver", exhibit.solver},
                  {"outcome", exhibit.status == Status::ok ? duration_text(exhibit.wall_ns)
                                                           : std::string(name_of(exhibit.status))},
                  {"reason", unless_empty(exhibit.reason)},
                  {"origin", unless_empty(origin)},
                  {"files", fmt::format("{}/{}.*", folder, stem_of(exhibit))},
                  {"standard_error", unless_empty(exhibit.standard_error)},
                  {"drawings", drawings}};
  }

  std::filesystem::path results_folder_;
  std::size_t bytes_drawn_ = 0;
};

}  // namespace

std::string report_page(const std::filesystem::path& folder, const Results& results,
                        const std::vector<Analysis>& analyses, const std::vector<std::string>& warnings) {
  list problems;
  for (const Analysis& analysis : analyses) problems.push_back(problem_view(analysis, analyses.size()));
  list facts;
  for (const auto& [name, value] : facts_of(results.manifest))
    facts.emplace_back(object{{"name", name}, {"value", value}});
  Gallery gallery(folder);
  list galleries;
  for (const auto& [title, subfolder] :
       {std::pair("Failures", kFailuresFolder), std::pair("Slowest instances", kSlowestFolder)}) {
    data view = gallery.view_of(subfolder);
    if (view.is_false()) continue;
    view.set("title", title);
    view.set("anchor", std::string(subfolder));
    galleries.push_back(view);
  }
  const object view{{"started", results.manifest.started},
                    {"machine", listed(machines_of(results.manifest))},
                    {"command", results.manifest.command},
                    {"no_results", std::string(kNoResults)},
                    {"warnings", list_of(warnings)},
                    {"problems", problems},
                    {"galleries", galleries},
                    {"facts", facts},
                    {"notes", list_of(notes_on(results))},
                    {"chart_data", chart_data(results.manifest, analyses)},
                    {"style", std::string(kPageStyle)},
                    {"chart_library", std::string(kChartLibrary)},
                    {"script", std::string(kPageScript)}};
  return as_utf8(mustache(std::string(kPageTemplate)).render(view));
}

}  // namespace gridbench::report
