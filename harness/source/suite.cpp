#include "harness/source/suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/toml_file.hpp"
#include "harness/resources.hpp"
#include "harness/source/problem_choice.hpp"
#include "harness/source/recipes.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

class SuiteParser : TomlFile {
 public:
  SuiteParser(const std::string& name, std::string_view contents, const std::vector<Family>& families)
      : TomlFile(name, contents, "suite", kSuiteFormatVersion),
        folder_(std::filesystem::path(name).parent_path()),
        families_(families) {}

  Suite parse() {
    const toml::table& suite = top();
    if (const toml::node* reference = find(suite, "reference")) {
      fail(*reference, "this is a problem's file, not a suite; give it with --problem");
    }
    check_keys(suite, {"format", "jobs", "repeat", "timeout", "memory", "vary", "inexact", "solvers", "external",
                       "persistent", "gppc", "python", "instances"});
    const auto solvers = solvers_in(suite, std::make_shared<SolverChoice>());
    for (const toml::node* entry : items(required(suite, "instances"), "instances")) {
      if (!entry->is_table()) fail(*entry, "each set of instances is a table that starts with the line [[instances]]");
      const toml::table& table = *entry->as_table();
      find(table, "files") ? add_files(table, solvers_in(table, solvers))
                           : add_groups(table, solvers_in(table, solvers));
    }
    const toml::node* jobs = find(suite, "jobs");
    return {std::move(groups_), std::move(files_),
            jobs != nullptr ? std::optional(whole_number(*jobs, "jobs", 1)) : std::nullopt, study_in(suite)};
  }

 private:
  Study study_in(const toml::table& suite) const {
    Study study;
    const auto count_of = [&](std::string_view key, std::int64_t most) -> std::optional<std::int64_t> {
      const toml::node* node = find(suite, key);
      if (node == nullptr) return std::nullopt;
      const std::int64_t count = whole_number(*node, key, 1);
      return blaming(*node, [&] { return in_range<std::int64_t>(key, count, 1, most); });
    };
    study.repeat = count_of("repeat", kMostRepeats);
    study.memory_mib = count_of("memory", kMostMebibytes);
    if (const toml::node* timeout = find(suite, "timeout")) {
      const std::optional<double> seconds = timeout->value<double>();
      if (!seconds) fail(*timeout, "timeout must be a number of seconds, with no quotes");
      study.timeout_seconds =
          blaming(*timeout, [&] { return in_range("timeout", *seconds, kLeastSeconds, kMostSeconds); });
    }
    if (const toml::node* inexact = find(suite, "inexact")) {
      const Nodes names = items(*inexact, "inexact");
      study.inexact.reserve(names.size());
      for (const toml::node* name : names) study.inexact.push_back(text(*name, "a solver"));
    }
    if (const toml::node* vary = find(suite, "vary")) study.vary = variations_in(*vary);
    return study;
  }

  std::vector<Variation> variations_in(const toml::node& vary) const {
    if (!vary.is_table()) fail(vary, "vary must be a table, such as { w = [1, 2] }");
    std::map<toml::source_position, Variation> as_written;
    for (const auto& [name, values] : *vary.as_table()) {
      Variation& variation = as_written[values.source().begin];
      variation.name = name.str();
      const Nodes nodes = items(values, name.str());
      variation.values.reserve(nodes.size());
      for (const toml::node* value : nodes) variation.values.push_back(varied_value(*value));
    }
    std::vector<Variation> variations;
    for (auto& entry : as_written) blaming(vary, [&] { add_variation(std::move(entry.second), "vary", variations); });
    return variations;
  }

  std::string varied_value(const toml::node& node) const {
    if (node.is_integer()) return std::to_string(node.as_integer()->get());
    if (node.is_floating_point()) return fmt::format("{}", node.as_floating_point()->get());
    if (node.is_boolean()) return node.as_boolean()->get() ? "true" : "false";
    if (!node.is_string()) fail(node, "a varied value must be a number, or text in quotes");
    return node.as_string()->get();
  }

  void add_files(const toml::table& entry, const std::shared_ptr<const SolverChoice>& solvers) {
    check_keys(entry, {"problem", "files", "solvers", "external", "persistent", "gppc", "python"});
    const toml::node& files = required(entry, "files");
    std::vector<std::string> patterns;
    for (const toml::node* pattern : items(files, "files")) {
      patterns.push_back(text(*pattern, "a file"));
      if (patterns.back().empty()) fail(*pattern, "a file needs a name");
    }
    for (const toml::node* problem : items(required(entry, "problem"), "problem")) {
      if (files_.size() == kMostFileTables)
        fail(entry, fmt::format("the suite is past the limit of {} tables of files", kMostFileTables));
      files_.push_back({problem_of(*problem), patterns, solvers, files.source().begin.line});
    }
  }

