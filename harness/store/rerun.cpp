#include "harness/store/rerun.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "base/limits.hpp"
#include "base/messages.hpp"
#include "base/text.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

/// The settings that can change what becomes of one solve, where they are not the usual ones.
std::vector<std::string> flags_for_settings(const Manifest& manifest) {
  const SettingsRecord& settings = manifest.settings;
  std::vector<std::string> flags;
  const auto add = [&](bool is_needed, const char* flag, const auto& value) {
    if (is_needed) flags.insert(flags.end(), {flag, fmt::format("{}", value)});
  };
  const SettingsRecord usual;
  // --cpu-timeout moves the usual timeout, and a usual limit that was typed may have replaced a suite's.
  const auto was_typed = [&](const char* flag) { return !manifest.values_of(flag).empty(); };
  add(settings.timeout_seconds > 0 && (settings.timeout_seconds != kUsualTimeoutSeconds ||
                                       settings.cpu_timeout_seconds > 0 || was_typed("--timeout")),
      "--timeout", settings.timeout_seconds);
  add(settings.cpu_timeout_seconds > 0, "--cpu-timeout", settings.cpu_timeout_seconds);
  add(settings.index_timeout_seconds != usual.index_timeout_seconds, "--index-timeout", settings.index_timeout_seconds);
  add(settings.memory_mib > 0 && (settings.memory_mib * kMebibyte != Limits{}.memory_bytes || was_typed("--memory")),
      "--memory", settings.memory_mib);
  add(settings.solver_threads != usual.solver_threads, "--solver-threads", settings.solver_threads);
  add(!settings.counters.empty(), "--counters", fmt::to_string(fmt::join(settings.counters, ",")));
  add(!settings.vector_target.empty(), "--vector-target", settings.vector_target);
  if (settings.any_shortest) flags.emplace_back("--any-shortest");
  if (std::ranges::count(manifest.arguments, "--one-case") > 0) flags.emplace_back("--one-case");
  if (settings.prove) flags.emplace_back("--prove");
  return flags;
}

bool is_suite(const InputRecord& input) {
  return same_ignoring_case(std::filesystem::path(input.name).extension().string(), ".toml");
}

std::vector<std::string> words_for_input(const InputRecord& input) {
  std::vector<std::string> words{as_argument(input.path)};
  if (!input.map.empty()) words.insert(words.end(), {"--map", input.map});
  if (!input.costs.empty()) words.push_back("--costs=" + input.costs);
  return words;
}

}  // namespace

Rerun::Rerun(const Manifest& manifest, Problem problem)
    : manifest_(manifest),
      program_(manifest.arguments.empty() ? "gridbench" : manifest.arguments.front()),
      problem_(name_of(problem)),
      flags_(flags_for_settings(manifest)) {
  if (const auto file = manifest.problem_files.find(problem_); file != manifest.problem_files.end())
    problem_ = as_argument(file->second);
  for (const std::string flag : {"--compile", "--run-with"}) {
    for (const std::string& value : manifest.values_of(flag)) flags_.insert(flags_.end(), {flag, value});
  }
  for (const InputRecord& input : manifest.inputs) all_instances_ += input.instances;
}

bool Rerun::can_reach(const CaseOfInput& place) const {
  return !place.input->path.empty() && place.number >= 1 && place.number <= place.input->instances &&
         (is_suite(*place.input) ? all_instances_ : place.input->instances) <= kMostShards;
}

std::string Rerun::generating(const GeneratedCase& generated) const {
  const Recipe& recipe = generated.recipe;
  std::vector<std::string> words{program_, "generate", problem_, "--family", recipe.family};
  if (!recipe.params.empty()) words.insert(words.end(), {"--params", recipe.params});
  words.insert(words.end(), {"--size", fmt::format("{}x{}", recipe.rows, recipe.cols)});
  if (generated.has_density) words.insert(words.end(), {"--density", fmt::format("{}", recipe.density)});
  words.insert(words.end(), {"--seed", std::to_string(recipe.seed)});
  return shell_command(words);
}

std::string Rerun::running(const CaseLocation& location) const {
  const auto run_on = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {program_, "run"});
    words.insert(words.end(), {"--problem", problem_});
    words.insert(words.end(), flags_.begin(), flags_.end());
    return shell_command(words);
  };
  if (const auto* file = std::get_if<std::string>(&location)) return run_on({as_argument(*file)});
  if (const auto* generated = std::get_if<GeneratedCase>(&location))
    return generating(*generated) + " | " + run_on({"-"});
  const auto& [input, number] = std::get<CaseOfInput>(location);
  // With as many shards as instances, each shard is one case. The files that a suite names come after its own cases.
  const std::int64_t shards = is_suite(*input) ? all_instances_ : input->instances;
  std::vector<std::string> words = words_for_input(*input);
  if (shards > 1) words.insert(words.end(), {"--shard", fmt::format("{}/{}", number - 1, shards)});
  return run_on(words);
}

std::string Rerun::asking_for(const SolverRecord& solver) const {
  const auto appended = [&](const std::string& flag, const std::string& value, const std::string& its_name) {
    return " " + shell_command({flag, value}) + (solver.exact ? "" : " " + shell_command({"--inexact=" + its_name}));
  };
  if (solver.command.empty()) {
    const std::string spelling(solver.renamed.empty() ? split_at_first(solver.label, '#').first : solver.renamed);
    return appended("--solvers", spelling, spelling);
  }
  // A solution is a source file, whatever its name and its first line; --external might take it for a shell command.
  const auto holds_it = [&](const std::filesystem::path& given) {
    return given == solver.command || given / solver.label == solver.command;
  };
  if (std::ranges::any_of(manifest_.values_of("--solutions"), holds_it))
    return appended("--solutions", as_argument(solver.command), as_argument(solver.command));
  // A varied program's label holds "=", where a name would end.
  std::string name = solver.label;
  std::ranges::replace(name, '=', '-');
  return appended("--" + (solver.protocol.empty() ? "external" : solver.protocol), name + "=" + solver.command, name);
}

std::optional<std::string> Rerun::drawing(const CaseLocation& location) const {
  const auto show = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {program_, "show", problem_});
    words.insert(words.end(), {"-o", "instance.svg"});
    return shell_command(words);
  };
  if (const auto* file = std::get_if<std::string>(&location)) return show({as_argument(*file)});
  if (const auto* generated = std::get_if<GeneratedCase>(&location))
    return generating(*generated) + " | " + show({"-"});
  const auto& [input, number] = std::get<CaseOfInput>(location);
  if (is_suite(*input)) return std::nullopt;
  std::vector<std::string> words = words_for_input(*input);
  words.insert(words.end(), {"--case", std::to_string(number)});
  return show(words);
}

}  // namespace gridbench
