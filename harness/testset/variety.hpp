// Picks tests whose answers differ and are extreme. It reads an answer only as words and numbers, so it suits any
// problem.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "harness/testset/test_set.hpp"

namespace gridbench {

struct AnswerOutline {
  /// The test must have its answer.
  explicit AnswerOutline(const ProblemTest& test);

  /// Of the tokens, whatever white space parts them.
  std::size_t hash = 0;
  /// Answers are of one kind if they agree in any first word, and roughly in their first numbers and their length.
  std::string kind;
  /// The first number, its negative, the second number, the sum of all, and the length of the text.
  std::array<std::optional<double>, 5> measures;
};

/// Keeps so many of the tests that it is offered, beside those that it must keep.
class VariedTests {
 public:
  explicit VariedTests(std::size_t room) : room_(room) {}

  void offer(ProblemTest test, Design design, bool must_stay = false);
  /// Of the tests whose answers are the greatest by some measure.
  std::vector<Design> extreme_designs() const;
  std::vector<ProblemTest> take();

 private:
  struct Entry {
    ProblemTest test;
    Design design;
    AnswerOutline outline;
    bool must_stay = false;
  };

  /// The first of the greatest; null if all answers are alike in that.
  const Entry* extreme_by(std::size_t measure) const;

  std::size_t room_;
  std::vector<Entry> entries_;
};

/// How many different answers the tests have, and how far those range.
std::string variety_in_words(const std::vector<ProblemTest>& tests);

}  // namespace gridbench
