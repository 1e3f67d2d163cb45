// Writes results among the user's own files. No file is replaced unless the user named that very file, and no input
// ever is. A file that already holds the very bytes is left as it is.
#pragma once

#include <cstddef>
#include <filesystem>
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

/// A file that the user named, and new files that go with it. They appear on commit(), all or none.
/// Every member throws BadInput rather than replace what it must not.
class Output {
 public:
  /// An empty path or "-" is standard output.
  explicit Output(const std::filesystem::path& path);

  void write(std::string_view bytes) { file_.write(bytes); }
  /// Another file in the same folder.
  void add_beside(const std::string& name, std::string_view contents);
  /// Throws Interrupted if the user interrupts while the files beside it are written.
  void commit();

 private:
  /// Whether `path` is still to be written.
  bool lacks(const std::filesystem::path& path, std::string_view contents) const;

  std::filesystem::path path_;
  AtomicFile file_;
  /// The contents of the other files wait here, one after another, so that even a kill leaves none of them behind.
  Descriptor waiting_;
  std::vector<std::pair<std::filesystem::path, std::size_t>> paths_and_sizes_;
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
