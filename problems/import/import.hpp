// Grids in the forms that people have them: drawn in text, as tables, as pictures, as ROS maps and as arrays.
//
// This is the only reader that guesses. It notes what it understood, and asks where a file has two readings.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.hpp"
#include "base/text_input.hpp"
#include "gridbench/grid.hpp"
#include "problems/maps/map_file.hpp"

namespace gridbench {

struct ImportOptions {
  std::optional<Cell> start = {};
  std::optional<Cell> goal = {};
  /// Characters in a drawing, values in a table of costs or an array, and a word in a picture.
  std::optional<std::string> walls = {};
  bool keep_margin = false;
  bool keep_costs = false;
  std::optional<LetterCosts> costs = {};
  std::optional<std::string> key = {};  ///< Of the array in a .npz that holds the grids.
};

enum class ImportKind { drawing, table, table_of_costs, moving_ai_map, picture, ros_map, array };

/// With its article, such as "a drawn maze".
std::string_view name_of(ImportKind kind);

struct ImportedGrid {
  Grid grid;
  ImportKind kind = ImportKind::drawing;
  /// What was understood, and what was left out, for the user.
  std::vector<std::string> notes = {};
  /// The first kMostMarks of each.
  std::vector<Cell> start_marks = {};
  std::vector<Cell> goal_marks = {};
  /// Whether any of the goal's marks will do, as in a micromouse maze.
  bool goal_is_area = false;
  /// Whether it has a size line and cells of 0, as a file of cases has.
  bool resembles_cases = false;

  static constexpr std::size_t kMostMarks = 256;
};

/// The file is a grid, but does not show which of its cells are walls.
class UnclearWalls : public BadInput {
 public:
  using BadInput::BadInput;
};

/// Goes by what the file starts with. `input` is the text of `file`. Throws BadInput.
ImportedGrid import_grid(TextInput input, const std::filesystem::path& file, const ImportOptions& options = {});

struct ChosenEnd {
  Cell cell;
  std::string source;  ///< Such as "its mark".
};

struct ChosenEnds {
  std::optional<ChosenEnd> start;
  std::optional<ChosenEnd> goal;
  std::string doubt = {};  ///< Why an end is missing.
  /// The flags for the missing ends, with cells that would do. Empty if the grid has no free cell.
  std::vector<std::string> suggestion = {};
};

/// Each end is the one given, or else its mark, or else an opening in the outer wall. What lies outside that wall
/// becomes wall too. Throws BadInput, with the cause alone, for an end that cannot be where it is said to be.
ChosenEnds choose_ends(ImportedGrid& imported, const ImportOptions& options = {});

/// What another reader tells the user about a file that is not its own: `fault` with the command that converts `file`,
/// if one does. The command has been tried. Standard input and pipes cannot be read again, so their `start` stands for
/// them.
BadInput with_import_advice(const BadInput& fault, const std::filesystem::path& file, std::string_view start = {},
                            bool wants_costs = false);

/// A name after `file` for which `import` would replace no file.
std::string unused_import_name(const std::filesystem::path& file, const std::string& ending);

// The readers that import_grid() chooses from.

/// A maze in characters, a table of 0 and 1, or a Moving AI map with letters of its own.
ImportedGrid read_drawing(TextInput input, const ImportOptions& options);
/// Numbers with separators, or rows of digits.
ImportedGrid read_cost_table(TextInput input, const ImportOptions& options);

class Picture;
ImportedGrid read_maze_picture(const Picture& picture, const ImportOptions& options);

bool starts_a_ros_map(std::string_view start_of_file);
/// `input` is a YAML file, and the path of its picture starts from `folder`.
ImportedGrid read_ros_map(const TextInput& input, const std::filesystem::path& folder, const ImportOptions& options);
/// Empty unless a YAML file beside `file` names it, or the picture has the greys that ROS saves.
std::optional<ImportedGrid> read_ros_picture(const Picture& picture, const std::filesystem::path& file,
                                             const ImportOptions& options);

}  // namespace gridbench
