#include "harness/report/page/data/rerun.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/text.hpp"
#include "problems/definition.hpp"

namespace gridbench::report {
namespace {

/// Those that can change what becomes of one solve.
constexpr auto kKeptFlags =
    std::to_array<std::string_view>({"--timeout", "--cpu-timeout", "--index-timeout", "--memory", "--solver-threads",
                                     "--counters", "--vector-target", "--compile", "--run-with"});

/// Undoes shell_command(), and parts "--flag=value".
std::vector<std::string> words_of_command(std::string_view command) {
  std::vector<std::string> words(1);
  bool is_quoted = false;
  for (std::size_t place = 0; place < command.size(); ++place) {
    const char letter = command[place];
    if (letter == '\'') {
      is_quoted = !is_quoted;
    } else if (letter == '\\' && !is_quoted && place + 1 < command.size()) {
      words.back() += command[++place];
    } else if ((letter == ' ' && !is_quoted) || (letter == '=' && words.back().starts_with("--"))) {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  return words;
}

}  // namespace

Rerun::Rerun(const Manifest& manifest) : manifest_(manifest), words_(words_of_command(manifest.command)) {}

std::vector<std::string> Rerun::uses_of(std::string_view flag) const {
  std::vector<std::string> uses;
  for (std::size_t place = 1; place + 1 < words_.size(); ++place) {
    if (words_[place] == flag) uses.insert(uses.end(), {words_[place], words_[place + 1]});
  }
  return uses;
}

Json Rerun::of_problem(Problem problem) const {
  std::vector<std::string> flags;
  for (const std::string_view flag : kKeptFlags) std::ranges::move(uses_of(flag), std::back_inserter(flags));
  if (manifest_.settings.any_shortest) flags.emplace_back("--any-shortest");
  if (manifest_.settings.prove) flags.emplace_back("--prove");
  const std::vector<std::string> asked = uses_of("--problem");
  return {{"program", words_.front().empty() ? "gridbench" : words_.front()},
          {"problem", asked.empty() ? std::string(name_of(problem)) : asked.back()},
          {"flags", flags},
          {"mapFlags", uses_of("--map")}};
}

Json Rerun::of_solver(Problem problem, const std::string& label) const {
  for (const SolverRecord& solver : manifest_.solvers) {
    if (solver.problem != problem || solver.label != label || solver.command.empty()) continue;
    // A varied program's label holds "=", where a name would end.
    std::string name = label;
    std::ranges::replace(name, '=', '-');
    return Json::array({"--" + (solver.protocol.empty() ? "external" : solver.protocol), name + "=" + solver.command});
  }
  return Json::array({"--solvers", split_at_first(label, '#').first});
}

Json Rerun::of_dataset(const std::string& dataset) const {
  Json data{{"name", dataset}};
  if (std::ranges::count(manifest_.inputs, dataset, &InputRecord::name) != 1) return data;
  const auto word = std::find_if(words_.begin() + 1, words_.end(), [&](const std::string& path) {
    return path != "-" && std::filesystem::path(path).filename() == dataset;
  });
  if (word == words_.end()) return data;
  // A suite's cases are counted over all its problems, and its shards over those that run.
  const bool is_suite = dataset.ends_with(".toml");
  const std::int64_t instances = std::ranges::find(manifest_.inputs, dataset, &InputRecord::name)->instances;
  const auto is_of_first_problem = [&](const SolverRecord& solver) {
    return solver.problem == manifest_.solvers.front().problem;
  };
  if (is_suite && !(uses_of("--problem").empty() && std::ranges::all_of(manifest_.solvers, is_of_first_problem)))
    return data;
  data.update({{"path", *word}, {"instances", instances}, {"isSuite", is_suite}});
  return data;
}

}  // namespace gridbench::report
