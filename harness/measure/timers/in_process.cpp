#include "harness/measure/timers/in_process.hpp"

#include <oneapi/tbb/task_arena.h>
#include <sys/resource.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "harness/measure/clock.hpp"
#include "harness/measure/kernel_counters.hpp"
#include "harness/measure/single_solve.hpp"
#include "harness/measure/timers/warm_up.hpp"
#include "problems/grid_layout.hpp"

namespace gridbench {
namespace {

/// A solve is timed again until its times add up to this, which is about a hundred steps of the clock.
constexpr double kEnoughNs = 1000;
constexpr std::size_t kMostSamples = 16;

/// A solve that had to map new scratch memory is timed again, unless it is so long that this hardly shows.
constexpr std::int64_t kLongSolveNs = 200'000'000;

/// With this many instances in a pass, they are each other's warm-up grids.
constexpr std::size_t kInstancesThatUntrain = 512;

/// The solves of one instance in one turn.
struct Sampling {
  const Instance* instance = nullptr;
  std::size_t place = 0;
  const SolveFunction* solve = nullptr;
  std::size_t solves = 0;
  std::size_t sample_count = 0;
  double total_ns = 0;
  std::vector<double> kernel_counts;  ///< Summed over the samples.
  double cpu_share = 1;
  bool is_done = false;
  // Each pass touches the members above, which therefore lie together.
  std::shared_ptr<const Answer> answer;
  std::array<double, kMostSamples> samples{};
  std::int64_t first_ns = 0;
  Measurement* measurement = nullptr;

  /// A failure, or a second answer, ends the sampling.
  void add_result(SingleSolve&& result) {
    if (result.status != Status::ok) {
      *measurement = Measurement::ended(result.status, std::move(result.reason));
      answer = nullptr;
      sample_count = 0;
      is_done = true;
    } else if (!answer || *answer != result.answer) {
      is_done = answer != nullptr;
      (is_done ? measurement->second_answer : answer) = std::make_shared<const Answer>(std::move(result.answer));
    }
  }

  void add_sample(double sample_ns) {
    samples[sample_count++] = sample_ns;
    total_ns += sample_ns;
    is_done = is_done || total_ns >= kEnoughNs || sample_count == kMostSamples;
  }

  /// Leaves out samples that an interrupt or a migration hit.
  double mean_ns() {
    constexpr double kClockSteps = 100;
    const std::span taken(samples.data(), sample_count);
    std::ranges::sort(taken);
    const auto end = std::ranges::upper_bound(taken, 3 * std::max(taken[(sample_count - 1) / 2], 0.0) + kClockSteps);
    return std::max(std::accumulate(taken.begin(), end, 0.0) / static_cast<double>(end - taken.begin()), 1.0);
  }
};

/// Reading the CPU clock is a system call that takes longer than a short solve. So it is read once in a while, and
/// the solves in between get the share of that stretch for which the thread had a CPU.
class CpuShare {
 public:
  explicit CpuShare(clockid_t clock) : clock_(clock), cpu_ns_(read_clock(clock)), wall_ns_(now_ns()) {}

  void add(Sampling& sampling, std::int64_t start_ns, std::int64_t end_ns) {
    constexpr std::int64_t kStretchNs = 200'000;
    waiting_.push_back(&sampling);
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
    for (Sampling* sampling : waiting_) sampling->cpu_share = share;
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
  std::vector<Sampling*> waiting_;
};

/// Unlike hash_of(), it takes the bytes as they lie, which is quicker and misses no write.
std::uint64_t hash_of_memory(const Grid& grid) {
  const std::size_t words = GridLayout::words_per_row(grid.cols()) * static_cast<std::size_t>(grid.rows());
  const std::uint64_t hash = XXH3_64bits_withSeed(GridLayout::words(grid), words * sizeof(std::uint64_t), grid.cols());
  return XXH3_64bits_withSeed(grid.values().data(), grid.values().size_bytes(), hash);
}

/// Finds the grids that the solver changes in a turn, by their hashes before and after.
///
/// A look after every solve would sweep the cache between the queries on a large grid. So there is one at the end.
/// Since a later solve may undo a change, there is one after the first pass too, and for a small grid after its first
/// solve.
class GridGuard {
 public:
  GridGuard(Instances instances, bool is_wanted) {
    for (std::size_t place = 0; is_wanted && place < instances.size(); ++place) {
      const Grid* grid = instances[place]->grid.get();
      if (stretches_.empty() || stretches_.back().grid != grid)
        stretches_.push_back({grid, hash_of_memory(*grid), place});
      stretches_.back().end = place + 1;
    }
  }

