#include "harness/store/runs_csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "harness/store/csv.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kMostCounters = 1000;

/// The counter that a column of the header is for. Empty for any other column.
std::string_view counter_in(std::string_view heading) {
  heading = trimmed(heading);
  const bool is_counter = same_ignoring_case(heading.substr(0, kCounterPrefix.size()), kCounterPrefix);
  return is_counter ? heading.substr(kCounterPrefix.size()) : std::string_view();
}

/// The current record's fields by column. A column that the file lacks is empty.
class NamedFields {
 public:
  /// `csv` stands at the header.
  explicit NamedFields(const CsvReader& csv) : csv_(csv), width_(csv.field_count()) {
    for (const RunsColumn& known : runs_columns()) {
      columns_.emplace_back(known, place_of(known.name));
      if (known.is_required && columns_.back().second == kAbsent) {
        csv.fail(fmt::format("the header has no column {}; it must be the first line", known.name));
      }
    }
    for (std::size_t place = 0; place < width_; ++place) {
      if (csv.field(place).starts_with(kVariedPrefix)) ++varied_columns_;
      const std::string counter(counter_in(csv.field(place)));
      if (counter.empty()) continue;
      if (std::ranges::count(counters_, counter) > 0) fail_on_repeated(csv.field(place));
      if (counters_.size() == kMostCounters)
        csv.fail(fmt::format("the header is past the limit of {} counters", kMostCounters));
      counters_.push_back(counter);
      columns_.emplace_back(counter_column(counter), place);
    }
    instance_place_ = place_of(kInstanceColumn);
    sitting_place_ = place_of(kSittingColumn);
    rows_left_place_ = place_of(kRowsLeftColumn);
  }

  RunsHeader header() const {
    const auto known = std::ranges::count_if(columns_, [](const auto& placed) { return placed.second != kAbsent; });
    const bool is_ours = csv_.separator() == ',' && rows_left_place_ == width_ - 1 &&
                         std::cmp_equal(known + varied_columns_ + 1, width_);
    return {counters_, is_ours};
  }

  void check_width() const {
    if (csv_.field_count() == width_) return;
    csv_.fail(fmt::format("the header has {} columns, but this row has {}", width_, csv_.field_count()));
  }

  /// Whether a row with no line end shows that nothing else is missing: it is its instance's last, to the last field.
  bool ends_an_instance() const { return csv_.field_count() == width_ && field_at(rows_left_place_) == "0"; }

  std::string_view instance() const { return text_of_csv_field(field_at(instance_place_)); }

  std::string_view sitting() const { return field_at(sitting_place_); }

  std::int64_t rows_left() const {
    std::int64_t rows = 0;
    const std::string_view field = field_at(rows_left_place_);
    if (!read_rows_left(field, rows)) refuse(field, kRowsLeftColumn);
    return rows;
  }

  /// The first row of an instance also gives the instance's own columns.
  void add_row_to(InstanceRecord& record) const {
    const bool is_first = record.runs.empty();
    Row& row = record.runs.emplace_back();
    for (const auto& [known, place] : columns_) {
      if (known.is_of_instance && !is_first) continue;
      if (!known.read(field_at(place), record, row)) refuse(field_at(place), known.name);
    }
  }

 private:
  static constexpr std::size_t kAbsent = -1;

  std::size_t place_of(std::string_view name) const {
    std::size_t found = kAbsent;
    for (std::size_t place = 0; place < width_; ++place) {
      if (!same_ignoring_case(trimmed(csv_.field(place)), name)) continue;
      if (found != kAbsent) fail_on_repeated(name);
      found = place;
    }
    return found;
  }

  /// Without leading spaces: a text's own come after an apostrophe.
  std::string_view field_at(std::size_t place) const {
    std::string_view field = place == kAbsent ? std::string_view() : csv_.field(place);
    while (field.starts_with(' ')) field.remove_prefix(1);
    return field;
  }

