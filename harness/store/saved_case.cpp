#include "harness/store/saved_case.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <set>

#include "base/messages.hpp"
#include "base/text.hpp"
#include "harness/store/json.hpp"
#include "problems/cases/case_file.hpp"
#include "problems/definition.hpp"
#include "problems/maps/map_file.hpp"
#include "problems/maps/scenario.hpp"

namespace gridbench {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Cell, row, col)

namespace {

namespace fs = std::filesystem;

bool is_built_in_problem(Problem problem) { return problem != Problem::own; }

/// A field or a longer answer is left out of the JSON file, and has its own file.
bool fits_json(const Answer& answer) {
  constexpr std::size_t kMostBytes = 1 << 20;
  return answer.field.empty() && (answer.text ? *answer.text : answer.moves).size() <= kMostBytes;
}

/// In this format a program's text is under "moves".
nlohmann::json json_of(const Answer& answer) {
  return {{"length", answer.text ? 0 : answer.length}, {"moves", answer.text.value_or(answer.moves)}};
}

Answer answer_from(const nlohmann::json& json, bool is_text) {
  return is_text ? Answer::of_text(json.at("moves")) : Answer{json.at("length"), json.at("moves")};
}

/// The ending and the text.
std::pair<std::string, std::string> case_file_of(const SavedCase& saved, const std::string& map_name) {
  const Instance& instance = saved.instance;
  if (saved.case_file) return *saved.case_file;
  if (!fits_case_format(instance)) return {".scen", format_scenario(instance, map_name)};
  // A failure has no comment line, so that the program that failed can read it.
  const bool has_label = saved.status == Status::ok && is_built_in_problem(instance.problem);
  return {".in", (has_label ? format_label(label_for(instance, saved.recipe)) : "") + format_case(instance)};
}

/// A field is stored only where it is wrong. The right one is worked out again, unless that takes long.
void add_fields_to_draw(SavedCase& saved, const fs::path& path) {
  constexpr std::int64_t kMostCellsToSearch = 1 << 20;
  constexpr std::size_t kMostBytesOfNumber = 512;
  const Instance& instance = saved.instance;
  if (saved.output) saved.actual = read_answer(instance, *saved.output).answer;
  if (const fs::path file = fs::path(path).replace_extension(".expected"); fs::exists(file)) {
    saved.expected = read_answer(instance, read_file(file, kMostBytesOfNumber * instance.grid->cell_count())).answer;
  } else if (instance.grid->cell_count() <= kMostCellsToSearch) {
    saved.expected = rules_of(instance.problem).verified_answer(instance);
    if (saved.status == Status::ok) saved.actual = saved.expected;
  }
}

SavedCase saved_case_from(const nlohmann::json& json, const fs::path& path) {
  SavedCase saved;
  json.at("instance").get_to(saved.instance_id);
  json.at("solver").get_to(saved.solver);
  const auto* status = std::ranges::find(kStatusNames, json.at("status").get<std::string>());
  if (status == kStatusNames.end()) throw BadInput("its status is unknown");
  saved.status = static_cast<Status>(status - kStatusNames.begin());
  json.at("reason").get_to(saved.reason);
  json.at("wall_ns").get_to(saved.wall_ns);
  json.at("standard_error").get_to(saved.standard_error);
  // Only a user's problem has its ends here. Its name may be that of a built-in one too.
  const Problem problem = recorded_problem(json.at("problem").get<std::string>(), json.contains("start"));
  const auto read_answers = [&](bool are_text) {
    if (json.contains("expected")) saved.expected = answer_from(json["expected"], are_text);
    if (json.contains("actual")) saved.actual = answer_from(json["actual"], are_text);
  };
  if (const fs::path output = fs::path(path).replace_extension(".actual");
      !json.contains("actual") && fs::exists(output)) {
    saved.output = read_file(output, 2 * Grid::kMaxCells);
  }

  const fs::path case_path = path.parent_path() / fs::path(json.at("case").get<std::string>()).filename();
  if (json.contains("start")) {
    saved.instance = {
        problem, std::make_shared<const Grid>(read_map(TextInput::of_file(fs::path(path).replace_extension(".map")))),
        json["start"].get<Cell>(), json.at("goal").get<Cell>()};
    const Instance& instance = saved.instance;
    if (!instance.grid->contains(instance.start) || !instance.grid->contains(instance.goal)) {
      throw BadInput("its start or its goal is off the map");
    }
    saved.case_file = {case_path.extension() == ".scen" ? ".scen" : ".in", read_file(case_path, 4 * Grid::kMaxCells)};
    read_answers(true);
    return saved;
  }
  const auto stored = CaseFile{case_path, problem, {}, Grouping::whole_file}.open()->next();
  if (!stored) throw BadInput("its file holds no case");
  saved.instance = stored->instance;
  read_answers(problem == Problem::own || !saved.instance.later_cases.empty());
  for (std::optional<Answer>* answer : {&saved.expected, &saved.actual}) {
    if (*answer) *answer = with_moves_to_draw(saved.instance, std::move(**answer));
  }
  if (json.value("has_field", false)) add_fields_to_draw(saved, path);
  if (stored->label) saved.recipe = stored->label->recipe;
  return saved;
}

}  // namespace

