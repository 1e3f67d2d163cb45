// What is stored about one instance: its rows of runs.csv.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gridbench/problem.hpp"
#include "gridbench/status.hpp"
#include "harness/figures.hpp"
#include "problems/maps/scenario.hpp"

namespace gridbench {

/// One repeat of one solver.
struct Row : Figures {
  std::string solver;
  int repeat = 0;  ///< From 0.
  int jobs = 1;
  int threads = 1;
  Status status = Status::ok;
  Checked checked = Checked::no;
  std::optional<std::int64_t> length;
  std::optional<double> cost;           ///< The same as the length where every move costs 1. -1 is no way.
  std::optional<double> suboptimality;  ///< An inexact answer's cost over the optimum.
  std::optional<std::uint64_t> answer_hash;
  std::optional<std::int64_t> excess;  ///< An inexact answer's moves beyond the optimum, where that is known.
  std::string reason;                  ///< Why the status is not `ok`.
  /// The kernel's or the solver's own, by name, for one solve.
  std::map<std::string, double, std::less<>> counters;
  /// Not stored. They bring the times of a later sitting to the pace of the instance's first: see read_study().
  float time_scale = 1;
  float reference_loop_scale = 1;
};

struct InstanceRecord {
  Problem problem{};
  std::string dataset;
  std::string instance;
  std::string family;  ///< Empty where unknown, as are density, seed and params.
  int rows = 0;
  int cols = 0;
  std::optional<double> density;
  std::optional<std::uint64_t> seed;
  std::string params;
  std::optional<Cell> start;  ///< Empty in a problem that has no ends, as is the goal.
  std::optional<Cell> goal;
  std::string map;  ///< Empty unless a scenario gave the instance, as are bucket and published.
  std::optional<std::int64_t> bucket;
  std::optional<PublishedLength> published;
  std::string host;
  std::optional<std::uint64_t> case_hash;  ///< Of the problem, the grid and the ends. Empty in older folders.
  int sitting = 1;                         ///< Each --extend is one more. An instance may have a record in several.
  /// Solver by solver. A row that is not `ok` is its solver's last.
  std::vector<Row> runs;
};

}  // namespace gridbench
