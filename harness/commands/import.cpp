// `gridbench import`: a drawn maze, a table, a picture or a ROS map as a Moving AI map and a scenario of one query.
#include <fmt/core.h>

#include <filesystem>
#include <optional>
#include <string>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "gridbench/grid.hpp"
#include "harness/cli/command.hpp"
#include "problems/cases/case_file.hpp"
#include "problems/maps/imports/ends.hpp"
#include "problems/maps/map_file.hpp"
#include "problems/maps/open_area.hpp"
#include "problems/maps/scenario_writer.hpp"

namespace gridbench {
namespace {

struct ImportRequest {
  std::filesystem::path file;  ///< "-" for standard input.
  std::optional<Cell> start;
  std::optional<Cell> goal;
  std::optional<std::string> walls;
  std::filesystem::path out;
};

/// Nothing for a grid that would not fit a terminal.
std::string sketch_of(const Grid& grid, const ChosenEnds& ends) {
  constexpr int kMostRows = 64;
  constexpr int kMostCols = 120;
  if (grid.rows() > kMostRows || grid.cols() > kMostCols) return {};
  std::string text;
  for (int row = 0; row < grid.rows(); ++row) {
    text += "  ";
    for (int col = 0; col < grid.cols(); ++col) {
      const auto is_here = [&](const std::optional<ChosenEnd>& end) { return end && end->cell == Cell{row, col}; };
      text += is_here(ends.start) ? 'S' : is_here(ends.goal) ? 'G' : grid.is_free({row, col}) ? '.' : '#';
    }
    text += '\n';
  }
  return text;
}

std::string what_was_understood(const std::string& name, const ImportedGrid& imported, const ChosenEnds& ends) {
  const Grid& grid = imported.grid;
  std::string text =
      fmt::format("{} is {}, with {} rows and {} columns; {} of its {} cells are free.\n", name, name_of(imported.kind),
                  grid.rows(), grid.cols(), free_cells_of(grid), grid.cell_count());
  for (const std::string& note : imported.notes) text += fmt::format("  {}\n", note);
  for (const auto& [role, end] : {std::pair("start", ends.start), std::pair("goal", ends.goal)}) {
    if (end) text += fmt::format("  {}: row {}, column {}, from {}\n", role, end->cell.row, end->cell.col, end->source);
  }
  return printable(text) + sketch_of(grid, ends);
}

ChosenEnds ends_for(const ImportRequest& request, const std::string& name, const ImportedGrid& imported) {
  ChosenEnds ends;
  try {
    ends = choose_ends(imported, request.start, request.goal);
  } catch (const BadInput& fault) {
    throw BadInput(fmt::format("{}: {}", name, fault.what()));
  }
  print_to_standard_output(what_was_understood(name, imported, ends));
  if (ends.start && ends.goal) return ends;
  const std::vector<std::string> flags = flags_for_missing(ends, imported.grid);
  if (flags.empty()) throw BadInput(name + ": every cell is a wall");
  throw BadInput(fmt::format("{}: {}; give {} as ROW,COL, such as {}", name, ends.doubt,
                             ends.start || ends.goal ? "it" : "the ends", shell_command(flags)));
}

ExitCode import_command(const ImportRequest& request) {
  const CaseFile file{request.file};
  const std::string map_name = map_stem_for(request.out) + ".map";
  const std::filesystem::path map_path = request.out.parent_path() / map_name;
  ImportedGrid imported = import_grid(file.text(), request.file, request.walls);
  for (const std::filesystem::path& written : {map_path, request.out}) {
    std::error_code ignored;
    if (equivalent(written, request.file, ignored) || equivalent(written, imported.other_file, ignored)) {
      throw BadInput(fmt::format("{}: this would replace the input; choose another name for -o", written.string()));
    }
  }
  const ChosenEnds ends = ends_for(request, file.name(), imported);
  const Instance query{{}, std::make_shared<const Grid>(std::move(imported.grid)), ends.start->cell, ends.goal->cell};
  const std::optional<double> length = octile_length_of(query);
  if (!length) tell_user("warning: there is no way from the start to the goal");

  AtomicFile scenario(request.out);
  scenario.write(format_scenario(query, map_name, length));
  replace_file(map_path, format_map(*query.grid));
  scenario.commit();
  const std::string path = (request.out.string().starts_with('-') ? "./" : "") + request.out.string();
  print_to_standard_output(printable(fmt::format("Wrote {} and {}. Next:\n  {}\n", map_path.string(), path,
                                                 shell_command({"gridbench", "solve", "route", path}))));
  return ExitCode::done;
}

void add_cell(Command& command, const std::string& flag, Text help, std::optional<Cell>& target) {
  command.value(flag, "ROW,COL", help, [flag, &target](Text given) {
    const auto [row_text, col_text] = split_at_first(given, ',');
    const auto row = parse_number<int>(trimmed(row_text));
    const auto col = parse_number<int>(trimmed(col_text));
    if (!row || !col) throw BadInput(flag + " takes ROW,COL, counted from 0, such as 1,4, not " + in_quotes(given));
    target = Cell{*row, *col};
  });
}

}  // namespace

Command declare_import(const Invocation& /*invocation*/) {
  Command command("import", "Turn a drawn maze, a table, a picture or a ROS map into a scenario", R"(Examples:
  gridbench import maze.txt -o maze.scen
  gridbench import dungeon.txt --wall '#~' -o dungeon.scen
  gridbench import office.yaml --start 20,31 --goal 340,280 -o office.scen)");
  auto& request = command.make<ImportRequest>();
  command.text("file", "", "Text, a PNG, BMP or PGM picture, or a ROS map's YAML; - for standard input", request.file);
  add_cell(command, "--start", "Counted from 0 (default: the mark S or A, or an opening in the border)", request.start);
  add_cell(command, "--goal", "Likewise (default: the mark G, E or B, or the other opening)", request.goal);
  command.text("--wall", "CHARACTERS", "The characters that are walls; all others are free", request.walls);
  command.text("-o,--out", "NAME.scen", "NAME.map is written beside it", request.out).required = true;
  command.action = [&] { return import_command(request); };
  return command;
}

}  // namespace gridbench
