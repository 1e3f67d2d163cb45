// gridbench with solvers that have planted faults, added through the public interface.
#include <oneapi/tbb/parallel_for.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "gridbench/gridbench.hpp"

namespace {

using gridbench::Answer;
using gridbench::Cell;
using gridbench::Context;
using gridbench::Grid;
using gridbench::Instance;
using gridbench::Options;
using gridbench::Problem;
using gridbench::Solver;

Answer ignoring_walls(const Instance& instance, Context&) {
  Instance open = instance;
  open.grid = std::make_shared<const Grid>(instance.grid->rows(), instance.grid->cols());
  return gridbench::solve(open);
}

/// Steps back and forth once in a maze, and gives a needless last command in `escape`.
Answer longer(const Instance& instance, Context&) {
  Answer answer = gridbench::solve(instance);
  if (answer.length <= 0) return answer;
  if (instance.problem == Problem::distance) return Answer::of_length(answer.length + 2);
  if (instance.problem == Problem::escape) return Answer::of_moves(answer.moves + 'E');
  return Answer::of_moves((answer.moves.front() == 'D' ? "DU" : "RL") + answer.moves);
}

/// Solves the transposed grid, whose smallest answer is a shortest one here too, but with other ties.
Answer other_ties(const Instance& instance, Context&) {
  Grid transposed(instance.grid->cols(), instance.grid->rows());
  for (int row = 0; row < transposed.rows(); ++row) {
    for (int col = 0; col < transposed.cols(); ++col) {
      if (!instance.grid->is_free(Cell{col, row})) transposed.set_wall({row, col});
    }
  }
  Answer answer = gridbench::solve(make_instance(instance.problem, transposed));
  const std::string_view moves = "DRLUESNW";
  for (char& move : answer.moves) move = moves[moves.find(move) ^ 1];
  return answer;
}

/// Right on an instance only the first time.
Answer fickle(const Instance& instance, Context& context) {
  thread_local std::vector<std::shared_ptr<const Grid>> seen;
  if (std::ranges::count(seen, instance.grid) > 0) return longer(instance, context);
  seen.push_back(instance.grid);
  return gridbench::solve(instance);
}

Answer overclaiming(const Instance& instance, Context& context) {
  Answer answer = gridbench::solve(instance);
  context.report_lower_bound(answer.length + 1);
  return answer;
}

/// Gives up if one of its own tasks runs on more threads than it was given, or inside another solve.
Answer nesting(const Instance& instance, Context& context) {
  thread_local bool is_inside = false;
  if (std::exchange(is_inside, true)) throw std::logic_error("another instance started inside this one");
  std::atomic<bool> left_its_thread{false};
  tbb::parallel_for(0, 16, [&, home = std::this_thread::get_id()](int) {
    std::this_thread::sleep_for(std::chrono::microseconds(20));
    if (std::this_thread::get_id() != home) left_its_thread = true;
  });
  is_inside = false;
  if (left_its_thread && context.threads() == 1) throw std::logic_error("it got a second thread");
  return gridbench::solve(instance);
}

/// Gives up unless all the threads that it was promised work for it at once.
Answer gathering(const Instance& instance, Context& context) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  std::atomic<int> arrived = 0;
  tbb::parallel_for(0, context.threads(), [&](int) {
    for (++arrived; arrived < context.threads(); std::this_thread::yield()) {
      if (std::chrono::steady_clock::now() > deadline) throw std::logic_error("a thread stayed away");
    }
  });
  return gridbench::solve(instance);
}

int recurse(int depth) {
  const volatile int here = depth;
  return depth < 0 ? 0 : recurse(depth + 1) ^ here;
}

/// A thread that `main` starts on request keeps setting it.
std::atomic<bool> has_ticked{false};

