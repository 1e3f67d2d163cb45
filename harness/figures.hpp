// What is measured of one solve, and stored in its row of runs.csv.
//
// Figures go from a worker to the row as one piece. So a new one is a member here, a line in the timer that measures
// it, and a column in store/runs_columns.cpp.
#pragma once

#include <cstdint>
#include <optional>

namespace gridbench {

struct Figures {
  std::optional<std::int64_t> wall_ns;
  std::optional<std::int64_t> cpu_ns;
  std::optional<std::int64_t> waited_ns;          ///< The part of wall_ns for which other work kept it from a CPU.
  std::optional<std::int64_t> reference_loop_ns;  ///< What the reference loop took on that CPU at about that time.
  std::optional<std::int64_t> peak_bytes;
  std::optional<std::int64_t> expanded;
  std::optional<std::int64_t> lower_bound;  ///< What the solve proved. A row has it if it is inexact or unfinished.
  std::optional<std::int64_t> index_ns;     ///< The time that building this solve's index took.
  std::optional<std::int64_t> index_bytes;
  /// The solver remembers answers, so these are the figures of a solve that had none to remember.
  bool is_first_solve = false;
};

}  // namespace gridbench
