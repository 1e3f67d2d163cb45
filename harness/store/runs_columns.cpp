#include "harness/store/runs_columns.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <iterator>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "harness/store/csv.hpp"
#include "problems/definition.hpp"
#include "problems/maps/scenario.hpp"

namespace gridbench {
namespace {

// The forms that a field can have. write() appends a value, and read() is false for a field that is none.

/// `field` with a decimal point for a spreadsheet's decimal comma, and without the ".0" that pandas gives to whole
/// numbers in a column that has empty fields.
std::string plain_number(std::string_view field) {
  std::string number(trimmed(field));
  std::ranges::replace(number, ',', '.');
  if (number.ends_with(".0")) number.resize(number.size() - 2);
  return number;
}

// A run writes millions of rows, so these parse no format string.
void append_number(std::integral auto value, std::string& text) { text += fmt::format_int(value).c_str(); }
void append_number(double value, std::string& text) { text += fmt::format(FMT_COMPILE("{}"), value); }

template <class Number>
struct NumberForm {
  Number lowest = 0;
  Number highest = std::numeric_limits<Number>::max();
  /// For a value that is not optional. Without it, such a field must not be empty.
  std::optional<Number> if_empty = {};

  static NumberForm of_any_sign() { return {.lowest = std::numeric_limits<Number>::lowest()}; }

  void write(Number value, std::string& text) const { append_number(value, text); }
  void write(const std::optional<Number>& value, std::string& text) const {
    if (value) append_number(*value, text);
  }

  bool read(std::string_view field, std::optional<Number>& value) const {
    if (field.empty()) {
      if (if_empty) {
        // NOLINTNEXTLINE(bugprone-optional-value-conversion): copying an empty one draws a false warning from g++ 12.
        value = *if_empty;
      } else {
        value.reset();
      }
      return true;
    }
    value = parse_number<Number>(field);
    if (!value) value = parse_number<Number>(plain_number(field));
    return value && *value >= lowest && *value <= highest;
  }
  bool read(std::string_view field, Number& value) const {
    std::optional<Number> parsed;
    if (!read(field, parsed) || !parsed) return false;
    value = *parsed;
    return true;
  }
};

struct TextForm {
  static void write(const std::string& value, std::string& text) {
    if (!value.empty()) text += csv_text(value);
  }
  static bool read(std::string_view field, std::string& value) {
    value = text_of_csv_field(field);
    return true;
  }
};

/// The name of an enumerator.
struct WordForm {
  std::span<const std::string_view> names;

  template <class Enum>
  void write(Enum value, std::string& text) const {
    text += names[static_cast<std::size_t>(value)];
  }
  template <class Enum>
  bool read(std::string_view field, Enum& value) const {
    const std::string_view word = trimmed(field);
    const auto found = std::ranges::find_if(names, [&](auto name) { return same_ignoring_case(name, word); });
    if (found == names.end()) return false;
    value = static_cast<Enum>(found - names.begin());
    return true;
  }
};

struct ProblemForm {
  static void write(Problem value, std::string& text) { text += csv_text(name_of(value)); }
  static bool read(std::string_view field, Problem& value) try {
    value = recorded_problem(text_of_csv_field(trimmed(field)));
    return true;
  } catch (const BadInput&) {
    return false;
  }
};

struct HashForm {
  static void write(const std::optional<std::uint64_t>& value, std::string& text) {
    if (value) fmt::format_to(std::back_inserter(text), FMT_COMPILE("{:016x}"), *value);
  }
  static bool read(std::string_view field, std::optional<std::uint64_t>& value) {
    const std::string_view digits = trimmed(field);
    value.reset();
    if (digits.empty()) return true;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value.emplace(), 16);
    return error == std::errc{} && end == digits.data() + digits.size();
  }
};

struct PublishedForm {
  static void write(const std::optional<PublishedLength>& value, std::string& text) {
    if (value) text += value->text();
  }
  static bool read(std::string_view field, std::optional<PublishedLength>& value) {
    value = field.empty() ? std::nullopt : PublishedLength::parse(trimmed(field));
    return value || field.empty();
  }
};

// The columns.

template <class Value, class Form>
RunsColumn column(std::string_view name, Value InstanceRecord::*member, Form form) {
  return {std::string(name), true,
          [=](const InstanceRecord& record, const Row&, std::string& text) { form.write(record.*member, text); },
          [=](std::string_view field, InstanceRecord& record, Row&) { return form.read(field, record.*member); }};
}

template <class Value, class Form, class RowOrFigures>
  requires std::derived_from<Row, RowOrFigures>
RunsColumn column(std::string_view name, Value RowOrFigures::*member, Form form) {
  return {std::string(name), false,
          [=](const InstanceRecord&, const Row& row, std::string& text) { form.write(row.*member, text); },
          [=](std::string_view field, InstanceRecord&, Row& row) { return form.read(field, row.*member); }};
}

constexpr std::array<std::string_view, 2> kEmptyOrYes{"", "yes"};

RunsColumn required(RunsColumn wanted) {
  wanted.is_required = true;
  return wanted;
}

/// A count of moves; with 8 decimals where moves differ in length; with every digit where cells have costs, which may
/// be of any size. Folders from before this column have the length.
RunsColumn cost_column() {
  return {"cost", false,
          [](const InstanceRecord& record, const Row& row, std::string& text) {
            const Traits& traits = traits_of(record.problem);
            if (!row.cost) {
              NumberForm<std::int64_t>{}.write(row.length, text);
            } else if (!traits.cost_is_length && !traits.has_values && *row.cost >= 0) {
              text += fmt::format("{:.8f}", *row.cost);
            } else {
              append_number(*row.cost, text);
            }
          },
          [](std::string_view field, InstanceRecord&, Row& row) {
            if (!NumberForm<double>::of_any_sign().read(field, row.cost)) return false;
            if (!row.cost) row.cost = row.length;
            return true;
          }};
}

/// The row or the column of a query's end.
RunsColumn end_column(std::string_view name, std::optional<Cell> InstanceRecord::*end, int Cell::*coordinate) {
  return {std::string(name), true,
          [=](const InstanceRecord& record, const Row&, std::string& text) {
            if (record.*end) NumberForm<int>{}.write(*(record.*end).*coordinate, text);
          },
          [=](std::string_view field, InstanceRecord& record, Row&) {
            std::optional<int> value;
            if (!NumberForm<int>{}.read(field, value)) return false;
            if (coordinate == &Cell::row) record.*end = Cell{};
            if (value && record.*end) {
              *(record.*end).*coordinate = *value;
            } else {
              (record.*end).reset();
            }
            return true;
          }};
}

}  // namespace

