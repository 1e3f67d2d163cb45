// Commands to paste into a shell, which run or draw one case again. They keep the program, the paths and the limits of
// the command that met the case, so they work in the folder where that was started.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "harness/store/manifest.hpp"
#include "problems/cases/recipe.hpp"

namespace gridbench {

/// A recipe whose family may have no density.
struct GeneratedCase {
  Recipe recipe;
  bool has_density = true;
};

struct CaseOfInput {
  const InputRecord* input = nullptr;
  std::int64_t number = 1;  ///< From 1.
};

/// Where a case can be had. A string is the path of a file that holds nothing else.
using CaseLocation = std::variant<std::string, GeneratedCase, CaseOfInput>;

class Rerun {
 public:
  /// Uses the manifest's arguments, settings, inputs and problem_files. A timeout of 0 is left to `run`.
  Rerun(const Manifest& manifest, Problem problem);

  /// Whether running() can name the case.
  bool can_reach(const CaseOfInput& place) const;
  /// Without solvers.
  std::string running(const CaseLocation& location) const;
  /// What is appended to running() to ask for the solver. Several can follow each other.
  std::string asking_for(const SolverRecord& solver) const;
  /// Empty for a case of a suite, which `show` does not read.
  std::optional<std::string> drawing(const CaseLocation& location) const;

 private:
  std::string generating(const GeneratedCase& generated) const;

  const Manifest& manifest_;
  std::string program_;
  std::string problem_;
  std::vector<std::string> flags_;
  std::int64_t all_instances_ = 0;
};

}  // namespace gridbench
