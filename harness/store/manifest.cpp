#include "harness/store/manifest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/messages.hpp"
#include "base/text.hpp"
#include "harness/process/shell_words.hpp"
#include "harness/store/json.hpp"
#include "harness/store/runs_csv.hpp"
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
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SolverRecord, problem, label, exact, command, program_hash, protocol,
                                                renamed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(VariedRecord, solver, series, name, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(DistortionRecord, problem, solver, instances, parallel_over_alone)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ExtensionRecord, arguments, started, label, git_commit, program_hash)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Manifest, format_version, arguments, started, finished, elapsed_seconds,
                                                jobs, shard_index, shard_count, instances, baseline, lists_verdicts,
                                                build, other_builds, hosts, settings, inputs, solvers, lineups_hash,
                                                own_problems, problem_files, distortions, varied, label, git_commit,
                                                extensions)

namespace {

/// What only one of two lists has, by the names that `name_for` gives. Empty if there is nothing.
template <class Record, class Name>
std::string added_and_missing(const std::vector<Record>& earlier, const std::vector<Record>& later, Name name_for) {
  constexpr std::size_t kMostNamed = 8;
  std::string text;
  const auto add = [&](const std::vector<Record>& own, const std::vector<Record>& others, std::string_view word) {
    std::set<std::string> known;
    for (const Record& record : others) known.insert(name_for(record));
    std::vector<std::string> names;
    for (const Record& record : own) {
      if (!known.contains(name_for(record))) names.push_back(name_for(record));
    }
    const std::size_t count = names.size();
    if (count == 0) return;
    names.resize(std::min(count, kMostNamed));
    text += fmt::format("{}{}{} {} {}", text.empty() ? "" : ", and ", fmt::join(names, ", "),
                        count > kMostNamed ? fmt::format(" and {} more", count - kMostNamed) : "",
                        count == 1 ? "is" : "are", word);
  };
  add(later, earlier, "added");
  add(earlier, later, "missing");
  return text;
}

std::string with_problem(const SolverRecord& solver) {
  return fmt::format("{}/{}", name_of(solver.problem), solver.label);
}

std::optional<std::string> change_of_solver(const SolverRecord& was, const SolverRecord& is) {
  const auto spelled = [](const SolverRecord& solver) {
    if (solver.command.empty()) return solver.renamed.empty() ? "a built-in solver" : solver.renamed;
    return solver.protocol.empty() ? solver.command : fmt::format("{} ({})", solver.command, solver.protocol);
  };
  if (spelled(was) != spelled(is))
    return fmt::format("the command of {} differs: {} against {}", was.label, spelled(was), spelled(is));
  if (was.exact != is.exact)
    return fmt::format("{} differs: {}", was.label, was.exact ? "exact against inexact" : "inexact against exact");
  if (was.program_hash == is.program_hash) return std::nullopt;
  return fmt::format("the program of {} differs: {} was changed or recompiled in between", was.label, was.command);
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

std::vector<std::string> values_of_flag(const std::vector<std::string>& arguments, const std::string& flag) {
  std::vector<std::string> values;
  for (std::size_t place = 1; place < arguments.size(); ++place) {
    if (arguments[place - 1] == flag) values.push_back(arguments[place]);
    if (arguments[place].starts_with(flag + "=")) values.push_back(arguments[place].substr(flag.size() + 1));
  }
  return values;
}

std::vector<std::string> Manifest::values_of(const std::string& flag) const {
  std::vector<std::string> values = values_of_flag(arguments, flag);
  for (const ExtensionRecord& extension : extensions) {
    for (const std::string& value : values_of_flag(extension.arguments, flag)) {
      if (std::ranges::count(values, value) == 0) values.push_back(value);
    }
  }
  return values;
}

const SolverRecord* Manifest::find_solver(Problem problem, const std::string& solver_label) const {
  const auto found = std::ranges::find_if(
      solvers, [&](const SolverRecord& solver) { return solver.problem == problem && solver.label == solver_label; });
  return found == solvers.end() ? nullptr : &*found;
}

void require_known_solvers(const InstanceRecord& record, const Manifest& manifest,
                           const std::filesystem::path& folder) {
  const std::string* checked = nullptr;
  for (const Row& row : record.runs) {
    if (checked != nullptr && *checked == row.solver) continue;
    checked = &row.solver;
    if (manifest.find_solver(record.problem, row.solver) != nullptr) continue;
    throw BadInput(
        fmt::format("{}: the solver {} has rows for {}, but is not in {}; run --extend adds a solver to a folder",
                    (folder / kRunsFile).string(), in_quotes(row.solver), name_of(record.problem), kManifestFile));
  }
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

std::optional<std::string> first_conflict(const Manifest& earlier, const Manifest& later) {
  for (const auto& [name, hash] : earlier.own_problems) {
    if (const auto same = later.own_problems.find(name); same != later.own_problems.end() && same->second != hash)
      return fmt::format("a problem's file or one of its programs was changed in between: that of {}", name);
  }
  const nlohmann::json earlier_settings = earlier.settings;
  const nlohmann::json later_settings = later.settings;
  for (const auto& setting : earlier_settings.items()) {
    const nlohmann::json& value = later_settings.at(setting.key());
    if (setting.value() == value) continue;
    return fmt::format("the setting {} differs: {} against {}", setting.key(), setting.value().dump(), value.dump());
  }
  for (const SolverRecord& solver : earlier.solvers) {
    const SolverRecord* same = later.find_solver(solver.problem, solver.label);
    if (same == nullptr) continue;
    if (auto change = change_of_solver(*earlier.find_solver(solver.problem, solver.label), *same)) return change;
  }
  return std::nullopt;
}

std::optional<std::string> first_difference(const Manifest& earlier, const Manifest& later, bool any_build) {
  if (earlier.inputs.size() != later.inputs.size()) {
    const std::string names =
        added_and_missing(earlier.inputs, later.inputs, [](const InputRecord& input) { return input.name; });
    return fmt::format("the number of inputs differs: {} against {}{}{}", earlier.inputs.size(), later.inputs.size(),
                       names.empty() ? "" : "; ", names);
  }
  for (std::size_t index = 0; index < later.inputs.size(); ++index) {
    const InputRecord& was = earlier.inputs[index];
    const InputRecord& is = later.inputs[index];
    if (was.hash == is.hash) continue;
    return fmt::format("input {} differs: {} (hash {}) against {} (hash {})", index + 1, was.name, was.hash, is.name,
                       is.hash);
  }
  if (auto conflict = first_conflict(earlier, later)) return conflict;
  if (const std::string names = added_and_missing(earlier.solvers, later.solvers, with_problem); !names.empty())
    return "the solvers differ: " + names;
  if (earlier.own_problems != later.own_problems) return "a problem is built in on one side, and a file on the other";
  const auto [one, other] = std::ranges::mismatch(earlier.solvers, later.solvers, {}, with_problem, with_problem);
  if (one != earlier.solvers.end() && other != later.solvers.end())
    return fmt::format("the solvers differ in their order: {} against {}", with_problem(*one), with_problem(*other));
  if (earlier.lineups_hash != later.lineups_hash) return "the solvers of one of a suite's tables differ";
  if (!any_build && earlier.build.program_hash != later.build.program_hash) {
    return fmt::format(
        "the build differs: version {} (hash {}) against version {} (hash {}); --any-build mixes their times",
        earlier.build.version, earlier.build.program_hash, later.build.version, later.build.program_hash);
  }
  return std::nullopt;
}

}  // namespace gridbench
