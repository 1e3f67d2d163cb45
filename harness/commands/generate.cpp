// `gridbench generate`: writes instances of a family as text, as a scenario with its maps, or as arrays.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <vector>

#include "base/interrupts.hpp"
#include "base/outputs.hpp"
#include "base/text.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/flags.hpp"
#include "harness/library/calls.hpp"
#include "harness/source/recipes.hpp"
#include "harness/source/suite.hpp"
#include "problems/arrays/dataset_file.hpp"
#include "problems/cases/case_label.hpp"
#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"
#include "problems/maps/map_file.hpp"
#include "problems/maps/scenario.hpp"

namespace gridbench {
namespace {

struct GenerateFlags : GenerateRequest {
  std::string params;
  std::string size;
  bool plain = false;
  std::filesystem::path out;  ///< Empty for standard output.
};

/// The answers as text, in NAME.ans beside the file of cases.
class AnswersBeside {
 public:
  AnswersBeside(const GenerateFlags& request, Output& cases)
      : cases_(cases),
        name_(request.out.filename().replace_extension(".ans")),
        between_(definition_of(request.problem).answers.between) {
    if (request.answers && (CaseFile{request.out}.is_standard_input() || request.out.filename() == name_))
      throw BadInput("--answers needs -o NAME.npz, or -o NAME.txt, which gets NAME.ans beside it");
  }

  /// For any thread.
  std::string text_of(const Dataset& part) const {
    std::string text;
    for (std::size_t index = 0; index < part.answers.size(); ++index)
      text.append(between_).append(format_answer(part.instances[index], part.answers[index]));
    return text;
  }

  void write(std::string_view text) {
    if (!text.empty()) cases_.append_beside(name_, text.substr(std::exchange(is_first_, false) ? between_.size() : 0));
  }

