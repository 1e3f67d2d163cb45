// Times an entry of the Grid-based Path Planning Competition, as its start kit builds it.
//
// An entry loads its index each time that it starts, so it is given many queries at once, ahead of their turn. Each
// repeat has a process of its own.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/messages.hpp"
#include "base/scratch_folder.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "gridbench/grid.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/single_solve.hpp"
#include "harness/measure/timers/conversation.hpp"
#include "harness/measure/timers/programs.hpp"
#include "harness/process/ending.hpp"
#include "harness/process/pauses.hpp"
#include "harness/process/program.hpp"
#include "harness/process/shell_words.hpp"
#include "problems/gppc_format.hpp"
#include "problems/maps/map_file.hpp"

namespace gridbench {
namespace {

struct GppcPass {
  ProgramRun run;
  /// For each query, its `time_cost`, if result.csv has got that far.
  std::vector<std::optional<std::int64_t>> times_ns;
};

/// The folder in which an entry works on one grid, and single runs of the entry there.
class GppcFolder {
 public:
  /// `grid` must outlive it.
  GppcFolder(const std::string& command, const Grid& grid);

  /// With -pre.
  ProgramRun build_index(const Limits& limits) const;
  std::int64_t index_bytes() const;

  /// With -check. The entry is ended if it shows no progress for `limits.timeout`, to which `load_time` is added once.
  /// Its wait for a CPU does not count.
  GppcPass check(std::span<const std::pair<Cell, Cell>> queries, const Limits& limits,
                 std::chrono::nanoseconds load_time) const {
    return with_second_try([&](SecondTry& second) { return try_to_check(queries, limits, load_time, second); });
  }

 private:
  GppcPass try_to_check(std::span<const std::pair<Cell, Cell>> queries, const Limits& limits,
                        std::chrono::nanoseconds load_time, SecondTry& second) const;

