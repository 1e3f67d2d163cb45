#include "harness/store/exhibits.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <set>

#include "harness/store/json.hpp"
#include "harness/system/messages.hpp"
#include "problems/case_file.hpp"
#include "problems/judge_format.hpp"
#include "problems/map_file.hpp"
#include "problems/scenario_reader.hpp"

namespace gridbench {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Answer, length, moves)

namespace {

namespace fs = std::filesystem;

/// A longer answer is left out of the JSON file. It is too long to draw, and has its own file.
constexpr std::size_t kMostMovesInJson = 1 << 20;

Exhibit exhibit_from(const nlohmann::json& json, const fs::path& path) {
  Exhibit exhibit;
  json.at("instance").get_to(exhibit.instance_id);
  json.at("solver").get_to(exhibit.solver);
  const auto* status = std::ranges::find(kStatusNames, json.at("status").get<std::string>());
  if (status == kStatusNames.end()) throw BadInput("its status is unknown");
  exhibit.status = static_cast<Status>(status - kStatusNames.begin());
  json.at("reason").get_to(exhibit.reason);
  json.at("wall_ns").get_to(exhibit.wall_ns);
  json.at("standard_error").get_to(exhibit.standard_error);
  if (json.contains("expected")) exhibit.expected = json["expected"].get<Answer>();
  if (json.contains("actual")) exhibit.actual = json["actual"].get<Answer>();
  if (const fs::path output = fs::path(path).replace_extension(".actual"); !exhibit.actual && fs::exists(output)) {
    exhibit.output = read_file(output, 2 * Grid::kMaxCells);
  }

  const fs::path case_path = path.parent_path() / fs::path(json.at("case").get<std::string>()).filename();
  const auto stored = CaseFile{case_path, json.at("problem").get<Problem>()}.open()->next();
  if (!stored) throw BadInput("its file holds no case");
  exhibit.instance = stored->instance;
  if (stored->label) exhibit.recipe = stored->label->recipe;
  return exhibit;
}

}  // namespace

std::optional<std::string> actual_text(const Exhibit& exhibit) {
  if (exhibit.output || !exhibit.actual) return exhibit.output;
  return format_answer(exhibit.instance.problem, *exhibit.actual);
}

std::string stem_of(const Exhibit& exhibit) {
  const auto short_hash = [](const std::string& text) { return XXH32(text.data(), text.size(), 0); };
  const bool id_is_ours = exhibit.instance_id.find_first_not_of("0123456789abcdef-") == std::string::npos;
  return fmt::format("{}-{}-{:08x}", name_of(exhibit.instance.problem),
                     id_is_ours ? exhibit.instance_id : std::to_string(short_hash(exhibit.instance_id)),
                     short_hash(exhibit.solver));
}

void write_exhibit(const fs::path& folder, const Exhibit& exhibit) {
  make_folder(folder);
  const std::string stem = stem_of(exhibit);
  const Instance& instance = exhibit.instance;
  const bool is_query = !fits_judge_format(instance);
  const std::string case_file = stem + (is_query ? ".scen" : ".in");
  if (is_query) replace_file(folder / (stem + ".map"), format_map(*instance.grid));
  // A failure has no comment line, so that the program that failed can read it.
  const std::string label = is_finding(exhibit.status) ? "" : format_label(label_for(instance, exhibit.recipe));
  replace_file(folder / case_file, is_query ? format_scenario(instance, stem + ".map") : label + format_case(instance));

  nlohmann::json json{{"instance", exhibit.instance_id},
                      {"problem", instance.problem},
                      {"case", case_file},
                      {"solver", exhibit.solver},
                      {"status", name_of(exhibit.status)},
                      {"reason", exhibit.reason},
                      {"wall_ns", exhibit.wall_ns},
                      {"standard_error", exhibit.standard_error}};
  for (const auto& [name, answer] : {std::pair("expected", &exhibit.expected), std::pair("actual", &exhibit.actual)}) {
    if (*answer && (*answer)->moves.size() <= kMostMovesInJson) json[name] = **answer;
  }
  if (is_finding(exhibit.status)) {
    if (exhibit.expected)
      replace_file(folder / (stem + ".expected"), format_answer(instance.problem, *exhibit.expected));
    if (const auto text = actual_text(exhibit)) replace_file(folder / (stem + ".actual"), *text);
  }
  replace_file(folder / (stem + ".json"), json_text(json));
}

void remove_exhibit(const fs::path& folder, const std::string& stem) {
  std::error_code ignored;
  for (const char* ending : {".json", ".in", ".scen", ".map", ".expected", ".actual"}) {
    fs::remove(folder / (stem + ending), ignored);
  }
}

void warn_of_lost_exhibit(const std::string& cause) { tell_user("warning: an example is left out: " + cause); }

std::vector<Exhibit> read_exhibits(const fs::path& folder, const std::function<void(const std::string&)>& on_damage) {
  std::set<fs::path> paths;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == ".json") paths.insert(entry.path());
  }
  std::vector<Exhibit> exhibits;
  exhibits.reserve(paths.size());
  for (const fs::path& path : paths) {
    try {
      exhibits.push_back(read_json(path, [&](const nlohmann::json& json) { return exhibit_from(json, path); }));
    } catch (const BadInput& damage) {
      on_damage(damage.what());
    }
  }
  return exhibits;
}

}  // namespace gridbench
