// The user's own inputs, as tests.
#pragma once

#include <string>
#include <vector>

#include "gridbench/library.hpp"
#include "harness/testset/test_set.hpp"

namespace gridbench {

struct IncludedTests {
  std::vector<ProblemTest> tests;
  /// What is wrong with the `.ans` files beside them.
  std::vector<std::string> wrong_answers;
};

/// The `.in` files in and below each folder. Those in a folder `sample` are samples. Where the problem's files hold
/// one case, a file of several gives a test for each. Throws BadInput for one that the domain does not contain.
IncludedTests included_tests(const std::vector<std::string>& folders, const Domain& domain,
                             const CheckRequest& request);

}  // namespace gridbench
