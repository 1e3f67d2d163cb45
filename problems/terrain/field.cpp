// `field`: the least cost to every cell from the nearest source.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "problems/cases/input_format.hpp"
#include "problems/definition.hpp"
#include "problems/shortest/keypad_answers.hpp"
#include "problems/terrain/move_options.hpp"
#include "problems/terrain/terrain.hpp"
#include "problems/terrain/verifier.hpp"
#include "problems/tokens.hpp"

namespace gridbench {
namespace {

constexpr double kNoSourceLeads = std::numeric_limits<double>::infinity();

std::string field_cost_text(double cost) {
  if (cost == kNoSourceLeads) return "-1";
  if (cost != std::floor(cost)) return cost_text(cost);
  return std::abs(cost) < 0x1p63 ? std::to_string(static_cast<std::int64_t>(cost)) : fmt::format("{:.0f}", cost);
}

std::string write_field(const Instance& instance, const Answer& answer) {
  std::string text;
  for (std::size_t place = 0; place < answer.field.size(); ++place) {
    text += field_cost_text(answer.field[place]);
    text += (place + 1) % instance.grid->cols() == 0 ? '\n' : ' ';
  }
  return text;
}

ReadAnswer read_field(const Instance& instance, std::string_view text) {
  const Grid& grid = *instance.grid;
  std::vector<double> field;
  for (Cell cell; cell.row < grid.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < grid.cols(); ++cell.col) {
      const std::string_view token = take_token(text);
      const auto cost = parse_number<double>(token);
      if (!cost || !std::isfinite(*cost) || (*cost < 0 && *cost != -1)) {
        return unexpected_token(fmt::format("a cost or -1 for row {}, column {}", cell.row, cell.col), token);
      }
      field.push_back(*cost == -1 ? kNoSourceLeads : *cost);
    }
  }
  return with_nothing_after({Answer::of_field(std::move(field)), {}}, text);
}

/// Each field takes a token for each cell. If the text has more or fewer, each takes a line for each row.
std::vector<std::string_view> split_fields(const std::vector<Instance>& instances, std::string_view text) {
  std::int64_t spare_tokens = 0;
  for (std::string_view rest = text; !take_token(rest).empty();) ++spare_tokens;
  for (const Instance& instance : instances) spare_tokens -= instance.grid->cell_count();

  std::vector<std::string_view> pieces;
  for (const Instance& instance : instances) {
    const char* begin = text.data();
    std::int64_t left = spare_tokens == 0 ? instance.grid->cell_count() : instance.grid->rows();
    while (left > 0 && !take_token(text).empty()) left -= int{spare_tokens == 0 || next_token_starts_line(text)};
    pieces.push_back(trimmed({begin, text.data()}, kWhiteSpace));
  }
  pieces.push_back(trimmed(text, kWhiteSpace));
  return pieces;
}

double greatest_finite(const std::vector<double>& field) {
  double greatest = 0;
  for (const double cost : field) greatest = std::isfinite(cost) ? std::max(greatest, cost) : greatest;
  return greatest;
}

Illustration illustrate_field(const Instance& /*instance*/, const Answer* answer, std::size_t /*most_frames*/) {
  Illustration illustration;
  if (answer == nullptr) return illustration;
  const auto reached = std::ranges::count_if(answer->field, [](double cost) { return std::isfinite(cost); });
  illustration.answer_in_words = fmt::format("{} reached, at costs up to {}", counted(reached, "cell"),
                                             field_cost_text(greatest_finite(answer->field)));
  return illustration;
}

class FieldRules final : public Rules, public CostedMoves {
 public:
  using CostedMoves::CostedMoves;

  void impose_guarantees(Grid& /*grid*/, Cell /*start*/, Cell /*goal*/) const override {}

  std::optional<std::string> refusal(const Instance& instance) const override { return cost_refusal(*instance.grid); }

