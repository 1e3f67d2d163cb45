#include "harness/measure/first_solves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>
#include <unordered_set>
#include <vector>

#include "base/messages.hpp"
#include "gridbench/family.hpp"
#include "harness/process/pauses.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

/// Most branch predictors that have learned an instance by heart gain up to a factor of 3, and the best 6. Taking that
/// for a memory costs a run some time, but leaves its figures right, so only built-in solvers are given the benefit of
/// the doubt. Less will do for a suspicion, since the warm-up before a repeat has pushed what the solver remembers out
/// of the cache.
constexpr std::int64_t kFactorThatConvinces = 4;
constexpr std::int64_t kFactorForBuiltIn = 12;
constexpr std::int64_t kFactorOfSuspicion = 3;

/// So many near copies must show it, or two that save a second between them, which no noise does.
constexpr int kCopiesThatConvince = 6;
constexpr std::int64_t kSavingThatConvincesNs = 1'000'000'000;
/// A copy can be slow both times, since it is harder or the machine is busy. After so many, the solver is cleared.
constexpr int kMostUnclearCopies = 2;

/// In a large batch some solve is always interrupted, so nothing is asked unless one case in so many is suspect.
constexpr std::size_t kCasesPerSuspect = 16;
constexpr std::size_t kMostFirstTimes = 1 << 16;

/// A smaller saving can be that of a few cache misses, of a wake-up or of a process's start.
std::int64_t least_saving_ns(const PreparedSolver& solver) {
  if (solver.kind == SolverKind::one_shot) return 20'000'000;
  if (solver.kind == SolverKind::persistent || solver.kind == SolverKind::function) return 20'000;
  return solver.has_index ? 2000 : 250;
}

bool is_quicker_by(std::int64_t factor, std::int64_t later_ns, std::int64_t first_ns, const PreparedSolver& solver) {
  return first_ns >= factor * later_ns && first_ns - later_ns >= least_saving_ns(solver);
}

bool is_far_quicker(std::int64_t later_ns, std::int64_t first_ns, const PreparedSolver& solver) {
  const bool is_built_in = solver.kind == SolverKind::worker && !solver.is_added;
  return is_quicker_by(is_built_in ? kFactorForBuiltIn : kFactorThatConvinces, later_ns, first_ns, solver);
}

bool has_time(const Measurement& measurement) { return measurement.status == Status::ok && measurement.wall_ns; }

std::int64_t own_ns(const Measurement& measurement) { return *measurement.wall_ns - measurement.waited_ns.value_or(0); }

std::uint64_t key_of(Cell cell, std::uint64_t key) {
  return Random(key + (static_cast<std::uint64_t>(cell.row) << 32) + static_cast<std::uint64_t>(cell.col)).bits();
}

std::uint64_t key_of(const Instance& instance, std::uint64_t grid_hash) {
  std::uint64_t key = key_of(instance.goal, key_of(instance.start, grid_hash));
  for (const Cell source : instance.sources) key = key_of(source, key);
  return with_parameters_and_cases(key, instance);
}

std::array<Cell, 4> four_around(Cell cell) {
  return {{{cell.row - 1, cell.col}, {cell.row, cell.col - 1}, {cell.row, cell.col + 1}, {cell.row + 1, cell.col}}};
}

/// Of the free cells that `cell` leads to, the one at `rank` by distance. Rank 0 is `cell`.
std::optional<Cell> nearest_cell(const Grid& grid, Cell cell, std::size_t rank) {
  std::vector<Cell> found{cell};
  for (std::size_t next = 0; next < found.size() && found.size() <= rank; ++next) {
    for (const Cell beside : four_around(found[next])) {
      if (grid.is_free(beside) && std::ranges::count(found, beside) == 0) found.push_back(beside);
    }
  }
  return rank < found.size() ? std::optional(found[rank]) : std::nullopt;
}