  /// For places in rising order.
  void look_after_first_solve(std::size_t place) {
    constexpr std::int64_t kMostBytes = 1 << 20;
    for (; next_ < stretches_.size() && stretches_[next_].begin <= place; ++next_) {
      const Grid& grid = *stretches_[next_].grid;
      if (grid.cell_count() / 8 + std::ssize(std::as_bytes(grid.values())) <= kMostBytes) stretches_[next_].look();
    }
  }

  void look_at_all() {
    for (Stretch& stretch : stretches_) stretch.look();
  }

  void fail_changed_grids(Turn& turn) {
    look_at_all();
    for (const Stretch& stretch : stretches_) {
      for (std::size_t place = stretch.begin; stretch.is_changed && place < stretch.end; ++place) {
        turn[place] = Measurement::ended(Status::wrong, "it wrote to the grid, which a solver may only read");
        turn[place]->changed_grid = true;
      }
    }
  }

 private:
  /// Neighbouring instances that have one grid.
  struct Stretch {
    const Grid* grid;
    std::uint64_t hash;
    std::size_t begin;
    std::size_t end = 0;
    bool is_changed = false;

    void look() { is_changed = is_changed || hash_of_memory(*grid) != hash; }
  };

  std::vector<Stretch> stretches_;
  std::size_t next_ = 0;
};

/// Gives every solver the grid in the cache, whoever ran before it.
void load_into_cache(const Grid& grid) {
  constexpr std::int64_t kMostCells = std::int64_t{1} << 23;
  constexpr std::size_t kMostValues = kMostCells / 64;  // They take as much room as those cells.
  constexpr std::size_t kWordsInLine = 8;
  if (grid.cell_count() > kMostCells || grid.rows() > 1 << 14) return;
  std::uint64_t sum = 0;
  for (int row = 0; row < grid.rows(); ++row) {
    const auto words = grid.free_bits(row);
    for (std::size_t word = 0; word < words.size(); word += kWordsInLine) sum += words[word];
  }
  const std::span<const double> values = grid.values();
  for (std::size_t place = 0; values.size() <= kMostValues && place < values.size(); place += kWordsInLine)
    sum += std::bit_cast<std::uint64_t>(values[place]);
  asm volatile("" : : "r"(sum));
}

std::int64_t page_faults_so_far() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_minflt;
}

/// Of the time that the thread waited for a CPU in a turn, gives each solve its part.
void share_out_waiting(std::int64_t waited_ns, Turn& turn) {
  const auto time_off_cpu = [](const std::optional<Measurement>& measurement) {
    // A shorter solve cannot hold another thread's time slice. Its CPU time is a share of its neighbours' too.
    constexpr std::int64_t kShortestWaitNs = 1'000'000;
    const std::int64_t wall_ns = measurement ? measurement->wall_ns.value_or(0) : 0;
    if (wall_ns < kShortestWaitNs) return 0.0;
    return static_cast<double>(std::max<std::int64_t>(wall_ns - measurement->cpu_ns.value_or(wall_ns), 0));
  };
  double all_off_cpu = 0;
  for (const std::optional<Measurement>& measurement : turn) all_off_cpu += time_off_cpu(measurement);
  // Time off the CPU beyond what the thread waited for one was the solver's own choice, such as a sleep.
  const double forced_share = std::min(static_cast<double>(waited_ns) / std::max(all_off_cpu, 1.0), 1.0);
  const std::int64_t loop_ns = reference_loop_ns();
  for (std::optional<Measurement>& measurement : turn) {
    if (!measurement || !measurement->wall_ns) continue;
    measurement->reference_loop_ns = loop_ns;
    measurement->waited_ns = std::llround(forced_share * time_off_cpu(measurement));
  }
}

class InProcessTimer final : public SolverTimer {
 public:
  /// `watcher` may be null.
  InProcessTimer(PreparedSolver solver, TimingMethod method, bool guards_grids, CallWatcher* watcher,
                 BoundsWatcher watch_bounds = {})
      : solver_(std::move(solver)),
        method_(std::move(method)),
        guards_grids_(guards_grids),
        watcher_(watcher),
        arena_(method_.limits.threads) {
    workspace_.offer_counters(solver_.counters);
    workspace_.watch_bounds(std::move(watch_bounds));
  }

