// One libFuzzer program for all of our parsers. The variable GRIDBENCH_FUZZ_TARGET says which.
//
// A parser may refuse its input with BadInput, and in no other way. What it accepts must survive being written and
// read again, and there a refusal is a fault too.
#include <fcntl.h>
#include <unistd.h>
#include <zip.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/outputs.hpp"
#include "base/text.hpp"
#include "harness/cli/command.hpp"
#include "harness/measure/single_solve.hpp"
#include "harness/source/plan.hpp"
#include "harness/source/problem_choice.hpp"
#include "harness/source/recipes.hpp"
#include "harness/source/suite.hpp"
#include "harness/store/manifest.hpp"
#include "harness/store/runs_csv.hpp"
#include "problems/arrays/dataset_file.hpp"
#include "problems/cases/case_reader.hpp"
#include "problems/custom/own_problem.hpp"
#include "problems/custom/problem_file.hpp"
#include "problems/definition.hpp"
#include "problems/escape/positions.hpp"
#include "problems/import/import.hpp"
#include "problems/maps/map_file.hpp"
#include "problems/maps/scenario.hpp"
#include "tests/escape/resealed.hpp"

/// In place of the real one, which would compile and run whatever programs a fuzzed suite leads it to.
gridbench::Problem gridbench::chosen_problem(const std::string& text, const std::filesystem::path& /*folder*/) {
  return problem_named(text);
}

/// Likewise, since no solver is built in here.
std::function<gridbench::Answer(const gridbench::Instance&)> gridbench::fastest_solver_of(Problem /*problem*/) {
  return [](const Instance&) { return Answer::no_way(); };
}

namespace gridbench::fuzz {
namespace {

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "this does not hold: %s\n", what);
  std::abort();
}

/// Whether `parse` ended without a refusal.
template <class Parse>
bool accepts(Parse parse) {
  try {
    parse();
    return true;
  } catch (const BadInput&) {
    return false;
  }
}

TextInput input_of(std::string_view text) { return TextInput::of_text("input", text); }

/// Puts `text` in the working folder, for a parser that takes a path.
std::string file_of(std::string_view name, std::string_view text) {
  unlink(std::string(name).c_str());
  write_all(open_for_writing(name, O_WRONLY).number(), text, name);
  return std::string(name);
}

std::vector<Instance> instances_in(auto&& source) {
  std::vector<Instance> instances;
  while (const auto next = source.next()) instances.push_back(next->instance);
  return instances;
}

/// What the text holds beside separators and comments.
std::string digits_of(std::string_view text) {
  std::string digits;
  for (const std::string_view line : split(text, "\r\n")) {
    for (const std::string_view word : split(split_at_first(line, '#').first, " \t,;\"\xEF\xBB\xBF")) digits += word;
  }
  return digits;
}

void cases(std::string_view text) {
  for (const Problem problem : built_in_problems()) {
    std::vector<Instance> read;
    if (!accepts([&] { read = instances_in(*read_cases(input_of(text), problem)); })) continue;
    std::string written;
    for (const Instance& instance : read) written += format_case(instance);
    const auto again = instances_in(*read_cases(input_of(written), problem));
    require(std::ranges::equal(read, again, [](auto& left, auto& right) { return *left.grid == *right.grid; }),
            "cases come back the same");
    if (traits_of(problem).has_values) continue;  // A cost has many spellings, and # is no comment.
    if (digits_of(text).find_first_not_of("0123456789") != std::string::npos) continue;  // It has a title.
    // A size may have leading zeros, so only the other digits can be counted on.
    const auto without_zeros = [](std::string digits) { return std::erase(digits, '0'), digits; };
    require(without_zeros(digits_of(text)) == without_zeros(digits_of(written)), "no wall is lost or made up");
  }
}

void labels(std::string_view text) {
  std::optional<CaseLabel> label;
  if (text.find_first_of("\r\n") != std::string_view::npos) return;
  if (!accepts([&] { label = parse_label(text); }) || !label) return;
  const std::string written = format_label(*label);
  require(format_label(parse_label(trimmed(written, "\n")).value()) == written, "a label comes back the same");
}

void maps(std::string_view text) {
  std::optional<Grid> grid;
  if (!accepts([&] { grid = read_map(input_of(text)); })) return;
  require(read_map(input_of(format_map(*grid))) == *grid, "a map comes back the same");
}

void scenarios(std::string_view text) {
  static const std::string map = file_of("a.map", format_map(Grid(3, 4)));
  const auto queries_in = [](std::string_view scenario) {
    return instances_in(std::move(*scenario_reader(input_of(scenario), Problem::route, ".", {})));
  };
  std::vector<Instance> queries;
  accepts([&] { queries = queries_in(text); });
  for (const Instance& query : queries) {
    require(query.grid->contains(query.start) && query.grid->contains(query.goal), "a query is on its map");
    const Instance again = queries_in(format_scenario(query, map)).at(0);
    require(again.start == query.start && again.goal == query.goal, "a query comes back the same");
  }
}

