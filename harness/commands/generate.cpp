// `gridbench generate`: writes instances of a family in the problem's format.
#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/interrupts.hpp"
#include "base/threads.hpp"
#include "harness/catalog.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/source/plan.hpp"
#include "harness/source/queries.hpp"
#include "harness/source/recipes.hpp"
#include "problems/cases/case_label.hpp"
#include "problems/definition.hpp"
#include "problems/maps/map_file.hpp"
#include "problems/maps/scenario_writer.hpp"

namespace gridbench {
namespace {

struct GenerateRequest {
  Problem problem{};
  std::string family;
  std::string params;
  std::string size;
  std::optional<double> density;
  std::int64_t count = 1;
  std::uint64_t seed = 1;
  bool plain = false;
  std::optional<std::int64_t> queries;  ///< On each grid, in a Moving AI scenario.
  std::filesystem::path out;            ///< Empty for standard output.
};

void generate_cases(const GenerateRequest& request, const Generator& generator) {
  constexpr std::size_t kBytesPerWrite = 1 << 16;
  AtomicFile file(request.out);
  std::string text;
  for (std::int64_t index = 0; index < request.count; ++index) {
    if (interrupted()) throw Interrupted();
    const std::uint64_t seed = request.seed + index;
    const Instance instance = generator.generate(seed);
    if (!request.plain) text += format_label(label_for(instance, generator.recipe(seed)));
    text += format_case(instance);
    if (text.size() < kBytesPerWrite) continue;
    file.write(text);
    text.clear();
  }
  file.write(text);
  file.commit();
}

/// Finding the lengths takes far longer than all else, so it runs on every CPU.
void write_queries(const RandomQueries& queries, std::int64_t count, const std::string& map_name,
                   AtomicFile& scenario) {
  constexpr std::int64_t kQueriesPerWrite = 4096;
  for (std::int64_t first = 0; first < count; first += kQueriesPerWrite) {
    std::vector<std::string> lines(std::min(kQueriesPerWrite, count - first));
    tbb::parallel_for(std::int64_t{0}, std::ssize(lines), [&](std::int64_t place) {
      if (interrupted()) return;
      const Instance query = queries.query(first + place);
      lines[place] = format_query(query, map_name, octile_length_of(query));
    });
    if (interrupted()) throw Interrupted();
    std::string text;
    for (const std::string& line : lines) text += line;
    scenario.write(text);
  }
}

void generate_scenario(const GenerateRequest& request, const Generator& generator) {
  check_takes_queries(request.problem);
  const std::string stem = map_stem_for(request.out);
  AtomicFile scenario(request.out);
  scenario.write(kScenarioHeader);
  for (std::int64_t index = 0; index < request.count; ++index) {
    const std::string map_name = request.count == 1 ? stem + ".map" : fmt::format("{}-{}.map", stem, index + 1);
    const RandomQueries queries(generator, request.seed + index);
    write_queries(queries, *request.queries, map_name, scenario);
    replace_file(request.out.parent_path() / map_name, format_map(*queries.query(0).grid));
  }
  scenario.commit();
}

ExitCode generate_command(const GenerateRequest& request, const Catalog& catalog) {
  const Generator generator = make_generator(catalog.families, request.problem, request.family + ":" + request.params,
                                             parse_size(request.problem, request.size), request.density);
  stop_gently_on_signals();
  const ExpendableWork drawing;
  if (request.queries) {
    with_threads(startable_threads(usable_cpus()), [&] { generate_scenario(request, generator); });
  } else {
    generate_cases(request, generator);
  }
  return ExitCode::done;
}

}  // namespace

Command declare_generate(const Invocation& invocation) {
  Command command("generate", "Write random solvable instances", R"(Examples:
  gridbench generate route --family random --size 500 --density 0.3 --count 100 -o mazes.txt
  gridbench generate route --family perfect:algorithm=wilson --size 21x61 --plain
  gridbench generate distance --family random:unsolvable=0.2 --size 10 --count 50
  gridbench generate octile --family rooms --size 512 --queries 1000 -o rooms.scen)");
  auto& request = command.make<GenerateRequest>();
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
  add_plain(command, request.plain);
  command.text("-o,--out", "FILE", "Default: standard output", request.out);
  add_languages(command);
  command.action = [&] { return generate_command(request, invocation.catalog); };
  return command;
}

}  // namespace gridbench