  Turn build_indexes(Instances instances) override {
    Turn failures(instances.size());
    if (!solver_.has_index) return failures;
    if (!std::ranges::all_of(instances, [&](const Instance* each) { return indexes_.contains(each->grid.get()); })) {
      decltype(indexes_) still_needed;
      for (const Instance* instance : instances) still_needed.insert(indexes_.extract(instance->grid.get()));
      indexes_ = std::move(still_needed);
      GridGuard guard(instances, guards_grids_);
      for (std::size_t place = 0; place < instances.size(); ++place) {
        const Grid* grid = instances[place]->grid.get();
        if (!indexes_.contains(grid))
          indexes_.emplace(grid, arena_.execute([&] { return build(*instances[place], place); }));
      }
      guard.fail_changed_grids(failures);
    }
    for (std::size_t place = 0; place < instances.size(); ++place) {
      const Index& index = index_for(*instances[place]);
      if (index.status != Status::ok && !failures[place])
        failures[place] = Measurement::ended(index.status, index.reason);
    }
    return failures;
  }

  Turn time(Instances instances, TurnRules rules) override {
    if (!method_.careful) rules.warms_up = rules.solves_again = false;
    Turn turn = build_indexes(instances);
    std::vector<Sampling> samplings;
    samplings.reserve(instances.size());
    for (std::size_t place = 0; place < instances.size(); ++place) {
      if (turn[place]) continue;
      Sampling& sampling = samplings.emplace_back();
      sampling.instance = instances[place];
      sampling.place = place;
      sampling.measurement = &turn[place].emplace();
      sampling.solve = solver_.has_index ? &index_for(*instances[place]).solve : &solver_.solve;
    }
    GridGuard guard(instances, guards_grids_);
    const std::int64_t waited_before_ns = method_.careful ? waited_for_cpu_ns() : 0;
    arena_.execute([&] { take_samples(samplings, rules, guard); });
    for (Sampling& sampling : samplings) sampling.is_done ? finish(sampling) : turn[sampling.place].reset();
    if (method_.careful) share_out_waiting(waited_for_cpu_ns() - waited_before_ns, turn);
    guard.fail_changed_grids(turn);
    // Other solvers have their turns now, so this one is not to sit on more scratch memory than it may keep.
    if (workspace_.outgrew_scratch()) workspace_.merge_blocks();
    return turn;
  }

  std::unique_ptr<SolverTimer> sharing_indexes() override {
    auto timer = std::make_unique<InProcessTimer>(solver_, method_, guards_grids_, watcher_);
    timer->indexes_ = indexes_;
    return timer;
  }

