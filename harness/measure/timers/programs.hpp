// What the timers of programs share. A program that starts for each case is timed here too.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/limits.hpp"
#include "harness/measure/timer.hpp"
#include "harness/process/program.hpp"

namespace gridbench {

/// What a program that does nothing takes, measured in the same way.
std::int64_t empty_program_ns();

/// What a query takes with a persistent program that answers at once.
std::int64_t round_trip_ns();

/// Throws BadInput if `run` looks like that of a command that cannot start. One that has run before has crashed
/// instead, since the input made the difference.
void check_started(const PreparedSolver& solver, const ProgramRun& run);

std::shared_ptr<const ProgramText> text_to_keep(std::string_view output, const std::string& error_tail,
                                                const std::string& dead_thread = {});

/// A program that is given a grid once, and then answers queries on it. For one thread at a time. Whatever it does on
/// one query costs only that query's measurement.
class GridProgram {
 public:
  GridProgram() = default;
  GridProgram(const GridProgram&) = delete;
  GridProgram& operator=(const GridProgram&) = delete;
  virtual ~GridProgram() = default;

  /// Lets the program build its index. If that fails, the result is the verdict on all the grid's queries.
  /// Throws BadInput if the command cannot start at all.
  virtual std::optional<Measurement> prepare() = 0;

  virtual Measurement answer(const Instance& instance) = 0;
};

/// Makes the program for an instance's grid. The solver and the limits outlive it.
using NewGridProgram =
    std::function<std::unique_ptr<GridProgram>(const PreparedSolver&, const Instance&, const Limits&)>;

/// Lets such programs take their turns like C++ solvers with an index. A grid has one, so jobs that share it take
/// turns.
std::unique_ptr<SolverTimer> grid_program_timer(const PreparedSolver& solver, const TimingMethod& method,
                                                NewGridProgram new_program);

/// The measurement of a run that gave no answer, though it may have ended well. `missing` says what did not come.
Measurement unanswered(const ProgramRun& run, const Limits& limits, const std::string& missing);

/// The same for a run that was to build the index.
Measurement unprepared(const ProgramRun& run, const Limits& limits, const std::string& missing);

/// The most that a program may print for one answer.
std::size_t most_output_bytes(const Instance& instance);

/// The limits of a process that outlives one query: only that on memory.
Limits limits_of_process(const Limits& limits);

}  // namespace gridbench
