#include "harness/report/page/cards.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/files.hpp"
#include "base/messages.hpp"
#include "harness/report/drawing/drawing.hpp"
#include "harness/report/metrics.hpp"
#include "harness/report/page/json.hpp"
#include "harness/report/sentences.hpp"
#include "harness/store/rerun.hpp"
#include "problems/definition.hpp"

namespace gridbench::report {
namespace {

namespace fs = std::filesystem;

// The problems share these.
constexpr std::size_t kBytesOfCards = 550'000;
constexpr std::size_t kBytesOfSample = 650'000;

constexpr std::size_t kMostBytesOfText = 2000;
/// A drawing gets the first of these sides that fits its room.
constexpr std::array kSidesOfDrawing{200, 128, 80, 50, 30};
/// In pixels. Frames that lie no wider than this keep their size in a card, even on a phone.
constexpr int kWidthOfFrames = 320;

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

std::string start_of(const std::string& text, std::size_t most_bytes) {
  return text.size() > most_bytes ? text.substr(0, most_bytes) + "…\n(The rest is left out here.)" : text;
}

std::optional<std::string> start_of_file(const fs::path& path, std::size_t most_bytes) {
  const std::optional<std::string> text = first_bytes_of(path, most_bytes + 1);
  return text ? std::optional(start_of(*text, most_bytes)) : std::nullopt;
}

Json drawings_data(const SavedCase& saved, std::size_t most_bytes) {
  std::vector<std::pair<const char*, std::optional<Answer>>> answers;
  if (saved.actual) answers.emplace_back("Its answer", saved.actual);
  if (saved.expected && saved.expected != saved.actual) answers.emplace_back("The best answer known", saved.expected);
  if (answers.empty()) answers.emplace_back("No answer is known", std::nullopt);
  for (const int side : kSidesOfDrawing) {
    Json drawings = Json::array();
    for (const auto& [title, answer] : answers)
      drawings.push_back({{"title", title}, {"svg", draw_as_svg(saved.instance, answer, side, kWidthOfFrames)}});
    if (script_text(drawings).size() <= most_bytes) return drawings;
  }
  return Json::array();
}

/// From the results folder.
std::string stem_path(const Gallery::Case& kept) { return fmt::format("{}/{}", kept.folder_name, stem_of(kept.saved)); }

/// The case's own file comes first.
std::vector<std::string> files_of(const Gallery::Case& kept, const fs::path& results_folder) {
  std::vector<std::string> files;
  for (const char* ending : {".in", ".scen", ".map", ".expected", ".actual", ".json"}) {
    if (std::error_code ignored; fs::exists(results_folder / (stem_path(kept) + ending), ignored))
      files.push_back(stem_path(kept) + ending);
  }
  return files;
}

/// In the order of their drawings.
Json texts_data(const Gallery::Case& kept, const fs::path& results_folder, std::size_t most_bytes) {
  Json texts = Json::array();
  const auto add = [&](const char* title, const std::optional<std::string>& text) {
    if (text) texts.push_back({{"title", title}, {"text", text->empty() ? "(nothing)" : *text}});
  };
  const std::string& error = kept.saved.standard_error;
  // A compiler's first error causes the later ones, but a program's last words say why it ended.
  if (kept.saved.reason.starts_with(kDoesNotCompile)) {
    add("The compiler's message", start_of(error, most_bytes));
    return texts;
  }
  add("Actual", start_of_file(results_folder / (stem_path(kept) + ".actual"), most_bytes));
  add("Expected", start_of_file(results_folder / (stem_path(kept) + ".expected"), most_bytes));
  if (!error.empty())
    add("Standard error", error.size() > most_bytes ? "…" + error.substr(error.size() - most_bytes) : error);
  return texts;
}

/// All the notable instances first. The others are in the order of their hashes, so any first few are a random sample;
/// but the first few of each family come before the rest.
std::vector<const NamedInstance*> in_order_of_sampling(const ProblemResults& problem) {
  std::map<std::string, std::size_t> met;
  std::multimap<std::size_t, const NamedInstance*> by_rank;
  for (const NamedInstance& instance : problem.named_instances) {
    const std::size_t rank = instance.is_notable ? 0 : ++met[family_text(problem.groups[instance.group].workload)];
    by_rank.emplace(std::min(rank, InstanceNamer::kFewestOfFamily + 1), &instance);
  }
  std::vector<const NamedInstance*> instances;
  instances.reserve(by_rank.size());
  for (const auto& [rank, instance] : by_rank) instances.push_back(instance);
  return instances;
}

class InstanceWriter {
 public:
  InstanceWriter(const Manifest& manifest, const Analysis& analysis, const Galleries& galleries)
      : manifest_(manifest),
        analysis_(analysis),
        problem_(analysis.results),
        rerun_(manifest, problem_.problem),
        folder_(galleries.failures.results_folder) {
    for (const NamedInstance& instance : problem_.named_instances) named_[instance.id] = &instance;
    for (const InputRecord& input : manifest.inputs) inputs_[input.hash] = &input;
    for (const Gallery* gallery : {&galleries.slowest, &galleries.failures}) {
      for (const Gallery::Case& kept : gallery->cases) {
        if (kept.saved.instance.problem == problem_.problem) saved_.emplace(kept.saved.instance_id, &kept);
      }
    }
  }

