// A results folder that is being written. Only one process at a time can hold it.
//
// runs.csv is the record of what is done. It only grows, by whole instances, so after any interruption all that can
// be wrong with it is its last instance, which resuming cuts off.
#pragma once

#include <chrono>
#include <exception>
#include <filesystem>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "harness/store/runs_csv.hpp"

namespace gridbench {

inline constexpr std::string_view kSummaryFile = "summary.csv";
inline constexpr std::string_view kMarkdownFile = "summary.md";
inline constexpr std::string_view kLatexFile = "summary.tex";
inline constexpr std::string_view kVerdictsFile = "verdicts.csv";
inline constexpr std::string_view kPageFile = "report.html";

class ResultsFolder {
 public:
  /// Creates it if need be. Throws BadInput if another process holds it.
  explicit ResultsFolder(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }

  /// Whether a new run here would write over something that matters.
  bool holds_results() const;

  /// Prepares for append(), after giving `visit` each instance that is already there. The file then has today's
  /// columns, and one for each of `counters` and each varied name.
  void open_rows(const std::function<void(const InstanceRecord&)>& visit, const std::vector<std::string>& counters = {},
                 const std::vector<VariedRecord>& varied = {});

  /// Gives rows the columns of the open file.
  const RunsWriter& writer() const { return writer_; }

  /// `rows` holds whole instances. For any thread.
  void append(std::string_view rows);

  /// Waits until the rows are on the disk itself.
  void sync();

 private:
  std::filesystem::path path_;
  Descriptor lock_;
  Descriptor rows_;
  RunsWriter writer_;
  std::mutex mutex_;
  /// After a failed write, a later one that succeeded would bury a torn row in the middle of the file.
  std::exception_ptr write_failure_;
  std::chrono::steady_clock::time_point last_sync_ = std::chrono::steady_clock::now();
};

/// Writes the whole instances of `source`, a runs.csv, to `target` with `writer`'s columns. `visit` sees each.
/// Throws BadInput and Interrupted.
void copy_rows(const std::filesystem::path& source, const RunsWriter& writer, AtomicFile& target,
               const std::function<void(const InstanceRecord&)>& visit = {}, UnendedRow unended = UnendedRow::keep);

/// Whether someone who has pressed Ctrl-C would have to wait for its reports.
bool takes_long_to_report(const std::filesystem::path& folder);

/// Creates a folder under results/ that is named by `name`, with a number after it if that is taken.
std::filesystem::path new_results_folder(const std::string& name);

inline constexpr std::string_view kDefaultResultsRoot = "results";

}  // namespace gridbench
