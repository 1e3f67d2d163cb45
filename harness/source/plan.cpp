#include "harness/source/plan.hpp"

#include <fmt/core.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glob.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "base/errors.hpp"
#include "base/folders.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "harness/store/manifest.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> paths;
  walk_below(folder, [&](const fs::path& entry) {
    if (std::error_code ignored; is_folder(entry)) return !fs::exists(entry / kManifestFile, ignored);
    if (same_ignoring_case(entry.extension().native(), extension)) paths.push_back(entry);
    return false;
  });
  return paths;
}

/// The scenarios in and below `folder`, by their paths. Hidden ones and those in results folders are left out.
/// Throws BadInput if it cannot be read.
std::vector<fs::path> scenarios_in(const fs::path& folder) { return files_in(folder, ".scen"); }

/// The same for the `.in` files, with 2 before 10.
std::vector<fs::path> tests_in(const fs::path& folder) {
  std::vector<fs::path> paths = files_in(folder, ".in");
  std::ranges::sort(paths,
                    [](const auto& left, const auto& right) { return strverscmp(left.c_str(), right.c_str()) < 0; });
  return paths;
}

/// What a shell's `pattern` matches from `folder`, with each folder that it matches replaced by its scenarios.
std::vector<fs::path> files_matching(const fs::path& folder, const std::string& pattern) {
  std::error_code ignored;
  std::vector<fs::path> matches{folder / pattern};
  if (!fs::exists(matches.front(), ignored)) {
    std::string literal_folder;
    for (const char byte : folder.string()) {
      if (std::string_view("\\*?[").find(byte) != std::string_view::npos) literal_folder += '\\';
      literal_folder += byte;
    }
    glob_t found{};
    glob((fs::path(literal_folder) / pattern).c_str(), GLOB_NOSORT, nullptr, &found);
    matches.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    std::ranges::sort(matches);
  }
  std::vector<fs::path> files;
  for (const fs::path& match : matches) {
    const std::vector<fs::path> inside = fs::is_directory(match, ignored) ? scenarios_in(match) : std::vector{match};
    files.insert(files.end(), inside.begin(), inside.end());
  }
  return files;
}