/// Opens a wall beside a free cell if it finds one, since that cuts nothing off. Otherwise it adds a wall.
std::optional<Instance> with_one_cell_changed(Instance instance, std::uint64_t seed) {
  constexpr int kMostDraws = 64;
  const Grid& grid = *instance.grid;
  const auto is_free = [&](Cell cell) { return grid.is_free(cell); };
  Random random(seed);
  for (int draw = 0; draw < 2 * kMostDraws; ++draw) {
    const Cell cell{random.below(grid.rows()), random.below(grid.cols())};
    if (cell == instance.start || cell == instance.goal || std::ranges::none_of(four_around(cell), is_free)) continue;
    if (is_free(cell) && draw < kMostDraws) continue;
    Grid changed = grid;
    is_free(cell) ? changed.set_wall(cell) : changed.set_free(cell);
    impose_guarantees(instance.problem, changed, instance.start, instance.goal, instance.sources);
    if (changed == grid) continue;
    instance.grid = std::make_shared<const Grid>(std::move(changed));
    return rules_of(instance.problem).refusal(instance) ? std::nullopt : std::optional(std::move(instance));
  }
  return std::nullopt;
}

/// A solver with an index may know the grid, so for it the ends move instead. `number` counts from 1.
std::optional<Instance> near_copy(Instance instance, const PreparedSolver& solver, std::size_t number) {
  if (!solver.has_index) return with_one_cell_changed(std::move(instance), number);
  const auto move = [&](Cell& end) {
    const std::optional<Cell> nearby = nearest_cell(*instance.grid, end, number);
    end = nearby.value_or(end);
    return nearby.has_value();
  };
  const bool has_moved = instance.sources.empty() ? move(instance.start) && move(instance.goal)  //
                                                  : move(instance.sources.front());
  return has_moved ? std::optional(std::move(instance)) : std::nullopt;
}

class FirstSolves {
 public:
  explicit FirstSolves(const TimedCases& timed) : timed_(timed), solver_(timed.solver), history_(*solver_.history) {
    for (const Grid* last = nullptr; MeasuredCase * measured : timed.cases) {
      std::vector<Measurement>& repeats = measured->measurements[timed.place];
      if (repeats.empty() || !std::ranges::all_of(repeats, has_time)) continue;
      const Instance& instance = measured->instance;
      const bool is_same_grid = std::exchange(last, instance.grid.get()) == instance.grid.get();
      const std::uint64_t grid_hash = is_same_grid ? solved_.back().grid_hash : hash_of(*instance.grid);
      solved_.push_back({&instance, &repeats, grid_hash, key_of(instance, grid_hash)});
    }
  }

  void keep_to_them() {
    std::vector<const Solved*> suspects = note_first_times();
    if (!history_.remembers && !suspects.empty() && suspects.size() * kCasesPerSuspect >= solved_.size()) {
      std::ranges::sort(suspects, {}, [](const Solved* each) { return each->slow_ns - each->quick_ns; });
      const Solved& typical = *suspects[suspects.size() / 2];
      remembers_near_copies(typical) ? announce(typical) : clear(suspects);
    }
    if (!history_.remembers) return;
    if (timed_.in_new_process && !solver_.is_external()) return time_in_new_processes();
    for (Solved& each : solved_) give_first_time(each);
  }

 private:
  struct Solved {
    const Instance* instance;
    std::vector<Measurement>* repeats;
    std::uint64_t grid_hash;
    std::uint64_t key;
    std::int64_t first_ns = 0;     ///< Of its first solve ever.
    std::int64_t slow_ns = 0;      ///< That or a related instance's, unless it is known to be merely cold.
    std::int64_t quick_ns = 0;     ///< Its quickest repeat.
    bool follows_related = false;  ///< It is new, but a related instance came before it.
  };

