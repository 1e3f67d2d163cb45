// Files of cases and of their answers, read whole so that they can be judged together.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gridbench/library.hpp"
#include "problems/cases/case_file.hpp"

namespace gridbench {

/// Throws BadInput if there is none, or once they would take more than the memory of `resources`, as an endless stream
/// would.
std::vector<Instance> read_all_instances(const CaseFile& file, const Resources& resources);

/// Throws BadInput if it is far longer than right answers are, as a runaway program's output is.
std::string read_answers_to(const std::vector<Instance>& instances, const std::filesystem::path& file);

/// Says what is wrong with the `.ans` file beside a test's `.in` file. Empty if that is right, or there is none.
std::optional<std::string> fault_of_stored_answer(const CaseFile& test, const CheckRequest& request);

}  // namespace gridbench
