// A file read as a stream of characters, with the line number for messages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/utf8.hpp"

namespace gridbench {

/// Lines may end in LF, CRLF or CR. The bytes go through a Decoder. Memory does not grow with the file.
class TextInput {
 public:
  static constexpr int kEnd = -1;
  /// Rows of cells are streamed, and have no such limit.
  static constexpr std::size_t kLongestLine = 65536;
  /// For give_up_after(): room for the comments, empty lines and spaces around one piece of data.
  static constexpr std::uint64_t kMostIdleBytes = 16 << 20;

  /// Throws BadInput if it cannot be read. Messages call it `name`, or else by its path.
  static TextInput of_file(const std::filesystem::path& path, std::string name = {});
  static TextInput of_standard_input();
  static TextInput of_text(std::string name, std::string_view text);

  const std::string& name() const { return name_; }
  std::int64_t line() const { return line_; }
  /// In bytes. Empty for a pipe or a device.
  std::optional<std::uint64_t> file_size() const { return file_size_; }
  /// Whether the text differs from the file's bytes.
  bool is_decoded() const { return decoder_.changes_bytes(); }

  /// A pipe or a device may never end. Reading one fails once about `bytes` more have come, unless this is called
  /// again first. `what` is a literal that says what was being read, as in "the text before a query".
  void give_up_after(std::uint64_t bytes, const char* what) { patience_ = {bytes_read_, bytes, what}; }
  void never_give_up() { patience_.reset(); }

  /// The next byte, or kEnd.
  int peek() { return next_ != end_ || refill() ? static_cast<unsigned char>(*next_) : kEnd; }
  bool at_line_end() { return peek() == '\n' || peek() == '\r' || peek() == kEnd; }

  /// The bytes that can be had without reading.
  std::string_view buffered() const { return {next_, static_cast<std::size_t>(end_ - next_)}; }
  /// Passes bytes that peek() or buffered() showed, none of them a line end.
  void skip(std::size_t bytes = 1) { next_ += bytes; }
  /// Passes the line end that at_line_end() found.
  void end_line();

  /// The rest of the line, up to but without its end.
  std::string rest_of_line(std::size_t longest = kLongestLine);

  /// From here on, `sink` gets the bytes as they are read.
  void copy_to(std::function<void(std::string_view)> sink);

  /// Throws BadInput with this file, this line and `cause`.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  struct Closer {
    void operator()(std::FILE* file) const;
  };

  struct Patience {
    std::uint64_t from;
    std::uint64_t bytes;
    const char* what;
  };

  TextInput(std::string name, std::FILE* file);
  bool refill();
  void decode_buffer(bool is_last);

  std::string name_;
  std::unique_ptr<std::FILE, Closer> file_;
  std::optional<std::uint64_t> file_size_;
  Decoder decoder_;
  std::unique_ptr<std::string> buffer_ = std::make_unique<std::string>();  ///< It stays in place when this moves.
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  std::uint64_t bytes_read_ = 0;
  std::optional<Patience> patience_;
  std::int64_t line_ = 1;
  std::function<void(std::string_view)> sink_;
};

}  // namespace gridbench
