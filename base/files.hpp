// Writing files so that nothing is lost. Every failure is CannotFinish, with the path and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace gridbench {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_;
};

/// A path that opens the same file, even one with no name.
std::string path_in_proc(const Descriptor& file);

/// Throws CannotFinish for the system call on `path` that has just failed.
[[noreturn]] void fail_to_write(const std::filesystem::path& path);

/// `flags` are open()'s, beside O_CREAT and O_CLOEXEC.
Descriptor open_for_writing(const std::filesystem::path& path, int flags);

void write_all(int descriptor, std::string_view bytes, const std::filesystem::path& path);

/// Fills `bytes` from a scratch file of ours.
void read_back(const Descriptor& file, std::int64_t offset, std::span<char> bytes);

void print_to_standard_output(std::string_view text);

void make_folder(const std::filesystem::path& folder);

/// Takes the place of `path` on commit(), whole. Until then, whatever was there stays, and the new file has no name, so
/// a kill leaves nothing behind. Only on a file system that cannot do that is it a hidden draft.
/// An empty path or "-" is standard output.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  /// Where the next write goes. A pipe cannot do that.
  void seek(std::int64_t offset);
  void commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path draft_;  ///< Empty for a device or a pipe, which is written as it is.
  bool draft_is_named_ = false;
  std::size_t bytes_in_memory_ = 0;
  Descriptor descriptor_;
};

/// Removes the drafts that killed processes have left in `folder`. Nobody else may be writing there.
void remove_drafts(const std::filesystem::path& folder);

void replace_file(const std::filesystem::path& path, std::string_view contents);

/// Throws BadInput if it cannot be read, or has more than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// The same for a file that need not be text: every byte as it is.
std::string read_bytes(const std::filesystem::path& path, std::size_t most_bytes);

/// Empty if it cannot be opened.
std::optional<std::string> first_bytes_of(const std::filesystem::path& path, std::size_t most_bytes);

}  // namespace gridbench
