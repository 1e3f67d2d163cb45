// Files of several cases, for the problems whose contests give those to one process.
#pragma once

#include <memory>
#include <string>

#include "problems/cases/case_reader.hpp"

namespace gridbench {

/// Where the problem's files hold several cases, they become one Case. Any other problem's stay as they are.
std::unique_ptr<CaseSource> as_whole_file(std::unique_ptr<CaseSource> cases);
/// Each case comes alone.
std::unique_ptr<CaseSource> as_single_cases(std::unique_ptr<CaseSource> cases);

/// What one process would get. Throws BadInput if there is no case, or several where the problem's files hold one.
Instance only_input_in(std::unique_ptr<CaseSource> cases, const std::string& file_name);

}  // namespace gridbench
