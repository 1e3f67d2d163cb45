// A suite: a TOML file that names families, sizes, densities and counts.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "generators/generator.hpp"
#include "harness/source/solver_choice.hpp"

namespace gridbench {

inline constexpr int kSuiteFormatVersion = 1;
inline constexpr std::size_t kMostSuiteBytes = 1 << 18;
inline constexpr std::size_t kMostSuiteGroups = 20'000;
inline constexpr std::int64_t kMostInstances = 1'000'000'000'000;

/// One problem, family, size and density. Its instances have the seeds from `first_seed` on.
struct SuiteGroup {
  Generator generator;
  std::uint64_t first_seed = 0;
  std::int64_t count = 0;
  std::shared_ptr<const SolverChoice> solvers;
};

/// Throws BadInput with `name`, the line and the cause.
std::vector<SuiteGroup> parse_suite(const std::string& name, std::string_view text,
                                    const std::vector<Family>& families);

struct BundledSuite {
  std::string_view name;
  std::string_view text;
};

/// The suites of datasets/, which are compiled in.
const std::vector<BundledSuite>& bundled_suites();

}  // namespace gridbench
