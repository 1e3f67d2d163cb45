// A program, and the surroundings that it is to start in.
#pragma once

#include <cstddef>
#include <string>
#include <utility>

namespace gridbench {

struct Launch {
  Launch() = default;
  Launch(std::string shell_command) : command(std::move(shell_command)) {}
  Launch(const char* shell_command) : command(shell_command) {}

  std::string command;
  /// As at a contest: each run has an empty folder to itself, ONLINE_JUDGE is set, and text is UTF-8.
  bool is_as_at_contest = false;
  /// What it may hold beyond the limit on memory, for a runtime that holds the program to that limit itself.
  std::size_t runtime_bytes = 0;
};

}  // namespace gridbench
