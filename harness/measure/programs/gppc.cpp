#include "harness/measure/programs/gppc.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/messages.hpp"
#include "harness/external/ending.hpp"
#include "harness/measure/disturbance.hpp"
#include "harness/measure/external_timer.hpp"
#include "harness/measure/pauses.hpp"
#include "harness/measure/programs/gppc_folder.hpp"
#include "harness/measure/single_solve.hpp"
#include "problems/gppc_format.hpp"

namespace gridbench {
namespace {

/// Enough that loading an index hardly counts, and few enough that rows keep reaching the disk.
constexpr std::size_t kQueriesForProcess = 500;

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
    Limits limits = limits_of_process(limits_);
    limits.timeout = limits_.index_timeout;
    const ProgramRun build = folder_.build_index(limits);
    check_started(solver_, build);
    if (bad_ending_of(build, limits)) return unprepared(build, limits_, "an index");
    index_bytes_ = folder_.index_bytes();

    *limits.timeout -= std::chrono::nanoseconds(build.report.wall_ns);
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

  /// A query is blamed only for what happens in a process that has no other, since an entry that dies loses the
  /// answers in its buffer, and so hides how far it got.
  void answer_all(const Places& places) {
    std::optional<BadEnding> crash;
    for (std::vector<Places> to_do{places}; !to_do.empty();) {
      const Places asked = std::move(to_do.back());
      to_do.pop_back();
      if (asked.empty()) continue;
      const GppcPass pass = run_on(asked);
      if (auto ending = bad_ending_of(pass.run, limits_); ending && ending->status == Status::crash)
        crash = std::move(ending);
      const auto [timed, untimed] = keep_answers(asked, pass);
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
    if (crash && std::ranges::none_of(places, crashed) && !std::exchange(has_warned_, true))
      tell_user(fmt::format("warning: {} crashed, though no one query is to blame: {}", solver_.label, crash->reason));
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

  /// Returns the queries that are left: those that have a time but no path, and those that have no time.
  std::pair<Places, Places> keep_answers(const Places& asked, const GppcPass& pass) {
    std::string_view output = pass.run.output;
    if (bad_ending_of(pass.run, limits_)) output = output.substr(0, output.rfind('\n') + 1);
    const std::int64_t reference_ns = yardstick_ns();
    std::pair<Places, Places> left;
    for (std::size_t index = 0; index < asked.size(); ++index) {
      const Query& query = queries_[asked[index]];
      const std::optional<std::int64_t> time_ns = pass.times_ns[index];
      const auto line = time_ns ? take_gppc_line(output, query.start, query.goal) : std::nullopt;
      if (!line) {
        (time_ns ? left.first : left.second).push_back(asked[index]);
        continue;
      }
      Measurement measurement = limits_.timeout && *time_ns > limits_.timeout->count()
                                    ? Measurement::ended(Status::timeout, timeout_reason(limits_))
                                    : Measurement::of_read(read_gppc_line(
                                          {instance_.problem, instance_.grid, query.start, query.goal}, *line));
      measurement.wall_ns = time_ns;
      measurement.yardstick_ns = reference_ns;
      measurement.peak_bytes = pass.run.report.peak_bytes;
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
  bool has_warned_ = false;
};

}  // namespace

std::unique_ptr<GridProgram> gppc_entry(const PreparedSolver& solver, const Instance& instance, const Limits& limits,
                                        const ComingQueries& coming) {
  return std::make_unique<GppcEntry>(solver, instance, limits, coming);
}

}  // namespace gridbench
