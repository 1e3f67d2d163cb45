#include "harness/store/csv.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kLongestRecord = 1 << 20;

}  // namespace

std::string csv_text(std::string_view text) {
  std::string guarded = text.substr(0, 1).find_first_of("=+-@\t\r\n' ") == 0 ? "'" : "";
  guarded += text;
  // Semicolons and tabs are quoted too, for spreadsheets that split at them.
  if (guarded.find_first_of(",\"\r\n;\t") == std::string::npos) return guarded;
  std::string quoted(2 * guarded.size() + 2, '\0');
  quoted.resize(csv_write(quoted.data(), quoted.size(), guarded.data(), guarded.size()));
  return quoted;
}

CsvReader::CsvReader(const std::filesystem::path& path) : input_(TextInput::of_file(path)) {
  csv_init(&parser_, CSV_STRICT);
  // A label may start or end with a space, which libcsv would trim.
  csv_set_space_func(&parser_, [](unsigned char) { return 0; });
  adopt_dialect();
}

void CsvReader::adopt_dialect() {
  const std::string_view start = trimmed(input_.buffered(), " \t\r\n");
  const std::size_t header_end = start.find_first_of("\r\n");
  const std::size_t separator = start.find_first_of(",;\t");
  if (separator < header_end) csv_set_delim(&parser_, start[separator]);
  if (header_end != std::string_view::npos && start[start.find_first_not_of('\r', header_end)] != '\n')
    line_end_ = '\r';
}

CsvReader::~CsvReader() { csv_free(&parser_); }

bool CsvReader::next() {
  const auto on_field = [](void* bytes, std::size_t size, void* self) {
    auto& reader = *static_cast<CsvReader*>(self);
    reader.fields_.append(static_cast<const char*>(bytes), size);
    reader.field_ends_.push_back(reader.fields_.size());
    reader.fields_ += '\t';
  };
  const auto on_record = [](int, void* self) { static_cast<CsvReader*>(self)->record_ended_ = true; };

  // libcsv gets a line at a time, so that a record's end is a known place in the file.
  std::uint64_t record_begin = bytes_read_;
  fields_.clear();
  field_ends_.clear();
  record_ended_ = false;
  input_.give_up_after(TextInput::kMostIdleBytes, "the text before a row");
  while (input_.peek() != TextInput::kEnd) {
    const std::string_view unread = input_.buffered();
    const std::size_t line_end = unread.find(line_end_);
    const bool line_is_whole = line_end != std::string_view::npos;
    const std::size_t size = line_is_whole ? line_end + 1 : unread.size();
    const bool parsed = csv_parse(&parser_, unread.data(), size, on_field, on_record, this) == size;
    input_.skip(size);
    bytes_read_ += size;
    if (line_is_whole || !parsed) ++lines_read_;
    if (!parsed) fail("this is not CSV: a quote is out of place");
    if (bytes_read_ - record_begin > kLongestRecord)
      fail(fmt::format("a row is past the limit of {} bytes", kLongestRecord));
    if (!line_is_whole || !record_ended_) continue;
    if (!trimmed(fields_).empty()) return true;
    fields_.clear();
    field_ends_.clear();
    record_ended_ = false;
    record_begin = bytes_read_;
  }
  if (!std::exchange(has_line_end_, false) || csv_fini(&parser_, on_field, on_record, this) != 0) return false;
  ++lines_read_;
  return !trimmed(fields_).empty();
}

std::string_view CsvReader::field(std::size_t index) const {
  const std::size_t begin = index == 0 ? 0 : field_ends_[index - 1] + 1;
  return std::string_view(fields_).substr(begin, field_ends_[index] - begin);
}

void CsvReader::fail(const std::string& cause) const { throw bad_input_at(input_.name(), lines_read_, cause); }

}  // namespace gridbench