void answers(std::string_view text) {
  for (const Problem problem : built_in_problems()) {
    const Instance open = make_instance(problem, Grid(4, 4));
    const std::vector instances{open, make_instance(problem, Grid(3, 3, Grid::Fill::walls)), open};
    const auto pieces = split_answers(instances, text);
    require(pieces.size() == instances.size() + 1, "there is a piece for each instance, and the rest");
    for (const std::string_view piece : pieces) {
      const ReadAnswer read = read_answer(open, piece);
      require(read.answer.has_value() || !read.fault.empty(), "there is an answer or a fault");
      if (!read.answer) continue;
      replay_fault(open, *read.answer);
      const std::optional<Answer> again = read_answer(open, format_answer(open, *read.answer)).answer;
      const auto is_near = [](double one, double other) { return one == other || std::abs(one - other) <= 1e-7 * one; };
      require(again && (again->is_path() ? again == read.answer
                                         : std::ranges::equal(again->field, read.answer->field, is_near)),
              "an answer comes back the same, but for the rounding of a field");
    }
  }
}

void options(std::string_view text) {
  accepts([&] {
    const Options given("solver", {{"width", "1", ""}, {"share", "0", ""}, {"prune", "on", ""}}, text);
    given.flag("prune");
    require(given.integer("width", 1, 9) <= 9 && given.number("share", 0, 1) >= 0, "a value is in its range");
  });
  accepts([&] {
    const Size size = parse_size(Problem::route, text);
    require(!size_objection(Problem::route, size.rows, size.cols), "a size is allowed");
  });
  accepts([&] {
    const Shard shard = shard_from(text);
    require(shard.index >= 0 && shard.index < shard.count, "a shard is one of its run's");
  });
  accepts([&] { require(!solvers_from(text).empty(), "there is a solver"); });
  accepts([&] { require(!external_from(text).command.empty(), "there is a command"); });
}

void suites(std::string_view text) {
  Suite suite;
  const std::vector<SuiteGroup>& groups = suite.groups;
  if (!accepts([&] { suite = parse_suite("suite", text, built_in_families()); })) return;
  require(groups.size() + suite.files.size() > 0 && groups.size() <= kMostSuiteGroups,
          "the combinations are within the limit");
  for (const SuiteGroup& group : groups) {
    require(group.count >= 1 && group.count <= kMostInstances, "a count is within the limit");
  }
}

void runs(std::string_view text) {
  const auto rewritten = [](std::string_view rows) {
    const RunsWriter writer(read_runs_header(file_of(kRunsFile, rows)).counters);
    std::string written = writer.header();
    const auto add = [&](const InstanceRecord& record) { writer.append_rows(record, written); };
    require(read_runs(file_of(kRunsFile, rows), add) <= rows.size(), "the whole instances are in the file");
    return written;
  };
  std::string written;
  if (!accepts([&] { written = rewritten(text); })) return;
  require(rewritten(written) == written, "rows come back the same");
}

void manifests(std::string_view text) {
  Manifest manifest;
  file_of(kManifestFile, text);
  if (!accepts([&] { manifest = read_manifest("."); })) return;
  write_manifest(".", manifest);
  require(!first_difference(manifest, read_manifest("."), false), "a manifest comes back the same");
}

/// PNG and BMP are left out, since stb_image decodes those.
void imports(std::string_view text) {
  if (text.starts_with("BM") || text.starts_with("\x89PNG") || text.starts_with("GIF") || text.starts_with("\xFF\xD8"))
    return;
  accepts([&] { import_grid(input_of(text), "input", {.keep_costs = true}); });
  std::optional<ImportedGrid> imported;
  if (!accepts([&] { imported = import_grid(input_of(text), "input"); })) return;
  ChosenEnds ends;
  if (!accepts([&] { ends = choose_ends(*imported); })) return;
  for (const auto& end : {ends.start, ends.goal}) require(!end || imported->grid.is_free(end->cell), "an end is free");
  require((ends.start && ends.goal) == ends.doubt.empty(), "a missing end has a reason");
  const ImportedGrid again = import_grid(input_of(format_map(imported->grid)), "input");
  require(again.grid == imported->grid, "its map is imported as the same grid");
}

/// A problem's file, then a line of dashes, then cases in its format.
void problems(std::string_view text) {
  constexpr std::string_view kParting = "\n---\n";
  static const std::string reference = file_of("reference", "");
  const std::size_t parting = std::min(text.find(kParting), text.size());
  std::optional<ProblemFile> file;
  if (!accepts([&] { file = parse_problem_file("problem.toml", text.substr(0, parting)); })) return;
  // Problems cannot be forgotten, so one place serves them all in turn.
  static const Problem problem = register_problem(recorded_definition("fuzzed"));
  const_cast<ProblemDefinition&>(definition_of(problem)) = own_definition(*file, {});
  const auto read = [&](std::string_view written) { return instances_in(*read_cases(input_of(written), problem)); };
  std::vector<Instance> instances;
  accepts([&] { instances = read(text.substr(std::min(parting + kParting.size(), text.size()))); });
  for (const Instance& each : instances) {
    require(each.grid->contains(each.start) && each.grid->contains(each.goal), "the ends are on the grid");
    accepts([&] { read(format_case(each)); });
  }
}