void misbehave(const std::string& how, Context& context) {
  if (how == "throw") throw std::runtime_error("planted");
  if (how == "segfault") std::raise(SIGSEGV);
  if (how == "abort") std::abort();
  if (how == "exit") std::exit(0);
  if (how == "overflow") context.count_expanded(recurse(0));
  if (how == "dawdle") std::this_thread::sleep_for(std::chrono::milliseconds(20));
  if (how == "thread") std::thread([] { std::raise(SIGSEGV); }).join();
  if (how == "new" || how == "hoard") {
    // Briefly, or without end.
    std::vector<std::vector<char>> blocks;
    while (blocks.size() < 6 || how == "hoard")
      asm volatile("" : : "r"(blocks.emplace_back(8 << 20, 1).data()) : "memory");
  }
  if (how == "wait") {
    while (!std::ifstream("go")) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  if (how == "tick") {
    for (has_ticked = false; !has_ticked;) std::this_thread::yield();
  }
  while (how == "hang") std::this_thread::sleep_for(std::chrono::seconds(1));
  while (how == "spin") context.count_expanded();
  while (how == "hog") context.scratch<char>(1 << 20);
}

/// Misbehaves on grids with that many rows, and notes each such call in calls.txt.
gridbench::SolveFunction misbehaving(const Options& options) {
  return
      [how = options.text("how"), rows = options.integer("rows", 1, 1000)](const Instance& instance, Context& context) {
        if (instance.grid->rows() == rows) {
          std::ofstream("calls.txt", std::ios::app) << how << '\n';
          misbehave(how, context);
        }
        return gridbench::solve(instance);
      };
}

/// Notes each build in builds.txt, with the grid's rows and the process. Misbehaves in the build on grids with that
/// many rows, or else in queries that start in that row.
gridbench::IndexFunction indexing(const Options& options) {
  return [how = options.text("how"), rows = options.integer("rows", 1, 1000), in_query = options.flag("in-query")](
             Problem, const Grid& grid, Context& context) -> gridbench::SolveFunction {
    std::ofstream("builds.txt", std::ios::app) << grid.rows() << ' ' << getpid() << '\n';
    if (grid.rows() == rows && !in_query) misbehave(how, context);
    auto table = std::make_shared<const std::pmr::vector<char>>(grid.cell_count(), 1, context.heap());
    return [=, &grid](const Instance& instance, Context& its_context) {
      if (*instance.grid != grid || table->back() != 1) throw std::logic_error("this is another grid's index");
      if (in_query && instance.start.row == rows) misbehave(how, its_context);
      return gridbench::solve(instance);
    };
  };
}

std::string planted_variable(const char* name) { return std::getenv(name) != nullptr ? std::getenv(name) : "0"; }

/// Counts what is easy to check. Tests of `ab` make two programs of this one, by setting variables in a script:
/// PLANTED_PERCENT_SLOWER, and PLANTED_FAULT for what it does on grids of 17 rows.
gridbench::SolveFunction counting() {
  return [percent = std::stoi(planted_variable("PLANTED_PERCENT_SLOWER")), fault = planted_variable("PLANTED_FAULT")](
             const Instance& instance, Context& context) {
    context.count("rows", instance.grid->rows());
    context.count("solves");
    if (instance.grid->rows() == 17 && (fault == "longer" || fault == "rough")) return longer(instance, context);
    if (instance.grid->rows() == 17) misbehave(fault, context);
    for (int step = 0; step < 200 * (100 + percent); ++step) asm volatile("" : "+r"(step));
    return gridbench::solve(instance);
  };
}

/// Sleeps unless it has met the instance before, or what `by` names of it. With `stale`, it then gives the old answer.
gridbench::SolveFunction remembering(const Options& options) {
  return [by = options.text("by"), stale = options.flag("stale")](const Instance& instance, Context&) {
    thread_local std::vector<std::pair<Instance, Answer>> met;
    const auto known = std::ranges::find_if(met, [&](const std::pair<Instance, Answer>& each) {
      const Instance& earlier = each.first;
      if (by == "size") return earlier.grid->rows() == instance.grid->rows();
      if (by == "address") return earlier.grid == instance.grid;
      return (by == "grid" || earlier.start == instance.start) && (by != "instance" || earlier.goal == instance.goal) &&
             *earlier.grid == *instance.grid;
    });
    if (known != met.end()) return stale || by == "instance" ? known->second : gridbench::solve(instance);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return met.emplace_back(instance, gridbench::solve(instance)).second;
  };
}

/// Answers rightly, and then changes the grid if the goal is in column 3.
gridbench::SolveFunction writing(const Options& options) {
  return [what = options.text("what")](const Instance& instance, Context&) {
    Answer answer = gridbench::solve(instance);
    if (instance.goal.col != 3) return answer;
    auto& grid = const_cast<Grid&>(*instance.grid);
    const Cell corner{0, grid.cols() - 1};
    if (what == "wall") grid.set_wall(instance.start);
    if (what == "toggle") grid.is_free(corner) ? grid.set_wall(corner) : grid.set_free(corner);
    if (what == "value") grid.set_value(instance.start, 2);
    return answer;
  };
}

Solver planted(std::string name, gridbench::SolveFunction solve, bool exact = true) {
  return {.name = std::move(name),
          .summary = "A planted fault.",
          .problems = {Problem::route, Problem::distance, Problem::escape},
          .prepare = gridbench::without_options(std::move(solve)),
          .exact = exact};
}

}  // namespace

int main(int argc, char** argv) {
  if (std::getenv("PLANTED_THREAD") != nullptr) {
    std::thread([] {
      for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) has_ticked = true;
    }).detach();
  }
  Solver tiny = planted("tiny", longer);
  tiny.max_cells = 9;
  Solver misbehaves = planted("misbehave", {});
  misbehaves.prepare = misbehaving;
  misbehaves.options = {{"how", "throw", "what it does"}, {"rows", "17", "on grids with this many rows"}};
  Solver indexes = planted("indexes", {});
  indexes.prepare_index = indexing;
  indexes.options = {{"how", "nothing", "what it does"}, {"rows", "17", "where"}, {"in-query", "off", "when"}};
  Solver counts = planted("counts", counting());
  counts.counters = {"rows", "solves"};
  counts.exact = planted_variable("PLANTED_FAULT") != "rough";
  if (planted_variable("PLANTED_FAULT") == "small") counts.max_cells = 100;
  Solver remembers = planted("remembers", {});
  remembers.prepare = remembering;
  remembers.options = {{"by", "instance", "or grid, address, start or size"}, {"stale", "off", "whether it is wrong"}};
  Solver index_remembers = planted("index-remembers", {});
  index_remembers.options = remembers.options;
  index_remembers.prepare_index = [](const Options& options) -> gridbench::IndexFunction {
    return [solve = remembering(options)](Problem, const Grid&, Context&) { return solve; };
  };
  Solver writes = planted("writes", {});
  writes.prepare = writing;
  writes.options = {{"what", "wall", "or toggle or value"}};
  Solver gathers = planted("gathers", gathering);
  gathers.parallel = true;
  return gridbench::main(
      argc, argv,
      {.solvers = {planted("through-walls", ignoring_walls), planted("longer", longer),
                   planted("roughly", longer, false), planted("other-ties", other_ties),
                   planted("gives-up", [](const Instance&, Context&) { return Answer::no_way(); }),
                   planted("fickle", fickle), planted("overclaims", overclaiming, false), planted("nests", nesting),
                   tiny, misbehaves, indexes, counts, remembers, index_remembers, writes, gathers}});
}
