// Finds and reads the maps that a scenario names.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "gridbench/grid.hpp"
#include "problems/maps/map_file.hpp"

namespace gridbench {

struct LoadedMap {
  std::shared_ptr<const Grid> grid;
  std::uint64_t hash = 0;
  std::string name;  ///< Its path, for messages.
};

/// What a query says of its map.
struct WantedMap {
  std::string_view name;
  int rows = 0;
  int cols = 0;
  Cell start;
  Cell goal;
};

/// Only the last map is held, and those that the scenario has come back to, so none is read again and again.
class MapShelf {
 public:
  /// Every name stands for `only_map`, or without that for a file near `folder`, which is the scenario's.
  MapShelf(std::filesystem::path folder, std::optional<std::filesystem::path> only_map, LetterCosts costs);

  /// The first query with a name decides which file it stands for. Empty if no file has the name; if none fits, one
  /// that does not. Throws BadInput for a file that is no map, and where different maps fit equally well.
  std::optional<LoadedMap> map_for(const WantedMap& wanted);

 private:
  struct Entry {
    std::weak_ptr<const Grid> grid;
    std::shared_ptr<const Grid> held;
    std::uint64_t hash = 0;
    bool was_used = false;
  };

  std::optional<LoadedMap> find(const WantedMap& wanted);
  LoadedMap load(const std::filesystem::path& path);

  std::filesystem::path folder_;
  std::optional<std::filesystem::path> only_map_;
  LetterCosts costs_;
  std::map<std::string, std::string, std::less<>> paths_;
  std::map<std::filesystem::path, Entry> entries_;
  std::string last_name_;
  LoadedMap last_;
};

}  // namespace gridbench
