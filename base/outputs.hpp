// Writes results among the user's own files. No file is replaced unless the user named that very file, and no input
// ever is. A file that already holds the very bytes is left as it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/files.hpp"

namespace gridbench {

/// Whatever opens a file for reading calls this. For any thread.
void note_input(const std::filesystem::path& path);
/// What one call of the library has read, a later one may replace.
void forget_inputs();

/// A file that the user named, and new files that go with it. They appear on commit(), all or none.
/// Every member throws BadInput rather than replace what it must not.
class Output {
 public:
  /// An empty path or "-" is standard output.
  explicit Output(const std::filesystem::path& path);

  void write(std::string_view bytes) { file_.write(bytes); }
  void seek(std::int64_t offset) { file_.seek(offset); }
  /// Another file in the same folder.
  void add_beside(const std::string& name, std::string_view contents);
  /// The same for one file that comes piece by piece.
  void append_beside(const std::string& name, std::string_view bytes);
  /// Throws Interrupted if the user interrupts while the files beside it are written.
  void commit();

 private:
  /// A file whose contents wait in an unnamed one, so that even a kill leaves nothing behind.
  struct Waiting {
    std::filesystem::path path;
    const Descriptor* holder;
    std::int64_t offset;
    std::int64_t size;

    /// Passes the contents to `take` in pieces.
    void read(const std::function<void(std::string_view)>& take) const;
  };

  /// Whether the file is still to be written.
  bool lacks(const Waiting& file) const;

  std::filesystem::path path_;
  AtomicFile file_;
  Descriptor added_;  ///< Those that came whole, one after another.
  std::int64_t added_bytes_ = 0;
  Descriptor appended_;
  std::size_t place_of_appended_ = 0;
  std::vector<Waiting> waiting_;
};

/// For a file of plain text. Throws BadInput if its name ends as those of another format do, such as .npy or .png.
void refuse_other_format(const std::filesystem::path& path);

/// One of several files whose names differ only in their endings. Without contents, there is to be no such file.
struct FileOfSet {
  std::string ending;
  std::optional<std::string> contents;
};

/// Writes the set under `stem`, or where that would replace or mix with other files, under STEM-2, STEM-3 and so on.
/// Returns the stem that it took.
std::filesystem::path write_under_free_name(const std::filesystem::path& stem, const std::vector<FileOfSet>& files);

/// A file in `folder` that has no name, and so goes with the process. It can be read and written.
Descriptor unnamed_file_in(const std::filesystem::path& folder);

/// Names for files that are made from users' text.
class FileNames {
 public:
  /// Letters, digits, dots, dashes and underscores, with a letter or a digit first. Each text has a name of its own,
  /// whatever the letter case.
  const std::string& for_text(const std::string& text);

 private:
  std::map<std::string, std::string> names_;
  std::set<std::string> taken_in_lower_case_;
};

}  // namespace gridbench
