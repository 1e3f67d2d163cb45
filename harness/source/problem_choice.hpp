// The problem that a command line or a suite asks for.
#pragma once

#include <filesystem>
#include <string>

#include "gridbench/problem.hpp"

namespace gridbench {

/// `text` is a built-in problem's name, or else the path from `folder` of a problem's file, whose programs are then
/// compiled. Throws BadInput, or CannotFinish if one of them does not compile.
Problem chosen_problem(const std::string& text, const std::filesystem::path& folder = {});

/// A problem's file is read once, and then known by its path. After this, each is read again.
void forget_problem_files();

}  // namespace gridbench
