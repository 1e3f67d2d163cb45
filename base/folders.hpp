// Lists what a user's folder holds. Hidden files and folders are left out.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

namespace gridbench {

/// In order. Throws BadInput if it cannot be read.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

/// False also where that cannot be told, as for a link that leads nowhere.
bool is_folder(const std::filesystem::path& path);

/// Calls `goes_into` with each entry, in order. A link is followed, unless it leads to a folder that it lies in.
/// Throws as entries_of() does.
void walk_below(const std::filesystem::path& folder,
                const std::function<bool(const std::filesystem::path&)>& goes_into);

}  // namespace gridbench
