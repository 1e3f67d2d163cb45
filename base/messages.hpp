// What goes to standard error: messages, and a status line that a terminal rewrites in place.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace gridbench {

/// While it lives, nothing reaches standard error: a program that calls gridbench collects it here. There is at most
/// one.
class HeldMessages {
 public:
  HeldMessages();
  HeldMessages(const HeldMessages&) = delete;
  HeldMessages& operator=(const HeldMessages&) = delete;
  ~HeldMessages();

  /// Those since the last time.
  std::vector<std::string> take();
  std::int64_t done() const { return done_; }
  std::int64_t total() const { return total_; }

 private:
  friend void tell_user(std::string_view message);
  friend void note_progress(std::int64_t done, std::int64_t total);

  std::mutex mutex_;
  std::vector<std::string> messages_;
  std::atomic<std::int64_t> done_{0};
  std::atomic<std::int64_t> total_{0};
};

/// For HeldMessages, if there is one. `total` is 0 where it is not known. For any thread.
void note_progress(std::int64_t done, std::int64_t total);

/// Whether standard error is a file or a pipe, where progress can only be told in lines that stay.
bool messages_go_to_log();

/// A line that starts with the program's name. It takes the place of the status line. For any thread.
void tell_user(std::string_view message);

/// Does nothing unless standard error is a terminal. An empty text clears the line. For any thread.
void show_status(std::string_view text);

/// `text` with its control characters made visible, except line ends and tabs, so that it cannot steer a terminal.
std::string printable(std::string_view text);

/// A command that a shell splits into exactly these words.
std::string shell_command(const std::vector<std::string>& words);
/// `path` as one of those words. With a dash at its start it would be taken for a flag.
inline std::string as_argument(const std::string& path) { return path.starts_with('-') ? "./" + path : path; }

/// Such as "8 s", "3 min 20 s" or "2 h 5 min".
std::string rounded_duration(double seconds);

}  // namespace gridbench