  const Grid& grid_;
  ScratchFolder folder_;
  std::string command_;
};

namespace fs = std::filesystem;

constexpr std::string_view kGppcMap = "grid.map";
constexpr std::string_view kGppcScenario = "grid.map.scen";
constexpr std::string_view kGppcIndex = "index_data";
constexpr std::string_view kGppcTimes = "result.csv";
/// Kits before 1.2.0, and so the entries of the competition's archive, always send their two streams here.
constexpr std::string_view kGppcOutput = "run.stdout";
constexpr std::string_view kGppcErrors = "run.stderr";

std::uintmax_t size_or_zero(const fs::path& file) {
  std::error_code missing;
  const std::uintmax_t size = fs::file_size(file, missing);
  return missing ? 0 : size;
}

/// Its last `most` bytes, or nothing if it is missing.
std::string end_of_file(const fs::path& path, std::size_t most) {
  const std::uintmax_t size = size_or_zero(path);
  std::string text(std::min<std::uintmax_t>(size, most), '\0');
  std::ifstream(path, std::ios::binary)
      .seekg(static_cast<std::streamoff>(size - text.size()))
      .read(text.data(), std::ssize(text));
  return text;
}

void add_redirected_streams(const fs::path& folder, std::size_t most_output, ProgramRun& run) {
  run.output = plain_text(run.output + end_of_file(folder / kGppcOutput, most_output));
  run.error_tail += end_of_file(folder / kGppcErrors, kKeptErrorBytes);
  note_complaints(run.error_tail, run.complaints);
}

/// The last line of an entry that was cut short may lack digits, so it counts only with its line end.
std::vector<std::optional<std::int64_t>> read_times(const fs::path& file, std::size_t queries, bool ended_well) {
  std::vector<std::optional<std::int64_t>> times(queries);
  std::string text = plain_text(end_of_file(file, kMostOutputBytes));
  if (!ended_well) text.erase(text.rfind('\n') + 1);
  const std::vector<std::string_view> lines = split(text, "\n");
  if (lines.empty()) return times;

  const std::vector<std::string_view> names = split(lines.front(), ", ");
  const auto field = [&](std::string_view line, std::string_view name) {
    for (auto column = names.begin(); column != names.end() && *column != name; ++column)
      line = split_at_first(line, ',').second;
    return trimmed(split_at_first(line, ',').first);
  };
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const auto query = parse_number<std::size_t>(field(line, "experiment_id"));
    const auto time = parse_number<double>(field(line, "time_cost"));
    if (query && *query < queries && time >= 0 && time < 1e18) times[*query] = static_cast<std::int64_t>(*time);
  }
  return times;
}

GppcFolder::GppcFolder(const std::string& command, const Grid& grid)
    : grid_(grid), command_(fmt::format("cd {} && {}", shell_command({folder_.path()}), for_any_folder(command))) {
  make_folder(folder_.path() / kGppcIndex);
  folder_.write(kGppcMap, format_map(grid));
}

ProgramRun GppcFolder::build_index(const Limits& limits) const {
  ProgramRun run = run_program(fmt::format("{} -pre {}", command_, kGppcMap), "", limits, kMostOutputBytes);
  folder_.require_room();
  add_redirected_streams(folder_.path(), kMebibyte, run);
  return run;
}

std::int64_t GppcFolder::index_bytes() const {
  std::uintmax_t bytes = 0;
  std::error_code gone;
  for (fs::recursive_directory_iterator file(folder_.path() / kGppcIndex, gone), end; file != end; file.increment(gone))
    bytes += size_or_zero(file->path());
  return static_cast<std::int64_t>(bytes);
}

GppcPass GppcFolder::try_to_check(std::span<const std::pair<Cell, Cell>> queries, const Limits& limits,
                                  std::chrono::nanoseconds load_time, SecondTry& second) const {
  const fs::path times = folder_.path() / kGppcTimes;
  std::error_code missing;
  for (const std::string_view name : {kGppcTimes, kGppcOutput, kGppcErrors}) fs::remove(folder_.path() / name, missing);
  folder_.write(kGppcScenario, gppc_scenario(grid_, kGppcMap, queries));

  constexpr std::size_t kBytesForPoint = 12;
  const std::size_t most_output = kMostOutputBytes + kBytesForPoint * static_cast<std::size_t>(grid_.cell_count());
  const auto has_flooded = [&] {
    return size_or_zero(folder_.path() / kGppcOutput) + size_or_zero(folder_.path() / kGppcErrors) > most_output;
  };
  RunningProgram entry(fmt::format("{} -check {} {}", command_, kGppcMap, kGppcScenario), "", limits_of_process(limits),
                       most_output);
  // Its output is buffered, but the kit flushes result.csv after each query. An entry that does not may be ended too
  // early, and is then given fewer queries at a time.
  std::int64_t progress_ns = now_ns();
  const std::int64_t loaded_ns = progress_ns + load_time.count();
  ProcessUsage at_progress;
  std::uintmax_t size = 0;
  for (std::size_t steps = 0; entry.listen() && !has_flooded();) {
    const std::int64_t now = now_ns();
    if (const std::uintmax_t grown = size_or_zero(times); grown > size && steps++ <= queries.size()) {
      size = grown;
      progress_ns = now;
      at_progress = ProcessUsage::of(entry.processes());
    }
    const std::int64_t silent_ns = now - std::max(progress_ns, loaded_ns);
    if (is_past(limits.timeout, silent_ns) &&
        is_past(limits.timeout, silent_ns - waited_ns_since(at_progress, entry, now - progress_ns))) {
      break;
    }
  }
  GppcPass pass{entry.finish(&second), {}};
  if (has_flooded()) {
    pass.run.output_was_cut = true;
  } else {
    folder_.require_room();
    add_redirected_streams(folder_.path(), most_output, pass.run);
  }
  const bool ended_well = !bad_ending_of(pass.run, limits);
  pass.times_ns = read_times(times, queries.size(), ended_well);
  return pass;
}

/// Of the time that a process waited for a CPU, what falls to `part_ns` of its life.
std::int64_t share_of_waiting(std::int64_t part_ns, const WatcherReport& process) {
  const double share = static_cast<double>(part_ns) / static_cast<double>(std::max(part_ns, process.wall_ns));
  return std::llround(share * static_cast<double>(process.waited_ns));
}

/// Enough that loading an index hardly counts, and few enough that rows keep reaching the disk.
constexpr std::size_t kQueriesForProcess = 500;

/// The start kit holds a coordinate in 16 bits, with a sign.
constexpr int kLongestGppcSide = 32'767;

class GppcEntry final : public GridProgram {
 public:
  GppcEntry(const PreparedSolver& solver, Instance instance, const Limits& limits, const ComingQueries& coming)
      : solver_(solver),
        instance_(std::move(instance)),
        limits_(limits),
        folder_(solver.program.command, *instance_.grid) {
    for (const auto& [start, goal] : coming.ends) queries_[place_of(start, goal)].wanted += coming.repeats;
  }

