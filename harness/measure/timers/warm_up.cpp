#include "harness/measure/timers/warm_up.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "generators/generator.hpp"
#include "harness/measure/clock.hpp"
#include "harness/measure/single_solve.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

constexpr std::chrono::nanoseconds kWarmUpTime = std::chrono::microseconds(400);

/// Enough that the predictor cannot learn the warm-up grids either.
constexpr int kCellsInPool = 1 << 18;
constexpr int kMostInPool = 2048;

/// Far from the seeds that people use, so that no warm-up grid is the instance that is about to be timed.
constexpr std::uint64_t kFirstSeed = 0xdec0'0000'0000'0000;

/// Small sizes are kept, since solvers have code of their own for them.
int warm_up_side(const Instance& like) {
  const auto side = static_cast<unsigned>(std::sqrt(static_cast<double>(like.grid->cell_count())));
  if (traits_of(like.problem).exponential) return static_cast<int>(std::min(side, 8U));
  return static_cast<int>(side <= 16 ? std::max(side, 3U) : std::min(std::bit_floor(side), 128U));
}

/// A solver may have other code for a grid without values.
std::shared_ptr<const Grid> with_values_like(const Grid& like, Grid grid, Random& random) {
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (grid.is_free({row, col}))
        grid.set_value({row, col}, like.value({random.below(like.rows()), random.below(like.cols())}));
    }
  }
  return std::make_shared<const Grid>(std::move(grid));
}

}  // namespace

const Instance& WarmUp::next_grid(const Instance& like) {
  const int side = warm_up_side(like);
  Pool& pool = pools_[{like.problem, side, like.grid->has_values()}];
  if (pool.instances.empty()) pool.instances.resize(std::min(kCellsInPool / (side * side), kMostInPool));
  const std::size_t index = pool.next++ % pool.instances.size();
  Instance& instance = pool.instances[index];
  if (!instance.grid) {
    const Family& family = family_named(built_in_families(), like.problem, "random");
    const Recipe recipe{like.problem, family.name, side, side, family.default_density, 0, ""};
    instance = Generator(family, recipe).generate(kFirstSeed + index);
    if (like.grid->has_values()) instance.grid = with_values_like(*like.grid, *instance.grid, random_);
  }
  return instance;
}

/// It shares no end with `like`, whose first solve is then a first one even for a solver that remembers.
const Instance& WarmUp::next_query(const Instance& like, Instance& query) {
  const Grid& grid = *query.grid;
  const auto draw_anew = [&](Cell& end) {
    constexpr int kMostDraws = 64;
    for (int draw = 0; draw < kMostDraws; ++draw) {
      const Cell cell{random_.below(grid.rows()), random_.below(grid.cols())};
      if (!grid.is_free(cell) || cell == like.start || cell == like.goal) continue;
      end = cell;
      return;
    }
  };
  draw_anew(query.start);
  draw_anew(query.goal);
  std::ranges::for_each(query.sources, draw_anew);
  return query;
}

void WarmUp::run(const PreparedSolver& solver, const SolveFunction& solve, const Instance& like, Limits limits,
                 Workspace& workspace, CallWatcher* watcher) {
  if (like.grid->cell_count() > solver.max_cells) return;
  limits.timeout = kWarmUpTime;
  Instance query = like;
  for (std::int64_t spent_ns = 0; spent_ns < kWarmUpTime.count();) {
    const Instance& instance = solver.has_index ? next_query(like, query) : next_grid(like);
    const std::int64_t start_ns = now_ns();
    if (watcher != nullptr) watcher->begin(Call::warm_up, 0);
    const SingleSolve done = solve_once(solver, solve, instance, limits, workspace);
    if (watcher != nullptr) watcher->end(done.end_ns - done.start_ns);
    if (done.status != Status::ok) return;
    spent_ns += now_ns() - start_ns;
  }
}

}  // namespace gridbench
