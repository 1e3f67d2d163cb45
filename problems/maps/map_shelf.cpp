#include "problems/maps/map_shelf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "problems/definition.hpp"
#include "problems/import/import.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

/// How far above a scenario, and then how far below a folder of maps, a map is looked for.
constexpr int kMostLevels = 3;

/// The places that the name itself gives, the likeliest first.
std::vector<fs::path> places_named(const fs::path& folder, const fs::path& named) {
  std::error_code ignored;
  const fs::path base = named.filename();
  const fs::path set = fs::weakly_canonical(folder / ".", ignored).filename();
  // The Moving AI download has scenarios/dao/a.map.scen, which names maps/dao/a.map.
  std::vector<fs::path> places{folder / base, folder / named, folder / ".." / named, folder / "../.." / named};
  if (named == base) places.insert(places.end(), {folder / "../maps" / base, folder / "../../maps" / set / base});
  std::erase_if(places, [&](const fs::path& path) { return !fs::is_regular_file(path, ignored); });
  return places;
}

bool is_named_for_maps(std::string name) {
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return name.find("map") != std::string::npos;
}

/// Adds the file `base` of `top`, and those in and below its folders with "map" in their names.
void add_files_below(const fs::path& top, const fs::path& base, std::vector<fs::path>& found, int depth = 0) {
  std::error_code ignored;
  if (fs::is_regular_file(top / base, ignored)) found.push_back(top / base);
  if (depth > kMostLevels) return;
  for (const fs::directory_entry& entry : fs::directory_iterator(top, ignored)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') || (depth == 0 && !is_named_for_maps(name)) || !entry.is_directory(ignored)) continue;
    add_files_below(entry.path(), base, found, depth + 1);
  }
}

/// How many of the folders that lead to `map` also lead to the scenario, or are in the name that it gives.
std::ptrdiff_t folders_in_common(const fs::path& map, const fs::path& scenario_and_name) {
  return std::count_if(map.begin(), map.end(), [&](const fs::path& folder) {
    return std::find(scenario_and_name.begin(), scenario_and_name.end(), folder) != scenario_and_name.end();
  });
}

}  // namespace

MapShelf::MapShelf(fs::path folder, std::optional<fs::path> only_map, LetterCosts costs)
    : folder_(std::move(folder)), only_map_(std::move(only_map)), costs_(std::move(costs)) {}

std::optional<LoadedMap> MapShelf::map_for(const WantedMap& wanted) {
  if (last_.grid && wanted.name == last_name_) return last_;
  const auto known = paths_.find(wanted.name);
  std::optional<LoadedMap> map = known != paths_.end() ? load(known->second) : find(wanted);
  if (!map) return std::nullopt;
  paths_.emplace(wanted.name, map->name);
  if (Entry& entry = entries_[map->name]; std::exchange(entry.was_used, true)) entry.held = map->grid;
  last_name_ = wanted.name;
  last_ = *map;
  return map;
}

std::optional<LoadedMap> MapShelf::find(const WantedMap& wanted) {
  if (only_map_) return load(*only_map_);
  std::string with_slashes(wanted.name);
  std::ranges::replace(with_slashes, '\\', '/');
  const fs::path named = with_slashes;

  std::optional<LoadedMap> misfit;
  const auto has_the_size = [&](const LoadedMap& map) {
    if (map.grid->rows() == wanted.rows && map.grid->cols() == wanted.cols) return true;
    if (!misfit) misfit = map;
    return false;
  };
  for (const fs::path& place : places_named(folder_, named)) {
    if (LoadedMap map = load(place); has_the_size(map)) return map;
  }

  std::error_code ignored;
  const fs::path scenarios = fs::weakly_canonical(fs::absolute(folder_ / "."), ignored);
  fs::path top = scenarios;
  for (int level = 0; level <= kMostLevels; ++level, top = top.parent_path()) {
    std::vector<fs::path> places;
    add_files_below(top, named.filename(), places);
    std::ranges::sort(places);
    std::optional<LoadedMap> best;
    std::optional<LoadedMap> rival;
    std::pair<bool, std::ptrdiff_t> best_fit;
    for (const fs::path& place : places) {
      const LoadedMap map = load(fs::proximate(place, ignored));
      if (!has_the_size(map)) continue;
      const std::pair fit(map.grid->is_free(wanted.start) && map.grid->is_free(wanted.goal),
                          folders_in_common(place, scenarios / named.relative_path()));
      if (!best || fit > best_fit) {
        best = map;
        best_fit = fit;
        rival.reset();
      } else if (fit == best_fit && map.hash != best->hash) {
        rival = map;
      }
    }
    if (rival) {
      throw BadInput(fmt::format("{} and {} differ, and both fit the scenario; name the right one with --map",
                                 best->name, rival->name));
    }
    if (best) return best;
  }
  return misfit;
}

LoadedMap MapShelf::load(const fs::path& path) {
  Entry& entry = entries_[path];
  std::shared_ptr<const Grid> grid = entry.grid.lock();
  if (!grid) {
    try {
      grid = std::make_shared<const Grid>(read_map(TextInput::of_file(path), costs_));
    } catch (const BadInput& fault) {
      if (costs_.named().empty()) throw with_import_advice(fault, path);
      throw;
    }
    entry.grid = grid;
    entry.hash = hash_of(*grid);
  }
  return {std::move(grid), entry.hash, path};
}

}  // namespace gridbench
