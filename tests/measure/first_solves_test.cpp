// Who is found to remember answers, and which times they get. All times are made up.
#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <set>
#include <vector>

#include "harness/measure/measurer.hpp"
#include "harness/measure/shared_indexes.hpp"
#include "harness/measure/timers/made_up.hpp"
#include "harness/source/recipes.hpp"

namespace gridbench {
namespace {

constexpr std::int64_t kSearchNs = 4'200'000;
constexpr std::int64_t kLookUpNs = 2500;

using Nanoseconds = MadeUpTimer::Nanoseconds;
using Times = std::set<std::int64_t>;

template <class Key>
Nanoseconds remembering(Key key_of, std::int64_t search_ns = kSearchNs, std::int64_t look_up_ns = kLookUpNs) {
  return [=, met = std::set<decltype(key_of(Instance()))>()](const Instance& instance) mutable {
    return met.insert(key_of(instance)).second ? search_ns : look_up_ns;
  };
}

std::uint64_t by_instance(const Instance& instance) { return hash_of(instance); }
std::uint64_t by_grid(const Instance& instance) { return hash_of(*instance.grid); }
std::shared_ptr<const Grid> by_address(const Instance& instance) { return instance.grid; }
std::pair<int, int> by_start(const Instance& instance) { return {instance.start.row, instance.start.col}; }

std::vector<Instance> mazes(int count) {
  const Generator generator = make_generator(built_in_families(), Problem::route, "random", {20, 20}, {});
  std::vector<Instance> instances;
  instances.reserve(count);
  for (int seed = 0; seed < count; ++seed) instances.push_back(generator.generate(seed));
  return instances;
}

/// All from one corner of an empty grid.
std::vector<Instance> queries(int count) {
  const auto grid = std::make_shared<const Grid>(20, 20);
  std::vector<Instance> instances;
  instances.reserve(count);
  for (int col = 0; col < count; ++col) instances.push_back({Problem::route, grid, {0, 0}, {19, col}});
  return instances;
}

/// One solver, and the times that it is given.
class Bench {
 public:
  Bench(SolverKind kind, const Nanoseconds& time_of, int repeats = 3, bool has_index = false)
      : measurer_({.method = {}, .repeats = repeats, .make_timer = [this, time_of](const PreparedSolver&) {
                     return std::make_unique<MadeUpTimer>([this, own = time_of](const Instance& instance) {
                       ++solves;
                       return own(instance);
                     });
                   }}) {
    solvers_.front().kind = kind;
    solvers_.front().label = "made-up";
    solvers_.front().has_index = has_index;
  }

  Times times_of(const std::vector<Instance>& instances, const std::shared_ptr<SharedIndexes>& indexes = nullptr) {
    std::vector<MeasuredCase> cases;
    for (const Instance& instance : instances) cases.emplace_back(instance, 1).indexes = indexes;
    measurer_.measure(cases, solvers_, [](std::span<MeasuredCase>) {});
    Times times;
    for (const MeasuredCase& measured : cases) {
      for (const Measurement& measurement : measured.measurements.front()) {
        EXPECT_EQ(measurement.is_first_solve, remembers());
        times.insert(measurement.wall_ns.value());
      }
    }
    return times;
  }

  bool remembers() const { return solvers_.front().history->remembers; }

  int solves = 0;

