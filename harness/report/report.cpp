#include "harness/report/report.hpp"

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
  const Results results = read_results(folder, baseline, galleries.instance_ids());
  const std::vector<Analysis> analyses = analyse(results);
  const std::vector<std::string> warnings = warnings_on(results, analyses);
  write_summary_csv(folder / kSummaryFile, analyses, results.manifest.settings);
  if (results.manifest.lists_verdicts) replace_file(folder / kVerdictsFile, verdicts_csv(results.verdicts));
  replace_file(folder / kMarkdownFile, markdown_summary(results, analyses, warnings));
  replace_file(folder / kLatexFile, latex_summary(analyses, warnings));
  replace_file(folder / kPageFile, report_page(results, analyses, galleries, warnings));
  return terminal_summary(results, analyses, warnings);
}

}  // namespace gridbench
