// The columns of runs.csv. Each is declared once, in runs_columns.cpp, with its name, its value and its parser.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/store/manifest.hpp"
#include "harness/store/record.hpp"

namespace gridbench {

struct RunsColumn {
  std::string name;
  /// Its value is the same in all rows of an instance.
  bool is_of_instance = false;
  /// Appends the field to `text`.
  std::function<void(const InstanceRecord&, const Row&, std::string& text)> write;
  /// False if `field` is no possible value. A column that a file lacks is read as an empty field.
  std::function<bool(std::string_view field, InstanceRecord&, Row&)> read;
  /// A file without it is refused.
  bool is_required = false;
};

/// In the order in which they are written and read, so a column's parser may use what those before it have read.
/// The columns of varied values and of counters follow them, and kRowsLeftColumn comes last.
const std::vector<RunsColumn>& runs_columns();

inline constexpr std::string_view kCounterPrefix = "count_";
RunsColumn counter_column(const std::string& counter);

/// Its values follow from the solver's label, so it is written and never read.
inline constexpr std::string_view kVariedPrefix = "vary_";
RunsColumn varied_column(const std::string& name, const std::vector<VariedRecord>& varied);

/// These two say where an instance's record starts.
inline constexpr std::string_view kInstanceColumn = "instance";
inline constexpr std::string_view kSittingColumn = "sitting";
/// Says where an instance ends, which is a fact about the file and not about a measurement.
inline constexpr std::string_view kRowsLeftColumn = "rows_left";
/// False if `field` is no possible value.
bool read_rows_left(std::string_view field, std::int64_t& rows);

}  // namespace gridbench