 private:
  Solvers solvers_{1};
  Measurer measurer_;
};

TEST(FirstSolves, EveryRepeatOfASolverThatRemembersHasTheTimeOfASearch) {
  for (const Nanoseconds& memo : {remembering(by_instance), remembering(by_grid), remembering(by_address)}) {
    for (const SolverKind kind : {SolverKind::worker, SolverKind::in_process}) {
      for (const int count : {1, 40}) {
        Bench bench(kind, memo);
        EXPECT_EQ(bench.times_of(mazes(count)), Times{kSearchNs});
        EXPECT_TRUE(bench.remembers());
      }
    }
  }
}

TEST(FirstSolves, AQuickSolverIsFoundToo) {
  EXPECT_EQ(Bench(SolverKind::worker, remembering(by_instance, 600, 40)).times_of(mazes(40)), Times{600});
}

TEST(FirstSolves, WhatIsKeptOfAGridServesNoOtherQueryEvenWithOneRepeat) {
  EXPECT_EQ(Bench(SolverKind::worker, remembering(by_grid), 1).times_of(queries(10)), Times{kSearchNs});
}

TEST(FirstSolves, ASolverWithAnIndexMayKnowTheGridButNoQuery) {
  for (const auto& indexes : {std::make_shared<SharedIndexes>(), std::shared_ptr<SharedIndexes>()})
    EXPECT_EQ(Bench(SolverKind::worker, remembering(by_start), 3, true).times_of(queries(10), indexes),
              Times{kSearchNs});
  Bench honest(SolverKind::worker, remembering(by_grid), 3, true);
  EXPECT_EQ(honest.times_of(queries(10)), (Times{kLookUpNs, kSearchNs}));
  EXPECT_FALSE(honest.remembers());
}

TEST(FirstSolves, AProgramsOneFirstSolveStandsForEveryRepeatAndEveryCopyOfTheQuery) {
  constexpr std::int64_t kSlowNs = 100'000'000;
  std::vector<Instance> twice = queries(5);
  twice.push_back(twice.front());
  for (const SolverKind kind : {SolverKind::persistent, SolverKind::gppc, SolverKind::one_shot}) {
    Bench bench(kind, remembering(by_instance, kSlowNs), 3, kind != SolverKind::one_shot);
    EXPECT_EQ(bench.times_of(twice), Times{kSlowNs});
  }
}

TEST(FirstSolves, WhatIsKeptOfAStartServesNoOtherQueryEvenWithOneRepeat) {
  for (const SolverKind kind : {SolverKind::worker, SolverKind::persistent}) {
    for (const int repeats : {1, 3})
      EXPECT_EQ(Bench(kind, remembering(by_start), repeats, true).times_of(queries(10)), Times{kSearchNs});
  }
}

TEST(FirstSolves, AnInstanceThatComesAgainInALaterCallIsARepeat) {
  for (const SolverKind kind : {SolverKind::worker, SolverKind::in_process}) {
    Bench bench(kind, remembering(by_instance), 1);
    for (int call = 0; call < 3; ++call) EXPECT_EQ(bench.times_of(mazes(1)), Times{kSearchNs});
  }
}

TEST(FirstSolves, AnEvenSolverIsAskedNothingMore) {
  Bench bench(SolverKind::worker, [](const Instance&) { return kSearchNs; });
  bench.times_of(mazes(10));
  EXPECT_EQ(bench.solves, 30);
}

TEST(FirstSolves, AColdSolverKeepsItsTimesAndIsAskedOnce) {
  Bench bench(SolverKind::worker, remembering([](const Instance& instance) { return instance.grid->rows(); }));
  EXPECT_EQ(bench.times_of(mazes(1)), (Times{kLookUpNs, kSearchNs}));
  EXPECT_EQ(bench.times_of(mazes(1)), Times{kLookUpNs});
  EXPECT_FALSE(bench.remembers());
  EXPECT_EQ(bench.solves, 3 + 4 + 3);
}

TEST(FirstSolves, ASolverThatIsCompiledAsItGoesIsNotTakenForOneThatRemembers) {
  Bench bench(
      SolverKind::persistent, [ns = std::int64_t{1} << 60](const Instance&) mutable { return ns /= 5; }, 3, true);
  bench.times_of(queries(1));
  EXPECT_FALSE(bench.remembers());
}

TEST(FirstSolves, NorIsOneWhoseIndexIsNotInTheCache) {
  const auto by_region = [](const Instance& instance) { return instance.goal.col / 10; };
  Bench bench(SolverKind::worker, remembering(by_region, 30'000, 2000), 3, true);
  bench.times_of(queries(1), std::make_shared<SharedIndexes>());
  EXPECT_FALSE(bench.remembers());
}

TEST(FirstSolves, NorIsOneOnABusyMachine) {
  // One solve in ten takes a hundred times as long.
  const auto random = std::make_shared<Random>(1);
  Bench bench(SolverKind::worker, [=](const Instance&) { return random->chance(0.1) ? 100 * kLookUpNs : kLookUpNs; });
  for (const Instance& instance : mazes(2000)) bench.times_of({instance});
  EXPECT_FALSE(bench.remembers());
}

}  // namespace
}  // namespace gridbench
