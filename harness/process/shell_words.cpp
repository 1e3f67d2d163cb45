#include "harness/process/shell_words.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/messages.hpp"
#include "base/text.hpp"

namespace gridbench {
namespace {

bool is_among(char byte, std::string_view bytes) { return bytes.find(byte) != std::string_view::npos; }

constexpr std::string_view kBetweenCommands = ";&|()\n";
constexpr std::string_view kBetweenWords = ";&|()\n<> \t";

/// Reads the word at `at`, and moves `at` past it.
std::string take_shell_word(std::string_view command, std::size_t& at, bool& needs_shell) {
  std::string text;
  char quote = 0;
  for (; at < command.size() && (quote != 0 || !is_among(command[at], kBetweenWords)); ++at) {
    const char byte = command[at];
    if (quote != '\'' && is_among(byte, quote == 0 ? "$`\\*?[~#{}!" : "$`\\")) needs_shell = true;
    if (quote != '\'' && byte == '\\' && at + 1 < command.size()) {
      text += command[++at];
    } else if (quote == 0 ? is_among(byte, "'\"") : byte == quote) {
      quote = quote == 0 ? byte : '\0';
    } else {
      text += byte;
    }
  }
  needs_shell = needs_shell || quote != 0;
  return text;
}

}  // namespace

ShellWords shell_words(std::string_view command) {
  ShellWords parsed;
  bool wants_program = true;
  char redirection = 0;
  for (std::size_t at = 0; at < command.size();) {
    if (const char byte = command[at]; is_among(byte, kBetweenWords)) {
      parsed.needs_shell = parsed.needs_shell || !is_among(byte, " \t");
      wants_program = wants_program || (redirection == 0 && is_among(byte, kBetweenCommands));
      if (is_among(byte, "<>")) redirection = byte;
      ++at;
      continue;
    }
    ShellWord& word = parsed.words.emplace_back();
    word.offset = at;
    word.text = take_shell_word(command, at, parsed.needs_shell);
    word.end = at;
    word.is_written = redirection == '>';
    if (std::exchange(redirection, 0) != 0 || !wants_program) continue;
    if (word.text == "exec" || word.text.find('=') < word.text.find('/')) {
      parsed.needs_shell = true;
    } else {
      word.is_program = true;
      wants_program = false;
    }
  }
  return parsed;
}

std::optional<std::filesystem::path> find_program(const std::string& word) {
  const auto can_run = [](const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
  };
  if (word.find('/') != std::string::npos) return can_run(word) ? std::optional(word) : std::nullopt;
  const char* folders = std::getenv("PATH");
  for (const std::string_view folder : split(folders != nullptr ? folders : "/usr/bin:/bin", ":")) {
    if (std::filesystem::path path = std::filesystem::path(folder) / word; can_run(path)) return path;
  }
  return std::nullopt;
}

std::string for_any_folder(std::string command) {
  const std::string here = shell_command({std::filesystem::current_path().string()}) + "/";
  const std::vector<ShellWord> words = shell_words(command).words;
  std::for_each(words.rbegin(), words.rend(), [&](const ShellWord& word) {
    const bool is_on_path = word.is_program && word.text.find('/') == std::string::npos;
    std::error_code ignored;
    if (!is_on_path && !word.text.starts_with('/') && std::filesystem::exists(word.text, ignored))
      command.insert(word.offset, here);
  });
  return command;
}

}  // namespace gridbench