  /// A point's `times` have, for each solver, its nanoseconds, the name of its status, or null if it did not try.
  /// `durations` has the words for each of those numbers.
  void add_sample(std::size_t most_bytes, Json& data) {
    Json sample = Json::array();
    Json durations = Json::object();
    std::size_t bytes = 0;
    for (const NamedInstance* instance : in_order_of_sampling(problem_)) {
      if (bytes > most_bytes || sample.size() == InstanceNamer::kMostSampled) break;
      Json point = instance_data(instance->id, saved_.contains(instance->id) ? saved_.at(instance->id) : nullptr);
      for (std::size_t solver = 0; solver < problem_.solver_count(); ++solver) {
        const TimeOrStatus outcome = problem_.groups[instance->group].columns[solver].outcomes[instance->place];
        Json& time = point["times"].emplace_back();
        if (outcome.attempted()) time = name_of(outcome.status());
        if (!outcome.solved()) continue;
        time = std::llround(*parse_number<double>(fmt::format("{:.3g}", outcome.nanoseconds())));
        constexpr std::size_t kBytesOfDuration = 22;
        if (durations.emplace(time.dump(), duration_text(time.get<double>())).second) bytes += kBytesOfDuration;
      }
      bytes += script_text(point).size();
      points_[instance->id] = sample.size();
      sample.push_back(std::move(point));
    }
    data.update({{"sample", std::move(sample)}, {"durations", std::move(durations)}});
    for (std::size_t solver = 0; solver < problem_.solver_count(); ++solver)
      data["solvers"][solver]["flags"] = asking_for(analysis_.label_of(solver));
  }

  /// For each solver that has any, its `cards`. Failures come smallest first, and others slowest first.
  Json gallery(const Gallery& gallery, std::size_t bytes_for_each) const {
    Json shares = Json::array();
    for (std::size_t solver = 0; solver < problem_.solver_count(); ++solver) {
      const std::vector<CardSubject> subjects = subjects_of(gallery, problem_, solver);
      if (subjects.empty()) continue;
      Json cards = cards_within(subjects, solver, bytes_for_each);
      const std::string& label = analysis_.label_of(solver);
      Json& share = shares.emplace_back(Json{
          {"solver", solver},
          {"id",
           fmt::format("{}-{}-{}", gallery.is_of_failures ? "failures" : "slowest", name_of(problem_.problem), solver)},
          {"title", fmt::format("{}: {} {}", name_of(problem_.problem), label, faults_text(analysis_, solver))}});
      if (const auto left_out = std::ssize(subjects) - std::ssize(cards); left_out > 0)
        share["note"] = fmt::format("The page had no room for {} of {}.", counted(left_out, "more saved case"), label);
      share["cards"] = std::move(cards);
    }
    return shares;
  }

  /// How each solver fared that failed or is a program. The others are left to the tables.
  Json fates() const {
    Json rows = Json::array();
    for (std::size_t solver = 0; solver < problem_.solver_count(); ++solver) {
      const SolverFigures& figures = analysis_.whole.standings.figures[solver];
      std::string fate = faults_text(analysis_, solver);
      if (fate.empty() && record_of(analysis_.label_of(solver)).command.empty()) continue;
      if (fate.empty())
        fate = figures.totals.attempted() == 0 ? "supports no instance" : "solved every instance that it attempted";
      rows.push_back(
          {{"solver", solver}, {"fate", fate}, {"solved", entry_data(usual_metric("solved").entry_of(figures))}});
    }
    return rows;
  }

