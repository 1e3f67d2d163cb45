// The columns of runs.csv, which its writer and its reader share.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace gridbench {

// clang-format off
enum class RunsColumn : std::size_t {
  problem, dataset, instance, family, rows, cols, density, seed, params,
  solver, repeat, jobs, threads, status, checked, length, answer_hash,
  wall_ns, cpu_ns, peak_bytes, expanded, lower_bound, excess, yardstick_ns, waited_ns,
  reason, host, rows_left,
};

inline constexpr std::array<std::string_view, 28> kRunsColumns{
  "problem", "dataset", "instance", "family", "rows", "cols", "density", "seed", "params",
  "solver", "repeat", "jobs", "threads", "status", "checked", "length", "answer_hash",
  "wall_ns", "cpu_ns", "peak_bytes", "expanded", "lower_bound", "excess", "yardstick_ns", "waited_ns",
  "reason", "host", "rows_left",
};
// clang-format on

}  // namespace gridbench