 private:
  Output& cases_;
  std::string name_;
  std::string_view between_;
  bool is_first_ = true;
};

/// Each case has its comment above it, or else what parts it from the one before.
std::string text_of_cases(const GenerateFlags& request, const Dataset& part) {
  const InputFormat& format = input_format_of(request.problem);
  const auto [family, params] = split_at_first(part.family, ':');
  Recipe recipe{request.problem, std::string(family), request.rows, request.cols, part.density, 0, std::string(params)};
  std::string text;
  for (std::size_t index = 0; index < part.instances.size(); ++index) {
    recipe.seed = part.seeds[index];
    text +=
        request.plain ? std::string(format.between_cases()) : format_label(label_for(part.instances[index], recipe));
    text += format.cases_text(part.instances[index]);
  }
  return text;
}

/// For a format with lines round all cases. The validator and the reference get the file whole.
void write_file_of_cases(GenerateFlags request, const Catalog& catalog, Output& file, AnswersBeside& answers) {
  const InputFormat& format = input_format_of(request.problem);
  const CountRange counts = traits_of(request.problem).cases_in_file;
  const auto fail_count = [&] {
    throw BadInput(fmt::format("the count of cases in a file of {} must be {}; change --count",
                               name_of(request.problem), NumberRange{counts.least, counts.most}.in_words()));
  };
  const bool has_answers = std::exchange(request.answers, false);
  std::vector<Instance> cases;
  std::string text;
  generate_instances(request, catalog, [&](const Dataset& part) {
    return [&, instances = part.instances, its_text = text_of_cases(request, part)] {
      for (const Instance& instance : instances) std::ranges::move(cases_of(instance), std::back_inserter(cases));
      if (std::ssize(cases) > counts.most) fail_count();
      text += its_text;
    };
  });
  const std::int64_t count = std::ssize(cases);
  if (count < counts.least) fail_count();
  const Instance whole = file_of(std::move(cases));
  if (const auto refusal = rules_of(request.problem).refusal(whole))
    throw CannotFinish("these cases cannot be used together: " + *refusal);
  file.write(format.file_text(text.substr(request.plain ? format.between_cases().size() : 0), count));
  if (has_answers) answers.write(format_answer(whole, rules_of(request.problem).verified_answer(whole).value()));
}

void write_cases(const GenerateFlags& request, const Catalog& catalog) {
  if (same_ignoring_case(request.out.extension().string(), ".scen"))
    throw BadInput(request.out.string() +
                   ": a scenario needs --queries; for plain cases, choose an ending such as .txt");
  refuse_other_format(request.out);
  Output file(request.out);
  AnswersBeside answers(request, file);
  const InputFormat& format = input_format_of(request.problem);
  std::size_t needless_bytes = request.plain ? format.between_cases().size() : 0;
  const auto prepare = [&](const Dataset& part) {
    return [&, cases = text_of_cases(request, part), its_answers = answers.text_of(part)] {
      file.write(std::string_view(cases).substr(std::exchange(needless_bytes, 0)));
      answers.write(its_answers);
    };
  };
  format.file ? write_file_of_cases(request, catalog, file, answers) : generate_instances(request, catalog, prepare);
  file.commit();
}

void write_scenario(const GenerateFlags& request, const Catalog& catalog) {
  check_takes_queries(request.problem);
  const std::string stem = map_stem_for(request.out);
  Output scenario(request.out);
  AnswersBeside answers(request, scenario);
  scenario.write(kScenarioHeader);
  std::shared_ptr<const Grid> map;
  std::string map_name;
  std::int64_t maps = 0;
  generate_instances(request, catalog, [&](const Dataset& part) {
    if (part.instances.front().grid->has_values())
      throw BadInput("a Moving AI map has no place for this family's costs; leave out --queries, or give -o NAME.npz");
    std::vector<std::optional<double>> found;
    found.reserve(part.instances.size());
    for (const Instance& query : part.instances) found.push_back(octile_length_of(query));
    return [&, queries = part.instances, lengths = std::move(found), its_answers = answers.text_of(part)] {
      if (std::exchange(map, queries.front().grid) != queries.front().grid) {
        map_name = request.count == 1 ? stem + ".map" : fmt::format("{}-{}.map", stem, ++maps);
        scenario.add_beside(map_name, format_map(*map));
      }
      std::string lines;
      for (std::size_t index = 0; index < queries.size(); ++index)
        lines += format_query(queries[index], map_name, lengths[index]);
      scenario.write(lines);
      answers.write(its_answers);
    };
  });
  scenario.commit();
}

void write_arrays(GenerateFlags request, const Catalog& catalog) {
  request.float32_costs = true;
  DatasetWriter writer(request.out, request.problem);
  generate_instances(request, catalog, [&](Dataset made) { return [&, part = std::move(made)] { writer.add(part); }; });
  writer.commit();
}

ExitCode generate_command(GenerateFlags request, const Catalog& catalog) {
  const Size size = parse_size(request.problem, request.size);
  request.rows = size.rows;
  request.cols = size.cols;
  request.family += ":" + request.params;
  stop_gently_on_signals();
  if (has_npz_ending(request.out)) {
    write_arrays(request, catalog);
  } else if (request.queries > 0) {
    write_scenario(request, catalog);
  } else {
    write_cases(request, catalog);
  }
  return ExitCode::done;
}

}  // namespace

Command declare_generate(const Invocation& invocation) {
  Command command("generate", "Write random solvable instances", R"(Examples:
  gridbench generate route --family random --size 500 --density 0.3 --count 100 -o mazes.txt
  gridbench generate route --family braided --size 32 --count 100000 --ends random --min-length 40 --answers -o a.npz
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
  add_seed(command, request.seed, "The first instance's; those of the others are drawn from it");
  command.text("--ends", "WHERE", "Of the start and the goal: corners (default) or random", request.ends);
  command.number("--min-length", "L", "The fewest moves that an answer has", request.min_length, std::int64_t{0},
                 Grid::kMaxCells);
  command.number("--max-length", "L", "The most", request.max_length, std::int64_t{0}, Grid::kMaxCells);
  command.number("--queries", "Q", "Q random queries on each grid; needs -o NAME.scen, which gets maps, or NAME.npz",
                 request.queries, std::int64_t{1}, kMostQueries);
  command.number("--sources", "K", "How many sources a field has (default 1)", request.sources, std::int64_t{1},
                 Grid::kMaxCells);
  command.flag("--answers", "Also write judged answers: into the .npz, or as NAME.ans beside text", request.answers);
  add_plain(command, request.plain);
  command.text("-o,--out", "FILE", "Text, or arrays if it ends in .npz (default: standard output)", request.out);
  add_resources(command, request.resources);
  add_languages(command);
  command.action = [&] { return generate_command(request, invocation.catalog); };
  return command;
}

}  // namespace gridbench
