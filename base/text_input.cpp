#include "base/text_input.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "base/errors.hpp"
#include "base/outputs.hpp"

namespace gridbench {
namespace {

/// Small enough to stay in the second-level cache between the kernel's copy and the parser.
constexpr std::size_t kBufferBytes = 128 * 1024;

}  // namespace

void TextInput::Closer::operator()(std::FILE* file) const {
  if (file != stdin) std::fclose(file);
}

TextInput::TextInput(std::string name, std::FILE* file) : name_(std::move(name)), file_(file) {
  struct stat facts {};
  if (file != nullptr && fstat(fileno(file), &facts) == 0 && S_ISREG(facts.st_mode)) file_size_ = facts.st_size;
  refill();
}

TextInput TextInput::of_file(const std::filesystem::path& path, std::string name) {
  if (name.empty()) name = path;
  std::FILE* file = std::fopen(path.c_str(), "rbe");
  if (file == nullptr) throw BadInput(fmt::format("{}: cannot be read: {}", name, std::strerror(errno)));
  note_input(path);
  return {std::move(name), file};
}

TextInput TextInput::of_standard_input() {
  note_input("/dev/stdin");
  return {"standard input", stdin};
}

TextInput TextInput::of_text(std::string name, std::string_view text) {
  TextInput input(std::move(name), nullptr);
  input.file_size_ = text.size();
  *input.buffer_ = text;
  input.decode_buffer(true);
  return input;
}

bool TextInput::refill() {
  while (next_ == end_ && file_ && std::feof(file_.get()) == 0) {
    if (!file_size_ && patience_ && bytes_read_ - patience_->from > patience_->bytes) {
      fail(fmt::format("{} is past the limit of {} bytes for a pipe", patience_->what, patience_->bytes));
    }
    buffer_->resize(kBufferBytes);
    buffer_->resize(std::fread(buffer_->data(), 1, kBufferBytes, file_.get()));
    if (std::ferror(file_.get()) != 0) {
      throw BadInput(fmt::format("{}: cannot be read: {}", name_, std::strerror(errno)));
    }
    decode_buffer(std::feof(file_.get()) != 0);
    if (sink_) sink_(buffered());
  }
  return next_ != end_;
}

void TextInput::decode_buffer(bool is_last) {
  if (bytes_read_ == 0) decoder_ = Decoder(*buffer_);
  bytes_read_ += buffer_->size();
  *buffer_ = decoder_.decode(std::move(*buffer_), is_last);
  next_ = buffer_->data();
  end_ = next_ + buffer_->size();
}

void TextInput::copy_to(std::function<void(std::string_view)> sink) {
  sink_ = std::move(sink);
  sink_(buffered());
}

void TextInput::end_line() {
  if (peek() == kEnd) return;
  if (peek() == '\r') skip();
  if (peek() == '\n') skip();
  ++line_;
}

std::string TextInput::rest_of_line(std::size_t longest) {
  std::string text;
  while (!at_line_end()) {
    const char* line_end = std::find_if(next_, end_, [](char byte) { return byte == '\n' || byte == '\r'; });
    text.append(std::exchange(next_, line_end), line_end);
    if (text.size() > longest) fail(fmt::format("this line is past the limit of {} bytes", longest));
  }
  return text;
}

void TextInput::fail(const std::string& cause) const {
  throw bad_input_at(name_, line_, cause + std::string(hint_at_zero_bytes(*buffer_)));
}

}  // namespace gridbench
