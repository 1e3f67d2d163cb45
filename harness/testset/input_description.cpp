#include "harness/testset/input_description.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>

#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kFormatValidator =
#include "testset/validate_format.py.inc"
    ;

using Json = nlohmann::json;

template <class Items, class Describe>
Json described_each(const Items& items, const Describe& describe) {
  Json all = Json::array();
  for (const auto& item : items) all.push_back(describe(item));
  return all;
}

Json described_line(const LinePattern& line) {
  Json fields = Json::array();
  for (const LinePattern::Piece& piece : line.pieces) {
    if (piece.field_after) fields.push_back(piece.field_after->name);
  }
  return {{"spelling", line.spelling},
          {"texts", described_each(line.pieces, [](const LinePattern::Piece& piece) { return piece.text; })},
          {"fields", fields}};
}

Json described_range(const Range& range) {
  const auto described_term = [](const Limit::Term& term) { return Json::array({term.factor, term.places}); };
  return Json::array(
      {described_each(range.least.terms, described_term), described_each(range.most.terms, described_term)});
}

Json described_number(const NamedRange& number) {
  return {{"name", number.name}, {"range", described_range(number.range)}};
}

Json described_pin(const std::optional<Cell>& pin) { return pin ? Json::array({pin->row, pin->col}) : Json(); }

Json described_kind(const CellKind& kind) {
  return {{"name", kind.name},
          {"symbols", kind.symbols},
          {"count", described_range(kind.count)},
          {"at", described_pin(kind.at)}};
}

}  // namespace

std::string format_validator(const Domain& domain) {
  const InputFormat& input = input_format_of(domain.problem);
  const Traits& traits = traits_of(domain.problem);
  const FileFormat file = input.file.value_or(FileFormat{});
  // A built-in problem's contest sets no limit.
  const bool has_any_count = !input.file && domain.cases.most > 1;
  const int most_cases =
      has_any_count ? std::numeric_limits<int>::max() : std::max(domain.cases.most, traits.cases_in_file.least);
  Json lists = Json::object();
  for (const ListFormat& list : input.lists) {
    lists[list.name] = {{"count", described_range(list.count)},
                        {"line", described_line(list.line)},
                        {"numbers", described_each(list.numbers, described_number)}};
  }
  const Json format{{"before", described_each(input.before, described_line)},
                    {"after", described_each(input.after, described_line)},
                    {"free", input.free},
                    {"wall", input.wall},
                    {"start", input.start},
                    {"goal", input.goal},
                    {"start_at", described_pin(traits.start_at)},
                    {"goal_at", described_pin(traits.goal_at)},
                    {"costs", input.has_costs},
                    {"numbers", input.numbers ? Json::array({input.numbers->least, input.numbers->most}) : Json()},
                    {"kinds", described_each(input.kinds, described_kind)},
                    {"separator", input.separator},
                    {"origin", input.origin},
                    {"square", traits.square},
                    {"solvable", traits.promises_a_way},
                    {"border", traits.ring > 0},
                    {"rows", Json::array({domain.smallest().rows, domain.largest().rows})},
                    {"cols", Json::array({domain.smallest().cols, domain.largest().cols})},
                    {"values", described_each(input.values, described_number)},
                    {"lists", lists},
                    {"file_before", described_each(file.before, described_line)},
                    {"file_after", described_each(file.after, described_line)},
                    {"empty_line_between", !input.between_cases().empty()},
                    {"cases", Json::array({traits.cases_in_file.least, most_cases})}};
  // A JSON string is a Python string too.
  constexpr std::string_view kPlace = R"("{}")";
  std::string script(kFormatValidator);
  return script.replace(script.find(kPlace), kPlace.size(), Json(format.dump()).dump());
}

std::string statement_of(const Domain& domain) {
  std::string title = traits_of(domain.problem).name;
  std::ranges::replace(title, '_', ' ');
  const auto from_to = [](int least, int most) { return NumberRange{least, most}.in_words(); };
  const std::string grids = domain.cases.most == 1 ? "One grid" : "Several cases, each a grid";
  return fmt::format("\\problemname{{{}}}\n\n\\section*{{Input}}\n{} with {} rows and {} columns.\n", title, grids,
                     from_to(domain.smallest().rows, domain.largest().rows),
                     from_to(domain.smallest().cols, domain.largest().cols));
}

}  // namespace gridbench
