// One iteration is one solve, and a benchmark runs whole passes over a pool of instances. So every solver's time is
// the mean over the same instances, however many iterations it gets.
#include "harness/microbenchmarks/microbenchmarks.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "generators/generator.hpp"
#include "harness/microbenchmarks/instance_pool.hpp"
#include "problems/definition.hpp"
#include "solvers/built_in_solvers.hpp"

namespace gridbench {
namespace {

std::vector<PoolSize> pool_sizes() {
  std::vector<PoolSize> sizes;
  for (const Problem problem : built_in_problems()) {
    for (const auto [side, instances] : traits_of(problem).benchmark_pools) sizes.push_back({problem, side, instances});
  }
  return sizes;
}

void print_help() {
  fmt::print(
      "Times every solver on every family. A benchmark is named PROBLEM/FAMILY/SIDE/SOLVER.\n"
      "--timeout=SECONDS skips a benchmark once one of its solves takes longer (default 1).\n\n");
  benchmark::PrintDefaultHelp();
}

/// From the arguments that Google Benchmark did not take.
std::chrono::nanoseconds timeout_from(std::span<char*> arguments) {
  constexpr std::string_view kFlag = "--timeout=";
  constexpr double kLongestSeconds = 1e6;
  double seconds = 1;
  for (const std::string_view argument : arguments) {
    if (!argument.starts_with(kFlag))
      throw BadInput(fmt::format("unknown argument {}; see --help", in_quotes(argument)));
    seconds = parse_number<double>(argument.substr(kFlag.size())).value_or(0);
    if (std::isnan(seconds) || seconds <= 0 || seconds > kLongestSeconds) {
      throw BadInput(fmt::format("{} needs seconds, above 0 and at most {}", in_quotes(argument), kLongestSeconds));
    }
  }
  return std::chrono::ceil<std::chrono::nanoseconds>(std::chrono::duration<double>(seconds));
}

class BenchmarkSet {
 public:
  explicit BenchmarkSet(std::chrono::nanoseconds timeout) : timeout_(timeout) {}

  void add(const PoolSize& size, const Family& family, const Solver& solver) {
    const auto name = fmt::format("{}/{}/{}/{}", name_of(size.problem), family.name, size.side, solver.name);
    const auto run = [this, name, &size, &family, &solver](benchmark::State& state) {
      if (const auto failure = measure(state, pool_of(size, family), solver)) {
        state.SkipWithError(failure->message.c_str());
        if (failure->is_fault) report_fault(name, failure->message);
      }
    };
    benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMicrosecond);
  }

  bool found_fault() const { return found_fault_; }

 private:
  /// Only the latest pool is kept. The solvers of one pool run one after another.
  InstancePool& pool_of(const PoolSize& size, const Family& family) {
    if (pool_key_ != std::pair(&size, &family)) {
      pool_ = std::make_unique<InstancePool>(size, family, timeout_);
      pool_key_ = {&size, &family};
    }
    return *pool_;
  }

  std::optional<WhyUntimed> measure(benchmark::State& state, InstancePool& pool, const Solver& described) try {
    const PreparedSolver solver = prepare_solver({described}, described.problems.front(), described.name);
    const auto [failure, remembers] = pool.try_out(solver);
    if (failure) return failure;
    if (remembers) state.SetLabel("first solves, since it remembers answers");
    while (state.KeepRunningBatch(pool.size())) {
      if (remembers) {
        state.PauseTiming();
        pool.move_on();
        state.ResumeTiming();
      }
      pool.solve_all(solver.solve);
    }
    state.SetItemsProcessed(state.iterations());
    return pool.end_passes(solver);
  } catch (const std::exception& error) {
    pool_key_ = {};  // Nothing is known of the state that the pool is in.
    return WhyUntimed{fmt::format("crash: {}", error.what()), true};
  }

  void report_fault(const std::string& name, const std::string& message) {
    fmt::print(stderr, "gridbench-micro: {}: {}\n", name, message);
    found_fault_ = true;
  }

  std::chrono::nanoseconds timeout_;
  std::unique_ptr<InstancePool> pool_;
  std::pair<const PoolSize*, const Family*> pool_key_;
  bool found_fault_ = false;
};

}  // namespace

ExitCode run_microbenchmarks(int argc, char** argv, const std::vector<Solver>& solvers,
                             const std::vector<Family>& families) try {
  benchmark::Initialize(&argc, argv, print_help);
  BenchmarkSet suite(timeout_from({argv + 1, argv + argc}));
  const std::vector<PoolSize> sizes = pool_sizes();
  for (const PoolSize& size : sizes) {
    for (const Family& family : families) {
      for (const Solver& solver : solvers) {
        // A pool asks one query of each grid, which says nothing of an index.
        const bool supported =
            !solver.prepare_index && solves(solver, size.problem) && size.side * size.side <= solver.max_cells;
        if (supported && draws_for(family, size.problem)) suite.add(size, family, solver);
      }
    }
  }
  if (benchmark::RunSpecifiedBenchmarks() == 0) throw BadInput("--benchmark_list_tests shows the benchmarks' names");
  return suite.found_fault() ? ExitCode::finding : ExitCode::done;
} catch (const BadInput& error) {
  fmt::print(stderr, "gridbench-micro: {}\n", error.what());
  return ExitCode::bad_input;
}

}  // namespace gridbench