  /// The index's time includes loading it once, since many entries do part of their work there.
  std::optional<Measurement> prepare() override {
    if (std::max(instance_.grid->rows(), instance_.grid->cols()) > kLongestGppcSide) {
      return Measurement::ended(Status::unsupported,
                                fmt::format("the GPPC's coordinates allow a side of at most {}", kLongestGppcSide));
    }
    Limits limits = limits_of_process(limits_);
    limits.timeout = limits_.index_timeout;
    const ProgramRun build = folder_.build_index(limits);
    check_started(solver_, build);
    if (bad_ending_of(build, limits)) return unprepared(build, limits_, "an index");
    index_bytes_ = folder_.index_bytes();

    *limits.timeout -= std::chrono::nanoseconds(build.report.wall_ns - build.report.waited_ns);
    const ProgramRun load = folder_.check({}, limits, {}).run;
    // A crash may be down to the empty scenario. If not, the queries will show it.
    if (const auto ending = bad_ending_of(load, limits); ending && !is_finding(ending->status))
      return unprepared(load, limits_, "an index");
    load_ns_ = load.report.wall_ns;
    index_ns_ = build.report.wall_ns + load_ns_;
    return std::nullopt;
  }

  Measurement answer(const Instance& instance) override {
    const std::size_t place = place_of(instance.start, instance.goal);
    if (queries_[place].ready.empty()) answer_all(due_with(place));
    std::vector<Measurement>& ready = queries_[place].ready;
    Measurement measurement = std::move(ready.front());
    ready.erase(ready.begin());
    return measurement;
  }

 private:
  struct Query {
    Cell start;
    Cell goal;
    std::int64_t wanted = 0;
    std::int64_t made = 0;
    std::vector<Measurement> ready = {};
  };
  using Places = std::vector<std::size_t>;

  std::size_t place_of(Cell start, Cell goal) {
    const auto [known, is_new] = places_.try_emplace({start.row, start.col, goal.row, goal.col}, queries_.size());
    if (is_new) queries_.push_back({start, goal});
    return known->second;
  }

  /// That query, and its neighbours that are at the same repeat.
  Places due_with(std::size_t asked) const {
    Places due;
    const std::size_t first = asked / kQueriesForProcess * kQueriesForProcess;
    for (std::size_t place = first; place < std::min(first + kQueriesForProcess, queries_.size()); ++place) {
      const Query& query = queries_[place];
      if (place == asked || (query.made == queries_[asked].made && query.made < query.wanted)) due.push_back(place);
    }
    return due;
  }

  /// A query is blamed for what happens in a process that has no other, since an entry that dies loses the answers in
  /// its buffer, and so hides how far it got. A crash that no query repeats alone stays with the one that it struck.
  void answer_all(const Places& places) {
    std::optional<std::pair<std::size_t, Measurement>> first_crash;  // With the query that it struck.
    for (std::vector<Places> to_do{places}; !to_do.empty();) {
      const Places asked = std::move(to_do.back());
      to_do.pop_back();
      if (asked.empty()) continue;
      const GppcPass pass = run_on(asked);
      const auto [timed, untimed] = keep_answers(asked, pass);
      if (const auto ending = bad_ending_of(pass.run, limits_);
          !first_crash && ending && ending->status == Status::crash)
        first_crash.emplace(untimed.empty() ? asked.back() : untimed.front(), failure_in(pass));
      if (asked.size() == 1) {
        if (!timed.empty() || !untimed.empty()) keep(asked.front(), failure_in(pass));
        continue;
      }
      // The first query of either kind is likely the cause. In case it is not, the others go on in halves.
      for (const Places& part : {untimed, timed}) {
        if (part.empty()) continue;
        const auto middle = part.begin() + (std::ssize(part) + 1) / 2;
        to_do.emplace_back(middle, part.end());
        to_do.emplace_back(part.begin() + 1, middle);
        to_do.emplace_back(1, part.front());
      }
    }
    const auto crashed = [&](std::size_t place) { return queries_[place].ready.back().status == Status::crash; };
    if (!first_crash || std::ranges::any_of(places, crashed)) return;
    auto& [place, crash] = *first_crash;
    if (places.size() > 1) crash.reason += "; this query passes in a process of its own";
    queries_[place].ready.pop_back();
    keep(place, std::move(crash));
  }

