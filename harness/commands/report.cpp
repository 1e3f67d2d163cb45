// `gridbench report`: writes a results folder's summary and report again, or prints one table of it.
#include "harness/report/report.hpp"
#include "base/messages.hpp"
#include "harness/cli/command.hpp"

namespace gridbench {
namespace {

struct ReportRequest {
  std::filesystem::path folder;
  std::string baseline;
  std::string format;
  report::MetricTableRequest table;
};

ExitCode report_command(const ReportRequest& request) {
  const report::MetricTableRequest& table = request.table;
  if ((request.format + table.rows + table.columns + table.metric).empty()) {
    print_to_standard_output(write_reports(request.folder, request.baseline));
    return ExitCode::done;
  }
  const Excerpt excerpt =
      excerpt_of(request.folder, request.baseline, request.format.empty() ? "text" : request.format, table);
  for (const std::string& warning : excerpt.warnings) tell_user("warning: " + warning);
  print_to_standard_output(excerpt.text);
  return ExitCode::done;
}

}  // namespace

Command declare_report(const Invocation& /*invocation*/) {
  Command command("report", "Write a results folder's report again, or print a table of it", R"(Examples:
  gridbench report results/mine --baseline bitset
  gridbench report results/mine --rows solver --columns size --metric speedup --format latex
  gridbench report results/mine --format bencher > bencher.json)");
  auto& request = command.make<ReportRequest>();
  command.text("dir", "", "A results folder", request.folder);
  command.text("--baseline", "NAME", "The solver that speed-ups are over (default: the run's)", request.baseline);
  command.text("--rows", "A", "Print a table by solver (default), family, size, density, bucket or a varied name",
               request.table.rows);
  command.text("--columns", "B", "The same, for its columns (default: family, or solver)", request.table.columns);
  command.text("--metric", "M", "time (default), speedup, expanded, suboptimality, solved, memory or a counter",
               request.table.metric);
  command.text("--format", "F",
               "text (default), csv, markdown or latex; for a history, github-action-benchmark or bencher",
               request.format);
  command.action = [&] { return report_command(request); };
  return command;
}

}  // namespace gridbench