 private:
  SolverRecord record_of(const std::string& label) const {
    for (const SolverRecord& solver : manifest_.solvers) {
      if (solver.problem == problem_.problem && solver.label == label) return solver;
    }
    return {problem_.problem, label, true, ""};
  }

  std::string asking_for(const std::string& label) const { return rerun_.asking_for(record_of(label)); }

  /// Without a verifier, a built-in solver's answer is only wrong beside a better one.
  std::string flags_to_repeat(std::size_t solver, Status status) const {
    const std::string& label = analysis_.label_of(solver);
    const auto& witnesses = traits_of(problem_.problem).witnesses;
    if (status != Status::wrong || witnesses.empty() || !record_of(label).command.empty()) return asking_for(label);
    std::set<std::string> others(witnesses.begin(), witnesses.end());
    if (const auto& ranking = analysis_.whole.standings.ranking; !ranking.empty())
      others.insert(analysis_.label_of(ranking.front()));
    others.erase(label);
    std::string flags = asking_for(label);
    for (const std::string& other : others) flags += asking_for(other);
    return flags;
  }

  std::string origin_text(const NamedInstance& instance) const {
    const Group& group = problem_.groups[instance.group];
    std::vector<std::string> parts;
    if (!group.workload.family.empty()) parts.push_back(workload_text(group.workload));
    parts.push_back(size_text({&group, 1}));
    if (instance.seed) parts.push_back(fmt::format("seed {}", *instance.seed));
    const std::optional<std::int64_t> number = instance.case_number();
    parts.push_back(number ? fmt::format("case {} of {}", *number, instance.dataset) : instance.dataset);
    if (const auto& query = instance.query) {
      parts.push_back(fmt::format("from ({}, {}) to ({}, {})", query->first.row, query->first.col, query->second.row,
                                  query->second.col));
    }
    if (instance.bucket) parts.push_back(fmt::format("bucket {}", *instance.bucket));
    return fmt::to_string(fmt::join(parts, ", "));
  }

  std::optional<CaseLocation> location_of(const NamedInstance* instance,
                                          const std::optional<std::string>& saved_path) const {
    if (instance == nullptr) return saved_path;
    const Group& group = problem_.groups[instance->group];
    const Workload& workload = group.workload;
    if (!workload.family.empty() && instance->seed && !instance->query) {
      return GeneratedCase{{problem_.problem, workload.family, group.rows, group.cols, workload.density.value_or(0),
                            *instance->seed, workload.params},
                           workload.density.has_value()};
    }
    const auto input = inputs_.find(instance->input_hash());
    if (saved_path || input == inputs_.end()) return saved_path;
    const CaseOfInput place{input->second, instance->case_number().value_or(0)};
    return rerun_.can_reach(place) ? std::optional<CaseLocation>(place) : std::nullopt;
  }

  /// Where it comes from, its files, and the commands that `run` and `draw` it. `run` has no solver yet.
  Json instance_data(const std::string& id, const Gallery::Case* kept) const {
    const NamedInstance* instance = named_.contains(id) ? named_.at(id) : nullptr;
    Json data = Json::object();
    if (instance != nullptr) {
      data = {{"family", family_text(problem_.groups[instance->group].workload)}, {"origin", origin_text(*instance)}};
    }
    std::optional<std::string> saved_path;
    if (const auto files = kept != nullptr ? files_of(*kept, folder_) : std::vector<std::string>(); !files.empty()) {
      saved_path = folder_ / files.front();
      data["files"] = files;
    }
    const std::optional<CaseLocation> location = location_of(instance, saved_path);
    if (!location) return data;
    data["run"] = rerun_.running(*location);
    if (const auto drawing = rerun_.drawing(*location)) data["draw"] = *drawing;
    // By this the page finds the path in the commands, if the folder has moved.
    if (std::holds_alternative<std::string>(*location))
      data["saved"] = {{"path", *saved_path}, {"word", shell_command({*saved_path})}};
    return data;
  }