  GppcPass run_on(const Places& places) const {
    std::vector<std::pair<Cell, Cell>> ends;
    ends.reserve(places.size());
    for (const std::size_t place : places) ends.emplace_back(queries_[place].start, queries_[place].goal);
    // The entry's own clock decides a timeout. Ours only ends one that hangs, and must not be the stricter.
    constexpr std::chrono::milliseconds kSlack(250);
    Limits limits = limits_;
    if (limits.timeout) *limits.timeout += kSlack;
    GppcPass pass;
    do_without_pause([&] { pass = folder_.check(ends, limits, std::chrono::nanoseconds(3 * load_ns_)); }, [] {});
    return pass;
  }

  /// Returns the queries that are left: those that have a time, and those that have none. One with a time is left if it
  /// has no path, or may be late only for want of a CPU. The entry's clock cannot tell that, but a process of its own
  /// can.
  std::pair<Places, Places> keep_answers(const Places& asked, const GppcPass& pass) {
    std::string_view output = pass.run.output;
    if (bad_ending_of(pass.run, limits_)) output = output.substr(0, output.rfind('\n') + 1);
    const std::int64_t reference_ns = reference_loop_ns();
    const WatcherReport& process = pass.run.report;
    std::pair<Places, Places> left;
    for (std::size_t index = 0; index < asked.size(); ++index) {
      const Query& query = queries_[asked[index]];
      const std::optional<std::int64_t> time_ns = pass.times_ns[index];
      const auto line = time_ns ? take_gppc_line(output, query.start, query.goal) : std::nullopt;
      const bool seems_late = line && is_past(limits_.timeout, *time_ns);
      if (!line || (seems_late && asked.size() > 1 && !is_past(limits_.timeout, *time_ns - process.waited_ns))) {
        (time_ns ? left.first : left.second).push_back(asked[index]);
        continue;
      }
      const std::int64_t waited_ns = seems_late ? share_of_waiting(*time_ns, process) : 0;
      Measurement measurement = is_past(limits_.timeout, *time_ns - waited_ns)
                                    ? Measurement::ended(Status::timeout, timeout_reason(limits_))
                                    : Measurement::of_read(read_gppc_line(
                                          {instance_.problem, instance_.grid, query.start, query.goal}, *line));
      if (seems_late) measurement.waited_ns = waited_ns;
      measurement.wall_ns = time_ns;
      measurement.reference_loop_ns = reference_ns;
      measurement.peak_bytes = process.peak_bytes;
      if (measurement.status != Status::ok) measurement.text = text_to_keep(*line, pass.run.error_tail);
      keep(asked[index], std::move(measurement));
    }
    return left;
  }

  Measurement failure_in(const GppcPass& pass) const {
    return unanswered(pass.run, limits_,
                      pass.times_ns.front() ? "printing a path for the query" : "a time in result.csv");
  }

  void keep(std::size_t place, Measurement measurement) {
    Query& query = queries_[place];
    ++query.made;
    if (measurement.status != Status::ok) query.wanted = 0;
    measurement.index_ns = index_ns_;
    measurement.index_bytes = index_bytes_;
    query.ready.push_back(std::move(measurement));
  }

  const PreparedSolver& solver_;
  Instance instance_;
  Limits limits_;
  GppcFolder folder_;
  std::vector<Query> queries_;  ///< Each pair of ends once, in the order of the run.
  std::map<std::array<int, 4>, std::size_t> places_;
  std::int64_t load_ns_ = 0;
  std::int64_t index_ns_ = 0;
  std::int64_t index_bytes_ = 0;
};

}  // namespace

std::unique_ptr<SolverTimer> gppc_timer(const PreparedSolver& solver, const TimingMethod& method,
                                        ComingQueries coming) {
  return grid_program_timer(
      solver, method, [coming = std::move(coming)](const auto& same, const Instance& instance, const Limits& limits) {
        return std::make_unique<GppcEntry>(same, instance, limits, coming);
      });
}

}  // namespace gridbench
