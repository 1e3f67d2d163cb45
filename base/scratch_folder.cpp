#include "base/scratch_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <mutex>
#include <set>
#include <string>

namespace gridbench {
namespace {

constexpr std::string_view kRandomPart = "XXXXXX";

/// It names the machine, since a lock on a folder of a shared file system is not seen from another.
std::string start_of_scratch_names() {
  utsname system{};
  uname(&system);
  return "gridbench-scratch-" + std::to_string(std::hash<std::string_view>()(system.nodename) % 1'000'000'000) + "-";
}

Descriptor open_folder(const std::filesystem::path& folder) {
  return Descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

bool is_first_use_of(const std::filesystem::path& parent) {
  static std::mutex mutex;
  static std::set<std::filesystem::path> used;
  const std::scoped_lock lock(mutex);
  return used.insert(parent).second;
}

}  // namespace

std::filesystem::path temporary_folder() {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
  return error ? "/tmp" : folder;
}

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) {
  if (is_first_use_of(parent)) remove_abandoned_scratch_folders(parent);
  // Until it is locked, another process may take it for abandoned and remove it.
  do {
    std::string name = std::filesystem::absolute(parent) / start_of_scratch_names().append(kRandomPart);
    if (mkdtemp(name.data()) == nullptr) fail_to_write(parent);
    path_ = name;
    lock_ = open_folder(path_);
    if (const int error = errno; lock_.number() < 0 && error != ENOENT) {
      rmdir(path_.c_str());
      errno = error;
      fail_to_write(parent);
    }
    while (flock(lock_.number(), LOCK_EX) != 0 && errno == EINTR) {
    }
  } while (access(path_.c_str(), F_OK) != 0);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view contents) const {
  std::filesystem::path file = path_ / name;
  write_all(open_for_writing(file, O_WRONLY | O_TRUNC).number(), contents, file);
  return file;
}

void ScratchFolder::require_room() const {
  constexpr std::size_t kLeastRoom = 16 << 10;
  const std::filesystem::path probe = path_ / ".room";
  const Descriptor file = open_for_writing(probe, O_WRONLY);
  unlink(probe.c_str());
  write_all(file.number(), std::string(kLeastRoom, '.'), path_.parent_path());
}

void remove_abandoned_scratch_folders(const std::filesystem::path& parent) {
  const std::string start = start_of_scratch_names();
  std::error_code ignored;
  for (std::filesystem::directory_iterator entry(parent, ignored), end; entry != end; entry.increment(ignored)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(start) || name.size() != start.size() + kRandomPart.size()) continue;
    const Descriptor folder = open_folder(entry->path());
    struct stat facts {};
    if (fstat(folder.number(), &facts) == 0 && facts.st_uid == geteuid() &&
        flock(folder.number(), LOCK_EX | LOCK_NB) == 0)
      std::filesystem::remove_all(entry->path(), ignored);
  }
}

}  // namespace gridbench
