// Reads cases in any problem's InputFormat, as people and spreadsheets save them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/text_input.hpp"
#include "gridbench/problem.hpp"
#include "problems/cases/case_label.hpp"
#include "problems/maps/scenario.hpp"

namespace gridbench {

struct Case {
  Instance instance;
  std::optional<CaseLabel> label = {};  ///< What `generate` recorded above it.
  std::int64_t line = 0;                ///< Where it starts.
  std::optional<ScenarioEntry> scenario = {};
};

/// Cases from a file, one at a time.
class CaseSource {
 public:
  virtual ~CaseSource() = default;
  /// Empty at the end. Throws BadInput with the file, the line and the cause.
  virtual std::optional<Case> next() = 0;
  /// What the user should know about the cases read so far.
  virtual std::optional<std::string> warning() const { return std::nullopt; }
};

/// Without `problem`, the file's labels must name it.
///
/// Spaces, tabs, commas, semicolons and quotes are free, unless the format gives them a meaning. A line holds one row,
/// or else the whole grid. Anything else is refused, since rows that do not fit the size must never give another grid.
/// Where the lines before the grid do not say how many rows it has, it ends at the first line that is no row.
/// Where the format has lines round all cases, the whole file is one Case.
std::unique_ptr<CaseSource> read_cases(TextInput input, std::optional<Problem> problem);
/// The same, but it leaves it to the problem's rules to refuse a case, its size or the number of cases.
std::unique_ptr<CaseSource> read_cases_unchecked(TextInput input, Problem problem);

}  // namespace gridbench