  /// Without drawings.
  Json card_data(const CardSubject& subject, std::size_t solver, std::size_t room) const {
    const bool is_ok = subject.status == Status::ok;
    Json card = instance_data(subject.instance_id, subject.saved);
    card["title"] = fmt::format("{}: {}", analysis_.label_of(solver),
                                is_ok ? duration_text(subject.wall_ns) : std::string(name_of(subject.status)));
    card["reason"] = subject.reason.substr(0, kMostBytesOfText);
    card["flags"] = flags_to_repeat(solver, subject.status);
    if (points_.contains(subject.instance_id)) card["point"] = points_.at(subject.instance_id);
    if (named_.contains(subject.instance_id))
      card["size"] = size_text({&problem_.groups[named_.at(subject.instance_id)->group], 1});
    if (subject.saved != nullptr && !is_ok)
      card["texts"] = texts_data(*subject.saved, folder_, std::clamp<std::size_t>(room / 12, 80, kMostBytesOfText));
    return card;
  }

  Json cards_within(const std::vector<CardSubject>& subjects, std::size_t solver, std::size_t bytes) const {
    Json cards = Json::array();
    std::set<Status> statuses;
    std::size_t room = bytes;
    bool is_full = false;
    for (const CardSubject& subject : subjects) {
      const bool is_first = statuses.insert(subject.status).second;
      if (is_full && !is_first) continue;
      Json card = card_data(subject, solver, bytes);
      card["isFirstOfItsKind"] = is_first;
      room -= std::min(room, script_text(card).size());
      if (subject.saved != nullptr) {
        const Json& drawings = card["drawings"] = drawings_data(subject.saved->saved, room);
        room -= std::min(room, script_text(drawings).size());
        is_full |= drawings.empty();
      }
      if (is_first || !is_full) cards.push_back(std::move(card));
    }
    return cards;
  }

  const Manifest& manifest_;
  const Analysis& analysis_;
  const ProblemResults& problem_;
  Rerun rerun_;
  fs::path folder_;
  // Each by an instance's id, but for the inputs, which go by their hashes.
  std::map<std::string, const NamedInstance*> named_;
  std::map<std::string, const Gallery::Case*> saved_;
  std::map<std::string, std::size_t> points_;
  std::map<std::string, const InputRecord*, std::less<>> inputs_;
};

}  // namespace

std::set<std::string> Galleries::instance_ids() const {
  std::set<std::string> ids;
  for (const Gallery* gallery : {&failures, &slowest}) {
    for (const Gallery::Case& kept : gallery->cases) ids.insert(kept.saved.instance_id);
  }
  return ids;
}

Galleries read_galleries(const std::filesystem::path& results_folder) {
  // The manifest says which problems are the user's, and one of those may have the name of a built-in one.
  read_manifest(results_folder);
  std::error_code ignored;
  const fs::path absolute = fs::canonical(results_folder, ignored);
  Galleries galleries{{absolute, true}, {absolute, false}};
  for (const std::string_view name : {kFailuresFolder, kUnsolvedFolder, kSlowestFolder}) {
    Gallery& usual = name == kSlowestFolder ? galleries.slowest : galleries.failures;
    const auto note_damage = [&](const std::string& cause) { usual.damage = cause; };
    for (SavedCase& saved : read_saved_cases(results_folder / name, note_damage)) {
      // In folders of earlier versions, slowest/ holds timeouts too.
      (saved.status == Status::ok ? galleries.slowest : galleries.failures).cases.push_back({name, std::move(saved)});
    }
  }
  return galleries;
}

void add_instances(const Results& results, const std::vector<Analysis>& analyses, const Galleries& galleries,
                   Json& problems) {
  // A failure has two drawings and its texts, and matters more.
  constexpr std::size_t kSharesOfFailure = 3;
  std::size_t shares = 0;
  for (const ProblemResults& problem : results.problems) {
    for (std::size_t solver = 0; solver < problem.solver_count(); ++solver) {
      if (!subjects_of(galleries.failures, problem, solver).empty()) shares += kSharesOfFailure;
      if (!subjects_of(galleries.slowest, problem, solver).empty()) ++shares;
    }
  }
  const std::size_t share = kBytesOfCards / std::max<std::size_t>(shares, 1);
  for (std::size_t place = 0; place < analyses.size(); ++place) {
    InstanceWriter writer(results.manifest, analyses[place], galleries);
    Json& problem = problems[place];
    writer.add_sample(kBytesOfSample / analyses.size(), problem);
    problem["failures"] = writer.gallery(galleries.failures, kSharesOfFailure * share);
    problem["slowest"] = writer.gallery(galleries.slowest, share);
    problem["fates"] = problem["failures"].empty() ? Json::array() : writer.fates();
  }
}

}  // namespace gridbench::report
