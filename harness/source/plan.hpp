// All the instances of a run, known by number before any is generated or solved.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "harness/source/case_input.hpp"
#include "harness/source/suite.hpp"

namespace gridbench {

struct Input {
  std::string name;  ///< Without its folder.
  /// Of the cases or recipes, so the same for any path and any layout of the text.
  std::string hash;
  /// The run's instances are numbered through all inputs, from 0.
  std::int64_t first_number = 0;
  std::int64_t count = 0;
  std::string path = {};                       ///< As another command would name it. Empty if none can, as with a pipe.
  std::unique_ptr<const CaseInput> file = {};  ///< Null for a suite's families. Each of its `files` is an input.

  std::string instance_id(std::int64_t number) const;
};

/// Consecutive instances of one problem: a group of a suite, or a whole file.
struct Part {
  std::size_t input = 0;
  Problem problem{};
  std::int64_t first_number = 0;
  std::int64_t count = 0;
  double mean_cells = 0;
  std::shared_ptr<const SolverChoice> solvers = {};  ///< A suite's; null for a file that was named by itself.
  /// One of these for generated instances: with a grid for each instance, or with many queries on each grid.
  std::optional<SuiteGroup> group = {};
  std::optional<SuiteGroup> queried_group = {};
};

/// Every `count`th instance, from number `index` on.
struct Shard {
  int index = 0;
  int count = 1;

  /// How many of the instances before `number` it has.
  std::int64_t share_below(std::int64_t number) const { return (number + count - 1 - index) / count; }
  std::int64_t share_of(const Part& part) const {
    return share_below(part.first_number + part.count) - share_below(part.first_number);
  }
};

struct Plan {
  std::vector<Input> inputs;
  std::map<std::string, std::size_t, std::less<>> input_by_hash;
  /// Leaving some out changes no instance's number.
  std::vector<Part> parts;
  /// Those of the suites that --problem has left out. A suite may still name solvers for them.
  std::set<Problem> problems_left_out;
  bool has_tests = false;  ///< Whether an input is a folder of `.in` files.
  /// The least Suite::jobs of any input.
  std::optional<std::int64_t> jobs;
  std::vector<Study> studies;  ///< One for each suite.

  /// The number of the instance with that Input::instance_id(), if it is one of ours.
  std::optional<std::int64_t> number_of(std::string_view instance_id) const;
};

/// Reads every input through, so that a fault in one is found before any work is done. Of a suite, only the parts
/// for `problem` are kept, if that is given. Instances `in_memory` come first, and must outlive the plan.
/// Throws BadInput.
Plan make_plan(const std::vector<std::string>& inputs, std::optional<Problem> problem, const MapOptions& maps,
               const std::vector<Family>& families, HeldCases in_memory = {}, Grouping grouping = Grouping::by_format);

}  // namespace gridbench
