// The single instances that the page shows: cards for the failures and the slowest, and a sample for the scatter chart.
#pragma once

#include <cstddef>
#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "harness/analysis/standings.hpp"
#include "harness/store/saved_case.hpp"

namespace gridbench::report {

/// Saved cases of a results folder.
struct Gallery {
  struct Case {
    std::string_view folder_name;
    SavedCase saved;
  };

  std::filesystem::path results_folder;  ///< Absolute.
  bool is_of_failures = false;
  std::vector<Case> cases = {};
  std::string damage = {};  ///< Why some file cannot be read, if one cannot.
};

struct Galleries {
  Gallery failures;  ///< With the instances on which a solver reached a limit.
  Gallery slowest;

  std::set<std::string> instance_ids() const;
};

Galleries read_galleries(const std::filesystem::path& results_folder);

/// Gives each of `problems` its `failures`, `fates`, `slowest`, `sample` and `durations`, in a bounded amount of text.
/// Every solver gets an equal share of the room for cards, and the first failure of each status always has one.
void add_instances(const analysis::Results& results, const std::vector<analysis::Analysis>& analyses,
                   const Galleries& galleries, nlohmann::json& problems);

}  // namespace gridbench::report
