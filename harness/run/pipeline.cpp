#include "harness/run/pipeline.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <mutex>
#include <numeric>
#include <vector>

#include "base/interrupts.hpp"
#include "base/messages.hpp"
#include "base/threads.hpp"
#include "gridbench/family.hpp"
#include "harness/judge/stored_forms.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/measurer.hpp"
#include "harness/run/batch_flow.hpp"
#include "harness/run/batcher.hpp"
#include "harness/run/schedule.hpp"
#include "harness/store/manifest.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

/// Tells how far a run is: in one line that a terminal rewrites, or in a plain line now and then for a log.
/// For any thread.
class ProgressLine {
 public:
  explicit ProgressLine(const Schedule& schedule);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  /// For an instance that an earlier run finished.
  void skip(const Part& part);
  void advance(const Part& part, std::int64_t instances, std::int64_t findings);

 private:
  std::mutex mutex_;
  std::int64_t total_;
  std::int64_t done_ = 0;
  std::int64_t findings_ = 0;
  double work_left_ = 0;
  double work_done_ = 0;
  std::int64_t start_ns_;
  double next_line_seconds_;
};

/// A guess at an instance's cost, in maze cells. It only has to be in proportion within one run.
double work_of(const Part& part) {
  constexpr double kWorkOfAnyInstance = 500;
  const double cells = part.mean_cells;
  return kWorkOfAnyInstance + (traits_of(part.problem).exponential ? cells * cells * cells / 4 : cells);
}

ProgressLine::ProgressLine(const Schedule& schedule)
    : total_(schedule.instance_count()), start_ns_(now_ns()), next_line_seconds_(messages_go_to_log() ? 2 : 0) {
  for (const Part& part : schedule.plan().parts) work_left_ += work_of(part) * schedule.shard().share_of(part);
  show_status(fmt::format("0 of {} instances", total_));
}

ProgressLine::~ProgressLine() { show_status(""); }

void ProgressLine::skip(const Part& part) {
  const std::scoped_lock lock(mutex_);
  ++done_;
  work_left_ -= work_of(part);
}

void ProgressLine::advance(const Part& part, std::int64_t instances, std::int64_t findings) {
  const std::scoped_lock lock(mutex_);
  done_ += instances;
  note_progress(done_, total_);
  findings_ += findings;
  work_done_ += work_of(part) * instances;
  work_left_ -= work_of(part) * instances;
  const double seconds = seconds_since(start_ns_);
  if (seconds < next_line_seconds_) return;
  const std::string line = fmt::format("{} of {} instances, about {} left{}", done_, total_,
                                       rounded_duration(seconds * std::max(work_left_, 0.0) / work_done_),
                                       findings_ > 0 ? fmt::format(", {} wrong or crashed", findings_) : "");
  if (!messages_go_to_log()) {
    show_status(line);
    next_line_seconds_ = seconds + 0.1;
  } else {
    tell_user(line);
    next_line_seconds_ = seconds + std::clamp(seconds / 4, 2.0, 300.0);
  }
}

/// How much running in parallel disturbed the times: a sample of the instances is timed again alone.
class DistortionSample {
 public:
  /// Keeps some of what it is offered, evenly by instance number. For any thread.
  void offer(std::int64_t number, const MeasuredCase& measured, const Solvers& solvers);

  /// Times as much of the sample as fits in a small share of `run_seconds`. Call when nothing else runs.
  std::vector<DistortionRecord> time_alone(Measurer& measurer, double run_seconds) const;

 private:
  struct Kept {
    Instance instance;
    std::string id;
    const Solvers* solvers = nullptr;
    std::vector<std::int64_t> parallel_ns;  ///< For each solver; 0 if it gave no answer.
    double seconds_to_repeat = 0;
  };

  std::mutex mutex_;
  std::map<std::uint64_t, Kept> kept_by_lot_;
};

constexpr std::size_t kMostKept = 48;
constexpr std::int64_t kMostCells = std::int64_t{1} << 23;

/// The sample may take the first share of the run's time, or the second if that is what one instance needs.
constexpr double kUsualShare = 0.015;
constexpr double kLargestShare = 0.1;
constexpr double kLeastSampleSeconds = 0.03;

void DistortionSample::offer(std::int64_t number, const MeasuredCase& measured, const Solvers& solvers) {
  if (measured.instance.grid->cell_count() > kMostCells) return;
  const std::uint64_t lot = Random(number).bits();
  const std::scoped_lock lock(mutex_);
  if (kept_by_lot_.size() == kMostKept && lot > kept_by_lot_.rbegin()->first) return;
  Kept kept{measured.instance, measured.id, &solvers, {}, 0};
  for (const std::vector<Measurement>& measurements : measured.measurements) {
    // An index is gone by then, and is not built twice. A first solve may be the only one that there can be.
    const Measurement& last = measurements.back();
    const bool can_repeat = last.status == Status::ok && !last.index_ns && !last.is_first_solve;
    kept.parallel_ns.push_back(can_repeat ? median_wall_ns(measurements) : 0);
    kept.seconds_to_repeat += 1e-9 * kept.parallel_ns.back() * measurements.size();
  }
  kept_by_lot_.emplace(lot, std::move(kept));
  if (kept_by_lot_.size() > kMostKept) kept_by_lot_.erase(std::prev(kept_by_lot_.end()));
}

