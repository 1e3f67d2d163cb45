#include "harness/measure/built_in_timer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "harness/measure/clock.hpp"
#include "harness/measure/crash_guard.hpp"
#include "harness/measure/single_solve.hpp"

namespace gridbench {
namespace {

/// A solve is timed again until its times add up to this, which is about a hundred steps of the clock.
constexpr double kEnoughNs = 1000;
constexpr std::size_t kMostSamples = 16;

/// A solve that had to map new scratch memory is timed again, unless it is so long that this hardly shows.
constexpr std::int64_t kLongSolveNs = 200'000'000;

/// With this many instances in a pass, they are each other's decoys.
constexpr std::size_t kInstancesThatUntrain = 512;

/// Gives every solver the grid in the cache, whoever ran before it.
void load_into_cache(const Grid& grid) {
  constexpr std::int64_t kMostCells = std::int64_t{1} << 23;
  constexpr std::size_t kWordsInLine = 8;
  if (grid.cell_count() > kMostCells || grid.rows() > 1 << 14) return;
  std::uint64_t sum = 0;
  for (int row = 0; row < grid.rows(); ++row) {
    const auto words = grid.free_bits(row);
    for (std::size_t word = 0; word < words.size(); word += kWordsInLine) sum += words[word];
  }
  asm volatile("" : : "r"(sum));
}

/// Leaves out samples that an interrupt or a migration hit.
double mean_without_outliers(std::span<double> samples) {
  std::ranges::sort(samples);
  constexpr double kClockSteps = 100;
  const double ceiling = 3 * std::max(samples[(samples.size() - 1) / 2], 0.0) + kClockSteps;
  const auto end = std::ranges::upper_bound(samples, ceiling);
  return std::accumulate(samples.begin(), end, 0.0) / static_cast<double>(end - samples.begin());
}

}  // namespace

struct BuiltInTimer::Measurement {
  Trial* trial = nullptr;
  Attempt attempt;
  std::array<double, kMostSamples> samples{};
  std::size_t sample_count = 0;
  double total_ns = 0;
  double cpu_share = 1;
  bool was_warmed = false;
  bool is_done = false;
};

/// Reading the CPU clock is a system call that takes longer than a short solve. So it is read once in a while, and
/// the solves in between get the share of that stretch for which the thread had a CPU.
class BuiltInTimer::CpuShare {
 public:
  explicit CpuShare(clockid_t clock) : clock_(clock), cpu_ns_(read_clock(clock)), wall_ns_(now_ns()) {}

  void add(Measurement& measurement, std::int64_t start_ns, std::int64_t end_ns) {
    constexpr std::int64_t kStretchNs = 200'000;
    waiting_.push_back(&measurement);
    solving_ns_ += end_ns - start_ns;
    if (end_ns - wall_ns_ >= kStretchNs) settle();
  }

  void settle() {
    if (waiting_.empty()) return;
    const std::int64_t cpu_ns = read_clock(clock_);
    const std::int64_t wall_ns = now_ns();
    // A thread often loses its CPU between solves, at this very system call. That is not to lower their share.
    const bool one_thread = clock_ == CLOCK_THREAD_CPUTIME_ID;
    const std::int64_t span_ns = std::max<std::int64_t>(one_thread ? solving_ns_ : wall_ns - wall_ns_, 1);
    double share = static_cast<double>(cpu_ns - cpu_ns_) / static_cast<double>(span_ns);
    if (one_thread) share = std::min(share, 1.0);
    for (Measurement* measurement : waiting_) measurement->cpu_share = share;
    waiting_.clear();
    solving_ns_ = 0;
    cpu_ns_ = cpu_ns;
    wall_ns_ = wall_ns;
  }

