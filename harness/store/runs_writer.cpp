#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/store/csv.hpp"
#include "harness/store/runs_columns.hpp"
#include "harness/store/runs_csv.hpp"
#include "problems/rules.hpp"

namespace gridbench {
namespace {

/// Fields, each followed by a comma. A run writes millions of rows, so they are built without format strings.
class Fields {
 public:
  Fields& word(std::string_view word) {
    buffer_.append(word);
    buffer_.push_back(',');
    return *this;
  }
  Fields& text(std::string_view text) { return word(text.empty() ? std::string() : csv_text(text)); }

  template <class Number>
  Fields& number(Number value) {
    fmt::format_to(fmt::appender(buffer_), FMT_COMPILE("{},"), value);
    return *this;
  }
  template <class Number>
  Fields& number(const std::optional<Number>& value) {
    return value ? number(*value) : word("");
  }

  Fields& hash(const std::optional<std::uint64_t>& value) {
    if (value) fmt::format_to(fmt::appender(buffer_), FMT_COMPILE("{:016x}"), *value);
    return word("");
  }

  std::string_view joined() const { return {buffer_.data(), buffer_.size() - 1}; }

 private:
  fmt::memory_buffer buffer_;
};

}  // namespace

std::string runs_header() { return fmt::format("{}{}", fmt::join(kRunsColumns, ","), kCsvLineEnd); }

void append_rows(const InstanceRecord& record, std::string& text) {
  Fields instance;
  instance.word(name_of(record.problem)).text(record.dataset).text(record.instance).text(record.family);
  instance.number(record.rows).number(record.cols).number(record.density).number(record.seed).text(record.params);
  const std::string host = csv_text(record.host);
  std::size_t rows_left = record.runs.size();
  for (const Row& row : record.runs) {
    Fields line;
    line.word(instance.joined()).text(row.solver).number(row.repeat).number(row.jobs).number(row.threads);
    line.word(name_of(row.status)).word(name_of(row.checked)).number(row.length).hash(row.answer_hash);
    line.number(row.wall_ns).number(row.cpu_ns).number(row.peak_bytes).number(row.expanded);
    line.number(row.lower_bound).number(row.excess).number(row.yardstick_ns).number(row.waited_ns);
    line.text(row.reason).word(host).number(--rows_left);
    text.append(line.joined()).append(kCsvLineEnd);
  }
}

}  // namespace gridbench
