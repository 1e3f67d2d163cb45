#include "base/messages.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <utility>

namespace gridbench {
namespace {

constexpr std::string_view kClearLine = "\r\033[K";

void write_to_standard_error(const std::string& text) { std::fwrite(text.data(), 1, text.size(), stderr); }

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || std::string_view("_-+=/.,:@%").find(byte) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char byte : word) quoted += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
  return quoted + "'";
}

bool standard_error_is_terminal() {
  static const bool is_terminal = isatty(STDERR_FILENO) != 0;
  return is_terminal;
}

std::atomic<HeldMessages*> held_messages{nullptr};

}  // namespace

HeldMessages::HeldMessages() { held_messages = this; }
HeldMessages::~HeldMessages() { held_messages = nullptr; }

std::vector<std::string> HeldMessages::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(messages_, {});
}

void note_progress(std::int64_t done, std::int64_t total) {
  HeldMessages* held = held_messages;
  if (held == nullptr) return;
  const std::scoped_lock lock(held->mutex_);
  held->total_ = total;
  held->done_ = std::max(held->done(), done);
}

bool messages_go_to_log() { return held_messages == nullptr && !standard_error_is_terminal(); }

void tell_user(std::string_view message) {
  if (HeldMessages* held = held_messages) {
    const std::scoped_lock lock(held->mutex_);
    held->messages_.push_back(printable(message));
    return;
  }
  write_to_standard_error(
      fmt::format("{}gridbench: {}\n", standard_error_is_terminal() ? kClearLine : "", printable(message)));
}

void show_status(std::string_view text) {
  if (held_messages == nullptr && standard_error_is_terminal())
    write_to_standard_error(fmt::format("{}{}", kClearLine, printable(text)));
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char byte : text) {
    const bool steers = std::iscntrl(static_cast<unsigned char>(byte)) != 0 && byte != '\n' && byte != '\t';
    shown += steers ? fmt::format("\\x{:02x}", static_cast<int>(byte)) : std::string(1, byte);
  }
  return shown;
}

std::string shell_command(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) command += fmt::format("{}{}", command.empty() ? "" : " ", shell_word(word));
  return command;
}

std::string rounded_duration(double seconds) {
  if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
  const long long whole = std::llround(std::min(seconds, 1e15));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace gridbench