std::vector<DistortionRecord> DistortionSample::time_alone(Measurer& measurer, double run_seconds) const {
  std::map<const Solvers*, std::vector<const Kept*>> chosen;
  double seconds = 0;
  for (const auto& [lot, kept] : kept_by_lot_) {
    const double share = chosen.contains(kept.solvers) ? kUsualShare : kLargestShare;
    if (seconds + kept.seconds_to_repeat > std::max(share * run_seconds, kLeastSampleSeconds)) continue;
    seconds += kept.seconds_to_repeat;
    chosen[kept.solvers].push_back(&kept);
  }

  std::map<std::pair<Problem, std::string>, std::vector<double>> log_ratios;
  for (const auto& [solvers, sample] : chosen) {
    std::vector<MeasuredCase> cases;
    for (const Kept* kept : sample) {
      MeasuredCase& measured = cases.emplace_back(kept->instance, solvers->size(), kept->id);
      for (std::size_t place = 0; place < solvers->size(); ++place) {
        if (kept->parallel_ns[place] == 0)
          measured.measurements[place].push_back(Measurement::ended(Status::unsupported, {}));
      }
    }
    measurer.measure(cases, *solvers, [](std::span<MeasuredCase>) {});
    for (std::size_t index = 0; index < cases.size(); ++index) {
      for (std::size_t place = 0; place < solvers->size(); ++place) {
        const std::vector<Measurement>& measurements = cases[index].measurements[place];
        if (measurements.back().status != Status::ok) continue;
        log_ratios[{cases[index].instance.problem, (*solvers)[place].label}].push_back(
            std::log(1.0 * sample[index]->parallel_ns[place] / median_wall_ns(measurements)));
      }
    }
  }

  std::vector<DistortionRecord> records;
  for (const auto& [solver, logs] : log_ratios) {
    const double mean = std::accumulate(logs.begin(), logs.end(), 0.0) / logs.size();
    records.push_back({solver.first, solver.second, static_cast<int>(logs.size()), std::exp(mean)});
  }
  return records;
}

double solve_ns_of(const std::vector<MeasuredCase>& cases) {
  double total = 0;
  for (const MeasuredCase& measured : cases) {
    if (measured.proof) total += measured.proof->wall_ns;
    for (const Reference& reference : measured.references) total += reference.wall_ns;
    for (const std::vector<Measurement>& measurements : measured.measurements) {
      for (const Measurement& measurement : measurements) total += measurement.wall_ns.value_or(0);
      if (!measured.indexes && !measurements.empty()) total += measurements.front().index_ns.value_or(0);
    }
  }
  return total;
}

class Pipeline {
 public:
  Pipeline(const Schedule& schedule, const PipelineSettings& settings, const NumberRanges& done, Recorder& recorder)
      : schedule_(schedule),
        settings_(settings),
        recorder_(recorder),
        progress_(schedule),
        batcher_(schedule, done, [&](const Task& task) { progress_.skip(*task.part); }),
        measurers_(settings.measure) {}

  PipelineResult run() {
    const std::int64_t start_ns = now_ns();
    const auto read = [&] {
      Batch batch = batcher_.next();
      return batch.tasks.empty() ? std::nullopt : std::optional(std::move(batch));
    };
    // A batch stays on one thread from its generation to its rows. No slow instance then holds up another's rows.
    BatchFlow<Batch>{read, [&](Batch& batch) { process(std::move(batch)); }}.run(settings_.jobs);
    measurers_.clear();

    PipelineResult result{tally_, {}};
    if (settings_.jobs > 1 && !interrupted()) {
      const CpuPin pin(settings_.pin);
      MeasureSettings unjudged = settings_.measure;
      unjudged.ask_reference = AskReference::never;
      unjudged.prove = false;
      unjudged.shares_programs = false;
      Measurer measurer(unjudged);
      stopping_others_on_failure([&] { result.distortions = sample_.time_alone(measurer, seconds_since(start_ns)); });
    }
    return result;
  }

 private:
  void process(Batch batch) {
    const CpuPin pin(settings_.pin);
    const Part& part = *batch.tasks.front().part;
    const Solvers& solvers = schedule_.solvers_of(part);
    std::vector<MeasuredCase> cases;
    cases.reserve(batch.tasks.size());
    for (const Task& task : batch.tasks) {
      std::shared_ptr<SharedIndexes>& indexes = batch.indexes[cases.size()];
      cases.emplace_back(recorder_.case_to_measure(task)).indexes = std::move(indexes);
    }
    measurers_.local().measure(cases, solvers, [&](std::span<MeasuredCase> finished) {
      const auto tasks = std::span(batch.tasks).subspan(finished.data() - cases.data(), finished.size());
      const Tally tally = recorder_.record(tasks, finished);
      progress_.advance(part, tally.instances, tally.findings);
      for (std::size_t index = 0; settings_.jobs > 1 && index < tasks.size(); ++index) {
        sample_.offer(tasks[index].number, finished[index], solvers);
      }
      const std::scoped_lock lock(mutex_);
      tally_.add(tally);
    });
    batcher_.learn(batch.tasks, solve_ns_of(cases));
  }

  const Schedule& schedule_;
  const PipelineSettings& settings_;
  Recorder& recorder_;
  ProgressLine progress_;
  Batcher batcher_;
  DistortionSample sample_;
  tbb::enumerable_thread_specific<Measurer> measurers_;
  std::mutex mutex_;
  Tally tally_;
};

}  // namespace

PipelineResult run_pipeline(const Schedule& schedule, const PipelineSettings& settings, const NumberRanges& done,
                            Recorder& recorder) {
  PipelineResult result;
  with_threads(settings.threads, [&] { result = Pipeline(schedule, settings, done, recorder).run(); });
  return result;
}

}  // namespace gridbench
