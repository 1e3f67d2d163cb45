// Writing and reading CSV, through libcsv.
#pragma once

#include <csv.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/text_input.hpp"

namespace gridbench {

inline constexpr std::string_view kCsvLineEnd = "\r\n";

/// `text` as an RFC 4180 field. An apostrophe goes before text that a spreadsheet would take for a formula, and
/// before text that starts with an apostrophe, so that dropping one gives the text back.
std::string csv_text(std::string_view text);

/// The text of a field that a CSV parser has unquoted.
inline std::string_view text_of_csv_field(std::string_view field) {
  return field.substr(field.starts_with('\'') ? 1 : 0);
}

/// Streams the records of a file. Its first line shows whether commas, semicolons or tabs separate the fields, and
/// whether lines end in a lone CR.
class CsvReader {
 public:
  /// Throws BadInput if the file cannot be read.
  explicit CsvReader(const std::filesystem::path& path);
  CsvReader(const CsvReader&) = delete;
  CsvReader& operator=(const CsvReader&) = delete;
  ~CsvReader();

  /// Moves to the next record that is not empty.
  bool next();
  /// False for a last record without one, which may have been cut short.
  bool has_line_end() const { return has_line_end_; }

  char separator() const { return static_cast<char>(parser_.delim_char); }
  std::size_t field_count() const { return field_ends_.size(); }
  std::string_view field(std::size_t index) const;

  /// The bytes of the text up to and with this record's line end.
  std::uint64_t bytes_read() const { return bytes_read_; }

  /// Throws BadInput with this file, this line and `cause`.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  void adopt_dialect();

  TextInput input_;
  csv_parser parser_{};
  std::string fields_;  ///< With one byte between each two.
  std::vector<std::size_t> field_ends_;
  char line_end_ = '\n';
  bool record_ended_ = false;
  bool has_line_end_ = true;
  std::uint64_t bytes_read_ = 0;
  std::int64_t lines_read_ = 0;
};

}  // namespace gridbench
