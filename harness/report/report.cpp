#include "harness/report/report.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "harness/report/history.hpp"
#include "harness/report/page/page.hpp"
#include "harness/report/sentences.hpp"
#include "harness/report/summary.hpp"
#include "harness/report/summary_csv.hpp"
#include "harness/report/tables.hpp"
#include "harness/store/results_folder.hpp"

namespace gridbench {

std::string write_reports(const std::filesystem::path& folder, const std::string& baseline) {
  using namespace report;
  const Galleries galleries = read_galleries(folder);
  const Results results = read_results(folder, {baseline, galleries.instance_ids()});
  const std::vector<Analysis> analyses = analyse(results);
  const std::vector<std::string> warnings = warnings_on(results, analyses);
  write_summary_csv(folder / kSummaryFile, results, analyses);
  if (results.manifest.lists_verdicts) replace_file(folder / kVerdictsFile, verdicts_csv(results.verdicts));
  replace_file(folder / kMarkdownFile, markdown_summary(results, analyses, warnings));
  replace_file(folder / kLatexFile, latex_summary(analyses, warnings));
  replace_file(folder / kPageFile, report_page(results, analyses, galleries, warnings));
  return terminal_summary(results, analyses, warnings);
}

Excerpt excerpt_of(const std::filesystem::path& folder, const std::string& baseline, const std::string& format,
                   report::MetricTableRequest table) {
  using namespace report;
  const bool is_history = format == "github-action-benchmark" || format == "bencher";
  if (!is_history && format != "text" && format != "csv" && format != "markdown" && format != "latex") {
    throw BadInput(fmt::format("--format takes text, csv, markdown, latex, github-action-benchmark or bencher, not {}",
                               in_quotes(format)));
  }
  if (is_history && !(table.rows + table.columns + table.metric).empty())
    throw BadInput(
        fmt::format("--format {} holds each solver's time, so it takes no --rows, --columns or --metric", format));
  if (table.rows.empty()) table.rows = table.columns == "solver" ? "family" : "solver";
  if (table.columns.empty()) table.columns = table.rows == "solver" ? "family" : "solver";
  if (table.metric.empty()) table.metric = "time";
  table.has_ascii_sizes = format == "csv";

  Results results = read_results(folder, {baseline, {}, table.rows == "bucket" || table.columns == "bucket"});
  const std::vector<Analysis> analyses = analyse(results);
  std::vector<std::string> warnings = warnings_on(results, analyses);
  if (is_history) return {format == "bencher" ? bencher_json(analyses) : action_benchmark_json(analyses), warnings};

  Table made = metric_table(std::move(results), table);
  if (format == "latex") return {latex_table(made, made.title), warnings};
  if (format == "csv") {
    if (!made.note.empty()) warnings.push_back("CSV has no place for the marks of --format text: " + made.note);
    return {csv_table(made), warnings};
  }
  made.note = made.note.empty() ? made.title : made.title + " " + made.note;
  return {format == "text" ? terminal_table(made) : markdown_table(made), warnings};
}

}  // namespace gridbench
