// Folders for files that are needed only for a while, and that do not stay even if their process is killed.
#pragma once

#include <filesystem>
#include <string_view>

#include "base/files.hpp"

namespace gridbench {

/// TMPDIR if that is a folder, and otherwise /tmp.
std::filesystem::path temporary_folder();

/// A new folder that only this user can enter. It is removed with all that is in it, unless it has been moved.
/// A lock on it tells other processes that it is in use, and ends with this one.
class ScratchFolder {
 public:
  /// The first in each `parent` removes the abandoned ones there. Throws CannotFinish.
  explicit ScratchFolder(const std::filesystem::path& parent = temporary_folder());
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  /// Absolute.
  const std::filesystem::path& path() const { return path_; }

  /// Writes a file here, without waiting for the disk, and returns its path. Throws CannotFinish.
  std::filesystem::path write(std::string_view name, std::string_view contents) const;

  /// Throws CannotFinish if the disk or the quota is full, which a program that wrote here may not have noticed.
  void require_room() const;

 private:
  std::filesystem::path path_;
  Descriptor lock_;
};

/// Those that this user's killed processes on this machine have left in `parent`.
void remove_abandoned_scratch_folders(const std::filesystem::path& parent);

}  // namespace gridbench
