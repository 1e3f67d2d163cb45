// Opens a file of cases with the reader that its name calls for.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "problems/case_reader.hpp"

namespace gridbench {

struct CaseFile {
  std::filesystem::path path;           ///< Standard input if it is empty or "-".
  std::optional<Problem> problem = {};  ///< May be left out for a file from `generate`.
  std::optional<std::filesystem::path> map = {};

  bool is_standard_input() const { return path.empty() || path == "-"; }
  /// A name that ends in .scen; or, when a map is given, input with no name to go by.
  bool is_scenario() const;
  /// For messages.
  std::string name() const { return is_standard_input() ? "standard input" : path.string(); }

  /// Reads `copy` in place of the file, if that is given.
  std::unique_ptr<CaseSource> open(const std::filesystem::path& copy = {}) const;
};

}  // namespace gridbench
