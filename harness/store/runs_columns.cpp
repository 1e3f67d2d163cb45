#include "harness/store/runs_columns.hpp"

#include <array>
#include <concepts>

#include "harness/store/field_forms.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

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
            const bool has_decimals = !traits.cost_is_length && !traits.has_values && row.cost && *row.cost >= 0;
            if (has_decimals) return FixedForm{8}.write(row.cost, text);
            row.cost ? NumberForm<double>{}.write(row.cost, text) : NumberForm<std::int64_t>{}.write(row.length, text);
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
      column("yardstick_ns", &Row::yardstick_ns, Count{}),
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

}  // namespace gridbench
