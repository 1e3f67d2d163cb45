// Builds a test set: edge cases, each family at full size, and what it takes to break each solution.
#pragma once

#include <cstdint>
#include <vector>

#include "base/limits.hpp"
#include "gridbench/family.hpp"
#include "harness/stress/domain.hpp"
#include "harness/testset/test_set.hpp"

namespace gridbench {

struct TestSetSettings {
  Domain domain;
  Limits limits;
  /// For all the work. Every solution meets every test, however long that takes; the searches get what is left.
  double seconds = 0;
  std::uint64_t seed = 0;
  int threads = 1;
};

/// Every solution is an external program that compiles. Throws CannotFinish if the problem refuses every test.
TestSet build_test_set(Solvers solutions, const std::vector<Family>& families, const TestSetSettings& settings);

}  // namespace gridbench