 private:
  /// The timing loop: passes over the instances that need more samples, each after a warm-up.
  void take_samples(std::span<Sampling> samplings, TurnRules rules, GridGuard& guard) {
    if (!kernel_counters_) kernel_counters_.emplace(method_.kernel_counters);
    std::vector<Sampling*> unfinished;
    for (Sampling& sampling : samplings) unfinished.push_back(&sampling);
    for (int pass = 0; !unfinished.empty() && now_ns() < rules.give_up_ns; ++pass) {
      if (pass == 1) guard.look_at_all();
      if (rules.warms_up && (pass == 0 || unfinished.size() < kInstancesThatUntrain))
        warm_up_.run(solver_, *unfinished[0]->solve, *unfinished[0]->instance, method_.limits, workspace_, watcher_);
      CpuShare cpu(is_on_many_threads() ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_THREAD_CPUTIME_ID);
      for (const Grid* cached = nullptr; Sampling * sampling : unfinished) {
        const Grid* grid = sampling->instance->grid.get();
        if (method_.careful) workspace_.warm_scratch();
        if (method_.careful && std::exchange(cached, grid) != grid) load_into_cache(*grid);
        take_sample(*sampling, rules.solves_again, cpu);
        guard.look_after_first_solve(sampling->place);
        if (sampling->total_ns > kEnoughNs * 100 && now_ns() >= rules.give_up_ns) break;
      }
      cpu.settle();
      std::erase_if(unfinished, [](const Sampling* sampling) { return sampling->is_done; });
    }
  }

  void take_sample(Sampling& sampling, bool solves_again, CpuShare& cpu) {
    const bool may_fault = solves_again && !workspace_.scratch_is_mapped();
    const std::int64_t faults = may_fault ? page_faults_so_far() : 0;
    sampling.kernel_counts.resize(method_.kernel_counters.size());

    if (watcher_ != nullptr) watcher_->begin(Call::solve, sampling.place);
    kernel_counters_->start();
    SingleSolve solve = solve_once(solver_, *sampling.solve, *sampling.instance, method_.limits, workspace_);
    kernel_counters_->add_to(sampling.kernel_counts.data());
    const auto [start_ns, end_ns, status] = std::tuple(solve.start_ns, solve.end_ns, solve.status);
    if (watcher_ != nullptr) watcher_->end(end_ns - start_ns);

    sampling.add_result(std::move(solve));
    if (status == Status::unsupported) return;
    cpu.add(sampling, start_ns, end_ns);
    const double sample_ns = static_cast<double>(end_ns - start_ns) - clock_overhead_ns();
    const bool is_first = sampling.solves++ == 0;
    if (is_first) sampling.first_ns = std::llround(sample_ns);
    if (solves_again && is_first && !sampling.is_done && end_ns - start_ns < kLongSolveNs &&
        (workspace_.outgrew_scratch() || (may_fault && page_faults_so_far() > faults))) {
      return sampling.kernel_counts.clear();
    }
    sampling.add_sample(sample_ns);
    sampling.is_done = sampling.is_done || !solves_again;
    if (sampling.is_done) add_usage(*sampling.measurement);
  }

  /// Of the solve that has just ended.
  void add_usage(Measurement& measurement) const {
    measurement.peak_bytes = static_cast<std::int64_t>(workspace_.peak_bytes());
    measurement.expanded = static_cast<std::int64_t>(workspace_.expanded());
    const Bounds bounds = workspace_.bounds();
    measurement.lower_bound = bounds.lower;
    measurement.upper_bound = bounds.upper;
    for (std::size_t place = 0; place < solver_.counters.size(); ++place)
      measurement.counters[solver_.counters[place]] = static_cast<double>(workspace_.counts()[place]);
  }

  void finish(Sampling& sampling) const {
    Measurement& measurement = *sampling.measurement;
    measurement.answer = std::move(sampling.answer);
    if (sampling.sample_count == 0) return;
    const double wall_ns = sampling.mean_ns();
    measurement.wall_ns = std::llround(wall_ns);
    if (sampling.solves > 1) measurement.first_ns = std::max<std::int64_t>(sampling.first_ns, 1);
    if (!is_on_many_threads() || method_.alone) measurement.cpu_ns = std::llround(wall_ns * sampling.cpu_share);
    for (std::size_t place = 0; place < sampling.kernel_counts.size(); ++place) {
      const double count = sampling.kernel_counts[place] / static_cast<double>(sampling.sample_count);
      if (!std::isnan(count)) measurement.counters[method_.kernel_counters[place]] = count;
    }
    if (!solver_.has_index) return;
    measurement.index_ns = index_for(*sampling.instance).build_ns;
    measurement.index_bytes = index_for(*sampling.instance).bytes;
  }

