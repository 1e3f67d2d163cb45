#include "harness/testset/variety.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>

#include "base/text.hpp"
#include "problems/definition.hpp"
#include "problems/tokens.hpp"

namespace gridbench {
namespace {

constexpr std::array<std::string_view, 5> kExtremesInWords{"a greater first number", "a smaller first number",
                                                           "a greater second number", "a greater sum", "more letters"};

/// Small numbers are special cases. Others are alike if they have about as many digits.
std::string roughly(double number) {
  if (std::abs(number) < 4) return fmt::format("{:.0f}", number);
  return fmt::format("{}4^{}", number < 0 ? "-" : "", std::ilogb(number) / 2);
}

}  // namespace

AnswerOutline::AnswerOutline(const ProblemTest& test) {
  // A longer run of digits is a path or a row of cells.
  constexpr std::size_t kLongestNumber = 40;
  const std::string text = format_answer(test.instance, *test.answer);
  std::int64_t tokens = 0;
  std::int64_t numbers = 0;
  double sum = 0;
  std::string_view rest = text;
  for (std::string_view token; !(token = take_token(rest)).empty(); ++tokens) {
    hash = hash * 31 + std::hash<std::string_view>()(token);
    const std::optional<double> number = token.size() <= kLongestNumber ? parse_number<double>(token) : std::nullopt;
    if (!number || !std::isfinite(*number)) {
      if (tokens == 0) kind = token.substr(0, kLongestNumber);
      continue;
    }
    sum += *number;
    if (++numbers <= 2) kind += " " + roughly(*number);
    if (numbers == 1) measures[0] = number, measures[1] = -*number;
    if (numbers == 2) measures[2] = number;
  }
  if (numbers > 0) measures[3] = sum;
  measures[4] = static_cast<double>(text.size());
  kind += " of " + roughly(static_cast<double>(tokens));
}

const VariedTests::Entry* VariedTests::extreme_by(std::size_t measure) const {
  const auto measured = [&](const Entry& entry) { return entry.outline.measures.at(measure); };
  if (entries_.empty()) return nullptr;
  const auto greatest = std::ranges::max_element(entries_, {}, measured);
  return measured(*greatest) == measured(*std::ranges::min_element(entries_, {}, measured)) ? nullptr : &*greatest;
}

void VariedTests::offer(ProblemTest test, Design design, bool must_stay) {
  AnswerOutline outline(test);
  entries_.push_back({std::move(test), std::move(design), std::move(outline), must_stay});
  if (std::cmp_less_equal(std::ranges::count(entries_, false, &Entry::must_stay), room_)) return;

  std::vector<const Entry*> extremes;
  extremes.reserve(kExtremesInWords.size());
  for (std::size_t measure = 0; measure < kExtremesInWords.size(); ++measure) extremes.push_back(extreme_by(measure));
  // The one goes that has most in common with the others, in its answer and in how it was made. Of equals, the newest.
  const auto sameness = [&](const Entry& entry) {
    if (entry.must_stay || std::ranges::count(extremes, &entry) > 0) return -1;
    int shared = 0;
    for (const Entry& other : entries_) {
      shared += (other.outline.hash == entry.outline.hash ? 2 : 0) + (other.outline.kind == entry.outline.kind ? 1 : 0);
      if (other.design.pattern == entry.design.pattern && other.design.family == entry.design.family) ++shared;
    }
    return shared;
  };
  entries_.erase(std::ranges::max_element(entries_.rbegin(), entries_.rend(), {}, sameness).base() - 1);
}

std::vector<Design> VariedTests::extreme_designs() const {
  std::vector<Design> designs;
  for (std::size_t measure = 0; measure < kExtremesInWords.size(); ++measure) {
    if (const Entry* entry = extreme_by(measure)) designs.push_back(entry->design);
  }
  return designs;
}

std::vector<ProblemTest> VariedTests::take() {
  std::map<const Entry*, std::string_view> extremes;
  for (std::size_t measure = 0; measure < kExtremesInWords.size(); ++measure)
    extremes.try_emplace(extreme_by(measure), kExtremesInWords.at(measure));
  std::vector<ProblemTest> tests;
  for (Entry& entry : entries_) {
    if (const auto extreme = extremes.find(&entry); extreme != extremes.end())
      entry.test.description += fmt::format(" Of those tried at such a size, no answer has {}.", extreme->second);
    tests.push_back(std::move(entry.test));
  }
  entries_.clear();
  return tests;
}

std::string variety_in_words(const std::vector<ProblemTest>& tests) {
  std::map<std::size_t, std::int64_t> counts;
  std::vector<double> firsts;
  std::int64_t most = 0;
  const ProblemTest* commonest = nullptr;
  for (const ProblemTest& test : tests) {
    const AnswerOutline outline(test);
    if (outline.measures[0]) firsts.push_back(*outline.measures[0]);
    if (++counts[outline.hash] > most) ++most, commonest = &test;
  }
  if (counts.size() == 1) return "All tests have the same answer, so a program that only prints it passes.";
  std::string text = fmt::format("The tests have {} different answers", counts.size());
  if (!firsts.empty() && std::ranges::min(firsts) < std::ranges::max(firsts))
    text += fmt::format(", whose first numbers go from {} to {}", std::ranges::min(firsts), std::ranges::max(firsts));
  if (most == 1) return text + ".";
  std::string answer = format_answer(commonest->instance, *commonest->answer);
  std::ranges::replace(answer, '\n', ' ');
  return fmt::format("{}. The most common is {}, in {} tests.", text, in_quotes(trimmed(answer, kWhiteSpace)), most);
}

}  // namespace gridbench