  /// What a solver keeps of a query can serve others: all on that grid or, where it may know the grid, those that share
  /// an end. Only a new process tells their times.
  std::vector<std::uint64_t> related_keys(const Solved& each) const {
    if (!timed_.in_new_process) return {};
    if (!solver_.has_index) return {each.grid_hash};
    return {key_of(each.instance->start, each.grid_hash), key_of(each.instance->goal, ~each.grid_hash)};
  }

  /// Returns the cases that were far quicker than a first solve.
  std::vector<const Solved*> note_first_times() {
    std::vector<const Solved*> suspects;
    const std::scoped_lock lock(history_.mutex);
    if (history_.first_times.size() > kMostFirstTimes && !history_.remembers) history_.first_times.clear();
    for (Solved& each : solved_) {
      const Measurement& earliest = each.repeats->front();
      const FirstTime now{earliest.first_ns.value_or(own_ns(earliest))};
      const auto note_under = [&](std::uint64_t key) {
        const auto [first, is_new] = history_.first_times.try_emplace(key, now);
        if (!first->second.was_cold) each.slow_ns = std::max(each.slow_ns, first->second.ns);
        return std::pair(first->second.ns, is_new);
      };
      const auto [first_ns, is_new] = note_under(each.key);
      each.first_ns = first_ns;
      for (const std::uint64_t key : related_keys(each)) each.follows_related |= !note_under(key).second && is_new;
      each.quick_ns = own_ns(*std::ranges::min_element(*each.repeats, {}, own_ns));
      if (is_quicker_by(kFactorOfSuspicion, each.quick_ns, each.slow_ns, solver_)) suspects.push_back(&each);
    }
    return suspects;
  }

  bool remembers_near_copies(const Solved& suspect) const {
    SolverTimer& timer = timed_.timer();
    std::vector<Instance> copies;  // They stay, so that no copy has the address of an earlier one.
    copies.reserve(kMostCopies);
    int convincing = 0;
    std::int64_t saved_ns = 0;
    for (std::size_t number = 1; number <= kMostCopies && std::ssize(copies) - convincing <= kMostUnclearCopies;
         ++number) {
      std::optional<Instance> copy = near_copy(*suspect.instance, solver_, number);
      if (!copy || has_met(*copy)) continue;
      const Instance* twice = &copies.emplace_back(std::move(*copy));
      // The suspect's first solve wakes the process up.
      const Turn turn = timer.time(std::array{suspect.instance, suspect.instance, twice, twice}, kSingleSolves);
      if (!std::ranges::all_of(turn, [](const auto& each) { return has_time(*each); })) return false;
      const std::int64_t known_ns = std::min(suspect.quick_ns, own_ns(*turn[1]));
      const std::int64_t first_ns = own_ns(*turn[2]);
      const std::int64_t again_ns = own_ns(*turn[3]);
      note_copy(*twice, first_ns);
      if (!is_far_quicker(known_ns, first_ns, solver_)) return false;
      if (!is_far_quicker(again_ns, first_ns, solver_)) continue;
      saved_ns += first_ns - again_ns;
      ++convincing;
      if (convincing == kCopiesThatConvince || (convincing > 1 && saved_ns >= kSavingThatConvincesNs)) return true;
    }
    return false;
  }

  bool has_met(const Instance& copy) const {
    const std::uint64_t key = key_of(copy, hash_of(*copy.grid));
    const std::scoped_lock lock(history_.mutex);
    return history_.first_times.contains(key);
  }

  void note_copy(const Instance& copy, std::int64_t first_ns) const {
    const std::uint64_t key = key_of(copy, hash_of(*copy.grid));
    const std::scoped_lock lock(history_.mutex);
    history_.first_times.try_emplace(key, FirstTime{first_ns});
  }

  void announce(const Solved& suspect) const {
    if (history_.remembers.exchange(true)) return;
    tell_user(fmt::format(
        "warning: {} remembers answers, so it is timed by first solves; a later solve was {:.0f} times as fast",
        solver_.label, static_cast<double>(suspect.slow_ns) / std::max(static_cast<double>(suspect.quick_ns), 1.0)));
  }

