// The one place where bytes become text. Text is UTF-8 everywhere else.
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace gridbench {

/// Bytes that start with a byte order mark are in the encoding that it names. They become UTF-8 and lose every such
/// mark, since files are joined with `cat`. All other bytes stay as they are.
class Decoder {
 public:
  /// `start` is the first bytes.
  explicit Decoder(std::string_view start = {});

  bool changes_bytes() const { return converter_ != nullptr; }
  /// The text of the next bytes. A character may be split between two calls.
  std::string decode(std::string bytes, bool are_last = true);

 private:
  std::shared_ptr<UConverter> converter_;
};

/// A program's output, however its platform writes text: what a Decoder gives, with LF for CRLF and CR. DOS's Ctrl-Z is
/// dropped from the ends of lines, not only of the text, since a file of answers may be many outputs one after another.
std::string plain_text(std::string bytes);

/// `text` with U+FFFD for whatever is not UTF-8, for a name or a message that goes into a file of ours.
std::string as_utf8(const std::string& text);

/// What to add to a complaint about `text`. Empty unless it has zero bytes, which an editor does not show.
std::string_view hint_at_zero_bytes(std::string_view text);

/// Removes the first character of `text`, and returns its code point. Negative for bytes that are not UTF-8.
int take_code_point(std::string_view& text);

/// In any script.
bool is_letter(int code_point);

}  // namespace gridbench
