// A problem from a file: its reference solution gives the answers, and its checker and validator have the last word.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problems/custom/problem_file.hpp"
#include "problems/definition.hpp"

namespace gridbench {

struct ProgramReply {
  /// Empty if it was ended by a signal or at a limit, or if one of its threads died.
  std::optional<int> exit_code;
  /// How it ended and what it last said, for a message.
  std::string ending;
  std::string output;
  std::string error_tail;
  /// testlib's `_pc(N)` says so, and exits with N.
  bool says_partly_correct = false;
  /// It met a limit or a bug of its own. A failed assertion, or an exception that a program would throw, is neither.
  bool broke_down = false;
};

/// Runs one of a problem's programs with arguments and standard input. For any thread.
using CallProgram = std::function<ProgramReply(const std::vector<std::string>& arguments, std::string_view input)>;

struct ProblemPrograms {
  CallProgram reference;
  CallProgram checker;            ///< Empty if the file names none.
  CallProgram validator;          ///< Likewise.
  CallProgram generator;          ///< Likewise.
  std::uint64_t fingerprint = 0;  ///< Of these and of the file.
};

/// Its rules throw JudgingFailed when one of the programs fails.
ProblemDefinition own_definition(ProblemFile file, ProblemPrograms programs);

/// A user's problem as far as stored results show it: a name, grids with ends, and answers that are any text.
ProblemDefinition recorded_definition(std::string_view name);

}  // namespace gridbench