  [[noreturn]] void fail_on_repeated(std::string_view name) const {
    csv_.fail(fmt::format("the header has the column {} twice", name));
  }
  [[noreturn]] void refuse(std::string_view field, std::string_view name) const {
    csv_.fail(fmt::format("{} is not a possible {}", in_quotes(field), name));
  }

  const CsvReader& csv_;
  std::size_t width_;
  std::vector<std::pair<RunsColumn, std::size_t>> columns_;
  std::vector<std::string> counters_;
  int varied_columns_ = 0;
  std::size_t instance_place_ = kAbsent;
  std::size_t sitting_place_ = kAbsent;
  std::size_t rows_left_place_ = kAbsent;
};

}  // namespace

RunsWriter::RunsWriter(const std::vector<std::string>& counters, const std::vector<VariedRecord>& varied)
    : columns_(runs_columns()) {
  const auto lacks = [&](std::string_view prefix, const std::string& name) {
    return std::ranges::count(columns_, std::string(prefix) + name, &RunsColumn::name) == 0;
  };
  for (const VariedRecord& record : varied) {
    if (lacks(kVariedPrefix, record.name)) columns_.push_back(varied_column(record.name, varied));
  }
  for (const std::string& counter : counters) {
    if (lacks(kCounterPrefix, counter)) columns_.push_back(counter_column(counter));
  }
}

std::string RunsWriter::header() const {
  std::string text;
  for (const RunsColumn& written : columns_) text += csv_text(written.name) + ',';
  return text.append(kRowsLeftColumn).append(kCsvLineEnd);
}

void RunsWriter::append_rows(const InstanceRecord& record, std::string& text) const {
  // The instance's own fields are written for its first row, and copied from there.
  std::vector<std::size_t> first_row_starts;
  first_row_starts.reserve(columns_.size() + 1);
  first_row_starts.push_back(text.size());
  std::uint64_t rows_left = record.runs.size();
  for (const Row& row : record.runs) {
    const bool is_first = &row == record.runs.data();
    for (std::size_t place = 0; place < columns_.size(); ++place) {
      if (!is_first && columns_[place].is_of_instance) {
        const std::size_t start = first_row_starts[place];
        while (place + 1 < columns_.size() && columns_[place + 1].is_of_instance) ++place;
        text.append(text, start, first_row_starts[place + 1] - start);
        continue;
      }
      columns_[place].write(record, row, text);
      text += ',';
      if (is_first) first_row_starts.push_back(text.size());
    }
    text += fmt::format_int(--rows_left).c_str();
    text += kCsvLineEnd;
  }
}

RunsHeader read_runs_header(const std::filesystem::path& file) {
  CsvReader csv(file);
  return csv.next() && csv.has_line_end() ? NamedFields(csv).header() : RunsHeader{};
}

std::uint64_t read_runs(const std::filesystem::path& file, const std::function<void(const InstanceRecord&)>& visit,
                        UnendedRow unended) {
  CsvReader csv(file);
  if (!csv.next() || !csv.has_line_end()) return 0;
  const NamedFields fields(csv);
  InstanceRecord record;
  std::string sitting;
  bool record_is_whole = false;
  std::uint64_t record_begin = csv.bytes_read();
  std::uint64_t record_end = record_begin;
  while (csv.next()) {
    if (!csv.has_line_end() && (unended == UnendedRow::drop || !fields.ends_an_instance())) break;
    fields.check_width();
    if (record.runs.empty() || fields.instance() != record.instance || fields.sitting() != sitting) {
      if (!record.runs.empty()) visit(record);
      record_begin = record_end;
      record.runs.clear();
      sitting = fields.sitting();
    }
    fields.add_row_to(record);
    record_is_whole = fields.rows_left() == 0;
    record_end = csv.bytes_read();
  }
  if (!record_is_whole) return record_begin;
  visit(record);
  return record_end;
}

}  // namespace gridbench
