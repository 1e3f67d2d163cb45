// Opens a file of cases with the reader that its name calls for.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "gridbench/settings.hpp"
#include "problems/cases/case_reader.hpp"

namespace gridbench {

/// For input that has no scenario. Throws BadInput if any is given.
void refuse_map_options(const MapOptions& maps);

struct CaseFile {
  std::filesystem::path path;           ///< Standard input if it is empty or "-".
  std::optional<Problem> problem = {};  ///< May be left out for a file from `generate`.
  MapOptions maps = {};

  bool is_standard_input() const { return path.empty() || path == "-"; }
  /// A name that ends in .scen; or, when a map or costs are given, input with no name to go by.
  bool is_scenario() const;
  /// For messages.
  std::string name() const { return is_standard_input() ? "standard input" : path.string(); }

  TextInput text() const { return is_standard_input() ? TextInput::of_standard_input() : TextInput::of_file(path); }
  /// Refuses a map that it would not use.
  std::unique_ptr<CaseSource> open() const;
  /// `input` is the file's text, or a copy of it. A map may be meant for another file of the same run.
  std::unique_ptr<CaseSource> open(TextInput input) const;
};

}  // namespace gridbench
