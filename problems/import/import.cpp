#include "problems/import/import.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "base/messages.hpp"
#include "problems/import/arrays.hpp"
#include "problems/import/picture.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

/// A larger text is not read a second time for the sake of a hint.
constexpr std::uintmax_t kMostBytesToTry = 1 << 24;

}  // namespace

std::string unused_import_name(const fs::path& file, const std::string& ending) {
  std::string stem = file.stem();
  if (stem.empty() || stem.find_first_of("\t\r\n\"") != std::string::npos || stem.starts_with('-')) stem = "maze";
  std::error_code ignored;
  while (fs::exists(stem + ending, ignored) || fs::exists(stem + ".map", ignored)) stem += "-imported";
  return stem + ending;
}

std::string_view name_of(ImportKind kind) {
  constexpr std::array<std::string_view, 7> kNames{"a drawn maze",    "a table of 0 and 1", "a table of costs",
                                                   "a Moving AI map", "a picture",          "a ROS map",
                                                   "a NumPy array"};
  return kNames.at(static_cast<std::size_t>(kind));
}

ImportedGrid import_grid(TextInput input, const fs::path& file, const ImportOptions& options) {
  const std::string_view start = input.buffered();
  const auto refuse = [&](std::string_view cause) { throw BadInput(fmt::format("{}: {}", input.name(), cause)); };
  if (starts_a_numpy_file(start)) {
    try {
      return read_array_grid(NumpyFile(input, file), options);
    } catch (const BadInput& fault) {
      refuse(fault.what());
    }
  }
  if (options.key) refuse("--key is for a .npz file");
  const bool is_picture = starts_a_picture(start);
  if (!is_picture && start.find('\0') != std::string_view::npos) {
    refuse(fmt::format("this file is neither text nor a {} picture; save a picture as PNG, and text as UTF-8",
                       kPictureFormats));
  }
  if (!is_picture && !starts_a_ros_map(start)) {
    return options.keep_costs && !options.costs ? read_cost_table(std::move(input), options)
                                                : read_drawing(std::move(input), options);
  }
  if (options.costs) refuse("--costs is for letters; --keep-costs takes a picture's costs from its greys");
  if (!is_picture) {
    if (options.walls) refuse("--wall is not for a ROS map, whose free_thresh says what is free");
    return read_ros_map(input, file.parent_path(), options);
  }
  const Picture picture(std::move(input));
  std::optional<ImportedGrid> of_robot = options.walls ? std::nullopt : read_ros_picture(picture, file, options);
  return of_robot ? std::move(*of_robot) : read_maze_picture(picture, options);
}

BadInput with_import_advice(const BadInput& fault, const fs::path& file, std::string_view start, bool wants_costs) try {
  std::error_code ignored;
  const bool is_saved = fs::is_regular_file(file, ignored);
  const auto open = [&] { return is_saved ? TextInput::of_file(file) : TextInput::of_text("input", start); };
  const bool is_picture = starts_a_picture(open().buffered());
  if (is_saved && !is_picture && fs::file_size(file, ignored) > kMostBytesToTry) {
    return BadInput(
        fmt::format("{}\nIf this is a drawn maze or a bare table, see gridbench import --help", fault.what()));
  }
  if (is_picture && !is_saved) return BadInput("this input is a picture; see gridbench import --help");

  std::optional<ImportedGrid> imported;
  try {
    if (wants_costs) imported = import_grid(open(), file, {.keep_costs = true});
  } catch (const BadInput&) {
    imported.reset();  // It may still be a maze of plain walls.
  }
  const bool has_costs = imported && imported->grid.has_values();
  try {
    if (!has_costs) imported = import_grid(open(), file);
  } catch (const UnclearWalls& doubt) {
    const std::string question = fmt::format("gridbench import can convert it, but asks:\n  {}", doubt.what());
    return BadInput(fmt::format("{}\n{}", is_picture ? file.string() + ": this is a picture" : fault.what(), question));
  } catch (const BadInput& cause) {
    return is_picture ? BadInput(fmt::format("{}. Pictures are read by gridbench import.", cause.what())) : fault;
  }
  const bool is_text = !is_picture && imported->kind != ImportKind::ros_map;
  // Nearly any one line, such as a size line alone, can be read as a maze of one row.
  if (is_text && imported->kind != ImportKind::moving_ai_map && imported->grid.rows() == 1) return fault;
  const ChosenEnds ends = choose_ends(*imported, {.keep_costs = has_costs});
  if (imported->resembles_cases || (ends.suggestion.empty() && !ends.doubt.empty())) return fault;

  const std::string name = is_saved ? as_argument(file) : "FILE";
  std::vector<std::string> words{"gridbench", "import", name};
  if (has_costs) words.emplace_back("--keep-costs");
  words.insert(words.end(), ends.suggestion.begin(), ends.suggestion.end());
  words.insert(words.end(), {"-o", unused_import_name(is_saved ? file : "", has_costs ? ".in" : ".scen")});
  return BadInput(fmt::format("{}\nTo read it as {}, {}convert it to a {}{}:\n  {}",
                              is_text ? fault.what() : file.string() + ": this is not a file of cases",
                              name_of(imported->kind), is_saved ? "" : "save it as a FILE and ",
                              has_costs ? "case" : "scenario",
                              ends.suggestion.empty() ? "" : ", with ends of your choice", shell_command(words)));
} catch (const BadInput&) {
  return fault;
}

}  // namespace gridbench