  void add_groups(const toml::table& entry, const std::shared_ptr<const SolverChoice>& solvers) {
    check_keys(entry, {"problem", "families", "sizes", "densities", "count", "seed", "queries", "files", "solvers",
                       "external", "persistent", "gppc", "python"});
    const Nodes problems = items(required(entry, "problem"), "problem");
    const Nodes families = items(required(entry, "families"), "families");
    const Nodes sizes = items(required(entry, "sizes"), "sizes");
    const Nodes densities = find(entry, "densities") ? items(*find(entry, "densities"), "densities") : Nodes{nullptr};
    const std::int64_t count = find(entry, "count") ? whole_number(*find(entry, "count"), "count", 1) : 1;
    const std::uint64_t seed = find(entry, "seed") ? whole_number(*find(entry, "seed"), "seed", 0) : 1;
    const std::int64_t queries = find(entry, "queries") ? queries_of(*find(entry, "queries"), problems) : 0;

    const double combinations = 1.0 * problems.size() * families.size() * sizes.size() * densities.size();
    if (groups_.size() + combinations > kMostSuiteGroups) {
      fail(entry, fmt::format("the suite is past the limit of {} combinations of problem, family, size and density",
                              kMostSuiteGroups));
    }
    instances_ += combinations * count * std::max<std::int64_t>(queries, 1);
    if (instances_ > kMostInstances)
      fail(entry, fmt::format("the suite is past the limit of {} instances", kMostInstances));

    for (const toml::node* problem : problems) {
      for (const toml::node* family : families) {
        for (const toml::node* size : sizes) {
          for (const toml::node* density : densities) {
            groups_.push_back({generator_for(*problem, *family, *size, density), seed, count, solvers, queries,
                               format_version() == 1});
            if (queries > 0) blaming(*family, [&] { check_takes_queries(groups_.back().generator); });
          }
        }
      }
    }
  }

  Problem problem_of(const toml::node& node) const {
    const std::string name = text(node, "a problem");
    return blaming(node, [&] { return chosen_problem(name, folder_); });
  }

  std::int64_t queries_of(const toml::node& node, const Nodes& problems) const {
    const std::int64_t queries = whole_number(node, "queries", 1);
    if (queries > kMostQueries) fail(node, fmt::format("queries is past the limit of {}", kMostQueries));
    for (const toml::node* named : problems) {
      const Problem problem = problem_of(*named);
      blaming(node, [&] { check_takes_queries(problem); });
    }
    return queries;
  }

  Generator generator_for(const toml::node& problem_node, const toml::node& family_node, const toml::node& size_node,
                          const toml::node* density_node) const {
    const std::string family = text(family_node, "a family");
    const std::string size_text =
        size_node.is_string() ? text(size_node, "a size") : std::to_string(whole_number(size_node, "a size", 1));
    std::optional<double> density;
    if (density_node != nullptr) {
      density = density_node->value<double>();
      if (!density || !(*density >= 0 && *density <= 1)) fail(*density_node, "a density must be a number from 0 to 1");
    }
    const Problem problem = problem_of(problem_node);
    const Size size = blaming(size_node, [&] { return parse_size(problem, size_text); });
    return blaming(family_node, [&] { return make_generator(families_, problem, family, size, density); });
  }

  std::shared_ptr<const SolverChoice> solvers_in(const toml::table& table,
                                                 std::shared_ptr<const SolverChoice> inherited) const {
    const toml::node* built_in = find(table, "solvers");
    const toml::node* first = built_in;
    // toml++ sorts a table by its keys, but the first solver as written is the baseline.
    std::map<toml::source_position, ExternalProgram> as_written;
    for (const Protocol protocol : kProtocols) {
      const toml::node* programs = find(table, name_of(protocol));
      if (programs == nullptr) continue;
      if (first == nullptr) first = programs;
      if (!programs->is_table())
        fail(*programs, fmt::format("{} must be a table, such as {{ mine = \"./a.out\" }}", name_of(protocol)));
      for (const auto& [name, command] : *programs->as_table()) {
        as_written[command.source().begin] = {
            .name = std::string(name.str()), .command = text(command, "a command"), .protocol = protocol};
      }
    }
    if (first == nullptr) return inherited;
    auto choice = std::make_shared<SolverChoice>();
    choice->origin = place_of(*first);
    if (built_in != nullptr) {
      for (const toml::node* solver : items(*built_in, "solvers"))
        choice->built_in.push_back(text(*solver, "a solver"));
    }
    for (auto& [position, program] : as_written) choice->external.push_back(std::move(program));
    return choice;
  }

  std::filesystem::path folder_;
  const std::vector<Family>& families_;
  std::vector<SuiteGroup> groups_;
  std::vector<SuiteFiles> files_;
  double instances_ = 0;
};

}  // namespace

Suite parse_suite(const std::string& name, std::string_view text, const std::vector<Family>& families) {
  Suite suite = SuiteParser(name, text, families).parse();
  suite.study.suite = name;
  return suite;
}

void add_variation(Variation variation, std::string_view source, std::vector<Variation>& variations) {
  const auto fits_name = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_' || byte == '-'; };
  if (variation.name.empty() || !std::ranges::all_of(variation.name, fits_name)) {
    throw BadInput(fmt::format("{} takes NAME=V1,V2 with a name of letters, digits, _ and -, not {}", source,
                               in_quotes(variation.name)));
  }
  std::set<std::string_view> met;
  for (const std::string& value : variation.values) {
    if (!met.insert(value).second)
      throw BadInput(fmt::format("{} {} has the value {} twice", source, variation.name, in_quotes(value)));
  }
  if (std::ranges::count(variations, variation.name, &Variation::name) > 0)
    throw BadInput(fmt::format("{} {} is given twice; join its values with commas", source, variation.name));
  variations.push_back(std::move(variation));
}

void add_variation(std::string_view text, std::vector<Variation>& variations) {
  const auto [name, values] = split_at_first(text, '=');
  Variation variation{std::string(trimmed(name)), {}};
  for (const std::string_view piece : split(values, ",")) {
    if (!trimmed(piece).empty()) variation.values.emplace_back(trimmed(piece));
  }
  if (variation.values.empty())
    throw BadInput(fmt::format("--vary takes NAME=V1,V2, such as w=64,256, not {}", in_quotes(text)));
  add_variation(std::move(variation), "--vary", variations);
}

}  // namespace gridbench
