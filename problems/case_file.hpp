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

  TextInput text() const { return is_standard_input() ? TextInput::of_standard_input() : TextInput::of_file(path); }
  std::unique_ptr<CaseSource> open() const { return open(text()); }
  /// `input` is the file's text, or a copy of it.
  std::unique_ptr<CaseSource> open(TextInput input) const;
};

}  // namespace gridbench
