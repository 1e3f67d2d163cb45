// The failures that end a command. Each has its own exit code.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace gridbench {

enum class ExitCode {
  done = 0,
  finding = 1,  ///< A wrong answer, a solver that crashed, a regression.
  bad_input = 2,
  could_not_finish = 3,
};

/// Bad usage or input: exit 2.
using BadInput = std::invalid_argument;

inline BadInput bad_input_at(const std::string& file, std::int64_t line, const std::string& cause) {
  return BadInput(file + ":" + std::to_string(line) + ": " + cause);
}

/// A solver threw an exception where there is no row to record that in: exit 1.
class SolverCrashed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A limit was reached, or a file cannot be written: exit 3.
class CannotFinish : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace gridbench
