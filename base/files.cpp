#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/errors.hpp"
#include "base/outputs.hpp"
#include "base/text.hpp"
#include "base/text_input.hpp"

namespace gridbench {
namespace {

void check_file_size(const std::filesystem::path& path, std::uintmax_t size, std::size_t most_bytes) {
  if (size > most_bytes)
    throw BadInput(fmt::format("{}: this file is past the limit of {} bytes", path.string(), most_bytes));
}

}  // namespace

std::string path_in_proc(const Descriptor& file) { return fmt::format("/proc/self/fd/{}", file.number()); }

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

void fail_to_write(const std::filesystem::path& path) {
  throw CannotFinish(fmt::format("{}: cannot be written: {}", path.string(), std::strerror(errno)));
}

Descriptor open_for_writing(const std::filesystem::path& path, int flags) {
  Descriptor file(open(path.c_str(), flags | O_CREAT | O_CLOEXEC, 0666));
  if (file.number() < 0) fail_to_write(path);
  return file;
}

void write_all(int descriptor, std::string_view bytes, const std::filesystem::path& path) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_to_write(path);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void read_back(const Descriptor& file, std::int64_t offset, std::span<char> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = pread(file.number(), bytes.data(), bytes.size(), offset);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0)
      throw CannotFinish(fmt::format("a scratch file cannot be read: {}", std::strerror(count < 0 ? errno : EIO)));
    bytes = bytes.subspan(count);
    offset += count;
  }
}

void print_to_standard_output(std::string_view text) { write_all(STDOUT_FILENO, text, "standard output"); }

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw CannotFinish(fmt::format("{}: cannot be created: {}", folder.string(), error.message()));
}

AtomicFile::AtomicFile(const std::filesystem::path& path) : path_(path) {
  namespace fs = std::filesystem;
  if (path.empty() || path == "-" || path == "/dev/stdout") {
    path_ = "standard output";
    descriptor_ = Descriptor(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
    return;
  }
  std::error_code ignored;
  if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)) {
    descriptor_ = open_for_writing(path, O_WRONLY);
    return;
  }
  if (fs::is_symlink(path, ignored) && fs::exists(path, ignored)) path_ = fs::canonical(path);
  draft_ = path_.parent_path() / fmt::format(".{}.{}.draft", path_.filename().string(), getpid());
  descriptor_ = Descriptor(open((path_.parent_path() / ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666));
  if (descriptor_.number() >= 0 && access(path_in_proc(descriptor_).c_str(), F_OK) == 0) return;
  descriptor_ = Descriptor(open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (descriptor_.number() < 0) fail_to_write(path_);
  draft_is_named_ = true;
}

AtomicFile::~AtomicFile() {
  if (draft_is_named_) unlink(draft_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  constexpr std::size_t kBytesPerFlush = 8 << 20;
  write_all(descriptor_.number(), bytes, path_);
  bytes_in_memory_ += bytes.size();
  if (draft_.empty() || bytes_in_memory_ < kBytesPerFlush) return;
  // The disk starts now, so that commit() has little left to wait for.
  sync_file_range(descriptor_.number(), 0, 0, SYNC_FILE_RANGE_WRITE);
  bytes_in_memory_ = 0;
}

void AtomicFile::seek(std::int64_t offset) {
  if (lseek(descriptor_.number(), offset, SEEK_SET) < 0) fail_to_write(path_);
}

void AtomicFile::commit() {
  if (draft_.empty()) return;
  if (fdatasync(descriptor_.number()) != 0) fail_to_write(path_);
  if (!draft_is_named_) {
    // A link cannot replace a file, so it goes by way of the draft's name.
    unlink(draft_.c_str());
    if (linkat(AT_FDCWD, path_in_proc(descriptor_).c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) != 0)
      fail_to_write(path_);
    draft_is_named_ = true;
  }
  if (rename(draft_.c_str(), path_.c_str()) != 0) fail_to_write(path_);
  draft_.clear();
  draft_is_named_ = false;
}

void remove_drafts(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    const std::string process = entry.path().stem().extension();
    if (name.starts_with('.') && name.ends_with(".draft") && parse_number<int>(trimmed(process, "."))) {
      std::filesystem::remove(entry.path(), ignored);
    }
  }
}

void replace_file(const std::filesystem::path& path, std::string_view contents) {
  AtomicFile file(path);
  file.write(contents);
  file.commit();
}

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes) {
  TextInput input = TextInput::of_file(path);
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored))
    check_file_size(path, std::filesystem::file_size(path), most_bytes);
  std::string contents;
  for (; input.peek() != TextInput::kEnd; input.skip(input.buffered().size())) {
    check_file_size(path, contents.size() + input.buffered().size(), most_bytes);
    contents += input.buffered();
  }
  return contents;
}

std::optional<std::string> first_bytes_of(const std::filesystem::path& path, std::size_t most_bytes) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::string bytes(most_bytes, '\0');
  bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

std::string read_bytes(const std::filesystem::path& path, std::size_t most_bytes) {
  const auto unreadable = [&] {
    return BadInput(fmt::format("{}: cannot be read: {}", path.string(), std::strerror(errno)));
  };
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.number() < 0) throw unreadable();
  note_input(path);
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored))
    check_file_size(path, std::filesystem::file_size(path), most_bytes);
  std::string contents;
  std::string buffer(1 << 16, '\0');
  for (ssize_t count = 0; (count = read(file.number(), buffer.data(), buffer.size())) != 0;) {
    if (count < 0 && errno != EINTR) throw unreadable();
    if (count > 0) contents.append(buffer, 0, static_cast<std::size_t>(count));
    check_file_size(path, contents.size(), most_bytes);
  }
  return contents;
}

}  // namespace gridbench
