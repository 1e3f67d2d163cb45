// As much of a shell command's meaning as can be seen without running it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridbench {

struct ShellWord {
  std::string text;  ///< Without its quotes.
  std::size_t offset = 0;
  std::size_t end = 0;
  bool is_program = false;  ///< It is the first of its command, after any NAME=VALUE.
  bool is_written = false;  ///< It follows `>`.
};

struct ShellWords {
  std::vector<ShellWord> words;
  bool needs_shell = false;  ///< It is more than a program and its arguments.
};

ShellWords shell_words(std::string_view command);

/// The file that a shell would run for this word.
std::optional<std::filesystem::path> find_program(const std::string& word);

/// `command` with the files that it names made absolute, so that it can run in another folder.
std::string for_any_folder(std::string command);

}  // namespace gridbench
