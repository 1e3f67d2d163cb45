// A program as it could be written against release 1.0.0. It uses every public name of that release's headers.
//
// `program self-test` calls the library. Any other arguments go to gridbench, with the solvers and the family below.
#include <algorithm>
#include <cstdio>
#include <gridbench/family.hpp>
#include <gridbench/grid.hpp>
#include <gridbench/gridbench.hpp>
#include <gridbench/options.hpp>
#include <gridbench/problem.hpp>
#include <gridbench/solver.hpp>
#include <stdexcept>
#include <string_view>

using namespace gridbench;

namespace {

constexpr std::string_view kLetters = "DLRU";
constexpr Cell kSteps[] = {{1, 0}, {0, -1}, {0, 1}, {-1, 0}};

/// Floods from the goal, and then walks downhill from the start.
Answer flood(const Instance& instance, Context& context) {
  const Problem problem = instance.problem;
  const Grid& grid = *instance.grid;
  const Cell start = instance.start;
  const Cell goal = instance.goal;
  const std::span<int> steps = context.scratch<int>(grid.cell_count());
  std::ranges::fill(steps, -1);
  const auto steps_at = [&](Cell cell) -> int& { return steps[cell.row * grid.cols() + cell.col]; };
  std::pmr::vector<Cell> queue(context.heap());
  const auto reach = [&](Cell cell, int count) {
    if (!grid.is_free(cell) || steps_at(cell) >= 0) return;
    steps_at(cell) = count;
    queue.push_back(cell);
  };
  reach(goal, 0);
  for (std::size_t head = 0; head < queue.size(); ++head) {  // NOLINT(modernize-loop-convert): the queue grows.
    context.count_expanded();
    const Cell cell = queue[head];
    for (const auto [down, right] : kSteps) reach({cell.row + down, cell.col + right}, steps_at(cell) + 1);
  }
  context.check_time();
  if (context.threads() < 1 || context.bytes_left() == 0) throw std::logic_error("the context is used up");
  if (steps_at(start) < 0) return Answer::no_way();
  context.report_lower_bound(steps_at(start));
  context.report_upper_bound(steps_at(start));
  if (problem == Problem::distance) return Answer::of_length(steps_at(start));

  std::string moves;
  for (Cell at = start; at != goal;) {
    for (std::size_t move = 0; move < kLetters.size(); ++move) {
      const Cell next{at.row + kSteps[move].row, at.col + kSteps[move].col};
      if (!grid.contains(next) || steps_at(next) != steps_at(at) - 1) continue;
      moves += kLetters[move];
      at = next;
      break;
    }
  }
  return Answer::of_moves(moves);
}

/// Its count of work shows what its options were, and that it is not a built-in solver of the same name.
SolveFunction prepare_indexed(const Options& options) {
  const auto work = static_cast<std::uint64_t>(options.integer("work", 1, 1000) * options.number("factor", 0, 10)) +
                    options.choice("side", {"left", "right"}) + options.text("side").size() +
                    (options.flag("extra") ? 100 : 0);
  return [work](const Instance& instance, Context& context) {
    context.count_expanded(work);
    return solve(instance);
  };
}

Grid fences(const GridRequest& request, Random& random) {
  const auto [problem, rows, cols, density] = request;
  Grid grid(rows, cols, problem == Problem::escape ? Grid::Fill::walls : Grid::Fill::free);
  for (int row = 1; row < grid.rows(); row += 2) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (random.chance(density)) grid.set_wall({row, col});
    }
    grid.set_free({row, random.below(cols)});
  }
  return grid;
}

void self_test() {
  Grid grid(2, 3);
  grid.set_wall({0, 2});
  grid.set_wall({1, 0});
  const Instance instance = make_instance(Problem::route, grid);
  const Answer route = solve(instance);
  std::printf("route %lld %s\n", static_cast<long long>(route.length), route.moves.c_str());
  std::printf("bits %d, same %d\n", static_cast<int>(grid.free_bits(1)[0]), static_cast<int>(*instance.grid == grid));
  const Answer none = solve({.problem = Problem::distance, .grid = instance.grid, .start = {0, 0}, .goal = {0, 2}});
  std::printf("none %d\n", static_cast<int>(none == Answer{.length = Answer::kNoWay, .moves = ""}));
  Random random(7);
  const auto bits = static_cast<unsigned long long>(random.bits());
  std::printf("random %llu %.6f\n", bits, random.fraction());
  const Option option{.name = "width", .default_value = "3", .help = "how wide"};
  std::printf("option %s\n", Options("mine", {option}, "width=5").text("width").c_str());
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 2 && std::string_view(argv[1]) == "self-test") {
    self_test();
    return 0;
  }
  const std::vector<Problem> mazes{Problem::route, Problem::distance};
  const Solver dijkstra{"dijkstra", "my own flood", mazes, without_options(SolveFunction(flood)), {}, 400, true, false};
  const Solver indexed{.name = "indexed",
                       .summary = "my own wrapper",
                       .problems = mazes,
                       .prepare = prepare_indexed,
                       .options = {{"work", "10", "to count"},
                                   {"factor", "1.5", "to multiply by"},
                                   {"side", "left", "left or right"},
                                   {"extra", "off", "on or off"}},
                       .max_cells = Grid::kMaxCells,
                       .exact = true,
                       .parallel = false};
  const Family family{.name = "fences",
                      .summary = "every other row is a fence",
                      .problems = mazes,
                      .prepare = without_options(DrawFunction(fences)),
                      .options = {},
                      .density_meaning = "the share of a fence that stands",
                      .default_density = 0.9};
  return gridbench::main(argc, argv, Extensions{.solvers = {dijkstra, indexed}, .families = {family}});
}