 private:
  clockid_t clock_;
  std::int64_t cpu_ns_;
  std::int64_t wall_ns_;
  std::int64_t solving_ns_ = 0;
  std::vector<Measurement*> waiting_;
};

void BuiltInTimer::time_repeat(std::span<Trial* const> trials, const Contestant& contestant, std::size_t place,
                               std::int64_t give_up_ns, bool use_decoys) {
  const bool on_many_threads = contestant.parallel && method_.limits.threads > 1;
  std::vector<Measurement> measurements(trials.size());
  std::vector<Measurement*> unfinished;
  for (std::size_t index = 0; index < trials.size(); ++index) {
    measurements[index].trial = trials[index];
    const std::vector<Attempt>& earlier = trials[index]->attempts[place];
    if (!earlier.empty()) measurements[index].attempt.answer = earlier.back().answer;
    unfinished.push_back(&measurements[index]);
  }

  for (bool first_pass = true; !unfinished.empty() && now_ns() < give_up_ns; first_pass = false) {
    const Instance& first = unfinished.front()->trial->instance;
    if (method_.careful && use_decoys && first.grid->cell_count() <= contestant.max_cells &&
        (first_pass || unfinished.size() < kInstancesThatUntrain)) {
      decoys_.run(contestant, first, method_.limits, workspace_);
    }
    CpuShare cpu(on_many_threads ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_THREAD_CPUTIME_ID);
    for (Measurement* measurement : unfinished) {
      solve(*measurement, contestant, cpu);
      if (measurement->total_ns > kEnoughNs * 100 && now_ns() >= give_up_ns) break;
    }
    cpu.settle();
    std::erase_if(unfinished, [](const Measurement* measurement) { return measurement->is_done; });
  }

  for (Measurement& measurement : measurements) {
    if (!measurement.is_done) continue;
    Attempt& attempt = measurement.attempt;
    if (measurement.sample_count > 0) {
      const double wall_ns =
          std::max(mean_without_outliers({measurement.samples.data(), measurement.sample_count}), 1.0);
      attempt.wall_ns = std::llround(wall_ns);
      if (!on_many_threads || method_.alone) attempt.cpu_ns = std::llround(wall_ns * measurement.cpu_share);
    }
    measurement.trial->attempts[place].push_back(std::move(attempt));
  }
}

void BuiltInTimer::solve(Measurement& measurement, const Contestant& contestant, CpuShare& cpu) {
  const Trial& trial = *measurement.trial;
  if (method_.careful) {
    workspace_.warm_scratch();
    load_into_cache(*trial.instance.grid);
  }
  SingleSolve solve;
  {
    const SolveInProgress in_progress(contestant.label, trial.instance, trial.id);
    solve = solve_once(contestant, trial.instance, method_.limits, workspace_);
  }

  Attempt& attempt = measurement.attempt;
  if (solve.status != Status::ok) {
    attempt = Attempt::ended(solve.status, std::move(solve.reason));
    measurement.sample_count = 0;
    measurement.is_done = true;
    if (solve.status == Status::unsupported) return;
  } else if (!attempt.answer || *attempt.answer != solve.answer) {
    const bool is_first_solve = measurement.sample_count == 0 && !measurement.was_warmed;
    (is_first_solve ? attempt.answer : attempt.second_answer) = std::make_shared<const Answer>(std::move(solve.answer));
    measurement.is_done = !is_first_solve;
  }
  attempt.peak_bytes = static_cast<std::int64_t>(workspace_.peak_bytes());
  attempt.expanded = static_cast<std::int64_t>(workspace_.expanded());
  attempt.lower_bound = workspace_.bounds().lower;
  cpu.add(measurement, solve.start_ns, solve.end_ns);

  const std::int64_t elapsed_ns = solve.end_ns - solve.start_ns;
  if (method_.careful && !measurement.is_done && workspace_.outgrew_scratch() && elapsed_ns < kLongSolveNs &&
      !std::exchange(measurement.was_warmed, true)) {
    return;
  }
  const double sample_ns = static_cast<double>(elapsed_ns) - clock_overhead_ns();
  measurement.samples[measurement.sample_count++] = sample_ns;
  measurement.total_ns += sample_ns;
  measurement.is_done = measurement.is_done || !method_.careful || measurement.total_ns >= kEnoughNs ||
                        measurement.sample_count == kMostSamples;
}

}  // namespace gridbench
