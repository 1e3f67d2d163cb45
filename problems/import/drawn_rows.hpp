// Finds the rows of cells in a text: without title, header, size line, indentation and separators.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/text_input.hpp"

namespace gridbench {

/// The character that stands for any bytes that are not UTF-8.
inline constexpr std::string_view kNotUtf8 = "\ufffd";

/// Text with one byte for each character, so that a row of any characters can be handled as a row of cells.
/// An ASCII character is its own symbol, and the others get the symbols from 128 on as they are met.
class Symbols {
 public:
  /// Throws BadInput for too many different characters.
  std::string encode(std::string_view text);
  std::string decode(std::string_view symbols) const;
  std::string decode(char symbol) const { return decode(std::string_view(&symbol, 1)); }

 private:
  std::vector<std::string> characters_;
};

struct DrawnRow {
  std::string cells;  ///< A symbol each. Spaces at the end are left out, as editors leave them out.
  std::int64_t line = 0;
};

struct DrawnRows {
  std::vector<DrawnRow> rows;  ///< At least one. The first and the last are not blank.
  std::size_t width = 0;       ///< Of the longest.
  bool is_moving_ai_map = false;
  bool has_size_line = false;
  std::vector<std::string> notes;
};

/// The lines as they are, but for empty ones and Markdown's fences. Throws BadInput past the limits of an imported
/// text.
std::vector<DrawnRow> read_lines(TextInput& input);

/// None of `walls`, which are symbols, is taken for a separator. Throws BadInput.
DrawnRows read_drawn_rows(TextInput& input, Symbols& symbols, std::string_view walls);

}  // namespace gridbench
