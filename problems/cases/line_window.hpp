// The line that a reader is on, seen through a window, so that a line of any length takes little memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "base/text_input.hpp"

namespace gridbench {

class LineWindow {
 public:
  explicit LineWindow(TextInput text) : input(std::move(text)) {}

  /// What is left of the line, or at least TextInput::kLongestLine bytes of it.
  std::string_view rest() {
    if (!holds_line_end_ && held_.size() - passed_ < TextInput::kLongestLine) read_on();
    return std::string_view(held_).substr(passed_);
  }

  /// Passes bytes that rest() showed.
  void skip(std::size_t bytes) { passed_ += bytes; }

  /// False at the end of the line.
  bool skip_any_of(std::string_view bytes) {
    for (std::string_view ahead; !(ahead = rest()).empty(); skip(ahead.size())) {
      if (const std::size_t other = ahead.find_first_not_of(bytes); other != std::string_view::npos) {
        skip(other);
        return true;
      }
    }
    return false;
  }

  bool at_file_end() { return rest().empty() && input.peek() == TextInput::kEnd; }

  /// Drops what rest() showed, which must be all of the line.
  void next_line() {
    if (!holds_line_end_)
      input.fail("this line is past the limit of " + std::to_string(TextInput::kLongestLine) + " bytes");
    input.end_line();
    held_.clear();
    passed_ = 0;
    holds_line_end_ = false;
  }

  /// For its name, its line and its messages. It is ahead of the window, but on the same line.
  TextInput input;

 private:
  void read_on() {
    held_.erase(0, std::exchange(passed_, 0));
    while (!(holds_line_end_ = input.at_line_end()) && held_.size() < 2 * TextInput::kLongestLine) {
      std::string_view bytes = input.buffered();
      // A file with CR alone has no LF, which must not be sought far on every line.
      bytes = bytes.substr(0, kBytesAtOnce);
      bytes = bytes.substr(0, bytes.find('\n'));
      bytes = bytes.substr(0, bytes.find('\r'));
      held_ += bytes;
      input.skip(bytes.size());
    }
  }

  static constexpr std::size_t kBytesAtOnce = 2048;

  std::string held_;
  std::size_t passed_ = 0;
  bool holds_line_end_ = false;
};

}  // namespace gridbench
