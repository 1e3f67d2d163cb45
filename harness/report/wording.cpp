#include "harness/report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/utf8.hpp"

namespace gridbench::report {
namespace {

std::string in_units(double value, double step, const std::array<std::string_view, 4>& units) {
  std::size_t unit = 0;
  for (; value >= step - 0.5 && unit + 1 < units.size(); ++unit) value /= step;
  return fmt::format("{} {}", unit == 0 ? fmt::format("{:.0f}", value) : rounded(value), units.at(unit));
}

std::string decimal_factor(double factor) {
  constexpr double kBeyondMeaning = 1e15;
  if (!(factor < kBeyondMeaning)) return "∞";
  if (factor < 1 / kBeyondMeaning) return "0";
  if (factor >= 0.001 && factor < 999.5) return rounded(factor);
  const double exponent = std::floor(std::log10(factor * 1.0005));
  const double unit = std::pow(10, exponent - 2);
  if (exponent >= 6 || exponent < 0) return fmt::format("{:.2f}e{}", factor / unit / 100, exponent);
  return count_text(std::llround(std::round(factor / unit) * unit));
}

}  // namespace

std::vector<CheckCount> checks_in(const Totals& totals) {
  return {{totals.count(Checked::proof), "proven", "proven"},
          {totals.count(Checked::reference), "by reference", "checked against the reference program"},
          {totals.count(Checked::agreement), "agreed", "agreed between exact solvers"},
          {totals.scored, "scored", "valid and scored against the optimum"},
          {totals.count(Checked::replay) - totals.scored, "only replayed", "only replayed (valid, but unproven)"},
          {totals.count(Checked::no), "unchecked", "unchecked"}};
}

std::string rounded(double value) {
  // The factor counts 9.996 among the numbers with two digits before the point, as it is once rounded.
  const double magnitude = value == 0 ? 2 : std::floor(std::log10(std::abs(value) * 1.0005));
  return fmt::format("{:.{}f}", value, static_cast<int>(std::clamp(2 - magnitude, 0.0, 9.0)));
}

std::string duration_text(double nanoseconds) { return in_units(nanoseconds, 1000, {"ns", "µs", "ms", "s"}); }

std::string bytes_text(double bytes) { return in_units(bytes, 1024, {"B", "KiB", "MiB", "GiB"}); }

std::string amount_text(double amount) {
  if (!(amount >= 0 && amount < 1e18)) return fmt::format("{:.3g}", amount);
  return amount >= 100 || amount == std::floor(amount) ? count_text(std::llround(amount)) : rounded(amount);
}

std::string factor_text(double factor) { return ratio_words({1, factor, std::nullopt}).factor; }

RatioWords ratio_words(const Ratio& ratio) {
  const Interval range = ratio.interval.value_or(Interval{ratio.value, ratio.value});
  const bool as_fractions = range.low < 0.01 && range.high < 1;
  const auto text_of = [&](double factor) {
    return as_fractions ? "1/" + decimal_factor(1 / factor) : decimal_factor(factor);
  };
  if (!ratio.interval) return {text_of(ratio.value) + "×", "", ""};
  return {text_of(ratio.value) + "×", text_of(range.low), text_of(range.high)};
}

std::string ratio_text(const Ratio& ratio) {
  const auto [factor, low, high] = ratio_words(ratio);
  return ratio.interval ? fmt::format("{} [{}, {}]", factor, low, high) : factor;
}

std::string suboptimality_text(double factor) { return fmt::format("{:.4f}", factor); }

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (index > 0) text += index + 1 == items.size() ? " and " : ", ";
    text += items[index];
  }
  return text;
}

std::string listed(std::vector<std::string> items, std::size_t most) {
  if (items.size() > most + 1) {
    items[most] = fmt::format("{} more", items.size() - most);
    items.resize(most + 1);
  }
  return listed(items);
}

std::string remark_on(const SolverFacts& facts) {
  if (facts.disqualified) return " (FAILED)";
  return facts.exact ? "" : " (inexact)";
}

std::string size_text(std::span<const Group> groups) {
  const auto size_of = [](const Group& group) { return fmt::format("{}×{}", group.rows, group.cols); };
  return groups.size() == 1 ? size_of(groups.front()) : size_of(groups.front()) + " to " + size_of(groups.back());
}

std::string buckets_text(std::int64_t first, std::int64_t last) {
  return first == last ? std::to_string(first) : fmt::format("{}–{}", first, last);
}

std::string on_one_line(std::string_view text) {
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
  std::string line;
  for (const unsigned char byte : is_ascii ? std::string(text) : as_utf8(std::string(text))) {
    const bool ends_wide_control = line.ends_with('\xC2') && byte < 0xA0;  // U+0080 to U+009F
    if (ends_wide_control) line.pop_back();
    if (byte == '\n') {
      line += "\\n";
    } else if (byte < 0x20 || byte == 0x7F || ends_wide_control) {
      line += fmt::format("\\x{:02x}", byte);
    } else {
      line += static_cast<char>(byte);
    }
  }
  return line;
}

}  // namespace gridbench::report
