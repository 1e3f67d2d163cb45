// Numbers and names as people read them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "harness/analysis/results.hpp"
#include "harness/analysis/statistics.hpp"

namespace gridbench::report {

using namespace analysis;  // All that a report says comes from there.

/// How many answers are established in one way.
struct CheckCount {
  std::int64_t answers = 0;
  std::string_view brief;
  std::string_view in_full;
};
/// Every way, the strongest first.
std::vector<CheckCount> checks_in(const Totals& totals);

/// Three significant digits, and never an exponent.
std::string rounded(double value);
/// "12.3 µs".
std::string duration_text(double nanoseconds);
/// "1.50 MiB".
std::string bytes_text(double bytes);
/// A mean of counts: "12", "3.25" or "18,404".
std::string amount_text(double amount);
/// "5.20×", "12,300×", or "1/261×" for a factor whose zeros would have to be counted.
std::string factor_text(double factor);
struct RatioWords {
  std::string factor;
  std::string low;  ///< Empty without an interval, as is `high`.
  std::string high;
};
/// All three as fractions, or none of them.
RatioWords ratio_words(const Ratio& ratio);
/// "5.20× [4.90, 5.51]".
std::string ratio_text(const Ratio& ratio);
/// "1.0425".
std::string suboptimality_text(double factor);
/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items);
/// The first `most` of them, and then "3 more".
std::string listed(std::vector<std::string> items, std::size_t most);

/// What follows a solver's label: " (FAILED)", " (inexact)" or nothing.
std::string remark_on(const SolverFacts& facts);
inline std::string solver_text(const SolverFacts& facts) { return facts.label + remark_on(facts); }
/// "10×10", or "3×4 to 9×9".
std::string size_text(std::span<const Group> groups);

/// "7", or "0–19".
std::string buckets_text(std::int64_t first, std::int64_t last);

/// Users' text on one line: control characters are written as escapes, so that they cannot steer a terminal.
std::string on_one_line(std::string_view text);

}  // namespace gridbench::report