  void clear(std::span<const Solved* const> suspects) const {
    const std::scoped_lock lock(history_.mutex);
    for (const Solved* suspect : suspects) {
      std::vector<std::uint64_t> keys = related_keys(*suspect);
      keys.push_back(suspect->key);
      for (const std::uint64_t key : keys) {
        const auto first = history_.first_times.find(key);
        if (first != history_.first_times.end()) first->second.was_cold = true;
      }
    }
  }

  /// Each repeat is solved anew, in a process that meets each grid once.
  void time_in_new_processes() {
    for (std::size_t repeat = 0;; ++repeat) {
      std::erase_if(solved_, [&](const Solved& each) { return each.repeats->size() <= repeat; });
      if (solved_.empty()) return;
      for (auto begin = solved_.begin(); begin != solved_.end();) {
        std::unordered_set<std::uint64_t> grids;
        const auto end = std::find_if(begin, solved_.end(),
                                      [&](const Solved& each) { return !grids.insert(each.grid_hash).second; });
        time_in_one_process({std::exchange(begin, end), end}, repeat);
      }
    }
  }

  void time_in_one_process(std::span<const Solved> group, std::size_t repeat) const {
    // The usual warm-up could hit on an instance, and maps no memory for a large one.
    const std::optional<Instance> warm_up = near_copy(*group.front().instance, solver_, 1);
    std::vector<const Instance*> instances;
    if (warm_up) instances.push_back(&*warm_up);
    for (const Solved& each : group) instances.push_back(each.instance);
    Turn turn;
    do_without_pause([&] { turn = timed_.in_new_process()->time(instances, kSingleSolves); }, [] {});

    for (auto next = turn.end() - std::ssize(group); const Solved& each : group) {
      Measurement& first = **next++;
      Measurement& usual = (*each.repeats)[repeat];
      first.is_first_solve = true;
      if (first.status == Status::ok) {
        const bool differs = *first.answer != *usual.answer;
        first.second_answer = differs && !usual.second_answer ? first.answer : usual.second_answer;
        first.answer = usual.answer;
        first.index_ns = usual.index_ns;
        first.index_bytes = usual.index_bytes;
      }
      usual = std::move(first);
      if (usual.status != Status::ok) each.repeats->resize(repeat + 1);
    }
  }

  /// Where a new process is dear or cannot be had, the one first solve of an instance stands for every repeat.
  void give_first_time(Solved& each) const {
    if (each.follows_related) time_in_one_process({&each, 1}, 0);
    const Measurement& earliest = each.repeats->front();
    if (!has_time(earliest)) return;
    {
      const std::scoped_lock lock(history_.mutex);
      FirstTime& first = history_.first_times.try_emplace(each.key, FirstTime{each.first_ns}).first->second;
      if (each.follows_related) first.ns = own_ns(earliest);
      each.first_ns = first.ns;
    }
    Figures figures = static_cast<const Figures&>(earliest);
    auto counters = earliest.counters;
    if (own_ns(earliest) != each.first_ns) {
      figures.wall_ns = each.first_ns;
      figures.cpu_ns = figures.waited_ns = figures.expanded = std::nullopt;
      counters.clear();
    }
    figures.is_first_solve = true;
    for (Measurement& measurement : *each.repeats) {
      static_cast<Figures&>(measurement) = figures;
      measurement.counters = counters;
    }
  }

  /// Some are passed over, since the solver has met them.
  static constexpr std::size_t kMostCopies = 32;

  const TimedCases& timed_;
  const PreparedSolver& solver_;
  SolverHistory& history_;
  std::vector<Solved> solved_;
};

}  // namespace

void keep_to_first_solves(const TimedCases& timed) { FirstSolves(timed).keep_to_them(); }

}  // namespace gridbench
