// `gridbench generate`: writes instances of a family in the problem's format.
#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>

#include <vector>

#include "base/interrupts.hpp"
#include "base/outputs.hpp"
#include "base/text.hpp"
#include "base/threads.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/library/calls.hpp"
#include "harness/source/recipes.hpp"
#include "harness/source/suite.hpp"
#include "problems/cases/case_label.hpp"
#include "problems/definition.hpp"
#include "problems/maps/map_file.hpp"
#include "problems/maps/scenario.hpp"

namespace gridbench {
namespace {

struct GenerateFlags : GenerateRequest {
  std::string params;
  std::string size;
  std::optional<std::int64_t> sources;
  bool plain = false;
  std::filesystem::path out;  ///< Empty for standard output.
};

void write_cases(const GenerateFlags& request, const Catalog& catalog) {
  constexpr std::size_t kBytesPerWrite = 1 << 16;
  if (same_ignoring_case(request.out.extension().string(), ".scen"))
    throw BadInput(request.out.string() +
                   ": a scenario needs --queries; for plain cases, choose an ending such as .txt");
  refuse_other_format(request.out);
  Output file(request.out);
  std::string text;
  generate_instances(request, catalog, [&](const Recipe& recipe, std::span<const Instance> instances) {
    if (!request.plain) text += format_label(label_for(instances.front(), recipe));
    text += format_case(instances.front());
    if (text.size() >= kBytesPerWrite) file.write(std::exchange(text, {}));
  });
  file.write(text);
  file.commit();
}

/// Finding the lengths takes far longer than all else, so it runs on every CPU.
std::string lines_for(std::span<const Instance> queries, const std::string& map_name) {
  std::vector<std::string> lines(queries.size());
  tbb::parallel_for(std::size_t{0}, queries.size(), [&](std::size_t place) {
    if (!interrupted()) lines[place] = format_query(queries[place], map_name, octile_length_of(queries[place]));
  });
  if (interrupted()) throw Interrupted();
  std::string text;
  for (const std::string& line : lines) text += line;
  return text;
}

void write_scenario(const GenerateFlags& request, const Catalog& catalog) {
  check_takes_queries(request.problem);
  const std::string stem = map_stem_for(request.out);
  Output scenario(request.out);
  scenario.write(kScenarioHeader);
  std::shared_ptr<const Grid> map;
  std::string map_name;
  std::int64_t maps = 0;
  generate_instances(request, catalog, [&](const Recipe&, std::span<const Instance> queries) {
    if (map != queries.front().grid) {
      map = queries.front().grid;
      if (map->has_values())
        throw BadInput("a Moving AI map has no place for this family's costs; leave out --queries");
      map_name = request.count == 1 ? stem + ".map" : fmt::format("{}-{}.map", stem, ++maps);
      scenario.add_beside(map_name, format_map(*map));
    }
    scenario.write(lines_for(queries, map_name));
  });
  scenario.commit();
}

ExitCode generate_command(GenerateFlags request, const Catalog& catalog) {
  const Size size = parse_size(request.problem, request.size);
  request.rows = size.rows;
  request.cols = size.cols;
  request.family += ":" + request.params;
  if (request.sources) {
    if (traits_of(request.problem).ends != Ends::sources)
      throw BadInput(fmt::format("{} has no sources, so leave out --sources", name_of(request.problem)));
    request.family += fmt::format(":sources={}", *request.sources);
  }
  stop_gently_on_signals();
  if (request.queries > 0) {
    with_threads(startable_threads(usable_cpus()), [&] { write_scenario(request, catalog); });
  } else {
    write_cases(request, catalog);
  }
  return ExitCode::done;
}

}  // namespace

Command declare_generate(const Invocation& invocation) {
  Command command("generate", "Write random solvable instances", R"(Examples:
  gridbench generate route --family random --size 500 --density 0.3 --count 100 -o mazes.txt
  gridbench generate route --family perfect:algorithm=wilson --size 21x61 --plain
  gridbench generate distance --family random:unsolvable=0.2 --size 10 --count 50
  gridbench generate field:moves=8 --family hills:max=60 --size 500 --sources 3
  gridbench generate octile --family rooms --size 512 --queries 1000 -o rooms.scen)");
  auto& request = command.make<GenerateFlags>();
  add_problem(command, request.problem);
  command.text("--family", "NAME", "With options as in perfect:algorithm=wilson", request.family).required = true;
  command.text("--size", "N|ROWSxCOLS", "Of the whole grid", request.size).required = true;
  command.number("--density", "P", "`gridbench list` gives each family's meaning and default", request.density, 0.0,
                 1.0);
  command.text("--params", "OPTIONS", "The family's options, as the params column gives them", request.params);
  command.number_with_default("--count", "K", "How many", request.count, std::int64_t{1}, kMostInstances);
  add_seed(command, request.seed, "The first instance's; the next ones count up from it");
  command.number("--queries", "Q",
                 "Write Moving AI maps, and a scenario with Q random queries on each; needs -o NAME.scen",
                 request.queries, std::int64_t{1}, kMostQueries);
  command.number("--sources", "K", "How many sources a field has (default 1)", request.sources, std::int64_t{1},
                 Grid::kMaxCells);
  add_plain(command, request.plain);
  command.text("-o,--out", "FILE", "Default: standard output", request.out);
  add_languages(command);
  command.action = [&] { return generate_command(request, invocation.catalog); };
  return command;
}

}  // namespace gridbench
