// Streams the records of a CSV file through libcsv.
#pragma once

#include <csv.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "harness/store/files.hpp"

namespace gridbench {

class CsvReader {
 public:
  /// Throws BadInput if the file cannot be read.
  explicit CsvReader(const std::filesystem::path& path);
  CsvReader(const CsvReader&) = delete;
  CsvReader& operator=(const CsvReader&) = delete;
  ~CsvReader();

  /// Moves to the next record that is not empty. A last record with no line end was cut short, and is not given.
  bool next();

  std::size_t field_count() const { return field_ends_.size(); }
  std::string_view field(std::size_t index) const;

  /// The bytes of the file up to and with this record's line end.
  std::uint64_t bytes_read() const { return bytes_read_; }

  /// Throws BadInput with this file, this line and `cause`.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  bool refill();

  std::string name_;
  Descriptor file_;
  csv_parser parser_{};
  std::vector<char> buffer_;
  std::string_view unread_;
  std::string fields_;
  std::vector<std::size_t> field_ends_;
  bool record_ended_ = false;
  std::uint64_t bytes_read_ = 0;
  std::int64_t lines_read_ = 0;
};

}  // namespace gridbench
