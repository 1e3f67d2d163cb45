#include "harness/store/manifest.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/messages.hpp"
#include "harness/process/shell_words.hpp"
#include "harness/store/json.hpp"
#include "problems/definition.hpp"

namespace gridbench {

// A field that a file lacks keeps its default, so that later formats can add fields.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(BuildRecord, version, type, compiler, program_hash)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(HostRecord, name, cpu, cpus, system, vector_target, clock_overhead_ns,
                                                empty_program_ns, round_trip_ns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SettingsRecord, repeat, timeout_seconds, memory_mib, solver_threads,
                                                pin, any_shortest, vector_target, cpu_timeout_seconds,
                                                index_timeout_seconds, counters, prove)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(InputRecord, name, hash, instances, path, map, costs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SolverRecord, problem, label, exact, command, program_hash, protocol)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(VariedRecord, solver, series, name, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(DistortionRecord, problem, solver, instances, parallel_over_alone)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Manifest, format_version, arguments, started, finished, elapsed_seconds,
                                                jobs, shard_index, shard_count, instances, baseline, lists_verdicts,
                                                build, other_builds, hosts, settings, inputs, solvers, lineups_hash,
                                                own_problems, problem_files, distortions, varied)

namespace {

std::string describe_solvers(const Manifest& manifest) {
  std::string text;
  for (const SolverRecord& solver : manifest.solvers) {
    text += fmt::format("{}{}/{}", text.empty() ? "" : ", ", name_of(solver.problem), solver.label);
    if (!solver.command.empty()) text += "=" + solver.command;
    if (!solver.protocol.empty()) text += fmt::format(" ({})", solver.protocol);
  }
  return text;
}

/// The first release stored the command as one text, and no paths but those in it.
void fill_in_from_command(const std::string& command, Manifest& manifest) {
  for (const ShellWord& word : shell_words(command).words) manifest.arguments.push_back(word.text);
  for (InputRecord& input : manifest.inputs) {
    const auto names_it = [&](const std::filesystem::path& path) {
      return path != "-" && path.filename() == input.name;
    };
    if (std::ranges::count_if(manifest.arguments, names_it) != 1) continue;
    input.path = *std::ranges::find_if(manifest.arguments, names_it);
    if (const auto maps = manifest.values_of("--map"); !maps.empty() && input.name.ends_with(".scen"))
      input.map = maps.back();
  }
  if (const auto files = manifest.values_of("--problem"); !files.empty() && manifest.own_problems.size() == 1)
    manifest.problem_files[manifest.own_problems.begin()->first] = files.back();
}

}  // namespace

std::vector<std::string> Manifest::values_of(const std::string& flag) const {
  std::vector<std::string> values;
  for (std::size_t place = 1; place < arguments.size(); ++place) {
    if (arguments[place - 1] == flag) values.push_back(arguments[place]);
    if (arguments[place].starts_with(flag + "=")) values.push_back(arguments[place].substr(flag.size() + 1));
  }
  return values;
}

Manifest read_manifest(const std::filesystem::path& folder) {
  if (std::error_code ignored; !std::filesystem::exists(folder / kManifestFile, ignored)) {
    throw BadInput(fmt::format("{}: this is not a results folder: it has no {}", folder.string(), kManifestFile));
  }
  return read_json(folder / kManifestFile, [](const nlohmann::json& json) {
    if (const int version = json.at("format_version"); version != kResultsFormatVersion) {
      throw BadInput(
          fmt::format("these results have format {}, but this gridbench reads format {}; use a newer gridbench",
                      version, kResultsFormatVersion));
    }
    // Before their names are read, since one may be that of a built-in problem too.
    const nlohmann::json own_problems = json.value("own_problems", nlohmann::json::object());
    for (const auto& own : own_problems.items()) recorded_problem(own.key(), true);
    auto manifest = json.get<Manifest>();
    if (manifest.arguments.empty()) fill_in_from_command(json.value("command", ""), manifest);
    if (manifest.shard_index < 0 || manifest.shard_index >= manifest.shard_count) {
      throw BadInput(fmt::format("there is no shard {}/{}", manifest.shard_index, manifest.shard_count));
    }
    return manifest;
  });
}

void write_manifest(const std::filesystem::path& folder, const Manifest& manifest) {
  nlohmann::json json = manifest;
  json["command"] = shell_command(manifest.arguments);  // For people.
  replace_file(folder / kManifestFile, json_text(json));
}

void add_host(Manifest& manifest, const HostRecord& host) {
  const auto is_same = [&](const HostRecord& other) { return other.name == host.name && other.cpu == host.cpu; };
  if (std::ranges::none_of(manifest.hosts, is_same)) manifest.hosts.push_back(host);
}

void add_builds(Manifest& manifest, const Manifest& other) {
  std::vector<BuildRecord> builds = other.other_builds;
  builds.push_back(other.build);
  for (BuildRecord& build : builds) {
    if (build.program_hash == manifest.build.program_hash) continue;
    if (std::ranges::count(manifest.other_builds, build.program_hash, &BuildRecord::program_hash) > 0) continue;
    manifest.other_builds.push_back(std::move(build));
  }
}

bool is_same_manifest(const Manifest& one, const Manifest& other) { return json_text(one) == json_text(other); }

std::optional<std::string> first_difference(const Manifest& earlier, const Manifest& later, bool any_build) {
  if (earlier.inputs.size() != later.inputs.size()) {
    return fmt::format("the number of inputs differs: {} against {}", earlier.inputs.size(), later.inputs.size());
  }
  for (std::size_t index = 0; index < later.inputs.size(); ++index) {
    const InputRecord& was = earlier.inputs[index];
    const InputRecord& is = later.inputs[index];
    if (was.hash == is.hash) continue;
    return fmt::format("input {} differs: {} (hash {}) against {} (hash {})", index + 1, was.name, was.hash, is.name,
                       is.hash);
  }
  if (earlier.own_problems != later.own_problems)
    return "a problem's file or one of its programs was changed in between";
  const nlohmann::json earlier_settings = earlier.settings;
  const nlohmann::json later_settings = later.settings;
  for (const auto& setting : earlier_settings.items()) {
    const nlohmann::json& value = later_settings.at(setting.key());
    if (setting.value() == value) continue;
    return fmt::format("the setting {} differs: {} against {}", setting.key(), setting.value().dump(), value.dump());
  }
  if (describe_solvers(earlier) != describe_solvers(later)) {
    return fmt::format("the solvers differ: {} against {}", describe_solvers(earlier), describe_solvers(later));
  }
  for (std::size_t index = 0; index < std::min(earlier.solvers.size(), later.solvers.size()); ++index) {
    const SolverRecord& was = earlier.solvers[index];
    if (was.program_hash == later.solvers[index].program_hash) continue;
    return fmt::format("the program of {} differs: {} was changed or recompiled in between", was.label, was.command);
  }
  if (earlier.lineups_hash != later.lineups_hash) return "the solvers of one of a suite's tables differ";
  if (!any_build && earlier.build.program_hash != later.build.program_hash) {
    return fmt::format(
        "the build differs: version {} (hash {}) against version {} (hash {}); --any-build mixes their times",
        earlier.build.version, earlier.build.program_hash, later.build.version, later.build.program_hash);
  }
  return std::nullopt;
}

}  // namespace gridbench