/// By breadth-first search over sets of positions.
Answer plain_escape_answer(const Grid& board) {
  std::vector<std::pair<std::vector<Cell>, std::string>> queue{{starting_positions(board), ""}};
  for (std::size_t done = 0; done < queue.size(); ++done) {
    const auto [positions, word] = queue[done];
    if (positions.empty()) return Answer::of_moves(word);
    for (const Move& move : kEscapeMoves) {
      const std::vector<Cell> after = positions_after(board, positions, move.letter);
      if (std::ranges::none_of(queue, [&](const auto& met) { return met.first == after; })) {
        queue.emplace_back(after, word + move.letter);
      }
    }
  }
  return Answer::no_way();
}

/// A proof, held against the board that it names: as it is, and with its checksum put right.
void proofs(std::string_view text) {
  const std::vector<std::string_view> rows = split(split_at_first(split_at_first(text, '\n').second, '\n').first, " ");
  std::string board = std::to_string(std::ssize(rows) - 1);
  for (std::size_t row = 1; row < rows.size(); ++row) board += "\n" + std::string(rows[row]);
  std::vector<Instance> instances;
  accepts([&] { instances = instances_in(*read_cases(input_of(board), Problem::escape)); });
  if (instances.empty()) instances.push_back(make_instance(Problem::escape, Grid(3, 3)));
  for (const std::string& proof : {std::string(text), testing::resealed(text)}) {
    std::optional<TextInput> input;
    if (!accepts([&] { input = input_of(proof); })) continue;
    const ReadAnswer shown = rules_of(Problem::escape).proven_answer(instances.front(), *input);
    require(shown.answer.has_value() == shown.fault.empty(), "a refusal has a reason");
    const Grid& grid = *instances.front().grid;
    require(!shown.answer || grid.rows() > 5 || shown.answer == plain_escape_answer(grid), "a proven answer is right");
  }
}

/// A .npz as it is; or else lines of keys with the bytes of a .npy after each, which get a zip file with right
/// checksums.
void datasets(std::string_view text) {
  constexpr std::string_view kParting = "\n---\n";
  const std::string path = file_of("dataset.npz", starts_a_numpy_file(text) ? text : "");
  if (!starts_a_numpy_file(text)) {
    zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (std::string_view rest = text; !rest.empty();) {
      const std::size_t end = std::min(rest.find(kParting), rest.size());
      const auto [key, array] = split_at_first(rest.substr(0, end), '\n');
      zip_source_t* source = zip_source_buffer(archive, array.data(), array.size(), 0);
      const zip_int64_t index = zip_file_add(archive, (std::string(key) + ".npy").c_str(), source, 0);
      index < 0 ? zip_source_free(source) : void(zip_set_file_compression(archive, index, ZIP_CM_STORE, 0));
      rest.remove_prefix(std::min(end + kParting.size(), rest.size()));
    }
    if (zip_close(archive) != 0) return zip_discard(archive);
  }
  accepts([&] { import_grid(TextInput::of_file(path), path, {.walls = "1", .keep_costs = true}); });
  for (const Problem problem : built_in_problems()) {
    Dataset read;
    if (!accepts([&] { read = read_npz_dataset(path, problem); }) || read.instances.empty()) continue;
    for (const Instance& each : read.instances)
      require(each.grid->contains(each.start) && each.grid->contains(each.goal), "the ends are on the grid");
    forget_inputs();
    DatasetWriter writer("again.npz", problem);
    writer.add({read.instances});
    writer.commit();
    const auto is_same = [](const Instance& one, const Instance& other) {
      return *one.grid == *other.grid && one.start == other.start && one.goal == other.goal;
    };
    require(std::ranges::equal(read.instances, read_npz_dataset("again.npz", {}).instances, is_same),
            "a dataset comes back the same");
  }
}

using Target = void (*)(std::string_view);

Target chosen_target() {
  const std::map<std::string_view, Target> targets{
      {"cases", cases},       {"labels", labels}, {"maps", maps},        {"scenarios", scenarios}, {"answers", answers},
      {"options", options},   {"suites", suites}, {"runs", runs},        {"manifests", manifests}, {"imports", imports},
      {"problems", problems}, {"proofs", proofs}, {"datasets", datasets}};
  const char* name = std::getenv("GRIDBENCH_FUZZ_TARGET");
  require(name != nullptr && targets.contains(name), "GRIDBENCH_FUZZ_TARGET names a target");
  return targets.at(name);
}

}  // namespace
}  // namespace gridbench::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const auto target = gridbench::fuzz::chosen_target();
  target({data, size});
  return 0;
}