std::optional<std::string> actual_text(const SavedCase& saved) {
  if (saved.output || !saved.actual) return saved.output;
  return format_answer(saved.instance, *saved.actual);
}

std::string stem_of(const SavedCase& saved) {
  const auto short_hash = [](const std::string& text) { return XXH32(text.data(), text.size(), 0); };
  const bool id_is_ours = saved.instance_id.find_first_not_of("0123456789abcdef-") == std::string::npos;
  return fmt::format("{}-{}-{:08x}", split_at_first(name_of(saved.instance.problem), ':').first,
                     id_is_ours ? saved.instance_id : std::to_string(short_hash(saved.instance_id)),
                     short_hash(saved.solver));
}

void write_saved_case(const fs::path& folder, const SavedCase& saved) {
  make_folder(folder);
  const std::string stem = stem_of(saved);
  const Instance& instance = saved.instance;
  const auto [ending, case_text] = case_file_of(saved, stem + ".map");
  const std::string case_file = stem + ending;
  if (ending == ".scen" || !is_built_in_problem(instance.problem)) {
    replace_file(folder / (stem + ".map"), format_map(*instance.grid));
  }
  replace_file(folder / case_file, case_text);

  nlohmann::json json{
      {"instance", saved.instance_id}, {"problem", instance.problem},           {"case", case_file},
      {"solver", saved.solver},        {"status", name_of(saved.status)},       {"reason", saved.reason},
      {"wall_ns", saved.wall_ns},      {"standard_error", saved.standard_error}};
  if (!is_built_in_problem(instance.problem)) json.update({{"start", instance.start}, {"goal", instance.goal}});
  for (const auto& [name, answer] : {std::pair("expected", &saved.expected), std::pair("actual", &saved.actual)}) {
    if (*answer && fits_json(**answer)) json[name] = json_of(**answer);
    if (*answer && !(*answer)->field.empty()) json["has_field"] = true;
  }
  if (saved.status != Status::ok) {
    if (saved.expected) replace_file(folder / (stem + ".expected"), format_answer(instance, *saved.expected));
    if (const auto text = actual_text(saved)) replace_file(folder / (stem + ".actual"), *text);
  }
  replace_file(folder / (stem + ".json"), json_text(json));
}

void remove_saved_case(const fs::path& folder, const std::string& stem) {
  std::error_code ignored;
  for (const char* ending : {".json", ".in", ".scen", ".map", ".expected", ".actual"}) {
    fs::remove(folder / (stem + ending), ignored);
  }
}

void warn_of_lost_case(const std::string& cause) { tell_user("warning: an example is left out: " + cause); }

std::vector<SavedCase> read_saved_cases(const fs::path& folder,
                                        const std::function<void(const std::string&)>& on_damage) {
  std::set<fs::path> paths;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == ".json") paths.insert(entry.path());
  }
  std::vector<SavedCase> saved_cases;
  saved_cases.reserve(paths.size());
  for (const fs::path& path : paths) {
    try {
      saved_cases.push_back(read_json(path, [&](const nlohmann::json& json) { return saved_case_from(json, path); }));
    } catch (const BadInput& damage) {
      on_damage(damage.what());
    }
  }
  return saved_cases;
}

}  // namespace gridbench
