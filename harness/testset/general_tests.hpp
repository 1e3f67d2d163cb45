// The tests that need no solution to aim at. They are there for the mistakes that nobody has written yet.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/testset/steps.hpp"
#include "harness/testset/test_set.hpp"

namespace gridbench {

/// Empty if nothing can tell. For any thread.
using FindAnswer = std::function<std::optional<Answer>(const Instance&)>;

struct GeneralTests {
  /// Each is in the domain, and has its answer.
  std::vector<ProblemTest> tests;
  /// The names of those that no set should lack, but of which the domain refuses every draw.
  std::vector<std::string> refused;
};

/// Takes two steps. The first tries a fixed list of inputs, and the second seeks more for `share` of the time.
GeneralTests general_tests(const Probes& probes, std::uint64_t seed, const FindAnswer& find_answer, Steps& steps,
                           double share);

}  // namespace gridbench
