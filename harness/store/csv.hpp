// Text fields of our CSV files.
#pragma once

#include <string>
#include <string_view>

namespace gridbench {

inline constexpr std::string_view kCsvLineEnd = "\r\n";

/// `text` as an RFC 4180 field. An apostrophe goes before text that a spreadsheet would take for a formula, and
/// before text that starts with an apostrophe, so that dropping one gives the text back.
std::string csv_text(std::string_view text);

/// The text of a field that a CSV parser has unquoted.
inline std::string_view text_of_csv_field(std::string_view field) {
  return field.substr(field.starts_with('\'') ? 1 : 0);
}

}  // namespace gridbench
