#include "problems/arrays/answer_arrays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

#include "base/errors.hpp"
#include "problems/arrays/case_arrays.hpp"
#include "problems/arrays/numbers.hpp"
#include "problems/definition.hpp"
#include "problems/moves.hpp"
#include "problems/shortest/keypad_answers.hpp"
#include "problems/vector_passes.hpp"

namespace gridbench {
namespace {

constexpr double kCostOfNoWay = std::numeric_limits<double>::infinity();

/// How one answer stands in an array.
struct ArrayForm {
  enum class Kind { path, length, field, commands };

  Kind kind;
  std::string_view key;
  std::span<const Move> moves = {};

  /// Whether answers differ in size, so that offsets say where each starts.
  bool has_offsets() const { return kind == Kind::path || kind == Kind::commands; }
  std::string offsets_key() const { return std::string(key) + "_offsets"; }
};

ArrayForm array_form_of(Problem problem) {
  using Kind = ArrayForm::Kind;
  switch (problem.kind()) {
    case Problem::route: return {Kind::path, "path", kMazeMoves};
    case Problem::octile:
    case Problem::terrain: return {Kind::path, "path", kKeypadMoves};
    case Problem::distance: return {Kind::length, "cost"};
    case Problem::field: return {Kind::field, "field"};
    case Problem::escape: return {Kind::commands, "commands"};
    case Problem::own: break;
  }
  throw BadInput(fmt::format("the answers of {} are text, which no array holds", name_of(problem)));
}

// Writing.

std::int64_t entries_of(const ArrayForm& form, const Answer& answer) {
  return answer.is_no_way() ? 0 : std::ssize(answer.moves) + (form.kind == ArrayForm::Kind::path ? 1 : 0);
}

/// The cells of all paths, or the letters of all commands, one answer after another.
Array joined_moves(const ArrayForm& form, std::span<const Instance> instances, std::span<const Answer> answers) {
  std::int64_t entries = 0;
  for (const Answer& answer : answers) entries += entries_of(form, answer);
  const bool is_path = form.kind == ArrayForm::Kind::path;
  Array joined = is_path ? empty_array("<i4", {entries, 2}) : empty_array("|u1", {entries});
  std::array<Cell, 128> steps{};
  for (const Move& move : form.moves) steps.at(move.letter) = move.from({});
  std::size_t place = 0;
  for (std::size_t index = 0; index < answers.size(); ++index) {
    if (answers[index].is_no_way()) continue;
    Cell at = instances[index].start;
    if (is_path) set_element(joined, place++, at);
    for (const char letter : answers[index].moves) {
      const Cell step = steps[letter & 127];
      at = {at.row + step.row, at.col + step.col};
      is_path ? set_element(joined, place++, at) : set_element(joined, place++, letter);
    }
  }
  return joined;
}

/// Empty if `Float` is too narrow for a cost.
template <class Float>
std::optional<Array> joined_fields(const char* type, std::span<const Instance> instances,
                                   std::span<const Answer> answers) {
  const Grid& grid = *instances.front().grid;
  Array fields = empty_array(type, {std::ssize(answers), grid.rows(), grid.cols()});
  auto* next = reinterpret_cast<Float*>(fields.bytes.data());
  for (std::size_t index = 0; index < answers.size(); ++index, next += grid.cell_count()) {
    check_same_size(grid, *instances[index].grid);
    if (const auto fault = replay_fault(instances[index], answers[index])) throw BadInput(*fault);
    const std::vector<double>& costs = answers[index].field;
    if constexpr (std::is_same_v<Float, double>) {
      std::ranges::copy(costs, next);
    } else if (!narrow(costs, next) && !std::ranges::all_of(costs, suits_float32)) {
      return std::nullopt;
    }
  }
  return fields;
}

double cost_in_array(const Instance& instance, const Answer& answer) {
  return answer.is_no_way() ? kCostOfNoWay : *rules_of(instance.problem).cost(instance, answer);
}

// Reading.

ReadAnswer faulty_array(std::string fault) { return {std::nullopt, std::move(fault)}; }

ReadAnswer path_in(const ArrayForm& form, const Instance& instance, const Numbers& cells) {
  const std::vector<double> numbers = cells.all();
  if (numbers.empty()) return {Answer::no_way(), {}};
  const auto cell_text = [&](std::size_t place) { return fmt::format("({}, {})", numbers[place], numbers[place + 1]); };
  if (numbers[0] != instance.start.row || numbers[1] != instance.start.col) {
    return faulty_array(fmt::format("the path begins at {}, not at the start, which is row {}, column {}", cell_text(0),
                                    instance.start.row, instance.start.col));
  }
  std::string letters;
  letters.reserve(numbers.size() / 2);
  for (std::size_t place = 2; place < numbers.size(); place += 2) {
    const double down = numbers[place] - numbers[place - 2];
    const double right = numbers[place + 1] - numbers[place - 1];
    const auto move =
        std::ranges::find_if(form.moves, [&](const Move& each) { return each.down == down && each.right == right; });
    if (move == form.moves.end()) {
      const bool is_diagonal = std::abs(down) == 1 && std::abs(right) == 1;
      return faulty_array(fmt::format("move {} goes from {} to {}, which is {}", place / 2, cell_text(place - 2),
                                      cell_text(place), is_diagonal ? "diagonal" : "no neighbour"));
    }
    letters += move->letter;
  }
  return {Answer::of_moves(std::move(letters)), {}};
}

ReadAnswer length_in_array(double length) {
  if (length == kCostOfNoWay || length == Answer::kNoWay) return {Answer::no_way(), {}};
  if (length >= 0 && length < 0x1p53 && length == std::floor(length))
    return {Answer::of_length(static_cast<std::int64_t>(length)), {}};
  return faulty_array(fmt::format("{} is not a length", length));
}

ReadAnswer field_in(const Numbers& costs) {
  std::vector<double> field = costs.all();
  const auto bad = std::ranges::find_if(field, [](double cost) { return !(cost >= 0); });
  if (bad == field.end()) return {Answer::of_field(std::move(field)), {}};
  const std::int64_t place = bad - field.begin();
  return faulty_array(fmt::format("at row {}, column {} it gives {}, which is no cost; where no source leads, give inf",
                                  place / costs.size(1), place % costs.size(1), *bad));
}

ReadAnswer commands_in(const Numbers& codes) {
  std::string letters;
  for (const double code : codes.all()) {
    if (!(code > 0 && code < 128) || code != std::floor(code))
      return faulty_array(fmt::format("command {} is {}, which is no letter's code", letters.size() + 1, code));
    letters += static_cast<char>(code);
  }
  return {Answer::of_moves(std::move(letters)), {}};
}

/// The shape that one answer needs, in words, unless `shape` is that.
std::optional<std::string> needed_shape(const ArrayForm& form, const Grid& grid, std::span<const std::int64_t> shape) {
  const std::array<std::int64_t, 2> sides{grid.rows(), grid.cols()};
  using Needed = std::optional<std::string>;
  switch (form.kind) {
    case ArrayForm::Kind::path: return shape.size() == 2 && shape[1] == 2 ? Needed() : "(M, 2), for its cells";
    case ArrayForm::Kind::length: return shape.empty() ? Needed() : "one number, the length";
    case ArrayForm::Kind::field: return std::ranges::equal(shape, sides) ? Needed() : shape_text(sides);
    case ArrayForm::Kind::commands: break;
  }
  return shape.size() == 1 ? Needed() : "(M,), for its letters";
}

ReadAnswer answer_of_numbers(const ArrayForm& form, const Instance& instance, const Numbers& numbers) {
  switch (form.kind) {
    case ArrayForm::Kind::path: return path_in(form, instance, numbers);
    case ArrayForm::Kind::length: return length_in_array(numbers.only());
    case ArrayForm::Kind::field: return field_in(numbers);
    case ArrayForm::Kind::commands: break;
  }
  return commands_in(numbers);
}

/// Where each of `count` answers starts among `entries`, and where the last one ends.
std::vector<double> offsets_in(const ArrayForm& form, const ArrayViews& arrays, std::int64_t count,
                               std::int64_t entries) {
  const std::string key = form.offsets_key();
  const ArrayView* view = array_named(arrays, key);
  if (view == nullptr && count == 1) return {0, static_cast<double>(entries)};
  if (view == nullptr || view->shape != std::vector{count + 1})
    throw BadInput(fmt::format("for {} cases, {} needs {} of the shape ({},)", count, form.key, key, count + 1));
  std::vector<double> offsets = Numbers(key, *view).all();
  const bool are_whole = std::ranges::all_of(offsets, [](double offset) { return offset == std::floor(offset); });
  if (!are_whole || offsets.front() != 0 || offsets.back() != entries || !std::ranges::is_sorted(offsets))
    throw BadInput(fmt::format("{} must rise from 0 to {}, the length of {}", key, entries, form.key));
  return offsets;
}

void hold_to_stated_cost(const Instance& instance, double stated, ReadAnswer& read) {
  if (!read.answer) return;
  // No commands are an answer too, so only the cost tells them from "no way".
  if (stated == kCostOfNoWay && traits_of(instance.problem).ends == Ends::none && read.answer->moves.empty())
    read.answer = Answer::no_way();
  const double cost = cost_in_array(instance, *read.answer);
  const double tolerance = traits_of(instance.problem).cost_is_length ? 0 : kPrintedCostTolerance;
  if (stated != cost && !(std::isfinite(cost) && std::abs(stated - cost) <= tolerance * cost))
    read.fault = fmt::format("it states the cost {}, but its moves have the cost {}", stated, cost);
}

}  // namespace

std::string_view answer_key(Problem problem) { return array_form_of(problem).key; }

Arrays answer_arrays(std::span<const Instance> instances, std::span<const Answer> answers) {
  if (instances.empty() || answers.size() != instances.size())
    throw BadInput(fmt::format("there are {} answers for {} instances", answers.size(), instances.size()));
  const ArrayForm form = array_form_of(instances.front().problem);
  Arrays arrays;
  if (form.kind == ArrayForm::Kind::field) {
    std::optional<Array> fields = joined_fields<float>("<f4", instances, answers);
    if (!fields) fields = joined_fields<double>("<f8", instances, answers);
    arrays["field"] = std::move(*fields);
    return arrays;
  }
  Array& costs = arrays["cost"] = empty_array("<f8", {std::ssize(answers)});
  for (std::size_t index = 0; index < answers.size(); ++index)
    set_element(costs, index, cost_in_array(instances[index], answers[index]));
  if (!form.has_offsets()) return arrays;
  arrays[std::string(form.key)] = joined_moves(form, instances, answers);
  Array& offsets = arrays[form.offsets_key()] = empty_array("<i8", {std::ssize(answers) + 1});
  std::int64_t offset = 0;
  for (std::size_t index = 0; index < answers.size(); ++index)
    set_element(offsets, index + 1, offset += entries_of(form, answers[index]));
  return arrays;
}

std::optional<Array> answer_array(const Instance& instance, const Answer& answer) {
  const ArrayForm form = array_form_of(instance.problem);
  if (answer.is_no_way()) return std::nullopt;
  if (form.has_offsets()) return joined_moves(form, {&instance, 1}, {&answer, 1});
  Array array = std::move(answer_arrays({&instance, 1}, {&answer, 1}).begin()->second);
  array.shape.erase(array.shape.begin());
  return array;
}

ReadAnswer answer_in(const Instance& instance, const std::optional<ArrayView>& array) {
  const ArrayForm form = array_form_of(instance.problem);
  if (!array) return form.kind == ArrayForm::Kind::field ? faulty_array("it gives no field") : length_in_array(-1);
  // An empty list has no second axis.
  if (form.kind == ArrayForm::Kind::path && array->shape == std::vector<std::int64_t>{0}) return {Answer::no_way(), {}};
  if (const auto needed = needed_shape(form, *instance.grid, array->shape))
    return faulty_array(fmt::format("the answer has the shape {}, but needs {}", shape_text(array->shape), *needed));
  try {
    return answer_of_numbers(form, instance, Numbers("the answer", *array));
  } catch (const BadInput& fault) {
    return faulty_array(fault.what());
  }
}

std::vector<ReadAnswer> answers_in(std::span<const Instance> instances, const ArrayViews& arrays) {
  const ArrayForm form = array_form_of(instances.front().problem);
  const std::int64_t count = std::ssize(instances);
  // With the first axis, which one case may do without.
  const auto for_each_case = [&](std::string_view key, ArrayView view, std::size_t axes) {
    if (count == 1 && view.shape.size() == axes) {
      view.shape.insert(view.shape.begin(), 1);
      if (!view.strides.empty()) view.strides.insert(view.strides.begin(), 0);
    }
    if (view.shape.size() != axes + 1 || view.shape.front() != count)
      throw BadInput(fmt::format("{} has the shape {}, but there are {} cases", key, shape_text(view.shape), count));
    return view;
  };
  const ArrayView* given = array_named(arrays, form.key);
  if (given == nullptr) throw BadInput(fmt::format("answers to {} need {}", name_of(instances[0].problem), form.key));
  const ArrayView view =
      form.has_offsets() ? *given : for_each_case(form.key, *given, form.kind == ArrayForm::Kind::field ? 2 : 0);
  for (const Instance& instance : instances) {
    if (const auto needed =
            needed_shape(form, *instance.grid, std::span(view.shape).subspan(form.has_offsets() ? 0 : 1)))
      throw BadInput(
          fmt::format("{} has the shape {}, but an answer needs {}", form.key, shape_text(view.shape), *needed));
  }
  const Numbers numbers(form.key, view);
  const std::vector<double> offsets =
      form.has_offsets() ? offsets_in(form, arrays, count, numbers.size(0)) : std::vector<double>();
  const ArrayView* stated = form.has_offsets() ? array_named(arrays, "cost") : nullptr;
  const std::vector<double> costs =
      stated != nullptr ? Numbers("cost", for_each_case("cost", *stated, 0)).all() : std::vector<double>();

  std::vector<ReadAnswer> answers;
  answers.reserve(instances.size());
  for (std::int64_t index = 0; index < count; ++index) {
    const auto offset = [&](std::int64_t place) { return static_cast<std::int64_t>(offsets[place]); };
    answers.push_back(answer_of_numbers(
        form, instances[index], form.has_offsets() ? numbers.slice(offset(index), offset(index + 1)) : numbers[index]));
    if (stated != nullptr) hold_to_stated_cost(instances[index], costs[index], answers.back());
  }
  return answers;
}

}  // namespace gridbench
