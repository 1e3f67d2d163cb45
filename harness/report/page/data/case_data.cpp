#include "harness/report/page/data/case_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <set>
#include <tuple>

#include "harness/report/drawing/drawing.hpp"

namespace gridbench::report {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostBytesOfText = 2000;
/// A drawing gets the first of these sides that fits its room.
constexpr std::array kSidesOfDrawing{200, 128, 80, 50, 30};

/// What a card is about: a saved case, or else only what the rows say.
struct CardSubject {
  Status status = Status::ok;
  std::string instance_id;
  std::string reason;
  double wall_ns = 0;
  double cells = 0;
  const Gallery::Case* saved = nullptr;
};

CardSubject subject_of(const Example& example, const ProblemResults& problem, std::size_t solver) {
  const NamedInstance& instance = *std::ranges::find(problem.named_instances, example.instance_id, &NamedInstance::id);
  const Group& group = problem.groups[instance.group];
  const TimeOrStatus outcome = group.columns[solver].outcomes[instance.place];
  return {example.status, example.instance_id, example.reason, outcome.solved() ? outcome.nanoseconds() : 0,
          group.cells()};
}

/// The solver's saved cases; and its examples, where no saved case is as small or as slow.
std::vector<CardSubject> subjects_of(const Gallery& gallery, const ProblemResults& problem, std::size_t solver) {
  const std::string& label = problem.solvers[solver].label;
  std::vector<CardSubject> subjects;
  for (const Gallery::Case& kept : gallery.cases) {
    const SavedCase& saved = kept.saved;
    if (saved.instance.problem != problem.problem || saved.solver != label) continue;
    subjects.push_back({saved.status, saved.instance_id, saved.reason, static_cast<double>(saved.wall_ns),
                        static_cast<double>(saved.instance.grid->cell_count()), &kept});
  }
  const auto rank_of = [&](const CardSubject& subject) {
    return gallery.is_of_failures ? subject.cells : -subject.wall_ns;
  };
  for (const Example& example : problem.examples) {
    if (example.solver != label || (example.status != Status::ok) != gallery.is_of_failures) continue;
    const CardSubject subject = subject_of(example, problem, solver);
    const auto stands_in = [&](const CardSubject& other) {
      return other.status == subject.status &&
             (other.instance_id == subject.instance_id || rank_of(other) <= rank_of(subject) + 0.5);
    };
    if (std::ranges::none_of(subjects, stands_in)) subjects.push_back(subject);
  }
  std::ranges::stable_sort(subjects, {}, rank_of);
  return subjects;
}

/// Null if there is no such file.
Json start_of_file(const fs::path& path, std::size_t most_bytes) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return {};
  std::string text(most_bytes + 1, '\0');
  text.resize(file.read(text.data(), std::ssize(text)).gcount());
  return text.size() > most_bytes ? text.substr(0, most_bytes) + "…\n(The file has the rest.)" : text;
}

Json drawings_data(const SavedCase& saved, std::size_t most_bytes) {
  std::vector<std::pair<const char*, std::optional<Answer>>> answers;
  if (saved.actual) answers.emplace_back("Its answer", saved.actual);
  if (saved.expected && saved.expected != saved.actual) answers.emplace_back("The best answer known", saved.expected);
  if (answers.empty()) answers.emplace_back("No answer is known", std::nullopt);
  for (const int side : kSidesOfDrawing) {
    Json drawings = Json::array();
    for (const auto& [title, answer] : answers)
      drawings.push_back(Json::array({title, draw_as_svg(saved.instance, answer, side)}));
    if (script_text(drawings).size() <= most_bytes) return drawings;
  }
  return Json::array();
}

/// Without drawings.
Json card_data(const CardSubject& subject, const Gallery& gallery, std::size_t room) {
  const std::size_t most_of_text = std::clamp<std::size_t>(room / 12, 80, kMostBytesOfText);
  Json card{
      {"outcome", subject.status == Status::ok ? duration_text(subject.wall_ns) : std::string(name_of(subject.status))},
      {"reason", subject.reason.substr(0, kMostBytesOfText)}};
  if (subject.saved == nullptr) return card;
  const SavedCase& saved = subject.saved->saved;
  const std::string stem = fmt::format("{}/{}", subject.saved->folder_name, stem_of(saved));
  for (const std::string_view ending : {".in", ".scen", ".map", ".expected", ".actual", ".json"}) {
    const std::string file = stem + std::string(ending);
    if (std::error_code ignored; !fs::exists(gallery.results_folder / file, ignored)) continue;
    card["files"].push_back(file);
    if (!card.contains("input")) card["input"] = file;
  }
  if (!gallery.is_of_failures) return card;
  Json& texts = card["texts"];
  texts["expected"] = start_of_file(gallery.results_folder / (stem + ".expected"), most_of_text);
  texts["actual"] = start_of_file(gallery.results_folder / (stem + ".actual"), most_of_text);
  const std::string& error = saved.standard_error;
  if (!error.empty())
    texts["error"] = error.size() > most_of_text ? "…" + error.substr(error.size() - most_of_text) : error;
  return card;
}

}  // namespace

std::size_t solvers_in(const Gallery& gallery, const Analysis& analysis) {
  std::size_t count = 0;
  for (std::size_t solver = 0; solver < analysis.results.solver_count(); ++solver) {
    if (!subjects_of(gallery, analysis.results, solver).empty()) ++count;
  }
  return count;
}

Json gallery_data(const Gallery& gallery, const Analysis& analysis, const InstancePlaces& places,
                  std::size_t bytes_for_each) {
  Json shares = Json::array();
  for (std::size_t solver = 0; solver < analysis.results.solver_count(); ++solver) {
    const std::vector<CardSubject> subjects = subjects_of(gallery, analysis.results, solver);
    if (subjects.empty()) continue;
    Json cards = Json::array();
    std::set<Status> statuses;
    std::size_t room = bytes_for_each;
    bool is_full = false;
    for (const CardSubject& subject : subjects) {
      const bool is_first = statuses.insert(subject.status).second;
      if (is_full && !is_first) continue;
      Json card = card_data(subject, gallery, bytes_for_each);
      card["solver"] = solver;
      if (const auto place = places.find(subject.instance_id); place != places.end()) card["instance"] = place->second;
      room -= std::min(room, script_text(card).size());
      if (subject.saved != nullptr) {
        const Json& drawings = card["drawings"] = drawings_data(subject.saved->saved, room);
        room -= std::min(room, script_text(drawings).size());
        is_full |= drawings.empty();
      }
      if (is_first || !is_full) cards.push_back(std::move(card));
    }
    shares.push_back({{"solver", solver}, {"leftOut", subjects.size() - cards.size()}, {"cases", std::move(cards)}});
  }
  return shares;
}

}  // namespace gridbench::report
