// Reads a Moving AI map, and writes one.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/text_input.hpp"
#include "gridbench/grid.hpp"

namespace gridbench {

/// What each letter of a map costs. A wall costs 0.
class LetterCosts {
 public:
  /// Moving AI's: `.`, G and S cost 1. `@`, O and T are walls, and so is the water W, as in the Grid-based Path
  /// Planning Competition.
  LetterCosts();
  /// Those, changed by `given`: a list such as ".=1,S=3,T=0", or a file with a letter and a cost on each line.
  /// Throws BadInput with the place and the cause.
  static LetterCosts parse(const std::string& given);

  /// Empty for an unknown letter. A small letter that was not named follows its capital.
  std::optional<double> of(char letter) const;
  /// The letters that `given` named.
  const std::string& named() const { return named_; }
  /// Whether every letter is a wall or costs 1.
  bool are_plain() const;

 private:
  void add(std::string_view entry);

  std::array<std::optional<double>, 256> costs_{};
  std::string named_;
};

/// Whether the line is the first of a map's header.
bool starts_a_map(std::string_view line);

/// Reads up to and with the line "map", and returns the rows and the columns.
std::pair<int, int> read_map_header(TextInput& input);

/// Throws BadInput with the file, the line and the cause.
Grid read_map(TextInput input, const LetterCosts& costs = {});

/// The walls alone, without costs.
std::string format_map(const Grid& grid);

}  // namespace gridbench
