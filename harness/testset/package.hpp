// Writes a test set in the ICPC's problem package format.
#pragma once

#include <filesystem>

#include "harness/stress/probes.hpp"
#include "harness/testset/test_set.hpp"

namespace gridbench {

/// Throws BadInput unless the folder's name is one that the format allows, and it is empty or missing.
void check_package_folder(const std::filesystem::path& folder);

/// The folder appears whole or not at all.
void write_package(const std::filesystem::path& folder, const TestSet& set, const Grading& grading,
                   const Domain& domain, const Limits& limits);

}  // namespace gridbench