const std::vector<RunsColumn>& runs_columns() {
  using Record = InstanceRecord;
  using Count = NumberForm<std::int64_t>;
  static const std::vector<RunsColumn> columns{
      required(column("problem", &Record::problem, ProblemForm{})),
      column("dataset", &Record::dataset, TextForm{}),
      required(column(kInstanceColumn, &Record::instance, TextForm{})),
      column("family", &Record::family, TextForm{}),
      required(column("rows", &Record::rows, NumberForm<int>{.lowest = 1})),
      required(column("cols", &Record::cols, NumberForm<int>{.lowest = 1})),
      column("density", &Record::density, NumberForm<double>{.highest = 1}),
      column("seed", &Record::seed, NumberForm<std::uint64_t>{}),
      column("params", &Record::params, TextForm{}),
      required(column("solver", &Row::solver, TextForm{})),
      column("repeat", &Row::repeat, NumberForm<int>{.if_empty = 0}),
      column("jobs", &Row::jobs, NumberForm<int>{.if_empty = 1}),
      column("threads", &Row::threads, NumberForm<int>{.if_empty = 1}),
      required(column("status", &Row::status, WordForm{kStatusNames})),
      column("checked", &Row::checked, WordForm{kCheckedNames}),
      column("length", &Row::length, Count::of_any_sign()),
      column("answer_hash", &Row::answer_hash, HashForm{}),
      required(column("wall_ns", &Row::wall_ns, Count{})),
      column("cpu_ns", &Row::cpu_ns, Count{}),
      column("peak_bytes", &Row::peak_bytes, Count{}),
      column("expanded", &Row::expanded, Count{}),
      column("lower_bound", &Row::lower_bound, Count{}),
      column("excess", &Row::excess, Count{}),
      column("yardstick_ns", &Row::reference_loop_ns, Count{}),
      column("waited_ns", &Row::waited_ns, Count{}),
      column("reason", &Row::reason, TextForm{}),
      column("host", &Record::host, TextForm{}),
      cost_column(),
      column("suboptimality", &Row::suboptimality, NumberForm<double>{}),
      end_column("start_row", &Record::start, &Cell::row),
      end_column("start_col", &Record::start, &Cell::col),
      end_column("goal_row", &Record::goal, &Cell::row),
      end_column("goal_col", &Record::goal, &Cell::col),
      column("map", &Record::map, TextForm{}),
      column("bucket", &Record::bucket, Count::of_any_sign()),
      column("published", &Record::published, PublishedForm{}),
      column("index_ns", &Row::index_ns, Count{}),
      column("index_bytes", &Row::index_bytes, Count{}),
      column("first_solve", &Row::is_first_solve, WordForm{kEmptyOrYes}),
      column("case", &Record::case_hash, HashForm{}),
      column(kSittingColumn, &Record::sitting, NumberForm<int>{.lowest = 1, .if_empty = 1}),
  };
  return columns;
}

RunsColumn counter_column(const std::string& counter) {
  return {std::string(kCounterPrefix) + counter, false,
          [=](const InstanceRecord&, const Row& row, std::string& text) {
            const auto found = row.counters.find(counter);
            if (found != row.counters.end()) NumberForm<double>{}.write(found->second, text);
          },
          [=](std::string_view field, InstanceRecord&, Row& row) {
            std::optional<double> value;
            if (!NumberForm<double>::of_any_sign().read(field, value)) return false;
            if (value) row.counters[counter] = *value;
            return true;
          }};
}

RunsColumn varied_column(const std::string& name, const std::vector<VariedRecord>& varied) {
  std::map<std::string, std::string> fields;
  for (const VariedRecord& record : varied) {
    if (record.name != name) continue;
    // A negative number is no formula.
    fields[record.solver] = parse_number<double>(record.value) ? record.value : csv_text(record.value);
  }
  return {std::string(kVariedPrefix) + name, false,
          [fields](const InstanceRecord&, const Row& row, std::string& text) {
            if (const auto found = fields.find(row.solver); found != fields.end()) text += found->second;
          },
          nullptr};
}

bool read_rows_left(std::string_view field, std::int64_t& rows) {
  return NumberForm<std::int64_t>{.if_empty = 0}.read(field, rows);
}

}  // namespace gridbench