std::string hexadecimal(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::optional<std::string> suite_text(const std::string& argument) {
  if (same_ignoring_case(fs::path(argument).extension().string(), ".toml")) return read_file(argument, kMostSuiteBytes);
  if (std::error_code ignored; fs::exists(argument, ignored) && !fs::is_directory(argument, ignored))
    return std::nullopt;
  for (const BundledSuite& suite : bundled_suites()) {
    if (suite.name == argument) return std::string(suite.text);
  }
  return std::nullopt;
}

/// A bare word that names no file was probably not meant as one.
void refuse_missing_word(const std::string& argument) {
  std::error_code ignored;
  if (argument == "-" || argument.find_first_of("./") != std::string::npos || fs::exists(argument, ignored)) return;
  std::vector<std::string_view> names;
  for (const BundledSuite& suite : bundled_suites()) names.push_back(suite.name);
  throw BadInput(
      fmt::format("{} is neither a file nor a bundled suite ({}). A problem follows --problem, and "
                  "solvers are joined by commas.",
                  in_quotes(argument), fmt::join(names, ", ")));
}

class Planner {
 public:
  Planner(std::optional<Problem> problem, const MapOptions& maps, const std::vector<Family>& families,
          Grouping grouping)
      : problem_(problem), maps_(maps), families_(families), grouping_(grouping) {}

  void add(const std::string& argument) {
    if (const auto text = suite_text(argument)) return add_suite(argument, parse_suite(argument, *text, families_));
    if (std::error_code ignored; argument != "-" && fs::is_directory(argument, ignored)) {
      const std::vector<fs::path> paths = scenarios_in(argument);
      return paths.empty() ? add_tests(argument) : add_files(paths, problem_, nullptr);
    }
    refuse_missing_word(argument);
    add_file(std::make_unique<CaseInput>(CaseFile{argument, problem_, maps_, grouping_}), nullptr);
  }

  void add(HeldCases held) {
    if (const Problem own = held.instances.front().problem; problem_ && own != *problem_)
      throw BadInput(fmt::format("the instances are of {}, not of {}", name_of(own), name_of(*problem_)));
    if (!held.origins.empty() && held.origins.size() != held.instances.size())
      throw BadInput(fmt::format("there are {} origins for {} instances", held.origins.size(), held.instances.size()));
    add_file(std::make_unique<CaseInput>(held), nullptr);
    plan_.inputs.back().name = "instances";
  }

  Plan finish() {
    const auto is_scenario = [](const Input& input) { return input.file && input.file->file().is_scenario(); };
    if (std::ranges::none_of(plan_.inputs, is_scenario)) refuse_map_options(maps_);
    return std::move(plan_);
  }

 private:
  std::int64_t next_number() const {
    return plan_.inputs.empty() ? 0 : plan_.inputs.back().first_number + plan_.inputs.back().count;
  }

  bool keeps(Problem problem) {
    if (problem_ && problem != *problem_) plan_.problems_left_out.insert(problem);
    return !problem_ || problem == *problem_;
  }

  void add_input(const std::string& path, Input input) {
    const auto [earlier, is_new] = plan_.input_by_hash.try_emplace(input.hash, plan_.inputs.size());
    if (!is_new) {
      throw BadInput(fmt::format("{}: this holds the same instances as {}; give only one of them", path,
                                 plan_.inputs[earlier->second].name));
    }
    plan_.inputs.push_back(std::move(input));
  }

  void add_suite(const std::string& argument, Suite suite) {
    const std::size_t parts_before = plan_.parts.size();
    if (suite.jobs) plan_.jobs = std::min(*suite.jobs, plan_.jobs.value_or(*suite.jobs));
    plan_.studies.push_back(std::move(suite.study));
    if (!suite.groups.empty()) add_groups(argument, std::move(suite.groups));
    for (const SuiteFiles& table : suite.files) {
      if (!keeps(table.problem)) continue;
      std::vector<fs::path> paths;
      for (const std::string& pattern : table.patterns) {
        const std::vector<fs::path> matches = files_matching(fs::path(argument).parent_path(), pattern);
        if (matches.empty()) {
          throw bad_input_at(
              argument, table.line,
              fmt::format("no file matches {}; paths start from the suite's folder", in_quotes(pattern)));
        }
        paths.insert(paths.end(), matches.begin(), matches.end());
      }
      add_files(paths, table.problem, table.solvers);
    }
    if (plan_.parts.size() == parts_before) {
      throw BadInput(fmt::format("{}: this suite has no instances of {}", argument, name_of(*problem_)));
    }
  }

  void add_groups(const std::string& argument, std::vector<SuiteGroup> groups) {
    Input input{as_utf8(fs::path(argument).filename()), {}, next_number()};
    if (!fs::path(argument).has_extension()) input.name += ".toml";
    input.path = argument;
    std::uint64_t hash = 0;
    for (SuiteGroup& group : groups) {
      const Recipe recipe = group.generator.recipe(group.first_seed);
      std::string text = fmt::format("{} {} {} {} {} {} {} {}", name_of(recipe.problem), recipe.family, recipe.rows,
                                     recipe.cols, recipe.density, recipe.params, recipe.seed, group.count);
      if (group.queries > 0) text += fmt::format(" {}", group.queries);
      if (!group.counts_seeds_up) text += " drawn";
      hash = XXH3_64bits_withSeed(text.data(), text.size(), hash);
      Part part{.input = plan_.inputs.size(),
                .problem = recipe.problem,
                .first_number = input.first_number + input.count,
                .count = group.count * std::max<std::int64_t>(group.queries, 1),
                .mean_cells = 1.0 * recipe.rows * recipe.cols,
                .solvers = group.solvers};
      input.count += part.count;
      (group.queries > 0 ? part.queried_group : part.group) = std::move(group);
      if (keeps(part.problem)) plan_.parts.push_back(std::move(part));
    }
    input.hash = hexadecimal(hash);
    add_input(argument, std::move(input));
  }

  /// Files that start on one map are put together, and a copy of an earlier one is left out.
  void add_files(const std::vector<fs::path>& paths, std::optional<Problem> problem,
                 const std::shared_ptr<const SolverChoice>& solvers) {
    std::map<std::uint64_t, fs::path> path_by_hash;
    std::map<std::uint64_t, std::size_t> rank_by_grid;
    std::multimap<std::size_t, std::unique_ptr<CaseInput>> files;
    for (const fs::path& path : paths) {
      auto file = std::make_unique<CaseInput>(CaseFile{path, problem, maps_, grouping_});
      const auto [earlier, is_new] = path_by_hash.try_emplace(file->facts().hash, path);
      if (is_new) {
        const std::size_t rank = rank_by_grid.try_emplace(file->facts().first_grid_hash, files.size()).first->second;
        files.emplace(rank, std::move(file));
      } else if (earlier->second != path) {
        tell_user(fmt::format("warning: {} is left out, since it holds the same instances as {}", path.string(),
                              earlier->second.string()));
      }
    }
    for (auto& [rank, file] : files) add_file(std::move(file), solvers);
  }

  void add_tests(const fs::path& folder) {
    const std::vector<fs::path> paths = tests_in(folder);
    if (paths.empty())
      throw BadInput(folder.string() + ": this folder holds no scenario and no test, whose names end in .scen and .in");
    plan_.has_tests = true;
    for (const fs::path& path : paths) {
      add_file(std::make_unique<CaseInput>(CaseFile{path, problem_, maps_, grouping_}), nullptr, true);
      plan_.inputs.back().name = as_utf8(path.lexically_relative(folder));
    }
  }

  void add_file(std::unique_ptr<CaseInput> file, std::shared_ptr<const SolverChoice> solvers, bool is_test = false) {
    CaseInput::Facts facts = file->facts();
    // A sample is often among the secret tests too. Each copy is a test, with ids of its own.
    while (is_test && plan_.input_by_hash.contains(hexadecimal(facts.hash))) ++facts.hash;
    const fs::path path = file->file().path;
    // In place, since g++ 12 sees an uninitialised group in the move of a Part that has none.
    Part& part = plan_.parts.emplace_back();
    part.input = plan_.inputs.size();
    part.problem = facts.problem;
    part.first_number = next_number();
    part.count = facts.cases;
    part.mean_cells = facts.mean_cells;
    part.solvers = std::move(solvers);
    add_input(path, {as_utf8(path.filename()), hexadecimal(facts.hash), next_number(), facts.cases,
                     file->is_lasting_file() ? path.string() : "", std::move(file)});
  }

  std::optional<Problem> problem_;
  const MapOptions& maps_;
  const std::vector<Family>& families_;
  Grouping grouping_;
  Plan plan_;
};

}  // namespace

std::string Input::instance_id(std::int64_t number) const {
  return fmt::format("{}-{}", hash, number - first_number + 1);
}

std::optional<std::int64_t> Plan::number_of(std::string_view instance_id) const {
  const auto [hash, place_text] = split_at_first(instance_id, '-');
  const auto found = input_by_hash.find(hash);
  const auto place = parse_number<std::int64_t>(place_text);
  if (found == input_by_hash.end() || !place || *place < 1 || *place > inputs[found->second].count) return std::nullopt;
  return inputs[found->second].first_number + *place - 1;
}

Plan make_plan(const std::vector<std::string>& inputs, std::optional<Problem> problem, const MapOptions& maps,
               const std::vector<Family>& families, HeldCases in_memory, Grouping grouping) {
  Planner planner(problem, maps, families, grouping);
  if (!in_memory.instances.empty()) planner.add(in_memory);
  for (const std::string& argument : inputs) planner.add(argument);
  return planner.finish();
}

}  // namespace gridbench
