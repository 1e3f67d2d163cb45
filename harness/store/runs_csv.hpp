// The format of runs.csv.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "harness/store/record.hpp"
#include "harness/store/runs_columns.hpp"

namespace gridbench {

inline constexpr std::string_view kRunsFile = "runs.csv";

class RunsWriter {
 public:
  /// Each of `counters` gets a column, once. A row's other counters are not written. So does each varied name.
  explicit RunsWriter(const std::vector<std::string>& counters = {}, const std::vector<VariedRecord>& varied = {});

  std::string header() const;
  /// Appends the instance's rows to `text`.
  void append_rows(const InstanceRecord& record, std::string& text) const;

 private:
  std::vector<RunsColumn> columns_;
};

struct RunsHeader {
  /// The names after `count_`, in the file's order.
  std::vector<std::string> counters;
  /// Some gridbench wrote it just so, and reading the file loses no column.
  bool is_ours = true;
};

/// Throws BadInput if the file cannot be read.
RunsHeader read_runs_header(const std::filesystem::path& file);

/// What to do with a last row that is whole but for its line end. Nothing can be appended to such a row.
enum class UnendedRow { keep, drop };

/// Streams the file: `visit` gets each instance, that is each run of rows with one `instance` and `sitting`.
/// Columns are found by name. An instance at the end whose rows were cut short is left out. Returns the bytes before
/// that instance. Throws BadInput with the file, the line and the cause.
std::uint64_t read_runs(const std::filesystem::path& file, const std::function<void(const InstanceRecord&)>& visit,
                        UnendedRow unended = UnendedRow::keep);

}  // namespace gridbench
