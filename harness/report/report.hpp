// Turns a results folder's stored files into its summary and its report, or into one table.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/report/metric_table.hpp"

namespace gridbench {

/// Writes summary.csv, summary.md, summary.tex and report.html, and returns the summary for a terminal.
/// Speed-ups are over `baseline`, or if that is empty, over the manifest's.
std::string write_reports(const std::filesystem::path& folder, const std::string& baseline = {});

struct Excerpt {
  std::string text;
  std::vector<std::string> warnings;  ///< What the text has no place for.
};

/// A table as text, csv, markdown or latex; or the run for github-action-benchmark or bencher, which take no table.
/// What `table` leaves empty is the time by solver and family. Writes no file. Throws BadInput.
Excerpt excerpt_of(const std::filesystem::path& folder, const std::string& baseline, const std::string& format,
                   report::MetricTableRequest table);

}  // namespace gridbench