  std::shared_ptr<const Index> build(const Instance& instance, std::size_t place) {
    if (watcher_ != nullptr) watcher_->begin(Call::build, place);
    std::shared_ptr<Index> index = build_index(solver_, instance, method_.limits);
    if (watcher_ == nullptr) return index;
    watcher_->end(index->build_ns);
    // The allocator's figure includes its padding, so it stands only for an index that is plainly not on heap().
    constexpr std::int64_t kPaddingBytes = 1 << 16;
    const std::int64_t kept = watcher_->bytes_kept_by_build();
    if (index->bytes == 0 || kept > index->bytes + index->bytes / 2 + kPaddingBytes) index->bytes = kept;
    return index;
  }

  const Index& index_for(const Instance& instance) const { return *indexes_.at(instance.grid.get()); }
  bool is_on_many_threads() const { return method_.limits.threads > 1 && solver_.parallel; }

  PreparedSolver solver_;
  TimingMethod method_;
  bool guards_grids_;
  CallWatcher* watcher_;
  /// Inside it, a solver's own parallel loops get its threads and no more, and take on no other instance's work.
  tbb::task_arena arena_;
  Workspace workspace_;
  WarmUp warm_up_;
  /// Opened by the first solve, since they count for the thread that opens them.
  std::optional<KernelCounters> kernel_counters_;
  std::map<const Grid*, std::shared_ptr<const Index>> indexes_;
};

/// Gives a solver copies of the grids, as a worker has, so that what it writes reaches no other solver and no judge.
class TimerOnCopies final : public SolverTimer {
 public:
  using Copies = std::map<std::shared_ptr<const Grid>, std::shared_ptr<const Grid>>;

  explicit TimerOnCopies(std::unique_ptr<SolverTimer> timer, Copies copies = {})
      : timer_(std::move(timer)), copies_(std::move(copies)) {}

  Turn build_indexes(Instances instances) override {
    return on_copies(instances, [&](Instances copies) { return timer_->build_indexes(copies); });
  }
  Turn time(Instances instances, TurnRules rules) override {
    return on_copies(instances, [&](Instances copies) { return timer_->time(copies, rules); });
  }
  std::unique_ptr<SolverTimer> sharing_indexes() override {
    return std::make_unique<TimerOnCopies>(timer_->sharing_indexes(), copies_);
  }

 private:
  template <class Work>
  Turn on_copies(Instances instances, const Work& work) {
    if (!std::ranges::all_of(instances, [&](const Instance* each) { return copies_.contains(each->grid); })) {
      Copies still_needed;
      for (const Instance* instance : instances) still_needed.insert(copies_.extract(instance->grid));
      copies_ = std::move(still_needed);
    }
    std::vector<Instance> copies;
    std::vector<const Instance*> pointers;
    copies.reserve(instances.size());
    for (const Instance* instance : instances) {
      std::shared_ptr<const Grid>& copy = copies_[instance->grid];
      if (!copy) copy = std::make_shared<Grid>(*instance->grid);
      copies.emplace_back(*instance).grid = copy;
      pointers.push_back(&copies.back());
    }
    Turn turn = work(pointers);
    for (std::size_t place = 0; place < turn.size(); ++place) {
      if (turn[place] && turn[place]->changed_grid) copies_.erase(instances[place]->grid);
    }
    return turn;
  }

  std::unique_ptr<SolverTimer> timer_;
  Copies copies_;
};

}  // namespace

std::unique_ptr<SolverTimer> in_process_timer(const PreparedSolver& solver, const TimingMethod& method, bool is_trusted,
                                              BoundsWatcher watch_bounds) {
  auto timer = std::make_unique<InProcessTimer>(solver, method, !is_trusted, nullptr, std::move(watch_bounds));
  if (is_trusted) return timer;
  return std::make_unique<TimerOnCopies>(std::move(timer));
}

std::unique_ptr<SolverTimer> timer_inside_worker(const PreparedSolver& solver, const TimingMethod& method,
                                                 CallWatcher& watcher) {
  return std::make_unique<InProcessTimer>(solver, method, true, &watcher);
}

}  // namespace gridbench
