#include "base/folders.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

/// `above` has the canonical paths of the folders that the walk has come through.
void walk_from(const fs::path& folder, const std::function<bool(const fs::path&)>& goes_into,
               std::vector<fs::path> above) {
  const std::vector<fs::path> entries = entries_of(folder);
  const fs::path whole = fs::canonical(folder) / "";
  if (std::ranges::any_of(above, [&](const fs::path& each) { return each.native().starts_with(whole.native()); }))
    return;
  above.push_back(whole);
  for (const fs::path& entry : entries) {
    if (goes_into(entry) && is_folder(entry)) walk_from(entry, goes_into, above);
  }
}

}  // namespace

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    if (!entry->path().filename().native().starts_with('.')) entries.push_back(entry->path());
  }
  if (error) throw BadInput(fmt::format("{}: this cannot be read as a folder: {}", folder.string(), error.message()));
  std::ranges::sort(entries);
  return entries;
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

void walk_below(const fs::path& folder, const std::function<bool(const fs::path&)>& goes_into) {
  walk_from(folder, goes_into, {});
}

}  // namespace gridbench
