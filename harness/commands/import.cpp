// `gridbench import`: a drawn maze, a table, a picture, a ROS map or an array as a Moving AI map and a scenario of one
// query, with its costs as one case, or as a dataset of arrays.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <optional>
#include <string>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/messages.hpp"
#include "base/outputs.hpp"
#include "base/text.hpp"
#include "gridbench/grid.hpp"
#include "harness/cli/command.hpp"
#include "problems/cases/case_file.hpp"
#include "problems/definition.hpp"
#include "problems/import/arrays.hpp"
#include "problems/import/import.hpp"
#include "problems/maps/map_file.hpp"
#include "problems/maps/open_area.hpp"
#include "problems/maps/scenario.hpp"

namespace gridbench {
namespace {

struct ImportRequest {
  std::filesystem::path file;  ///< "-" for standard input.
  ImportOptions options;
  std::optional<Problem> problem;
  std::filesystem::path out;
};

bool has_sources(Problem problem) { return traits_of(problem).ends == Ends::sources; }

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
  if (grid.has_values()) {
    text += fmt::format("  costs: from {} to {}\n", grid.value_bounds().least, grid.value_bounds().greatest);
  }
  for (const std::string& note : imported.notes) text += fmt::format("  {}\n", note);
  for (const auto& [role, end] : {std::pair("start", ends.start), std::pair("goal", ends.goal)}) {
    if (end) text += fmt::format("  {}: row {}, column {}, from {}\n", role, end->cell.row, end->cell.col, end->source);
  }
  return printable(text) + sketch_of(grid, ends);
}

ChosenEnds ends_for(const ImportRequest& request, const std::string& name, ImportedGrid& imported) {
  ChosenEnds ends;
  try {
    ends = choose_ends(imported, request.options);
  } catch (const BadInput& fault) {
    throw BadInput(fmt::format("{}: {}", name, fault.what()));
  }
  print_to_standard_output(what_was_understood(name, imported, ends));
  if (ends.start && (ends.goal || (request.problem && has_sources(*request.problem)))) return ends;
  if (ends.suggestion.empty()) throw BadInput(name + ": every cell is a wall");
  throw BadInput(fmt::format("{}: {}; give {} as ROW,COL, such as {}", name, ends.doubt,
                             ends.start || ends.goal ? "it" : "the ends", shell_command(ends.suggestion)));
}

void print_next_step(const std::string& written, Problem problem, const std::filesystem::path& out) {
  print_to_standard_output(
      printable(fmt::format("Wrote {}. Next:\n  {}\n", written,
                            shell_command({"gridbench", "solve", std::string(name_of(problem)), as_argument(out)}))));
}

void write_scenario(const ImportRequest& request) {
  const CaseFile file{request.file};
  const std::string map_name = map_stem_for(request.out) + ".map";
  ImportedGrid imported = import_grid(file.text(), request.file, request.options);
  const ChosenEnds ends = ends_for(request, file.name(), imported);
  const Instance query{{}, std::make_shared<const Grid>(std::move(imported.grid)), ends.start->cell, ends.goal->cell};
  const std::optional<double> length = octile_length_of(query);
  if (!length) tell_user("warning: there is no way from the start to the goal");

  Output scenario(request.out);
  scenario.add_beside(map_name, format_map(*query.grid));
  scenario.write(format_scenario(query, map_name, length));
  scenario.commit();
  print_next_step(fmt::format("{} and {}", (request.out.parent_path() / map_name).string(), as_argument(request.out)),
                  query.problem, request.out);
}

/// The first whose cases need nothing but what the import keeps.
Problem problem_for(const ImportRequest& request) {
  if (!request.options.keep_costs) return {};
  std::vector<std::string_view> with_costs;
  for (const Problem each : built_in_problems()) {
    if (traits_of(each).has_values) with_costs.push_back(each.name());
  }
  const Problem problem = request.problem.value_or(Problem::named(with_costs.front()));
  if (!traits_of(problem).has_values) {
    throw BadInput(
        fmt::format("--problem takes {}, since {} has no costs", fmt::join(with_costs, " or "), name_of(problem)));
  }
  return problem;
}

Instance imported_instance(const ImportRequest& request, TextInput input) {
  const Problem problem = problem_for(request);
  const CaseFile file{request.file};
  ImportedGrid imported = import_grid(std::move(input), request.file, request.options);
  const ChosenEnds ends = ends_for(request, file.name(), imported);
  Instance instance{problem, std::make_shared<const Grid>(std::move(imported.grid))};
  if (has_sources(problem)) {
    instance.sources = {ends.start->cell};
  } else {
    instance.start = ends.start->cell;
    instance.goal = ends.goal->cell;
  }
  if (const auto refusal = rules_of(problem).refusal(instance)) throw BadInput(file.name() + ": " + *refusal);
  return instance;
}

void write_case_with_costs(const ImportRequest& request) {
  if (CaseFile{request.out}.is_scenario() || CaseFile{request.out}.is_standard_input()) {
    throw BadInput("a Moving AI map has no room for costs, so this writes a file of one case; give -o NAME.in");
  }
  refuse_other_format(request.out);
  const Instance instance = imported_instance(request, CaseFile{request.file}.text());
  Output output(request.out);
  output.write(format_case(instance));
  output.commit();
  print_next_step(as_argument(request.out), instance.problem, request.out);
}

/// It names no problem, and so suits all that have such cases.
void write_dataset(const ImportRequest& request) {
  TextInput input = CaseFile{request.file}.text();
  NpzWriter output(request.out);
  if (starts_a_numpy_file(input.buffered())) {
    try {
      const std::string understood =
          convert_arrays(NumpyFile(input, request.file), request.options, problem_for(request), output);
      print_to_standard_output(printable(fmt::format("{} holds {}", input.name(), understood)));
    } catch (const BadInput& fault) {
      throw BadInput(fmt::format("{}: {}", input.name(), fault.what()));
    }
  } else {
    const Instance instance = imported_instance(request, std::move(input));
    output.append(case_arrays({&instance, 1}));
  }
  output.commit();
  print_next_step(as_argument(request.out), problem_for(request), request.out);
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
  Command command("import", "Turn a drawn maze, a table, a picture, a ROS map or arrays into cases", R"(Examples:
  gridbench import maze.txt -o maze.scen
  gridbench import dungeon.txt --wall '#~' -o dungeon.scen
  gridbench import office.yaml --start 20,31 --goal 340,280 -o office.scen
  gridbench import heights.csv --keep-costs -o heights.in
  gridbench import mazes.npy --wall 1 -o mazes.npz)");
  auto& request = command.make<ImportRequest>();
  ImportOptions& options = request.options;
  command.text("file", "",
               "Text, a picture (PNG, JPEG, GIF, BMP, PGM, PPM), a ROS map's YAML, .npy or .npz; - for standard input",
               request.file);
  add_cell(command, "--start", "Counted from 0 (default: the mark S or A, green, or an opening)", options.start);
  add_cell(command, "--goal", "Likewise (default: the mark G, E or B, red, or the other opening)", options.goal);
  command.text("--wall", "CHARACTERS",
               "The characters that are walls; in a picture dark, black or light; in an array their values",
               options.walls);
  command.text("--key", "KEY", "The array of a .npz that holds the grids", options.key);
  command.flag("--keep-margin", "What lies outside a maze's outer wall is ground too", options.keep_margin);
  command.flag("--keep-costs", "Numbers, digits and greys are the cells' costs", options.keep_costs);
  command.value("--costs", "COSTS", "Keep costs, which are those of letters: a file, or a list such as '.=1,~=3,#=0'",
                [&options](Text given) { options.costs = LetterCosts::parse(given); });
  command.value("--problem", "P", "With costs: terrain (default), or field from the start",
                [&request](Text given) { request.problem = Problem::named(given); });
  command
      .text("-o,--out", "NAME.scen", "NAME.map is written beside it; or NAME.npz; with costs, any other name",
            request.out)
      .required = true;
  command.action = [&] {
    options.keep_costs |= options.costs.has_value();
    if (request.problem && !options.keep_costs)
      throw BadInput("--problem needs --keep-costs; a scenario suits them all");
    if (has_npz_ending(request.out)) {
      write_dataset(request);
    } else {
      options.keep_costs ? write_case_with_costs(request) : write_scenario(request);
    }
    return ExitCode::done;
  };
  return command;
}

}  // namespace gridbench
