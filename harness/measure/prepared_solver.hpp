// The solvers that meet on an instance, ready to be called.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gridbench/settings.hpp"
#include "gridbench/solver.hpp"
#include "harness/external/programs.hpp"

namespace gridbench {

inline constexpr std::size_t kMostSolvers = 256;

class FunctionProcess;
struct WorkerSource;

/// Where a solver runs, and so which timer it gets.
enum class SolverKind {
  in_process,  ///< A C++ solver that is called in this process.
  worker,      ///< One that is called in a process of its own.
  one_shot,    ///< A program that starts for each case.
  persistent,  ///< One that stays for a grid.
  gppc,        ///< An entry of the Grid-based Path Planning Competition.
  function,    ///< A Python function, in one process for all cases.
};

struct FirstTime {
  std::int64_t ns = 0;
  bool was_cold = false;  ///< Later solves were far quicker, but not by remembering.
};

/// What has been found out about a solver so far. All jobs share it.
struct SolverHistory {
  /// A program has run, so its command can start.
  std::atomic<bool> has_started{false};
  /// Its process did not outlive a warm-up grid, so it gets no other. A crash there is a finding, though in no row.
  std::atomic<bool> died_in_warm_up{false};
  std::atomic<bool> crashed_in_warm_up{false};
  std::atomic<bool> told_of_crash{false};
  /// It remembers answers, and is timed by first solves.
  std::atomic<bool> remembers{false};
  std::mutex mutex;  ///< For `first_times`, which are by a hash of the instance or of its grid.
  std::unordered_map<std::uint64_t, FirstTime> first_times;
};

struct PreparedSolver {
  SolverKind kind = SolverKind::one_shot;
  Problem problem{};
  std::string label;
  /// A C++ solver's name and options, as --solvers takes them.
  std::string spelling;
  /// The same for one solver under two labels or with other options, whose agreement shows little.
  std::string identity;
  bool exact = true;
  bool parallel = false;
  bool has_index = false;
  /// Whether one process gets all the cases of a file. Any other solver gets them one after another.
  bool takes_whole_files = false;
  std::int64_t max_cells = Grid::kMaxCells;
  /// Copies share it.
  std::shared_ptr<SolverHistory> history = std::make_shared<SolverHistory>();

  // For a program.
  std::string command;    ///< As the user gave it.
  Runnable program = {};  ///< What runs for that command.
  std::shared_ptr<FunctionProcess> function = {};

  // For a C++ solver. It has one of the two functions, unless it is in another program's workers.
  SolveFunction solve;
  IndexFunction build_index = {};
  std::vector<std::string> counters = {};
  std::shared_ptr<const WorkerSource> workers = {};  ///< Where the processes of a `worker` come from.
  /// Whether it comes from a user's program, rather than with gridbench.
  bool is_added = false;

  bool is_external() const { return kind != SolverKind::in_process && kind != SolverKind::worker; }
  Protocol protocol() const;
};

using Solvers = std::vector<PreparedSolver>;

/// `text` is a name, perhaps with options, as in `beam:width=512`. Throws BadInput.
PreparedSolver prepare_solver(const std::vector<Solver>& known, Problem problem, std::string_view text);

/// An empty choice means every exact solver without an index. A built-in solver that is named again gets the label
/// NAME#2, and so on, and `LABEL=NAME` gives it another. One that does not solve `problem` is left out if it solves one
/// of `problems_in_run`. Throws BadInput.
Solvers prepare_solvers(const std::vector<Solver>& known, Problem problem, const SolverChoice& choice,
                        const std::vector<Problem>& problems_in_run = {});

/// Whether a name of SolverChoice::inexact stands for that label.
bool stands_for(std::string_view name, std::string_view label);

/// Throws BadInput for a problem whose answers have no cost to score.
void require_scoring(Problem problem);

}  // namespace gridbench
