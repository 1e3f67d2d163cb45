// Opens a file of cases with the reader that its name or its first bytes call for.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "gridbench/settings.hpp"
#include "problems/cases/case_reader.hpp"

namespace gridbench {

/// For input that has no scenario. Throws BadInput if any is given.
void refuse_map_options(const MapOptions& maps);

/// What is one Case, where the problem's files hold several.
enum class Grouping {
  by_format,  ///< The whole file if it has lines round all cases, as a user's problem may; else each case.
  whole_file,
  single_cases,
};

/// As the programs among `solvers` take their input.
Grouping grouping_for(const SolverChoice& solvers);

struct CaseFile {
  std::filesystem::path path;           ///< Standard input if it is empty or "-".
  std::optional<Problem> problem = {};  ///< May be left out for a file from `generate`.
  MapOptions maps = {};
  Grouping grouping = Grouping::by_format;

  bool is_standard_input() const { return path.empty() || path == "-"; }
  /// A name that ends in .scen; or, when a map or costs are given, input with no name to go by.
  bool is_scenario() const;
  /// For messages.
  std::string name() const { return is_standard_input() ? "standard input" : path.string(); }

  TextInput text() const { return is_standard_input() ? TextInput::of_standard_input() : TextInput::of_file(path); }
  /// Refuses a map that it would not use.
  std::unique_ptr<CaseSource> open() const;
  /// `input` is the file's text, or a copy of it. A map may be meant for another file of the same run.
  /// With `reads_through`, all of the file passes through `input`, even where its reader could do without that.
  std::unique_ptr<CaseSource> open(TextInput input, bool reads_through = true) const;
};

}  // namespace gridbench