  bool is_solvable(const Instance& instance) const override {
    return std::ranges::any_of(instance.sources, [&](Cell source) { return instance.grid->is_free(source); });
  }

  std::optional<Answer> verified_answer(const Instance& instance) const override {
    check_costs(*instance.grid);
    return Answer::of_field(verified_field(instance, allowed));
  }

  std::optional<std::string> replay_fault(const Instance& instance, const Answer& answer) const override {
    if (std::ssize(answer.field) == instance.grid->cell_count()) return std::nullopt;
    return fmt::format("its field has {}, but the grid has {}", counted(std::ssize(answer.field), "cost"),
                       counted(instance.grid->cell_count(), "cell"));
  }

  /// An inexact solver may give a cell more than its least cost.
  std::optional<Objection> objection(const Instance& instance, const Claim& claim, const Answer* best) const override {
    if (auto fault = replay_fault(instance, claim.answer)) return Objection{Fault::invalid, std::move(*fault)};
    if (best == nullptr) return std::nullopt;
    const std::vector<double>& field = claim.answer.field;
    CostComparison comparison(*instance.grid, allowed);
    const auto [given, right] = std::ranges::mismatch(field, best->field, [&](double cost, double least) {
      return (!claim.exact && cost > least && std::isfinite(cost)) || comparison.matches(cost, least);
    });
    if (given == field.end()) return std::nullopt;

    const auto place = static_cast<int>(given - field.begin());
    const Cell cell{place / instance.grid->cols(), place % instance.grid->cols()};
    const auto object = [&](Fault fault, const std::string& truth) {
      return Objection{
          fault, fmt::format("at row {}, column {} it gives {}, but {}{}", cell.row, cell.col, field_cost_text(*given),
                             truth, other_options_for_field(instance, field, cell))};
    };
    if (!instance.grid->is_free(cell)) return object(Fault::missed_no_way, "that is a wall");
    if (*right == kNoSourceLeads) return object(Fault::missed_no_way, "no source leads there");
    const std::string truth = "the least cost is " + field_cost_text(*right);
    if (*given == kNoSourceLeads) return object(Fault::false_no_way, truth);
    return object(*given > *right ? Fault::not_shortest : Fault::invalid, truth);
  }

  bool counts_as(const Instance& instance, const Answer& answer, const Answer& other,
                 bool /*any_shortest*/) const override {
    CostComparison comparison(*instance.grid, allowed);
    return std::ranges::equal(answer.field, other.field,
                              [&](double cost, double least) { return comparison.matches(cost, least); });
  }

  /// The sum over the cells that are reached.
  std::optional<double> cost(const Instance& /*instance*/, const Answer& answer) const override {
    double sum = 0;
    for (const double cost : answer.field) sum += std::isfinite(cost) ? cost : 0;
    return sum;
  }

  double magnitude(const Instance& /*instance*/, const Answer& answer) const override {
    return greatest_finite(answer.field);
  }
};

ProblemDefinition field_with(const MoveRules& allowed) {
  const std::string name = name_with_options("field", allowed);
  auto rules = std::make_unique<FieldRules>(allowed, name);
  const Packaging packaging{.checker_script = rules->checker_script};
  return {.traits = {.name = name,
                     .summary = "The least cost to every cell from the nearest source. Up to 2^28 cells.",
                     .ends = Ends::sources,
                     .has_values = true,
                     .contest_sides = {1, 512},
                     .benchmark_pools = {{32, 1024}, {500, 8}},
                     .cost_is_length = false,
                     .has_one_answer = false,
                     .takes_queries = true},
          .answers = {write_field, read_field, split_fields},
          .illustrate = illustrate_field,
          .input = cost_format("{rows} {cols} {sources}"),
          .rules = std::move(rules),
          .packaging = packaging,
          .options = move_options(),
          .with_options = [](const Options& options) { return field_with(move_rules_from(options, "field")); }};
}

}  // namespace

ProblemDefinition define_field() { return field_with({}); }

}  // namespace gridbench
